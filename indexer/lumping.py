"""Lumps the contexts of each verse into one row."""

import numpy as np
import scipy

from ..scripture.canon import Canon
from .citing import Citing, grouping
from .corpus import Corpus
from .vectors import Sparse, prune_rows, scale_rows, unit_sparse_rows
from .voters import Voters

# What a row keeps. Three times the tight terms gained no MRR.
_TIGHT_TERMS, _WC_TERMS, _CHAPTER_TERMS = (56, 400), 16, 500
_TIGHT_POWER, _CLAUSE_WEIGHT, _ABOUT_WEIGHT = 0.8, 0.6, 2.0
_CHUNK = 2000


def tight_rows(corpus: Corpus, citing: Citing) -> tuple[Sparse, np.ndarray]:
    """The words close around each verse's citations, and how much writing stands behind each row."""
    near = citing.tight.T @ citing.tight_spread + _ABOUT_WEIGHT * citing.about.T
    weights = scipy.sparse.hstack([near, _CLAUSE_WEIGHT * citing.clauses.T])
    rows = scipy.sparse.vstack([prune_rows(corpus.context_rows, 60), corpus.clause_rows], format="csr")
    fewest, most = _TIGHT_TERMS
    keep = np.clip(fewest * np.sqrt(citing.tight.sum(axis=0)), fewest, most).astype(int)
    return lump(weights, rows, keep, _TIGHT_POWER), weights.sum(axis=1)


def wc_rows(corpus: Corpus, citing: Citing) -> Sparse:
    return lump(citing.shares.T, prune_rows(corpus.context_rows, 8), _WC_TERMS, spread=citing.thesis_spread)


def chapter_rows(canon: Canon, verses: Sparse, tight: Sparse | None = None, mass: np.ndarray | None = None) -> Sparse:
    """The words in each chapter, and given the `tight_rows`, those about it."""
    chapters = grouping(canon.chapter_of, len(canon.chapters))
    rows = unit_sparse_rows(chapters @ verses)
    if mass is not None:
        rows = unit_sparse_rows(rows + unit_sparse_rows(chapters @ scale_rows(tight, np.sqrt(mass))))
    return prune_rows(rows, _CHAPTER_TERMS)


def topical_rows(topics: Voters) -> Sparse:
    sums = topics.cites.T @ topics.terms
    return scale_rows(sums, 1 / np.sqrt(sums.power(2).sum(axis=1) + 1) ** 0.5)


def lump(weights: Sparse, rows: Sparse, keep: int | np.ndarray, power: float = 1.0, spread: Sparse = None) -> Sparse:
    """The weighted sums of `rows`, raised to `power`, at unit length, and cut to their `keep` strongest terms.

    A much-cited verse sums most of the vocabulary, so this works on a few verses at a time. With a `spread`, the
    weights are `weights @ spread`, which for a large archive would not fit in memory whole.
    """
    weights, limits = weights.tocsr(), np.broadcast_to(keep, weights.shape[0])
    chunks = []
    for start in range(0, weights.shape[0], _CHUNK):
        some = weights[start : start + _CHUNK]
        sums = (some if spread is None else some @ spread) @ rows
        sums.data **= power
        chunks.append(prune_rows(unit_sparse_rows(sums), limits[start : start + _CHUNK]))
    return scipy.sparse.vstack(chunks, format="csr")
