"""Reads a library's sources into matrices, once, so that views can be built from any part of them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy

from ..scripture.canon import Canon
from ..scripture.documents import Document
from ..scripture.errors import InputError
from ..scripture.progress import Progress, silent, tracked
from ..scripture.translations import Translation
from ..scripture.votes import CrossReference, Topic
from .analysis import Analyzer
from .contexts import Context, contexts_of, without_references
from .encoders.cache import VectorCache
from .vectors import Sparse, csr, unit_rows, unit_sparse_rows
from .vocabulary import Analyzed, Tfidf, learn_analyzer
from .weights import SHORT_PASSAGE, passage_matrix, tight_share
from .words import modernize

_TOPIC_PASSAGES = 25


@dataclass(frozen=True)
class Sources:
    translations: Sequence[Translation]
    documents: Sequence[Document] = ()
    topics: Sequence[Topic] = ()
    crossrefs: Sequence[CrossReference] = ()


@dataclass(frozen=True)
class Vectors:
    """The encoder's vectors."""

    verses: np.ndarray
    paragraphs: np.ndarray
    topics: np.ndarray


@dataclass(frozen=True)
class Corpus:
    sources: Sources
    canon: Canon
    contexts: list[list[Context]]
    """Those of each document. Matrices have a row for each, one document after another."""
    analyzer: Analyzer
    tfidf: Tfidf
    verse_terms: list[Analyzed]
    """In each translation."""
    context_rows: Sparse
    clause_rows: Sparse
    """A row for each citation."""
    topic_rows: Sparse
    topic_cites: Sparse
    crossrefs: Sparse
    vectors: Vectors | None

    @property
    def flat_contexts(self) -> list[Context]:
        return [context for contexts in self.contexts for context in contexts]

    @property
    def document_of(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.contexts)), [len(contexts) for contexts in self.contexts])

    @property
    def skipped_citations(self) -> int:
        given = sum(len(block.citations) for document in self.sources.documents for block in document.blocks)
        return given - sum(len(context.citations) for context in self.flat_contexts)


def read_corpus(sources: Sources, cache: VectorCache | None, progress: Progress = silent) -> Corpus:
    canon = Canon.of(verse for text in sources.translations if text.shown for verse in text.verses)
    contexts = [contexts_of(document, canon) for document in tracked(sources.documents, "Reading citations", progress)]
    flat = [context for each in contexts for context in each]
    topics = [without_references(topic.name, canon) for topic in sources.topics]
    verses = [[text.verses.get(verse, "") for verse in canon.ids] for text in sources.translations]
    captioned = [f"{context.caption} {context.text}" for context in flat]
    clauses = [cited.clause for context in flat for cited in context.citations]

    analyzer, analyzed = learn_analyzer([*verses, captioned, clauses, topics], progress=progress)
    if not analyzer.terms:
        raise InputError("The verses hold no words to search. Check that their second column is the text.")
    context_counts, clause_counts, topic_counts = (group.counts() for group in analyzed[-3:])
    verse_counts = sum(group.counts() for group in analyzed[:-3])
    tfidf = Tfidf(scipy.sparse.vstack([verse_counts, context_counts, topic_counts]), sublinear=True)

    vectors = None
    if cache:
        vectors = Vectors(
            _verse_vectors(sources.translations, verses, cache),
            cache.encode([modernize(context.gist) for context in flat if context.votes], "Encoding citing paragraphs"),
            cache.encode([modernize(topic) for topic in topics], "Encoding topics"),
        )
    return Corpus(
        sources=sources,
        canon=canon,
        contexts=contexts,
        analyzer=analyzer,
        tfidf=tfidf,
        verse_terms=analyzed[:-3],
        context_rows=tfidf.rows(context_counts),
        clause_rows=tfidf.rows(clause_counts),
        topic_rows=tfidf.rows(topic_counts),
        topic_cites=_topic_cites(sources.topics, canon),
        crossrefs=_crossrefs(sources.crossrefs, canon),
        vectors=vectors,
    )


def _verse_vectors(translations: Sequence[Translation], verses: list[list[str]], cache: VectorCache) -> np.ndarray:
    """The mean over the translations that have each verse."""
    present = [np.flatnonzero([bool(text) for text in texts]) for texts in verses]
    vectors = [
        cache.encode([modernize(texts[row]) for row in rows], f"Encoding {translation.name}")
        for translation, texts, rows in zip(translations, verses, present, strict=True)
    ]
    rows = np.concatenate(present)
    return unit_rows(csr(1, rows, np.arange(len(rows)), (len(verses[0]), len(rows))) @ np.vstack(vectors))


def _topic_cites(topics: Sequence[Topic], canon: Canon) -> Sparse:
    """Scores differ from topic to topic, so a passage weighs by its place in its topic's list."""
    entries = []
    for number, topic in enumerate(topics):
        place = 0
        for passage, score in topic.passages[:_TOPIC_PASSAGES]:
            if score > 0 and (rows := canon.rows(passage)):
                entries.append((number, rows, tight_share(len(rows)) / (1 + (place / 5) ** 2)))
                place += len(rows) <= SHORT_PASSAGE
    return passage_matrix(entries, (len(topics), len(canon)))


def _crossrefs(crossrefs: Sequence[CrossReference], canon: Canon) -> Sparse:
    entries = [
        (source, targets, link.votes**0.5 * tight_share(len(targets)))
        for link in crossrefs
        if link.votes > 0 and (targets := canon.rows(link.target))
        for source in canon.rows(link.source)[:SHORT_PASSAGE]
    ]
    links = passage_matrix(entries, (len(canon), len(canon)))
    return unit_sparse_rows(links + links.T)
