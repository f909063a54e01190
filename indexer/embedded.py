"""The embedded store: a library's arrays, searched with NumPy and SciPy."""

import json
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from .arrays import Arrays, SparseRows, Strings
from .manifest import Manifest
from .profile import Profile
from .store import Books, Hits, Voter
from .vectors import best_rows
from .views import VIEWS, VOTER_LEVELS, DenseView, Level, SparseVector, SparseView, Vector, View, unpack_view


class EmbeddedStore:
    def __init__(self, manifest: Manifest, arrays: Arrays) -> None:
        self.manifest, self.arrays = manifest, arrays
        self.profile = Profile(manifest, arrays)
        sizes = manifest.sizes
        self.views: dict[str, View] = {
            name: unpack_view(arrays, name, sizes[VIEWS[name].level]) for name in manifest.views
        }
        self.cites: dict[Level, SparseRows] = {
            level: SparseRows.unpack(arrays, f"{level}.cites", sizes["verses"])
            for level in VOTER_LEVELS
            if sizes[level]
        }
        self._strings: dict[str, Strings] = {}

    def search(self, vectors: Mapping[str, Vector], books: Books = None) -> "EmbeddedSearch":
        return EmbeddedSearch(self, vectors, books)

    def nearest_each(self, view: str, vectors: Sequence[Vector], count: int, books: Books = None) -> list[Hits]:
        rows, allowed = self.views[view], self.allowed("verses", books)
        if isinstance(rows, DenseView):
            each = np.array(vectors, dtype=np.float32) @ rows.matrix.T
        else:
            each = (rows.scores(vector) for vector in vectors)
        return [_best(scores, count, allowed) for scores in each]

    def texts(self, rows: Sequence[int]) -> list[dict[str, str]]:
        translations = {name: self._lines(f"text.{n}") for n, name in enumerate(self.manifest.translations)}
        return [{name: text for name, texts in translations.items() if (text := texts[row])} for row in rows]

    def citing(self, level: Level, rows: Sequence[int]) -> Hits:
        cites = self.cites[level]
        places = np.flatnonzero(np.isin(cites.indices, rows))
        weights = np.bincount(np.searchsorted(cites.starts, places, "right") - 1, cites.weights[places])
        return _best(weights.astype(np.float32), max(1, len(weights)), None)

    def voters(self, level: Level, rows: Sequence[int]) -> list[Voter]:
        works, work_of = self._lines(f"{level}.works"), self.arrays[f"{level}.work"]
        texts = self._lines(f"{level}.text") if f"{level}.text" in self.arrays else None
        return [Voter(**json.loads(works[work_of[row]]), text=texts[row] if texts else "") for row in rows]

    def allowed(self, level: Level, books: Books) -> np.ndarray | None:
        """Which rows lie in `books`, or cite them."""
        if books is None:
            return None
        verses = self.profile.canon.in_books(books)
        return verses if level == "verses" else self.cites[level].matrix @ verses.astype(np.float32) > 0

    def _lines(self, name: str) -> Strings:
        if name not in self._strings:
            self._strings[name] = Strings(self.arrays, name)
        return self._strings[name]


class EmbeddedSearch:
    def __init__(self, store: EmbeddedStore, vectors: Mapping[str, Vector], books: Books) -> None:
        self._store, self._vectors, self._books = store, vectors, books
        self._scores: dict[str, np.ndarray] = {}

    def nearest(self, counts: Mapping[str, int]) -> dict[str, Hits]:
        found = {}
        for name, count in counts.items():
            level = VIEWS[name].level
            hits = _best(self._all_scores(name), count, self._allowed[level])
            if level in VOTER_LEVELS:
                hits = Hits(hits.rows, hits.scores, self._store.cites[level].each(hits.rows))
            found[name] = hits
        return found

    def score(self, rows: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
        scores = {}
        for name, wanted in rows.items():
            view = self._store.views[name]
            if isinstance(view, DenseView) and name not in self._scores:
                scores[name] = view.scores(self._vectors[VIEWS[name].space], wanted)
            else:
                scores[name] = self._all_scores(name)[wanted]
        return scores

    def shared_terms(self, view: str, rows: np.ndarray) -> list[dict[int, float]]:
        matrix, vector = self._store.views[view], self._vectors[VIEWS[view].space]
        assert isinstance(matrix, SparseView) and isinstance(vector, SparseVector)
        return matrix.shared(vector, rows)

    @cached_property
    def _allowed(self) -> dict[Level, np.ndarray | None]:
        levels: list[Level] = ["verses", *self._store.cites]
        return {level: self._store.allowed(level, self._books) for level in levels}

    def _all_scores(self, name: str) -> np.ndarray:
        if name not in self._scores:
            self._scores[name] = self._store.views[name].scores(self._vectors[VIEWS[name].space])
        return self._scores[name]


def _best(scores: np.ndarray, count: int, allowed: np.ndarray | None) -> Hits:
    rows = best_rows(scores if allowed is None else scores * allowed, count)
    return Hits(rows, scores[rows])
