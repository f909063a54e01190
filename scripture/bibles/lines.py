"""One verse a line: `John 3:16 text`; `[3:16] text` under a book's name; `16 text` under a chapter's."""

import re

from ..errors import InputError
from .rows import Row, known_book

_VERSE = r"(\d{1,3}[a-c]?(?:-\d{1,3})?)"
_FULL = re.compile(rf"\[?((?:\d\.? ?)?[^\W\d_][^\d\[\]]{{0,40}}?)[. ]*(\d{{1,3}})[:.,]{_VERSE}[\]:.]?(?: (.*))?")
_IN_BOOK = re.compile(rf"[\[({{]?(\d{{1,3}}):{_VERSE}[\])}}:.]?(?: (.*))?")
_IN_CHAPTER = re.compile(rf"\[?{_VERSE}[\].]? (.*)")
_CHAPTER = re.compile(r"(.{0,40}?),? ?(?:\b(?:chapter|kapitel|cap[ií]tulo|chapitre) )?(\d{1,3})", re.I)
_BOOK_OF = re.compile(r"(?i)^(?:the )?(?:book of |gospel (?:of|according to) (?:st\.? |saint )?)")
_SAMPLE, _LONGEST_HEADING = 300, 60


def verse_lines(lines: list[str], name: str, title: str) -> list[Row] | None:
    """The verses, or None if too few lines are verses for it to be such a file."""
    filled = [(number, " ".join(line.split())) for number, line in enumerate(lines, 1) if line.strip()]
    rows, strays = _read(filled[:_SAMPLE], name, title, wrapped=False)
    if not rows or len(rows) * 3 < len(filled[:_SAMPLE]):
        return None
    rows, strays = _read(filled, name, title, wrapped=len(strays) * 5 > len(rows) and len(strays) > 2)
    if strays:
        number, line = strays[0]
        raise InputError(
            f"{name}, line {number}: {line[:40]!r} is not a verse. Start it like John 3:16, or with # for a heading."
        )
    return rows


def _read(
    lines: list[tuple[int, str]], name: str, title: str, wrapped: bool
) -> tuple[list[Row], list[tuple[int, str]]]:
    """The verses, and the lines after the first verse that are neither verses nor headings."""
    rows: list[Row] = []
    strays = []
    book, chapter, last_line = title if known_book(title) else "", "", -1
    for index, (number, line) in enumerate(lines):
        place, heading = f"{name}, line {number}", _BOOK_OF.sub("", line.strip("#=* "))
        opening = _CHAPTER.fullmatch(heading) if len(heading) < _LONGEST_HEADING else None
        full = _FULL.fullmatch(line)
        if full and (known_book(full[1]) or not (wrapped or chapter or full[1].count(" ") > 2)):
            rows.append(Row(place, (full[1].strip(), full[2], full[3]), full[4] or ""))
        elif found := _IN_BOOK.fullmatch(line):
            rows.append(Row(place, (book, found[1], found[2]), found[3] or ""))
        elif len(heading) < _LONGEST_HEADING and not heading.isdecimal() and known_book(heading):
            book, chapter = heading, ""
            continue
        elif opening and (known_book(opening[1]) if opening[1] else known_book(book)):
            book, chapter = opening[1] or book, opening[2]
            continue
        elif chapter and (found := _IN_CHAPTER.fullmatch(line)):
            rows.append(Row(place, (book, chapter, found[1]), found[2]))
        elif line.startswith("#") or not rows:
            following = _IN_BOOK.fullmatch(lines[index + 1][1]) if index + 1 < len(lines) else None
            if line.startswith("#") and following and following.group(1, 2) == ("1", "1") and (rows or not book):
                book = heading
            continue
        elif wrapped and number == last_line + 1:
            rows[-1] = Row(rows[-1].place, rows[-1].key, f"{rows[-1].text} {line}")
        else:
            strays.append((number, line))
        last_line = number
    return rows, strays
