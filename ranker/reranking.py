"""The final reranking: from a list of verses to the passages that a writer would want to see."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from ..indexer.profile import Profile
from ..indexer.store import Books
from ..indexer.vectors import best_rows
from .candidates import fuse_ranks
from .methods import Ranking

MOST_VERSES = 4
"""In one joined passage."""

_JOIN_RANK, _TOGETHER = 600, 0.5
_PARALLEL, _PARALLEL_IN_GOSPELS, _LEAST_SHARED = 0.72, 0.55, 3
_SYNOPTICS = {"Matt", "Mark", "Luke"}
_SURPRISE = 1.3


@dataclass
class Passage:
    first: int
    last: int
    best: int
    """The verse that earned it its place."""
    score: float
    parallels: list["Passage"] = field(default_factory=list)

    @property
    def rows(self) -> range:
        return range(self.first, self.last + 1)


def add_surprise(ranking: Ranking, surprise: float, profile: Profile) -> Ranking:
    """Takes from each verse's score for how well known it is, in proportion to the spread of the scores."""
    if not surprise or not len(ranking.rows):
        return ranking
    fame = np.log1p(profile.prior("citing-documents") + 2 * profile.prior("topic-popularity"))
    spread = ranking.scores[0] - ranking.scores[min(100, len(ranking.scores) - 1)]
    cost = _SURPRISE * surprise * spread / max(float(fame.max()), 1e-9)
    return Ranking.of(ranking.rows, ranking.scores - cost * fame[ranking.rows])


def add_links(ranking: Ranking, rows: Sequence[int], books: Books, profile: Profile) -> Ranking:
    """For a bare reference: fuses what matches its words with what cross-references and writers link to it."""
    canon = profile.canon
    linked = profile.links.weighted_sum(np.array(rows), np.ones(len(rows))) * canon.in_books(books)
    fused = fuse_ranks([ranking.rows, best_rows(linked, 30)], len(canon))
    # The passage's own neighbours match best of all, and its reader has them already.
    fused[np.isin(canon.chapter_of, canon.chapter_of[list(rows)])] *= 0.1
    related = np.flatnonzero(fused)
    return Ranking.of(related, fused[related])


def join_neighbours(ranking: Ranking, cited: Collection[int], top: int, profile: Profile) -> list[Passage]:
    """The best passages, and enough spare ones for `choose`. What the text already cites is left out.

    A verse takes in a neighbour that ranks high too, or that writers nearly always cite with it.
    """
    chapter_of = profile.canon.chapter_of
    short, with_next = profile.prior("short-citations"), profile.prior("cited-with-next")
    place = {row: rank for rank, row in enumerate(ranking.rows.tolist())}
    taken, passages = set(cited), []

    def pull(edge: int, other: int, rank: int) -> float:
        if not 0 <= other < len(chapter_of) or other in taken or chapter_of[other] != chapter_of[edge]:
            return 0
        together = float(with_next[min(edge, other)] / (short[edge] + 1))
        other_rank = place.get(other, np.inf)
        # Neighbours that writers never cite together, as in Proverbs, must rank very high to be joined.
        near = other_rank < rank + 3 + _JOIN_RANK * (together if short[edge] >= 5 else 0.12) ** 2
        return together + near if near or together > _TOGETHER else 0

    for row, rank in place.items():
        if row in taken:
            continue
        passage = Passage(row, row, row, float(ranking.scores[rank]))
        while len(passage.rows) < MOST_VERSES:
            before, after = pull(passage.first, passage.first - 1, rank), pull(passage.last, passage.last + 1, rank)
            if not before and not after:
                break
            if before > after:
                passage.first -= 1
            else:
                passage.last += 1
        taken.update(passage.rows)
        passages.append(passage)
        if len(passages) == 3 * top + 10:
            break
    return passages


def choose(
    passages: list[Passage], texts: Mapping[int, str], cited: Collection[int], top: int, profile: Profile
) -> list[Passage]:
    """Folds parallels into their best one, drops those of a `cited` verse, and keeps a chapter to its share."""
    canon, similar = profile.canon, _Parallels(texts, profile)
    share = max(2, top // 5)
    chosen: list[Passage] = []
    crowded: list[Passage] = []
    from_chapter: Counter[int] = Counter()
    for passage in passages:
        if any(similar(passage.best, row) for row in cited):
            continue
        twin = next((kept for kept in chosen + crowded if similar.passages(kept, passage)), None)
        if twin:
            twin.parallels.append(passage)
        elif len(chosen) < top:
            from_chapter[canon.chapter_of[passage.best]] += 1
            (chosen if from_chapter[canon.chapter_of[passage.best]] <= share else crowded).append(passage)
    # Only where other chapters have too little, as under a narrow filter, may one chapter give more.
    return sorted(chosen + crowded[: top - len(chosen)], key=lambda passage: -passage.score)


class _Parallels:
    """Tells whether two verses of different chapters say the same in nearly the same words."""

    def __init__(self, texts: Mapping[int, str], profile: Profile) -> None:
        self._canon = profile.canon
        self._place = {row: number for number, row in enumerate(texts)}
        terms = [profile.analyzer.term_numbers(text) for text in texts.values()]
        distinct, columns = np.unique(np.concatenate([np.zeros(0, int), *terms]), return_inverse=True)
        present = np.zeros((len(terms), len(distinct)), dtype=np.float32)
        present[np.repeat(np.arange(len(terms)), list(map(len, terms))), columns] = 1
        shared = (present * profile.idf[distinct]) @ present.T
        lengths = np.sqrt(shared.diagonal() + 1e-9)
        self._cosine = shared / np.outer(lengths, lengths)
        few = present.sum(axis=1) < _LEAST_SHARED
        self._cosine[(few[:, None] | few) & (self._cosine < 0.99)] = 0

    def __call__(self, left: int, right: int) -> bool:
        canon, cosine = self._canon, self._cosine[self._place[left], self._place[right]]
        if cosine < _PARALLEL_IN_GOSPELS or canon.chapter_of[left] == canon.chapter_of[right]:
            return False
        books = {canon.books[canon.book_of[left]], canon.books[canon.book_of[right]]}
        return cosine >= _PARALLEL or (len(books) == 2 and books <= _SYNOPTICS)

    def passages(self, kept: Passage, other: Passage) -> bool:
        return any(self(row, other.best) for row in kept.rows) or any(self(kept.best, row) for row in other.rows)
