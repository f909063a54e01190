"""A verse's text in pieces, each with its Strong's numbers."""

import re
from collections.abc import Iterable
from functools import lru_cache

from ..books import BIBLE_BOOKS

Span = tuple[str, tuple[str, ...]]
NOTE: Span = ("\0", ())
"""Stands where a note was taken out, which may have been all that parted two words."""
BREAK: Span = ("\n", ())

_NEW_TESTAMENT = frozenset(BIBLE_BOOKS[BIBLE_BOOKS.index("Matt") :])
_LAST_NUMBER = {"H": 8674, "G": 5624}
_NUMBER = re.compile(r"(?:strongs?:|[a-z]:)?\*?([GH]?)(\d{1,5})[a-z+]?", re.I)


@lru_cache(maxsize=1 << 16)
def strongs_numbers(attribute: str, book: str) -> tuple[str, ...]:
    """`strong:H0430`, `c/1961` or `4480 6440`, as `H430`. The book says which language a bare number is in."""
    numbers = []
    for found in filter(None, map(_NUMBER.fullmatch, re.split(r"[\s,/|;]+", attribute))):
        language = found[1].upper() or ("G" if book in _NEW_TESTAMENT else "H")
        # unfoldingWord adds a fifth digit to Greek numbers.
        extended = language == "G" and len(found[2]) == 5 and found[2].endswith("0") and "strong" not in attribute
        number = int(found[2]) // 10 if extended else int(found[2])
        if 0 < number <= _LAST_NUMBER[language]:  # higher numbers are codes for tenses and prefixes
            numbers.append(f"{language}{number}")
    return tuple(dict.fromkeys(numbers))


def plain(text: str) -> list[Span]:
    text = " ".join(text.split())
    return [(text, ())] if text else []


def tidy(pieces: Iterable[Span]) -> list[Span]:
    """Single spaces, none at the ends or at the edges of a tagged piece, and untagged neighbours joined."""
    spans: list[Span] = []
    gap = ""
    for text, numbers in pieces:
        text = text.replace("¶", " ")
        words = "" if text == "\0" else " ".join(text.split())
        if not words:
            gap += text
            continue
        gap += text[: len(text) - len(text.lstrip())]
        if gap and spans and _parted(spans[-1][0][-1], gap, words):
            _append(spans, " ", ())
        _append(spans, words, numbers)
        gap = text[len(text.rstrip()) :]
    return spans


def _append(spans: list[Span], text: str, numbers: tuple[str, ...]) -> None:
    if spans and not numbers and not spans[-1][1]:
        spans[-1] = (spans[-1][0] + text, ())
    else:
        spans.append((text, numbers))


def _parted(before: str, gap: str, words: str) -> bool:
    """Whether a space belongs where markup stood, between a character and the words after it."""
    after = words[0]
    if after in ",." or words[:3].rstrip(" ,.;") in ("'s", "’s") or (after in ";:!?)”’" and "\0" in gap):
        return False
    if gap == " ":
        return True
    if _is_unspaced(before) or _is_unspaced(after):
        return False
    return bool(gap.strip("\0")) or (after.isalnum() and (before.isalnum() or before in ",.;:!?”"))


def _is_unspaced(character: str) -> bool:
    """Chinese and Japanese put no space between words."""
    return "\u2e80" <= character <= "\u9fff" or "\uff00" <= character <= "\uffef"
