"""What citations say of each verse whatever the query: how well known it is, and which verses go with it."""

import numpy as np

from .citing import Citing, grouping
from .corpus import Corpus
from .vectors import Sparse, prune_rows, rounded, scale_rows

_LINKS = 12


def priors_of(corpus: Corpus, citing: Citing) -> dict[str, np.ndarray]:
    by_document = grouping(citing.document_of, len(corpus.contexts)) @ citing.short
    priors = {
        "popularity": citing.shares.sum(axis=0),
        "short-citations": citing.short.sum(axis=0),
        "citing-documents": np.bincount(by_document.indices, minlength=len(corpus.canon)),
        "cited-with-next": citing.joins.sum(axis=0),
        "topic-popularity": citing.topics.sum(axis=0),
        "links": np.diff(corpus.crossrefs.indptr),
    }
    return {f"profile.prior.{name}": np.asarray(prior, dtype=np.float32) for name, prior in priors.items()}


def links_of(corpus: Corpus, citing: Citing) -> Sparse:
    """Cross-references, and verses of different chapters that one paragraph cites together."""
    short = scale_rows(citing.short, np.maximum(citing.short.sum(axis=1), 1) ** -0.5)
    together = (short.T @ short).tocoo()
    chapter_of = corpus.canon.chapter_of
    together.data[chapter_of[together.row] == chapter_of[together.col]] = 0
    together = together.tocsr()
    damped = scale_rows(together, 1 / np.sqrt(together.power(2).sum(axis=1) + 1))
    return rounded(prune_rows(corpus.crossrefs + damped, _LINKS))
