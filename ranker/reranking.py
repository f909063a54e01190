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
_SURPRISE, _FOR_ANY_CITATION = 1.3, 0.15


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
    known = fame[ranking.rows] / max(float(fame.max()), 1e-9)
    # Toward the far end, a verse that nobody cites gets ahead even of those that are cited once.
    cost = _SURPRISE * known + _FOR_ANY_CITATION * surprise * (profile.popularity[ranking.rows] > 0)
    return Ranking.of(ranking.rows, ranking.scores - surprise * spread * cost)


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
    texts = dict(sorted(texts.items()))
    place = {row: number for number, row in enumerate(texts)}
    parallel, share = _parallel(texts, profile), max(2, top // 5)
    to_best = parallel[[place[passage.best] for passage in passages]]
    is_cited = to_best[:, [place[row] for row in cited]].any(axis=1)
    spans = [slice(place[passage.first], place[passage.last] + 1) for passage in passages]
    reaches = np.array([to_best[:, span].any(axis=1) for span in spans], dtype=bool).reshape(len(spans), len(spans))
    twins = (reaches | reaches.T).tolist()
    chosen: list[int] = []
    crowded: list[int] = []
    from_chapter: Counter[int] = Counter()
    for number in np.flatnonzero(~is_cited).tolist():
        twin = next((kept for kept in chosen + crowded if twins[number][kept]), None)
        if twin is not None:
            passages[twin].parallels.append(passages[number])
        elif len(chosen) < top:
            chapter = profile.canon.chapter_of[passages[number].best]
            from_chapter[chapter] += 1
            (chosen if from_chapter[chapter] <= share else crowded).append(number)
    # Only where other chapters have too little, as under a narrow filter, may one chapter give more.
    return sorted((passages[n] for n in chosen + crowded[: top - len(chosen)]), key=lambda passage: -passage.score)


def _parallel(texts: Mapping[int, str], profile: Profile) -> np.ndarray:
    """For each two of the verses, whether they are of different chapters and say the same in nearly the same words."""
    canon, rows = profile.canon, np.array(list(texts), dtype=int)
    terms = [profile.verse_terms(text) for text in texts.values()]
    distinct, columns = np.unique(np.concatenate([np.zeros(0, int), *terms]), return_inverse=True)
    present = np.zeros((len(terms), len(distinct)), dtype=np.float32)
    present[np.repeat(np.arange(len(terms)), list(map(len, terms))), columns] = 1
    shared = (present * profile.idf[distinct]) @ present.T
    lengths = np.sqrt(shared.diagonal() + 1e-9)
    few, chapters, books = present.sum(axis=1) < _LEAST_SHARED, canon.chapter_of[rows], canon.book_of[rows]
    synoptic = np.array([canon.books[book] in _SYNOPTICS for book in books.tolist()], dtype=bool)
    bar = np.where(synoptic[:, None] & synoptic & (books[:, None] != books), _PARALLEL_IN_GOSPELS, _PARALLEL)
    bar[few[:, None] | few] = 0.99
    return (shared >= bar * np.outer(lengths, lengths)) & (chapters[:, None] != chapters)
