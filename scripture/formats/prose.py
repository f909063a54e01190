"""What every format is read into, and written from: paragraphs made of pieces of text and note marks."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from xml.etree.ElementTree import Element

from ..blocks import Block, Document
from ..canon import Canon
from ..errors import InputError
from ..files import base_name
from .citations import with_citations

QUOTE, BULLET, INDENT = ">", "-", "    "

# Control characters, soft hyphens, zero-width spaces, direction marks, and what XML can't hold.
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u2060\ud800-\udfff\ufeff\ufffc\ufffe\uffff]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_SPACES = re.compile(r"\s+")
_PLACEHOLDER = re.compile(
    r"(?i)untitled\b.*|\(?anonymous\)?|unknown|unspecified|python-docx|(?:word )?document ?\d*|(?:microsoft|windows) .*"
    r"|user|owner|admin|author|.*\.(?:docx?|odt|pdf|rtf|txt|pages|x?html?)"
)
_DATE = re.compile(r"(?<!\d)((?:1[5-9]|20)\d\d)(?:[-_. ]?(0[1-9]|1[0-2])(?:[-_. ]?(0[1-9]|[12]\d|3[01]))?)?")
_DATE_IN_NAME = re.compile(r"(?<!\d)(?:19|20)\d\d([-_.]?)(?:0[1-9]|1[0-2])\1[0-3]\d(?!\d)")


def visible(text: str) -> str:
    text = _LIGATURE.sub(lambda ligature: unicodedata.normalize("NFKC", ligature[0]), _INVISIBLE.sub("", text))
    return unicodedata.normalize("NFC", text)


@dataclass(frozen=True, slots=True)
class Piece:
    """A stretch of text in one style, or a note's mark. A newline in it is a line break."""

    text: str = ""
    note: "Paragraph | None" = None
    bold: bool = False
    italic: bool = False
    link: str = ""
    origin: Element | None = None
    """The element of a Word file that it came from, where a comment can be anchored."""


@dataclass(frozen=True, eq=False)
class Paragraph:
    pieces: tuple[Piece, ...]
    level: int = 0
    marker: str = ""

    @classmethod
    def of(cls, text: str, level: int = 0) -> "Paragraph":
        return cls((Piece(text),), level)

    @classmethod
    def joining(cls, paragraphs: Iterable["Paragraph"], between: str = " ") -> "Paragraph":
        pieces = [piece for each in paragraphs if not each.is_empty for piece in (Piece(between), *each.pieces)]
        return cls(tuple(pieces[1:]))

    @cached_property
    def _set_out(self) -> tuple[str, tuple[int, ...]]:
        stretches: list[list[str]] = [[]]
        for piece in self.pieces:
            if piece.note:
                stretches.append([])
            stretches[-1].append(piece.text)
        parts, places, length, gap = [], [], 0, False
        for stretch in stretches:
            part = _SPACES.sub(" ", visible("".join(stretch)))
            if words := part.strip():
                parts.append(" " + words if length and (gap or part[0] == " ") else words)
                length += len(parts[-1])
            gap = part[-1] == " " if part else gap
            places.append(length)
        return "".join(parts), tuple(places[:-1])

    @property
    def text(self) -> str:
        """On one line, with single spaces."""
        return self._set_out[0]

    @property
    def note_places(self) -> tuple[int, ...]:
        return self._set_out[1]

    @property
    def is_empty(self) -> bool:
        return not self.text and not self.note_places


@dataclass(frozen=True)
class Prose:
    paragraphs: Sequence[Paragraph]
    title: str = ""
    author: str = ""
    date: str = ""


def without_empty(paragraphs: Iterable[Paragraph]) -> list[Paragraph]:
    """A note's mark that stands alone goes to the paragraph before it."""
    groups: list[list[Paragraph]] = []
    for paragraph in paragraphs:
        if paragraph.text or (paragraph.note_places and not groups):
            groups.append([paragraph])
        elif paragraph.note_places:
            groups[-1].append(paragraph)
    return [joined(group) for group in groups]


def joined(paragraphs: Sequence[Paragraph]) -> Paragraph:
    """One paragraph, of the kind of the first."""
    first = paragraphs[0]
    return first if len(paragraphs) == 1 else replace(first, pieces=Paragraph.joining(paragraphs).pieces)


def table_row(cells: Sequence[Sequence[Paragraph]]) -> list[Paragraph]:
    """One paragraph, so that a citation stays with what its row says; but a table may also just lay out a page."""
    cells = [without_empty(cell) for cell in cells]
    paragraphs = [paragraph for cell in cells for paragraph in cell]
    if len(paragraphs) < 2 or any(len(cell) > 2 for cell in cells) or any(each.level for each in paragraphs):
        return paragraphs
    return [Paragraph.joining(paragraphs, " | ")]


def raised(piece: Piece) -> list[Piece]:
    """A superscript. A raised verse number must not run into the word or the reference beside it."""
    return [Piece(" "), piece, Piece(" ")] if piece.text.strip().isdecimal() else [piece]


def document_of(prose: Prose, name: str, canon: Canon | None) -> Document:
    """It has a block for each of the paragraphs, in their order."""
    if not prose.paragraphs:
        raise InputError(f"{name} holds no text. Check that it is the file you meant, and that it was saved.")
    blocks = []
    for each in prose.paragraphs:
        notes = tuple(piece.note.text for piece in each.pieces if piece.note)
        blocks.append(Block(each.text, each.level > 0, (), "", notes, each.note_places, each.level, each.marker))
    file = Path(visible(name).replace("\\", "/")).name
    stem = base_name(Path(file))
    heading = next((block.text for block in blocks[:3] if block.is_heading), "")
    # A sermon's name often has the day on which it was preached, and its metadata only that of its template.
    in_name = _DATE_IN_NAME.search(stem)
    date = _DATE.search(in_name[0] if in_name else prose.date)
    title, author = _real(prose.title) or heading or stem.replace("_", " "), _real(prose.author)
    day = "-".join(filter(None, date.groups())) if date else ""
    return Document(file, with_citations(blocks, title, canon), title, author, day, source=stem)


def _real(value: str) -> str:
    """Nothing, for what a program fills in by itself."""
    value = Paragraph.of(value).text
    return "" if _PLACEHOLDER.fullmatch(value) else value
