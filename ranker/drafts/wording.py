"""Sets a quotation beside its verse, and finds the words that differ."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from ...indexer.store import Store
from .concordance import Concordance
from .matching import Match
from .quotations import Stretch
from .spelling import Word, read_words

_PAUSE = re.compile(r"[,;:.?!—]")


@dataclass(frozen=True)
class Change:
    written: Sequence[Word]
    expected: Sequence[Word]
    at: int
    """Where in the paragraph it begins."""
    fluency: int
    """How often scripture has the rarest pair of neighbouring words that the change makes."""


@dataclass(frozen=True)
class Comparison:
    changes: tuple[Change, ...]
    matching: Sequence[tuple[Word, Word]]
    """Each of the writer's words that matches, with the verse's."""
    source: str
    """The text of the verses, which the expected words are from."""
    marks: Sequence[tuple[str, str]]
    """The writer's punctuation and the verse's, between each two matching words that stand together."""
    others: Sequence[Sequence[str]]
    """The words of the same verses in each other translation."""


def compare(stretch: Stretch, match: Match, store: Store, concordance: Concordance) -> Comparison:
    first, last = int(match.rows[0]), int(match.rows[-1])
    name, texts = store.profile.manifest.translations[match.translation], store.texts(range(first, last + 1))
    place = concordance.span(match.translation, first, last)[0]
    source = " ".join(text.get(name, "") for text in texts)
    verse, words = read_words(source), stretch.words
    pairs = list(zip(match.alignment.words.tolist(), (match.alignment.places - place).tolist(), strict=True))
    (head, head_at), (tail, tail_at) = pairs[0], pairs[-1]
    # Words that don't match at either end are set against as many of the verse's, if it has them.
    opening = (match.first - 1, max(0, head_at - (head - match.first)) - 1)
    closing = (match.stop, min(len(verse), tail_at + match.stop - tail))
    changes, marks = [], []
    for (left, left_at), (right, right_at) in pairwise([opening, *pairs, closing]):
        written, expected = words[left + 1 : right], verse[left_at + 1 : right_at]
        if stretch.breaks[left + 1 : min(right + 1, match.stop)].any() and left >= match.first:
            expected = expected if len(expected) <= len(written) + 1 and written else []
        if _letters(written) != _letters(expected):
            made = concordance.numbers(words[max(left, match.first) : min(right + 1, match.stop)])
            changes.append(
                Change(written, expected, words[min(left + 1, match.stop - 1)].start, concordance.rarest_pair(made))
            )
        elif not written and match.first <= left < right < match.stop and not stretch.breaks[right]:
            between = (
                stretch.text[words[left].end : words[right].start],
                source[verse[left_at].end : verse[right_at].start],
            )
            marks.append(tuple("".join(_PAUSE.findall(gap)) for gap in between))
    others = [
        [word.form for text in texts for word in read_words(text.get(other, ""))]
        for other in dict.fromkeys(other for text in texts for other in text)
        if other != name
    ]
    return Comparison(tuple(changes), [(words[n], verse[at]) for n, at in pairs], source, marks, others)


def _letters(words: Sequence[Word]) -> str:
    """So that "for ever" is "forever", and "an holy" is "a holy"."""
    return "".join({"an": "a"}.get(word.form, word.form) for word in words)
