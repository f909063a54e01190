"""Gathers the few hundred verses that are worth ranking, and what the search found out about them."""

from dataclasses import dataclass

import numpy as np

from ..indexer.profile import Profile
from ..indexer.store import Books, Hits, Search
from ..indexer.vectors import best_rows, distinct
from ..indexer.views import RANKER_VIEWS, VOTER_LEVELS, Signal
from .query import Query

_LINKED, _NEIGHBOURS, _LEADERS = 15, 20, 30
_FUSION_OFFSET = 10
_TEMPERATURES = {"votes": 0.04, "votes-dense": 0.04, "topic-votes": 0.12, "topic-votes-dense": 0.04}
_WIDER = 2.5
"""Votes are counted twice: with the nearest voters deciding, and at this many times the temperature."""
_SHORT_QUERY = 25


@dataclass(frozen=True)
class Candidates:
    rows: np.ndarray
    """In canon order."""
    hits: dict[str, Hits]
    tallies: dict[str, np.ndarray]
    """Scores of every verse that are worked out from the hits: votes, fused ranks, and what spills over."""


def ranker_views(profile: Profile, encoded: bool) -> dict[str, Signal]:
    """The views that the ranker can use in this library, with an encoder or without."""
    held = profile.manifest.views
    return {name: view for name, view in RANKER_VIEWS.items() if name in held and (encoded or not view.needs_encoder)}


def find_candidates(
    query: Query, search: Search, profile: Profile, encoded: bool, books: Books = None, depth: int = 0
) -> Candidates:
    """`depth` is how many results are wanted, where that is more than a search brings anyway."""
    views, canon = ranker_views(profile, encoded), profile.canon
    counts = {name: view.nearest for name, view in views.items() if view.nearest}
    counts |= {name: max(counts[name], depth) for name in ("bm25", "transformed") if name in counts and depth > 100}
    hits = search.nearest(counts)
    allowed = canon.in_books(books)

    tallies = {}
    lists = [found.rows for name, found in hits.items() if views[name].level == "verses"]
    for level in VOTER_LEVELS:
        if voting := [name for name in hits if views[name].level == level]:
            for name in voting:
                tallies |= _count_votes(name, hits[name], allowed)
            tallies[level] = np.sum([tallies[f"{name}.wide"] for name in voting], axis=0)
            # Topics say little about a whole paragraph. Otherwise votes are the strongest signal, and count twice.
            slight = level == "topics" and len(query.words) > _SHORT_QUERY and "paragraphs" in tallies
            lists += [best_rows(tallies[level], 15)] if slight else [best_rows(tallies[level], 110)] * 2
    fused = tallies["fused"] = fuse_ranks(lists, len(canon))

    leaders = best_rows(fused, _LEADERS)
    tallies["linked"] = profile.links.weighted_sum(leaders, fused[leaders]) * allowed
    tallies["fused.neighbours"] = spill(np.flatnonzero(fused > 0), fused, canon.chapter_of)
    lists += [best_rows(tallies["linked"], _LINKED), best_rows(tallies["fused.neighbours"], _NEIGHBOURS)]
    return Candidates(distinct(np.concatenate(lists)), hits, tallies)


def fuse_ranks(lists: list[np.ndarray], verses: int) -> np.ndarray:
    """Reciprocal rank fusion (Cormack, Clarke and Büttcher 2009), with a smaller offset for these short lists."""
    fused = np.zeros(verses, dtype=np.float32)
    for rows in lists:
        fused[rows] += 1 / (_FUSION_OFFSET + np.arange(len(rows), dtype=np.float32))
    return fused


def _count_votes(name: str, voters: Hits, allowed: np.ndarray) -> dict[str, np.ndarray]:
    """For each verse, its votes under a softmax of the voters' similarity, and its nearest voter's similarity."""
    tallies = {key: np.zeros(len(allowed), dtype=np.float32) for key in (name, f"{name}.wide", f"{name}.nearest")}
    if len(voters.rows):
        rows, weights = (np.concatenate(column) for column in zip(*voters.cites, strict=True))
        voter = np.repeat(np.arange(len(voters.rows)), [len(cited) for cited, _ in voters.cites])
        for key, temperature in ((name, _TEMPERATURES[name]), (f"{name}.wide", _WIDER * _TEMPERATURES[name])):
            say = np.exp((voters.scores - voters.scores[0]) / temperature)
            np.add.at(tallies[key], rows, (weights * allowed[rows] * (say / say.sum())[voter]).astype(np.float32))
        np.maximum.at(tallies[f"{name}.nearest"], rows, voters.scores.astype(np.float32)[voter])
    return tallies


def spill(rows: np.ndarray, scores: np.ndarray, chapter_of: np.ndarray) -> np.ndarray:
    """What each verse gets from those of `rows` that lie within three verses of it in its chapter."""
    offsets = np.array([-3, -2, -1, 1, 2, 3])
    others = np.clip(rows[:, None] + offsets, 0, len(scores) - 1)
    beside = (chapter_of[others] == chapter_of[rows, None]) & (others - rows[:, None] == offsets)
    spilled = np.zeros_like(scores)
    np.add.at(spilled, others.ravel(), (beside * scores[rows, None] / np.abs(offsets)).astype(scores.dtype).ravel())
    return spilled
