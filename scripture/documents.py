"""Reads documents that cite scripture, and says which split each belongs to."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from .errors import InputError
from .files import base_name, parse_record, read_lines
from .references import find_references

SPLITS = ("train", "validation", "test")


@dataclass(frozen=True, slots=True)
class Citation:
    text: str
    passage: str
    in_note: bool = False


@dataclass(frozen=True, slots=True)
class Block:
    text: str
    is_heading: bool = False
    citations: tuple[Citation, ...] = ()
    about: str = ""
    """The passage that the block expounds: a weaker citation."""


@dataclass(frozen=True)
class Document:
    id: str
    blocks: tuple[Block, ...]
    title: str = ""
    author: str = ""
    date: str = ""
    kicker: str = ""
    source: str = ""
    declared_split: str | None = None

    @cached_property
    def fingerprint(self) -> str:
        """Knows a document by its words, whatever its id and its file."""
        words = " ".join(word for block in self.blocks for word in block.text.split())
        return hashlib.sha1(words.encode()).hexdigest()[:16]

    @property
    def marks(self) -> tuple[str, str]:
        """What a library remembers of it: its words, and its name, which outlasts a small edit."""
        return self.fingerprint, hashlib.sha1(f"{self.id}\n{self.title}".encode()).hexdigest()[:16]

    @property
    def split(self) -> str:
        return self.declared_split or hashed_split(self.id)

    @property
    def year(self) -> int | None:
        return int(self.date[:4]) if self.date[:4].isdecimal() else None


def stable_hash(name: str) -> int:
    return int(hashlib.sha1(name.encode()).hexdigest(), 16)


def hashed_split(name: str) -> str:
    """70 names in a hundred are train, 15 validation and 15 test, the same on every machine."""
    share = stable_hash(name) % 100
    return "train" if share < 70 else "validation" if share < 85 else "test"


def read_documents(paths: Sequence[str | Path]) -> list[Document]:
    """The documents of JSON Lines files, or of all such files in a folder."""
    return [document for path in paths for file in _files(Path(path)) for document in _read_file(file)]


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = sorted(file for file in path.rglob("*") if file.name.endswith((".jsonl", ".jsonl.gz")))
    if not files:
        raise InputError(f"{path} holds no .jsonl or .jsonl.gz file. Name the files of citing documents.")
    return files


def _read_file(path: Path) -> Iterator[Document]:
    source, count = base_name(path), 0
    for number, line in enumerate(read_lines(path), 1):
        if line.strip():
            try:
                yield _document(parse_record(line), source)
            except ValueError as error:
                raise InputError(f"{path}, line {number}: {error}. docs/libraries.md gives the format.") from None
            count += 1
    if not count:
        raise InputError(f"{path} holds no documents. It needs one JSON object on each line.")


def _document(record: dict[str, Any], source: str) -> Document:
    split = _string(record, "split").lower() or None
    if split and split not in SPLITS:
        raise ValueError(f"its split is {split!r}, and must be train, validation or test")
    if "blocks" not in record:
        raise ValueError('it has no "blocks"')
    blocks = tuple(map(_block, _objects(record, "blocks")))
    fields = {name: _string(record, name) for name in ("title", "author", "date", "kicker")}
    name = _string(record, "id") or f"{source}/{Document('', blocks).fingerprint}"
    return Document(name, blocks, **fields, source=source, declared_split=split)


def _block(record: dict[str, Any]) -> Block:
    if not isinstance(record.get("text"), str):
        raise ValueError('a block has no "text"')
    text = _string(record, "text")
    if "citations" in record:
        citations = [
            Citation(_string(cited, "text"), _string(cited, "passage"), cited.get("note") is not None)
            for cited in _objects(record, "citations")
        ]
    else:
        citations = [Citation(text[r.start : r.end], p) for r in find_references(text) for p in r.passages]
    return Block(text, _string(record, "kind").lower() == "heading", tuple(citations), _string(record, "about"))


def _objects(record: dict[str, Any], key: str) -> list[dict[str, Any]]:
    items = record[key] or []
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise ValueError(f'its "{key}" must be a list of objects')
    return items


def _string(record: dict[str, Any], key: str) -> str:
    value = record.get(key)
    if isinstance(value, list | dict):
        raise ValueError(f'its "{key}" must be a string')
    # JSON can spell half of a surrogate pair, which no file can hold.
    return "" if value is None else str(value).strip().encode(errors="replace").decode()
