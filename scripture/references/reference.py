"""A reference, and which of the places that it names are in a canon."""

from dataclasses import dataclass

from ..books import BOOKS
from ..canon import Canon

Place = tuple[int, int | None]
"""A chapter, and a verse unless the whole chapter is meant."""
Stretch = tuple[Place, Place]
TO_THE_END, THE_NEXT = -1, -2
"""As a stretch's last verse: `ff.` and `f.`, which stop at the chapter's end without being wrong."""

# Most modern translations have these, though the KJV does not.
_IN_OTHER_EDITIONS = frozenset({("3John", 1, 15), ("Rev", 12, 18)})


@dataclass(frozen=True)
class Reference:
    """A stretch of text that names passages, starting in one book. `passages` leaves out what the canon lacks."""

    start: int
    end: int
    book: str
    passages: tuple[str, ...]
    missing: tuple[str, ...] = ()
    """What it names that doesn't exist: `Ruth.7.2`, `Ps.151`, or the end of a range that overshoots."""
    outside: bool = False
    """Whether it names something real that this library doesn't hold, which is no error of the writer's."""


def resolve(start: int, end: int, book: str, stretches: list[Stretch], canon: Canon) -> Reference:
    passages: list[str] = []
    lacking: list[Place] = []
    previous: range | None = None
    for first, last in stretches:
        rows = _rows(book, first, last, canon, lacking)
        if not rows:
            continue
        if first[1] is None and last[1] is None:
            ends = dict.fromkeys(canon.ids[row].rpartition(".")[0] for row in (rows[0], rows[-1]))
            passages.append("-".join(ends))
            previous = None
            continue
        if previous and previous.stop == rows.start and first[1] != 1:  # `4, 5` is one passage
            passages.pop()
            rows = range(previous.start, rows.stop)
        passages.append(canon.passage(rows[0], rows[-1]))
        previous = rows
    if not lacking:
        return Reference(start, end, book, tuple(passages))
    wrong = [place for place in lacking if not exists(book, place, canon)]
    missing = dict.fromkeys(f"{book}.{c}" if v is None else f"{book}.{c}.{v}" for c, v in wrong)
    return Reference(start, end, book, tuple(passages), tuple(missing), len(wrong) < len(lacking))


def exists(book: str, place: Place, canon: Canon) -> bool:
    """Whether a place is real, in this canon or outside it. A book that nothing here holds is taken on trust."""
    chapter, verse = place
    if _held(book, place, canon):
        return True
    if book not in BOOKS:
        return book not in canon.books
    lengths = BOOKS[book].chapter_lengths
    in_standard = 0 < chapter <= len(lengths) and (verse is None or 0 < verse <= lengths[chapter - 1])
    return in_standard or (book, chapter, verse) in _IN_OTHER_EDITIONS


def _held(book: str, place: Place, canon: Canon) -> range | None:
    return canon.span(f"{book}.{place[0]}" if place[1] is None else f"{book}.{place[0]}.{place[1]}")


def _rows(book: str, first: Place, last: Place, canon: Canon, lacking: list[Place]) -> range | None:
    """A stretch that starts nowhere is nothing. One that overshoots stops at its chapter's end."""
    opening = _held(book, first, canon)
    if not opening:
        lacking.append(first)
    if first == last or not (opening or exists(book, first, canon)):
        return opening
    if last[1] == THE_NEXT:
        last = (last[0], (first[1] or 0) + 1)
        last = last if _held(book, last, canon) else first
    elif last[1] == TO_THE_END:
        last = (last[0], None)
    closing = _held(book, last, canon)
    if not closing:
        lacking.append(last)
    if opening and closing:
        return range(opening.start, max(opening.stop, closing.stop))
    # A translation may omit a verse at either end, and a library may hold only part of a book.
    final = last[0] if exists(book, (last[0], None), canon) else first[0]
    chapters = [rows for chapter in range(first[0], final + 1) if (rows := _held(book, (chapter, None), canon))]
    if not chapters:
        return None
    low, high = (first[0], first[1] or 0), (last[0], last[1] or len(canon))
    start = next((row for rows in chapters[:2] for row in rows if _numbers(canon, row) >= low), chapters[-1].stop)
    stop = next((row for row in chapters[-1] if _numbers(canon, row) > high), chapters[-1].stop)
    return range(start, stop)


def _numbers(canon: Canon, row: int) -> tuple[int, int]:
    _, chapter, verse = canon.ids[row].rsplit(".", 2)
    return int(chapter), int(verse)
