"""Keeps every vector that an encoder gave, so that a rebuild encodes only what is new."""

import hashlib
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import numpy as np

from ...scripture.errors import LibraryError
from ...scripture.progress import Progress, silent
from ..vectors import quantize, unit_rows
from . import Encoder, EncoderName

FORMAT = 1
_BATCH = 256


class VectorCache:
    """Vectors are kept as int8 directions, and a new one comes back just as a kept one would."""

    def __init__(self, encoder: Encoder, name: EncoderName, folder: Path, progress: Progress = silent) -> None:
        self.encoder, self.name, self._progress = encoder, name, progress
        self.path = folder / f"{encoder.fingerprint}.v{FORMAT}.sqlite"

    def encode(self, texts: Sequence[str], step: str) -> np.ndarray:
        if not texts:
            return self.encoder.encode([""])[:0]
        self.path.parent.mkdir(parents=True, exist_ok=True)
        keys = [text_key(text) for text in texts]
        try:
            with closing(sqlite3.connect(self.path, timeout=120)) as database:
                vectors = self._vectors(database, dict(zip(keys, texts, strict=True)), step)
        except sqlite3.Error as error:
            advice = "Free some space" if "full" in str(error) else "Delete that file"
            raise LibraryError(f"The vector cache {self.path} failed: {error}. {advice}, and try again.") from None
        return unit_rows(np.frombuffer(b"".join(map(vectors.__getitem__, keys)), np.int8).reshape(len(keys), -1))

    def _vectors(self, database: sqlite3.Connection, texts: dict[bytes, str], step: str) -> dict[bytes, bytes]:
        database.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB NOT NULL)")
        keys = list(texts)
        vectors: dict[bytes, bytes] = {}
        for start in range(0, len(keys), _BATCH):
            batch = keys[start : start + _BATCH]
            marks = ",".join("?" * len(batch))
            vectors.update(database.execute(f"SELECT key, vector FROM vectors WHERE key IN ({marks})", batch))
        new = [key for key in keys if key not in vectors]
        for start in range(0, len(new), _BATCH):
            self._progress(step, start, len(new))
            batch = new[start : start + _BATCH]
            rows = quantize(self.encoder.encode([texts[key] for key in batch]))[0]
            encoded = {key: row.tobytes() for key, row in zip(batch, rows, strict=True)}
            with database:
                database.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", encoded.items())
            vectors.update(encoded)
        if new:
            self._progress(step, len(new), len(new))
        return vectors


def as_cached(vectors: np.ndarray) -> np.ndarray:
    """Vectors as the cache would give them back, so that `recommend` and `evaluate` rank a text alike."""
    return unit_rows(quantize(vectors)[0])


def text_key(text: str) -> bytes:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=12).digest()
