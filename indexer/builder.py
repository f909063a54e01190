"""Builds the ranker's views from a corpus, or from a part of it."""

import uuid
from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
import scipy

from ..scripture.documents import Document
from .arrays import pack_sparse, pack_strings
from .citing import Citing, citing_of
from .corpus import Corpus, Vectors
from .direct import DirectViews, window_matrix
from .embedded import EmbeddedStore
from .encoders import EncoderName
from .lumping import chapter_rows, tight_rows, topical_rows, wc_rows
from .manifest import Manifest
from .priors import links_of, priors_of
from .transformation import learn_transformation
from .vectors import Sparse, rounded, unit_rows
from .views import DenseView, Level, SparseView, View
from .voters import WORD_VIEWS, Voters, voters_of

DENSE_STEPS = 31
"""A dense row's values run from -31 to 31. With the pruning in lumping.py, both starters then fit in 80 MB."""


class Builder:
    """The direct views are built once. What is learned from citations is built again for each part of them."""

    def __init__(self, name: str, corpus: Corpus, encoder: EncoderName | None) -> None:
        self.name, self.corpus, self.encoder = name, corpus, encoder
        self.citing = citing_of(corpus)
        self._texts = corpus.shown_texts
        self._direct = DirectViews.of(corpus)

    def build(self, documents: np.ndarray | None = None, topics: np.ndarray | None = None) -> EmbeddedStore:
        """A library without a ranker, learned from the marked documents and topics, or from all."""
        corpus, sources = self.corpus, self.corpus.sources
        documents = np.ones(len(sources.documents), dtype=bool) if documents is None else documents
        citing = self.citing.only(documents, np.ones(len(sources.topics), dtype=bool) if topics is None else topics)
        learned = [document for document, kept in zip(sources.documents, documents, strict=True) if kept]
        levels = voters_of(corpus, citing)
        voters: dict[Level, Voters] = {level: each for level, (each, _) in levels.items() if len(each)}

        matrices = self._lumped(citing) | {WORD_VIEWS[level]: each.terms for level, each in voters.items()}
        matrices |= {"topical": topical_rows(voters["topics"])} if "topics" in voters else {}
        views = self._direct.views | {name: SparseView.of(rounded(matrix)) for name, matrix in matrices.items()}
        arrays = self._figures(citing, learned)
        if corpus.vectors:
            dense, figures = self._dense(corpus.vectors, levels)
            views, arrays = views | dense, arrays | figures
        arrays |= pack_parts(views, voters)

        sizes = {"verses": len(corpus.canon), "chapters": len(corpus.canon.chapters)}
        sizes |= {level: len(each) for level, (each, _) in levels.items()}
        manifest = Manifest(
            name=self.name,
            build=new_build(),
            translations=list(self._texts),
            sizes=sizes,
            views=list(views),
            encoder=self.encoder,
            scripts=corpus.scripts,
            sources=dict(count_sources(learned, sizes["topics"], len(sources.crossrefs))),
            skipped_citations=corpus.skipped_citations,
        )
        return EmbeddedStore(manifest, arrays)

    def _figures(self, citing: Citing, learned: list[Document]) -> dict[str, np.ndarray]:
        corpus = self.corpus
        arrays = priors_of(corpus, citing) | {"profile.prior.length": self._direct.lengths}
        arrays |= pack_strings("learned.documents", sorted({mark for each in learned for mark in each.marks}))
        for number, texts in enumerate(self._texts.values()):
            arrays |= pack_strings(f"text.{number}", texts)
        return arrays | pack_sparse("profile.links", links_of(corpus, citing)) | corpus.pack_profile()

    def _lumped(self, citing: Citing) -> dict[str, Sparse]:
        corpus, verses = self.corpus, self._direct.rows
        if not citing.shares.nnz + citing.about.nnz:
            return {"chapter": chapter_rows(corpus.canon, verses)}
        tight, mass = tight_rows(corpus, citing)
        chapter = chapter_rows(corpus.canon, verses, tight, mass)
        return {"tight": tight, "wc": wc_rows(corpus, citing), "chapter": chapter}

    def _dense(
        self, vectors: Vectors, levels: dict[Level, tuple[Voters, np.ndarray]]
    ) -> tuple[dict[str, View], dict[str, np.ndarray]]:
        (paragraphs, paragraph_rows), (topics, topic_rows) = levels["paragraphs"], levels["topics"]
        writing = np.vstack([vectors.paragraphs[paragraph_rows], vectors.topics[topic_rows]])
        cites = scipy.sparse.vstack([paragraphs.cites, topics.cites], format="csr")
        # A few vectors would mostly cancel themselves, so the centre is drawn toward zero.
        centre = (vectors.verses.sum(axis=0) + writing.sum(axis=0)) / (len(vectors.verses) + len(writing) + 20)
        writing, verses = unit_rows(writing - centre), unit_rows(vectors.verses - centre)
        around = [window_matrix(self.corpus.canon), *([self.corpus.crossrefs] if self.corpus.crossrefs.nnz else [])]
        learned = learn_transformation(writing, cites, [verses, *(unit_rows(matrix @ verses) for matrix in around)])
        writing = unit_rows(writing @ learned.projection)
        matrices = {"dense": unit_rows(verses @ learned.projection), "transformed": learned.verses}
        if len(writing):
            matrices["tight-dense"] = unit_rows(cites.T @ writing)
        voters = {"votes-dense": writing[: len(paragraphs)], "topic-votes-dense": writing[len(paragraphs) :]}
        matrices |= {name: matrix for name, matrix in voters.items() if len(matrix)}
        views: dict[str, View] = {name: DenseView.of(matrix, DENSE_STEPS) for name, matrix in matrices.items()}
        return views, {"profile.centre": centre, "profile.projection": learned.projection}


def pack_parts(views: Mapping[str, View], voters: Mapping[Level, Voters]) -> dict[str, np.ndarray]:
    packed = [view.pack(name) for name, view in views.items()] + [
        each.pack(level) for level, each in voters.items() if each
    ]
    return {name: array for arrays in packed for name, array in arrays.items()}


def new_build() -> str:
    return uuid.uuid4().hex[:12]


def count_sources(documents: Sequence[Document], topics: int, crossrefs: int) -> Counter[str]:
    return Counter(each.source for each in documents) + Counter({"topics": topics, "cross-references": crossrefs})
