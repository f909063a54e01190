"""Adds a translation's wording to a library's direct views."""

import numpy as np

from .corpus import Corpus, Vectors
from .direct import DirectViews
from .lumping import chapter_rows
from .vectors import scale_rows
from .views import SparseView
from .widening import Widened


def add_wording(library: Widened, corpus: Corpus, vectors: Vectors | None) -> None:
    """A verse gains the words and phrases that it lacked, and keeps the weights of those that it had.

    Only a verse that is new to the canon gets a vector, since another wording changes little of a verse's meaning.
    """
    direct, new = DirectViews.of(corpus), library.new_verses
    for name, view in direct.views.items():
        assert isinstance(view, SparseView)
        library.add_keys(name, _no_rarer_than(view, library.sparse(name)) if name == "bm25" else view)
    only_new = scale_rows(direct.rows, np.isin(np.arange(len(corpus.canon)), new))
    library.add_keys("chapter", SparseView.of(chapter_rows(corpus.canon, only_new)))
    library.arrays["profile.prior.length"][new] = direct.lengths[new]
    for name in ("dense", "transformed") if vectors and len(new) else ():
        assert vectors
        library.set_dense(name, new, vectors.verses[new])


def _no_rarer_than(view: SparseView, known: SparseView) -> SparseView:
    """In a translation of one book every word seems rare. So a term weighs on the whole what it does in the library."""

    def means(of: SparseView) -> np.ndarray:
        return of.postings.sum(axis=1) / np.diff(of.postings.indptr)

    places = np.minimum(np.searchsorted(known.keys, view.keys), len(known.keys) - 1)
    factors = np.where(known.keys[places] == view.keys, means(known)[places] / means(view), 1)
    return SparseView.of(scale_rows(view.postings, factors).T, view.keys)
