"""Mends misspelled words in a short request, where one word can be all that there is to go on."""

import difflib
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from string import ascii_lowercase

from ..indexer.profile import Profile
from .query import Draft

_SHORT_REQUEST, _LONG_WORD, _SHORTEST_NAME, _LIKENESS = 40, 6, 6, 0.82
_COMMON = 2.0
"""How far below the highest IDF a common word's is: it stands in about fifteen texts or more."""
_WORD = re.compile(r"(?<![\w'’])[A-Za-z]{4,24}(?![\w'’])")


def respell(draft: Draft, profile: Profile, is_word: Callable[[str], bool]) -> tuple[Draft, dict[str, str]]:
    """The draft with a known word for each unknown one that is nearly it, and those changes.

    `is_word` guards words that are sound, though the library never met them.
    """
    analyzer, changes = profile.analyzer, {}

    def mended(found: re.Match[str]) -> str:
        word = found[0].lower()
        may_be_name = found[0].istitle() and found.start() > 0 and len(word) < _SHORTEST_NAME
        if may_be_name or not analyzer.content_words(word) or len(analyzer.term_numbers(word)) or is_word(word):
            return found[0]
        if nearest := _nearest(word, profile):
            changes[found[0]] = nearest.title() if found[0].istitle() else nearest
        return changes.get(found[0], found[0])

    if len(draft.text.split()) > _SHORT_REQUEST:
        return draft, {}
    return replace(draft, text=_WORD.sub(mended, draft.text)), changes


def _nearest(word: str, profile: Profile) -> str | None:
    """The commonest word one slip away, or for a long word, the one most like it. Rare words are never offered."""
    table, stop_words, idf = profile.analyzer.table, profile.analyzer.stop_words, profile.idf
    rarest = idf.max() - _COMMON

    def is_common(other: str) -> bool:
        return idf[table[other]] <= rarest if other in table else other in stop_words and sorted(other) == sorted(word)

    # People seldom miss the first letter. And most short words are one changed letter from another.
    for slips in (_slips(word), _changes(word) if len(word) >= _LONG_WORD else ()):
        if near := sorted(filter(is_common, slips)):
            return min(near, key=lambda other: idf[table[other]] if other in table else 0)
    if len(word) < _LONG_WORD:
        return None
    alike = (each for each in table if each[0] == word[0] and each[-2:] == word[-2:] and abs(len(each) - len(word)) < 3)
    return next(iter(difflib.get_close_matches(word, filter(is_common, alike), 1, _LIKENESS)), None)


def _slips(word: str) -> Iterator[str]:
    """`word` with a letter dropped or added, or with two swapped."""
    for cut in range(1, len(word) + 1):
        head, tail = word[:cut], word[cut:]
        yield from (head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:])
        yield from (head + letter + tail for letter in ascii_lowercase)


def _changes(word: str) -> Iterator[str]:
    return (word[:cut] + letter + word[cut + 1 :] for cut in range(1, len(word) - 1) for letter in ascii_lowercase)
