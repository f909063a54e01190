"""The answers that only the HTTP API gives. The others are the Python API's own values."""

from dataclasses import dataclass

from ..api.results import Passage, Verse
from ..indexer.store import Voter


@dataclass(frozen=True)
class Health:
    status: str
    version: str


@dataclass(frozen=True)
class LibraryNames:
    libraries: list[str]
    default: str


@dataclass(frozen=True)
class Book:
    id: str
    name: str
    volume: str
    """Such as `New Testament`. Empty for a book from outside the Standard Works."""
    groups: list[str]
    """Such as `Gospels`."""
    chapters: int


@dataclass(frozen=True)
class Contents:
    name: str
    translations: list[str]
    translation: str
    """The one shown by default."""
    tagged: list[str]
    """The translations that have Strong's numbers."""
    books: list[Book]


@dataclass(frozen=True)
class Passages:
    passages: list[Passage]


@dataclass(frozen=True)
class Surroundings:
    before: list[Verse]
    after: list[Verse]


@dataclass(frozen=True)
class CitingWorks:
    works: list[Voter]


@dataclass(frozen=True)
class OpenedDraft:
    title: str
    text: str
