"""Lays strings and sparse matrices out as plain arrays, so that a library is memory-mapped and nothing is pickled."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy

from .vectors import Sparse

Arrays = Mapping[str, np.ndarray]

_MANY_ENTRIES = 250_000
"""Above this, SciPy's faster product repays the time that it spends checking its arguments."""


def pack_strings(name: str, strings: Iterable[str]) -> dict[str, np.ndarray]:
    """Strings as UTF-8 lines. A line break inside one becomes a space."""
    lines = "".join(string.replace("\n", " ") + "\n" for string in strings)
    return {name: np.frombuffer(lines.encode(errors="replace"), dtype=np.uint8)}


def unpack_strings(arrays: Arrays, name: str) -> list[str]:
    return arrays[name].tobytes().decode().split("\n")[:-1]


class Strings:
    """Packed strings, each decoded only when it is asked for."""

    def __init__(self, arrays: Arrays, name: str) -> None:
        self._bytes = arrays[name]
        self._starts = np.concatenate([[0], np.flatnonzero(self._bytes == ord("\n")) + 1])

    def __getitem__(self, row: int) -> str:
        return self._bytes[self._starts[row] : self._starts[row + 1] - 1].tobytes().decode()


def pack_sparse(name: str, matrix: Sparse) -> dict[str, np.ndarray]:
    matrix = matrix.tocsr()
    matrix.sort_indices()
    return {
        f"{name}.starts": matrix.indptr.astype(np.int32, copy=False),
        f"{name}.indices": matrix.indices.astype(np.int32, copy=False),
        f"{name}.weights": matrix.data.astype(np.float32, copy=False),
    }


@dataclass(frozen=True)
class SparseRows:
    """A sparse matrix as it is stored. A plain query reads it without SciPy, whose import takes half a second."""

    starts: np.ndarray
    indices: np.ndarray
    weights: np.ndarray
    columns: int

    @classmethod
    def of(cls, matrix: Sparse) -> "SparseRows":
        return cls.unpack(pack_sparse("", matrix), "", matrix.shape[1])

    @classmethod
    def unpack(cls, arrays: Arrays, name: str, columns: int) -> "SparseRows":
        return cls(arrays[f"{name}.starts"], arrays[f"{name}.indices"], arrays[f"{name}.weights"], columns)

    @cached_property
    def matrix(self) -> Sparse:
        shape = (len(self.starts) - 1, self.columns)
        return scipy.sparse.csr_array((self.weights, self.indices, self.starts), shape=shape, copy=False)

    def each(self, rows: np.ndarray) -> list[tuple[np.ndarray, np.ndarray]]:
        """The columns and weights of each of `rows`."""
        spans = map(slice, self.starts[rows].tolist(), self.starts[rows + 1].tolist())
        return [(self.indices[span], self.weights[span]) for span in spans]

    def weighted_sum(self, rows: np.ndarray, factors: np.ndarray) -> np.ndarray:
        lengths, total = self.starts[rows + 1] - self.starts[rows], np.zeros(self.columns, dtype=np.float32)
        if lengths.sum() > _MANY_ENTRIES:
            return self.matrix[rows].T @ factors
        if len(rows):
            columns, weights = map(np.concatenate, zip(*self.each(rows), strict=True))
            np.add.at(total, columns, weights * np.repeat(factors.astype(np.float32), lengths))
        return total
