"""Writes a document as light Markdown, escaping only what would otherwise be read as markup."""

import re
from itertools import pairwise

from ..blocks import Block, Document
from .markdown import parser, tamed

_INLINE = re.compile(r"[\\`*_\[\]~]|<(?=\S)|&(?=#?\w+;)|\^(?=\[)")
_OPENING = re.compile(r"#{1,6}(?= |$)|>|[-+*](?= |$)|(?=[-_*= ]{3,}$)[-_*=]|`{3}|~{3}")
_NUMBERED = re.compile(r"^(\d{1,9})([.)](?: |$))")
_CLOSING_HASHES = re.compile(r" (#+)$")
_TAG = re.compile(r"(?<!\\)((?:\\\\)*)<(?=[A-Za-z/!?])(?!https?://[^\s<>]*>)")
_PAIRING = re.compile(r"[*_`~<\\]")
_SHORT_NOTE = 200


def escaped(text: str, surely: bool = False) -> str:
    """One line of Markdown that reads as just this text. `surely` escapes even the signs that are harmless here."""
    if _INLINE.search(text):
        read = [(each.type, each.content) for each in parser(False).parseInline(tamed(text))[0].children or []]
        if surely or read != [("text", text)] or "[^" in text or (text.startswith("[") and "]:" in text):
            text = _INLINE.sub(r"\\\g<0>", text)
    return "\\" + text if _OPENING.match(text) else _NUMBERED.sub(r"\1\\\2", text)


def without_tags(markdown: str) -> str:
    """The same Markdown, with any HTML in it made plain text."""
    return _TAG.sub(r"\1\\<", markdown)


class MarkdownWriter:
    """Numbers the notes of the blocks that it is given."""

    def __init__(self) -> None:
        self._notes: list[str] = []
        self._long_notes: dict[str, int] = {}

    def block(self, block: Block) -> str:
        places = [0, *(block.note_places or [len(block.text)] * len(block.notes)), len(block.text)]
        parts = [" ".join(block.text[start:end].splitlines()) for start, end in pairwise(places)]
        # A sign before a mark could pair with one after it.
        surely = len(parts) > 1 and any(_PAIRING.search(part) or part.count("[") != part.count("]") for part in parts)
        text = escaped(parts[0], surely)
        for note, part in zip(block.notes, parts[1:], strict=True):
            # Straight after a mark, a bracket would make a link of it, and a colon a definition.
            text = text.removesuffix("^") + "\\^" if text.endswith("^") else text
            text += f"[^{self._number(note)}]" + re.sub(r"^[(:]", r"\\\g<0>", escaped(part, surely))
        if block.is_heading:
            return "#" * min(block.level or 1, 6) + " " + _CLOSING_HASHES.sub(r" \\\1", text)
        return f"{block.marker} {text}" if block.marker else text

    def notes(self) -> list[str]:
        return [f"[^{number}]: {escaped(' '.join(note.split()))}" for number, note in enumerate(self._notes, 1)]

    def _number(self, note: str) -> int:
        """Each "Ibid." is a note of its own. A long note that is marked twice is written once."""
        if note not in self._long_notes:
            self._notes.append(note)
            if len(note) > _SHORT_NOTE:
                self._long_notes[note] = len(self._notes)
        return self._long_notes.get(note, len(self._notes))


def write_markdown(document: Document) -> str:
    writer = MarkdownWriter()
    blocks = [writer.block(block) for block in document.blocks]
    return "\n\n".join([*blocks, *writer.notes()]) + "\n"
