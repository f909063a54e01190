"""Packs arrays tightly into zip files, for the starters and for a cluster's copy of a profile."""

import io
import json
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import IO

import numpy as np

from .arrays import Arrays

_ASCENDING = (".indices", ".starts", ".keys")


def write_archive(file: Path | IO[bytes], arrays: Arrays, notes: dict[str, object], level: int = 6) -> None:
    """Index arrays are stored as differences, and every array byte plane by byte plane: both compress far better."""
    shapes = {name: [array.dtype.str, array.shape] for name, array in arrays.items()}
    with zipfile.ZipFile(file, "w") as archive:

        def add(name: str, content: bytes) -> None:
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, level)

        add("contents.json", json.dumps({"notes": notes, "shapes": shapes}).encode())
        for name, array in arrays.items():
            flat = np.ascontiguousarray(array).ravel()
            if name.endswith(_ASCENDING):
                flat = np.diff(flat, prepend=flat.dtype.type(0))
            add(name, flat.view(np.uint8).reshape(-1, flat.itemsize).T.tobytes())


def read_notes(path: Path) -> dict:
    with zipfile.ZipFile(path) as archive:
        return json.loads(archive.read("contents.json"))["notes"]


def read_archive(file: Path | bytes, wanted: Callable[[str], bool] = lambda name: True) -> dict[str, np.ndarray]:
    arrays = {}
    with zipfile.ZipFile(io.BytesIO(file) if isinstance(file, bytes) else file) as archive:
        for name, (kind, shape) in json.loads(archive.read("contents.json"))["shapes"].items():
            if wanted(name):
                planes = np.frombuffer(archive.read(name), np.uint8).reshape(np.dtype(kind).itemsize, -1)
                flat = np.ascontiguousarray(planes.T).reshape(-1).view(kind)
                arrays[name] = (np.cumsum(flat, dtype=kind) if name.endswith(_ASCENDING) else flat).reshape(shape)
    return arrays
