"""One direction of the HMM aligner of Vogel et al. (1996), with the empty words of Och and Ney (2003).

A jump's weight depends on its length, and on the kinds of word that it leaves and reaches, so that a Greek
pronoun can be rendered before its noun. Verses with equally many states go through forward-backward together.
"""

from dataclasses import dataclass

import numpy as np

from .bitext import Bitext, places, starts

_REACH = 8
"""Longer jumps are counted as this long."""
_JUMPS = 2 * _REACH + 1
_SMOOTHING = 20.0


@dataclass(frozen=True)
class _Batch:
    """Its rows are the observed words: each verse's first, then each verse's second, and so on."""

    steps: list[slice]
    """The rows of each step. The longest verses come first, so a step's verses are the first of the step before."""
    verse: np.ndarray
    step: np.ndarray
    observed: np.ndarray
    cells: np.ndarray
    kinds: np.ndarray
    """Verses by states."""


class Chain:
    """Explains the translation's words by the source's, or with `reverse` the source's by the translation's."""

    def __init__(self, bitext: Bitext, kinds: np.ndarray, reverse: bool) -> None:
        """`kinds` codes the words that explain."""
        seen, hidden = (bitext.source, bitext.target) if reverse else (bitext.target, bitext.source)
        lengths = 1 / (1 + np.abs(np.arange(-_REACH, _REACH + 1) - 1.0))
        # The last kind stands for the place before the verse.
        self._weights = np.tile(lengths, (kinds.max() + 2, kinds.max() + 2, 1)).astype(np.float32)
        self._batches = []
        for size in np.unique(hidden.lengths):
            verses = np.flatnonzero(hidden.lengths == size)
            verses = verses[np.argsort(-seen.lengths[verses], kind="stable")]
            active = (seen.lengths[verses][:, None] > np.arange(seen.lengths[verses].max())).sum(axis=0)
            verse, step = places(active), np.repeat(np.arange(len(active)), active)
            observed = seen.starts[verses][verse] + step
            states = hidden.starts[verses][:, None] + np.arange(size)
            pairs = (states[verse], observed[:, None]) if reverse else (observed[:, None], states[verse])
            steps = [slice(start, start + count) for start, count in zip(starts(active), active, strict=True)]
            self._batches.append(_Batch(steps, verse, step, observed, bitext.cells(*pairs), kinds[states]))

    def posteriors(self, emission: np.ndarray, empty: np.ndarray) -> np.ndarray:
        """Each cell's chance of being a link. It also learns the jumps anew.

        `emission` has an entry for each cell, and `empty` one for each observed word, as rendering nothing.
        """
        result = np.empty_like(emission)
        taken, expected = np.zeros((2, self._weights.size), np.float32)
        for batch in self._batches:
            jumps = self._jumps(batch.kinds)
            moves = self._weights.take(jumps)
            moves /= moves.sum(axis=2, keepdims=True)
            result[batch.cells], counts = _forward_backward(batch, emission[batch.cells], empty[batch.observed], moves)
            np.add.at(taken, jumps.ravel(), counts.ravel())
            np.add.at(expected, jumps.ravel(), (moves * counts.sum(axis=2, keepdims=True)).ravel())
        self._learn(taken.reshape(self._weights.shape), expected.reshape(self._weights.shape))
        return result

    def _jumps(self, kinds: np.ndarray) -> np.ndarray:
        """Verses by origins by destinations: where each move's weight is."""
        count, size = len(self._weights), kinds.shape[1]
        lengths = np.clip(np.arange(size) - np.r_[np.arange(size), -1][:, None], -_REACH, _REACH) + _REACH
        origins = np.c_[kinds, np.full(len(kinds), count - 1)]
        return (origins[:, :, None] * count + kinds[:, None, :]) * _JUMPS + lengths

    def _learn(self, taken: np.ndarray, expected: np.ndarray) -> None:
        """Iterative scaling: by length, then with each kind, then with both."""
        for axes in (0, 1), (0,), (1,), ():
            ratio = (taken.sum(axes, keepdims=True) + _SMOOTHING) / (expected.sum(axes, keepdims=True) + _SMOOTHING)
            self._weights *= ratio
            expected = expected * ratio


def _forward_backward(
    batch: _Batch, emission: np.ndarray, empty: np.ndarray, moves: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The posteriors of the states, and the expected count of each move. An empty word keeps the place."""
    steps, size, empty = batch.steps, emission.shape[1], empty[:, None]
    linked, scale = np.empty_like(emission), np.empty_like(empty)
    before = np.zeros((len(moves), len(steps), size + 1), np.float32)
    at = np.zeros((len(moves), size + 1), np.float32)
    at[:, -1] = 1
    for number, step in enumerate(steps):
        count = step.stop - step.start
        before[:count, number] = at = at[:count]
        linked[step] = (at[:, None] @ moves[:count])[:, 0] * emission[step]
        at *= empty[step]
        at[:, :-1] += linked[step]
        scale[step] = at.sum(axis=1, keepdims=True)
        at /= scale[step]
    emission, empty, after = emission / scale, empty / scale, np.ones_like(emission)
    for step, earlier in zip(steps[:0:-1], steps[-2::-1], strict=True):
        count = step.stop - step.start
        onward = moves[:count, :-1] @ (after[step] * emission[step])[:, :, None]
        after[earlier.start : earlier.start + count] = onward[:, :, 0] + after[step] * empty[step]
    arrivals = np.zeros((len(moves), len(steps), size), np.float32)
    arrivals[batch.verse, batch.step] = after * emission
    return linked / scale * after, (before.transpose(0, 2, 1) @ arrivals) * moves
