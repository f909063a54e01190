"""Arithmetic on whole matrices of vectors, dense and sparse."""

from typing import Any, TypeAlias

import numpy as np
import scipy  # it loads scipy.sparse on first use

Sparse: TypeAlias = Any
"""A SciPy sparse array. SciPy's own annotations lose the type after almost any operation."""


def unit_rows(matrix: np.ndarray) -> np.ndarray:
    """Each row at unit length, in float32. A row of zeros stays so."""
    matrix = np.asarray(matrix, dtype=np.float32)
    return matrix / np.maximum(np.linalg.norm(matrix, axis=-1, keepdims=True), 1e-12)


def quantize(matrix: np.ndarray, steps: int = 127) -> tuple[np.ndarray, np.ndarray]:
    """Rows of int8 within ±`steps`, and the scale that restores each."""
    scales = (np.abs(matrix).max(axis=1, initial=0) / steps).astype(np.float32)
    return np.rint(matrix / np.maximum(scales, 1e-20)[:, None]).astype(np.int8), scales


def round_bits(values: np.ndarray, bits: int) -> np.ndarray:
    """float32 values with only `bits` significant bits, which compress well."""
    fractions, exponents = np.frexp(np.asarray(values, dtype=np.float32))
    return np.ldexp(np.rint(fractions * 2**bits) / 2**bits, exponents).astype(np.float32)


def rounded(matrix: Sparse) -> Sparse:
    """A copy with the four significant bits that a library keeps of a weight."""
    copy = matrix.tocsr().copy()
    copy.data = round_bits(copy.data, 4)
    return copy


def csr(values: Any, rows: Any, columns: Any, shape: tuple[int, int]) -> Sparse:
    """A float32 sparse matrix. Values given for one place add up."""
    places = (np.asarray(rows, dtype=np.int32), np.asarray(columns, dtype=np.int32))
    return scipy.sparse.csr_array(
        (np.broadcast_to(np.asarray(values, dtype=np.float32), len(places[0])), places), shape
    )


def scale_rows(matrix: Sparse, factors: np.ndarray) -> Sparse:
    scaled = matrix.tocsr().astype(np.float32)
    scaled.data *= np.repeat(factors.astype(np.float32), np.diff(scaled.indptr))
    scaled.eliminate_zeros()
    return scaled


def unit_sparse_rows(matrix: Sparse) -> Sparse:
    return scale_rows(matrix, 1 / np.maximum(np.sqrt(matrix.power(2).sum(axis=1)), 1e-12))


def prune_rows(matrix: Sparse, keep: int | np.ndarray) -> Sparse:
    """Only the `keep` largest values of each row."""
    pruned = matrix.tocsr().copy()
    limits = np.broadcast_to(keep, pruned.shape[0])
    for row in np.flatnonzero(np.diff(pruned.indptr) > limits):
        values = pruned.data[pruned.indptr[row] : pruned.indptr[row + 1]]
        values[np.argpartition(-values, limits[row])[limits[row] :]] = 0
    pruned.eliminate_zeros()
    return pruned


def distinct(values: np.ndarray) -> np.ndarray:
    """As np.unique, which is slower on a short array, and first imports numpy.ma."""
    ordered = np.sort(values)
    return np.concatenate([ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]])


def best_rows(scores: np.ndarray, count: int) -> np.ndarray:
    """The places of the `count` highest scores above zero, best first. Ties break by place."""
    # np.partition crawls on many equal scores. The best of each column bound the cut from below as well.
    depth = len(scores) // (4 * count)
    floor = np.sort(scores[: depth * 4 * count].reshape(depth, -1).max(axis=0))[-count] if depth else 0
    rows = np.flatnonzero(scores >= floor if floor > 0 else scores > 0)
    return rows[np.argsort(-scores[rows], kind="stable")[:count]]
