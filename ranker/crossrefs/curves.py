"""Scores a ranked list of pairs against known cross-references: ROC, precision and recall, and the cost of review."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...scripture.errors import InputError
from .tables import Links
from .work import Work

DEPTHS = (100, 1_000, 10_000, 30_000, 150_000, 1_000_000)
WANTED = (1_000, 12_000)
PRICE = 0.05
"""Dollars for reviewing one pair, as Lund et al. (2019, §3.3) suppose."""

_POINTS = 120


@dataclass(frozen=True)
class Curve:
    """The list, cut at more and more pairs. The cost curve is `found` against `read`."""

    read: list[int]
    found: list[int]
    precision: list[float]
    recall: list[float]
    false_positive_rate: list[float]


@dataclass(frozen=True)
class Figures:
    pairs: int
    true: int
    gold: int
    """The pairs that could have been found."""
    precision_at: dict[int, float]
    read_to_find: dict[int, int | None]
    """None where the list ends too soon. So is its cost."""
    cost_to_find: dict[int, float | None]
    recall: float
    average_precision: float
    """The area under the precision–recall curve. A true pair that the list lacks adds nothing."""
    roc_auc: float
    """With all the pairs that the list lacks tied for last, so a longer list scores higher."""
    curve: Curve


def judge(proposed: Links, gold: Links, work: Work, wanted: Sequence[int] = WANTED, price: float = PRICE) -> Figures:
    """A pair is unordered and counts once. Pairs inside one chapter are passed over, in both lists."""
    true_pairs = np.unique(gold.numbers[work.apart(gold.sources, gold.targets)])
    numbers = proposed.numbers[work.apart(proposed.sources, proposed.targets)]
    if not len(numbers) or not len(true_pairs):
        which = "gold" if len(numbers) else "list"
        raise InputError(f"The {which} has no pair of passages from two chapters, so there is nothing to score.")
    hits = np.isin(numbers[np.sort(np.unique(numbers, return_index=True)[1])], true_pairs)
    read, found = np.arange(1, len(hits) + 1), np.cumsum(hits)
    start, stop = work.surroundings
    false_pairs = max(1, int((len(work) - (stop - start)).sum()) // 2 - len(true_pairs))
    precision, recall, fallout = found / read, found / len(true_pairs), (read - found) / false_pairs
    reads = {count: int(np.searchsorted(found, count)) + 1 if count <= found[-1] else None for count in wanted}
    cuts = np.unique(np.rint(np.geomspace(1, len(hits), _POINTS)).astype(int)) - 1
    return Figures(
        pairs=len(hits),
        true=int(found[-1]),
        gold=len(true_pairs),
        precision_at={depth: round(float(precision[depth - 1]), 4) for depth in DEPTHS if depth <= len(hits)},
        read_to_find=reads,
        cost_to_find={count: None if pairs is None else round(pairs * price, 2) for count, pairs in reads.items()},
        recall=round(float(recall[-1]), 4),
        average_precision=round(float(precision[hits].sum() / len(true_pairs)), 4),
        roc_auc=round(float(np.trapezoid([0, *recall, 1], [0, *fallout, 1])), 4),
        curve=Curve(*(values[cuts].tolist() for values in (read, found, precision, recall, fallout))),
    )


def links_between_books(links: Links, work: Work) -> tuple[list[str], np.ndarray]:
    """The books, or the chapters of a single one, and how many rows of a table link each two of them."""
    names, part_of = work.book_names, work.book_of
    if len(names) == 1:
        chapters = work.volumes[0].canon.chapters
        names, part_of = [f"{names[0]} {chapter.partition('.')[2]}" for chapter in chapters], work.chapter_of
    counts = np.zeros((len(names), len(names)))
    np.add.at(counts, (part_of[links.sources], part_of[links.targets]), 1 / links.spreads)
    return names, np.rint(counts + counts.T - np.diag(counts.diagonal())).astype(np.int64)
