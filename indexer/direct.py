"""The direct views: a verse's own words, and those of the verses around it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np

from ..scripture.canon import Canon
from .analysis import pair_keys, phrase_keys
from .corpus import Corpus
from .vectors import Sparse, csr, prune_rows, rounded, scale_rows, unit_sparse_rows
from .views import SparseView, View
from .words import modern_words

_K1, _B, _EPSILON = 1.5, 0.75, 0.25
_NEARBY_TERMS = 64
_LEAST_IDF = 0.01


@dataclass(frozen=True)
class DirectViews:
    views: dict[str, View]
    rows: Sparse
    """Each verse's TF-IDF over all translations, before it is rounded."""
    lengths: np.ndarray

    @classmethod
    def of(cls, corpus: Corpus) -> "DirectViews":
        counts = [terms.counts() for terms in corpus.verse_terms]
        rows = unit_sparse_rows(sum(corpus.tfidf.rows(each) for each in counts))
        tfidf = SparseView.of(rounded(rows))
        held = [any(verse in each.verses for each in corpus.sources.translations) for verse in corpus.canon.ids]
        views: dict[str, View] = {
            "bm25": SparseView.of(bm25(merged_counts(counts), np.array(held))),
            "tfidf": tfidf,
            "pairs": runs_view([[pair_keys(verse) for verse in terms.each()] for terms in corpus.verse_terms]),
            "phrases": phrases_view(list(corpus.shown_texts.values())),
            "nearby": nearby_view(tfidf, corpus.canon),
        }
        return cls(views, rows, np.asarray(sum(each.sum(axis=1) for each in counts), dtype=np.float32) / len(counts))


def merged_counts(counts: Sequence[Sparse]) -> Sparse:
    """One bag of words for a verse: each term as often as the translation that uses it most."""
    return reduce(lambda left, right: left.maximum(right), counts)


def bm25(counts: Sparse, among: np.ndarray | None = None) -> Sparse:
    """Each term's part in the score of rank-bm25's BM25Okapi, with its defaults.

    Its floor for the IDF of a very common term is a share of the mean IDF. In a text of a few verses that mean is
    not positive and would hide every match, so there the floor is a small positive number. The mean length is
    taken `among` the marked verses, for a translation that has only some.
    """
    counts = counts.tocsr().astype(np.float64)
    frequency = np.bincount(counts.indices, minlength=counts.shape[1])
    idf = np.log(counts.shape[0] - frequency + 0.5) - np.log(frequency + 0.5)
    floor = _EPSILON * idf[frequency > 0].mean()
    idf = np.where(idf < 0, floor, idf) if floor > 0 else np.maximum(idf, _LEAST_IDF)
    lengths = counts.sum(axis=1)
    damping = np.repeat(
        _K1 * (1 - _B + _B * lengths / (lengths if among is None else lengths[among]).mean()), np.diff(counts.indptr)
    )
    counts.data = idf[counts.indices] * counts.data * (_K1 + 1) / (counts.data + damping)
    return counts.astype(np.float32)


def runs_view(translations: Sequence[Sequence[np.ndarray]]) -> SparseView:
    """From the keys of each verse's runs of words, in each translation.

    A run weighs its IDF, over the root of what the whole verse weighs: a quotation then scores higher the more of
    the verse it covers, and a long verse gains little from its length.
    """
    verses = len(translations[0])
    rows = np.concatenate([np.repeat(np.arange(verses), list(map(len, runs))) for runs in translations])
    keys, columns = np.unique(np.concatenate([keys for runs in translations for keys in runs]), return_inverse=True)
    matrix = csr(1, rows, columns, (verses, len(keys)))
    idf = np.log1p(verses / np.bincount(matrix.indices, minlength=len(keys)))
    matrix.data = idf[matrix.indices].astype(np.float32)
    totals = np.bincount(rows, idf[columns], minlength=verses) / len(translations)
    return SparseView.of(rounded(scale_rows(matrix, 1 / np.sqrt(totals + 20))), keys)


def phrases_view(translations: Sequence[Sequence[str]]) -> SparseView:
    return runs_view([[phrase_keys(modern_words(text)) for text in texts] for texts in translations])


def window_matrix(canon: Canon) -> Sparse:
    """Verses by verses: a verse and the three on either side of it in its chapter, the nearer weighing more."""
    offsets = np.arange(-3, 4)
    rows = np.repeat(np.arange(len(canon)), len(offsets))
    others = rows + np.tile(offsets, len(canon))
    inside = (others >= 0) & (others < len(canon))
    inside[inside] = canon.chapter_of[others[inside]] == canon.chapter_of[rows[inside]]
    weights = 1 - np.abs(others - rows) / 5
    return csr(weights[inside], rows[inside], others[inside], (len(canon), len(canon)))


def nearby_view(tfidf: SparseView, canon: Canon) -> SparseView:
    rows = prune_rows(unit_sparse_rows(window_matrix(canon) @ tfidf.postings.T), _NEARBY_TERMS)
    return SparseView.of(rounded(rows), tfidf.keys)
