"""A document as the rest of the program sees it: blocks of text, their citations, and its split."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

SPLITS = ("train", "validation", "test")


@dataclass(frozen=True, slots=True)
class Citation:
    text: str
    passage: str
    in_note: bool = False


@dataclass(frozen=True, slots=True)
class Block:
    text: str
    is_heading: bool = False
    citations: tuple[Citation, ...] = ()
    about: str = ""
    """The passage that the block expounds: a weaker citation."""
    notes: tuple[str, ...] = ()
    """The footnotes and endnotes whose marks it carries."""
    note_places: tuple[int, ...] = ()
    """Where in `text` each note's mark stands, if that is known."""
    level: int = 0
    """A heading's depth, from 1, if that is known."""
    marker: str = ""
    """What Markdown would put before it: `>` for a block quotation, `-` or `3.` for an item of a list."""


@dataclass(frozen=True)
class Document:
    id: str
    blocks: tuple[Block, ...]
    title: str = ""
    author: str = ""
    date: str = ""
    kicker: str = ""
    source: str = ""
    declared_split: str | None = None

    def paragraph_number(self, block: int) -> int:
        """As a writer counts: from 1, and without the headings, which go with the paragraph under them."""
        return 1 + sum(not each.is_heading for each in self.blocks[:block])

    @cached_property
    def fingerprint(self) -> str:
        """Knows a document by its words, whatever its id and its file."""
        words = " ".join(word for block in self.blocks for word in block.text.split())
        return hashlib.sha1(words.encode()).hexdigest()[:16]

    @property
    def marks(self) -> tuple[str, str]:
        """What a library remembers of it: its words, and its name, which outlasts a small edit."""
        return self.fingerprint, hashlib.sha1(f"{self.id}\n{self.title}".encode()).hexdigest()[:16]

    @property
    def split(self) -> str:
        return self.declared_split or hashed_split(self.id)

    @property
    def year(self) -> int | None:
        return int(self.date[:4]) if self.date[:4].isdecimal() else None


def stable_hash(name: str) -> int:
    return int(hashlib.sha1(name.encode()).hexdigest(), 16)


def hashed_split(name: str) -> str:
    """70 names in a hundred are train, 15 validation and 15 test, the same on every machine."""
    share = stable_hash(name) % 100
    return "train" if share < 70 else "validation" if share < 85 else "test"
