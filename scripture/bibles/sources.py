"""Finds the files in a folder or an archive, and tells each one's format from its content."""

import hashlib
import re
from functools import partial
from pathlib import Path

from .. import limits
from ..archives import Archive, gunzip, is_gzip, is_litter, is_zip
from ..errors import InputError
from ..files import base_name, decode_text, read_bytes, split_lines
from ..markup import local_name, parse_xml
from .entries import DuplicateError, Reading
from .lines import verse_lines
from .osis import read_osis
from .prose import read_prose
from .records import json_rows
from .rows import read_rows
from .sword import Files, is_module_description, module_settings, read_sword
from .tables import table_of
from .usfm import is_usfm, read_usfm
from .usx import read_usx
from .zefania import read_zefania

_XML = re.compile(r"\s*<(?:\?xml|!--|!doctype|(?:\w+:)?(?:usx|usfx|osis|xmlbible|bible|html)\b)", re.I)
_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*[\[{"\]])')
_OFFICE_PARTS = ("[Content_Types].xml", "mimetype", "Index/Document.iwa")
_PLAIN = "Save it as plain text, or a table as CSV."
_OTHER_PROGRAMS = {
    b"%PDF": f"a PDF. {_PLAIN}",
    b"{\\rtf": f"in RTF. {_PLAIN}",
    b"\xd0\xcf\x11\xe0": f"an old or locked Word or Excel file. {_PLAIN}",
    b"SQLite format": "a database. Export its table of verses as CSV.",
}
_MOST_SKIPPED = 20


def read_source(path: Path) -> Reading:
    if module := _installed_module(path):
        return read_sword(module, str(path))
    if path.is_dir():
        return _read_all(_folder(path, path), str(path), _Budget(str(path)), 0)
    return _read_file(read_bytes(path), str(path), _Budget(str(path)), 0)


class _Budget:
    """What may still be unpacked. Archives inside an archive share one limit."""

    def __init__(self, name: str) -> None:
        self._name, self.left = name, limits.UNPACKED_SIZE

    def spend(self, size: int) -> None:
        self.left -= size
        if self.left < 0:
            raise limits.unpacks_too_large(self._name)


def _folder(folder: Path, root: Path) -> dict[str, partial[bytes]]:
    files = {file.relative_to(root).as_posix(): file for file in sorted(folder.rglob("*")) if file.is_file()}
    return {member: partial(read_bytes, file) for member, file in files.items() if not is_litter(member)}


def _installed_module(path: Path) -> Files | None:
    """The files of a SWORD module that is named by its `.conf` file, or by the folder of its text."""
    path = path.absolute()
    if is_module_description(path.as_posix()):
        descriptions = [path]
    elif path.is_dir() and any(path.glob("[on]t.?[zs][vs]")):
        descriptions = [file for root in path.parents for file in (root / "mods.d").glob("*.conf")]
    else:
        return None
    for file in descriptions:
        root = file.parents[1]
        data = (root / module_settings(read_bytes(file), str(file)).get("datapath", "modules")).resolve()
        if data.is_relative_to(root.resolve()) and (file == path or data == path.resolve()):
            return _folder(data, root.resolve()) | {f"mods.d/{file.name}": partial(read_bytes, file)}
    raise InputError(f"{path} is only part of a SWORD module. Name the folder or the zip that holds its mods.d.")


def _read_all(files: Files, name: str, budget: _Budget, depth: int) -> Reading:
    if any(map(is_module_description, files)):
        return read_sword(files, name)
    readings, skipped, seen = {}, [], set()
    for member in sorted(files, key=lambda member: re.sub(r"\d+", lambda number: number[0].zfill(9), member)):
        try:
            data = files[member]()
            if (digest := hashlib.sha1(data).digest()) not in seen:  # copies count once
                seen.add(digest)
                readings[member] = _read_file(data, f"{name}/{member}", budget, depth)
        except InputError as error:
            if isinstance(error, DuplicateError) or budget.left < 0 or len(files) == 1:
                raise
            skipped.append(f"Skipped: {error}")
    # Beside a Bible, plain prose is its README or its licence. So it is beside a Bible that could not be read.
    has_verses = any(reading.entries and not reading.is_prose for reading in readings.values())
    whole = Reading(is_prose=not has_verses)
    for member, reading in readings.items():
        is_about = re.match(r"(?i)readme|licen[cs]e|copying|copyright|copr\b", Path(member).name)
        if reading.is_prose and (has_verses or is_about):
            skipped.append(f"Skipped: {name}/{member} holds no verses.")
        else:
            whole.add(_apart(reading, whole) if reading.is_prose else reading)
    if not files:
        skipped.append("There are no files in it.")
    more = [f"Skipped {len(skipped) - _MOST_SKIPPED:,} more files."] if len(skipped) > _MOST_SKIPPED else []
    whole.notes += skipped[:_MOST_SKIPPED] + more
    return whole


def _apart(work: Reading, others: Reading) -> Reading:
    """Two volumes with one title become Title and Title2."""
    for book in [book for book in work.names if book in others.names]:
        free = next(f"{book}{n}" for n in range(2, len(others.names) + 2) if f"{book}{n}" not in others.names)
        del work.names[book]
        work.names[free] = [free]
        for entry in work.entries:
            entry.book = free if entry.book == book else entry.book
    return work


def _read_file(data: bytes, name: str, budget: _Budget, depth: int) -> Reading:
    if is_gzip(data) or is_zip(data):
        return _read_archive(data, name, budget, depth + 1)
    for signature, what in _OTHER_PROGRAMS.items():
        if data.startswith(signature):
            raise InputError(f"{name} is {what}")
    # Without its zero bytes and its BOM, the start of an XML file looks the same in every encoding.
    if _XML.match(data[:400].replace(b"\0", b"").decode("ascii", "ignore")):
        return _read_xml(data, name)
    text, title = decode_text(data, name), base_name(Path(name))
    ending = Path(name.lower().removesuffix(".gz")).suffix
    if not text.strip():
        return Reading()
    if is_usfm(text) or ending in (".usfm", ".sfm"):
        return read_usfm(text, name)
    if _JSON.match(text) or ending in (".json", ".jsonl"):
        return read_rows(json_rows(text, name), title)
    lines = split_lines(text)
    rows = table_of(lines, name, declared=ending in (".csv", ".tsv"))
    rows = verse_lines(lines, name, title) if rows is None else rows
    return read_prose(text, name, title) if rows is None else read_rows(rows, title)


def _read_archive(data: bytes, name: str, budget: _Budget, depth: int) -> Reading:
    if depth > limits.ARCHIVE_DEPTH:
        raise InputError(f"{name} is packed more than the limit of {limits.ARCHIVE_DEPTH} times over. Unpack it.")
    if is_gzip(data):
        data = gunzip(data, name)
        budget.spend(len(data))
        return _read_file(data, name, budget, depth)
    archive = Archive(data, name)
    if any(part in archive for part in _OFFICE_PARTS):
        raise InputError(f"{name} is a document or a spreadsheet. {_PLAIN}")
    budget.spend(archive.size)
    members = {member: partial(archive.read, member) for member in archive.names if not is_litter(member)}
    return _read_all(members, name, budget, depth)


def _read_xml(data: bytes, name: str) -> Reading:
    root = parse_xml(data, name)
    kind = local_name(root.tag).lower()
    readers = {"usx": read_usx, "usfx": read_usx, "osis": read_osis, "xmlbible": read_zefania, "bible": read_zefania}
    if kind not in readers:
        raise InputError(f"{name} is <{kind[:40]}>, and not USX, USFX, OSIS or Zefania. {_PLAIN}")
    return readers[kind](root, name)
