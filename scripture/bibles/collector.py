"""Collects verses from markup in which a verse runs from its marker to the next, across paragraphs."""

import re

from ..books import USFM_CODES, book_id
from ..errors import InputError
from .entries import Entry, Reading, chapter_number, numbered, own_id
from .spans import BREAK, NOTE, Span, tidy

# USFM's paragraph styles, which USX and USFX share, without their level numbers.
_NAMING = frozenset({"h", "toc", "toca"})
_TITLES = frozenset({"d", "qd"})
_HEADINGS = _NAMING | frozenset(
    "id ide usfm sts rem restore periph mt mte ms mr s sr r sp sd qa cl cp cd lit "  # noqa: SIM905
    "imt imte is ip ipi ipc im imi ipq imq ipr iq ib ili iot io iex ie".split()
)
_BODY = frozenset("p m po pr cls pmo pm pmc pmr pi mi nb pc ph b q qr qc qm lh li lf lim tr pb".split())  # noqa: SIM905
PARAGRAPH_STYLES = _HEADINGS | _TITLES | _BODY
ASIDES = frozenset({"f", "fe", "ef", "efe", "x", "ex", "fig", "va", "vp", "ca", "rq", "fm", "cat", "ndx", "pro"})
"""Notes, figures and other numbers, which stand inside a verse and are no part of it."""


def base_style(style: str) -> str:
    return style.rstrip("0123456789")


class Collector:
    def __init__(self, name: str) -> None:
        self.name, self.book = name, ""
        self._reading, self._chapter = Reading(), 0
        self._entry: Entry | None = None
        self._style, self._heading = "p", ""

    @property
    def has_chapter(self) -> bool:
        return self._chapter > 0

    def place(self, line: int) -> str:
        return f"{self.name}, line {line}"

    def start_book(self, code: str) -> None:
        self.end_verse()
        self.start_paragraph("p")
        self.book, self._chapter = USFM_CODES.get(code.upper()) or book_id(code) or own_id(code), 0

    def declare(self, name: str) -> None:
        name = " ".join(name.split()).rstrip(".")
        if re.search(r"[^\W\d]", name):
            self._reading.names.setdefault(self.book, []).append(name)

    def start_chapter(self, number: str, line: int) -> None:
        self.end_verse()
        self.start_paragraph("p")
        self._chapter = chapter_number(number, self.place(line))

    def start_verse(self, number: str, line: int) -> None:
        if not self.book:
            raise InputError(
                f"{self.place(line)}: a verse comes before its book is named. Start with \\id and its code."
            )
        # A verse ends the heading before it, even with no new paragraph. In `\d \v 1`, the title is yet to come.
        if self._heading.strip() or self._style not in _TITLES:
            self.start_paragraph("p")
        self.end_verse()
        self._entry = numbered(self.book, self._chapter or 1, number, [], self.place(line))

    def end_verse(self) -> None:
        if self._entry:
            self._entry.spans = tidy(self._entry.spans)
            if self._entry.verse:  # verse 0 is a title or an introduction
                self._reading.entries.append(self._entry)
        self._entry = None

    def start_paragraph(self, style: str) -> None:
        if self._style in _NAMING:
            self.declare(self._heading)
        self._style, self._heading = base_style(style), ""
        self.add(BREAK)

    def add(self, *pieces: Span) -> None:
        # Outside the Psalms, a title inside a verse is that verse's text: Habakkuk 3:1.
        if self._style in _HEADINGS or (self._style in _TITLES and (self.book == "Ps" or not self._entry)):
            self._heading += "".join(text for text, _ in pieces if text != NOTE[0])
        elif self._entry:
            self._entry.spans += pieces

    def finish(self) -> Reading:
        self.end_verse()
        self.start_paragraph("p")
        return self._reading
