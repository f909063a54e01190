"""Learns from tagged text which of the candidate cells to link: two forests of LightGBM trees.

The first judges each cell from the aligner and the tagged text's habits. The second judges again those that are
left, knowing what the first made of their neighbours and rivals.
"""

from collections.abc import Iterable
from itertools import chain
from typing import Any

import numpy as np

from ...scripture.errors import InputError
from ...scripture.progress import Progress
from .aligner import Alignment
from .bitext import Bitext
from .conventions import Lesson
from .features import Column, Rows, candidates
from .habits import Habits

_SETTINGS = {
    "objective": "binary",
    "max_bin": 63,
    "min_data_in_leaf": 30,
    "lambda_l2": 5,
    "force_col_wise": True,
    "deterministic": True,
    "verbose": -1,
}
_FIRST = {"num_iterations": 50, "num_leaves": 40, "learning_rate": 0.3, "feature_fraction": 0.5}
_SECOND = {"num_iterations": 200, "num_leaves": 63, "learning_rate": 0.1, "feature_fraction": 0.3}
_FIRST_ROWS, _SECOND_ROWS = 250_000, 750_000
"""Of the candidates. The second forest sees only the third or so that the first leaves."""
_LEFT, _LINKED = 0.02, 0.44
_BLOCK = 100_000


def learned_links(
    bitext: Bitext, alignment: Alignment, lesson: Lesson, wanted: np.ndarray, lexical: bool, progress: Progress
) -> tuple[np.ndarray, np.ndarray]:
    """The linked cells of the `wanted` verses, and the confidence in each. `lexical` is as in `Habits`."""
    progress("Describing links", 0, 1)
    rows, habits = (
        Rows(bitext, candidates(bitext, alignment.forward, alignment.backward)),
        Habits(bitext, lesson, lexical),
    )
    verse, truth = bitext.target.verse[rows.word], lesson.links[rows.cells]
    taught = lesson.taught[verse]
    # Whole verses are drawn, from opposite ends, so that the second forest mostly meets verses new to the first.
    lot = np.random.default_rng(0).random(len(wanted))[verse] * taught.sum()
    first, second = taught & (lot < _FIRST_ROWS), taught & (taught.sum() - lot <= _SECOND_ROWS)
    used = first | second | wanted[verse]
    own = [("forward", alignment.forward[rows.cells]), ("backward", alignment.backward[rows.cells])]
    columns = chain(own, rows.beliefs(alignment.agreed, habits.joins), habits.columns(rows, alignment.agreed))
    table = _table((name, values[used]) for name, values in columns)
    cells, verse, truth, first, second = (each[used] for each in (rows.cells, verse, truth, first, second))
    progress("Describing links", 1, 1)

    forest = _train(_FIRST, table, truth, first, "Learning from the tagged text", progress)
    chance = np.zeros_like(alignment.forward)
    chance[cells] = _predict(forest, table, np.arange(len(cells)), "Weighing links", progress)
    left = chance[cells] > _LEFT
    cells, verse, truth, second = (each[left] for each in (cells, verse, truth, second))
    table = [column[left] for column in table] + _table(Rows(bitext, cells).beliefs(chance, habits.joins))

    forest = _train(_SECOND, table, truth, second, "Learning how links combine", progress)
    asked = np.flatnonzero(wanted[verse])
    confidence = _predict(forest, table, asked, "Tagging", progress)
    return cells[asked][confidence > _LINKED], confidence[confidence > _LINKED]


def _table(columns: Iterable[Column]) -> list[np.ndarray]:
    """Half precision is finer than the trees' bins, and halves the memory."""
    return [np.clip(values, -99, 99).astype(np.float16) for _, values in columns]


def _matrix(table: list[np.ndarray], rows: np.ndarray) -> np.ndarray:
    return np.array([column[rows] for column in table], np.float32).T


def _train(
    settings: dict[str, Any],
    table: list[np.ndarray],
    truth: np.ndarray,
    rows: np.ndarray,
    step: str,
    progress: Progress,
) -> Any:
    if not truth[rows].any():
        raise InputError("The tags of --learn name none of the source's words. Check that both use Strong's numbers.")
    progress(step, 0, settings["num_iterations"])
    import lightgbm

    data = lightgbm.Dataset(_matrix(table, np.flatnonzero(rows)), truth[rows])
    report = [lambda state: progress(step, state.iteration + 1, state.end_iteration)]
    return lightgbm.train(_SETTINGS | settings, data, callbacks=report)


def _predict(forest: Any, table: list[np.ndarray], rows: np.ndarray, step: str, progress: Progress) -> np.ndarray:
    chance = np.empty(len(rows), np.float32)
    for start in range(0, len(rows), _BLOCK):
        progress(step, start, len(rows))
        chance[start : start + _BLOCK] = forest.predict(
            np.ascontiguousarray(_matrix(table, rows[start : start + _BLOCK]))
        )
    progress(step, 1, 1)
    return chance
