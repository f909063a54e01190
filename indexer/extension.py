"""Adds texts, documents, topics and cross-references to a library, without the sources that it was built from.

Its IDF, centring, projection and rankers stay as they are. So do its rows, but where the new sources speak of them.
"""

from collections import Counter
from dataclasses import replace

import numpy as np
import scipy

from ..scripture.progress import Progress, silent
from .arrays import pack_sparse, pack_strings, unpack_strings
from .builder import DENSE_STEPS, count_sources, new_build, pack_parts
from .citing import Citing, citing_of
from .corpus import Corpus, Sources, Vectors, read_corpus
from .embedded import EmbeddedStore
from .encoders.cache import VectorCache
from .lumping import chapter_rows, tight_rows, topical_rows, wc_rows
from .manifest import FORMAT
from .priors import links_of, priors_of
from .vectors import Sparse, rounded, scale_rows, unit_rows
from .views import VOTER_LEVELS, DenseView, Level, SparseView
from .voters import WORD_VIEWS, Voters, voters_of
from .widening import Widened
from .wording import add_wording

OWN_WEIGHT = 3.0
"""What one of the new citations counts for, where one of the library's counts 1."""
OWN_NEARNESS = (1.15, 1.05)
"""The factors on a new voter's likeness to a query, in words and in meaning. A few must be heard among thousands."""

_GROWTH = 0.6
"""A sum of n paragraphs on one verse is about n to this power long."""


def extend(
    base: EmbeddedStore, name: str, sources: Sources, cache: VectorCache | None, progress: Progress = silent
) -> EmbeddedStore:
    """`cache` has the base's encoder, if it has one. The new translations come first, and so are shown by default."""
    corpus = read_corpus(sources, cache, progress, base.profile)
    progress("Building the views", 0, 1)
    citing, library = citing_of(corpus), Widened(base, corpus)
    vectors = corpus.vectors and _projected(corpus.vectors, base)
    if sources.translations:
        add_wording(library, corpus, vectors)
    added = voters_of(corpus, citing)
    _add_contexts(library, corpus, citing, added, vectors)
    voters: dict[Level, Voters] = {level: _add_voters(library, level, *added[level], vectors) for level in VOTER_LEVELS}
    if len(added["topics"][0]):
        library.views["topical"] = SparseView.of(rounded(topical_rows(voters["topics"])))

    texts = corpus.shown_texts | {key: each for key, each in library.texts.items() if key not in corpus.shown_texts}
    arrays = library.arrays | _figures(library, corpus, citing) | corpus.pack_profile()
    arrays |= pack_parts(library.views, voters)
    for number, verses in enumerate(texts.values()):
        arrays |= pack_strings(f"text.{number}", verses)
    given = count_sources(sources.documents, len(added["topics"][0]), len(sources.crossrefs))
    sizes = {"verses": len(corpus.canon), "chapters": len(corpus.canon.chapters)}
    manifest = replace(
        base.manifest,
        name=name,
        build=new_build(),
        translations=list(texts),
        sizes=sizes | {level: len(each) for level, each in voters.items()},
        views=list(library.views),
        scripts=sorted({*base.manifest.scripts, *corpus.scripts}),
        sources=dict(Counter(base.manifest.sources) + given),
        skipped_citations=corpus.skipped_citations,
        extends=base.manifest.name,
        starter=False,
        format=FORMAT,
    )
    progress("Building the views", 1, 1)
    return EmbeddedStore(manifest, arrays)


def _projected(vectors: Vectors, base: EmbeddedStore) -> Vectors:
    def carried(rows: np.ndarray) -> np.ndarray:
        return base.profile.meaning(rows) * rows.any(axis=1, keepdims=True)

    return Vectors(carried(vectors.verses), carried(vectors.paragraphs), carried(vectors.topics))


def _add_contexts(
    library: Widened,
    corpus: Corpus,
    citing: Citing,
    added: dict[Level, tuple[Voters, np.ndarray]],
    vectors: Vectors | None,
) -> None:
    """A lumped row moves toward the new contexts as far as they weigh against those behind it."""
    behind = library.arrays["profile.prior.popularity"] + library.arrays["profile.prior.topic-popularity"] + 1

    def shares(mass: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        old, new = behind**_GROWTH, (OWN_WEIGHT * mass) ** _GROWTH
        return old / np.hypot(old, new), new / np.hypot(old, new)

    if citing.shares.nnz + citing.about.nnz:
        tight, mass = tight_rows(corpus, citing)
        library.blend("tight", tight, *shares((citing.tight + citing.about).sum(axis=0)))
        library.blend("wc", wc_rows(corpus, citing), *shares(citing.shares.sum(axis=0)))
        library.add_keys("chapter", SparseView.of(chapter_rows(corpus.canon, scale_rows(tight, np.sqrt(mass))) / 4))
    cites = scipy.sparse.vstack([voters.cites for voters, _ in added.values()], format="csr")
    if vectors and cites.nnz:
        writing = np.vstack([getattr(vectors, level)[rows] for level, (_, rows) in added.items()])
        old, new = shares(cites.sum(axis=0))
        mixed = new[:, None] * unit_rows(cites.T @ writing)
        if isinstance(before := library.views.get("tight-dense"), DenseView):
            mixed += old[:, None] * before.matrix
        library.set_dense("tight-dense", np.flatnonzero(new), unit_rows(mixed[new > 0]))


def _add_voters(library: Widened, level: Level, new: Voters, rows: np.ndarray, vectors: Vectors | None) -> Voters:
    view, (in_words, in_meaning) = WORD_VIEWS[level], OWN_NEARNESS
    new = replace(new, terms=new.terms * in_words, cites=new.cites * OWN_WEIGHT)
    old = library.voters(level)
    voters = old + new if old else new
    if len(new):
        library.views[view] = SparseView.of(rounded(voters.terms))
    if len(new) and vectors:
        dense = DenseView.of(getattr(vectors, level)[rows] * in_meaning, DENSE_STEPS)
        if isinstance(before := library.views.get(f"{view}-dense"), DenseView):
            dense = DenseView(np.vstack([before.rows, dense.rows]), np.concatenate([before.scales, dense.scales]))
        library.views[f"{view}-dense"] = dense
    return voters


def _figures(library: Widened, corpus: Corpus, citing: Citing) -> dict[str, np.ndarray]:
    arrays = {name: library.arrays[name] + prior for name, prior in priors_of(corpus, citing).items()}
    marks = {mark for document in corpus.sources.documents for mark in document.marks}
    arrays |= pack_strings(
        "learned.documents", sorted(marks.union(unpack_strings(library.arrays, "learned.documents")))
    )
    links: Sparse = library.links.maximum(links_of(corpus, citing))
    return arrays | pack_sparse("profile.links", links)
