"""Gathers the few hundred verses that are worth ranking, and what the search found out about them."""

from dataclasses import dataclass

import numpy as np

from ..indexer.profile import Profile
from ..indexer.store import Books, Hits, Search
from ..indexer.vectors import best_rows
from ..indexer.views import RANKER_VIEWS, VOTER_LEVELS, Signal

_VOTED, _LINKED, _NEIGHBOURS, _LEADERS = 130, 20, 25, 30
_FUSION_OFFSET = 10
_TEMPERATURES = {"votes": 0.05, "votes-dense": 0.05, "topic-votes": 0.15, "topic-votes-dense": 0.06}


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


def find_candidates(search: Search, profile: Profile, encoded: bool, books: Books = None, depth: int = 0) -> Candidates:
    """`depth` is how many results are wanted, where that is more than a search brings anyway."""
    views, canon = ranker_views(profile, encoded), profile.canon
    counts = {name: view.nearest for name, view in views.items() if view.nearest}
    counts |= {name: max(counts[name], depth) for name in ("bm25", "transformed") if name in counts and depth > 100}
    hits = search.nearest(counts)
    allowed = 1.0 if books is None else np.isin(canon.books, books)[canon.book_of]

    tallies, lists = {}, []
    for name, found in hits.items():
        if views[name].level in VOTER_LEVELS:
            tallies[name], tallies[f"{name}.nearest"] = _count_votes(found, _TEMPERATURES[name], len(canon))
            tallies[name] *= allowed
        else:
            lists.append(found.rows)
    if voting := [name for name in hits if name in tallies]:
        tallies["all-votes"] = sum((tallies[name] for name in voting[1:]), tallies[voting[0]])
        lists += [best_rows(tallies["all-votes"], _VOTED)] * 2  # the strongest signal counts twice
    fused = tallies["fused"] = fuse_ranks(lists, len(canon))

    leaders = best_rows(fused, _LEADERS)
    tallies["linked"] = (profile.links[leaders].T @ fused[leaders]) * allowed
    tallies["fused.neighbours"] = _spill(fused, canon.chapter_of)
    if voting:
        tallies["all-votes.neighbours"] = _spill(tallies["all-votes"], canon.chapter_of)
    lists += [best_rows(tallies["linked"], _LINKED), best_rows(tallies["fused.neighbours"], _NEIGHBOURS)]
    return Candidates(np.unique(np.concatenate(lists)), hits, tallies)


def fuse_ranks(lists: list[np.ndarray], verses: int) -> np.ndarray:
    """Reciprocal rank fusion (Cormack, Clarke and Büttcher 2009), with a smaller offset for these short lists."""
    fused = np.zeros(verses, dtype=np.float32)
    for rows in lists:
        fused[rows] += 1 / (_FUSION_OFFSET + np.arange(len(rows), dtype=np.float32))
    return fused


def _count_votes(voters: Hits, temperature: float, verses: int) -> tuple[np.ndarray, np.ndarray]:
    """For each verse, its votes under a softmax of the voters' similarity, and its nearest voter's similarity."""
    votes, nearest = np.zeros(verses, dtype=np.float32), np.zeros(verses, dtype=np.float32)
    if len(voters.rows):
        say = np.exp((voters.scores - voters.scores[0]) / temperature)
        lengths = [len(rows) for rows, _ in voters.cites]
        rows, weights = (np.concatenate(column) for column in zip(*voters.cites, strict=True))
        np.add.at(votes, rows, (weights * np.repeat(say / say.sum(), lengths)).astype(np.float32))
        np.maximum.at(nearest, rows, np.repeat(voters.scores.astype(np.float32), lengths))
    return votes, nearest


def _spill(scores: np.ndarray, chapter_of: np.ndarray) -> np.ndarray:
    """What each verse gets from the three on either side of it in its chapter."""
    offsets = np.array([-3, -2, -1, 1, 2, 3])
    rows = np.flatnonzero(scores > 0)
    others = np.clip(rows[:, None] + offsets, 0, len(scores) - 1)
    beside = (chapter_of[others] == chapter_of[rows, None]) & (others - rows[:, None] == offsets)
    spilled = np.zeros_like(scores)
    np.add.at(spilled, others.ravel(), (beside * scores[rows, None] / np.abs(offsets)).astype(scores.dtype).ravel())
    return spilled
