"""All that an evaluation found, and its forms as JSON and as TREC files."""

from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

import numpy as np

from ...indexer.store import Store
from ...scripture.canon import label
from .metrics import NONE
from .protocols import Cases
from .runs import Run
from .summary import Summary

GAIN_SCALE = 10_000
"""TREC's relevance is a whole number, so the thesis's weights are multiplied by this."""

_MISSES, _SHOWN = 12, 3


@dataclass(frozen=True)
class Miss:
    id: str
    text: str
    rank: int | None
    """Of the first right verse; None if there was none within the depth."""
    wanted: list[tuple[str, str]]
    """Each verse's reference and text."""
    shown: list[tuple[str, str]]


@dataclass(frozen=True)
class Evaluation:
    library: str
    protocol: str
    variant: str
    """`quoting`, `references stripped`, or nothing."""
    split: str
    cases: Cases
    verse_ids: list[str]
    runs: dict[str, list[Run]]
    summaries: dict[str, Summary]
    """For all, cited and never-cited verses."""
    ablation: Summary | None
    misses: list[Miss]
    notices: list[str]

    @property
    def methods(self) -> dict[str, dict[str, float]]:
        return self.summaries["all"].values

    @property
    def documents(self) -> int:
        return len({case.document for case in self.cases.cases})

    @property
    def description(self) -> str:
        variant, cases = f", {self.variant}" if self.variant else "", self.cases
        return (
            f"{self.library}, {self.protocol} protocol{variant}: {len(cases.cases):,} queries from {self.documents:,} "
            f"{self.split} documents. {len(cases.skipped):,} of {cases.citations:,} citations lie outside the canon, "
            "and were skipped."
        )

    def to_json(self) -> dict[str, Any]:
        skipped = Counter(passage.partition(".")[0] for passage in self.cases.skipped)
        return {
            **{"library": self.library, "protocol": self.protocol, "variant": self.variant, "split": self.split},
            **{"documents": self.documents, "citations": self.cases.citations},
            **{"skipped_citations": skipped.total(), "skipped_by_book": dict(skipped.most_common())},
            **_summary_json(self.summaries["all"]),
            "subsets": {name: _summary_json(summary) for name, summary in self.summaries.items() if name != "all"},
            "ablation": _summary_json(self.ablation) if self.ablation else None,
            "misses": [asdict(miss) for miss in self.misses],
            "notices": self.notices,
        }

    def write_trec(self, folder: Path) -> None:
        """Writes `qrels.txt`, and a `.run` file for each method. Spaces in a query's id are percent-encoded."""
        folder.mkdir(parents=True, exist_ok=True)
        ids, scale = self.verse_ids, GAIN_SCALE if self.protocol == "thesis" else 1
        seen: Counter[str] = Counter()
        names = []
        for case in self.cases.cases:
            seen[case.id] += 1
            names.append(quote(case.id, safe="/#") + (f"~{seen[case.id]}" if seen[case.id] > 1 else ""))
        with (folder / "qrels.txt").open("w", encoding="utf-8") as file:
            for name, case in zip(names, self.cases.cases, strict=True):
                gains = np.maximum(1, np.rint(case.gains * scale)).astype(int).tolist()
                file.writelines(f"{name} 0 {ids[row]} {gain}\n" for row, gain in zip(case.gold, gains, strict=True))
        for method, runs in self.runs.items():
            for seed, run in enumerate(runs, 1):
                tag = f"{method}-{seed}" if len(runs) > 1 else method
                with (folder / f"{tag}.run").open("w", encoding="utf-8") as file:
                    # trec_eval sorts by score and breaks ties its own way, so the score written is the place.
                    for name, rows in zip(names, run.rankings.tolist(), strict=True):
                        ranked = [(rank, row) for rank, row in enumerate(rows, 1) if row != NONE]
                        file.writelines(f"{name} Q0 {ids[row]} {n} {len(rows) + 1 - n} {tag}\n" for n, row in ranked)


def _summary_json(summary: Summary) -> dict[str, Any]:
    tests = {name: {m: asdict(test) for m, test in each.items()} for name, each in summary.comparisons.items()}
    return {
        "queries": summary.queries,
        "methods": summary.values,
        "intervals": summary.intervals,
        "tests": {"baseline": summary.baseline, "methods": tests},
    }


def worst_misses(cases: Cases, run: Run, store: Store) -> list[Miss]:
    """The queries whose first right verse came latest, one for a document; among equals, the surest."""
    firsts = [
        np.flatnonzero(np.isin(rows, case.gold))[:1] for rows, case in zip(run.rankings, cases.cases, strict=True)
    ]
    ranks = np.array([first[0] + 1 if len(first) else np.inf for first in firsts])
    worst: dict[int, int] = {}
    for number in np.lexsort((-run.scores[:, 0], -ranks)):
        if ranks[number] > 1 and len(worst) < _MISSES:
            worst.setdefault(cases.cases[number].document, number)

    def verses(rows: np.ndarray) -> list[tuple[str, str]]:
        wanted, manifest = rows[rows != NONE][:_SHOWN].tolist(), store.profile.manifest
        texts = [next(each[name] for name in manifest.translations if name in each) for each in store.texts(wanted)]
        return [(label(store.profile.canon.ids[row]), text) for row, text in zip(wanted, texts, strict=True)]

    misses = []
    for number in worst.values():
        case, rank = cases.cases[number], int(ranks[number]) if np.isfinite(ranks[number]) else None
        wanted = case.gold[np.argsort(-case.gains, kind="stable")]
        misses.append(Miss(case.id, case.text, rank, verses(wanted), verses(run.rankings[number])))
    return misses
