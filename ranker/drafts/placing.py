"""The reverse direction: how well one passage fits each stretch of a draft."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...scripture.progress import Progress
from ..candidates import ranker_views
from ..query import read_draft
from ..recommender import Recommender
from .batches import for_each

DEPTH = 100
_VIEWS = ("tfidf", "dense", "tight", "tight-dense", "transformed", "nearby")


@dataclass(frozen=True)
class Fit:
    score: float
    rank: int | None
    """The passage's place among the verses for that text, if it is among the first `DEPTH`."""


def fits(texts: Sequence[str], rows: Sequence[int], recommender: Recommender, progress: Progress) -> list[Fit]:
    """A score is the log of the verses' summed reciprocal ranks, plus their similarity, standardized over the texts.

    The ranker sees only a few hundred candidates, and the views tell apart the texts for which the passage isn't one.
    The two weigh alike: on validation documents, that beat either alone.
    """
    profile, verses = recommender.profile, np.unique(rows)
    views = [name for name in _VIEWS if name in ranker_views(profile, recommender.encoder is not None)]

    def evidence(text: str, ready: Recommender) -> tuple[np.ndarray, list[float]]:
        found = ready.find(read_draft(text, profile), "ltr", DEPTH)
        ranks = 1 + np.flatnonzero(np.isin(found.ranking.rows, verses))
        beyond = np.array([1 + max(len(found.ranking.rows), 3 * DEPTH)])
        parts = [ready.store.search(query.vectors).score(dict.fromkeys(views, verses)) for query in found.queries]
        return ranks if len(ranks) else beyond, [max(part[name].mean() for part in parts) for name in views]

    places, by_view = zip(*for_each(texts, evidence, recommender, progress), strict=True)
    similarities = np.array(by_view, dtype=float)
    standing = (similarities - similarities.mean(axis=0)) / (similarities.std(axis=0) + 1e-9)
    return [
        Fit(float(np.log(np.sum(1 / ranks)) + above), int(ranks[0]) if ranks[0] <= DEPTH else None)
        for ranks, above in zip(places, standing.mean(axis=1), strict=True)
    ]
