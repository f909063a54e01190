"""Puts a whole library together in memory: its views, its rankers, and the thesis's views."""

from collections.abc import Mapping
from dataclasses import replace

from ..indexer.builder import Builder
from ..indexer.corpus import Sources, read_corpus
from ..indexer.embedded import EmbeddedStore
from ..indexer.encoders.cache import VectorCache
from ..indexer.thesis import thesis_views
from ..ranker.forest import Forest
from ..ranker.methods import FULL, SPARSE
from ..ranker.training import Effort, train_rankers
from ..scripture.progress import Progress, silent
from .starters import STARTERS, starter_manifest, starter_rankers


def build_store(
    name: str,
    sources: Sources,
    cache: VectorCache | None,
    effort: Effort | None = None,
    thesis: bool = True,
    progress: Progress = silent,
) -> EmbeddedStore:
    builder = Builder(name, read_corpus(sources, cache, progress), cache.name if cache else None)
    rankers = train_rankers(builder, cache, effort or Effort(), progress)
    progress("Building the views", 0, 1)
    store = builder.build()
    progress("Building the views", 1, 1)
    store = with_rankers(store, rankers) if rankers else with_borrowed_rankers(store)
    if not thesis:
        return store
    views, arrays = thesis_views(builder.corpus, builder.citing, cache, progress)
    for view_name, view in views.items():
        arrays |= view.pack(view_name)
    return EmbeddedStore(replace(store.manifest, views=[*store.manifest.views, *views]), {**store.arrays, **arrays})


def with_rankers(store: EmbeddedStore, rankers: Mapping[str, Forest], lender: str = "") -> EmbeddedStore:
    arrays = dict(store.arrays)
    for name, forest in rankers.items():
        arrays |= forest.pack(name)
    features = {name: forest.features for name, forest in rankers.items()}
    return EmbeddedStore(replace(store.manifest, rankers=features, borrowed_from=lender), arrays)


def with_borrowed_rankers(store: EmbeddedStore) -> EmbeddedStore:
    """Those of the starter that has the same views, if one does. A ranker for vectors needs the same model."""
    ours = store.manifest
    for starter in STARTERS:
        theirs = starter_manifest(starter)
        if all(bool(theirs.sizes[level]) == bool(ours.sizes[level]) for level in theirs.sizes):
            same_model = ours.encoder and theirs.encoder and ours.encoder.fingerprint == theirs.encoder.fingerprint
            names = [FULL, SPARSE] if same_model else [SPARSE]
            lender = starter_rankers(starter)
            return with_rankers(store, {name: Forest.unpack(lender, name) for name in names}, starter)
    return store
