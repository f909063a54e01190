"""Finds the works that cite a passage."""

from collections.abc import Sequence

from ..indexer.store import Store, Voter
from ..indexer.views import VOTER_LEVELS
from .results import Passage

_PARAGRAPHS_A_WORK = 4


def citing_works(passages: Sequence[Passage], top: int, store: Store) -> list[Voter]:
    """Each work once, by its paragraph that gives the passages most weight."""
    profile = store.profile
    rows = [profile.canon.row[verse.id] for passage in passages for verse in passage.verses]
    weighed: list[tuple[float, Voter]] = []
    for level in VOTER_LEVELS:
        if profile.manifest.sizes[level]:
            hits = store.citing(level, rows)
            best = hits.rows[: _PARAGRAPHS_A_WORK * top].tolist()
            weighed += zip(hits.scores.tolist(), store.voters(level, best) if best else [], strict=False)
    works: dict[tuple[str, str], Voter] = {}
    for _, voter in sorted(weighed, key=lambda pair: -pair[0]):
        works.setdefault((voter.source, voter.title), voter)
    return list(works.values())[:top]
