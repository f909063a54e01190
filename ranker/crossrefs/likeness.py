"""The default method: how alike two passages are, less how alike each is to its nearest others."""

from dataclasses import dataclass

import numpy as np
import scipy

from ...indexer.vectors import Sparse, prune_rows, scale_rows, unit_rows, unit_sparse_rows
from ...scripture.progress import Progress, silent
from .pairs import Pairs, Scope, dot_scores
from .wording import Wording, tfidf
from .work import Work

WEIGHTS = {
    "words": 1.0,
    "term-pairs": 0.3,
    "phrases": 0.7,
    "nearby-words": 0.1,
    "meaning": 0.18,
    "nearby-meaning": 0.15,
}

_HUB_PARTNERS, _HUB_WEIGHT = 30, 1.2
_LEAST_PARTNERS, _NEARBY_TERMS, _DIMENSIONS = 50, 32, 320
_FREE_PAIRS, _PLACES_FOR_A_PAIR = 5, 60
_PADDING_OF_MEANING = 0.2


@dataclass(frozen=True)
class Likeness:
    signals: dict[str, Sparse]
    """A matrix for each signal, sparse or dense, with a row for each passage."""
    pairs: Pairs
    """Each passage with its nearest partners, scored by the weighted sum of the signals."""
    hubness: np.ndarray
    """Each passage's mean score with its nearest partners. It is high for a hub, and for a formula that recurs."""

    def corrected(self, pairs: Pairs) -> Pairs:
        """Cross-domain similarity local scaling (Conneau et al. 2018), with a little more weight on the correction."""
        return pairs.scored(pairs.scores - _HUB_WEIGHT * (self.hubness[pairs.left] + self.hubness[pairs.right]) / 2)


def find_likeness(
    scope: Scope, wording: Wording, vectors: np.ndarray | None, wanted: int, progress: Progress = silent
) -> Likeness:
    """It has `wanted` pairs at least, where so many are alike at all."""
    size, signals = len(scope.work), _signals(scope.work, wording, vectors)
    scaled = [matrix * WEIGHTS[name] ** 0.5 for name, matrix in signals.items()]
    sparse = scipy.sparse.hstack([each for each in scaled if not isinstance(each, np.ndarray)], format="csr")
    dense = [each for each in scaled if isinstance(each, np.ndarray)]
    partners = max(_LEAST_PARTNERS, -(-2 * wanted // int((scope.sources | scope.targets).sum())))
    scores = dot_scores(sparse, _principal(np.hstack(dense)) if dense else None)
    pairs = scope.nearest(scores, partners, "Comparing passages", progress)
    nearest = int(np.clip(size // 10, 3, _HUB_PARTNERS))
    return Likeness(signals, pairs, prune_rows(pairs.matrix(size), nearest).sum(axis=1) / nearest)


def _signals(work: Work, wording: Wording, vectors: np.ndarray | None) -> dict[str, Sparse]:
    words = _damped(tfidf(wording.counts), 2)
    signals = {
        "words": words,
        "term-pairs": _damped(tfidf(wording.term_pairs), 1),
        "phrases": _damped(tfidf(wording.phrases), 1),
        "nearby-words": unit_sparse_rows(prune_rows(work.windows(2) @ words, _NEARBY_TERMS)),
    }
    if vectors is not None:
        # A sentence vector is as long for “Yes, indeed” as for a speech, so it shrinks where the words say little.
        substance = np.sqrt(_damped(tfidf(wording.counts), _PADDING_OF_MEANING).power(2).sum(axis=1))
        signals["meaning"] = meaning = unit_rows(vectors - vectors.mean(axis=0)) * substance[:, None]
        signals["nearby-meaning"] = unit_rows(work.windows(4) @ meaning)
    return signals


def _damped(rows: Sparse, padding: float) -> Sparse:
    """Rows scaled as for a cosine, but as if each held `padding` average passages more.

    By a plain cosine, two copies of “And he said” match as well as two copies of a whole prophecy.
    """
    squares = rows.power(2).sum(axis=1)
    return scale_rows(rows, 1 / np.sqrt(squares + padding * squares.mean() + 1e-9))


def _principal(rows: np.ndarray) -> np.ndarray:
    """The rows on their main axes, which keeps their products and halves the time of the search."""
    return rows @ np.linalg.eigh(rows.T @ rows)[1][:, -_DIMENSIONS:]


def spread_out(pairs: Pairs, size: int) -> Pairs:
    """Best first, but a passage's sixth pair comes after 300 others, its seventh after 360, and so on.

    The correction for hubs nearly always sees to that, but it promises nothing.
    """
    pairs = pairs.best(len(pairs))
    ends = np.column_stack([pairs.left, pairs.right]).ravel()
    order, firsts = np.argsort(ends, kind="stable"), np.cumsum([0, *np.bincount(ends, minlength=size)])
    earlier = np.empty(len(ends), dtype=np.int64)
    earlier[order] = np.arange(len(ends)) - firsts[ends[order]]
    earlier = earlier.reshape(-1, 2).max(axis=1)
    free = pairs.scores[earlier < _FREE_PAIRS]
    if len(free) <= _FREE_PAIRS * _PLACES_FOR_A_PAIR:
        return pairs
    ceilings = np.nextafter(free[np.minimum(earlier * _PLACES_FOR_A_PAIR, len(free) - 1)], -np.inf)
    scores = np.where(earlier < _FREE_PAIRS, pairs.scores, np.minimum(pairs.scores, ceilings))
    return pairs.scored(scores)[np.argsort(-scores, kind="stable")]
