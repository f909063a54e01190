"""The features of a query's candidates. This one definition serves training and queries."""

from dataclasses import dataclass

import numpy as np

from ..indexer.profile import Profile
from ..indexer.store import Search
from ..indexer.views import RANKER_VIEWS, VOTER_LEVELS
from .candidates import Candidates, ranker_views, spill
from .query import Query

FAMILIES = ("direct", "contexts", "transformed", "votes", "surroundings", "popularity")
_PRIORS = ("popularity", "short-citations", "citing-documents", "topic-popularity", "links")
_BLEND_TEMPERATURE = 0.25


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
    """Each signal comes as a score and as a share of the best candidate's, and the main ones as a rank too."""
    canon, rows = profile.canon, candidates.rows
    chapters, books = canon.chapter_of[rows], canon.book_of[rows]
    views = {name: view for name, view in ranker_views(profile, encoded).items() if view.level not in VOTER_LEVELS}
    signals = search.score({name: chapters if view.level == "chapters" else rows for name, view in views.items()})
    signals |= {name: tally[rows] for name, tally in candidates.tallies.items()}
    signals["blend"] = _blend(signals, profile.prior("short-citations")[rows])
    leading = np.zeros(len(canon), dtype=np.float32)
    leading[rows] = np.exp((signals["blend"] - signals["blend"].max(initial=0)) / _BLEND_TEMPERATURE)
    leading[rows] /= max(leading[rows].sum(), 1e-9)
    signals["blend.neighbours"] = spill(rows, leading, canon.chapter_of)[rows]
    signals["blend.chapter"] = np.bincount(chapters, leading[rows])[chapters]
    signals["blend.book"] = np.bincount(books, leading[rows])[books]
    if (votes := candidates.tallies.get("paragraphs")) is not None:
        voted = np.flatnonzero(votes > 0)
        signals["paragraphs.chapter"] = np.bincount(canon.chapter_of[voted], votes[voted], len(canon.chapters))[
            chapters
        ]

    scores = np.array(list(signals.values()), dtype=np.float32)
    shares = scores / np.maximum(scores.max(axis=1, keepdims=True, initial=0), 1e-9)
    ranked = [name for name in signals if "." not in name]
    ranks = [len(rows) - np.searchsorted(np.sort(signals[name]), signals[name], side="right") for name in ranked]
    named = query.named_books
    others = {name: profile.prior(name)[rows] for name in _PRIORS}
    others |= {
        "verse.length": profile.prior("length")[rows],
        "verse.book-named": np.array([book in named for book in canon.books])[books],
        "query.words": np.full(len(rows), len(query.words)),
        "query.quoted": np.full(len(rows), query.quoted_share),
        "query.best-phrases": np.full(len(rows), signals["phrases"].max(initial=0)),
        "query.best-tfidf": np.full(len(rows), signals["tfidf"].max(initial=0)),
    }
    names = [*signals, *(f"{name}.share" for name in signals), *(f"{name}.rank" for name in ranked), *others]
    return Features(names, np.vstack([scores, shares, ranks, list(others.values())], dtype=np.float32).T)


def _blend(signals: dict[str, np.ndarray], citations: np.ndarray) -> np.ndarray:
    """A sum of the main signals, with weights tuned on validation. Trees are poor at adding, so they are given it."""

    def share(values: np.ndarray) -> np.ndarray:
        return values / max(values.max(initial=0), 1e-9)

    nothing = np.zeros(len(citations))
    words = (signals.get("tight", nothing) + signals["tfidf"] / 2) * (1 + citations) ** 0.15
    meaning = signals.get("tight-dense", nothing) + signals.get("transformed", nothing)
    return share(words) + meaning / 2 + 0.4 * share(np.sqrt(signals.get("paragraphs", nothing)))


def family_of(feature: str) -> str | None:
    """The family that a feature belongs to. The query's and the verse's own shape belong to none."""
    signal, _, aspect = feature.partition(".")
    if signal in RANKER_VIEWS:
        return RANKER_VIEWS[signal].family
    if signal in VOTER_LEVELS:
        return "votes"
    if signal == "query" and aspect.startswith("best-"):
        return "direct"
    return "popularity" if signal in _PRIORS else None


def mixes_families(feature: str) -> bool:
    """Whether a feature is worked out from the views of several families."""
    return feature.partition(".")[0] in ("fused", "linked", "blend")
