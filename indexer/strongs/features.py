"""Picks the cells that might be links, and describes each for the learner."""

from collections.abc import Iterator

import numpy as np

from .bitext import Bitext, winners

Column = tuple[str, np.ndarray]


class Anchors:
    """Where each source word is rendered, by some belief in the cells."""

    def __init__(self, bitext: Bitext, chance: np.ndarray) -> None:
        best = winners(bitext.original, chance, len(bitext.source))
        self.word, self.strength = bitext.word[best], chance[best]
        marked = np.zeros(len(bitext.target), np.int32)
        marked[self.word[(self.strength > 0.3) & ~bitext.article]] = 1
        self._through = np.cumsum(marked, dtype=np.int32)
        self._before = self._through - marked

    def steps(self, words: np.ndarray, originals: np.ndarray) -> np.ndarray:
        """1 where the source word's anchor is the first after the word, -2 where it is the second before it."""
        anchor = self.word[originals]
        ahead = self._before[anchor] - self._through[words] + 1
        return np.where(
            anchor > words, ahead, np.where(anchor < words, self._through[anchor] - self._before[words] - 1, 0)
        )


def candidates(bitext: Bitext, forward: np.ndarray, backward: np.ndarray) -> np.ndarray:
    """The cells that the aligner half believes in, and those that could be in a phrase with one."""
    chance = np.sqrt(forward * backward)
    anchors = Anchors(bitext, chance)
    word, original = bitext.word, bitext.original
    steps = anchors.steps(word, original).astype(np.int16)
    free = (np.maximum.reduceat(chance, bitext.row) < 0.9)[word]
    common = (np.bincount(bitext.target.spelling) > len(bitext.target) / 2000)[bitext.target.spelling][word]
    clause = np.cumsum(bitext.pause > 1, dtype=np.int32)
    near = (np.abs(steps) <= 1) | ((free | common) & (steps == 2)) | (free & (steps >= -2) & (steps <= 3))
    near |= free & bitext.verb[original] & (clause[word] == clause[anchors.word][original])
    kept = (near & ((anchors.strength > 0.1) & ~bitext.article)[original]) | (forward + backward > 0.02)
    # An article, or a word that nothing renders, is often tagged along with its neighbour.
    close = (steps == 0) | ((free | common) & (steps == 1))
    loose = np.flatnonzero((bitext.article | (anchors.strength < 0.5))[original])
    place, width = bitext.source.place[original[loose]], bitext.width[word[loose]]
    beside = close[loose + np.maximum(bitext.head[original[loose]] - original[loose], place + 1 < width)]
    kept[loose] |= beside | (close[loose - (place > 0)] & ~bitext.article[original[loose]])
    return np.flatnonzero(kept).astype(np.int32)


class Rows:
    """Some cells, with what is needed to look around them."""

    def __init__(self, bitext: Bitext, cells: np.ndarray) -> None:
        self.bitext, self.cells = bitext, cells
        self.word, self.original = bitext.word[cells], bitext.original[cells]
        self._width = bitext.width[self.word]
        self._i, self._j = bitext.target.place[self.word], bitext.source.place[self.original]
        self._height = bitext.target.lengths[bitext.target.verse][self.word]

    def around(self, values: np.ndarray, words: int = 0, originals: int = 0) -> np.ndarray:
        """The value of the cell so many words and source words on, or -1 beyond the verse."""
        inside = (self._i >= -words) & (self._i + words < self._height) if words else True
        if originals:
            inside = inside & (self._j >= -originals) & (self._j + originals < self._width)
        return np.where(inside, values.take(self.cells + words * self._width + originals, mode="clip"), -1)

    def beliefs(self, chance: np.ndarray, joins: np.ndarray) -> Iterator[Column]:
        """What some belief in the cells says of each row and its surroundings.

        `joins` is each word's chance of sharing its tags with the next.
        """
        b, word, original = self.bitext, self.word, self.original
        own, anchors = chance[self.cells], Anchors(b, chance)
        of_word, of_original = b.word_sums(chance), b.original_sums(chance)
        yield "own", own
        for by in (-2, 0), (-1, 0), (1, 0), (2, 0), (0, -1), (0, 1), (1, 1), (-1, -1), (1, -1), (-1, 1):
            yield f"around {by}", self.around(chance, *by)
        yield "head", np.where(b.article[original], chance[b.cells(word, b.head[original])], -1)
        yield "rivals for the word", of_word[word] - own
        yield "best rival", np.maximum.reduceat(np.where(b.article[b.original], 0, chance), b.row)[word] - own
        yield "rivals for the original", of_original[original] - own
        yield "anchor's lead", anchors.strength[original] - own
        yield "anchor's distance", anchors.word[b.head][original] - word
        yield "anchor's steps", anchors.steps(word, b.head[original])
        pauses = np.cumsum(b.pause > 1)
        yield "pauses to anchor", pauses[anchors.word[b.head]][original] - pauses[word]
        for by in -1, 1:
            yield f"word {by} linked", b.target.shifted(of_word, by, -1)[word]
            yield f"original {by} linked", b.source.shifted(anchors.strength, by, -1)[original]
            yield f"original {by} distance", b.source.shifted(anchors.word, by, -1)[original] - word
            reach, chain = np.ones(len(b.target), np.float32), np.zeros_like(own)
            for step in range(1, 6 if by > 0 else 4):
                reach *= b.target.shifted(joins, step - 1 if by > 0 else -step, 0)
                chain = np.maximum(chain, reach[word] * self.around(chance, by * step))
            yield f"chain {by}", chain
