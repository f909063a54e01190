"""What the tagged text usually does with a word, a source word or a pair of them, as features for the learner."""

from collections.abc import Iterator

import numpy as np

from .bitext import Bitext, joint
from .conventions import Lesson
from .features import Anchors, Column, Rows
from .morphology import lead, part_of_speech, person

_FOLDS = 8


class Habits:
    """How often the tagged text does something, counted without the fold of the verse that asks."""

    def __init__(self, bitext: Bitext, lesson: Lesson, lexical: bool) -> None:
        """Without `lexical`, the tagged text is in another language, and its words teach nothing."""
        self._bitext, self._lesson = bitext, lesson
        target = bitext.target
        self._fold, self._taught = bitext.passage[target.verse] % _FOLDS, lesson.taught[target.verse]
        frequency = np.bincount(target.spelling)[target.spelling]
        self.word = target.spelling if lexical else np.log2(frequency).astype(np.int32)
        self.stem = target.by(lambda word: word[:4]) if lexical else self.word
        self.next, self.last = (target.shifted(self.word + 1, by, 0) for by in (1, -1))
        links = Rows(bitext, np.flatnonzero(lesson.links))
        self._tagged = np.bincount(links.word, minlength=len(target)) > 0
        self._joined = np.bincount(links.word, links.around(lesson.links.view(np.int8), 1) > 0, len(target)) > 0
        pause = target.shifted(bitext.pause, 1, 4)
        alone = self._of_words(joint(self.word, pause), self._joined, self._of_words(pause, self._joined, 0.3))
        self._joins_next = self._of_words(joint(self.next, pause), self._joined, 0.3)
        self.joins = self._of_words(joint(joint(self.word, self.next), pause), self._joined, alone)

    def _of_words(self, keys: np.ndarray, did: np.ndarray, prior: np.ndarray | float) -> np.ndarray:
        return _rate(keys, did, self._taught, self._fold, prior)[0]

    def columns(self, rows: Rows, chance: np.ndarray) -> Iterator[Column]:
        b, word, original = self._bitext, rows.word, rows.original
        target, source = b.target, b.source
        tagged = self._of_words(self.word, self._tagged, 0.7)
        yield "tagged", tagged[word]
        yield "tagged before next", self._of_words(joint(self.word, self.next), self._tagged, tagged)[word]
        yield "tagged after last", self._of_words(joint(self.word, self.last), self._tagged, tagged)[word]
        yield "joins", self.joins[word]
        yield "next joins", self._joins_next[word]
        yield "joined", target.shifted(self.joins, -1, -1)[word]
        yield "pause before", b.pause[word]
        yield "pause after", target.shifted(b.pause, 1, 4)[word]
        yield "capital", b.capital[word]
        yield "frequency", np.log(np.bincount(target.spelling))[target.spelling][word]
        yield "source frequency", np.log(np.bincount(b.lemma))[b.lemma][original]
        part = b.by_morphology(part_of_speech)
        yield "part of speech", part[original]

        used = b.original_sums(self._lesson.links) > 0
        taught, fold = self._lesson.taught[source.verse], b.passage[source.verse] % _FOLDS
        usual = _rate(b.lemma, used, taught, fold, 0.8)[0]
        yield "used", usual[original]
        for by in -1, 1:
            pair = joint(b.lemma, source.shifted(b.lemma + 1, by, 0))
            yield f"used beside {by}", _rate(pair, used, taught, fold, usual)[0][original]

        linked, taught, fold = self._lesson.links[rows.cells], self._taught[word], self._fold[word]
        steps = np.clip(Anchors(b, chance).steps(word, b.head[original]), -3, 3) + 3
        own, lemma = self.word[word], b.lemma[original]
        pair, placed = joint(own, lemma), joint(own, steps)
        by_place = _rate(joint(placed, part[original]), linked, taught, fold, 0.2)[0]
        yield "word at that place", by_place
        by_stem = _rate(joint(self.stem[word], lemma), linked, taught, fold, 0.2)[0]
        yield "stem and lemma", by_stem
        by_pair, count = _rate(pair, linked, taught, fold, by_stem)
        yield "word and lemma", by_pair
        yield "times met", np.log1p(count)
        for name, keys, prior in (
            ("form", joint(own, source.spelling[original]), by_pair),
            ("next word", joint(pair, self.next[word]), by_pair),
            ("last word", joint(pair, self.last[word]), by_pair),
            ("next lemma", joint(pair, source.shifted(b.lemma + 1, 1, 0)[original]), by_pair),
            ("last lemma", joint(pair, source.shifted(b.lemma + 1, -1, 0)[original]), by_pair),
            ("place", joint(pair, steps), by_place),
            ("lead", joint(placed, b.by_morphology(lead)[original]), by_place),
            ("person", joint(placed, b.by_morphology(person)[original]), by_place),
            ("next word at that place", joint(placed, self.next[word]), by_place),
            ("last word at that place", joint(placed, self.last[word]), by_place),
            ("lemma at that place", joint(lemma, steps), 0.2),
        ):
            yield f"with {name}", _rate(keys, linked, taught, fold, prior)[0]


def _rate(
    keys: np.ndarray, did: np.ndarray, taught: np.ndarray, fold: np.ndarray, prior: np.ndarray | float
) -> tuple[np.ndarray, np.ndarray]:
    """For each entry, the share of `did` among the taught entries of other folds with its key, and their count."""
    slots, size = keys.astype(np.intp) * _FOLDS + fold, (int(keys.max()) + 1) * _FOLDS
    counts = []
    for counted in did & taught, taught:
        table = np.bincount(slots[counted], minlength=size).astype(np.float32).reshape(-1, _FOLDS)
        counts.append((table @ np.ones(_FOLDS, np.float32))[keys] - table.ravel()[slots])
    return ((counts[0] + 1.5 * prior) / (counts[1] + 1.5)).astype(np.float32), counts[1]
