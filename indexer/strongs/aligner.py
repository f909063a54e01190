"""Aligns words without any tagged text: IBM model 1 and then an HMM, in both directions, trained to agree.

Agreement is from Liang, Taskar and Klein (2006): both directions learn from the product of their posteriors.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...scripture.progress import Progress, tracked
from .bitext import Bitext, joint
from .hmm import Chain
from .morphology import part_of_speech

_PLAIN_ROUNDS, _CHAIN_ROUNDS = 2, 5
_STEM_LETTERS = 4
_SMOOTHING, _FLOOR, _EMPTY = 1.5, 0.03, 0.2
_OWN_KIND_LEMMAS, _OWN_KIND_WORDS = 15, 40


@dataclass(frozen=True)
class Alignment:
    """Each has an entry for each cell."""

    forward: np.ndarray
    """The chance that the word comes from this source word, of all in the verse."""
    backward: np.ndarray
    """The chance that the source word is rendered by this word, of all in the verse."""

    @cached_property
    def agreed(self) -> np.ndarray:
        return np.sqrt(self.forward * self.backward)


class _Table:
    """How well one coding of the words goes with one of the source words."""

    def __init__(self, bitext: Bitext, words: np.ndarray, originals: np.ndarray, weight: float) -> None:
        word, original = words[bitext.word], originals[bitext.original]
        self._weight, self._pair = weight, joint(word, original)
        self._word, self._original = np.empty((2, self._pair.max() + 1), np.int32)
        self._word[self._pair], self._original[self._pair] = word, original
        self._word_share = (np.bincount(words) / len(words))[self._word]
        self._original_share = (np.bincount(originals) / len(originals))[self._original]

    def add(self, links: np.ndarray, forward: np.ndarray, backward: np.ndarray) -> None:
        """Adds how much likelier each word is with the other than in general, so that tables can be mixed."""
        counts = np.bincount(self._pair, links)
        for total, share, given in (
            (forward, self._word_share, self._original),
            (backward, self._original_share, self._word),
        ):
            ratio = (counts / share + _SMOOTHING) / (np.bincount(given, counts)[given] + _SMOOTHING)
            total += (self._weight * ratio).astype(np.float32)[self._pair]


def align(bitext: Bitext, progress: Progress) -> Alignment:
    target, source = bitext.target, bitext.source
    tables = [
        _Table(bitext, target.spelling, bitext.lemma, 0.43),
        _Table(bitext, target.by(lambda word: word[:_STEM_LETTERS]), bitext.lemma, 0.43),
        _Table(bitext, target.spelling, bitext.morphology, 0.14),
    ]
    chains = (
        Chain(bitext, _kinds(bitext.lemma, _OWN_KIND_LEMMAS, bitext.by_morphology(part_of_speech)), reverse=False),
        Chain(bitext, _kinds(target.spelling, _OWN_KIND_WORDS, bitext.capital), reverse=True),
    )
    along = [((side.place + 0.5) / side.lengths[side.verse]).astype(np.float32) for side in (target, source)]
    diagonal = np.exp(-2 * np.abs(along[0][bitext.word] - along[1][bitext.original]))
    near = (
        diagonal / bitext.word_sums(diagonal)[bitext.word],
        diagonal / bitext.original_sums(diagonal)[bitext.original],
    )
    forward, backward = near
    links = np.sqrt(forward * backward)
    for turn in tracked(range(_PLAIN_ROUNDS + _CHAIN_ROUNDS), "Aligning words", progress):
        forward, backward = np.full((2, len(links)), _FLOOR, np.float32)
        for table in tables:
            table.add(links, forward, backward)
        empty_word = _empty(target.spelling, bitext.word_sums(links) * bool(turn))
        empty_original = _empty(bitext.lemma, bitext.original_sums(links) * bool(turn))
        if turn < _PLAIN_ROUNDS:
            forward, backward = forward * near[0], backward * near[1]
            forward /= (bitext.word_sums(forward) + empty_word)[bitext.word]
            backward /= (bitext.original_sums(backward) + empty_original)[bitext.original]
        else:
            forward, backward = (
                chains[0].posteriors(forward, empty_word),
                chains[1].posteriors(backward, empty_original),
            )
        links = forward * backward
    return Alignment(forward, backward)


def _kinds(codes: np.ndarray, own: int, others: np.ndarray) -> np.ndarray:
    """The commonest words are each a kind of their own."""
    rank = np.argsort(np.argsort(-np.bincount(codes), kind="stable"))[codes]
    return np.where(rank < own, rank, own + others)


def _empty(codes: np.ndarray, linked: np.ndarray) -> np.ndarray:
    """How much likelier each word is among those without a link than in general."""
    loose = np.clip(1 - linked, 1e-3, 1)
    return (_EMPTY * (np.bincount(codes, loose) + 0.5) / (np.bincount(codes) + 1) / loose.mean()).astype(np.float32)[
        codes
    ]
