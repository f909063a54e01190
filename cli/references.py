"""`refs`."""

import sys

import typer

from . import options
from .console import notify, say, say_json

app = typer.Typer()


@app.command()
def refs(as_json: options.AsJson = False) -> None:
    """Print the passages that each line of standard input names."""
    from ..scripture.files import decode_text, split_lines
    from ..scripture.references import find_references

    for number, line in enumerate(split_lines(decode_text(sys.stdin.buffer.read(), "Standard input")), 1):
        references = find_references(line)
        passages = [passage for reference in references for passage in reference.passages]
        if as_json:
            say_json(passages)
        else:
            say(" ".join(passages))
        for reference in references:
            if reference.missing:
                notify(f"Line {number}: {line[reference.start : reference.end]} names a verse that does not exist.")
