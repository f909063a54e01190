"""The 66 books and the rest of the Standard Works: their names, parts and chapter lengths."""

import re
import unicodedata
from collections.abc import Iterator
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
_ORDINAL_WORDS = (
    "i 1st first erste erster erstes primera primero primer primeira primeiro premier premiere 1er 1re 1ere 1a 1o",
    "ii 2nd 2d second zweite zweiter zweites segunda segundo deuxieme seconde 2e 2eme 2a 2o",
    "iii 3rd 3d third dritte dritter drittes tercera tercero tercer terceira terceiro troisieme 3e 3eme 3a 3o",
    "iv 4th fourth vierte vierter viertes cuarto quarto quatrieme 4e",
    "v 5th fifth funfte funftes",
)
_ORDINALS = {name: str(number) for number, names in enumerate(_ORDINAL_WORDS, 1) for name in names.split()}
# Only their accents tell these from Jo (John) and Es (Esther).
_ACCENTED = {"Jó": "Job", "És": "Isa"}
NAME_WORD = re.compile(r"(?<!\d)\d(?:st|nd|rd|th|[èe]?re|er|[èe]me|[deaoªº])\b|\d+|[^\W\d_]+|&", re.I)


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


def _table(name: str) -> list[list[str]]:
    return [line.split("\t") for line in Path(__file__).with_name(name).read_text("utf-8").splitlines()[1:]]


_NAME_ROWS = _table("book_names.tsv")
_NAMES = {osis: tuple(dict.fromkeys(filter(None, ",".join(names).split(",")))) for osis, _, *names in _NAME_ROWS}
BOOKS = {
    osis: Book(osis, name, part, _NAMES[osis], tuple(map(int, lengths.split())))
    for osis, name, part, lengths in _table("books.tsv")
}
OTHER_BOOKS = {osis: names[0] for osis, names in _NAMES.items() if osis not in BOOKS}
"""The English name of each work that writers cite and the Standard Works lack: Tobit, an Official Declaration."""
ENGLISH_NAMES = frozenset(
    name
    for osis, _, names, *_ in _NAME_ROWS
    for name in (osis, BOOKS[osis].name if osis in BOOKS else "", *names.split(","))
)
USFM_CODES = {code: osis for osis, code, *_ in _NAME_ROWS if code}
BIBLE_BOOKS = tuple(book.id for book in BOOKS.values() if book.in_bible)


@lru_cache(maxsize=1 << 15)
def name_key(name: str) -> str:
    """One spelling for a name's many: `First Cor.`, `I Cor` and `1COR` all give `1cor`."""
    plain = name.casefold()
    if not plain.isascii():
        plain = "".join(c for c in unicodedata.normalize("NFKD", plain) if not unicodedata.combining(c))
    if plain.isalpha():
        return plain
    words = NAME_WORD.findall(plain)
    if len(words) > 1:
        words[0] = _ORDINALS.get(words[0], words[0])
    return "".join("and" if word == "&" else word for word in words)


def book_spellings() -> Iterator[tuple[str, str]]:
    """Every name with its book's id. Where two books claim a name, the first has it."""
    yield from ((book.name, book.id) for book in BOOKS.values())
    yield from ((name, osis) for osis, names in _NAMES.items() for name in (osis, *names) if name not in _ACCENTED)
    yield from USFM_CODES.items()


@cache
def _by_key() -> dict[str, str]:
    return {name_key(name): osis for name, osis in reversed(list(book_spellings()))}


def book_id(name: str) -> str | None:
    """The id of any book that the tables know, in the Standard Works or outside them."""
    if name == "JUD":  # the USFM code for Jude; "Jud." is Judges
        return "Jude"
    return _ACCENTED.get(unicodedata.normalize("NFC", name).strip(". ").title()) or _by_key().get(name_key(name))


def book_named(name: str) -> Book | None:
    return BOOKS.get(book_id(name) or "")


def book_name(osis: str) -> str:
    """A book's English name. A book from outside the tables goes by its id."""
    return BOOKS[osis].name if osis in BOOKS else OTHER_BOOKS.get(osis, osis)


def books_named(name: str) -> list[str]:
    """The ids of the books that a book's or a group's name stands for."""
    key = name_key(re.sub(r"(?i)^\s*the\s+", "", name))
    for names, parts in GROUPS.items():
        if key in map(name_key, names):
            return [book.id for book in BOOKS.values() if book.part in parts]
    return [_by_key()[key]] if key in _by_key() else []
