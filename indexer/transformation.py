"""Learns one small space for writers' paragraphs and for verses, in which a paragraph lies near what it cites.

The thesis's transformation multiplies verse vectors by context vectors. This one is fitted: two linear maps under
a softmax over the batch (InfoNCE), starting from the principal components.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .vectors import Sparse, unit_rows

DIMENSIONS = 128
_BATCH, _EPOCHS, _MOST_STEPS, _LEAST_PAIRS = 512, 12, 1200, 1000
_SHARPNESS, _RATE, _PULL = 16.0, 1e-3, 0.02


@dataclass(frozen=True)
class Transformation:
    projection: np.ndarray
    """Carries any centred sentence vector into the space."""
    verses: np.ndarray
    """Each verse, carried there by its own map."""


def learn_transformation(writing: np.ndarray, cites: Sparse, verse_inputs: Sequence[np.ndarray]) -> Transformation:
    """`writing` has a centred vector for each row of `cites`. `verse_inputs` starts with the verses' own vectors."""
    start = _components(np.vstack([writing[:: 1 + len(writing) // 20_000], verse_inputs[0][::4]]))
    verses = np.hstack(verse_inputs)
    starts = [start, np.vstack([start, *(0.2 * start for _ in verse_inputs[1:])])]
    maps = [matrix.copy() for matrix in starts]
    pairs = cites.tocoo()
    if pairs.nnz >= _LEAST_PAIRS:
        steps = int(min(_MOST_STEPS, _EPOCHS * pairs.data.sum() / _BATCH)) + 1
        chances = pairs.data.astype(np.float64) / pairs.data.sum(dtype=np.float64)
        drawn = np.random.default_rng(0).choice(pairs.nnz, (steps, _BATCH), p=chances)
        moments = [(np.zeros_like(matrix), np.zeros_like(matrix)) for matrix in maps]
        for step, batch in enumerate(drawn, 1):
            gradients = _gradients(writing[pairs.row[batch]], verses[pairs.col[batch]], maps)
            rate = _RATE * min(1, 2 * (1 - step / (steps + 1)))
            for matrix, origin, gradient, (mean, square) in zip(maps, starts, gradients, moments, strict=True):
                mean += 0.1 * (gradient - mean)
                square += 0.01 * (gradient**2 - square)
                # Adam, with a pull back toward the start in place of weight decay.
                matrix -= rate * (mean / (1 - 0.9**step)) / (np.sqrt(square / (1 - 0.99**step)) + 1e-8)
                matrix -= rate * _PULL * (matrix - origin)
    return Transformation(maps[0], unit_rows(verses @ maps[1]))


def _components(sample: np.ndarray) -> np.ndarray:
    return np.linalg.eigh(sample.T @ sample)[1][:, ::-1][:, :DIMENSIONS].astype(np.float32)


def _gradients(writing: np.ndarray, verses: np.ndarray, maps: list[np.ndarray]) -> list[np.ndarray]:
    """Of the cross-entropy of finding each paragraph's own verse among the batch's, by cosine."""
    raw = [writing @ maps[0], verses @ maps[1]]
    lengths = [np.linalg.norm(side, axis=1, keepdims=True) + 1e-6 for side in raw]
    left, right = (side / length for side, length in zip(raw, lengths, strict=True))
    error = np.exp(_SHARPNESS * (left @ right.T))
    error /= error.sum(axis=1, keepdims=True)
    error[np.diag_indices(len(error))] -= 1
    sides = zip((writing, verses), (left, right), (error @ right, error.T @ left), lengths, strict=True)
    return [
        given.T @ ((pull - unit * (pull * unit).sum(axis=1, keepdims=True)) / length)
        for given, unit, pull, length in sides
    ]
