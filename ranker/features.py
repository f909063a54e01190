"""The features of a query's candidates. This one definition serves training and queries."""

from dataclasses import dataclass

import numpy as np

from ..indexer.profile import Profile
from ..indexer.store import Search
from ..indexer.views import RANKER_VIEWS, VOTER_LEVELS
from .candidates import Candidates, ranker_views
from .query import Query

FAMILIES = ("direct", "contexts", "transformed", "votes", "surroundings", "popularity")
_PRIORS = ("popularity", "short-citations", "citing-documents", "topic-popularity", "links")


@dataclass(frozen=True)
class Features:
    """A named column for each feature, and a row for each candidate."""

    names: list[str]
    values: np.ndarray

    def column(self, name: str) -> np.ndarray:
        return self.values[:, self.names.index(name)]

    def select(self, names: list[str]) -> np.ndarray:
        if names == self.names:
            return self.values
        place = {name: number for number, name in enumerate(self.names)}
        return self.values[:, [place[name] for name in names]]


def compute_features(query: Query, candidates: Candidates, search: Search, profile: Profile, encoded: bool) -> Features:
    """Each signal comes as a score, as a share of the best candidate's, and as a rank among the candidates."""
    canon, rows = profile.canon, candidates.rows
    chapters, books = canon.chapter_of[rows], canon.book_of[rows]
    views = {name: view for name, view in ranker_views(profile, encoded).items() if view.level not in VOTER_LEVELS}
    signals = search.score({name: chapters if view.level == "chapters" else rows for name, view in views.items()})
    signals |= {name: tally[rows] for name, tally in candidates.tallies.items()}
    for name in ("fused", "all-votes"):
        if name in candidates.tallies:
            scored = np.flatnonzero(candidates.tallies[name] > 0)
            tally = candidates.tallies[name][scored]
            signals[f"{name}.chapter"] = np.bincount(canon.chapter_of[scored], tally, len(canon.chapters))[chapters]
            signals[f"{name}.book"] = np.bincount(canon.book_of[scored], tally, len(canon.books))[books]

    scores = np.array(list(signals.values()), dtype=np.float32)
    shares = scores / np.maximum(scores.max(axis=1, keepdims=True, initial=0), 1e-9)
    ranks = [len(rows) - np.searchsorted(np.sort(signal), signal, side="right") for signal in scores]
    named = query.named_books
    others = {name: profile.prior(name)[rows] for name in _PRIORS if profile.prior(name).any()}
    others |= {
        "verse.length": profile.prior("length")[rows],
        "verse.book-named": np.array([book in named for book in canon.books])[books],
        "query.words": np.full(len(rows), len(query.words)),
        "query.quoted": np.full(len(rows), query.quoted_share),
        "query.best-phrases": np.full(len(rows), signals["phrases"].max(initial=0)),
        "query.best-tfidf": np.full(len(rows), signals["tfidf"].max(initial=0)),
    }
    names = [*signals, *(f"{name}.share" for name in signals), *(f"{name}.rank" for name in signals), *others]
    return Features(names, np.vstack([scores, shares, ranks, list(others.values())], dtype=np.float32).T)


def family_of(feature: str) -> str | None:
    """The family that a feature belongs to. The query's and the verse's own shape belong to none."""
    signal, _, aspect = feature.partition(".")
    if signal in RANKER_VIEWS:
        return RANKER_VIEWS[signal].family
    if signal == "all-votes":
        return "votes"
    if signal == "query" and aspect.startswith("best-"):
        return "direct"
    return "popularity" if signal in _PRIORS else "surroundings" if signal == "linked" else None


def mixes_families(feature: str) -> bool:
    """Whether a feature is worked out from the fused ranks of all the views."""
    return feature.partition(".")[0] in ("fused", "linked")
