"""A library's parts under a wider canon and vocabulary, open to change."""

import numpy as np
import scipy

from .arrays import unpack_strings
from .builder import DENSE_STEPS
from .corpus import Corpus
from .embedded import EmbeddedStore
from .vectors import Sparse, csr, rounded, scale_rows
from .views import VIEWS, VOTER_LEVELS, DenseView, Level, SparseView, View
from .voters import WORD_VIEWS, Voters

_REWRITTEN = ("view.", "text.", *(f"{level}." for level in VOTER_LEVELS))


class Widened:
    def __init__(self, base: EmbeddedStore, corpus: Corpus) -> None:
        self._base, self._terms = base, len(corpus.analyzer.terms)
        old, new = base.profile.canon, corpus.canon
        chapter = {name: row for row, name in enumerate(new.chapters)}
        self._moves = {
            "verses": _moving([new.row[verse] for verse in old.ids], len(new)),
            "chapters": _moving([chapter[name] for name in old.chapters], len(new.chapters)),
        }
        move = self._moves["verses"]
        self.new_verses = np.flatnonzero(np.diff(move.indptr) == 0)
        self.views = {name: self._moved(name, view) for name, view in base.views.items()}
        self.links: Sparse = move @ base.profile.links.matrix @ move.T
        self.arrays = {
            name: move @ array if name.startswith("profile.prior.") else array
            for name, array in base.arrays.items()
            if not name.startswith(_REWRITTEN)
        }
        self.texts: dict[str, list[str]] = {}
        for number, name in enumerate(base.manifest.translations):
            verses = dict(zip(old.ids, unpack_strings(base.arrays, f"text.{number}"), strict=True))
            self.texts[name] = [verses.get(verse, "") for verse in new.ids]

    def _moved(self, name: str, view: View) -> View:
        move = self._moves.get(VIEWS[name].level)
        if move is None or not len(self.new_verses):
            return view
        if isinstance(view, DenseView):
            return DenseView((move @ view.rows).astype(np.int8), move @ view.scales)
        return SparseView.of(move @ view.postings.T, view.keys)

    def sparse(self, name: str) -> SparseView:
        view = self.views[name]
        assert isinstance(view, SparseView)
        return view

    def rows(self, name: str) -> Sparse:
        """A view of terms, with a column for every term."""
        return self.sparse(name).by_row(self._terms)

    def voters(self, level: Level) -> Voters | None:
        if level not in self._base.cites:
            return None
        cites = (self._base.cites[level].matrix @ self._moves["verses"].T).tocsr()
        return Voters.unpack(self._base.arrays, level, self.rows(WORD_VIEWS[level]), cites)

    def blend(self, name: str, rows: Sparse, old: np.ndarray, new: np.ndarray) -> None:
        """Mixes `rows` into a view of terms, with a share of each for each row."""
        mixed = scale_rows(self.rows(name), old) + scale_rows(rows, new) if name in self.views else rows
        self.views[name] = SparseView.of(rounded(mixed))

    def add_keys(self, name: str, other: SparseView) -> None:
        """Gives each row of a sparse view the keys that it has only in `other`."""
        keys = np.union1d(self.sparse(name).keys, other.keys)
        old, new = (_moving(np.searchsorted(keys, v.keys), len(keys)) @ v.postings for v in (self.sparse(name), other))
        self.views[name] = SparseView.of((old + rounded(new - new.multiply(old != 0))).T, keys)

    def set_dense(self, name: str, rows: np.ndarray, vectors: np.ndarray) -> None:
        shape = (self._moves["verses"].shape[0], vectors.shape[1])
        view, new = self.views.get(name) or DenseView.of(np.zeros(shape)), DenseView.of(vectors, DENSE_STEPS)
        assert isinstance(view, DenseView)
        self.views[name] = view = DenseView(view.rows.copy(), view.scales.copy())
        view.rows[rows], view.scales[rows] = new.rows, new.scales


def _moving(places: list[int] | np.ndarray, size: int) -> Sparse:
    """Multiplied by a matrix, it moves each row to its place among `size`."""
    return scipy.sparse.csr_array(csr(1, places, np.arange(len(places)), (size, len(places))))
