"""A view is a matrix with a row for each verse, chapter or voter, and the space that a query meets it in."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
import scipy

from .arrays import Arrays, SparseRows, pack_sparse
from .vectors import Sparse, quantize

Level = Literal["verses", "chapters", "paragraphs", "topics"]
VOTER_LEVELS: tuple[Level, ...] = ("paragraphs", "topics")
ENCODED_SPACES = ("meaning", "sentence")
DENSE_SPACES = (*ENCODED_SPACES, "thesis-twc")

_BLOCK = 1024


@dataclass(frozen=True)
class Signal:
    """What a view is for. `nearest` is how many of its best rows a query takes, as candidates or as voters."""

    level: Level
    space: str
    family: str
    nearest: int
    meaning: str

    @property
    def is_dense(self) -> bool:
        return self.space in DENSE_SPACES

    @property
    def needs_encoder(self) -> bool:
        return self.space in ENCODED_SPACES


RANKER_VIEWS = {
    "bm25": Signal("verses", "counts", "direct", 50, "its own words (BM25)"),
    "tfidf": Signal("verses", "tfidf", "direct", 0, "its own words (TF-IDF)"),
    "pairs": Signal("verses", "pairs", "direct", 15, "pairs of its words"),
    "phrases": Signal("verses", "phrases", "direct", 15, "its exact phrases"),
    "dense": Signal("verses", "meaning", "direct", 0, "its meaning"),
    "nearby": Signal("verses", "salient", "surroundings", 20, "the words of the verses around it"),
    "chapter": Signal("chapters", "salient", "surroundings", 0, "the words in and about its chapter"),
    "tight": Signal("verses", "salient", "contexts", 100, "the words that writers cite it with"),
    "tight-dense": Signal("verses", "meaning", "contexts", 0, "the meaning of what cites it"),
    "wc": Signal("verses", "salient", "contexts", 0, "the words of whole works that cite it (WC-QRM)"),
    "topical": Signal("verses", "salient", "contexts", 20, "the topics that list it"),
    "transformed": Signal("verses", "meaning", "transformed", 60, "its meaning, put as writers would"),
    "votes": Signal("paragraphs", "salient", "votes", 100, "paragraphs with like words cite it"),
    "votes-dense": Signal("paragraphs", "meaning", "votes", 100, "paragraphs of like meaning cite it"),
    "topic-votes": Signal("topics", "salient", "votes", 30, "topics with like words list it"),
    "topic-votes-dense": Signal("topics", "meaning", "votes", 30, "topics of like meaning list it"),
}
THESIS_VIEWS = {
    "tfidf-direct": Signal("verses", "thesis-direct", "thesis", 0, "its own words (TF-IDF)"),
    "tfidf-c": Signal("verses", "thesis-contexts", "thesis", 0, "the words of its contexts (C-QRM)"),
    "tfidf-wc": Signal("verses", "thesis-contexts", "thesis", 0, "the words of its weighted contexts (WC-QRM)"),
    "tfidf-twc": Signal("verses", "thesis-twc", "thesis", 0, "its words, transformed (TWC-QRM)"),
    "dense-direct": Signal("verses", "sentence", "thesis", 0, "its meaning"),
    "dense-c": Signal("verses", "sentence", "thesis", 0, "the meaning of its contexts (C-QRM)"),
    "dense-wc": Signal("verses", "sentence", "thesis", 0, "the meaning of its weighted contexts (WC-QRM)"),
    "dense-twc": Signal("verses", "sentence", "thesis", 0, "its meaning, transformed (TWC-QRM)"),
}
VIEWS = RANKER_VIEWS | THESIS_VIEWS


@dataclass(frozen=True)
class SparseVector:
    keys: np.ndarray
    """Sorted, and each once."""
    weights: np.ndarray


Vector = SparseVector | np.ndarray


@dataclass(frozen=True)
class SparseView:
    """Stored by key, as an inverted index: `inverted` has a row for each of `keys`."""

    keys: np.ndarray
    inverted: SparseRows

    @property
    def postings(self) -> Sparse:
        return self.inverted.matrix

    @classmethod
    def of(cls, matrix: Sparse, keys: np.ndarray | None = None) -> "SparseView":
        """From a matrix with a column for each of `keys`, or for each term."""
        postings = scipy.sparse.csr_array(matrix.T, dtype=np.float32)
        used = np.flatnonzero(np.diff(postings.indptr))
        return cls((used if keys is None else keys[used]).astype(np.int32), SparseRows.of(postings[used]))

    def scores(self, vector: Vector) -> np.ndarray:
        assert isinstance(vector, SparseVector)
        places, present = self._places(vector)
        return self.inverted.weighted_sum(places, vector.weights[present])

    def shared(self, vector: SparseVector, rows: np.ndarray) -> list[dict[int, float]]:
        """For each of `rows`, its weight for each key that it shares with `vector`."""
        places, present = self._places(vector)
        keys = vector.keys[present]
        weights = self.postings[places][:, rows].toarray().T
        return [{int(keys[n]): float(row[n]) for n in np.flatnonzero(row)} for row in weights]

    def by_row(self, columns: int = 2**31 - 1) -> Sparse:
        """The view with a row for each verse, and a column for each key."""
        rows = self.postings.T.tocsr()
        return scipy.sparse.csr_array((rows.data, self.keys[rows.indices], rows.indptr), (rows.shape[0], columns))

    def _places(self, vector: SparseVector) -> tuple[np.ndarray, np.ndarray]:
        places = np.searchsorted(self.keys, vector.keys)
        present = places < len(self.keys)
        present[present] = self.keys[places[present]] == vector.keys[present]
        return places[present], present

    def pack(self, name: str) -> dict[str, np.ndarray]:
        return pack_sparse(f"view.{name}", self.postings) | {f"view.{name}.keys": self.keys}


@dataclass(frozen=True)
class DenseView:
    """Rows of int8, each with the scale that restores it."""

    rows: np.ndarray
    scales: np.ndarray

    @classmethod
    def of(cls, matrix: np.ndarray, steps: int = 127) -> "DenseView":
        return cls(*quantize(matrix, steps))

    @cached_property
    def matrix(self) -> np.ndarray:
        """In float32, for many queries at once: NumPy has no fast product of integers."""
        return self.rows * self.scales[:, None]

    def scores(self, vector: Vector, rows: np.ndarray | None = None) -> np.ndarray:
        assert isinstance(vector, np.ndarray)
        if rows is not None:
            return (self.rows[rows] @ vector) * self.scales[rows]
        # A block that fits the processor's cache is converted as fast as `matrix` is read, and takes no memory.
        blocks = (self.rows[start : start + _BLOCK] for start in range(0, len(self.rows), _BLOCK))
        return np.concatenate([block.astype(np.float32) @ vector for block in blocks]) * self.scales

    def pack(self, name: str) -> dict[str, np.ndarray]:
        return {f"view.{name}.rows": self.rows, f"view.{name}.scales": self.scales}


View = SparseView | DenseView


def unpack_view(arrays: Arrays, name: str, rows: int) -> View:
    if VIEWS[name].is_dense:
        return DenseView(arrays[f"view.{name}.rows"], arrays[f"view.{name}.scales"])
    return SparseView(arrays[f"view.{name}.keys"], SparseRows.unpack(arrays, f"view.{name}", rows))
