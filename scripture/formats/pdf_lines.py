"""Gets a PDF's lines of text, with their places and sizes, from PDFium."""

import ctypes
import math
import re
import threading
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from statistics import median_high
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from ..errors import InputError

PAGES, CHARACTERS = 5_000, 20_000_000
RAISED = re.compile("\x01([^\x03]*)\x03")
"""How a line's text sets off a superscript."""
BROKEN = "\x02"
"""What PDFium puts for a hyphen that ends a line."""

_ONE_AT_A_TIME = threading.Lock()  # PDFium is not thread-safe, even across documents
_STRETCH = re.compile(f"[^\\s{BROKEN}][^\r\n{BROKEN}]*{BROKEN}?")
_POSSIBLE_MARK = re.compile(r"[\d*†‡]")


@dataclass(frozen=True)
class Line:
    text: str
    page: int
    left: float
    right: float
    height: float
    """Of its baseline, above the foot of the page."""
    size: float
    bold: bool


def read_pdf_lines(data: bytes, name: str) -> tuple[list[list[Line]], dict[str, str]]:
    """The lines of each page, and the file's metadata."""
    with _ONE_AT_A_TIME:
        try:
            with closing(pypdfium2.PdfDocument(data)) as document:
                pages, characters = [], 0
                for number in range(len(document)):
                    with closing(document[number]) as page, closing(page.get_textpage()) as text:
                        characters += text.count_chars()
                        if len(document) > PAGES or characters > CHARACTERS:
                            limit = f"{PAGES:,} pages or {CHARACTERS:,} characters"
                            raise InputError(f"{name} is over the limit of {limit}. Split it into several.")
                        pages.append(_Page(text.raw, number).lines())
                return pages, _metadata(document)
        except pypdfium2.PdfiumError as error:
            if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
                raise InputError(f"{name} is locked with a password. Save a copy without one.") from None
            raise InputError(f"{name} is cut off or damaged. Save it again, or get a whole copy of it.") from None


def _metadata(document: pypdfium2.PdfDocument) -> dict[str, str]:
    try:
        return document.get_metadata_dict()
    except UnicodeError:
        return {}


class _Page:
    def __init__(self, text: Any, number: int) -> None:
        self._text, self._number = text, number

    def lines(self) -> list[Line]:
        # One at a time, since the text that PDFium gives whole leaves some characters out, and shifts the rest.
        codes = (pdfium.FPDFText_GetUnicode(self._text, n) for n in range(pdfium.FPDFText_CountChars(self._text)))
        text = "".join(chr(code) if code not in (0, 1, 3) and code < 0x110000 else " " for code in codes)
        # PDFium often breaks a line at a superscript.
        rows: list[list[tuple[Line, range]]] = []
        for stretch in _STRETCH.finditer(text):
            places = range(stretch.start(), stretch.start() + len(stretch[0].rstrip()))
            line = self._line(text, places)
            last = rows[-1][-1][0] if rows else None
            if not last or abs(line.height - last.height) > 0.6 * max(line.size, last.size) or line.left < last.left:
                rows.append([])
            rows[-1].append((line, places))
        return [self._whole(text, row) for row in rows]

    def _line(self, text: str, places: range) -> Line:
        letters = [place for place in places if text[place].isalpha()] or places
        samples = [letters[len(letters) * quarter // 4] for quarter in range(4)]
        size = median_high(map(self._size, samples))
        height = median_high(self._origin(place)[1] for place in samples)
        left, right = self._origin(places[0])[0], self._origin(places[-1])[0] + size / 2
        return Line("", self._number, left, right, height, size, all(map(self._is_bold, [*samples, letters[-1]])))

    def _whole(self, text: str, row: list[tuple[Line, range]]) -> Line:
        main = max(row, key=lambda each: len(each[1]))[0]
        whole = "".join(self._characters(text, row, main)).replace("\x03\x01", "")
        whole = whole.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
        return replace(main, text=whole, left=row[0][0].left, right=row[-1][0].right)

    def _characters(self, text: str, row: list[tuple[Line, range]], main: Line) -> Iterator[str]:
        edge = math.inf
        for line, places in row:
            yield " " if line.left - edge > 0.1 * main.size or text[places.start - 1 : places.start] == " " else ""
            start, edge = places.start, line.right
            for mark in _POSSIBLE_MARK.finditer(text, places.start, places.stop):
                if self._origin(mark.start())[1] > main.height + 0.15 * main.size:
                    yield f"{text[start : mark.start()]}\x01{mark[0]}\x03"
                    start = mark.end()
            yield text[start : places.stop] + (" " if text[places.stop : places.stop + 1] == " " else "")

    def _origin(self, place: int) -> tuple[float, float]:
        x, y = ctypes.c_double(), ctypes.c_double()
        pdfium.FPDFText_GetCharOrigin(self._text, place, x, y)
        return (x.value, y.value) if math.isfinite(x.value + y.value) else (0, 0)

    def _size(self, place: int) -> float:
        """Some programs set all type at one point, and scale it."""
        matrix = pdfium.FS_MATRIX()
        pdfium.FPDFText_GetMatrix(self._text, place, matrix)
        size = abs(pdfium.FPDFText_GetFontSize(self._text, place)) * math.hypot(matrix.c, matrix.d)
        return round(size, 1) if 1 < size < 1000 else 1.0

    def _is_bold(self, place: int) -> bool:
        font = ctypes.create_string_buffer(128)
        pdfium.FPDFText_GetFontInfo(self._text, place, font, len(font), None)
        return b"bold" in font.value.lower() or b"BX" in font.value
