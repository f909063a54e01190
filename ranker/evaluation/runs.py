"""Ranks every case by every method."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ...indexer.encoders.cache import VectorCache
from ...indexer.views import THESIS_VIEWS, VIEWS, Vector
from ...scripture.progress import Progress, tracked
from ..long_drafts import merge_rankings, split_draft
from ..methods import BY_EVIDENCE, SEEDS, Ranker, Ranking, learned_ranker
from ..query import Draft, make_query, read_draft
from .metrics import NONE

_BATCH = 200


@dataclass(frozen=True)
class Run:
    """A row for each case."""

    rankings: np.ndarray
    scores: np.ndarray


def run_methods(
    texts: Sequence[str],
    methods: Sequence[str],
    ablations: Sequence[str],
    depth: int,
    ranker: Ranker,
    cache: VectorCache | None,
    progress: Progress,
) -> dict[str, list[Run]]:
    """One run for each method and each stored ranker in `ablations`, and five for `random`.

    A text is ranked as `recommend --flat` ranks it, a long one part by part.
    """
    parts = [[read_draft(part, ranker.profile) for part in split_draft(text)] for text in texts]
    if cache:
        _encode_ahead([part for each in parts for part in each], methods, ablations, ranker, cache)
    shape = (len(texts), depth)
    runs = {
        name: [
            Run(np.full(shape, NONE, np.int32), np.zeros(shape, np.float32))
            for _ in (SEEDS if name == "random" else [0])
        ]
        for name in (*methods, *ablations)
    }
    for start in tracked(range(0, len(texts), _BATCH), "Ranking", progress):
        batch = parts[start : start + _BATCH]
        ranked = _rank([part for each in batch for part in each], methods, ablations, depth, ranker, cache)
        for name, by_seed in ranked.items():
            for run, rankings in zip(runs[name], map(iter, by_seed), strict=True):
                for row, each in enumerate(batch, start):
                    found = [next(rankings) for _ in each]
                    log_odds = name in (*BY_EVIDENCE, *ablations)
                    ranking = found[0] if len(found) == 1 else merge_rankings(found, depth, log_odds)[0]
                    kept = min(depth, len(ranking.rows))
                    run.rankings[row, :kept], run.scores[row, :kept] = ranking.rows[:kept], ranking.scores[:kept]
    return runs


def _needs(methods: Sequence[str], ablations: Sequence[str], ranker: Ranker) -> tuple[bool, bool]:
    """Whether the encoder must read the texts as the ranker does, and as they are printed."""
    dense = {view for view in map(ranker.view_of, methods) if view and VIEWS[view].needs_encoder}
    learned = bool(ablations) or any(method in BY_EVIDENCE for method in methods)
    return learned or bool(dense - THESIS_VIEWS.keys()), bool(dense & THESIS_VIEWS.keys())


def _encode_ahead(
    drafts: list[Draft], methods: Sequence[str], ablations: Sequence[str], ranker: Ranker, cache: VectorCache
) -> None:
    """Fills the cache under one progress bar."""
    as_drafts, as_printed = _needs(methods, ablations, ranker)
    texts = [draft.encoded_text for draft in drafts if as_drafts] + [draft.printed for draft in drafts if as_printed]
    cache.encode(texts, "Encoding queries")


def _rank(
    drafts: list[Draft],
    methods: Sequence[str],
    ablations: Sequence[str],
    depth: int,
    ranker: Ranker,
    cache: VectorCache | None,
) -> dict[str, list[list[Ranking]]]:
    profile, texts, nothing = ranker.profile, [draft.printed for draft in drafts], [None] * len(drafts)
    as_drafts, as_printed = _needs(methods, ablations, ranker)
    sentences = cache.encode([d.encoded_text for d in drafts], "Encoding queries") if cache and as_drafts else nothing
    queries = [make_query(draft, sentence, profile) for draft, sentence in zip(drafts, sentences, strict=True)]
    vectors: Sequence[Mapping[str, Vector]] = [query.vectors for query in queries]
    if any(ranker.view_of(method) in THESIS_VIEWS for method in methods):
        printed = cache.encode(texts, "Encoding queries") if cache and as_printed else nothing
        each = zip(queries, texts, printed, strict=True)
        vectors = [{**query.vectors, **profile.thesis_vectors(text, sentence)} for query, text, sentence in each]

    ranked: dict[str, list[list[Ranking]]] = {}
    for method in methods:
        if view := ranker.view_of(method):
            ranked[method] = [ranker.by_view(view, vectors, depth, None)]
        elif method == "popular":
            ranked[method] = [[ranker.popular(depth)] * len(texts)]
        elif method == "random":
            ranked[method] = [[ranker.random(text, seed, depth) for text in texts] for seed in SEEDS]
    sharing = [name for name in (*methods, *ablations) if name not in ranked]
    ranked |= {name: [[]] for name in sharing}
    for query in queries if sharing else []:
        evidence = ranker.gather(query, None, depth)
        for name in sharing:
            ranked[name][0].append(ranker.rank(evidence, learned_ranker(query) if name == "ltr" else name))
    return ranked
