"""`concordance` and `interlinear`: a library's tagged translations, by number, word or verse."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated
from unicodedata import combining, east_asian_width

import typer

from .console import bold, progress_bars, say, say_json, wrapped
from .options import AsJson, CaFile, LibraryName, Prefix, Url, connection

if TYPE_CHECKING:
    from ..api.library import Library
    from ..api.word_study import ConcordanceEntry, Count, InterlinearVerse

app = typer.Typer()

Lexicons = Annotated[
    list[Path] | None,
    typer.Option(
        "--lexicon",
        metavar="FILE",
        help="A table of number and gloss, or a SWORD dictionary. By default an installed one. May be repeated.",
    ),
]
_COUNTS, _VERSES, _VERSES_OF_MANY = 12, 20, 3


@app.command()
def concordance(
    query: Annotated[list[str], typer.Argument(metavar="WORD", help="G26, H430, a word such as love, or ἀγάπη.")],
    library: LibraryName = None,
    top: Annotated[
        int | None,
        typer.Option("--top", "-n", metavar="N", help="Verses to list: 20, or 3 for each of a word's numbers."),
    ] = None,
    offset: Annotated[int, typer.Option(metavar="N", help="Verses to pass over first.")] = 0,
    within: Annotated[list[str] | None, typer.Option("--in", metavar="BOOKS", help="Only in these books.")] = None,
    without: Annotated[list[str] | None, typer.Option("--not-in", metavar="BOOKS", help="Not in these books.")] = None,
    lexicon: Lexicons = None,
    as_json: AsJson = False,
    url: Url = None,
    ca_file: CaFile = None,
    prefix: Prefix = None,
) -> None:
    """Show a Greek or Hebrew word's meaning, renderings and verses in the tagged translations."""
    from ..api.word_study import concordance as look_up

    opened = _open(library, url, ca_file, prefix)
    found = look_up(
        opened, " ".join(query), _VERSES if top is None else top, offset, within or (), without or (), lexicon or ()
    )
    if as_json:
        say_json(found.to_json())
        return
    for entry in found.entries:
        _print_entry(entry, _VERSES_OF_MANY if top is None and len(found.entries) > 1 else None, offset)


@app.command()
def interlinear(
    reference: Annotated[list[str], typer.Argument(metavar="REFERENCE", help="A verse or passage, such as John 3:16.")],
    library: LibraryName = None,
    as_json: AsJson = False,
    url: Url = None,
    ca_file: CaFile = None,
    prefix: Prefix = None,
) -> None:
    """Show a verse word by word in Greek or Hebrew, beside the tagged translations."""
    from ..api.word_study import interlinear as look_up

    found = look_up(_open(library, url, ca_file, prefix), " ".join(reference))
    if as_json:
        say_json(found.to_json())
        return
    for verse in found.verses:
        _print_interlinear(verse)


def _open(name: str | None, url: str | None, ca_file: Path | None, prefix: str | None) -> "Library":
    from ..api.opening import open_library

    with progress_bars() as progress:
        return open_library(name, opensearch=connection(url, ca_file, prefix), progress=progress)


def _print_entry(entry: "ConcordanceEntry", most: int | None, offset: int) -> None:
    bold(" ".join(filter(None, [entry.number, entry.lemma, entry.transliteration and f"({entry.transliteration})"])))
    wrapped(entry.meaning, 4)
    for name, counts in ("Forms", entry.forms), *((name.upper(), own) for name, own in entry.renderings.items()):
        if counts:
            wrapped(f"{name}: {_counts(counts)}", 4, 2)
    say()
    for verse in entry.verses[:most]:
        say(f"  {verse.reference}")
        for text in verse.translations:
            marked = "".join(f"[{span.text}]" if entry.number in span.numbers else span.text for span in text.spans)
            wrapped(f"{text.name.upper()}  {marked}", 4, len(text.name) + 2)
    shown = len(entry.verses[:most])
    more = f" For more: concordance {entry.number} --offset {offset + shown}" if offset + shown < entry.total else ""
    say(f"\n  {shown:,} of {entry.total:,} verses.{more}\n")


def _counts(counts: "tuple[Count, ...]") -> str:
    rest = f", and {len(counts) - _COUNTS:,} more" if len(counts) > _COUNTS else ""
    return ", ".join(f"{each.text} {each.count:,}" for each in counts[:_COUNTS]) + rest


def _print_interlinear(verse: "InterlinearVerse") -> None:
    bold(verse.reference)
    for text in verse.translations:
        spans = (f"{s.text}[{' '.join(s.numbers)}]" if s.numbers and not verse.words else s.text for s in text.spans)
        wrapped(f"{text.name.upper()}  {''.join(spans)}", 2, len(text.name) + 2)
    say()
    if verse.words:
        # The source word comes last, since a terminal may turn the rest of the line around after Hebrew.
        rows = [["number", *(text.name.upper() for text in verse.translations), "usually", "morphology", "word"]]
        rows += [[w.number, *w.renderings.values(), w.gloss, w.morphology, w.form] for w in verse.words]
        widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
        for row in rows:
            say("  " + "  ".join(c + " " * (w - _width(c)) for c, w in zip(row, widths, strict=True)).rstrip())
        say()


def _width(text: Iterable[str]) -> int:
    return sum(0 if combining(letter) else 2 if east_asian_width(letter) in "WF" else 1 for letter in text)
