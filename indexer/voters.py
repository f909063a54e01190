"""The citing paragraphs and topics that a library keeps one by one, to vote for their verses."""

import json
from dataclasses import dataclass

import numpy as np
import scipy

from .arrays import Arrays, pack_sparse, pack_strings, unpack_strings
from .citing import Citing
from .corpus import Corpus
from .vectors import Sparse, prune_rows, rounded
from .views import Level

WORD_VIEWS: dict[Level, str] = {"paragraphs": "votes", "topics": "topic-votes"}
"""Each level's sparse view. Its dense one has the same name, ending in `-dense`."""

_PARAGRAPH_TERMS, _LEAST_VOTE = 48, 0.02


@dataclass(frozen=True)
class Voters:
    terms: Sparse
    cites: Sparse
    works: list[str]
    """The JSON of each document or topic."""
    work_of: np.ndarray
    texts: list[str]
    citations: np.ndarray

    def __len__(self) -> int:
        return len(self.work_of)

    def __add__(self, others: "Voters") -> "Voters":
        return Voters(
            scipy.sparse.vstack([self.terms, others.terms], format="csr"),
            scipy.sparse.vstack([self.cites, others.cites], format="csr"),
            self.works + others.works,
            np.concatenate([self.work_of, others.work_of + len(self.works)]),
            self.texts + others.texts,
            np.concatenate([self.citations, others.citations]),
        )

    def pack(self, level: Level) -> dict[str, np.ndarray]:
        """All but the terms, which are a view."""
        arrays = pack_sparse(f"{level}.cites", rounded(self.cites)) | pack_strings(f"{level}.works", self.works)
        if level == "paragraphs":
            arrays |= pack_strings("paragraphs.text", self.texts)
            arrays["paragraphs.citations"] = self.citations.astype(np.int32)
        return arrays | {f"{level}.work": self.work_of.astype(np.int32)}

    @classmethod
    def unpack(cls, arrays: Arrays, level: Level, terms: Sparse, cites: Sparse) -> "Voters":
        work_of = arrays[f"{level}.work"]
        texts = unpack_strings(arrays, f"{level}.text") if f"{level}.text" in arrays else [""] * len(work_of)
        citations = arrays.get(f"{level}.citations", np.zeros(len(work_of)))
        return cls(terms, cites, unpack_strings(arrays, f"{level}.works"), work_of, texts, citations)


def voters_of(corpus: Corpus, citing: Citing) -> dict[Level, tuple[Voters, np.ndarray]]:
    """For each level, its voters and their rows among the corpus's vectors."""
    return {"paragraphs": _paragraphs(corpus, citing), "topics": _topics(corpus, citing)}


def _paragraphs(corpus: Corpus, citing: Citing) -> tuple[Voters, np.ndarray]:
    contexts = corpus.flat_contexts
    voting = np.flatnonzero([context.votes for context in contexts])
    cites = (citing.tight + citing.about)[voting]
    cites.data[cites.data < _LEAST_VOTE] = 0
    cites.eliminate_zeros()
    kept = np.flatnonzero(np.diff(cites.indptr))
    rows = voting[kept]
    cited_in, work_of = np.unique(citing.document_of[rows], return_inverse=True)
    documents = [corpus.sources.documents[number] for number in cited_in.tolist()]
    works = [{"title": d.title or d.id, "source": d.source, "author": d.author, "year": d.year} for d in documents]
    texts, citations = [contexts[row].printed for row in rows], np.array([len(contexts[row].citations) for row in rows])
    terms = prune_rows(corpus.context_rows[rows], _PARAGRAPH_TERMS)
    return Voters(terms, cites[kept], list(map(json.dumps, works)), work_of, texts, citations), kept


def _topics(corpus: Corpus, citing: Citing) -> tuple[Voters, np.ndarray]:
    rows = np.flatnonzero(np.diff(citing.topics.indptr))
    works = [json.dumps({"title": corpus.sources.topics[row].name, "source": "topics"}) for row in rows.tolist()]
    texts, citations = [""] * len(rows), np.zeros(len(rows))
    return Voters(corpus.topic_rows[rows], citing.topics[rows], works, np.arange(len(rows)), texts, citations), rows
