"""Reads a library's sources into matrices, once, so that views can be built from any part of them."""

import json
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
import scipy

from ..scripture.canon import Canon
from ..scripture.documents import Document
from ..scripture.errors import InputError
from ..scripture.progress import Progress, silent, tracked
from ..scripture.translations import Translation
from ..scripture.votes import CrossReference, Topic
from .analysis import Analyzer
from .arrays import pack_strings
from .contexts import Context, contexts_of, without_references
from .encoders.cache import VectorCache
from .profile import Profile
from .scripts import scripts_of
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
    def shown_texts(self) -> dict[str, list[str]]:
        shown = (each for each in self.sources.translations if each.shown)
        return {each.name: [each.verses.get(verse, "") for verse in self.canon.ids] for each in shown}

    @property
    def scripts(self) -> list[str]:
        samples = (" ".join(islice(each.verses.values(), 0, None, 7)) for each in self.sources.translations)
        return sorted({script for sample in samples for script in scripts_of(sample)})

    def pack_profile(self) -> dict[str, np.ndarray]:
        """What reads a query as this corpus was read."""
        arrays = pack_strings("profile.verses", self.canon.ids) | self.analyzer.pack("profile.analyzer")
        arrays |= pack_strings("profile.names", [json.dumps(self.canon.names), json.dumps(self.canon.labels)])
        return arrays | {"profile.idf": self.tfidf.idf}

    @property
    def skipped_citations(self) -> int:
        given = sum(len(block.citations) for document in self.sources.documents for block in document.blocks)
        return given - sum(len(context.citations) for context in self.flat_contexts)


def read_corpus(
    sources: Sources, cache: VectorCache | None, progress: Progress = silent, base: Profile | None = None
) -> Corpus:
    """With a `base`, the sources are read in that library's terms, and its verses are not encoded again."""
    canon = canon_of(sources.translations, base)
    contexts = [contexts_of(document, canon) for document in tracked(sources.documents, "Reading citations", progress)]
    flat = [context for each in contexts for context in each]
    topics = [without_references(topic.name, canon) for topic in sources.topics]
    verses = [[text.verses.get(verse, "") for verse in canon.ids] for text in sources.translations]
    captioned = [f"{context.caption} {context.text}" for context in flat]
    clauses = [cited.clause for context in flat for cited in context.citations]

    analyzer, analyzed = learn_analyzer(
        [*verses, captioned, clauses, topics], progress=progress, known=base and base.analyzer
    )
    if not analyzer.terms:
        raise InputError("The verses hold no words to search. Check that their second column is the text.")
    context_counts, clause_counts, topic_counts = (group.counts() for group in analyzed[-3:])
    verse_counts = sum((group.counts() for group in analyzed[:-3]), csr([], [], [], (len(canon), len(analyzer.terms))))
    counts = scipy.sparse.vstack([verse_counts, context_counts, topic_counts])
    tfidf = Tfidf(counts, sublinear=True, known=base.idf if base else None)
    corpus = Corpus(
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
        vectors=None,
    )
    return replace(corpus, vectors=_encoded(corpus, cache, base.canon.row if base else ())) if cache else corpus


def canon_of(translations: Sequence[Translation], base: Profile | None = None) -> Canon:
    verses = (verse for text in translations if text.shown for verse in text.verses)
    names = {book: list(each) for book, each in (base.canon.names if base else {}).items()}
    for book, declared in (item for text in translations for item in text.book_names.items()):
        names[book] = list(dict.fromkeys([*names.get(book, ()), *declared]))
    labels = dict(item for each in (*([base.canon] if base else []), *translations) for item in each.labels.items())
    return Canon.of([*(base.canon.ids if base else ()), *verses], names, labels)


def _encoded(corpus: Corpus, cache: VectorCache, known: Container[str]) -> Vectors:
    """A verse has the mean over the translations that have it, or zeros if it is `known` already."""
    canon, sources = corpus.canon, corpus.sources
    topics = [modernize(without_references(topic.name, canon)) for topic in sources.topics]
    topic_vectors = cache.encode(topics, "Encoding topics")
    verses = np.zeros((len(canon), topic_vectors.shape[1]), dtype=np.float32)
    for each in sources.translations:
        rows = [row for row, verse in enumerate(canon.ids) if each.verses.get(verse) and verse not in known]
        verses[rows] += cache.encode([modernize(each.verses[canon.ids[r]]) for r in rows], f"Encoding {each.name}")
    gists = [modernize(context.gist) for context in corpus.flat_contexts if context.votes]
    return Vectors(unit_rows(verses), cache.encode(gists, "Encoding citing paragraphs"), topic_vectors)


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
