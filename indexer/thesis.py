"""The views of Mathias (2019, §4.4 to §4.7), with the thesis's own preprocessing: references stay in the text."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy

from ..scripture.progress import Progress, silent, tracked
from .citing import Citing
from .corpus import Corpus
from .encoders.cache import VectorCache
from .lumping import lump
from .vectors import Sparse, quantize, round_bits, unit_rows
from .views import DenseView, SparseView, View
from .vocabulary import Tfidf, learn_analyzer
from .weights import citation_matrix, even_weights, spread_matrix

TRANSFORM_RANK = 256
_MOST_WEIGHTS, _FEWEST_TERMS = 60_000_000, 200
_VECTORS_AT_ONCE = 150_000


@dataclass(frozen=True)
class _Weights:
    """How much each context counts for each verse is `cites @ spread`, over the contexts that cite."""

    cites: Sparse
    spread: Sparse


def thesis_views(
    corpus: Corpus, citing: Citing, cache: VectorCache | None, progress: Progress = silent
) -> tuple[dict[str, View], dict[str, np.ndarray]]:
    """The views, and the arrays that a query needs to meet them."""
    translations, contexts = corpus.sources.translations, corpus.flat_contexts
    verses = [next(filter(None, (each.verses.get(verse) for each in translations))) for verse in corpus.canon.ids]
    # Only a document that cites something gives contexts.
    citers, used = np.flatnonzero(np.diff(citing.thesis_spread.indptr)), np.unique(citing.thesis_spread.indices)
    factors = {
        "c": (citation_matrix(contexts, len(verses), lambda _: 1), spread_matrix(corpus.contexts, even_weights)),
        "wc": (citing.shares, citing.thesis_spread),
    }
    weights = {
        name: _Weights(cites[citers].T.tocsr(), spread[citers][:, used])
        for name, (cites, spread) in factors.items()
        if len(used)
    }
    printed = [contexts[row].printed for row in used]

    views, arrays = _sparse_views(verses, printed, weights, progress)
    if cache:
        own = cache.encode(verses, "Encoding verses as printed")
        matrices = {"direct": own} | _lumped_vectors(printed, weights, cache)
        if weights:
            matrices["twc"] = unit_rows(own @ (own.T @ matrices["wc"]))
        views |= {f"dense-{name}": DenseView.of(matrix) for name, matrix in matrices.items()}
    return views, arrays


def _lumped_vectors(contexts: list[str], weights: dict[str, _Weights], cache: VectorCache) -> dict[str, np.ndarray]:
    around: dict[str, Any] = dict.fromkeys(weights, 0)
    for start in range(0, len(contexts), _VECTORS_AT_ONCE):
        some = slice(start, start + _VECTORS_AT_ONCE)
        vectors = cache.encode(contexts[some], "Encoding every context")
        around = {name: around[name] + each.spread[:, some] @ vectors for name, each in weights.items()}
    return {name: unit_rows(each.cites @ around[name]) for name, each in weights.items()}


def _sparse_views(
    verses: list[str], contexts: list[str], weights: dict[str, _Weights], progress: Progress
) -> tuple[dict[str, View], dict[str, np.ndarray]]:
    analyzer, analyzed = learn_analyzer([verses, contexts], thesis=True, progress=progress)
    verse_counts, context_counts = (group.counts() for group in analyzed)
    direct = Tfidf(scipy.sparse.vstack([verse_counts, context_counts]), sublinear=False)
    views: dict[str, View] = {"tfidf-direct": SparseView.of(direct.rows(verse_counts))}
    arrays = analyzer.pack("thesis.analyzer") | {"thesis.direct-idf": direct.idf}
    if not weights:
        return views, arrays

    in_contexts = Tfidf(context_counts, sublinear=False)
    rows = in_contexts.rows(context_counts)
    # A verse keeps all its terms unless the archive is so large that memory forbids it.
    keep = max(_FEWEST_TERMS, _MOST_WEIGHTS // int(np.count_nonzero(np.diff(weights["wc"].cites.indptr))))
    for name in tracked(weights, "Lumping contexts", progress):
        lumped = lump(weights[name].cites, rows, keep, spread=weights[name].spread)
        lumped.data = round_bits(lumped.data, 9)
        views[f"tfidf-{name}"] = SparseView.of(lumped)
        if name == "wc":
            transformed, basis = transform(Tfidf(verse_counts, sublinear=False).rows(verse_counts), lumped)
            views["tfidf-twc"] = DenseView.of(transformed)
            arrays["thesis.basis"], arrays["thesis.basis-scales"] = quantize(basis)
    return views, arrays | {"thesis.context-idf": in_contexts.idf}


def transform(own: Sparse, lumped: Sparse) -> tuple[np.ndarray, np.ndarray]:
    """TWC-QRM, `own @ own.T @ lumped` at unit length, as coordinates and the orthonormal basis that they are in.

    The product is dense over the whole vocabulary, some 6 GB for the talks. It is also close to low rank, so this
    keeps its strongest directions, found by a randomized range finder (Halko, Martinsson and Tropp 2011).
    """
    rank = min(TRANSFORM_RANK, *lumped.shape)
    probes = np.random.default_rng(0).standard_normal((own.shape[0], rank), dtype=np.float32)
    basis = np.linalg.qr(lumped.T @ (own @ (own.T @ probes)))[0]
    coordinates = own @ (own.T @ (lumped @ basis))
    # Every row leans the same way. Turning that direction into one axis would spend int8's steps on it alone,
    # so the basis is turned at random.
    turn = np.linalg.qr(np.random.default_rng(1).standard_normal((rank, rank), dtype=np.float32))[0]
    return unit_rows(coordinates @ turn), basis @ turn
