"""Reads drafts, and the documents that a library learns from: single files in any format, and folders of them."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from .archives import is_litter
from .blocks import SPLITS, Block, Citation, Document, hashed_split, stable_hash
from .canon import Canon
from .errors import InputError
from .files import base_name, read_bytes
from .formats.detection import KINDS, check_kind, read_prose
from .formats.json_lines import is_json_lines, read_json_lines
from .formats.prose import document_of
from .formats.remembered import read_remembered
from .progress import Progress, silent, tracked

__all__ = [
    "SPLITS",
    "Block",
    "Citation",
    "Document",
    "Scan",
    "hashed_split",
    "parse_document",
    "read_document",
    "read_document_bytes",
    "read_documents",
    "scan_documents",
    "stable_hash",
]


@dataclass(frozen=True)
class Scan:
    documents: list[Document]
    skipped: list[tuple[Path, str]]
    """Each file that could not be read, or is a copy of another, with a reason that names it."""


@dataclass(frozen=True)
class _File:
    path: Path
    folder: Path | None
    """The folder that was given, unless the file itself was."""


def parse_document(data: bytes, name: str, canon: Canon | None = None) -> Document:
    """The document in a file's content. `name` helps to tell the format, and stands in errors; no file is opened."""
    if not is_json_lines(data, name):
        return document_of(read_prose(data, name), name, canon)
    first, *others = read_json_lines(data, name, base_name(Path(name)), canon)
    if others:
        raise InputError(f"{name} holds {1 + len(others)} documents. Give a file with one draft.")
    return first


def read_document(path: str | Path, canon: Canon | None = None) -> Document:
    return parse_document(read_document_bytes(Path(path)), str(path), canon)


def read_document_bytes(path: Path) -> bytes:
    if path.suffix.lower() == ".pages" and path.is_dir():
        check_kind(str(path))
    return read_bytes(path)


def scan_documents(
    paths: Sequence[str | Path], canon: Canon | None = None, progress: Progress = silent, cache: Path | None = None
) -> Scan:
    """The documents of files and folders, each once. A bad file is an error only if it was named itself.

    The text of PDFs, which are slow to read, is kept in the folder `cache`.
    """
    read, skipped = _read_all(paths, canon, progress, cache)
    # Of a sermon's copies, the one with the most citations has kept its footnotes, and "x" is older than "x (2)".
    best: dict[tuple[str, str], tuple[Document, Path]] = {}
    for document, path, key in read:
        if key not in best or _worth(document) > _worth(best[key][0]):
            best[key] = document, path
    copies = Counter((path, best[key][1]) for document, path, key in read if best[key][0] is not document)
    sizes = Counter(path for _, path, _ in read)
    for (path, original), count in copies.items():
        what = f"{path} is a copy of" if sizes[path] == 1 else f"{path}: {count} of its documents are already in"
        skipped.append((path, f"{what} {original}."))
    return Scan(_with_distinct_ids([each for each, _, key in read if best[key][0] is each]), skipped)


def read_documents(paths: Sequence[str | Path]) -> list[Document]:
    """Every document of these files and folders, copies too. `scan_documents` also says what it passed over."""
    read, skipped = _read_all(paths, None, silent, None)
    for path, reason in skipped:
        if is_json_lines(b"", path.name):
            raise InputError(reason)
    return [document for document, _, _ in read]


def _worth(document: Document) -> tuple[int, int]:
    return sum(len(block.citations) for block in document.blocks), -len(document.id)


def _with_distinct_ids(documents: list[Document]) -> list[Document]:
    """Two folders may each hold an `easter.docx`. The later one gets its folder's name too."""
    first: dict[str, str] = {}
    return [
        each if first.setdefault(each.id, each.source) == each.source else replace(each, id=f"{each.source}/{each.id}")
        for each in documents
    ]


def _read_all(
    paths: Sequence[str | Path], canon: Canon | None, progress: Progress, cache: Path | None
) -> tuple[list[tuple[Document, Path, tuple[str, str]]], list[tuple[Path, str]]]:
    """Each document with its file and what its copies share; and the files that gave none."""
    read, skipped, fruitful = [], [], set()
    given = list(dict.fromkeys(map(Path, paths)))
    files = [file for path in given for file in _files(path, skipped)]
    for file in tracked(files, "Reading documents", progress):
        try:
            read += [(document, file.path, key) for document, key in _read_file(file, canon, cache)]
            fruitful.add(file.folder or file.path)
        except InputError as error:
            if file.folder is None:
                raise
            skipped.append((file.path, str(error)))
    for folder in given:
        if folder not in fruitful:
            reasons = [reason for path, reason in skipped if path.is_relative_to(folder)]
            advice = " ".join(reasons[:3]) or f"Name a folder of {KINDS} files, or of .jsonl files."
            raise InputError(f"{folder} holds no document that can be read. {advice}")
    return read, skipped


def _files(path: Path, skipped: list[tuple[Path, str]]) -> Iterator[_File]:
    if not path.is_dir() or path.suffix.lower() == ".pages":
        yield _File(path, None)
        return

    def refused(error: OSError) -> None:
        skipped.append((Path(error.filename), f"{error.filename} is not yours to read. Change its permissions."))

    found = []
    for parent, folders, names in os.walk(path, onerror=refused):
        bundles = [name for name in folders if name.lower().endswith(".pages")]  # a Mac shows each as one file
        folders[:] = [name for name in folders if not is_litter(name) and name not in bundles]
        found += [Path(parent, name) for name in names + bundles if not is_litter(name)]
    yield from (_File(file, path) for file in sorted(found))


def _read_file(file: _File, canon: Canon | None, cache: Path | None) -> list[tuple[Document, tuple[str, str]]]:
    path, name = file.path, str(file.path)
    if file.folder:
        check_kind(name)  # by its name, so that a sermon's recording is never loaded
        if not path.is_file():
            raise InputError(f"{path} is not a regular file, or is a link to one that is gone. Copy the file here.")
    data = read_document_bytes(path)
    if is_json_lines(data, name):
        # In a reference work, many entries say only "See Moses", so the title counts too.
        return [(each, (each.fingerprint, each.title)) for each in read_json_lines(data, name, base_name(path), canon)]
    document = document_of(read_remembered(data, name, cache), name, canon)
    if file.folder:
        names = (path.relative_to(file.folder).as_posix(), file.folder.resolve().name)
        relative, source = (each.encode(errors="replace").decode() for each in names)
        document = replace(document, id=relative, source=source)
    return [(document, (document.fingerprint, ""))]
