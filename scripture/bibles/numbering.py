"""Carries Hebrew and Greek verse numbers over to the KJV's.

Translations mix the systems, so each stretch is judged by itself: it moves where the file has a verse that only the
other system has, and nothing stands in the way. In `numbering.tsv`, `2:2-11=2:1` moves ten verses to start at 2:1,
and `21:1+20:42` joins one verse to another.
"""

import re
from collections import defaultdict
from functools import cache
from pathlib import Path

from ..books import BOOKS, book_name
from .entries import Entry

_MOVE = re.compile(r"(\d+):(\d+)(?:-(\d+))?([=+])(\d+):(\d+)")
_TWO_VERSE_TITLES = (51, 52, 54, 60)
_ONE_VERSE_TITLES = (
    *(3, 4, 5, 6, 7, 8, 9, 12, 18, 19, 20, 21, 22, 30, 31, 34, 36, 38, 39, 40, 41, 42, 44, 45, 46, 47, 48, 49, 53),
    *(55, 56, 57, 58, 59, 61, 62, 63, 64, 65, 67, 68, 69, 70, 75, 76, 77, 80, 81, 83, 84, 85, 88, 89, 92, 102, 108),
    *(140, 142),
)
_Place = tuple[int, int]
_Moves = dict[_Place, tuple[_Place, bool]]
"""For each verse, where it goes, and whether it joins a verse that is there."""


def renumbered(entries: list[Entry]) -> tuple[list[Entry], list[str]]:
    """The entries under the KJV's numbers, and a note on what moved. Entries are changed in place."""
    books: defaultdict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        books[entry.book].append(entry)
    notes, moved = [], []
    if _from_greek_psalms(books["Ps"]):
        notes.append("The Psalms are numbered as in the Greek Bible, and now have the KJV's numbers.")
    if titled := _shift_titles(books["Ps"]):
        notes.append(f"{titled} psalms count the title as a verse. They now have the KJV's numbers, and no titles.")
    if _from_greek_daniel(books["Dan"]):
        notes.append("Daniel 3:24–90 is kept as the Prayer of Azariah, and the rest has the KJV's numbers.")
    for book, moves in _stretches():
        if _applies(books[book], moves, book in moved):
            _move(books[book], moves)
            moved.append(book)
    if moved:
        names = ", ".join(map(book_name, dict.fromkeys(moved)))
        notes.append(f"Verses that are numbered otherwise than in the KJV now have its numbers, in {names}.")
    if not notes:
        return entries, []
    return [entry for entry in entries if not (entry.book == "Ps" and entry.verse < 0)], notes


@cache
def _stretches() -> list[tuple[str, _Moves]]:
    stretches = []
    for line in Path(__file__).with_name("numbering.tsv").read_text("utf-8").splitlines()[1:]:
        moves: _Moves = {}
        for chapter, first, last, sign, to_chapter, to_verse in _MOVE.findall(line):
            for step, verse in enumerate(range(int(first), int(last or first) + 1)):
                moves[int(chapter), verse] = ((int(to_chapter), int(to_verse) + step), sign == "+")
        stretches.append((line.partition("\t")[0], moves))
    return stretches


def _last_verses(entries: list[Entry]) -> defaultdict[int, int]:
    last: defaultdict[int, int] = defaultdict(int)
    for entry in entries:
        if entry.spans:
            last[entry.chapter] = max(last[entry.chapter], entry.verse + entry.more)
    return last


def _applies(entries: list[Entry], moves: _Moves, book_has_moved: bool) -> bool:
    if not entries:
        return False
    lengths, last = dict(enumerate(BOOKS[entries[0].book].chapter_lengths, 1)), _last_verses(entries)
    # A stretch that only runs short proves nothing alone: the file may just lack a verse.
    telling = [(chapter, verse) for chapter, verse in moves if verse > lengths.get(chapter, 0)]
    chapter, verse = max(telling or moves)
    if last[chapter] != verse or not (telling or book_has_moved):
        return False
    staying = {(entry.chapter, entry.verse) for entry in entries if entry.spans} - moves.keys()
    return staying.isdisjoint(target for target, joins in moves.values() if not joins)


def _move(entries: list[Entry], moves: _Moves) -> None:
    for entry in entries:
        if move := moves.get((entry.chapter, entry.verse)):
            (entry.chapter, entry.verse), entry.is_part = move


def _shift_titles(psalms: list[Entry]) -> int:
    """Marks titles with a verse number below zero, and gives the number of psalms that had one."""
    lengths, last = BOOKS["Ps"].chapter_lengths, _last_verses(psalms)
    titles = dict.fromkeys(_ONE_VERSE_TITLES, 1) | dict.fromkeys(_TWO_VERSE_TITLES, 2)
    shifts = {psalm: last[psalm] - lengths[psalm - 1] for psalm in titles}
    shifts = {psalm: shift for psalm, shift in shifts.items() if 0 < shift <= titles[psalm]}
    if len(shifts) > 1 and last[13] in (6, 7):  # its title is a verse too, but its last two are mostly one
        shifts[13] = 1
    for entry in psalms:
        if shift := shifts.get(entry.chapter):
            first, end = entry.verse - shift, entry.verse + entry.more - shift
            entry.verse, entry.more = (max(first, 1), end - max(first, 1)) if end > 0 else (-1, 0)
            entry.more += (entry.chapter, entry.verse, last[13]) == (13, 5, 6)
    return len(shifts)


def _from_greek_psalms(psalms: list[Entry]) -> bool:
    last = _last_verses(psalms)
    if last[118] != 176 and last[9] not in (38, 39):
        return False
    for entry in psalms:
        psalm, verse = entry.chapter, entry.verse
        if psalm == 9 and verse > last[9] - 18:
            entry.chapter, entry.verse = 10, verse - (last[9] - 18)
        elif psalm == 113:
            entry.chapter, entry.verse = (114, verse) if verse <= 8 else (115, verse - 8)
        elif psalm in (114, 115):  # some editions count on through the second half of a divided psalm
            entry.chapter, entry.verse = 116, verse + 9 * (psalm == 115 and last[115] <= 10)
        elif psalm in (146, 147):
            entry.chapter, entry.verse = 147, verse + 11 * (psalm == 147 and last[147] <= 9)
        elif 10 <= psalm <= 145:
            entry.chapter += 1
        entry.is_part = entry.is_part or entry.chapter in (116, 147)
    return True


def _from_greek_daniel(daniel: list[Entry]) -> bool:
    if _last_verses(daniel)[3] not in (97, 100):
        return False
    for entry in daniel:
        if entry.chapter == 3 and entry.verse > 90:
            entry.verse -= 67
        elif entry.chapter == 3 and entry.verse > 23:
            entry.book, entry.chapter, entry.verse = "PrAzar", 1, entry.verse - 23
    daniel[:] = [entry for entry in daniel if entry.book == "Dan"]
    return True
