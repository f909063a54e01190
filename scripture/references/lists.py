"""Reads on from a chapter's number, through its verses, ranges and lists: `5:3, 5, 7-9; 6:1`.

Every gap is bounded, so that no pattern can take more than linear time.
"""

import re
from typing import NamedTuple

from .names import starts_numbered_book
from .numerals import CARDINAL, roman_value, spelled_value
from .prose import is_counted, reads_on
from .reference import THE_NEXT, TO_THE_END, Place, Stretch

VERSE_WORDS = frozenset("verse verses vers ver vv v vs vss versen verset versets versículo versículos".split())  # noqa: SIM905
DASH = r"[-‐‑‒–—―−﹘－~～]"

_GAP = r"\s{0,3}"
_NUMBER = r"(\d{1,3})(?!\d)"
_VERSE = rf"{_NUMBER}(?!st|nd|rd|th|,\d\d\d\b(?<=0))(?:[a-e]{{1,2}}\b(?:{DASH}[b-e]\b)?|[节節])?"
_VERSE_WORD = rf"(?:{'|'.join(sorted(VERSE_WORDS, key=len, reverse=True))})\.?"
_AND = r"(?:(?:and|und|et|y|e|or)\s|[&+])"
_TO = rf"(?:[^\S\n]{{0,3}}{DASH}{{1,2}}{_GAP}|\s(?:to|through|thru|bis|al|à)\s(?:verse\s)?)"

_AFTER_COLON = re.compile(rf"(?:[^\S\n]?[:：∶章]\s?|\.){_VERSE}")
_AFTER_COMMA = re.compile(rf",(?!0){_VERSE}(?!:\d)")
_AFTER_ANYTHING = re.compile(rf"[.,:]{_GAP}{_VERSE}(?!:\d)")
_AFTER_WORD = re.compile(
    rf"{_GAP}[,:(]?{_GAP}(?:(?:in|and|at|(?:beginning|starting) (?:in|at|with))\s)?{_VERSE_WORD}{_GAP}"
    rf"(?:{_VERSE}|({CARDINAL}))",
    re.I,
)
_LONE_VERSE = re.compile(_VERSE)
_GOES_ON = re.compile(rf"{_GAP}(?:[,;&+]|{DASH}|\.\d|[a-zà]{{1,7}}\b)")
_FOLLOWING = re.compile(r"\s?(?:(ff|ss|sqq|et seqq?|and following)|f|sq|s(?=[.;)]))\b(?![’'-])\.?")
_RANGE = re.compile(rf"{_TO}(?:{_NUMBER}(?::\s?|\.)(?=\d))?{_VERSE}")
_EUROPEAN_RANGE = re.compile(rf"{_TO}(?:{_NUMBER},(?=\d))?{_VERSE}")
_NEXT = re.compile(rf"{_GAP}(?:([;,]){_GAP}{_AND}?|{_AND}){_GAP}(?=\d)")
_NEXT_DOTTED = re.compile(r"(\.)(?=\d)")
_NEXT_ROMAN = re.compile(rf"{_GAP}(?:[;,]{_GAP}{_AND}?|{_AND})([ivxlc]{{1,8}}|[IVXLC]{{1,8}})(?=[.,:]{_GAP}\d)")
_CLOSED = re.compile(rf"{_GAP}(?:[;,.)\]]|{DASH}|$)")


class Style(NamedTuple):
    """How a reference parts its chapter from its verse, which the rest of its list then follows."""

    comma: bool = False
    """`Joh 3,16.18; 4,1`"""
    loose: bool = False
    """Any mark and a space will do: `Isa. liii. 4`, `Juan 3, 16`."""


def read_verse(text: str, end: int, loose: bool = False, comma: bool = True) -> tuple[int, int, Style] | None:
    """The verse after the chapter's number that ends at `end`; where it ends; and the style that it shows."""
    if found := _AFTER_COLON.match(text, end):
        return int(found[1]), found.end(), Style()
    if found := (comma and _AFTER_COMMA.match(text, end)) or (loose and _AFTER_ANYTHING.match(text, end)):
        return int(found[1]), found.end(), Style(text[end] == ",", loose)
    if found := _AFTER_WORD.match(text, end):
        return spelled_value(found[1] or found[2]), found.end(), Style()
    return None


def verse_end(text: str, start: int) -> int | None:
    """Where the verse's number that starts here ends, with its letter: `4a`."""
    found = _LONE_VERSE.match(text, start)
    return found.end() if found else None


def read_list(text: str, end: int, place: Place, style: Style) -> tuple[list[Stretch], int]:
    """The stretches from `place` on, which was read up to `end`; and where they end."""
    stretches: list[Stretch] = []
    while _GOES_ON.match(text, end):
        last, end = _read_range(text, end, place, style)
        stretches.append((place, last))
        following = _read_next(text, end, last if (last[1] or 0) >= 0 else place, style)
        if not following:
            return stretches, end
        place, end = following
    return [*stretches, (place, place)], end


def _read_range(text: str, end: int, place: Place, style: Style) -> tuple[Place, int]:
    chapter, verse = place
    found = (_EUROPEAN_RANGE if style.comma else _RANGE).match(text, end)
    if not found:
        following = _FOLLOWING.match(text, end)
        if following and verse is not None:
            return (chapter, TO_THE_END if following[1] else THE_NEXT), following.end()
        return place, following.end() if following else end
    if found[1]:
        return (int(found[1]), int(found[2])), found.end()
    if starts_numbered_book(text, found.start(2)) or is_counted(text, found.end()):
        return place, end
    first, last = chapter if verse is None else verse, int(found[2])
    if last < first and len(found[2]) < len(str(first)) and found[0][0] != " ":  # 123–26
        last = int(str(first)[: -len(found[2])] + found[2])
    if last < first:
        return place, end
    return (last, None) if verse is None else (chapter, last), found.end()


def _read_next(text: str, end: int, last: Place, style: Style) -> tuple[Place, int] | None:
    parting = _NEXT.match(text, end) or (style.comma and _NEXT_DOTTED.match(text, end))
    if not parting:
        roman = _NEXT_ROMAN.match(text, end) if style.loose else None
        verse = read_verse(text, roman.end(), loose=True) if roman and roman_value(roman[1]) else None
        return ((roman_value(roman[1]), verse[0]), verse[1]) if roman and verse else None
    item = _LONE_VERSE.match(text, parting.end())
    if not item or starts_numbered_book(text, item.start()):
        return None
    number, mark = int(item[1]), parting[1]
    new_chapter = style.comma and mark != "," and mark != "."
    verse = read_verse(text, item.end(), style.loose and new_chapter, new_chapter) if mark != "." else None
    if verse:
        return None if is_counted(text, verse[1]) else ((number, verse[0]), verse[1])
    if mark == ";":
        return ((number, None), item.end()) if _CLOSED.match(text, item.end()) else None
    rising = number > (last[0] if last[1] is None else last[1])
    if is_counted(text, item.end()) or not (rising or (mark and reads_on(text, item.end()))):
        return None
    return (number, None) if last[1] is None else (last[0], number), item.end()
