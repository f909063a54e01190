"""Sets a quotation beside its verse, and tells a slip from the wording of a translation that the library lacks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from .matching import Match
from .quotations import Stretch
from .spelling import Word, read_words

_NEGATIONS = frozenset({"not", "no", "never", "nor", "neither", "none", "nothing", "without"})


@dataclass(frozen=True)
class Change:
    written: Sequence[Word]
    expected: Sequence[Word]
    at: int
    """Where in the paragraph it begins."""

    @property
    def forms(self) -> tuple[str, str]:
        return " ".join(word.form for word in self.written), " ".join(word.form for word in self.expected)


@dataclass(frozen=True)
class Comparison:
    changes: tuple[Change, ...]
    source: str
    """The text of the verses, which the expected words are from."""
    matched: int
    kept_old: int
    """How many matching words the writer left in their old spelling."""
    renewed: int
    """How many the writer has in today's spelling where the verse has the old: "you" for "thou"."""
    written: Sequence[Word]
    others: Sequence[Sequence[str]]
    """The words of the same verses in each other translation."""


def compare(stretch: Stretch, match: Match, texts: Sequence[Mapping[str, str]], name: str, place: int) -> Comparison:
    """`texts` are those of the match's verses, which begin at `place` in the concordance."""
    source = " ".join(text.get(name, "") for text in texts)
    verse, words = read_words(source), stretch.words
    pairs = list(zip(match.alignment.words.tolist(), (match.alignment.places - place).tolist(), strict=True))
    (head, head_at), (tail, tail_at) = pairs[0], pairs[-1]
    # Words that don't match at either end are set against as many of the verse's, if it has them.
    opening = (match.first - 1, max(0, head_at - (head - match.first)) - 1)
    closing = (match.stop, min(len(verse), tail_at + match.stop - tail))
    changes = []
    for (left, left_at), (right, right_at) in pairwise([opening, *pairs, closing]):
        written, expected = words[left + 1 : right], verse[left_at + 1 : right_at]
        if stretch.breaks[left + 1 : min(right + 1, match.stop)].any() and left >= match.first:
            expected = expected if len(expected) <= len(written) + 1 and written else []
        if _letters(written) != _letters(expected):
            changes.append(Change(written, expected, words[min(left + 1, match.stop - 1)].start))
    others = [
        [word.form for text in texts for word in read_words(text.get(other, ""))]
        for other in dict.fromkeys(other for text in texts for other in text)
        if other != name
    ]
    old = [(words[n].is_old, verse[at].is_old) for n, at in pairs]
    kept, renewed = old.count((True, True)), old.count((False, True))
    return Comparison(tuple(changes), source, len(pairs), kept, renewed, words[match.first : match.stop], others)


def _letters(words: Sequence[Word]) -> str:
    """So that "for ever" is "forever", and "an holy" is "a holy"."""
    return "".join({"an": "a"}.get(word.form, word.form) for word in words)


def is_slip(comparison: Comparison) -> bool:
    return len(comparison.changes) <= 2 and comparison.matched >= 4
