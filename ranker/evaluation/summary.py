"""Sums runs up: every metric on all, cited and never-cited verses, with intervals and paired tests."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from .metrics import AVERAGED, Gold, Judged, Metric
from .protocols import Case
from .runs import Run
from .statistics import Comparison, Resampler

SUBSETS = ("all", "cited", "never-cited")


@dataclass(frozen=True)
class Summary:
    """Each table is by method, and then by metric."""

    queries: int
    values: dict[str, dict[str, float]]
    intervals: dict[str, dict[str, tuple[float, float]]]
    baseline: str
    comparisons: dict[str, dict[str, Comparison]]
    """Each other method, less the baseline."""


def subsets_of(popularity: np.ndarray) -> dict[str, np.ndarray]:
    return dict(zip(SUBSETS, (popularity >= 0, popularity > 0, popularity == 0), strict=True))


def summarize(
    runs: Mapping[str, Sequence[Run]],
    cases: Sequence[Case],
    among: np.ndarray,
    metrics: Sequence[Metric],
    baseline: str,
) -> Summary:
    """Only gold that lies `among` the marked verses counts. A method with several runs gets their mean."""
    gold = Gold(cases, among)
    if not len(gold.queries):
        return Summary(0, {}, {}, baseline, {})
    values: dict[str, dict[str, float]] = {}
    per_query: dict[str, dict[str, np.ndarray]] = {}
    for method, its_runs in runs.items():
        judged = [Judged(run.rankings, gold) for run in its_runs]
        averaged = [metric for metric in metrics if metric.kind in AVERAGED]
        per_query[method] = {str(m): np.mean([each.per_query(m) for each in judged], axis=0) for m in averaged}
        values[method] = {
            str(m): float(
                np.mean(per_query[method][str(m)] if m in averaged else [each.of_the_run(m) for each in judged])
            )
            for m in metrics
        }
    resampler = Resampler(gold.documents)
    intervals = {method: {m: resampler.interval(v) for m, v in each.items()} for method, each in per_query.items()}
    comparisons = {
        method: {m: resampler.compare(v, per_query[baseline][m]) for m, v in each.items()}
        for method, each in per_query.items()
        if method != baseline
    }
    return Summary(len(gold.queries), values, intervals, baseline, comparisons)
