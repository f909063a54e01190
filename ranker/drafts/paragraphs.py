"""A draft as the checker takes it: paragraphs, with their footnotes."""

import re
from dataclasses import dataclass
from itertools import starmap, zip_longest

from ...scripture.documents import Block

_PARAGRAPH = re.compile(r"\S.*(?:\n(?![ \t>]*\r?$).*)*", re.M)


@dataclass(frozen=True)
class Note:
    text: str
    anchor: int | None = None
    """Where its mark stands in the paragraph, if the file says."""


@dataclass(frozen=True)
class Paragraph:
    text: str
    is_heading: bool = False
    is_quotation: bool = False
    """Set off as a block quotation, which needs no quotation marks."""
    notes: tuple[Note, ...] = ()
    offset: int = 0
    """What to add to a place in `text`, to give the place that a finding reports."""

    @classmethod
    def of(cls, block: Block) -> "Paragraph":
        notes = tuple(starmap(Note, zip_longest(block.notes, block.note_places[: len(block.notes)])))
        return cls(block.text, block.is_heading, block.marker == ">", notes)


def split_paragraphs(text: str) -> list[Paragraph]:
    """At blank lines. Markdown's marks for a heading and a block quotation are understood."""
    return [
        Paragraph(found[0].rstrip(), bool(re.match(r"#{1,6} ", found[0])), found[0][0] == ">", offset=found.start())
        for found in _PARAGRAPH.finditer(text)
        if found[0].strip("> \t\r\n")
    ]
