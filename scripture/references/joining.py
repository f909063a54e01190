"""What stands around a reference and changes it: a second end, a translation's name, a table's own id."""

import re
from dataclasses import replace

from ..books import BOOKS
from ..canon import Canon
from .lists import DASH
from .reference import Reference

_BETWEEN = re.compile(rf"\s?{DASH}{{1,2}}\s?|\s(?:to|through|thru)\s")
_JST = r"(?:JST|J\.S\.T\.|Joseph Smith Translation|Inspired Version)"
_JST_BEFORE = re.compile(rf"\b{_JST}(?:[,:]|\sof|\sfor)?\s$")
_JST_AFTER = re.compile(rf",?\s{_JST}(?![\w,]|\s[\dA-Z]|\sof)|\s[(\[]{_JST}[)\]]")
_TOKEN_END = re.compile(r"\w*(?:[.:-]\w+)*")
_WORD_START = re.compile(r"(?<!\w)\w")
_ORDER = {book: number for number, book in enumerate(BOOKS)}
_REACH = 32


def joined(text: str, left: Reference, right: Reference, canon: Canon) -> Reference | None:
    """One reference for a range that names a book at both ends: `2 Kings 5:1-2 Kings 5:3`, `1 Kgs 17–2 Kgs 10`."""
    between = _BETWEEN.fullmatch(text, left.end, right.start)
    if not between or not (left.passages and right.passages) or "-" in left.passages[-1] + right.passages[0]:
        return None
    first, last = left.passages[-1], right.passages[0]
    if left.book != right.book:
        # A dash between two books is more often punctuation.
        neighbours = _ORDER.get(right.book, 0) - _ORDER.get(left.book, 0) == 1 and len(between[0]) == 1
        if not (neighbours or between[0] == "–" or text[right.start : right.end] == last):
            return None
    opening, closing = canon.span(first), canon.span(last)
    if not opening or not closing or opening.start >= closing.start or len(left.passages) > _REACH:
        return None
    passages = (*left.passages[:-1], f"{first}-{last}", *right.passages[1:])
    return Reference(
        left.start, right.end, left.book, passages, left.missing + right.missing, left.outside or right.outside
    )


def in_translation(text: str, left: int, reference: Reference) -> Reference:
    """The Joseph Smith Translation has words and verse numbers of its own, so it is a work outside the library."""
    reach = max(left, reference.start - _REACH)
    near = text[reach : reference.end + _REACH]
    if "JST" not in near and "Translation" not in near and "Version" not in near and "J.S.T" not in near:
        return reference
    before, after = _JST_BEFORE.search(text, reach, reference.start), _JST_AFTER.match(text, reference.end)
    if not (before or after):
        return reference
    start, end = before.start() if before else reference.start, after.end() if after else reference.end
    return replace(reference, start=start, end=end, book="JST", passages=(), missing=(), outside=True)


def own_label(text: str, left: int, digit: int, canon: Canon) -> Reference | None:
    """A table's own id around a digit: `Q12`, `Article 5`. A bare number is too common to be taken for one."""
    token = _TOKEN_END.match(text, digit, digit + _REACH)
    end = token.end() if token else digit
    for word in _WORD_START.finditer(text, max(left, digit - _REACH), end):
        own = text[word.start() : end]
        if word.start() <= digit and own.lower() != own.upper() and (verse := canon.labelled.get(own.casefold())):
            return Reference(word.start(), end, verse.partition(".")[0], (verse,))
    return None
