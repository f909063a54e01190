"""Finds references as people write them, and takes them out of a text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from .books import NAME_WORD, Book, book_named, name_key
from .canon import Canon, standard_canon

_DASH = r"\s*(?:[-‐‑–—−]{1,2}|to\b|through\b|thru\b)\s*"
_NUMBER = r"(\d{1,3})(?!\d)"
_VERSE = rf"{_NUMBER}(?:[a-c]\b)?(?!(?:st|nd|rd|th)\b)"
_VERSE_WORD = r"(?:verses?|vers|ver\.|vv?\.|vv\b|vs\.?)"

_CHAPTER = re.compile(r"(?<!\d)\d{1,3}(?!\d)|\b(?:[ivxlc]{1,8}|[IVXLC]{1,8})(?=[.,:]\s*\d)")
_BEFORE_CHAPTER = re.compile(r"(?:,?\s+(?:chapters?|chap|ch|sections?|sec))?\.?\s*$", re.I)
_INSIDE_NAME = re.compile(r"[\s.—–-]*")
_FIRST_VERSE = re.compile(rf"(?:: ?|\s+:\s*|[.,]|\s*,?\s*{_VERSE_WORD}\s*){_VERSE}", re.I)
_FIRST_VERSE_AFTER_ROMAN = re.compile(rf"[.,:]\s*{_VERSE}")
_RANGE = re.compile(rf"{_DASH}(?:{_NUMBER}[:.])?{_VERSE}")
_RANGE_START = re.compile(rf"{_DASH}$")
_FOLLOWING = re.compile(r"\s?(ff?)\b\.?")
_NEXT_CHAPTER = re.compile(rf"\s*(?:[;,]\s*(?:and\s+)?|and\s+|&\s*){_NUMBER}(?=:\s?\d|\.\d)")
_NEXT_NUMBER = re.compile(rf"\s*(?:,\s*(?:and\s+)?|and\s+|&\s*){_VERSE}")
_NEXT_WHOLE_CHAPTER = re.compile(rf"\s*;\s*{_NUMBER}(?=\s*(?:[;).–-]|$))")
_LATER_VERSE = re.compile(rf"\b{_VERSE_WORD}\s*{_VERSE}", re.I)
_COUNTED = re.compile(r"\s*(?:%|[ap]\.?m\b|(?:year|month|week|day|hour|minute|time|dollar)s?\b|people\b|percent\b)")
_NUMBERED_BOOK = re.compile(r"\d\.?\s*[^\W\d_]+")
_BARE_NUMBERS = re.compile(r"\b\d{1,3}:\d{1,3}[a-c]?(?:\s*[-–,:]\s*\d{1,3}[a-c]?)*\b")
_SIGNPOSTS = r"see|also|cf|cp|compare|and|or|e\.g|emphasis|italics|added|verses?|vv?"
_VERSIONS = r"[a-z]{2,3}[vb]|nlt"
_EMPTIED_BRACKETS = re.compile(rf"\((?:[^\w()]|\d|(?:{_SIGNPOSTS}|comp|{_VERSIONS})\b)*\)", re.I)
# The drafts protocol is defined with this narrower rule, so it must stay as it is.
_LEFT_BY_CITATIONS = re.compile(rf"\((?:[\W\d]|{_SIGNPOSTS})*\)", re.I)

# Names that are also everyday words or first names count only with a capital, or with a verse after a colon.
_EVERYDAY = {"job", "mark", "acts", "act", "numbers", "judges", "song", "revelation", "revelations", "ether", "proverb"}
# Short forms that are also everyday words always need a capital, and a verse.
_TOO_SHORT = {
    *("is", "am", "so", "re", "de", "la", "le", "es", "est", "ho", "mi", "na", "ne", "da", "mr", "mar", "jam"),
    *("at", "he", "hi", "ha", "et", "ed", "off", "si", "os", "ag", "ml", "ab", "jr", "jo", "ph", "ep", "sf", "nb"),
    *("pro", "sal", "joe", "jon", "dc", "hes", "ri", "ga", "je", "cant", "mat", "numb", "philip", "jean", "marc"),
}
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}

_Place = tuple[int, int | None]
"""A chapter, and a verse unless the whole chapter is meant."""


@dataclass(frozen=True)
class Reference:
    """A stretch of text that names passages of one book. `passages` leaves out those that the canon lacks."""

    start: int
    end: int
    book: str
    passages: tuple[str, ...]
    missing: tuple[str, ...] = ()
    """What it names that doesn't exist: `Ruth.7.2`, `Ps.151`, or the end of a range that overshoots."""
    outside: bool = False
    """Whether it names something real that this library doesn't hold, which is no error of the writer's."""


def find_references(text: str, canon: Canon | None = None) -> list[Reference]:
    """Every reference in `text`, in order. "Verse 5" continues the chapter that was named last."""
    canon = canon or standard_canon()
    found: list[Reference] = []
    cursor = 0
    for number in _CHAPTER.finditer(text):
        if number.start() >= cursor and (reference := _read_reference(text, cursor, number, canon)):
            found += _later_verses(text, found, reference.start, canon)
            if found and (joined := _joined(text, found[-1], reference, canon)):
                found[-1] = joined
            else:
                found.append(reference)
            cursor = reference.end
    return found + _later_verses(text, found, len(text), canon)


def find_passages(text: str, canon: Canon | None = None) -> list[str]:
    """The OSIS passages that `text` names."""
    return [passage for reference in find_references(text, canon) for passage in reference.passages]


def strip_references(text: str, references: Iterable[Reference]) -> str:
    """`text` on one line, without the references found in it and the brackets that they leave empty."""
    pieces, cursor = [], 0
    for reference in references:
        pieces.append(text[cursor : reference.start])
        cursor = reference.end
    rest = _BARE_NUMBERS.sub(" ", " ".join([*pieces, text[cursor:]]))
    return " ".join(_EMPTIED_BRACKETS.sub(" ", rest).split())


def remove_printed(text: str, printed: Iterable[str]) -> str:
    """`text` on one line, without references that are known by how they are printed."""
    for reference in sorted(set(filter(None, printed)), key=lambda reference: (-len(reference), reference)):
        if reference in text:
            text = re.sub(rf"(?<!\w){re.escape(reference)}(?!\w)", " ", text)
    return " ".join(_LEFT_BY_CITATIONS.sub(" ", text).split())


def _read_reference(text: str, cursor: int, number: re.Match[str], canon: Canon) -> Reference | None:
    named = _name_before(text, max(cursor, number.start() - 60), number.start())
    if not named or _starts_numbered_book(text, number.start()):
        return None
    book, start, name = named
    roman = not number[0].isdigit()
    chapter = _roman_value(number[0]) if roman else int(number[0])
    verse = (_FIRST_VERSE_AFTER_ROMAN if roman else _FIRST_VERSE).match(text, number.end())
    if verse and "," in verse[0] and not roman and text[verse.end() : verse.end() + 1] == ":":
        verse = None
    end = verse.end() if verse else number.end()
    key, capital = name_key(name), not name.islower()
    if key in _TOO_SHORT and not (capital and verse):
        return None
    if key in _EVERYDAY and not (capital or (verse and ":" in verse[0])):
        return None
    if not verse and (text[end : end + 1].isalpha() or _COUNTED.match(text, end) or (len(key) < 3 and not capital)):
        return None
    place: _Place = (chapter, int(verse[1]) if verse else None)
    if len(book.chapter_lengths) == 1 and (not verse or number[0] == "v"):
        place = (1, place[1] or chapter)
    spans, end = _read_list(text, end, place)
    return _reference(start, end, "Jude" if name == "JUD" else book.id, spans, canon)  # the USFM code for Jude


def _reference(start: int, end: int, book: str, spans: list[tuple[_Place, _Place]], canon: Canon) -> Reference:
    named = dict.fromkeys(f"{book}.{c}" if v is None else f"{book}.{c}.{v}" for span in spans for c, v in span)
    lacking = [place for place in named if not canon.rows(place)]
    missing = tuple(place for place in lacking if not standard_canon().rows(place))
    return Reference(start, end, book, _passages(book, spans, canon), missing, len(missing) < len(lacking))


def _name_before(text: str, left: int, right: int) -> tuple[Book, int, str] | None:
    """The longest book name that ends just before `right`, with its start and its spelling."""
    gap = _BEFORE_CHAPTER.search(text, max(left, right - 14), right)
    end = edge = gap.start() if gap else right
    longest = None
    for word in reversed(list(NAME_WORD.finditer(text, left, end))[-4:]):
        if not _INSIDE_NAME.fullmatch(text, word.end(), edge) or (edge == end and word.end() != end):
            break
        edge = word.start()
        if book := book_named(text[edge:end]):
            longest = (book, edge, text[edge:end])
    return longest


def _starts_numbered_book(text: str, position: int) -> bool:
    name = _NUMBERED_BOOK.match(text, position)
    return bool(name and book_named(name[0]))


def _read_list(text: str, end: int, place: _Place) -> tuple[list[tuple[_Place, _Place]], int]:
    """Reads on from a first place, through ranges and lists: `5:3, 5, 7-9; 6:1`."""
    spans = []
    while True:
        last, end = _read_range(text, end, place)
        spans.append((place, last))
        item = _NEXT_CHAPTER.match(text, end)
        if item and (verse := _FIRST_VERSE.match(text, item.end())):
            place, end = (int(item[1]), int(verse[1])), verse.end()
        elif (item := _NEXT_NUMBER.match(text, end)) and _continues(text, item, last):
            place, end = (int(item[1]), None) if last[1] is None else (last[0], int(item[1])), item.end()
        elif item := _NEXT_WHOLE_CHAPTER.match(text, end):
            place, end = (int(item[1]), None), item.end()
        else:
            return spans, end


def _continues(text: str, item: re.Match[str], last: _Place) -> bool:
    if _starts_numbered_book(text, item.start(1)) or _COUNTED.match(text, item.end()):
        return False
    return "," in item[0] or int(item[1]) > (last[1] or last[0])


def _read_range(text: str, end: int, place: _Place) -> tuple[_Place, int]:
    chapter, verse = place
    if verse is not None and (following := _FOLLOWING.match(text, end)):
        return (chapter, verse + 1 if following[1] == "f" else None), following.end()
    span = _RANGE.match(text, end)
    if not span or _starts_numbered_book(text, span.start(2)) or _COUNTED.match(text, span.end()):
        return place, end
    if span[1]:
        return (int(span[1]), int(span[2])), span.end()
    return (int(span[2]), None) if verse is None else (chapter, int(span[2])), span.end()


def _passages(book: str, spans: list[tuple[_Place, _Place]], canon: Canon) -> tuple[str, ...]:
    passages: list[str] = []
    previous: tuple[int, int] | None = None
    for (chapter, verse), (last_chapter, last_verse) in spans:
        rows, last_rows = canon.rows(f"{book}.{chapter}"), canon.rows(f"{book}.{last_chapter}")
        first = canon.row.get(f"{book}.{chapter}.{verse}") if verse is not None else next(iter(rows), None)
        if first is None:
            continue
        if verse is None and last_verse is None:
            whole = f"{book}.{chapter}"
            passages.append(f"{whole}-{book}.{last_chapter}" if last_rows and last_chapter > chapter else whole)
            previous = None
            continue
        # A range that runs past its chapter's end stops there.
        last = max(first, canon.row.get(f"{book}.{last_chapter}.{last_verse}", (last_rows or rows)[-1]))
        if previous and previous[1] + 1 == first and first != rows[0]:
            passages.pop()
            first = previous[0]
        passages.append(canon.passage(first, last))
        previous = (first, last)
    return tuple(passages)


def _joined(text: str, left: Reference, right: Reference, canon: Canon) -> Reference | None:
    """One reference for a range that names its book twice: `2 Kings 5:1-2 Kings 5:3`."""
    if left.book != right.book or not (left.passages and right.passages):
        return None
    if not _RANGE_START.match(text[left.end : right.start]) or "-" in left.passages[-1] + right.passages[0]:
        return None
    passage = f"{left.passages[-1]}-{right.passages[0]}"
    if len(canon.rows(passage)) < 2:
        return None
    return Reference(left.start, right.end, left.book, (*left.passages[:-1], passage, *right.passages[1:]))


def _later_verses(text: str, found: list[Reference], stop: int, canon: Canon) -> list[Reference]:
    if not found or not found[-1].passages:
        return []
    book, chapter = found[-1].passages[-1].rpartition("-")[2].split(".")[:2]
    later = []
    for verse in _LATER_VERSE.finditer(text, found[-1].end, stop):
        spans, end = _read_list(text[:stop], verse.end(), (int(chapter), int(verse[1])))
        later.append(_reference(verse.start(), end, book, spans, canon))
    return later


def _roman_value(numeral: str) -> int:
    values = [_ROMAN[letter] for letter in numeral.lower()]
    return sum(-value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=True))
