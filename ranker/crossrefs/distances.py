"""How Lund et al. (2019, §2.2 and §2.3) compare two passages: four distances, and three counts of matches."""

from collections.abc import Callable

import numpy as np

from ...indexer.vectors import Sparse, csr, unit_sparse_rows
from .pairs import Scores, dot_scores
from .topics import Assignments


def cosine(mixtures: Sparse) -> Scores:
    """One less the cosine distance."""
    return dot_scores(unit_sparse_rows(mixtures))


def euclidean(mixtures: Sparse) -> Scores:
    """One less the distance, as a share of the greatest that two mixtures can have. So are the next two."""
    products, squares = dot_scores(mixtures), mixtures.power(2).sum(axis=1)

    def scores(rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        halved = squares[rows, None] / 2 + squares[columns] / 2 - products(rows, columns)
        return 1 - np.sqrt(np.maximum(halved, 0))

    return scores


def cityblock(mixtures: Sparse) -> Scores:
    """Of two mixtures that sum to 1, this is the weight that they have in common."""
    return _row_by_row(mixtures, lambda topics, weights, theirs, _: np.minimum(theirs, weights).sum(axis=0))


def chebyshev(mixtures: Sparse) -> Scores:
    size, depth = mixtures.shape[0], np.diff(mixtures.indptr).max() + 1
    entries = mixtures.tocoo()
    order = np.lexsort((-entries.data, entries.row))
    places = (np.arange(entries.nnz) - mixtures.indptr[entries.row], entries.row)
    ranked_topics, ranked_weights = np.full((depth, size), -1), np.zeros((depth, size), dtype=np.float32)
    ranked_topics[places], ranked_weights[places] = entries.col[order], entries.data[order]

    def line(topics: np.ndarray, weights: np.ndarray, theirs: np.ndarray, run: slice) -> np.ndarray:
        ours = np.zeros(mixtures.shape[1] + 1, dtype=bool)
        ours[topics] = True
        # Outside this passage's topics, the widest gap is the other's heaviest topic that this one lacks.
        lacked, pending = ranked_weights[0, run].copy(), np.flatnonzero(ours[ranked_topics[0, run]])
        for rank in range(1, depth):
            if not len(pending):
                break
            lacked[pending] = ranked_weights[rank, run][pending]
            pending = pending[ours[ranked_topics[rank, run][pending]]]
        return 1 - np.maximum(np.abs(theirs - weights).max(axis=0, initial=0), lacked)

    return _row_by_row(mixtures, line)


def _row_by_row(mixtures: Sparse, line: Callable[[np.ndarray, np.ndarray, np.ndarray, slice], np.ndarray]) -> Scores:
    """`line` gets a passage's topics and weights, and the weights that a run of other passages give those topics."""
    by_topic = mixtures.T.tocsr().toarray()

    def scores(rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        run, lines = slice(columns[0], columns[-1] + 1), []
        for first, last in zip(mixtures.indptr[rows], mixtures.indptr[rows + 1], strict=True):
            topics = mixtures.indices[first:last]
            lines.append(line(topics, mixtures.data[first:last, None], by_topic[topics, run], run))
        return np.array(lines)[:, columns - columns[0]]

    return scores


DISTANCES = {"cosine": cosine, "euclidean": euclidean, "cityblock": cityblock, "chebyshev": chebyshev}


def word_matches(counts: Sparse) -> Scores:
    return dot_scores(counts.sign())


def topic_matches(assigned: Assignments) -> Scores:
    return _matches(assigned, assigned.topics)


def topic_word_matches(assigned: Assignments) -> Scores:
    """Counts the words that both passages have, and have under the same topic."""
    return _matches(assigned, assigned.terms.astype(np.int64) << 32 | assigned.topics)


def _matches(assigned: Assignments, keys: np.ndarray) -> Scores:
    distinct, columns = np.unique(keys, return_inverse=True)
    return word_matches(csr(1, assigned.rows, columns, (assigned.mixtures.shape[0], len(distinct))))
