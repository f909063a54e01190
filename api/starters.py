"""Unpacks a starter on first use, and packs one after a rebuild. A starter holds figures, and no verse text."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from importlib import resources
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from ..indexer.archive import read_archive, read_notes, write_archive
from ..indexer.arrays import pack_strings, unpack_strings
from ..indexer.disk import DamagedError
from ..indexer.embedded import EmbeddedStore
from ..indexer.manifest import Manifest
from ..indexer.profile import Profile
from ..indexer.views import SparseView, unpack_view
from ..scripture.canon import Canon
from ..scripture.errors import LibraryError
from ..scripture.progress import Progress, silent
from .home import Home

if TYPE_CHECKING:
    from ..scripture.translations import Translation

STARTERS = {"bible": ("web", "kjv", "asv"), "lds": ("kjv",)}
"""Each starter's translations."""
DEFAULT_LIBRARY = "bible"

_MADE_ON_FIRST_USE = ("text.", "view.phrases.", "view.nearby.")


def starters_folder() -> Path:
    return Path(str(resources.files("versewise.starters")))


def starter_translations(name: str, home: Home, progress: Progress = silent) -> "list[Translation]":
    # A query on a starter that is set up needs none of the readers.
    from ..scripture.packaged import packaged_verses
    from ..scripture.standard_works import standard_works
    from ..scripture.translations import Translation

    if name == "lds":
        return [Translation("kjv", standard_works(home.cache / "downloads", progress))]
    return [Translation(translation, packaged_verses(translation)) for translation in STARTERS[name]]


def starter_manifest(name: str) -> Manifest:
    with _reading(name):
        return Manifest.from_json(read_notes(starters_folder() / f"{name}.1.zip"))


def starter_rankers(name: str) -> Profile:
    """As much of a starter as another library needs to borrow its rankers."""
    return Profile(starter_manifest(name), _read(name, "ranker."))


def open_starter(name: str, home: Home, progress: Progress = silent) -> EmbeddedStore:
    """Unpacks the starter first if the home has no copy, a damaged one, or that of another release."""
    manifest, step = starter_manifest(name), f"Setting up {name}, once"
    try:
        if store := _unpacked(manifest, home):
            return store
    except DamagedError as error:
        step = f"Setting up {name} again, since {error.cause}"
    with home.shelf.writing(name):
        with suppress(DamagedError):
            if store := _unpacked(manifest, home):  # another first run did it while this one waited
                return store
        home.shelf.save(manifest, _complete(name, home, step, progress))
    return home.shelf.open(name)


def _unpacked(manifest: Manifest, home: Home) -> EmbeddedStore | None:
    store = home.shelf.open(manifest.name) if home.shelf.holds(manifest.name) else None
    return store if store and store.manifest.build == manifest.build else None


def _complete(name: str, home: Home, step: str, progress: Progress) -> dict[str, np.ndarray]:
    from ..indexer.direct import nearby_view, phrases_view

    progress(step, 0, 4)
    translations = starter_translations(name, home, progress)
    progress(step, 1, 4)
    arrays = _read(name)
    progress(step, 2, 4)
    canon = Canon(unpack_strings(arrays, "profile.verses"))
    texts = [[translation.verses.get(verse, "") for verse in canon.ids] for translation in translations]
    for number, verses in enumerate(texts):
        arrays |= pack_strings(f"text.{number}", verses)
    arrays |= phrases_view(texts).pack("phrases")
    progress(step, 3, 4)
    tfidf = unpack_view(arrays, "tfidf", len(canon))
    assert isinstance(tfidf, SparseView)
    arrays |= nearby_view(tfidf, canon).pack("nearby")
    progress(step, 4, 4)
    return arrays


def _read(name: str, prefix: str = "") -> dict[str, np.ndarray]:
    with _reading(name):
        parts = [read_archive(path, lambda array: array.startswith(prefix)) for path in _files(name, starters_folder())]
    return parts[0] | parts[1]


def _files(name: str, folder: Path) -> list[Path]:
    return [folder / f"{name}.{part}.zip" for part in (1, 2)]


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except (FileNotFoundError, zipfile.BadZipFile, zlib.error, EOFError):
        raise LibraryError(
            f"The {name} starter in {starters_folder()} is missing or cut off. Install Versewise again."
        ) from None


def pack_starter(store: EmbeddedStore, folder: Path) -> list[Path]:
    """Writes two files, the dense views in the second, so that each stays well under 40 MB."""
    left_out = (*_MADE_ON_FIRST_USE, "paragraphs.text")
    kept = {name: array for name, array in store.arrays.items() if not name.startswith(left_out)}
    dense = {name: array for name, array in kept.items() if name.endswith(".rows")}
    notes = replace(store.manifest, starter=True).to_json()
    folder.mkdir(parents=True, exist_ok=True)
    files = _files(store.manifest.name, folder)
    write_archive(files[0], {name: array for name, array in kept.items() if name not in dense}, notes)
    write_archive(files[1], dense, notes)
    return files
