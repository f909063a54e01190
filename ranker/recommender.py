"""The path of a text to a ranking of single verses, by any method."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ..indexer.encoders import Encoder
from ..indexer.encoders.cache import as_cached
from ..indexer.store import Books, Store
from ..indexer.views import THESIS_VIEWS, VIEWS
from ..scripture.progress import Progress, silent, tracked
from .explanation import Explanation, explain
from .long_drafts import merge_rankings, split_draft
from .methods import BY_EVIDENCE, SEEDS, Evidence, Ranker, Ranking, learned_ranker
from .query import Draft, Query, make_query, read_draft
from .reading import is_weak
from .spelling import respell

_PART_OPENING_WORDS = 8


@dataclass(frozen=True)
class Found:
    ranking: Ranking
    weak: bool
    queries: Sequence[Query]
    """One for each part of the draft."""
    part_of: dict[int, int] = field(default_factory=dict)
    evidence: Evidence | None = None
    """Kept only for a draft of one part. A book's worth would fill the memory."""


class Recommender:
    def __init__(self, store: Store, encoder: Encoder | None) -> None:
        self.store, self.profile, self.encoder = store, store.profile, encoder
        self.ranker = Ranker(store)

    def check(self, method: str) -> None:
        self.ranker.check(method, encoded=self.encoder is not None)

    def respell(self, draft: Draft) -> tuple[Draft, dict[str, str]]:
        return respell(draft, self.profile, getattr(self.encoder, "has_word", lambda word: False))

    def find(self, draft: Draft, method: str, depth: int, books: Books = None, progress: Progress = silent) -> Found:
        """At least `depth` verses, where so many match."""
        parts = split_draft(draft.printed)
        if len(parts) == 1:
            return self._find_part(draft, method, depth, books)
        rankings, queries, weak = [], [], 0
        for part in tracked(parts, "Reading the draft", progress):
            found = self._find_part(read_draft(part, self.profile), method, depth, books)
            rankings.append(found.ranking)
            queries += found.queries
            weak += found.weak
        ranking, part_of = merge_rankings(rankings, depth, log_odds=method in BY_EVIDENCE)
        return Found(ranking, weak > 0.75 * len(parts), queries, part_of)

    def _find_part(self, draft: Draft, method: str, depth: int, books: Books) -> Found:
        query = make_query(draft, self._encode(draft.encoded_text), self.profile)
        if method not in BY_EVIDENCE:
            return Found(self._by_one_signal(query, method, depth, books), is_weak(query, None, self.profile), [query])
        evidence = self.ranker.gather(query, books, depth)
        ranking = self.ranker.rank(evidence, learned_ranker(query) if method == "ltr" else None)
        return Found(ranking, is_weak(query, evidence, self.profile), [query], evidence=evidence)

    def _by_one_signal(self, query: Query, method: str, depth: int, books: Books) -> Ranking:
        view, text = self.ranker.view_of(method), query.draft.printed
        if view is None:
            popular = method == "popular"
            return self.ranker.popular(depth, books) if popular else self.ranker.random(text, SEEDS[0], depth, books)
        vectors = query.vectors
        if view in THESIS_VIEWS:
            vectors = self.profile.thesis_vectors(text, self._encode(text) if VIEWS[view].needs_encoder else None)
        return self.ranker.by_view(view, [vectors], depth, books)[0]

    def _encode(self, text: str) -> np.ndarray | None:
        return as_cached(self.encoder.encode([text]))[0] if self.encoder else None

    def explain(self, found: Found, rows: Sequence[int], books: Books) -> dict[int, Explanation]:
        explained: dict[int, Explanation] = {}
        for part in sorted({found.part_of.get(row, 0) for row in rows}):
            query, its_rows = found.queries[part], [row for row in rows if found.part_of.get(row, 0) == part]
            opening = " ".join(query.draft.text.split()[:_PART_OPENING_WORDS]) + " …" if found.part_of else ""
            evidence = found.evidence or self.ranker.gather(query, books)
            explained |= zip(its_rows, explain(its_rows, query, evidence, self.store, opening), strict=True)
        return explained
