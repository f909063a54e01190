"""The thesis's metrics, and Hit@k, over whole runs.

The thesis prints DCG with 2^(rel-1) and F without its factor 2. These are the standard definitions, as trec_eval
has them: the gain is the weight itself.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...scripture.errors import InputError, unknown
from .protocols import Case

NONE = -1
"""Fills a ranking that is shorter than the run's depth."""

AVERAGED = ("MRR", "nDCG", "P", "R", "F", "Hit", "nDCGC")
OF_THE_RUN = ("Cov", "#Cov", "PCov", "#PCov")
DEFAULT_METRICS = (
    *("MRR", "MRR@100", "Hit@1", "Hit@5", "Hit@10", "Hit@20", "Hit@100", "nDCG@10"),
    *(f"{name}@{k}" for name in ("nDCG", "P", "R", "F", *OF_THE_RUN, "nDCGC") for k in (5, 20)),
)
_OTHER_NAMES = {"rr": "MRR", "precision": "P", "prec": "P", "recall": "R", "rec": "R", "f1": "F", "success": "Hit"}
_OTHER_NAMES |= {"coverage": "Cov", "#coverage": "#Cov", "ndcg-coverage": "nDCGC"}


@dataclass(frozen=True)
class Metric:
    kind: str
    cutoff: int | None

    @classmethod
    def parse(cls, name: str) -> "Metric":
        kinds = {kind.lower(): kind for kind in (*AVERAGED, *OF_THE_RUN)} | _OTHER_NAMES
        parts = re.fullmatch(r"(.*?)(?:@(\d{1,4}))?", name.strip())
        if not parts or parts[1].lower() not in kinds:
            hint = f"Choose from MRR, or {', '.join(f'{kind}@k' for kind in (*AVERAGED, *OF_THE_RUN))}."
            raise unknown("metric", name, DEFAULT_METRICS, hint)
        metric = cls(kinds[parts[1].lower()], int(parts[2]) if parts[2] else None)
        if metric.cutoff == 0 or (metric.cutoff is None and metric.kind != "MRR"):
            raise InputError(f"The metric {name!r} needs a cutoff of 1 or more, as in {metric.kind}@10.")
        return metric

    def __str__(self) -> str:
        return f"{self.kind}@{self.cutoff}" if self.cutoff else self.kind


class Gold:
    """The right answers that lie among some verses, for the queries that have any there."""

    def __init__(self, cases: Sequence[Case], among: np.ndarray) -> None:
        self.among = among
        self.queries = np.array([n for n, case in enumerate(cases) if among[case.gold].any()], dtype=int)
        kept = [(cases[n], among[cases[n].gold]) for n in self.queries]
        self.documents = np.array([case.document for case, _ in kept], dtype=int)
        self.counts = np.array([inside.sum() for _, inside in kept], dtype=int)
        self._query = np.repeat(np.arange(len(kept)), self.counts)
        self._verses = np.concatenate([np.zeros(0, int), *(case.gold[inside] for case, inside in kept)])
        self._gains = np.concatenate([np.zeros(0), *(case.gains[inside] for case, inside in kept)])
        self._ideals: dict[tuple[int, bool], np.ndarray] = {}

    def gains_of(self, rankings: np.ndarray) -> np.ndarray:
        """The gain at each rank of each of its queries."""
        known = self._query * len(self.among) + self._verses
        asked = np.arange(len(rankings))[:, None] * len(self.among) + rankings
        places = np.minimum(np.searchsorted(known, asked), len(known) - 1)
        return np.where((known[places] == asked) & (rankings != NONE), self._gains[places], 0)

    def ideal(self, cutoff: int, with_coverage: bool) -> np.ndarray:
        """The DCG of the best ranking. For nDCG-coverage, a verse is as frequent as the gold lists that have it."""
        if (cutoff, with_coverage) not in self._ideals:
            verses, gains, ranks = self._best_first
            crowding = np.log2(1 + np.bincount(verses)[verses]) if with_coverage else 0
            parts = (ranks < cutoff) * gains / (np.log2(ranks + 2) + crowding)
            self._ideals[cutoff, with_coverage] = np.bincount(self._query, parts)
        return self._ideals[cutoff, with_coverage]

    @cached_property
    def _best_first(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        order = np.lexsort((np.bincount(self._verses)[self._verses], -self._gains, self._query))
        ranks = np.arange(len(order)) - np.repeat(np.cumsum(self.counts) - self.counts, self.counts)
        return self._verses[order], self._gains[order], ranks


class Judged:
    """A run against some gold. `rankings` has a row of verses for each query of the whole evaluation."""

    def __init__(self, rankings: np.ndarray, gold: Gold) -> None:
        self._all, self._rankings, self._gold = rankings, rankings[gold.queries], gold
        self._gains = gold.gains_of(self._rankings)

    def per_query(self, metric: Metric) -> np.ndarray:
        cutoff = metric.cutoff or self._gains.shape[1]
        gains = self._gains[:, :cutoff]
        found, discount = (gains > 0).sum(axis=1), np.log2(np.arange(gains.shape[1]) + 2)
        match metric.kind:
            case "MRR":
                return (found > 0) / ((gains > 0).argmax(axis=1) + 1)
            case "Hit":
                return (found > 0).astype(float)
            case "P":
                return found / cutoff
            case "R":
                return found / self._gold.counts
            case "F":
                return 2 * found / (cutoff + self._gold.counts)
            case "nDCG":
                return (gains / discount).sum(axis=1) / self._gold.ideal(cutoff, False)
            case _:  # nDCG-coverage (Mathias 2019, §6.5): a verse counts less the more often it is recommended
                shown = self._all[:, :cutoff]
                frequency = np.bincount(shown[shown != NONE], minlength=len(self._gold.among))
                crowding = np.log2(1 + frequency[self._rankings[:, :cutoff]])
                return (gains / (discount + crowding)).sum(axis=1) / self._gold.ideal(cutoff, True)

    def of_the_run(self, metric: Metric) -> float:
        """Coverage counts the distinct verses shown; precision coverage, those shown where they were right."""
        cutoff, among = metric.cutoff, self._gold.among
        precise = metric.kind.endswith("PCov")
        shown = self._rankings[:, :cutoff][self._gains[:, :cutoff] > 0] if precise else self._all[:, :cutoff]
        count = int(among[np.unique(shown[shown != NONE])].sum())
        return count if metric.kind.startswith("#") else count / int(among.sum())
