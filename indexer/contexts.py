"""Turns citing documents into contexts: stretches of text, each with the verses that it cites."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from ..scripture.canon import Canon
from ..scripture.documents import Block, Document
from ..scripture.references import Reference, find_references, strip_references
from .words import QUOTED, WORD

ABOUT_WEIGHT = 0.5
"""What expounding a passage counts for, where citing it counts 1."""

_CLAUSE_WORDS, _CLAUSE_LEAST = 40, 6
_LONG_WORDS, _GIST_WORDS = 160, 100
_SENTENCE_END = re.compile(r"[.!?][”’\"']?\s+(?=[A-Z“\"])")
_LISTING = re.compile(r"\b(?:See also|parallel)\b")
_RUN = 5


@dataclass(frozen=True, slots=True)
class Cited:
    """One citation, inside the canon."""

    rows: tuple[int, ...]
    clause: str
    """The words that lead up to it, where it stands in the text."""


@dataclass(frozen=True, slots=True)
class Context:
    """A paragraph, heading, title or kicker."""

    printed: str
    text: str
    """The same without its references."""
    caption: str
    """Its document's title and its nearest heading: in a reference work, the meaning is often only there."""
    section: int
    is_heading: bool = False
    citations: tuple[Cited, ...] = ()
    about: tuple[int, ...] = ()
    about_weight: float = 0.0

    @property
    def gist(self) -> str:
        """What the encoder reads. A long paragraph blurs into its mean, so it gives only its citing clauses."""
        words = self.text.split()
        if len(words) > _LONG_WORDS:
            clauses = " ".join(dict.fromkeys(cited.clause for cited in self.citations)).split()
            words = (clauses if len(clauses) >= _CLAUSE_WORDS // 2 else words)[:_GIST_WORDS]
        return " ".join([self.caption, *words]).strip()

    @property
    def votes(self) -> bool:
        """Whether it says enough about particular verses to be kept one by one."""
        return bool(self.citations) or self.about_weight >= ABOUT_WEIGHT / 2


def contexts_of(document: Document, canon: Canon) -> list[Context]:
    """The title and kicker, which make a section of their own, and then a context for each block.

    A heading opens a section and belongs to it (Mathias 2019, §4.2.2).
    """
    title, heading, section = without_references(document.title, canon), "", 1
    opening = [text for text in (document.title, document.kicker) if text]
    contexts = [Context(text, without_references(text, canon), "", 0, text == document.title) for text in opening]
    sharing = Counter(block.about for block in document.blocks)
    for block in document.blocks:
        references = find_references(block.text, canon)
        text = _block_text(block, references)
        if block.is_heading:
            heading, section = text, section + 1
        parts = dict.fromkeys(
            [title] if block.is_heading or heading.casefold() == title.casefold() else [title, heading]
        )
        caption = " ".join(f"{part.rstrip('.')}." for part in parts if part)
        about = tuple(canon.rows(block.about))
        weight = ABOUT_WEIGHT / sharing[block.about] if about else 0.0
        cited = _cited(block, references, canon)
        contexts.append(Context(block.text, text, caption, section, block.is_heading, cited, about, weight))
    return contexts


def without_references(text: str, canon: Canon) -> str:
    return strip_references(text, find_references(text, canon))


def _block_text(block: Block, references: list[Reference]) -> str:
    text = strip_references(block.text, references)
    for printed in sorted({cited.text for cited in block.citations if not cited.in_note}, key=len, reverse=True):
        if printed and printed in text:  # a form that the parser doesn't know
            text = strip_references(re.sub(rf"(?<!\w){re.escape(printed)}(?!\w)", " ", text), [])
    return " ".join(re.sub(r"(?:\s+[;,])+", " ", _LISTING.sub(" ", text)).split()) if block.citations else text


def _cited(block: Block, references: list[Reference], canon: Canon) -> tuple[Cited, ...]:
    blanked = block.text
    for reference in references:
        blanked = blanked[: reference.start].ljust(reference.end) + blanked[reference.end :]
    cited, cursor = [], 0
    for citation in block.citations:
        if rows := canon.rows(citation.passage):
            place = -1 if citation.in_note or not citation.text else block.text.find(citation.text, cursor)
            cursor = max(cursor, place)
            cited.append(Cited(tuple(rows), _last_clause(blanked[max(0, place - 400) : place]) if place > 0 else ""))
    return tuple(cited)


def _last_clause(text: str) -> str:
    words: list[str] = []
    for sentence in reversed(_SENTENCE_END.split(_LISTING.sub(" ", text))):
        words = [word for word in WORD.findall(sentence) if not word.isdigit()] + words
        if len(words) >= _CLAUSE_LEAST:
            break
    return " ".join(words[-_CLAUSE_WORDS:])


class QuotationRemover:
    """Leaves of a paragraph what its writer had before finding the verse."""

    def __init__(self, verses: Iterable[str]) -> None:
        self._runs = {run for verse in verses for run in _runs(verse)}

    def __call__(self, text: str) -> str:
        """`text` without its quoted spans, and without any run of five words that a verse has."""
        text = QUOTED.sub(" ", text)
        spans = [word.span() for word in WORD.finditer(text)]
        letters = list(text)
        for first, run in enumerate(_runs(text)):
            if run in self._runs:
                start, end = spans[first][0], spans[first + _RUN - 1][1]
                letters[start:end] = " " * (end - start)
        return " ".join("".join(letters).split())


def _runs(text: str) -> list[int]:
    words = [word.lower().replace("’", "'") for word in WORD.findall(text)]
    return [hash(tuple(words[first : first + _RUN])) for first in range(len(words) - _RUN + 1)]
