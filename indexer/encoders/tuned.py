"""A tuned encoder is kept as what changed in the stock one's file, which is a fifth of its size."""

import hashlib
import lzma
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ...scripture.downloads import checksum
from ..durable import replace_file

CHANGES = "encoder.changes"
"""The name of the changes among a library's arrays."""


@dataclass(frozen=True)
class Tuning:
    fingerprint: str
    stock: str
    """The fingerprint of the encoder that was tuned."""
    changes: Callable[[], np.ndarray]
    """Called only where the tuned file has not been made yet."""

    def made(self, models: Path) -> Path | None:
        """The tuned file, if `models` has it whole."""
        path = self._path(models)
        return path if path.is_file() and checksum(path).startswith(self.fingerprint) else None

    def model(self, stock: Path, models: Path) -> Path:
        """The tuned file, made in `models` once. If `stock` is another model, that comes back, and is refused later."""
        path = self._path(models)
        if stock == path or (checksum(stock).startswith(self.stock) and self.made(models)):
            return path
        tuned = apply_changes(stock.read_bytes(), self.changes())
        if fingerprint_of(tuned) != self.fingerprint:
            return stock
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, tuned)
        return path

    def _path(self, models: Path) -> Path:
        return models / "tuned" / f"{self.fingerprint}.onnx"


def changes_between(stock: bytes, tuned: bytes) -> np.ndarray:
    """Each byte's difference, modulo 256. They repeat nothing, so the coder is set to count bytes and not to search."""
    differences = np.frombuffer(tuned, np.uint8) - np.frombuffer(stock, np.uint8)
    coder = {"id": lzma.FILTER_LZMA2, "preset": 4, "lc": 0, "pb": 0, "dict_size": 4096}
    return np.frombuffer(lzma.compress(differences.data, filters=[coder]), np.uint8)


def apply_changes(stock: bytes, changes: np.ndarray) -> bytes:
    differences = np.frombuffer(lzma.decompress(changes.data), np.uint8)
    return (np.frombuffer(stock, np.uint8) + differences).tobytes() if len(stock) == len(differences) else stock


def fingerprint_of(model: bytes) -> str:
    return hashlib.sha256(model).hexdigest()[:16]
