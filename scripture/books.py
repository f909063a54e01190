"""The 66 books and the rest of the Standard Works: their names, parts and chapter lengths."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

_OLD = ("law", "history", "wisdom", "prophets")
_NEW = ("gospels", "acts", "epistles", "revelation")

GROUPS = {
    ("Old Testament", "OT", "Hebrew Bible"): _OLD,
    ("New Testament", "NT"): _NEW,
    ("Bible",): _OLD + _NEW,
    ("Law", "Torah", "Pentateuch"): ("law",),
    ("History",): ("history",),
    ("Wisdom", "Poetry"): ("wisdom",),
    ("Prophets",): ("prophets",),
    ("Gospels",): ("gospels",),
    ("Epistles", "Letters"): ("epistles",),
    ("Book of Mormon", "BoM"): ("bom",),
    ("Pearl of Great Price", "PGP"): ("pgp",),
}
"""The names of testaments, volumes and kinds of book, with the parts that each covers."""

_VOLUMES = {"bom": "Book of Mormon", "dc": "Doctrine and Covenants", "pgp": "Pearl of Great Price"}
_ORDINALS = {
    name: str(number)
    for number, names in enumerate(("i 1st first", "ii 2nd second", "iii 3rd third", "iv 4th fourth"), 1)
    for name in names.split()
}
NAME_WORD = re.compile(r"(?<!\d)\d(?:st|nd|rd|th)\b|\d+|[^\W\d_]+|&", re.I)


@dataclass(frozen=True)
class Book:
    id: str
    name: str
    part: str
    other_names: tuple[str, ...]
    chapter_lengths: tuple[int, ...]

    @property
    def in_bible(self) -> bool:
        return self.part not in _VOLUMES

    @property
    def volume(self) -> str:
        return _VOLUMES.get(self.part) or ("Old Testament" if self.part in _OLD else "New Testament")


def _read_books() -> dict[str, Book]:
    rows = [line.split("\t") for line in Path(__file__).with_name("books.tsv").read_text("utf-8").splitlines()[1:]]
    return {
        osis: Book(osis, name, part, tuple(filter(None, others.split(","))), tuple(map(int, lengths.split())))
        for osis, name, part, others, lengths in rows
    }


BOOKS = _read_books()


@lru_cache(maxsize=1 << 15)
def name_key(name: str) -> str:
    """One spelling for a name's many: `First Cor.`, `I Cor` and `1COR` all give `1cor`."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
    words = NAME_WORD.findall(plain)
    if len(words) > 1:
        words[0] = _ORDINALS.get(words[0], words[0])
    return "".join("and" if word == "&" else word for word in words)


@cache
def _by_key() -> dict[str, Book]:
    return {name_key(name): book for book in BOOKS.values() for name in (book.id, book.name, *book.other_names)}


def book_named(name: str) -> Book | None:
    return _by_key().get(name_key(name))


def book_name(osis: str) -> str:
    """A book's English name. A book from outside the table goes by its id."""
    return BOOKS[osis].name if osis in BOOKS else osis


def books_named(name: str) -> list[str]:
    """The ids of the books that a book's or a group's name stands for."""
    key = name_key(re.sub(r"(?i)^\s*the\s+", "", name))
    for names, parts in GROUPS.items():
        if key in map(name_key, names):
            return [book.id for book in BOOKS.values() if book.part in parts]
    return [_by_key()[key].id] if key in _by_key() else []
