"""Finds the structure that a writer only typed: bold lines as headings, wrapped lines, and notes marked [1]."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from .prose import Paragraph, Piece, joined, without_empty

SENTENCE_END = re.compile(r"[.!?:…。！？][\"”’'»)\]]*(?:\[\w{1,4}\])?$")
LIST_ITEM = re.compile(r"[-*•·◦▪‣\uf0b7\uf0a7]\s|(?:\d{1,2}|[a-zA-Z])[.)]\s")
WRAPPED = range(45, 121)
"""The lengths of a line that was broken at a margin."""

_HEADING_WORDS = 12
_NOT_HEADING = re.compile(r"[.,;:!\"”’)\]—-]$|^[\"“‘(\[—–-]|\d[:.,]\d| \| ")
_TYPED_NOTE = re.compile(r"\[(\d{1,3}|[ivx]{1,6})\]")
_NOTES_HEADING = re.compile(r"(?i)(?:foot|end)?notes:?|references:?")


def may_be_heading(text: str) -> bool:
    words = text.split(maxsplit=_HEADING_WORDS)
    return 0 < len(words) <= _HEADING_WORDS and not _NOT_HEADING.search(text) and any(map(str.isupper, text))


def as_laid_out(paragraphs: Sequence[Paragraph]) -> list[Paragraph]:
    """For a word processor's paragraphs, which people shape by hand as often as by styles."""
    groups: list[list[Paragraph]] = []
    for paragraph in without_empty(part for each in paragraphs for part in _split_at_blank_lines(each)):
        if groups and _runs_on(groups[-1][-1], paragraph):
            groups[-1].append(paragraph)
        else:
            groups.append([paragraph])
    whole = with_typed_notes([joined(group) for group in groups])
    return [
        replace(each, level=2, marker="") if after and _is_bold_line(each) and not _is_bold_line(after) else each
        for each, after in zip(whole, [*whole[1:], None], strict=False)
    ]


def _split_at_blank_lines(paragraph: Paragraph) -> Iterator[Paragraph]:
    start, breaks = 0, 0
    for number, piece in enumerate(paragraph.pieces):
        breaks = breaks + 1 if piece.text == "\n" else 0 if piece.text.strip() or piece.note else breaks
        if breaks == 2:
            yield replace(paragraph, pieces=paragraph.pieces[start:number])
            start, breaks = number + 1, 0
    yield replace(paragraph, pieces=paragraph.pieces[start:]) if start else paragraph


def _runs_on(line: Paragraph, following: Paragraph) -> bool:
    """Text that was pasted from an email or a PDF has a paragraph for each line."""
    if line.level or following.level or line.marker or following.marker or " | " in line.text:
        return False
    unfinished = len(line.text) in WRAPPED and not SENTENCE_END.search(line.text)
    return unfinished and following.text[0].islower() and not LIST_ITEM.match(following.text)


def _is_bold_line(paragraph: Paragraph) -> bool:
    bold = all(piece.bold for piece in paragraph.pieces if piece.text.strip())
    return bold and not paragraph.level and not paragraph.marker and may_be_heading(paragraph.text)


def with_typed_notes(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Takes each paragraph that opens with [1] to the earlier one that has [1] in it, as Word saves plain text."""
    waiting: dict[str, int] = {}
    notes: dict[int, dict[str, Paragraph]] = {}
    taken: set[int] = set()
    for number, paragraph in enumerate(paragraphs):
        opening = _TYPED_NOTE.match(paragraph.text)
        if opening and opening[1] in waiting and not paragraph.note_places:
            notes.setdefault(waiting.pop(opening[1]), {})[opening[1]] = Paragraph.of(paragraph.text[opening.end() :])
            taken.add(number)
        elif not opening:  # a passage that is pasted with its verse numbers opens with one
            waiting |= {label: number for piece in paragraph.pieces for label in _TYPED_NOTE.findall(piece.text)}
    return [
        _marked(paragraph, notes[number]) if number in notes else paragraph
        for number, paragraph in enumerate(paragraphs)
        if number not in taken and not (number + 1 in taken and is_notes_heading(paragraph.text))
    ]


def is_notes_heading(text: str) -> bool:
    return bool(_NOTES_HEADING.fullmatch(text))


def _marked(paragraph: Paragraph, notes: dict[str, Paragraph]) -> Paragraph:
    pieces = []
    for piece in paragraph.pieces:
        marks, start = [mark for mark in _TYPED_NOTE.finditer(piece.text) if mark[1] in notes], 0
        for mark in marks:
            pieces += [replace(piece, text=piece.text[start : mark.start()]), Piece(note=notes[mark[1]])]
            start = mark.end()
        pieces.append(replace(piece, text=piece.text[start:]) if marks else piece)
    return replace(paragraph, pieces=tuple(pieces))
