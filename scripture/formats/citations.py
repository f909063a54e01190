"""Finds the citations of a document's blocks and of their notes."""

from collections.abc import Sequence
from dataclasses import replace

from ..blocks import Block, Citation
from ..canon import Canon
from ..references import ReferenceFinder

_SHORT_NOTE = 200


def with_citations(blocks: Sequence[Block], title: str, canon: Canon | None) -> tuple[Block, ...]:
    """A bare "verse 12" in a note continues the text or the note before it. In the text, it never continues a note."""
    in_text, in_notes = ReferenceFinder(canon, title), ReferenceFinder(canon, title)
    has_notes = any(block.notes for block in blocks)
    known: dict[str, list[Citation]] = {}
    cited = []
    for block in blocks:
        citations = _found(block.text, in_text, False)
        if citations and has_notes:
            in_notes.find(block.text)
        for note in dict.fromkeys(block.notes):
            if len(note) <= _SHORT_NOTE or note not in known:  # one long note may have many marks
                known[note] = _found(note, in_notes, True)
            citations += known[note]
        cited.append(replace(block, citations=tuple(citations)))
    return tuple(cited)


def _found(text: str, finder: ReferenceFinder, in_note: bool) -> list[Citation]:
    return [Citation(text[each.start : each.end], p, in_note) for each in finder.find(text) for p in each.passages]
