"""`refs`."""

import sys
from typing import Annotated

import typer

from . import options
from .console import notify, say, say_json

app = typer.Typer()


@app.command()
def refs(
    as_json: options.AsJson = False,
    document: Annotated[
        bool,
        typer.Option("--document", help="The lines are one document, its title first: (6:9) continues an earlier one."),
    ] = False,
) -> None:
    """Print the passages that each line of standard input names."""
    from ..scripture.files import decode_text, split_lines
    from ..scripture.references import ReferenceFinder, find_references

    if sys.stdin.isatty():
        notify("Type or paste the text, and end it with Ctrl+D (on Windows, Ctrl+Z and Enter).")
    lines = split_lines(decode_text(sys.stdin.buffer.read(), "Standard input"))
    find = ReferenceFinder(title=lines[0]).find if document and lines else find_references
    for number, line in enumerate(lines, 1):
        references = find(line)
        passages = [passage for reference in references for passage in reference.passages]
        if as_json:
            say_json(passages)
        else:
            say(" ".join(passages))
        for reference in references:
            printed = line[reference.start : reference.end]
            if reference.missing:
                notify(f"Line {number}: {printed}: there is no {', '.join(reference.missing)}.")
            elif reference.outside:
                notify(f"Line {number}: {printed} is not in this library.")
