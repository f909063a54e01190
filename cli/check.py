"""`check`: a draft's quotations and references."""

import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from . import options
from .console import bold, notify, progress_bars, say, say_json, wrapped

if TYPE_CHECKING:
    from ..api import Document, Finding, Report

app = typer.Typer()

_FOUND, _UNUSABLE = 1, 2
_INDENT, _LONGEST_SHOWN = 4, 400


@app.command()
def check(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A draft: Word, ODT, PDF, HTML, EPUB, Markdown or text, or -.")
    ],
    library: options.LibraryName = None,
    everything: Annotated[bool, typer.Option("--all", help="Also list the quotations that are right.")] = False,
    as_json: options.AsJson = False,
    opensearch: options.Url = None,
    ca_file: options.CaFile = None,
    prefix: options.Prefix = None,
) -> None:
    """Find a draft's misquotations, wrong or missing references, and verses that don't exist.

    Exits with 0 if all is well, 1 if there are findings, and 2 if the draft could not be checked.
    """
    from ..api.checking import check_document
    from ..api.opening import open_library
    from ..scripture.documents import parse_document, read_document
    from ..scripture.errors import VersewiseError

    try:
        piped = str(file) == "-"
        draft = parse_document(sys.stdin.buffer.read(), "standard input") if piped else read_document(file)
        with progress_bars() as progress:
            opened = open_library(
                library, opensearch=options.connection(opensearch, ca_file, prefix), progress=progress
            )
            report = check_document(opened, draft)
    except (VersewiseError, OSError) as error:
        # Other commands fail with 1, which here would tell a script that the draft was checked.
        notify(f"Error: {error}")
        raise typer.Exit(_UNUSABLE) from None
    if as_json:
        say_json(report.to_json())
    else:
        _print_report(report, draft, everything)
    raise typer.Exit(_FOUND if report.findings else 0)


def _print_report(report: "Report", draft: "Document", everything: bool) -> None:
    for finding in (*report.findings, *report.notes, *(report.verified if everything else ())):
        _print_finding(finding, draft.paragraph_number(finding.paragraph))
    kinds = Counter(finding.kind.replace("-", " ") for finding in report.findings)
    listed = ", ".join(f"{kind}: {count}" for kind, count in kinds.items())
    count = len(report.findings)
    found = f"{count} finding{'s' * (count > 1)} ({listed})" if count else "No findings"
    say(f"{found}. Verified: {len(report.verified)}. Not checked: {len(report.notes)}.")


def _print_finding(finding: "Finding", paragraph: int) -> None:
    note = "" if finding.note is None else ", in a footnote"
    bold(f"Paragraph {paragraph}{note}: {finding.kind.replace('-', ' ')}")
    if finding.text != finding.cited:
        wrapped(f"“{_shortened(finding.text)}”", _INDENT)
    wrapped(finding.message, _INDENT)
    if finding.parallels and finding.kind in ("uncited-quotation", "wrong-reference"):
        from ..scripture.canon import label

        wrapped(f"The same words are in {'; '.join(map(label, finding.parallels))}.", _INDENT)
    if finding.kind == "misquotation":
        wrapped(f"{finding.translation.upper()}: {_shortened(finding.wording)}", _INDENT)
    say()


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_SHOWN else text[:_LONGEST_SHOWN].rpartition(" ")[0] + " …"
