"""Reads a PDF. It holds only lines on pages, so paragraphs, headings and notes are told from their layout."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import pairwise
from statistics import median_low

from ..errors import InputError
from .layout import LIST_ITEM, SENTENCE_END, is_notes_heading, may_be_heading, with_typed_notes
from .pdf_lines import BROKEN, RAISED, Line, read_pdf_lines
from .prose import BULLET, Paragraph, Piece, Prose, without_empty

_PAGE_NUMBER = re.compile(r"(?i)[-–— ]*(?:page )?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:of|/) ?\d{1,4})?[-–— ]*")
_NOTE_START = re.compile("\x01([^\x03]*)\x03|" r"(\d{1,3}|[*†‡])(?:[.)]? |(?=[A-Z“\"]))")
_BULLET = re.compile(r"[•·◦▪‣●\uf0b7\uf0a7] ?")
_BROKEN_WORD = re.compile(rf"\b(\w*){BROKEN}(\w*)")
_WORD = re.compile(r"\w+(?:-\w+)?")
_BACK = "\u21a9\ufe0e "  # the arrow that ends a note in a printed web page
_SMALLER, _LARGER = 0.95, 1.12
_LEAST_ON_A_PAGE, _LONGEST_RUN_OF_MARKS = 8, 30

_Notes = dict[tuple[int, str], list[Line]]
"""The lines of each note, by the page and the label of its mark."""


def read_pdf(data: bytes, name: str) -> Prose:
    pages, about = read_pdf_lines(data, name)
    lines = _with_marks_apart(_without_running_lines(pages))
    if sum(letter.isalpha() for line in lines for letter in line.text) < _LEAST_ON_A_PAGE * max(1, len(pages)):
        raise InputError(
            f"{name} has no text in it, as in a scan. Run OCR on it (with OCRmyPDF or Acrobat, say), or use the "
            "document that it was made from."
        )
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text)
    # Notes can hold more words than the text above them.
    body = max(size for size, count in sizes.items() if count >= 0.4 * max(sizes.values()))
    lines, notes = _take_notes(lines, body)
    writer = _Writer(lines, notes, body)
    paragraphs = with_typed_notes(without_empty(map(writer.paragraph, _Layout(lines).paragraphs())))
    date = about.get("CreationDate", "").removeprefix("D:")[:8]
    return Prose(paragraphs, about.get("Title", ""), about.get("Author", ""), date)


def _without_running_lines(pages: list[list[Line]]) -> list[Line]:
    """Without page numbers, and what comes back at the same height at the head or the foot of many pages."""

    def key(line: Line) -> tuple[str, int]:
        return re.sub(r"(?<![:\d])\d+(?![:\d])", "", line.text).strip(), round(line.height / 4)

    edges: list[Line] = []
    for page in pages:
        heights = sorted(line.height for line in page)
        edges += [line for line in page if min(line.height - heights[0], heights[-1] - line.height) < 1]
    counts, least = Counter(map(key, edges)), max(2, min(5, len(pages) // 2))
    repeated = {line for line in edges if counts[key(line)] >= least and not RAISED.match(line.text)}
    running = repeated | {line for line in edges if _PAGE_NUMBER.fullmatch(line.text)}
    return [line for page in pages for line in page if line not in running]


def _with_marks_apart(lines: list[Line]) -> list[Line]:
    """After mark 3, a raised 45 is marks 4 and 5."""
    last = 0

    def apart(raised: re.Match[str]) -> str:
        nonlocal last
        if raised.start() == 0:  # it opens a note or a verse
            return raised[0]
        labels = [str(last + 1)]
        while len("".join(labels)) < len(raised[1]) <= _LONGEST_RUN_OF_MARKS:
            labels.append(str(last + len(labels) + 1))
        if "".join(labels) != raised[1]:
            last = 1 if raised[1] == "1" else last
            return raised[0]
        last += len(labels)
        return "".join(f"\x01{label}\x03" for label in labels)

    return [replace(line, text=RAISED.sub(apart, line.text)) for line in lines]


def _take_notes(lines: list[Line], body: float) -> tuple[list[Line], _Notes]:
    """A note opens with the label of an earlier mark, and is in small type, or in a list at the end or under Notes."""
    kept: list[Line] = []
    notes: _Notes = {}
    waiting: dict[str, int] = {}
    note: list[Line] = []
    listed = raised = False
    last_mark = max((number for number, line in enumerate(lines) if RAISED.search(line.text)), default=0)
    opening = {start[2]: n for n, line in enumerate(lines) if n > last_mark and (start := _NOTE_START.match(line.text))}
    for number, line in enumerate(lines):
        start, small = _NOTE_START.match(line.text), line.size < _SMALLER * body
        label = (start[1] or start[2]) if start else ""
        # "2 Kings 5:1" may open a note's second line. The next note is labelled as this one is, and in turn.
        in_turn = label in waiting and not raised and label == next(iter(waiting))
        is_next = label in waiting and (not note or RAISED.match(line.text) or in_turn)
        if is_next and opening.get(label) == number and len(waiting) > 1 and not listed:
            listed = all(opening.get(each, 0) >= number for each in waiting)
        if start and is_next and (small or listed or start[1]):
            if not note and kept and is_notes_heading(kept[-1].text):
                kept.pop()
            raised = bool(start[1])
            note = notes[waiting.pop(label), label] = [replace(line, text=line.text[start.end() :])]
        elif note and abs(line.size - note[0].size) < 0.3 and (small or _is_below(note[-1], line)):
            note.append(line)
        else:
            kept.append(line)
            note, listed = [], is_notes_heading(line.text) or (listed and line.size <= body and not line.bold)
            # A verse's number stands before its words, and a mark after them.
            marks = [mark for mark in RAISED.finditer(line.text) if line.text[: mark.start()].strip()]
            waiting |= {mark[1]: line.page for mark in marks if not line.text[mark.end() : mark.end() + 1].isalpha()}
    return kept, notes


def _is_below(line: Line, following: Line) -> bool:
    return line.page == following.page and 0 < line.height - following.height < 1.6 * line.size


class _Layout:
    def __init__(self, lines: list[Line]) -> None:
        self._lines = lines
        steps: dict[float, list[float]] = defaultdict(list)
        rights: dict[int, list[float]] = defaultdict(list)
        for line, following in pairwise(lines):
            alike = line.page == following.page and line.size == following.size and line.height > following.height
            # Only a line that breaks off mid-sentence shows the margin, and the spacing within a paragraph.
            if alike and following.text[:1].islower():
                steps[line.size].append(line.height - following.height)
                rights[self._column(line)].append(line.right)
        self._spacing = {size: median_low(each) for size, each in steps.items()}
        self._margin = {column: median_low(each) for column, each in rights.items()}
        self._widest = max((line.right for line in lines), default=0)

    @staticmethod
    def _column(line: Line) -> int:
        return round(line.left / 12)

    def paragraphs(self) -> list[list[Line]]:
        groups: list[list[Line]] = []
        for line in self._lines:
            if not groups or self._opens_paragraph(groups[-1], line):
                groups.append([])
            groups[-1].append(line)
        return groups

    def _opens_paragraph(self, group: list[Line], line: Line) -> bool:
        last, words = group[-1], line.text.split() or [""]
        finished = bool(SENTENCE_END.search(RAISED.sub("", last.text).strip()))
        if abs(line.size - last.size) > 0.6 or _BULLET.match(line.text):
            return True
        if last.text.endswith(BROKEN) or (words[0][:1].islower() and not finished):
            return False
        same_column = line.page == last.page and line.height < last.height
        room = self._margin.get(self._column(last), self._widest) - last.right
        short = room > (len(words[0]) + 4) * line.size / 2
        # A superscript may push its line down, so a full line that breaks off needs a wider gap.
        gap = (1.2 if finished or short else 1.45) * self._spacing.get(line.size, 1.25 * line.size)
        if same_column and last.height - line.height > gap:
            return True
        if line.bold != last.bold and (short or finished):
            return True
        indented = same_column and line.left > last.left + 0.8 * line.size and not LIST_ITEM.match(last.text)
        return (finished and (short or indented)) or (short and (bool(LIST_ITEM.match(line.text)) or not same_column))


class _Writer:
    def __init__(self, lines: list[Line], notes: _Notes, body: float) -> None:
        self._body = body
        self._words = {word for line in lines for word in _WORD.findall(line.text.lower())}
        self._larger = sorted({line.size for line in lines if line.size > _LARGER * body}, reverse=True)
        self._notes = {
            key: Paragraph.of(self._mended(RAISED.sub(r" \1 ", _text(each))).rstrip(_BACK))
            for key, each in notes.items()
        }

    def paragraph(self, lines: list[Line]) -> Paragraph:
        first = lines[0]
        pages = iter([line.page for line in lines for _ in RAISED.finditer(line.text)])
        text = self._mended(_text(lines))
        bullet = _BULLET.match(text)
        pieces = []
        for number, part in enumerate(RAISED.split(text[bullet.end() :] if bullet else text)):
            note = self._notes.pop((next(pages), part), None) if number % 2 else None
            pieces.append(Piece(note=note) if note else Piece(f" {part} " if number % 2 else part))
        paragraph = Paragraph(tuple(pieces), marker=BULLET if bullet else "")
        if first.size in self._larger and len(lines) <= 3:
            return replace(paragraph, level=min(6, 1 + self._larger.index(first.size)))
        if all(line.bold for line in lines) and first.size >= self._body and may_be_heading(paragraph.text):
            return replace(paragraph, level=min(6, 1 + len(self._larger)))
        return paragraph

    def _mended(self, text: str) -> str:
        return _BROKEN_WORD.sub(self._whole_word, text).replace(BROKEN, "-")

    def _whole_word(self, broken: re.Match[str]) -> str:
        """The hyphen stays in a range of verses, and in a word that the document spells so elsewhere."""
        left, right = broken.groups()
        stays = not (left[-1:].isalpha() and right[:1].islower()) or f"{left}-{right}".lower() in self._words
        return f"{left}-{right}" if stays else left + right


def _text(lines: list[Line]) -> str:
    return "".join(each.text if each.text.endswith((BROKEN, "-", "–", "—")) else each.text + " " for each in lines)
