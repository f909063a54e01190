"""Sets a quotation beside its verse, and finds the words that differ."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from ...indexer.store import Store
from ...indexer.words import MODERN_STOP_WORDS
from .matching import Match, Matcher
from .spelling import NEGATIONS, Word, read_words

_PAUSE = re.compile(r"[,;:.?!—]")
_VARIANTS = (("ck$", "c"), ("our", "or"), ("z", "s"), ("ea", "e"), ("re$", "er"), (r"([^aeiou])\1", r"\1"))
"""What the spellings of one long word differ by: publick and public, stedfast and steadfast."""

_LONG_WORD, _JOINING_WORDS, _MOVED_PAST = 6, 2, 3


@dataclass(frozen=True)
class Change:
    written: Sequence[Word]
    expected: Sequence[Word]
    at: int
    """Where in the paragraph it begins."""
    phrase: Sequence[str]
    """The forms of the written words, with the word on either side."""
    fluency: int
    """How often scripture has the rarest pair of neighbouring words that the change makes."""


@dataclass(frozen=True)
class Comparison:
    changes: Sequence[Change]
    matching: Sequence[tuple[Word, Word]]
    """Each of the writer's words that matches, with the verse's."""
    source: str
    """The text of the verses, which the expected words are from."""
    marks: Sequence[tuple[str, str]]
    """The writer's punctuation and the verse's, between each two matching words that stand together."""
    others: Sequence[Sequence[str]]
    """The words of the same verses in each other translation."""


def compare(matcher: Matcher, match: Match, store: Store) -> Comparison:
    stretch, words, first, last = matcher.stretch, matcher.stretch.words, int(match.rows[0]), int(match.rows[-1])
    name, texts = store.profile.manifest.translations[match.translation], store.texts(range(first, last + 1))
    source = " ".join(text.get(name, "") for text in texts)
    verse, place = read_words(source), matcher.concordance.span(match.translation, first, last)[0]
    pairs = list(zip(match.alignment.words.tolist(), (match.alignment.places - place).tolist(), strict=True))
    changes = []
    for ours, theirs in _gaps(matcher, match, pairs, verse):
        made = slice(max(ours.start - 1, match.first), min(ours.stop + 1, match.stop))
        phrase, fluency = [word.form for word in words[made]], matcher.concordance.rarest_pair(matcher.numbers[made])
        at = words[min(ours.start, match.stop - 1)].start
        changes.append(Change(words[ours], verse[theirs], at, phrase, fluency))
    marks = [
        (_pause(stretch.text, words[n], words[n + 1]), _pause(source, verse[at], verse[at + 1]))
        for (n, at), following in pairwise(pairs)
        if following == (n + 1, at + 1) and not stretch.breaks[n + 1]
    ]
    others = [
        [word.form for text in texts for word in read_words(text.get(other, ""))]
        for other in dict.fromkeys(other for text in texts for other in text if other != name)
    ]
    return Comparison(changes, [(words[n], verse[at]) for n, at in pairs], source, marks, others)


def _gaps(matcher: Matcher, match: Match, pairs: list[tuple[int, int]], verse: list[Word]) -> list[tuple[slice, slice]]:
    """Where the writer's words and the verse's differ, and nothing tells the reader so."""
    words, breaks, (head, head_at), (tail, tail_at) = matcher.stretch.words, matcher.stretch.breaks, pairs[0], pairs[-1]
    # Words that don't match at either end are set against as many of the verse's, if it has them.
    opening = (match.first - 1, max(0, head_at - (head - match.first)) - 1)
    closing = (match.stop, min(len(verse), tail_at + match.stop - tail))
    # A writer may fit the first word or so to the sentence around it: "He emptied" for "but emptied".
    fitted = {word.form for word in [*words[match.first : head], *verse[opening[1] + 1 : head_at]]}
    joined = head - match.first <= _JOINING_WORDS and fitted.isdisjoint(NEGATIONS)
    joined = joined and all(word.form in MODERN_STOP_WORDS for word in words[match.first : head])
    gaps: list[tuple[slice, slice]] = []
    anchors: list[tuple[int, int]] = [*pairs, closing] if joined else [opening, *pairs, closing]
    for (left, left_at), (right, right_at) in pairwise(anchors):
        ours, theirs = slice(left + 1, right), slice(left_at + 1, right_at)
        elided = left >= match.first and breaks[left + 1 : min(right + 1, match.stop)].any()
        if elided and (right == left + 1 or right_at - left_at > right - left + 1):
            theirs = slice(right_at, right_at)
        # At either end, a word that is divided otherwise has one word more or less on the verse's side.
        starts = (theirs.start - 1, theirs.start, theirs.start + 1) if left < match.first else (theirs.start,)
        stops = (theirs.stop - 1, theirs.stop, theirs.stop + 1) if right == match.stop else (theirs.stop,)
        if _letters(words[ours]) in (_letters(verse[max(0, start) : stop]) for start in starts for stop in stops):
            continue
        if gaps and ours.start - gaps[-1][0].stop <= _MOVED_PAST:  # one word that has moved is one change
            both = slice(gaps[-1][0].start, right), slice(gaps[-1][1].start, right_at)
            if sorted(word.form for word in words[both[0]]) == sorted(word.form for word in verse[both[1]]):
                gaps[-1] = both
                continue
        gaps.append((ours, theirs))
    return gaps


def _pause(text: str, left: Word, right: Word) -> str:
    return "".join(_PAUSE.findall(text, left.end, right.start))


def _letters(words: Sequence[Word]) -> str:
    """So that "for ever" is "forever", and "an holy" is "a holy"."""
    letters = "".join("a" if word.form == "an" else word.form for word in words)
    for variant, plain in _VARIANTS if len(letters) >= _LONG_WORD else ():
        letters = re.sub(variant, plain, letters)
    return letters
