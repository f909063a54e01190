"""The citation matrices of a corpus, for the documents and topics that a build may learn from."""

from dataclasses import dataclass, replace

import numpy as np

from .corpus import Corpus
from .vectors import Sparse, csr, scale_rows
from .weights import (
    SHORT_PASSAGE,
    citation_matrix,
    passage_matrix,
    spread_matrix,
    thesis_share,
    thesis_weights,
    tight_share,
    tight_weights,
)


@dataclass(frozen=True)
class Citing:
    """Each matrix has a row for each context (or clause, or topic), and a column for each verse."""

    shares: Sparse
    """With each citation summing to 1, as in the thesis."""
    tight: Sparse
    """Less for each citation of a paragraph that has many."""
    about: Sparse
    short: Sparse
    """1 for each verse of a short citation."""
    joins: Sparse
    """1 for each verse that a short citation takes together with the next."""
    clauses: Sparse
    topics: Sparse
    tight_spread: Sparse
    thesis_spread: Sparse
    document_of: np.ndarray
    context_of_clause: np.ndarray

    def only(self, documents: np.ndarray, topics: np.ndarray) -> "Citing":
        """The same with nothing from the documents and topics that are not marked."""
        kept = documents[self.document_of]
        names = ("shares", "tight", "about", "short", "joins")
        return replace(
            self,
            **{name: scale_rows(getattr(self, name), kept) for name in names},
            clauses=scale_rows(self.clauses, kept[self.context_of_clause]),
            topics=scale_rows(self.topics, topics),
        )


def citing_of(corpus: Corpus) -> Citing:
    contexts, verses = corpus.flat_contexts, len(corpus.canon)
    shape = (len(contexts), verses)
    cited = [(row, citation) for row, context in enumerate(contexts) for citation in context.citations]
    short = [(row, citation.rows) for row, citation in cited if len(citation.rows) <= SHORT_PASSAGE]
    crowding = np.maximum([len(context.citations) for context in contexts], 1) ** -0.3
    about = [(row, c.about, c.about_weight * tight_share(len(c.about))) for row, c in enumerate(contexts) if c.about]
    clauses = [(n, each.rows, tight_share(len(each.rows))) for n, (_, each) in enumerate(cited) if each.clause]
    return Citing(
        shares=citation_matrix(contexts, verses, thesis_share),
        tight=scale_rows(citation_matrix(contexts, verses, tight_share), crowding),
        about=passage_matrix(about, shape),
        short=passage_matrix([(row, rows, 1) for row, rows in short], shape),
        joins=passage_matrix([(row, rows[:-1], 1) for row, rows in short], shape),
        clauses=passage_matrix(clauses, (len(cited), verses)),
        topics=corpus.topic_cites,
        tight_spread=spread_matrix(corpus.contexts, tight_weights),
        thesis_spread=spread_matrix(corpus.contexts, thesis_weights),
        document_of=corpus.document_of,
        context_of_clause=np.array([row for row, _ in cited], dtype=int),
    )


def grouping(group_of: np.ndarray, groups: int) -> Sparse:
    """Groups by members: multiplied by a matrix, it sums the rows of each group."""
    return csr(1, group_of, np.arange(len(group_of)), (groups, len(group_of)))
