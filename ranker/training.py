"""Trains LambdaMART on the rows that the trials gathered."""

import os

import numpy as np

from ..indexer.builder import Builder
from ..indexer.encoders.cache import VectorCache
from ..scripture.errors import VersewiseError
from ..scripture.progress import Progress, silent, tracked
from .features import FAMILIES, family_of, mixes_families
from .forest import MOST_LEAVES, Forest
from .methods import ABLATION_BASE, FULL, SPARSE
from .trials import LEAST_EXAMPLES, Effort, TrainingSet, gather_training_sets

__all__ = ["LEAST_EXAMPLES", "Effort", "TrainingSet", "fit", "gather_training_sets", "train_rankers"]

_FEW_ROWS = 100_000
_PARAMETERS = {
    "objective": "lambdarank",
    "lambdarank_truncation_level": 20,
    "num_leaves": MOST_LEAVES,
    "min_data_in_leaf": 100,
    "lambda_l2": 50,
    "extra_trees": True,
    "feature_fraction": 0.35,
    "max_bin": 63,
    "use_missing": False,
    "deterministic": True,
    "force_col_wise": True,
    "metric": "None",
    "verbosity": -1,
    "seed": 0,
}


def train_rankers(
    builder: Builder, cache: VectorCache | None, effort: Effort, progress: Progress = silent
) -> dict[str, Forest]:
    """The rankers of a library, by name. There are none if it has too few citations to train on."""
    sets = gather_training_sets(builder, cache, effort, progress)
    rankers = {
        name: fit(data, data.names, effort.trees, effort.learning_rate, f"Training the {name} ranker", progress)
        for name, data in sets.items()
    }
    if sets:
        rankers |= _ablations(sets.get(FULL) or sets[SPARSE], progress)
    return rankers


def fit(data: TrainingSet, names: list[str], trees: int, rate: float, step: str, progress: Progress) -> Forest:
    # OpenMP's threads spin while they wait, which makes training ten times slower on a machine that is busy.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    try:
        import lightgbm
    except (ImportError, OSError) as error:
        raise VersewiseError(
            f"Training needs LightGBM, which does not load ({str(error).splitlines()[0][:100]}). It needs OpenMP: "
            "run `brew install libomp` on a Mac, or `apt install libgomp1` on Linux."
        ) from None
    columns = [data.names.index(name) for name in names]
    values = np.vstack([rows[:, columns] for rows in data.values])
    labels, offsets = np.concatenate(data.labels), np.concatenate(data.offsets)
    dataset = lightgbm.Dataset(values, labels, group=list(map(len, data.labels)), init_score=offsets)
    report = [lambda state: progress(step, state.iteration + 1, trees)]
    threads = 1 if len(labels) < _FEW_ROWS else 0  # 0 is one for each core
    model = lightgbm.train(
        _PARAMETERS | {"learning_rate": rate, "num_threads": threads}, dataset, trees, callbacks=report
    )
    return Forest.from_lightgbm(model.dump_model(), names)


def _ablations(data: TrainingSet, progress: Progress) -> dict[str, Forest]:
    """Small rankers, each without one family of features, which `evaluate` compares with one that has all."""
    stride = -(-len(data.values) // 3000)
    sample = TrainingSet(data.names, data.values[::stride], data.labels[::stride], data.offsets[::stride])
    names = [name for name in data.names if not mixes_families(name)]
    choices = {ABLATION_BASE: names} | {
        f"without-{family}": [name for name in names if family_of(name) != family]
        for family in FAMILIES
        if family in map(family_of, names)
    }
    steps = tracked(choices, "Training the ablations", progress)
    return {name: fit(sample, choices[name], 40, 0.2, "", silent) for name in steps}
