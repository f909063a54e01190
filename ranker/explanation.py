"""Says why a verse was recommended: the words, the signals and the citing works behind it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..indexer.store import Store, Voter
from ..indexer.views import RANKER_VIEWS, VOTER_LEVELS, Level
from .methods import Evidence
from .query import Query

_WORDS, _SIGNALS, _WORKS, _TELLING_RANK = 6, 4, 3, 30


@dataclass(frozen=True)
class Reason:
    """A signal that favours the verse, and where it puts the verse among the candidates."""

    name: str
    meaning: str
    rank: int
    score: float


@dataclass(frozen=True)
class Explanation:
    words: tuple[str, ...]
    """Words of the text that the verse has, in some translation."""
    context_words: tuple[str, ...]
    """Other words of the text, which writers use where they cite the verse."""
    signals: tuple[Reason, ...]
    works: tuple[Voter, ...]
    """The works and topics most like the text that cite the verse."""
    citations: int
    part: str = ""
    """For a long draft, how the part that the verse fits begins."""


def explain(rows: Sequence[int], query: Query, evidence: Evidence, store: Store, part: str = "") -> list[Explanation]:
    profile, wanted = store.profile, np.array(rows, dtype=np.int64)
    analyzer = profile.analyzer
    spelled = {analyzer.term(word): word for word in reversed(analyzer.content_words(query.draft.text))}
    own = evidence.search.shared_terms("bm25", wanted)
    learned = [evidence.search.shared_terms(v, wanted) for v in ("tight", "topical") if v in profile.manifest.views]
    works = _works(rows, evidence, store)

    def strongest(weights: dict[int, float]) -> tuple[str, ...]:
        return tuple(spelled[term] for term in sorted(weights, key=lambda term: -weights[term])[:_WORDS])

    return [
        Explanation(
            words=strongest(own[n]),
            context_words=strongest({t: w for view in learned for t, w in view[n].items() if t not in own[n]}),
            signals=_signals(row, evidence),
            works=works[n],
            citations=round(float(profile.popularity[row])),
            part=part,
        )
        for n, row in enumerate(rows)
    ]


def _signals(row: int, evidence: Evidence) -> tuple[Reason, ...]:
    features, places = evidence.features, np.flatnonzero(evidence.candidates.rows == row)
    meanings = {name: view.meaning for name, view in RANKER_VIEWS.items()} | {"linked": "links from other matches"}
    reasons = [
        Reason(name, meaning, int(features.column(f"{name}.rank")[place]) + 1, round(float(score), 4))
        for name, meaning in meanings.items()
        for place in places
        if name in features.names and (score := features.column(name)[place]) > 0
    ]
    reasons.sort(key=lambda reason: reason.rank)
    return (*reasons[:1], *(reason for reason in reasons[1:_SIGNALS] if reason.rank <= _TELLING_RANK))


def _works(rows: Sequence[int], evidence: Evidence, store: Store) -> list[tuple[Voter, ...]]:
    nearest: dict[int, list[tuple[int, Level, int]]] = {row: [] for row in rows}
    for name, hits in evidence.candidates.hits.items():
        for rank, (verses, _) in enumerate(hits.cites):
            for row in nearest.keys() & verses.tolist():
                nearest[row].append((rank, RANKER_VIEWS[name].level, int(hits.rows[rank])))
    best = {row: [(level, voter) for _, level, voter in sorted(found)[: 3 * _WORKS]] for row, found in nearest.items()}
    voters: dict[tuple[str, int], Voter] = {}
    for level in VOTER_LEVELS:
        if wanted := sorted({voter for found in best.values() for at, voter in found if at == level}):
            voters |= {(level, row): voter for row, voter in zip(wanted, store.voters(level, wanted), strict=True)}
    works = []
    for row in rows:
        distinct: dict[tuple[str, str], Voter] = {}
        for key in best[row]:
            distinct.setdefault((voters[key].source, voters[key].title), voters[key])
        works.append(tuple(distinct.values())[:_WORKS])
    return works
