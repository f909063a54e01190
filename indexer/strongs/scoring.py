"""Scores tags against a text that people tagged: micro and macro figures, and the commonest errors.

A predicted (word, number) is right if the word lies in a gold span with that number. A gold (span, number) is found
if one of its words has that number. So it does not matter whether the gold tags phrases or single words.
"""

import re
from collections import Counter
from dataclasses import asdict, dataclass
from statistics import fmean
from typing import Any

from ...scripture.canon import label
from ...scripture.errors import InputError
from .tags import Span, Tagged, text_of, word_owners

_WORD = re.compile(r"\w+")


@dataclass(frozen=True)
class Figures:
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True)
class Mistake:
    word: str
    gold: str
    predicted: str
    """Numbers are joined by spaces. No number gives an empty string."""
    count: int
    example: str


@dataclass(frozen=True)
class TagScores:
    verses: int
    missing: int
    """How many of those verses the tagged text lacks. They count as untagged."""
    micro: Figures
    macro: Figures
    """The means over the numbers that either text uses."""
    tagged_words_f1: float
    """Passes over the words that the gold leaves untagged."""
    word_f1: float
    """Wants every word of a gold span tagged."""
    mistakes: tuple[Mistake, ...]

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def score(gold: Tagged, tagged: Tagged, mistakes: int = 15) -> TagScores:
    right, predicted, found, wanted = (Counter[str]() for _ in range(4))
    errors, examples = Counter[tuple[str, str, str]](), {}
    on_tagged = on_words = 0
    for verse, spans in gold.items():
        text = text_of(spans)
        ours = tagged.get(verse) or [Span(text)]
        if text_of(ours) != text:
            raise InputError(f"The two texts differ at {label(verse)}. Score tags against the same translation.")
        owners = word_owners(spans, _WORD)
        guesses = [set(ours[owner].numbers) for owner in word_owners(ours, _WORD)]
        hits = {(own, n) for own, guess in zip(owners, guesses, strict=True) for n in guess if n in spans[own].numbers}
        found.update(number for _, number in hits)
        wanted.update(number for span in spans for number in span.numbers)
        for word, owner, guess in zip(_WORD.findall(text), owners, guesses, strict=True):
            numbers = set(spans[owner].numbers)
            right.update(guess & numbers)
            predicted.update(guess)
            on_words += len(numbers)
            on_tagged += len(guess) if numbers else 0
            if guess - numbers or any((owner, number) not in hits for number in numbers):
                error = (word.lower(), " ".join(sorted(numbers)), " ".join(sorted(guess)))
                errors[error] += 1
                examples.setdefault(error, verse)
    each = [_figures(right[n], predicted[n], found[n], wanted[n]) for n in sorted(predicted | wanted)]
    return TagScores(
        len(gold),
        len(gold.keys() - tagged.keys()),
        _figures(right.total(), predicted.total(), found.total(), wanted.total()),
        Figures(*(fmean([getattr(one, name) for one in each] or [0]) for name in ("precision", "recall", "f1"))),
        _figures(right.total(), on_tagged, found.total(), wanted.total()).f1,
        2 * right.total() / max(predicted.total() + on_words, 1),
        tuple(Mistake(*error, count, examples[error]) for error, count in errors.most_common(mistakes)),
    )


def _figures(right: int, predicted: int, found: int, wanted: int) -> Figures:
    precision, recall = right / max(predicted, 1), found / max(wanted, 1)
    return Figures(precision, recall, 2 * precision * recall / (precision + recall) if right else 0.0)
