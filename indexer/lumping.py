"""Lumps the contexts of each verse into one row."""

import numpy as np
import scipy

from .vectors import Sparse, prune_rows, unit_sparse_rows

_CHUNK = 2000


def lump(weights: Sparse, rows: Sparse, keep: int | np.ndarray, power: float = 1.0) -> Sparse:
    """The weighted sums of `rows`, raised to `power`, at unit length, and cut to their `keep` strongest terms.

    A much-cited verse sums most of the vocabulary, so this works on a few verses at a time.
    """
    weights, limits = weights.tocsr(), np.broadcast_to(keep, weights.shape[0])
    chunks = []
    for start in range(0, weights.shape[0], _CHUNK):
        sums = weights[start : start + _CHUNK] @ rows
        sums.data **= power
        chunks.append(prune_rows(unit_sparse_rows(sums), limits[start : start + _CHUNK]))
    return scipy.sparse.vstack(chunks, format="csr")
