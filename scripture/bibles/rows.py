"""Gives ids to the rows of a table, a JSON file or a list of verses."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from ..books import BIBLE_BOOKS, BOOKS, book_id
from ..errors import InputError
from .entries import DuplicateError, Entry, Reading, chapter_number, numbered, own_id
from .fragments import read_fragment
from .spans import Span

ID = ("id", "reference", "ref", "osis", "osisid", "osis id", "verse id", "citation", "key", "verse")
BOOK = ("book", "book name", "bookname", "book title", "b", "book id", "book number", "buch", "libro", "livro", "livre")
CHAPTER = ("chapter", "chapter number", "chap", "c", "kapitel", "capítulo", "capitulo", "chapitre")
VERSE = ("verse", "verse number", "v", "vers", "versículo", "versiculo", "verset")
TEXT = ("text", "content", "verse text", "scripture text", "scripture", "t", "passage", "body", "texto", "texte")

_VERSE_ID = re.compile(r"(.{0,60}?[^\W\d_])[._ ]{0,3}(\d{1,4})\s?[.:,_]\s?(\d{1,4}[a-c]?(?:[-–]\d{1,4})?)")
_PACKED_ID = re.compile(r"(0?[1-9]|[1-5]\d|6[0-6])(0\d\d|1[0-5]\d)(0\d\d|1[0-7]\d)")
_ONE_CHAPTER_ID = re.compile(r"(.{1,30}[^\W\d_])[. ]+(\d{1,2})")
_TWO_NUMBERS = re.compile(r"(\d{1,4})[.:](\d{1,4})")
_TESTAMENTS = {66: BIBLE_BOOKS, 39: BIBLE_BOOKS[:39], 27: BIBLE_BOOKS[39:]}
Address = tuple[str, str, str]
"""A book, a chapter and a verse, as the file spells them."""


@dataclass(frozen=True, slots=True)
class Row:
    place: str
    key: str | Address
    text: str | list[Span]


def address_of(key: str) -> Address | None:
    """`John.3.16`, `John 3:16`, `Jude 4` or `43003016`."""
    key = " ".join(key.split())
    if found := _VERSE_ID.fullmatch(key) or _PACKED_ID.fullmatch(key):
        return found[1], found[2], found[3]
    found = _ONE_CHAPTER_ID.fullmatch(key)
    book = BOOKS.get(known_book(found[1]) or "") if found else None
    return (found[1], "1", found[2]) if found and book and len(book.chapter_lengths) == 1 else None


@lru_cache(maxsize=4096)
def known_book(name: str) -> str | None:
    if name.isdecimal() and len(name) < 4:
        return BIBLE_BOOKS[int(name) - 1] if 0 < int(name) <= len(BIBLE_BOOKS) else None
    return book_id(name)


def read_rows(rows: Sequence[Row], title: str) -> Reading:
    """Verses, where at least half of the rows name one. Otherwise, passages under ids of their own."""
    addresses = [address_of(row.key) if isinstance(row.key, str) else row.key for row in rows]
    if addresses.count(None) * 2 > len(rows):
        return _own_passages(rows, title)
    books = _books([address for address in addresses if address], title)
    reading = Reading()
    for name, book in books.items():
        if not known_book(name or title) and (name or title) != book:
            reading.names.setdefault(book, []).append(name or title)
    for row, address in zip(rows, addresses, strict=True):
        if not address:
            raise InputError(f"{row.place}: {row.key[:40]!r} is not a verse. Write John.3.16 or John 3:16.")
        name, chapter, verse = address
        if not name and len(books) > 1:
            raise InputError(f"{row.place}: it names no book. Fill it in, or remove the row.")
        book = books[name]
        entry = numbered(book, chapter_number(chapter, row.place), verse, _spans(row, book), row.place)
        if isinstance(row.key, str) and not known_book(book) and row.key != entry.id:
            entry.label = row.key
        if entry.verse or book != "Ps":  # a psalm's verse 0 is its title
            reading.entries.append(entry)
    return reading


def _spans(row: Row, book: str) -> list[Span]:
    return read_fragment(row.text, book) if isinstance(row.text, str) else row.text


def _books(addresses: list[Address], title: str) -> dict[str, str]:
    """The id for each spelling. A whole Bible or testament in any language is known by its order and its shape."""
    chapters: dict[str, set[str]] = {}
    for name, chapter, _ in addresses:
        chapters.setdefault(name, set()).add(chapter)
    known = {name: known_book(name or title) for name in chapters}
    in_order = dict(zip(chapters, _TESTAMENTS.get(len(chapters), ()), strict=False))
    alike = sum(len(chapters[name]) == len(BOOKS[book].chapter_lengths) for name, book in in_order.items())
    if alike > 0.9 * len(chapters) and set(known.values()) != set(in_order.values()):
        return in_order
    return {
        name: book or (name if name.isalnum() and not name.isdecimal() else own_id(name or title))
        for name, book in known.items()
    }


def _own_passages(rows: Sequence[Row], title: str) -> Reading:
    """Ids such as `2:255` keep their numbers. Others are counted, with a chapter for each run of like ids."""
    book, keys = own_id(title), [row.key if isinstance(row.key, str) else " ".join(row.key) for row in rows]
    pairs = [found for key in keys if (found := _TWO_NUMBERS.fullmatch(key))]
    stems = [key.rstrip("0123456789") for key in keys]
    in_runs = sum(map(str.__ne__, stems, stems[1:])) * 2 < len(rows)
    reading, seen = Reading(names={book: [title]}, is_prose=True), {}
    chapter, number = 1, 0
    for index, (row, key) in enumerate(zip(rows, keys, strict=True)):
        if not key and any(keys):
            raise InputError(f"{row.place}: it has no id. Fill it in, or remove the row.")
        if key and (first := seen.setdefault(key, row)) is not row:
            raise DuplicateError(f"{row.place}: {key[:40]} comes twice; it is also at {first.place}. Keep one of them.")
        if len(pairs) == len(rows):
            chapter, number = int(pairs[index][1]), int(pairs[index][2])
        elif in_runs and index and stems[index] != stems[index - 1]:
            chapter, number = chapter + 1, 1
        else:
            number += 1
        reading.entries.append(Entry(book, chapter, number, _spans(row, book), row.place, label=key))
    return reading
