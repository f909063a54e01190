"""The three topic models of Lund et al. (2019, §2.4), and the topics that they give each passage."""

from dataclasses import dataclass

import numpy as np
import scipy

from ...indexer.vectors import Sparse, csr, scale_rows
from ...scripture.errors import InputError
from ...scripture.progress import Progress, silent, tracked
from .anchors import conditional, cooccurrence, gram_schmidt_anchors, recover_topics, tandem_anchors

TOPICS = {"anchor": 3000, "tandem": 3000, "lda": 100}
"""Each model, and how many topics the paper gives it."""

_LEAST_PASSAGES, _ANCHOR_PASSAGES, _MOST_TERMS = 2, 10, 8000
_ROUNDS, _PASSAGES_AT_ONCE, _LEAST_SHARE = 8, 500, 0.005
_LDA_PASSES = 6
_PRIOR = 3
"""The paper gives none. Under the usual small prior each word goes to one topic, which halves the precision."""


@dataclass(frozen=True)
class Assignments:
    mixtures: Sparse
    """Passages by topics. A row sums to 1, unless the passage has no word that the model knows."""
    rows: np.ndarray
    terms: np.ndarray
    topics: np.ndarray
    """With `rows` and `terms`: the likeliest topic of each term in each passage."""


def assign_topics(counts: Sparse, model: str, topics: int, seed: int = 0, progress: Progress = silent) -> Assignments:
    counts = modelled_counts(counts)
    return infer(counts, fit_topics(counts, model, topics, seed, progress), _PRIOR, progress)


def modelled_counts(counts: Sparse) -> Sparse:
    """Without the terms that link no two passages. The cap holds the co-occurrence matrix to 256 MB."""
    holders = np.bincount(counts.indices, minlength=counts.shape[1])
    commonest = np.argsort(-holders, kind="stable")[:_MOST_TERMS]
    return counts[:, np.sort(commonest[holders[commonest] >= _LEAST_PASSAGES])]


def fit_topics(counts: Sparse, model: str, topics: int, seed: int = 0, progress: Progress = silent) -> Sparse:
    """Terms by topics: the chance of each term in each topic."""
    usable = np.flatnonzero(np.diff(counts.indptr) > 1)
    if topics > (most := min(len(usable), counts.shape[1])):
        advice = f"Ask for --topics {max(2, most // 10)}, or use" if most > 1 else "Use"
        raise InputError(
            f"The text is too small for {topics:,} topics: it has {counts.shape[1]:,} words that recur, in "
            f"{len(usable):,} passages, and a topic needs one of each. {advice} the default method."
        )
    if model == "lda":
        return _lda(counts, topics, seed, progress)
    progress("Choosing anchors", 0, 1)
    joint = cooccurrence(counts)
    if model == "tandem":
        anchors = tandem_anchors(joint, counts[np.random.default_rng(seed).choice(usable, topics, replace=False)])
    else:
        points = conditional(joint[_anchor_candidates(counts, topics)])
        anchors = points[gram_schmidt_anchors(points, topics)]
    progress("Choosing anchors", 1, 1)
    return recover_topics(joint, anchors, progress)


def _anchor_candidates(counts: Sparse, topics: int) -> np.ndarray:
    """Gram-Schmidt favours rare words, whose rows are mostly noise, so it may choose only among the commoner ones."""
    holders = np.bincount(counts.indices, minlength=counts.shape[1])
    return np.argsort(-holders, kind="stable")[: max(topics * 4 // 3, (holders >= _ANCHOR_PASSAGES).sum())]


def _lda(counts: Sparse, topics: int, seed: int, progress: Progress) -> Sparse:
    from sklearn.decomposition import LatentDirichletAllocation

    size, chance = counts.shape[0], np.random.default_rng(seed)
    model = LatentDirichletAllocation(
        topics, total_samples=size, batch_size=min(512, size // 10 + 1), random_state=seed
    )
    for _ in tracked(range(_LDA_PASSES), "Fitting LDA", progress):
        model.partial_fit(counts[chance.permutation(size)].astype(np.float64))
    weights = model.components_
    # What is left of the prior in every cell says nothing, and would make the matrix dense.
    weights = np.where(weights > 0.001 * weights.sum(axis=0), weights, 0)
    return scipy.sparse.csr_array(conditional(weights).T.astype(np.float32))


def infer(counts: Sparse, topics: Sparse, prior: float, progress: Progress = silent) -> Assignments:
    """Mean-field variational inference with the topics held fixed (Blei et al. 2003, §5.2).

    A passage's mixture is its expected counts without the prior, and without its slightest topics, so it is sparse.
    """
    counts = counts @ scipy.sparse.diags_array((np.diff(topics.indptr) > 0).astype(np.float32))
    counts.eliminate_zeros()
    starts = tracked(range(0, counts.shape[0], _PASSAGES_AT_ONCE), "Assigning topics", progress)
    parts = [_infer_some(counts[start : start + _PASSAGES_AT_ONCE], topics, prior) for start in starts]
    mixtures = scipy.sparse.vstack([expected for expected, _ in parts], format="csr")
    mixtures = scale_rows(mixtures, 1 / np.maximum(mixtures.sum(axis=1), 1e-30))
    mixtures.data[mixtures.data < _LEAST_SHARE] = 0
    mixtures = scale_rows(mixtures, 1 / np.maximum(mixtures.sum(axis=1), 1e-30))
    rows = np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr))
    return Assignments(mixtures, rows, counts.indices, np.concatenate([likeliest for _, likeliest in parts]))


def _infer_some(counts: Sparse, topics: Sparse, prior: float) -> tuple[Sparse, np.ndarray]:
    """Works on one entry for each term of a passage and each topic that has that term."""
    shape, entries = (counts.shape[0], topics.shape[1]), topics[counts.indices]
    if not counts.nnz:
        return csr(1, [], [], shape), np.zeros(0, dtype=np.int64)
    sizes, chances = np.diff(entries.indptr), entries.data.astype(np.float64)
    rows = np.repeat(np.repeat(np.arange(shape[0]), np.diff(counts.indptr)), sizes)
    places, place_of = np.unique(rows * shape[1] + entries.indices, return_inverse=True)
    expected = np.ones(len(places))
    for _ in range(_ROUNDS):
        shares = chances * np.exp(scipy.special.digamma(prior + expected))[place_of]
        shares *= np.repeat(counts.data / np.add.reduceat(shares, entries.indptr[:-1]), sizes)
        expected, entries.data = np.bincount(place_of, shares), shares
    highest = np.flatnonzero(entries.data == np.repeat(np.maximum.reduceat(entries.data, entries.indptr[:-1]), sizes))
    likeliest = entries.indices[highest[np.searchsorted(highest, entries.indptr[:-1])]]
    return csr(expected, *np.divmod(places, shape[1]), shape), likeliest
