"""Learns from known cross-references which other pairs are likely to be ones."""

from typing import Any

import numpy as np

from ...indexer.vectors import unit_rows, unit_sparse_rows
from ...scripture.errors import VersewiseError
from ...scripture.progress import Progress, silent
from .graph import Graph
from .likeness import WEIGHTS, Likeness
from .pairs import Pairs, Scope
from .work import Work

LEAST_KNOWN = 100
"""With fewer known pairs among the candidates, trees rank worse than the text alone."""

_TREES, _MOST_EXAMPLES, _PAIRS_AT_ONCE = 120, 300_000, 100_000
_SETTINGS = {
    "objective": "binary",
    "learning_rate": 0.12,
    "max_bin": 127,
    "min_data_in_leaf": 100,
    "lambda_l2": 10,
    "feature_fraction": 0.6,
    "deterministic": True,
    "force_col_wise": True,
    "verbose": -1,
}


def learn_pairs(
    scope: Scope, likeness: Likeness, graph: Graph, seed: int = 0, progress: Progress = silent
) -> Pairs | None:
    """Each candidate with the chance that a pair like it is known, or None if there is too little to learn from."""
    found = likeness.pairs.joined(graph.candidates(scope, progress))
    pairs = Pairs.of(found.left, found.right, found.scores)
    labels = np.isin(pairs.numbers, graph.numbers)
    if min(labels.sum(), (~labels).sum()) < LEAST_KNOWN:
        return None
    progress("Describing the candidates", 0, 1)
    names, rows = describe(pairs, scope.work, likeness, graph)
    progress("Describing the candidates", 1, 1)
    trees, scores = fit_trees(names, rows, labels, seed, progress), []
    for start in range(0, len(rows), _PAIRS_AT_ONCE):
        progress("Scoring the candidates", start, len(rows))
        scores.append(trees.predict(rows[start : start + _PAIRS_AT_ONCE]))
    progress("Scoring the candidates", len(rows), len(rows))
    return pairs.scored(np.concatenate(scores))


def describe(pairs: Pairs, work: Work, likeness: Likeness, graph: Graph) -> tuple[list[str], np.ndarray]:
    """The names of the features, and a row of them for each pair."""
    signals, ends = likeness.signals, np.array([pairs.left, pairs.right])
    features = {name: pairs.products(matrix) for name, matrix in signals.items()}
    summed = pairs.scored(np.sum([WEIGHTS[name] * values for name, values in features.items()], axis=0))
    sections = Pairs(*work.section_of[ends], scores=pairs.scores)
    features |= {
        "likeness": summed.scores,
        "corrected": likeness.corrected(summed).scores,
        "hubness": likeness.hubness[ends],
        "length": np.diff(signals["words"].indptr)[ends],
        "sections-apart": sections.right - sections.left,
        "same-book": work.book_of[pairs.left] == work.book_of[pairs.right],
    }
    meaning, alike = signals.get("meaning"), likeness.pairs.matrix(len(work)).power(2)
    if meaning is not None:
        features["section-meaning"] = sections.products(unit_rows(work.sections @ meaning))
    features["common-partners"] = pairs.products(unit_sparse_rows(alike))
    features |= graph.features(pairs, alike, meaning)
    # A pair has no order, so of a feature with two sides the trees see the lesser and the greater.
    for name in [name for name, values in features.items() if values.ndim == 2]:
        features[f"{name}.least"], features[f"{name}.most"] = np.sort(features.pop(name), axis=0)
    return list(features), np.stack(list(features.values()), axis=1, dtype=np.float32)


def fit_trees(names: list[str], rows: np.ndarray, labels: np.ndarray, seed: int, progress: Progress) -> Any:
    """On a sample of each class, weighted back to its share. The fewer known pairs, the smaller the trees."""
    try:
        import lightgbm
    except (ImportError, OSError) as error:
        raise VersewiseError(f"--known needs LightGBM, which can't be loaded: {error}. Install OpenMP.") from None
    sizes = np.bincount(labels)
    chances = np.minimum(1, _MOST_EXAMPLES / sizes)[labels.astype(int)]
    chosen = np.flatnonzero(np.random.default_rng(seed).random(len(labels)) < chances)
    examples = lightgbm.Dataset(rows[chosen], labels[chosen], weight=1 / chances[chosen], feature_name=names)
    leaves = int(np.clip(sizes[1] // 500, 3, 48))
    settings = _SETTINGS | {"num_leaves": leaves, "seed": seed, "max_delta_step": 2}
    return lightgbm.train(
        settings, examples, _TREES, callbacks=[lambda state: progress("Learning", state.iteration + 1, _TREES)]
    )
