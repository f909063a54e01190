"""Every method by name: the thesis's ten, BM25, rank fusion, and the learned ranker."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..indexer.store import Books, Search, Store
from ..indexer.views import THESIS_VIEWS, VIEWS, Vector
from ..scripture.errors import InputError, unknown
from .candidates import Candidates, find_candidates
from .features import Features, compute_features
from .forest import Forest
from .query import Query

METHODS = ("random", "popular", *THESIS_VIEWS, "bm25", "hybrid", "ltr")
BY_EVIDENCE = ("hybrid", "ltr")
"""The methods that weigh every signal of the candidates. Their scores are log odds."""
FULL, SPARSE = "full", "sparse"
"""The names of the stored rankers for a query with an encoder, and without."""
ABLATION_BASE = "with-all"
"""The small ranker with all features. The others are named for the family that they lack."""
SEEDS = (1, 2, 3, 4, 5)

# A starter lacks the thesis's views. These of the ranker's are the same methods, under its own preprocessing.
_STAND_INS = {"tfidf-direct": "tfidf", "tfidf-wc": "wc", "dense-direct": "dense"}
_FUSION_SCALE = 3.0


@dataclass(frozen=True)
class Evidence:
    """What the learned ranker looked at."""

    search: Search
    candidates: Candidates
    features: Features


@dataclass(frozen=True)
class Ranking:
    """Single verses, best first. Ties break in canon order."""

    rows: np.ndarray
    scores: np.ndarray

    @classmethod
    def of(cls, rows: np.ndarray, scores: np.ndarray, count: int | None = None) -> "Ranking":
        order = np.lexsort((rows, -scores))[:count]
        return cls(rows[order], scores[order])


class Ranker:
    def __init__(self, store: Store) -> None:
        self.store, self.profile = store, store.profile
        self._forests: dict[str, Forest] = {}

    def methods(self, encoded: bool = True) -> list[str]:
        """Those that this library has the views for, with its encoder or without."""
        views = {name: self.view_of(name) for name in METHODS}
        held = {name: view for name, view in views.items() if view or name not in THESIS_VIEWS}
        return [name for name, view in held.items() if encoded or not (view and VIEWS[view].needs_encoder)]

    def check(self, method: str, encoded: bool) -> None:
        check_method(method)
        if method not in self.methods():
            manifest = self.profile.manifest
            advice = (
                "Build one with `versewise index`" if manifest.starter else "Build it with --writing and an encoder"
            )
            raise InputError(
                f"The library {manifest.name!r} lacks the view for {method}. {advice}, "
                f"or choose from: {', '.join(self.methods())}."
            )
        if method not in self.methods(encoded):
            raise InputError(f"The method {method} needs the library's encoder, which can't be had. Try --method ltr.")

    def view_of(self, method: str) -> str | None:
        """The one view that a method ranks by, if it is such a method."""
        held = self.profile.manifest.views
        return next((name for name in (method, _STAND_INS.get(method)) if name and name in held), None)

    def gather(self, query: Query, books: Books = None, depth: int = 0) -> Evidence:
        search = self.store.search(query.vectors, books)
        candidates = find_candidates(query, search, self.profile, query.has_meaning, books, depth)
        return Evidence(
            search, candidates, compute_features(query, candidates, search, self.profile, query.has_meaning)
        )

    def rank(self, evidence: Evidence, ranker: str | None) -> Ranking:
        """By one of the library's stored rankers, or by fused ranks where there is none of that name."""
        if ranker is None or ranker not in self.profile.manifest.rankers:
            return Ranking.of(evidence.candidates.rows, _fused_scores(evidence.features))
        if ranker not in self._forests:
            self._forests[ranker] = Forest.unpack(self.profile, ranker)
        forest = self._forests[ranker]
        return Ranking.of(evidence.candidates.rows, forest.scores(evidence.features.select(forest.features)))

    def by_view(self, view: str, vectors: Sequence[Mapping[str, Vector]], count: int, books: Books) -> list[Ranking]:
        found = self.store.nearest_each(view, [each[VIEWS[view].space] for each in vectors], count, books)
        return [Ranking(hits.rows, hits.scores) for hits in found]

    def popular(self, count: int, books: Books = None) -> Ranking:
        """The same verses for every query, scored 1 / rank (Mathias 2019, §4.7.2)."""
        rows = self._by_popularity[self.profile.canon.in_books(books)[self._by_popularity]]
        return Ranking(rows[:count], 1 / np.arange(1, len(rows[:count]) + 1))

    def random(self, text: str, seed: int, count: int, books: Books = None) -> Ranking:
        rows = np.flatnonzero(self.profile.canon.in_books(books))
        chance = np.random.default_rng([seed, zlib.crc32(text.encode(errors="replace"))])
        drawn = chance.choice(rows, min(count, len(rows)), replace=False)
        return Ranking(drawn, np.sort(chance.random(len(drawn)))[::-1])

    @cached_property
    def _by_popularity(self) -> np.ndarray:
        return np.argsort(-self.profile.popularity, kind="stable")


def check_method(name: str) -> None:
    if name not in METHODS:
        raise unknown("method", name, METHODS)


def learned_ranker(query: Query) -> str:
    return FULL if query.has_meaning else SPARSE


def _fused_scores(features: Features) -> np.ndarray:
    """Fused ranks, on about the scale of the trees' scores, so that the final reranking treats both alike."""
    return _FUSION_SCALE * np.log(features.column("fused") + 0.1 * features.column("fused.neighbours") + 1e-3)
