"""The bytes of a row in doc values, and the parameters of a query, as score.painless reads them."""

import base64
from typing import Any

import numpy as np

from ..indexer.views import SparseVector, Vector

_ENTRY = np.dtype([("key", "<i4"), ("weight", "<f4")])
_MIDDLE, _STEPS = 0x5000, 0x3FFF


def pack_entries(keys: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """A sparse row is its keys in order, each followed by its weight."""
    entries = np.empty(len(keys), dtype=_ENTRY)
    entries["key"], entries["weight"] = keys, weights
    return entries


def unpack_entries(encoded: str) -> tuple[np.ndarray, np.ndarray]:
    entries = np.frombuffer(base64.b64decode(encoded + "=="), dtype=_ENTRY)
    return entries["key"], entries["weight"]


def pack_dense(rows: np.ndarray, scales: np.ndarray) -> np.ndarray:
    """A dense row is its scale, and then a byte for each dimension."""
    return np.hstack([scales.astype("<f4")[:, None].view(np.uint8), rows.view(np.uint8)])


def encode(packed: np.ndarray) -> str:
    return base64.b64encode(packed.tobytes()).decode()


def script_query(view: str, vector: Vector) -> dict[str, Any]:
    """Numbers only: nothing that a user typed reaches a script or a query as text."""
    if isinstance(vector, SparseVector):
        return {"field": f"packed_{view}", "keys": vector.keys.tolist(), "weights": vector.weights.tolist()}
    # Painless unboxes each item of a list, but reads a string's characters at full speed. So each dimension
    # travels as one character, with 15 bits of precision.
    step = max(float(np.abs(vector).max()), 1e-20) / _STEPS
    letters = (np.rint(vector / step) + _MIDDLE).astype("<u2").tobytes().decode("utf-16-le")
    return {"field": f"packed_{view}", "letters": letters, "middle": _MIDDLE, "step": step}
