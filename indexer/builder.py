"""Builds the ranker's views from a corpus, or from a part of it."""

import json
import uuid
from collections import Counter
from dataclasses import dataclass

import numpy as np
import scipy

from .analysis import pair_keys
from .arrays import pack_sparse, pack_strings
from .citing import Citing, citing_of, grouping
from .corpus import Corpus, Vectors
from .direct import bm25, merged_counts, nearby_view, phrases_view, runs_view, window_matrix
from .embedded import EmbeddedStore
from .encoders import EncoderName
from .lumping import lump
from .manifest import Manifest
from .scripts import scripts_of
from .transformation import learn_transformation
from .vectors import Sparse, prune_rows, round_bits, scale_rows, unit_rows, unit_sparse_rows
from .views import DenseView, SparseView, View

# What a row keeps. These sizes let both starters fit in 80 MB. Three times the tight terms gained no MRR.
_TIGHT_TERMS, _WC_TERMS, _CHAPTER_TERMS, _PARAGRAPH_TERMS, _LINKS = (56, 400), 16, 500, 48, 12
_WEIGHT_BITS, _DENSE_STEPS = 4, 31
_LEAST_VOTE = 0.02
_TIGHT_POWER, _CLAUSE_WEIGHT, _ABOUT_WEIGHT = 0.8, 0.6, 2.0


@dataclass(frozen=True)
class _Part:
    views: dict[str, View]
    arrays: dict[str, np.ndarray]


class Builder:
    """The direct views are built once. What is learned from citations is built again for each part of them."""

    def __init__(self, name: str, corpus: Corpus, encoder: EncoderName | None) -> None:
        self.name, self.corpus, self.encoder = name, corpus, encoder
        self.citing = citing_of(corpus)
        canon, translations = corpus.canon, corpus.sources.translations
        counts = [terms.counts() for terms in corpus.verse_terms]
        self._verse_rows = unit_sparse_rows(sum(corpus.tfidf.rows(each) for each in counts))
        self._lengths = np.asarray(sum(each.sum(axis=1) for each in counts), dtype=np.float32) / len(counts)
        self._texts = {t.name: [t.verses.get(verse, "") for verse in canon.ids] for t in translations if t.shown}
        self._votes = np.flatnonzero([context.votes for context in corpus.flat_contexts])
        tfidf = _rounded(self._verse_rows)
        self._direct: dict[str, View] = {
            "bm25": SparseView.of(bm25(merged_counts(counts))),
            "tfidf": tfidf,
            "pairs": runs_view([[pair_keys(verse) for verse in terms.each()] for terms in corpus.verse_terms]),
            "phrases": phrases_view(list(self._texts.values())),
            "nearby": nearby_view(tfidf, canon),
        }

    def build(self, documents: np.ndarray | None = None, topics: np.ndarray | None = None) -> EmbeddedStore:
        """A library without a ranker, learned from the marked documents and topics, or from all."""
        corpus, sources = self.corpus, self.corpus.sources
        documents = np.ones(len(sources.documents), dtype=bool) if documents is None else documents
        citing = self.citing.only(documents, np.ones(len(sources.topics), dtype=bool) if topics is None else topics)
        cites = (citing.tight + citing.about)[self._votes]
        cites.data[cites.data < _LEAST_VOTE] = 0
        cites.eliminate_zeros()
        paragraphs, listed = np.flatnonzero(np.diff(cites.indptr)), np.flatnonzero(np.diff(citing.topics.indptr))
        links = self._links(citing)

        parts = [_Part(self._direct, self._figures(citing, links, documents)), self._lumped(citing)]
        if len(paragraphs):
            parts.append(self._paragraphs(self._votes[paragraphs], cites[paragraphs]))
        if len(listed):
            parts.append(self._topics(listed, citing.topics[listed]))
        if corpus.vectors:
            vectors = Vectors(
                corpus.vectors.verses, corpus.vectors.paragraphs[paragraphs], corpus.vectors.topics[listed]
            )
            parts.append(self._dense(vectors, cites[paragraphs], citing.topics[listed]))

        views = {name: view for part in parts for name, view in part.views.items()}
        arrays = {name: array for part in parts for name, array in part.arrays.items()}
        for name, view in views.items():
            arrays |= view.pack(name)
        given = Counter(document.source for document, kept in zip(sources.documents, documents, strict=True) if kept)
        given += Counter({"topics": len(listed), "cross-references": len(sources.crossrefs)})
        sizes = {"verses": len(corpus.canon), "chapters": len(corpus.canon.chapters)}
        manifest = Manifest(
            name=self.name,
            build=uuid.uuid4().hex[:12],
            translations=list(self._texts),
            sizes=sizes | {"paragraphs": len(paragraphs), "topics": len(listed)},
            views=list(views),
            encoder=self.encoder,
            scripts=sorted({s for texts in self._texts.values() for s in scripts_of(" ".join(texts[::7]))}),
            sources=dict(given),
            skipped_citations=corpus.skipped_citations,
        )
        return EmbeddedStore(manifest, arrays)

    def _figures(self, citing: Citing, links: Sparse, documents: np.ndarray) -> dict[str, np.ndarray]:
        corpus = self.corpus
        by_document = grouping(citing.document_of, len(documents)) @ citing.short
        priors = {
            "popularity": citing.shares.sum(axis=0),
            "short-citations": citing.short.sum(axis=0),
            "citing-documents": np.bincount(by_document.indices, minlength=len(corpus.canon)),
            "cited-with-next": citing.joins.sum(axis=0),
            "topic-popularity": citing.topics.sum(axis=0),
            "links": np.diff(corpus.crossrefs.indptr),
            "length": self._lengths,
        }
        arrays = {f"profile.prior.{name}": np.asarray(prior, dtype=np.float32) for name, prior in priors.items()}
        learned = [document for document, kept in zip(corpus.sources.documents, documents, strict=True) if kept]
        arrays |= pack_strings("learned.documents", sorted({mark for each in learned for mark in each.marks}))
        for number, texts in enumerate(self._texts.values()):
            arrays |= pack_strings(f"text.{number}", texts)
        arrays |= pack_strings("profile.verses", corpus.canon.ids) | corpus.analyzer.pack("profile.analyzer")
        return arrays | pack_sparse("profile.links", links) | {"profile.idf": corpus.tfidf.idf}

    def _links(self, citing: Citing) -> Sparse:
        """Cross-references, and verses of different chapters that one paragraph cites together."""
        short = scale_rows(citing.short, np.maximum(citing.short.sum(axis=1), 1) ** -0.5)
        together = (short.T @ short).tocoo()
        chapter_of = self.corpus.canon.chapter_of
        together.data[chapter_of[together.row] == chapter_of[together.col]] = 0
        together = together.tocsr()
        damped = scale_rows(together, 1 / np.sqrt(together.power(2).sum(axis=1) + 1))
        return _round(prune_rows(self.corpus.crossrefs + damped, _LINKS))

    def _lumped(self, citing: Citing) -> _Part:
        corpus, canon = self.corpus, self.corpus.canon
        chapters = grouping(canon.chapter_of, len(canon.chapters))
        in_chapter = unit_sparse_rows(chapters @ self._verse_rows)
        if not citing.shares.nnz + citing.about.nnz:
            return _Part({"chapter": _rounded(prune_rows(in_chapter, _CHAPTER_TERMS))}, {})
        near = citing.tight.T @ citing.tight_spread + _ABOUT_WEIGHT * citing.about.T
        weights = scipy.sparse.hstack([near, _CLAUSE_WEIGHT * citing.clauses.T])
        rows = scipy.sparse.vstack([prune_rows(corpus.context_rows, 60), corpus.clause_rows], format="csr")
        fewest, most = _TIGHT_TERMS
        keep = np.clip(fewest * np.sqrt(citing.tight.sum(axis=0)), fewest, most).astype(int)
        tight = lump(weights, rows, keep, _TIGHT_POWER)
        about_chapter = unit_sparse_rows(chapters @ scale_rows(tight, np.sqrt(weights.sum(axis=1))))
        wc = lump(citing.shares.T @ citing.thesis_spread, prune_rows(corpus.context_rows, 8), _WC_TERMS)
        chapter = prune_rows(unit_sparse_rows(in_chapter + about_chapter), _CHAPTER_TERMS)
        return _Part({"tight": _rounded(tight), "wc": _rounded(wc), "chapter": _rounded(chapter)}, {})

    def _paragraphs(self, rows: np.ndarray, cites: Sparse) -> _Part:
        corpus, contexts = self.corpus, self.corpus.flat_contexts
        cited_in, work_of = np.unique(self.citing.document_of[rows], return_inverse=True)
        documents = [corpus.sources.documents[number] for number in cited_in]
        works = [{"title": d.title or d.id, "source": d.source, "author": d.author, "year": d.year} for d in documents]
        arrays = pack_sparse("paragraphs.cites", _round(cites)) | pack_strings(
            "paragraphs.works", map(json.dumps, works)
        )
        arrays |= pack_strings("paragraphs.text", (contexts[row].printed for row in rows))
        arrays["paragraphs.citations"] = np.array([len(contexts[row].citations) for row in rows], dtype=np.int32)
        view = _rounded(prune_rows(corpus.context_rows[rows], _PARAGRAPH_TERMS))
        return _Part({"votes": view}, arrays | {"paragraphs.work": work_of.astype(np.int32)})

    def _topics(self, rows: np.ndarray, cites: Sparse) -> _Part:
        terms = self.corpus.topic_rows[rows]
        works = [json.dumps({"title": self.corpus.sources.topics[row].name, "source": "topics"}) for row in rows]
        arrays = pack_sparse("topics.cites", _round(cites)) | pack_strings("topics.works", works)
        sums = cites.T @ terms
        lumped = scale_rows(sums, 1 / np.sqrt(sums.power(2).sum(axis=1) + 1) ** 0.5)
        views: dict[str, View] = {"topic-votes": _rounded(terms), "topical": _rounded(lumped)}
        return _Part(views, arrays | {"topics.work": np.arange(len(rows), dtype=np.int32)})

    def _dense(self, vectors: Vectors, paragraph_cites: Sparse, topic_cites: Sparse) -> _Part:
        writing = np.vstack([vectors.paragraphs, vectors.topics])
        cites = scipy.sparse.vstack([paragraph_cites, topic_cites], format="csr")
        # A few vectors would mostly cancel themselves, so the centre is drawn toward zero.
        centre = (vectors.verses.sum(axis=0) + writing.sum(axis=0)) / (len(vectors.verses) + len(writing) + 20)
        writing, verses = unit_rows(writing - centre), unit_rows(vectors.verses - centre)
        around = [window_matrix(self.corpus.canon), *([self.corpus.crossrefs] if self.corpus.crossrefs.nnz else [])]
        learned = learn_transformation(writing, cites, [verses, *(unit_rows(matrix @ verses) for matrix in around)])
        writing = unit_rows(writing @ learned.projection)
        matrices = {"dense": unit_rows(verses @ learned.projection), "transformed": learned.verses}
        if len(writing):
            matrices["tight-dense"] = unit_rows(cites.T @ writing)
        voters = {
            "votes-dense": writing[: len(vectors.paragraphs)],
            "topic-votes-dense": writing[len(vectors.paragraphs) :],
        }
        matrices |= {name: matrix for name, matrix in voters.items() if len(matrix)}
        views: dict[str, View] = {name: DenseView.of(matrix, _DENSE_STEPS) for name, matrix in matrices.items()}
        return _Part(views, {"profile.centre": centre, "profile.projection": learned.projection})


def _round(matrix: Sparse) -> Sparse:
    rounded = matrix.tocsr().copy()
    rounded.data = round_bits(rounded.data, _WEIGHT_BITS)
    return rounded


def _rounded(matrix: Sparse) -> SparseView:
    return SparseView.of(_round(matrix))
