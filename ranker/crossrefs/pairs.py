"""Scored pairs of passages, and the search for the best of them a block of rows at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from ...indexer.vectors import Sparse, csr
from ...scripture.progress import Progress, tracked
from .work import Work

Scores = Callable[[np.ndarray, np.ndarray], np.ndarray]
"""Given some rows and some columns, a new float32 matrix with the score of each row against each column."""

_BLOCK_CELLS = 12_000_000
_PAIRS_AT_ONCE = 8192


@dataclass(frozen=True)
class Pairs:
    """Unordered pairs: `left` is the earlier row."""

    left: np.ndarray
    right: np.ndarray
    scores: np.ndarray

    @classmethod
    def of(cls, rows: np.ndarray, others: np.ndarray, scores: np.ndarray) -> "Pairs":
        """In canon order, and each pair once, with the first score given for it."""
        keys, first = np.unique(pair_numbers(rows, others), return_index=True)
        return cls(keys >> 32, keys & 0xFFFFFFFF, scores[first])

    def __len__(self) -> int:
        return len(self.scores)

    def __getitem__(self, chosen: np.ndarray | slice) -> "Pairs":
        return Pairs(self.left[chosen], self.right[chosen], self.scores[chosen])

    def joined(self, other: "Pairs") -> "Pairs":
        return Pairs(*(np.concatenate(both) for both in zip(vars(self).values(), vars(other).values(), strict=True)))

    @property
    def numbers(self) -> np.ndarray:
        return pair_numbers(self.left, self.right)

    def scored(self, scores: np.ndarray) -> "Pairs":
        return Pairs(self.left, self.right, scores.astype(np.float32))

    def best(self, count: int) -> "Pairs":
        """Best first. Ties break in canon order."""
        return self[np.lexsort((self.numbers, -self.scores))[:count]]

    def matrix(self, size: int) -> Sparse:
        """The scores as a symmetric matrix."""
        upper = csr(self.scores, self.left, self.right, (size, size))
        return upper + upper.T

    def products(self, rows: Sparse, others: Sparse = None) -> np.ndarray:
        """For each pair, its left row of `rows` times its right row of `others`. They are dense, or sparse."""
        others = rows if others is None else others
        products = np.zeros(len(self), dtype=np.float32)
        for start in range(0, len(self), _PAIRS_AT_ONCE):
            part = slice(start, start + _PAIRS_AT_ONCE)
            left, right = rows[self.left[part]], others[self.right[part]]
            products[part] = np.vecdot(left, right) if isinstance(left, np.ndarray) else (left * right).sum(axis=1)
        return products


NO_PAIRS = Pairs(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0, np.float32))


def pair_numbers(rows: np.ndarray, others: np.ndarray) -> np.ndarray:
    """One number for each unordered pair."""
    return np.minimum(rows, others).astype(np.int64) << 32 | np.maximum(rows, others)


def cells(matrix: Sparse, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """The values of a sparse matrix at some places."""
    matrix = matrix.tocsr()
    matrix.sum_duplicates()  # sorted columns are searched by bisection
    return matrix[rows, columns] if len(rows) else np.zeros(0, dtype=np.float32)


@dataclass(frozen=True)
class Scope:
    """The pairs that may be proposed: those with one passage on each side. The sides may overlap."""

    work: Work
    sources: np.ndarray
    targets: np.ndarray

    @classmethod
    def whole(cls, work: Work) -> "Scope":
        return cls(work, np.ones(len(work), dtype=bool), np.ones(len(work), dtype=bool))

    def blocks(self, scores: Scores, step: str, progress: Progress, once: bool) -> Iterator[tuple[np.ndarray, ...]]:
        """Rows, their possible partners, and the scores of the two, with minus infinity where they lie too near.

        With `once`, a passage meets only those after it.
        """
        size, sources, targets = max(1, _BLOCK_CELLS // len(self.work)), self.sources, self.targets
        groups = [(sources & ~targets, targets), (targets & ~sources, sources), (sources & targets, sources | targets)]
        blocks = [
            (rows[first : first + size], partners)
            for rows, partners in ((np.flatnonzero(ours), np.flatnonzero(theirs)) for ours, theirs in groups)
            for first in range(0, len(rows), size)
        ]
        start, stop = self.work.surroundings
        for rows, partners in tracked(blocks, step, progress):
            columns = partners[partners > rows[0]] if once else partners
            if len(columns):
                block = scores(rows, columns)
                edges = np.searchsorted(columns, [start[rows] * (not once), stop[rows]])
                for line, first, last in zip(block, *edges, strict=True):
                    line[first:last] = -np.inf
                yield rows, columns, block

    def nearest(self, scores: Scores, count: int, step: str, progress: Progress) -> Pairs:
        """Each passage with its `count` best partners, among those that score above zero."""
        found = [(NO_PAIRS.left, NO_PAIRS.right, NO_PAIRS.scores)]
        for rows, columns, block in self.blocks(scores, step, progress, once=False):
            lines, places = np.nonzero(block >= np.maximum(_floors(block, count), 1e-9)[:, None])
            values = block[lines, places]
            order = np.lexsort((-values, lines))
            kept = order[np.arange(len(order)) - np.searchsorted(lines, lines) < count]
            found.append((rows[lines[kept]], columns[places[kept]], values[kept]))
        return Pairs.of(*map(np.concatenate, zip(*found, strict=True)))

    def best(self, scores: Scores, count: int, step: str, progress: Progress) -> Pairs:
        """The `count` best pairs of all, among those that score above zero."""
        found, floor = NO_PAIRS, 1e-9
        for rows, columns, block in self.blocks(scores, step, progress, once=True):
            if np.count_nonzero(block >= floor) > count:
                floor = np.sort(block[block >= floor])[-count]
            lines, places = np.nonzero(block >= floor)
            found = found.joined(Pairs(rows[lines], columns[places], block[lines, places]))
            if len(found) > 2 * count:
                found = found.best(count)
                floor = found.scores[-1]
        return found.best(count)


def _floors(block: np.ndarray, count: int) -> np.ndarray:
    """For each row, a score that at least `count` of its own reach. It is found as in `best_rows`."""
    depth = block.shape[1] // (4 * count)
    if not depth:
        return np.zeros(len(block), dtype=np.float32)
    return np.sort(block[:, : depth * 4 * count].reshape(len(block), depth, -1).max(axis=1))[:, -count]


def dot_scores(sparse: Sparse, dense: np.ndarray | None = None) -> Scores:
    """Scores two passages by the product of their sparse rows, plus that of their dense ones."""
    postings = sparse.T.tocsr()

    def scores(rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        run = slice(columns[0], columns[-1] + 1) if columns[-1] - columns[0] < len(columns) else columns
        block = (sparse[rows] @ postings).toarray()[:, run]
        if dense is not None:
            block += dense[rows] @ dense[run].T
        return block

    return scores
