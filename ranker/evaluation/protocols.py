"""Turns held-out documents into queries with their right answers."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ...indexer.contexts import QuotationRemover, contexts_of
from ...indexer.weights import SHORT_PASSAGE, citation_matrix, spread_matrix, thesis_share, thesis_weights
from ...indexer.words import WORD
from ...scripture.canon import Canon
from ...scripture.documents import Block, Document
from ...scripture.references import remove_printed
from ..examples import MOST_GOLD

PROTOCOLS = ("drafts", "thesis")
_LEAST_WORDS = 20


@dataclass(frozen=True)
class Case:
    id: str
    document: int
    text: str
    gold: np.ndarray
    """Verses, in canon order."""
    gains: np.ndarray


@dataclass
class Cases:
    cases: list[Case] = field(default_factory=list)
    citations: int = 0
    skipped: list[str] = field(default_factory=list)
    """The cited passages that lie outside the canon, once for each citation."""

    def count(self, document: Document, canon: Canon) -> None:
        passages = [citation.passage for block in document.blocks for citation in block.citations]
        self.citations += len(passages)
        self.skipped += [passage for passage in passages if not canon.rows(passage)]


def thesis_cases(documents: Sequence[Document], canon: Canon, strip: bool) -> Cases:
    """Each context is a query. Its gold is all that its document cites, with the thesis's weights as gains."""
    found = Cases()
    for number, document in enumerate(documents):
        found.count(document, canon)
        contexts = contexts_of(document, canon)
        cites = citation_matrix(contexts, len(canon), thesis_share)
        if not cites.nnz:
            continue
        gold = np.unique(cites.indices)
        gains = (spread_matrix([contexts], thesis_weights).T @ cites[:, gold]).toarray()
        opening = [name for name, text in (("title", document.title), ("kicker", document.kicker)) if text]
        names = [*opening, *range(len(document.blocks))]
        found.cases += [
            Case(f"{document.id}#{name}", number, context.text if strip else context.printed, gold, row)
            for name, context, row in zip(names, contexts, gains, strict=True)
            if context.printed
        ]
    return found


def draft_cases(documents: Sequence[Document], canon: Canon, unquote: QuotationRemover, quoting: bool) -> Cases:
    """A paragraph without its references and, unless `quoting`, its quotations. Its gold is its own short citations."""
    found = Cases()
    for number, document in enumerate(documents):
        found.count(document, canon)
        for place, block in enumerate(document.blocks):
            gold = _short_citations(block, canon)
            if not 1 <= len(gold) <= MOST_GOLD:
                continue
            with_quotations = remove_printed(block.text, (c.text for c in block.citations if not c.in_note))
            draft = unquote(with_quotations)
            if len(WORD.findall(draft)) >= _LEAST_WORDS:
                text = with_quotations if quoting else draft
                found.cases.append(Case(f"{document.id}#{place}", number, text, gold, np.ones(len(gold))))
    return found


def _short_citations(block: Block, canon: Canon) -> np.ndarray:
    passages = (canon.rows(citation.passage) for citation in block.citations)
    return np.unique([row for rows in passages if len(rows) <= SHORT_PASSAGE for row in rows])
