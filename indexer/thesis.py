"""The views of Mathias (2019, §4.4 to §4.7), with the thesis's own preprocessing: references stay in the text."""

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


def thesis_views(
    corpus: Corpus, citing: Citing, cache: VectorCache | None, progress: Progress = silent
) -> tuple[dict[str, View], dict[str, np.ndarray]]:
    """The views, and the arrays that a query needs to meet them."""
    translations, contexts = corpus.sources.translations, corpus.flat_contexts
    verses = [next(filter(None, (each.verses.get(verse) for each in translations))) for verse in corpus.canon.ids]
    weighted = (citing.shares.T @ citing.thesis_spread).tocsr()
    # Only a document that cites something gives contexts.
    used = np.unique(weighted.indices)
    plain = citation_matrix(contexts, len(verses), lambda _: 1).T @ spread_matrix(corpus.contexts, even_weights)
    weights = {"c": plain.tocsr()[:, used], "wc": weighted[:, used]} if len(used) else {}
    printed = [contexts[row].printed for row in used]

    views, arrays = _sparse_views(verses, printed, weights, progress)
    if cache:
        own = cache.encode(verses, "Encoding verses as printed")
        vectors = cache.encode(printed, "Encoding every context")
        matrices = {"direct": own} | {name: unit_rows(each @ vectors) for name, each in weights.items()}
        if weights:
            matrices["twc"] = unit_rows(own @ (own.T @ matrices["wc"]))
        views |= {f"dense-{name}": DenseView.of(matrix) for name, matrix in matrices.items()}
    return views, arrays


def _sparse_views(
    verses: list[str], contexts: list[str], weights: dict[str, Sparse], progress: Progress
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
    keep = max(_FEWEST_TERMS, _MOST_WEIGHTS // int(np.count_nonzero(np.diff(weights["wc"].indptr))))
    for name in tracked(weights, "Lumping contexts", progress):
        lumped = lump(weights[name], rows, keep)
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
