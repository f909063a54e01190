"""Keeps what was read from a slow format, under a hash of the file, so that a second build reads only new files."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from .detection import read_prose
from .prose import Paragraph, Piece, Prose

_VERSION = 1
"""Raise it when the reader of PDFs changes. Another version's entries are never opened."""


def read_remembered(data: bytes, name: str, folder: Path | None) -> Prose:
    """An entry that is damaged or can't be written costs only the time to read the file again."""
    if folder is None or not data.startswith(b"%PDF-"):
        return read_prose(data, name)
    entry = folder / f"pdf-{_VERSION}" / f"{hashlib.sha256(data).hexdigest()}.json"
    with suppress(OSError, ValueError, TypeError):
        paragraphs, *about = json.loads(entry.read_bytes())
        return Prose([_paragraph(*each) for each in paragraphs], *about)
    prose = read_prose(data, name)
    paragraphs = [
        [[[piece.text, piece.note and piece.note.text] for piece in each.pieces], each.level, each.marker]
        for each in prose.paragraphs
    ]
    with suppress(OSError):
        entry.parent.mkdir(parents=True, exist_ok=True)
        entry.write_text(json.dumps([paragraphs, prose.title, prose.author, prose.date]), "utf-8")
    return prose


def _paragraph(pieces: list[Any], level: int, marker: str) -> Paragraph:
    return Paragraph(
        tuple(Piece(text, None if note is None else Paragraph.of(note)) for text, note in pieces), level, marker
    )
