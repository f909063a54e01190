"""Every way of proposing cross-references, by name."""

from dataclasses import dataclass

import numpy as np

from ...scripture.errors import InputError, unknown
from ...scripture.progress import Notify, Progress, ignore, silent
from .distances import DISTANCES, topic_matches, topic_word_matches, word_matches
from .graph import Graph
from .learning import LEAST_KNOWN, learn_pairs
from .likeness import find_likeness, spread_out
from .pairs import Pairs, Scope, Scores
from .tables import Links
from .topics import TOPICS, Assignments, assign_topics
from .wording import Wording

DEFAULT = "default"
TOPIC_MATCHES = {"topic-match": topic_matches, "topic-word-match": topic_word_matches}
METHODS = (DEFAULT, *TOPICS, "word-match", *TOPIC_MATCHES)
MATCH_MODEL = "anchor"


@dataclass(frozen=True)
class Method:
    """What is left as None is as in Lund et al. (2019)."""

    name: str = DEFAULT
    topics: int | None = None
    distance: str | None = None
    model: str | None = None
    """The topic model behind `topic-match` and `topic-word-match`."""
    seed: int = 0

    def __post_init__(self) -> None:
        if self.name not in METHODS:
            raise unknown("method", self.name, METHODS)
        if self.distance and self.distance not in DISTANCES:
            raise unknown("distance", self.distance, DISTANCES)
        if self.model and self.model not in TOPICS:
            raise unknown("topic model", self.model, TOPICS)
        users = {"topics": [*TOPICS, *TOPIC_MATCHES], "distance": TOPICS, "model": TOPIC_MATCHES}
        for option, methods in users.items():
            if getattr(self, option) is not None and self.name not in methods:
                raise InputError(f"--{option} is only for the methods {', '.join(methods)}. Give one with --method.")
        if self.topics is not None and self.topics < 2:
            raise InputError(f"{self.topics} topics can't tell passages apart. Ask for 2 or more.")
        if not 0 <= self.seed < 2**31:
            raise InputError(f"A seed of {self.seed} is out of range. Give one from 0 to {2**31 - 1}.")

    def assign_topics(self, wording: Wording, progress: Progress = silent) -> Assignments:
        model = self.name if self.name in TOPICS else self.model or MATCH_MODEL
        return assign_topics(wording.counts, model, self.topics or TOPICS[model], self.seed, progress)

    def compare_topics(self, assigned: Assignments) -> Scores:
        if self.name in TOPIC_MATCHES:
            return TOPIC_MATCHES[self.name](assigned)
        scores, blank = DISTANCES[self.distance or "cosine"](assigned.mixtures), np.diff(assigned.mixtures.indptr) == 0

        def without_blanks(rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
            """A passage with no topic at all would lie near every other."""
            block = scores(rows, columns)
            block[blank[rows]] = block[:, blank[columns]] = 0
            return block

        return without_blanks


def propose(
    scope: Scope,
    wording: Wording,
    method: Method,
    top: int,
    vectors: np.ndarray | None = None,
    known: Links | None = None,
    progress: Progress = silent,
    notify: Notify = ignore,
) -> Pairs:
    """The `top` pairs that are not `known`, best first, each with its source on the left."""
    left_out = np.unique(known.numbers) if known else np.zeros(0, dtype=np.int64)
    if method.name == DEFAULT:
        likeness = find_likeness(scope, wording, vectors, top, progress)
        learned = learn_pairs(scope, likeness, Graph(known, scope.work), method.seed, progress) if known else None
        if known and learned is None:
            notify(
                f"Ranking from the text alone: learning needs {LEAST_KNOWN} known cross-references among the "
                "candidates, and as many other pairs. The known ones are still left out."
            )
        pairs = likeness.corrected(likeness.pairs) if learned is None else learned
        pairs = spread_out(pairs[~np.isin(pairs.numbers, left_out)], len(scope.work))[:top]
    else:
        by_words = method.name == "word-match"
        scores = (
            word_matches(wording.counts) if by_words else method.compare_topics(method.assign_topics(wording, progress))
        )
        pairs = scope.best(scores, top + len(left_out), "Comparing passages", progress)
        pairs = pairs[~np.isin(pairs.numbers, left_out)][:top]
    as_is = scope.sources[pairs.left] & scope.targets[pairs.right]
    return Pairs(np.where(as_is, pairs.left, pairs.right), np.where(as_is, pairs.right, pairs.left), pairs.scores)
