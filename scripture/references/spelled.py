"""References in words: "the fifth chapter of Alma", "the 23rd Psalm", "John chapter three, verse sixteen"."""

import re
from typing import NamedTuple

from ..books import book_id
from ..canon import Canon
from .names import name_ending_in, word_before
from .numerals import CARDINAL, ORDINAL, spelled_value
from .reference import Place

_RANK_BEFORE = re.compile(rf"\b(?:({ORDINAL}) verse of the )?({ORDINAL})\s$", re.I)
_HAS_RANK = re.compile(r"(?:st|nd|rd|th)\s", re.I)
_NUMBER_AFTER = re.compile(rf"\s({CARDINAL})", re.I)
_OF = re.compile(
    r",?\s(?:of|in|from)\s(?:the\s)?(?:(?:[Bb]ook|[Gg]ospel|[Ee]pistle|[Ll]etter)\s(?:of|according to|to the|to)\s)?"
    r"(?:(?:St\.?|Saint)\s)?(?=[1-4A-Z])"
)
_NAME_END = re.compile(r"[^\W\d_](?![^\W\d_])")
_OF_FAITH = re.compile(r"s? of [Ff]aith")
_REACH = 48


class Spelled(NamedTuple):
    start: int
    end: int
    book: str
    place: Place


def book_after(text: str, end: int, canon: Canon) -> tuple[str, int] | None:
    """The book in "… of the Gospel of John", and where its name ends."""
    of = _OF.match(text, end)
    if not of:
        return None
    for letter in reversed(list(_NAME_END.finditer(text, of.end(), of.end() + _REACH))[:4]):
        name = text[of.end() : letter.end()]
        if len(name) > 2 and (book := canon.declared_book(name) or book_id(name)):
            return book, letter.end()
    return None


def read_spelled(text: str, left: int, keyword: re.Match[str], canon: Canon) -> Spelled | None:
    """The reference around the word "chapter", "section", "Psalm" or "article", where its number is not plain."""
    start, end, kind = keyword.start() + 1, keyword.end(), keyword[0][1:].lower()
    ranked = _HAS_RANK.match(text, max(0, start - 3)) and _RANK_BEFORE.search(text, max(left, start - _REACH), start)
    if not ranked:
        counted = _NUMBER_AFTER.match(text, end) if kind != "article" else None
        if not counted:
            return None
        place = (spelled_value(counted[1]), None)
        if keyword[0][1:] == "Psalm":
            return Spelled(start, counted.end(), "Ps", place)
        return _beside_book(text, left, Spelled(start, counted.end(), "", place), canon) if kind != "psalm" else None
    number = spelled_value(ranked[2])
    place = (number, spelled_value(ranked[1]) if ranked[1] else None)
    if kind == "psalm":
        # "The first psalm that we sang" is no reference.
        return Spelled(ranked.start(), end, "Ps", place) if text[start] == "P" or number > 3 else None
    if kind == "article":
        faith = _OF_FAITH.match(text, end)
        return Spelled(ranked.start(), faith.end(), "AofF", (1, number)) if faith else None
    return _beside_book(text, left, Spelled(ranked.start(), end, "", place), canon, kind)


def _beside_book(text: str, left: int, found: Spelled, canon: Canon, kind: str = "chapter") -> Spelled | None:
    if after := book_after(text, found.end, canon):
        # Any book has a "first section", but only one is divided into them.
        return found._replace(book=after[0], end=after[1]) if kind == "chapter" or after[0] == "DC" else None
    word = word_before(text, left, found.start - 4 * text.endswith("the ", 0, found.start))
    name = name_ending_in(word, text, left, canon) if word and word.gap.strip() in ("", ",") else None
    is_book = name and len(name.text) > 2 and not name.text.islower() and (kind == "chapter" or name.book == "DC")
    return found._replace(start=name.start, book=name.book) if name and is_book else None
