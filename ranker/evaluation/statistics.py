"""Intervals and paired tests. Paragraphs of one document are alike, so the document is the unit."""

from dataclasses import dataclass

import numpy as np

_DRAWS = 2000


@dataclass(frozen=True)
class Comparison:
    difference: float
    interval: tuple[float, float]
    p: float


class Resampler:
    """Holds one set of random draws of the documents, so that every method and metric meets the same."""

    def __init__(self, document_of: np.ndarray) -> None:
        documents, self._document_of = np.unique(document_of, return_inverse=True)
        count, chance = len(documents), np.random.default_rng(0)
        self._draws = chance.multinomial(count, np.full(count, 1 / count), _DRAWS).astype(float)
        self._signs = chance.choice([-1.0, 1.0], (_DRAWS, count))
        self._queries = self._draws @ np.bincount(self._document_of)

    def interval(self, values: np.ndarray) -> tuple[float, float]:
        """The 95% percentile bootstrap interval of the mean over queries."""
        low, high = np.percentile(self._draws @ np.bincount(self._document_of, values) / self._queries, [2.5, 97.5])
        return float(low), float(high)

    def compare(self, values: np.ndarray, others: np.ndarray) -> Comparison:
        """A two-sided randomization test: each document's difference keeps its size, and may change its sign."""
        differences = values - others
        sums = np.bincount(self._document_of, differences)
        as_extreme = int((np.abs(self._signs @ sums) >= abs(sums.sum()) - 1e-12).sum())
        return Comparison(float(differences.mean()), self.interval(differences), (as_extreme + 1) / (_DRAWS + 1))
