"""Lays strings and sparse matrices out as plain arrays, so that a library is memory-mapped and nothing is pickled."""

from collections.abc import Iterable, Mapping

import numpy as np
from scipy import sparse

from .vectors import Sparse

Arrays = Mapping[str, np.ndarray]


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


def unpack_sparse(arrays: Arrays, name: str, columns: int) -> Sparse:
    starts = arrays[f"{name}.starts"]
    parts = (arrays[f"{name}.weights"], arrays[f"{name}.indices"], starts)
    return sparse.csr_array(parts, shape=(len(starts) - 1, columns), copy=False)
