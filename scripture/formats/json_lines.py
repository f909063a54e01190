"""Reads JSON Lines: many documents in one file, with their citations marked or not."""

import re
from collections.abc import Iterator
from typing import Any

from ..blocks import SPLITS, Block, Citation, Document
from ..canon import Canon
from ..errors import InputError
from ..files import decode_text, parse_record, split_lines
from .citations import with_citations

_RECORD = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*"')


def is_json_lines(data: bytes, name: str) -> bool:
    name = name.lower().removesuffix(".gz")
    return name.endswith((".jsonl", ".ndjson")) or (bool(_RECORD.match(data)) and not name.endswith(".gdoc"))


def read_json_lines(data: bytes, name: str, source: str, canon: Canon | None) -> Iterator[Document]:
    count = 0
    for number, line in enumerate(split_lines(decode_text(data, name)), 1):
        if line.strip():
            try:
                yield _document(parse_record(line), source, canon)
            except ValueError as error:
                raise InputError(f"{name}, line {number}: {error}. docs/libraries.md gives the format.") from None
            count += 1
    if not count:
        raise InputError(f"{name} holds no documents. It needs one JSON object on each line.")


def _document(record: dict[str, Any], source: str, canon: Canon | None) -> Document:
    split = _string(record, "split").lower() or None
    if split and split not in SPLITS:
        raise ValueError(f"its split is {split!r}, and must be train, validation or test")
    if "blocks" not in record:
        raise ValueError('it has no "blocks"')
    given = _objects(record, "blocks")
    blocks = tuple(map(_block, given))
    fields = {name: _string(record, name) for name in ("title", "author", "date", "kicker")}
    if not all("citations" in block for block in given):
        found = zip(given, blocks, with_citations(blocks, fields["title"], canon), strict=True)
        blocks = tuple(marked if "citations" in block else unmarked for block, marked, unmarked in found)
    name = _string(record, "id") or f"{source}/{Document('', blocks).fingerprint}"
    return Document(name, blocks, **fields, source=source, declared_split=split)


def _block(record: dict[str, Any]) -> Block:
    if not isinstance(record.get("text"), str):
        raise ValueError('a block has no "text"')
    citations = tuple(
        Citation(_string(cited, "text"), _string(cited, "passage"), cited.get("note") is not None)
        for cited in _objects(record, "citations")
    )
    is_heading = _string(record, "kind").lower() == "heading"
    return Block(_string(record, "text"), is_heading, citations, _string(record, "about"), _notes(record))


def _notes(record: dict[str, Any]) -> tuple[str, ...]:
    notes = record.get("notes")
    texts = [note for note in notes if isinstance(note, str)] if isinstance(notes, list) else []
    return tuple(_string({"note": note}, "note") for note in texts)


def _objects(record: dict[str, Any], key: str) -> list[dict[str, Any]]:
    items = record.get(key) or []
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise ValueError(f'its "{key}" must be a list of objects')
    return items


def _string(record: dict[str, Any], key: str) -> str:
    value = record.get(key)
    if isinstance(value, list | dict):
        raise ValueError(f'its "{key}" must be a string')
    # JSON can spell half of a surrogate pair, which no file can hold.
    return "" if value is None else str(value).strip().encode(errors="replace").decode()
