"""An evaluation's figures as rows of text, for the terminal and the report alike."""

from collections.abc import Sequence

from .summary import Summary

HEADLINES = {
    "drafts": ("MRR", "Hit@10", "nDCG@10", "nDCG@20", "F@20", "#PCov@20", "#Cov@20", "nDCGC@20"),
    "thesis": ("MRR", "nDCG@5", "nDCG@20", "F@20", "Hit@10", "#PCov@20", "#Cov@20", "nDCGC@20"),
}
SUBSET_TITLES = {
    "all": "All verses",
    "cited": "Verses that the training documents cite",
    "never-cited": "Verses that no training document cites",
}


def headline(summary: Summary, protocol: str) -> list[str]:
    """The metrics to show first: all of them, if only a few were asked for."""
    measured = list(next(iter(summary.values.values())))
    chosen = [metric for metric in HEADLINES[protocol] if metric in measured]
    return chosen if len(chosen) == len(HEADLINES[protocol]) else measured


def rows_of(summary: Summary, metrics: Sequence[str], tested: bool = True) -> list[list[str]]:
    """A header and a row for each method. If `tested`, the first averaged metric gets its interval and its test."""
    lead = next((metric for metric in metrics if tested and metric in summary.intervals[summary.baseline]), None)
    rows = [["method", *metrics, *([f"95% for {lead}", f"p against {summary.baseline}"] if lead else [])]]
    for method, values in summary.values.items():
        row = [method, *(f"{values[m]:,.0f}" if m.startswith("#") else f"{values[m]:.4f}" for m in metrics)]
        if lead:
            test = summary.comparisons.get(method, {}).get(lead)
            row += ["{:.3f} to {:.3f}".format(*summary.intervals[method][lead])]
            row += ["" if test is None else "<0.001" if test.p < 0.001 else f"{test.p:.3f}"]
        rows.append(row)
    return rows
