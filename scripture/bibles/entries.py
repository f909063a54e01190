"""What the reader of each format gives back: verses under the file's own numbers, each with its place."""

import re
from dataclasses import dataclass, field

from ..books import book_id
from ..errors import InputError
from .spans import Span

_VERSE_NUMBER = re.compile(r"(\d{1,4})([a-z]?)(?:\s*[-–,]\s*(\d{1,4})([a-z]?))*")
_DIRECTION_MARKS = str.maketrans("", "", "\u200e\u200f")


class DuplicateError(InputError):
    """A verse comes twice. It is never passed over, since either text could be the right one."""


@dataclass(slots=True)
class Entry:
    book: str
    chapter: int
    verse: int
    spans: list[Span]
    place: str
    """The file and the line, for errors."""
    more: int = 0
    """How many verses after it are bridged into it."""
    is_part: bool = False
    """Whether it shares its number with another entry, as 4a does with 4b."""
    label: str = ""

    @property
    def id(self) -> str:
        return f"{self.book}.{self.chapter}.{self.verse}"


@dataclass
class Reading:
    entries: list[Entry] = field(default_factory=list)
    names: dict[str, list[str]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    is_prose: bool = False
    """Whether it has no verse numbers, like a README or a list of books beside a Bible."""

    def add(self, other: "Reading") -> None:
        self.entries += other.entries
        self.notes += other.notes
        for book, names in other.names.items():
            self.names.setdefault(book, []).extend(names)


def numbered(book: str, chapter: int, number: str, spans: list[Span], place: str) -> Entry:
    """The entry for a verse number as files write it: `4`, `4a` or `13-14`."""
    parts = _VERSE_NUMBER.fullmatch(number.translate(_DIRECTION_MARKS).strip())
    if not parts:
        raise InputError(f"{place}: {number[:20]!r} is not a verse number. Write it like 4, 4a or 13-14.")
    first = int(parts[1])
    return Entry(book, chapter, first, spans, place, max(0, int(parts[3] or first) - first), bool(parts[2] or parts[4]))


def chapter_number(number: str, place: str) -> int:
    if not re.fullmatch(r"\d{1,4}", number.strip()):
        raise InputError(f"{place}: {number[:20]!r} is not a chapter number. Write it in digits.")
    return int(number)


def own_id(title: str) -> str:
    """An id for a work that is no book of the Bible, and never a Bible book's: `PrideAndPrejudice`."""
    words = re.findall(r"[^\W_]+", re.sub(r"(?i)^(?:the|an?)\s+", "", title))[:6]
    name = words[0] if len(words) == 1 and not words[0].islower() else "".join(map(str.capitalize, words))
    return f"{name}Text" if book_id(name) or not re.search(r"[^\W\d]", name) else name
