"""Libraries on disk. One is built beside the old, and swapped in by replacing a pointer file."""

import json
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from ..scripture.errors import InputError, LibraryError
from .arrays import Arrays
from .durable import durable, replace_file
from .embedded import EmbeddedStore
from .manifest import Manifest

_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,63}")
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


class DamagedError(LibraryError):
    """A library's files are missing or cut off."""

    def __init__(self, name: str, cause: str) -> None:
        super().__init__(f"The library {name!r} is damaged: {cause}. Build it again with `versewise index {name} …`.")
        self.cause = cause


def check_name(name: str) -> str:
    """A name that is safe for a folder on any system, and for an index in OpenSearch."""
    folded = name.strip().lower()
    if not _NAME.fullmatch(folded) or _RESERVED_ON_WINDOWS.fullmatch(folded):
        raise InputError(f"{name!r} can't name a library. Use letters, digits, - and _, as in `our-sermons`.")
    return folded


class Shelf:
    """The folder that holds all libraries."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def names(self) -> list[str]:
        return sorted(pointer.parent.name for pointer in self.folder.glob("*/current"))

    def holds(self, name: str) -> bool:
        return (self.folder / name / "current").is_file()

    def manifest(self, name: str) -> Manifest:
        with self._reading(name):
            return _read_manifest(self._current(name))[0]

    def open(self, name: str) -> EmbeddedStore:
        with self._reading(name):
            while True:
                build = self._current(name)
                try:
                    return _open_build(build)
                except FileNotFoundError:
                    if self._current(name) == build:  # otherwise a new build took its place meanwhile
                        raise

    @contextmanager
    def writing(self, name: str) -> Iterator[None]:
        """Holds the right to write a library. The system lets go of it if the process dies."""
        from filelock import FileLock  # it loads asyncio, which a query can do without

        (self.folder / name).mkdir(parents=True, exist_ok=True)
        with FileLock(self.folder / name / "lock"):
            yield

    def save(self, manifest: Manifest, arrays: Arrays) -> None:
        """Call it while `writing`. Until its last step, the old library is the one that opens."""
        folder = self.folder / manifest.name
        self._clear(folder, keep=self._current(manifest.name) if self.holds(manifest.name) else None)
        build = folder / f"build-{os.urandom(6).hex()}"
        try:
            build.mkdir()
            sizes = {}
            for name, array in arrays.items():
                with durable(build / f"{name}.npy") as file:
                    # Not np.save, which reports a full disk without its error number.
                    np.lib.format.write_array_header_1_0(file, _header(array))
                    file.write(np.ascontiguousarray(array).reshape(-1).view(np.uint8).data)
                    sizes[name] = file.tell()
            with durable(build / "manifest.json") as file:
                file.write(json.dumps(manifest.to_json() | {"arrays": sizes}, indent=1).encode())
            replace_file(folder / "current", build.name.encode())
        except OSError:
            shutil.rmtree(build, ignore_errors=True)
            raise
        self._clear(folder, keep=build)

    def remove(self, name: str) -> None:
        with self.writing(name):
            (self.folder / name / "current").unlink()
            self._clear(self.folder / name, keep=None)

    def _current(self, name: str) -> Path:
        return self.folder / name / Path((self.folder / name / "current").read_text("utf-8", "replace").strip()).name

    @staticmethod
    def _clear(folder: Path, keep: Path | None) -> None:
        for build in folder.glob("build-*"):
            if build != keep:
                shutil.rmtree(build, ignore_errors=True)  # Windows keeps what a reader has open, until next time

    @contextmanager
    def _reading(self, name: str) -> Iterator[None]:
        try:
            yield
        except (FileNotFoundError, NotADirectoryError, ValueError, KeyError, TypeError, EOFError) as error:
            cause = f"{Path(error.filename).name} is missing" if isinstance(error, OSError) else str(error)
            raise DamagedError(name, cause) from None


def _header(array: np.ndarray) -> dict[str, object]:
    return {"descr": np.lib.format.dtype_to_descr(array.dtype), "fortran_order": False, "shape": array.shape}


def _read_manifest(build: Path) -> tuple[Manifest, dict[str, int]]:
    try:
        record = json.loads((build / "manifest.json").read_bytes())
    except ValueError:
        raise ValueError("manifest.json is cut off") from None
    return Manifest.from_json(record), record["arrays"]


def _open_build(build: Path) -> EmbeddedStore:
    manifest, sizes = _read_manifest(build)
    arrays = {}
    for name, size in sizes.items():
        path = build / f"{name}.npy"
        if path.stat().st_size != size:
            raise ValueError(f"{path.name} is cut off")
        arrays[name] = np.asarray(np.load(path, mmap_mode="r", allow_pickle=False))
    return EmbeddedStore(manifest, arrays)
