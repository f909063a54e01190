"""Reads verse texts from tables and from the scriptures-json files."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from .books import book_named
from .errors import InputError
from .files import base_name, read_table, read_text
from .packaged import PACKAGED, packaged_verses

_VERSE_ID = re.compile(r"(.+?)[. ]\s*(\d{1,4})[.:](\d{1,4})")
_OSIS_BOOK = re.compile(r"[0-9]?[A-Za-z]+")
_NAMED = re.compile(r"([\w-]+)=(.+)")


@dataclass(frozen=True)
class Translation:
    name: str
    verses: dict[str, str]
    shown: bool = True
    """False for a text that only lends its wording to the search, and is not stored."""


def read_translations(sources: Sequence[str | Path]) -> list[Translation]:
    """Each source is a file, `NAME=FILE`, or the name of a packaged text.

    Files under one name make one translation. So does a file without a name that shares no verse with the one
    before it, as the volumes of the Standard Works do.
    """
    texts: dict[str, dict[str, str]] = {}
    for source in sources:
        named = None if Path(source).exists() else _NAMED.fullmatch(str(source))
        path = Path(named[2] if named else source)
        packaged = str(path).lower() in PACKAGED and not path.exists()
        verses = packaged_verses(str(path).lower()) if packaged else read_verses(path)
        name = re.sub(r"[^\w-]+", "-", named[1] if named else base_name(path)).lower()
        if not named and texts and verses.keys().isdisjoint(texts[last := next(reversed(texts))]):
            name = last
        if twice := verses.keys() & texts.setdefault(name, {}).keys():
            raise InputError(f"Two files give {min(twice)} for the translation {name!r}. Name each: --text NAME=FILE.")
        texts[name].update(verses)
    return [Translation(name, verses) for name, verses in texts.items()]


def read_verses(path: Path) -> dict[str, str]:
    """The text of each verse in a file, by OSIS id. Empty verses are left out."""
    is_json = path.name.lower().removesuffix(".gz").endswith(".json")
    verses: dict[str, str] = {}
    for place, reference, text in _json_verses(path) if is_json else _table_verses(path):
        verse = _verse_id(reference)
        if not verse:
            raise InputError(f"{path}, {place}: {reference[:40]!r} is not a verse. Write John.3.16 or John 3:16.")
        text = " ".join(text.split())
        if verses.get(verse, text) != text:
            raise InputError(f"{path}, {place}: {verse} comes twice, with two texts. Keep one of them.")
        if text:
            verses[verse] = text
    if not verses:
        raise InputError(f"{path} holds no verses. It needs a verse's id and its text on each line.")
    return verses


def _table_verses(path: Path) -> Iterator[tuple[str, str, str]]:
    columns = [("id", "reference", "ref", "osis", "verse"), ("text", "content")]
    return ((f"line {number}", reference, text) for number, (reference, text) in read_table(path, columns, 2))


def _json_verses(path: Path) -> list[tuple[str, str, str]]:
    try:
        verses = json.loads(read_text(path))["verses"]
        return [(f"verse {n}", verse["reference"].strip(), verse["text"].strip()) for n, verse in enumerate(verses, 1)]
    except (ValueError, KeyError, TypeError, AttributeError):
        raise InputError(
            f'{path} is not a whole scriptures-json file. It needs {{"verses": [{{"reference", "text"}}, …]}}.'
        ) from None


def _verse_id(reference: str) -> str | None:
    parts = _VERSE_ID.fullmatch(reference)
    book = _book_id(parts[1]) if parts else None
    return f"{book}.{int(parts[2])}.{int(parts[3])}" if parts and book else None


@cache
def _book_id(name: str) -> str | None:
    """A book from outside the table, such as Tobit, keeps the id that its file gives it."""
    book = book_named(name)
    return book.id if book else name if _OSIS_BOOK.fullmatch(name) else None
