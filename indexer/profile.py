"""The query's side of a library: the figures that a client needs, whichever store holds the views."""

import json
from collections.abc import Callable
from functools import cached_property, lru_cache

import numpy as np

from ..scripture.canon import Canon
from .analysis import Analyzer, pair_keys, phrase_keys
from .arrays import Arrays, SparseRows, unpack_strings
from .manifest import Manifest
from .vectors import distinct, unit_rows
from .views import SparseVector, Vector

GROUPS = ("profile", "ranker", "thesis", "learned")
"""The first parts of the names of the arrays that belong to a profile."""

MOST_KEYS = 900
"""Keys in one sparse query. OpenSearch refuses more than 1,024 clauses, and both stores get the same query."""

_REMEMBERED_VERSES = 4096


class Profile:
    def __init__(self, manifest: Manifest, arrays: Arrays) -> None:
        self.manifest, self.arrays = manifest, arrays

    @cached_property
    def canon(self) -> Canon:
        names = unpack_strings(self.arrays, "profile.names") if "profile.names" in self.arrays else []
        return Canon(unpack_strings(self.arrays, "profile.verses"), *map(json.loads, names))

    @cached_property
    def analyzer(self) -> Analyzer:
        return Analyzer.unpack(self.arrays, "profile.analyzer")

    @cached_property
    def verse_terms(self) -> Callable[[str], np.ndarray]:
        """The analyzer's `term_numbers`, which remembers: the same verses come up in query after query."""
        return lru_cache(_REMEMBERED_VERSES)(self.analyzer.term_numbers)

    @cached_property
    def thesis_analyzer(self) -> Analyzer:
        return Analyzer.unpack(self.arrays, "thesis.analyzer", thesis=True)

    @property
    def idf(self) -> np.ndarray:
        return self.arrays["profile.idf"]

    @cached_property
    def _salience(self) -> np.ndarray:
        """A lumped row has nearly every common word, so against it a query leans harder on its rare ones."""
        return self.idf**1.3

    @property
    def popularity(self) -> np.ndarray:
        """How often each verse is cited, with a citation divided among its verses."""
        return self.prior("popularity")

    def prior(self, name: str) -> np.ndarray:
        return self.arrays[f"profile.prior.{name}"]

    @cached_property
    def links(self) -> SparseRows:
        """From each verse to those that cross-references and writers put beside it."""
        return SparseRows.unpack(self.arrays, "profile.links", len(self.canon))

    @cached_property
    def learned_documents(self) -> frozenset[str]:
        """The marks of the documents that the library learned from."""
        return frozenset(unpack_strings(self.arrays, "learned.documents"))

    def ranker_vectors(self, terms: np.ndarray, words: list[str], sentence: np.ndarray | None) -> dict[str, Vector]:
        """A text in each space of the ranker's views."""
        vectors: dict[str, Vector] = {
            "counts": self.counts(terms),
            "tfidf": _strongest(_tfidf(terms, self.idf, sublinear=True)),
            "salient": _strongest(_tfidf(terms, self._salience, sublinear=True)),
            "pairs": _strongest(_present(pair_keys(terms))),
            "phrases": _strongest(_present(phrase_keys(words))),
        }
        return vectors if sentence is None else vectors | {"meaning": self.meaning(sentence)}

    def counts(self, terms: np.ndarray) -> SparseVector:
        """Terms in the space of BM25."""
        return _strongest(_counted(terms), self.idf)

    def meaning(self, sentences: np.ndarray) -> np.ndarray:
        """The encoder's vectors, in the space of the dense views."""
        return unit_rows((sentences - self.arrays["profile.centre"]) @ self.arrays["profile.projection"])

    def thesis_vectors(self, text: str, sentence: np.ndarray | None) -> dict[str, Vector]:
        """A text in each space of the thesis's views."""
        terms = self.thesis_analyzer.term_numbers(text)
        vectors: dict[str, Vector] = {"thesis-direct": _strongest(_tfidf(terms, self.arrays["thesis.direct-idf"]))}
        if "tfidf-twc" in self.manifest.views:
            contexts = _tfidf(terms, self.arrays["thesis.context-idf"])
            weights = contexts.weights * self.arrays["thesis.basis-scales"][contexts.keys]
            vectors["thesis-contexts"] = _strongest(contexts)
            vectors["thesis-twc"] = weights @ self.arrays["thesis.basis"][contexts.keys]
        return vectors if sentence is None else vectors | {"sentence": sentence}


def _counted(keys: np.ndarray) -> SparseVector:
    keys, counts = np.unique(keys, return_counts=True)
    return SparseVector(keys, counts.astype(np.float32))


def _present(keys: np.ndarray) -> SparseVector:
    keys = distinct(keys)
    return SparseVector(keys, np.ones(len(keys), dtype=np.float32))


def _tfidf(terms: np.ndarray, idf: np.ndarray, sublinear: bool = False) -> SparseVector:
    """What scikit-learn's TfidfTransformer gives."""
    counted = _counted(terms[idf[terms] > 0])
    frequency = 1 + np.log(counted.weights) if sublinear else counted.weights
    return SparseVector(counted.keys, unit_rows(frequency * idf[counted.keys]))


def _strongest(vector: SparseVector, idf: np.ndarray | None = None) -> SparseVector:
    if len(vector.keys) <= MOST_KEYS:
        return vector
    strength = vector.weights if idf is None else vector.weights * idf[vector.keys]
    kept = np.sort(np.argsort(-strength, kind="stable")[:MOST_KEYS])
    return SparseVector(vector.keys[kept], vector.weights[kept])
