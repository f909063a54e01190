"""The two sources that can be named instead of a file. Their books are downloaded once, from pinned commits."""

import os
from collections.abc import Collection, Sequence
from pathlib import Path

from ...scripture.books import BOOKS
from ...scripture.downloads import Download, fetch
from ...scripture.errors import DownloadError, InputError
from ...scripture.progress import Progress, tracked
from .robinson import FILE_NAMES
from .sources import read_source
from .tags import SourceWord

MIRROR_VARIABLE = "VERSEWISE_EDITIONS_URL"
_HOST = "https://raw.githubusercontent.com"
_FOLDERS = {
    "tr": "byztxt/greektext-textus-receptus/7fd4d02c3e5adebd379ebfbc824040820dde10fc/parsed",
    "wlc": "openscriptures/morphhb/d0b5c35da03fda1cf37e80ccdaa0cf432963a60d/wlc",
}
EDITIONS = {
    "tr": {book: f"{name}.UTR" for book, name in FILE_NAMES.items()},
    "wlc": {book.id: f"{book.id}.xml" for book in BOOKS.values() if book.volume == "Old Testament"},
}


def read_sources(
    given: Sequence[str | Path], books: Collection[str], folder: Path, progress: Progress
) -> dict[str, list[SourceWord]]:
    """Each is a path or an edition's name. Where two have a verse, the first counts."""
    source: dict[str, list[SourceWord]] = {}
    for each in given:
        name, path = str(each).lower(), Path(each).expanduser()
        is_edition = name in EDITIONS and not path.exists()
        source = (_read_edition(name, books, folder, progress) if is_edition else read_source(path)) | source
    return source


def _read_edition(name: str, books: Collection[str], folder: Path, progress: Progress) -> dict[str, list[SourceWord]]:
    """No checksums are known, so a file must hold nearly all its verses."""
    url = f"{os.environ.get(MIRROR_VARIABLE, _HOST).rstrip('/')}/{_FOLDERS[name]}"
    # One book of the text calls for its whole testament, since tagged text in the other books teaches too.
    files = EDITIONS[name] if EDITIONS[name].keys() & set(books) else {}
    source: dict[str, list[SourceWord]] = {}
    for book in tracked(files, f"Getting the source {name}", progress):
        path = fetch(Download(f"{url}/{files[book]}", files[book]), folder / name)
        try:
            verses = read_source(path)
        except InputError:
            verses = {}
        if len(verses) < 0.98 * sum(BOOKS[book].chapter_lengths):
            path.unlink()
            raise DownloadError(f"{url}/{files[book]} came damaged or cut off. Check the connection and try again.")
        source |= verses
    return source
