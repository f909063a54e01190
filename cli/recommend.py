"""`recommend` and `show`."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from .. import api
from ..scripture.errors import InputError
from ..scripture.files import looks_like_file, missing_file, read_lines
from ..scripture.progress import Progress, silent
from . import options
from .console import notify, progress_bars, say_json
from .passages import print_passage, print_recommendation
from .references import refs

__all__ = ["recommend", "refs", "show"]


def recommend(
    text: Annotated[
        list[str] | None, typer.Argument(metavar="[TEXT]", help="A topic, a paragraph, a reference, a file, or -.")
    ] = None,
    file: Annotated[
        Path | None, typer.Option("--file", "-f", metavar="FILE", help="A draft: Word, PDF, Markdown, …")
    ] = None,
    batch: Annotated[
        Path | None, typer.Option(metavar="FILE", help='Lines of {"id", "text"}, in .jsonl, .jsonl.gz or -.')
    ] = None,
    library: options.LibraryName = None,
    top: Annotated[int, typer.Option("--top", "-n", metavar="N", help="How many results.")] = 10,
    translation: options.TranslationName = None,
    within: options.Within = None,
    without: options.Without = None,
    surprise: options.Surprise = 0.0,
    explain: Annotated[bool, typer.Option("--explain", help="Show the words, signals and citing works.")] = False,
    method: Annotated[str, typer.Option(metavar="NAME", help="ltr, hybrid, bm25, popular, tfidf-wc, …")] = "ltr",
    flat: Annotated[bool, typer.Option("--flat", help="Single verses, before the final reranking.")] = False,
    as_json: options.AsJson = False,
    encoder: options.EncoderFolder = None,
    opensearch: options.Url = None,
    ca_file: options.CaFile = None,
    prefix: options.Prefix = None,
) -> None:
    """Find the scripture that fits a text."""
    if sum(given is not None for given in (text or None, file, batch)) > 1:
        raise InputError("Give one of TEXT, --file and --batch.")
    draft = None if batch else _draft(text, file)
    lines = (
        list(_standard_input("surrogateescape") if str(batch) == "-" else read_lines(batch, "surrogateescape"))
        if batch
        else []
    )
    asked = {"top": top, "translation": translation, "within": within or (), "without": without or ()}
    asked |= {"method": method, "surprise": surprise, "explain": explain, "flat": flat}
    with progress_bars() as progress:
        cluster = options.connection(opensearch, ca_file, prefix)
        opened = api.open_library(library, opensearch=cluster, encoder=encoder, progress=progress)
        if draft is None:
            _answer_batch(opened, lines, asked, as_json, silent if sys.stdout.isatty() else progress)
            return
        found = opened.recommend(draft, **asked, progress=progress)
    for notice in found.notices:
        notify(notice)
    if as_json:
        say_json(found.to_json())
    else:
        print_recommendation(found, opened.translation(translation))


def _draft(words: list[str] | None, file: Path | None) -> str:
    text = " ".join(words or [])
    if text == "-" or str(file) == "-" or (not words and not file):
        if text != "-" and not file and sys.stdin.isatty():
            raise InputError(
                'There is no text. Give one in quotes, as in `versewise recommend "forgiveness"`, or --file.'
            )
        return "".join(_standard_input())
    if file is None and looks_like_file(text):
        file = Path(text).expanduser()
        if not file.exists():
            raise missing_file(file)
    if file is None:
        return text
    from ..api.documents import draft_text, read_document

    return draft_text(read_document(file))


def _standard_input(errors: str = "strict") -> list[str]:
    try:
        return [line.decode("utf-8-sig", errors) for line in sys.stdin.buffer]
    except UnicodeDecodeError:
        raise InputError("Standard input is not UTF-8 text. Save the text as UTF-8, and give it with --file.") from None


def _answer_batch(
    library: "api.Library", lines: list[str], asked: dict[str, Any], as_json: bool, progress: Progress
) -> None:
    from ..api.batch import read_batch
    from ..ranker.reading import StopWordsError

    library.request(library.store, **asked)  # a bad option is one error, not one for each line
    if library.notice:
        notify(library.notice)
    queries, failures = list(read_batch(lines)), 0
    if not queries:
        raise InputError('The batch is empty. Write a line {"id": …, "text": …} for each text.')
    for done, line in enumerate(queries, 1):
        try:
            if line.error:
                raise InputError(line.error)
            found = library.recommend(line.text, **asked)
        except InputError as error:
            # A long list of topics may well hold a stop word. That line finds nothing, and the batch is still sound.
            failures += not isinstance(error, StopWordsError)
            notify(f"No answer for line {line.number}: {error}")
            if as_json and line.id is not None:
                say_json({"id": line.id, "results": [], "line": line.number, "error": str(error)})
        else:
            if as_json:
                say_json({"id": line.id} | found.to_json())
            else:
                print_recommendation(found, library.translation(asked["translation"]), heading=str(line.id))
        progress("Answering", done, len(queries))
    if failures:
        raise InputError(f"{failures} of {len(queries)} lines got no answer. Mend them, and run them again.")


def show(
    reference: Annotated[list[str], typer.Argument(metavar="REFERENCE", help="Such as John 3:16, or Ps.23.")],
    library: options.LibraryName = None,
    translation: options.TranslationName = None,
    as_json: options.AsJson = False,
    opensearch: options.Url = None,
    ca_file: options.CaFile = None,
    prefix: options.Prefix = None,
) -> None:
    """Print a passage."""
    with progress_bars() as progress:
        opened = api.open_library(
            library, opensearch=options.connection(opensearch, ca_file, prefix), progress=progress
        )
        passages = opened.show(" ".join(reference), translation)
    if as_json:
        say_json({"passages": [passage.to_json() for passage in passages]})
        return
    for passage in passages:
        print_passage(passage, opened.translation(translation))
