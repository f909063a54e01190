"""Gathers training rows out of fold: no query meets views, votes or popularity from its own document."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from ..indexer.builder import Builder
from ..indexer.embedded import EmbeddedStore
from ..indexer.encoders.cache import VectorCache
from ..scripture.documents import stable_hash
from ..scripture.progress import Progress, silent, tracked
from .candidates import find_candidates
from .examples import Example, ExampleMaker
from .features import compute_features
from .methods import FULL, SPARSE
from .query import Draft, make_query

LEAST_EXAMPLES = 300
"""With fewer queries from documents and topics, a borrowed ranker does better than a trained one."""

_SLICES, _LIKELY, _SAMPLED = 5, 45, 35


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
