"""Trains LambdaMART out of fold: no training query meets views, votes or popularity from its own document."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from ..indexer.builder import Builder
from ..indexer.embedded import EmbeddedStore
from ..indexer.encoders.cache import VectorCache
from ..scripture.documents import stable_hash
from ..scripture.errors import VersewiseError
from ..scripture.progress import Progress, silent, tracked
from .candidates import find_candidates
from .examples import Example, ExampleMaker
from .features import FAMILIES, compute_features, family_of, mixes_families
from .forest import MOST_LEAVES, Forest
from .methods import ABLATION_BASE, FULL, SPARSE
from .query import Draft, make_query

LEAST_EXAMPLES = 300
"""With fewer queries from documents and topics, a borrowed ranker does better than a trained one."""

_SLICES, _FEW_ROWS = 5, 100_000
_LIKELY, _SAMPLED = 45, 35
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


@dataclass(frozen=True)
class Effort:
    folds: int = 1
    """How many of the five slices take a turn as queries."""
    turns: Mapping[str, int] = field(default_factory=dict)
    """The sources that give more than one query for each that the others give."""
    queries: int = 4000
    trees: int = 200
    learning_rate: float = 0.1


@dataclass
class TrainingSet:
    names: list[str] = field(default_factory=list)
    values: list[np.ndarray] = field(default_factory=list)
    labels: list[np.ndarray] = field(default_factory=list)
    offsets: list[np.ndarray] = field(default_factory=list)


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


def gather_training_sets(
    builder: Builder, cache: VectorCache | None, effort: Effort, progress: Progress = silent
) -> dict[str, TrainingSet]:
    sources = builder.corpus.sources
    if not sources.documents and not sources.topics:
        return {}
    maker = ExampleMaker(builder.corpus, effort.turns)
    document_slice = np.array([stable_hash(f"slice {each.fingerprint}") % _SLICES for each in sources.documents])
    topic_slice = np.array([stable_hash(f"slice {topic.name}") % _SLICES for topic in sources.topics])
    sets = {name: TrainingSet() for name in ([FULL, SPARSE] if cache else [SPARSE])}
    for fold in range(effort.folds):
        documents, topics = document_slice == fold, topic_slice == fold
        examples = maker.examples(documents, topics, effort.queries // effort.folds, fold)
        if sum(example.kind != "remembered" for example in examples) < LEAST_EXAMPLES:
            return {}
        step = f"Trial queries, fold {fold + 1} of {effort.folds}"
        progress(step, 0, len(examples))
        _add_examples(sets, builder.build(~documents, ~topics), examples, cache, step, progress)
    return {name: data for name, data in sets.items() if data.values}


def _add_examples(
    sets: dict[str, TrainingSet],
    store: EmbeddedStore,
    examples: Sequence[Example],
    cache: VectorCache | None,
    step: str,
    progress: Progress,
) -> None:
    profile, chance = store.profile, np.random.default_rng(0)
    drafts = [Draft(example.text, example.text) for example in examples]
    sentences = cache.encode([draft.encoded_text for draft in drafts], "Encoding trial queries") if cache else None
    for number in tracked(range(len(examples)), step, progress):
        query = make_query(drafts[number], None if sentences is None else sentences[number], profile)
        search = store.search(query.vectors)
        for name, data in sets.items():
            if name == SPARSE and FULL in sets and number % 2 and len(examples) > 4 * LEAST_EXAMPLES:
                continue  # it is only the fallback, and half the queries train it nearly as well
            candidates = find_candidates(query, search, profile, name == FULL)
            labels = np.isin(candidates.rows, list(examples[number].gold))
            if labels.any():
                features = compute_features(query, candidates, search, profile, name == FULL)
                kept, offsets = _thin_out(labels, features.column("fused"), chance)
                data.names = features.names
                data.values.append(features.values[kept])
                data.labels.append(labels[kept])
                data.offsets.append(offsets)


def _thin_out(labels: np.ndarray, fused: np.ndarray, chance: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """The likeliest candidates, and of the rest the right ones and a sample: a quarter of the rows.

    Sampling raises the odds that one of the rest is right, and trees would learn to favour them. So each row comes
    with the log of that factor, as a starting score that takes it back.
    """
    order = np.argsort(-fused, kind="stable")
    likely, rest = order[:_LIKELY], order[_LIKELY:]
    share = min(1, _SAMPLED / max(1, len(rest)))
    kept = chance.permutation(np.concatenate([likely, rest[labels[rest] | (chance.random(len(rest)) < share)]]))
    return kept, np.where(np.isin(kept, likely), 0, -np.log(share))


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
