"""Gathers training rows out of fold: no query meets views, votes or an encoder that learned from its own document."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from ..indexer.builder import Builder
from ..indexer.corpus import encode_corpus
from ..indexer.embedded import EmbeddedStore
from ..indexer.encoders.cache import Encodes
from ..scripture.documents import stable_hash
from ..scripture.progress import Progress, silent, tracked
from .candidates import find_candidates
from .examples import Example, ExampleMaker
from .features import compute_features
from .methods import FULL, SPARSE
from .query import Draft, make_query

Tune = Callable[[np.ndarray], Encodes]
"""Gives an encoder that has learned from the marked documents and topics, numbered in that order."""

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


class Trials:
    def __init__(self, builder: Builder, effort: Effort) -> None:
        sources = builder.corpus.sources
        self._builder, self._effort, self._maker = builder, effort, ExampleMaker(builder.corpus, effort.turns)
        names = [each.fingerprint for each in sources.documents] + [topic.name for topic in sources.topics]
        self._slice_of = np.array([stable_hash(f"slice {name}") % _SLICES for name in names])

    def fold(
        self, fold: int, encoder: Encodes | None, tune: Tune | None = None, progress: Progress = silent
    ) -> dict[str, TrainingSet]:
        """The rows for each ranker from one slice's queries, or none if it gives too few."""
        corpus, effort, aside = self._builder.corpus, self._effort, self._slice_of == fold
        documents, topics = np.split(aside, [len(corpus.sources.documents)])
        examples = self._maker.examples(documents, topics, effort.queries // effort.folds, fold)
        if sum(example.kind != "remembered" for example in examples) < LEAST_EXAMPLES:
            return {}
        step, vectors = f"Trial queries, fold {fold + 1} of {effort.folds}", None
        if tune:
            encoder = tune(~aside)
            vectors = encode_corpus(corpus, encoder)
        progress(step, 0, len(examples))
        sets = {name: TrainingSet() for name in ([FULL, SPARSE] if encoder else [SPARSE])}
        _add_examples(sets, self._builder.build(~documents, ~topics, vectors), examples, encoder, step, progress)
        return sets


def gather_training_sets(
    builder: Builder, cache: Encodes | None, effort: Effort, progress: Progress = silent, tune: Tune | None = None
) -> dict[str, TrainingSet]:
    sources = builder.corpus.sources
    if not sources.documents and not sources.topics:
        return {}
    trials = Trials(builder, effort)
    return join_folds(trials.fold(fold, cache, tune, progress) for fold in range(effort.folds))


def join_folds(folds: Iterable[Mapping[str, TrainingSet]]) -> dict[str, TrainingSet]:
    joined: dict[str, TrainingSet] = {}
    for name, data in (item for sets in folds for item in sets.items() if item[1].values):
        whole = joined.setdefault(name, TrainingSet(data.names))
        whole.values += data.values
        whole.labels += data.labels
        whole.offsets += data.offsets
    return joined


def _add_examples(
    sets: dict[str, TrainingSet],
    store: EmbeddedStore,
    examples: Sequence[Example],
    cache: Encodes | None,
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
