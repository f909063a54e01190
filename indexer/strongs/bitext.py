"""A translation beside its source, as arrays. A cell is one word of a verse with one of its source words."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache, cached_property

import numpy as np

from .morphology import part_of_speech
from .tags import WORD, SourceWord, bare

ARTICLE = "G3588"


def codes(values: Iterable[Hashable]) -> np.ndarray:
    """A small number for each value, the same for equal values."""
    seen: dict[Hashable, int] = {}
    return np.fromiter((seen.setdefault(value, len(seen)) for value in values), np.int32)


def joint(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """A small number for each pair of codes."""
    width = int(second.max(initial=0)) + 1
    keys = first.astype(np.int64) * width + second
    size = int(keys.max(initial=0)) + 1
    if size > 16 * len(keys):
        return np.unique(keys, return_inverse=True)[1].astype(np.int32)
    met = np.zeros(size, bool)  # a table is several times as fast as a sort
    met[keys] = True
    return (np.cumsum(met, dtype=np.int32) - 1)[keys]


def starts(lengths: np.ndarray) -> np.ndarray:
    return np.cumsum(lengths) - lengths


def places(lengths: np.ndarray) -> np.ndarray:
    """0, 1, 2, … within each run."""
    return (np.arange(lengths.sum()) - np.repeat(starts(lengths), lengths)).astype(np.int32)


def greatest(groups: np.ndarray, values: np.ndarray, count: int) -> np.ndarray:
    """The greatest value in each group, or 0."""
    best = np.zeros(count, values.dtype)
    np.maximum.at(best, groups, values)
    return best


@cache
def _pause(gap: str) -> int:
    return {"": 1, "'": 0, "’": 0, "-": 0, ",": 2}.get(gap.strip(), 3) if gap != "\n" else 4


def winners(groups: np.ndarray, values: np.ndarray, count: int) -> np.ndarray:
    """The place of the first greatest value in each group, or -1. No value is negative."""
    found = np.full(count, -1, np.int32)
    top = np.flatnonzero(values == greatest(groups, values, count)[groups])[::-1]
    found[groups[top]] = top
    return found


class Side:
    """The words of one language, verse after verse."""

    def __init__(self, lengths: Sequence[int], spellings: list[str]) -> None:
        self.lengths = np.array(lengths, np.int32)
        self.starts = starts(self.lengths).astype(np.int32)
        self.verse = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)
        self.place = places(self.lengths)
        self.spelling = codes(spellings)
        self.spellings = list(dict.fromkeys(spellings))

    def __len__(self) -> int:
        return len(self.verse)

    def by(self, key: Callable[[str], Hashable]) -> np.ndarray:
        """Codes each word by something of its spelling."""
        return codes(map(key, self.spellings))[self.spelling]

    def shifted(self, values: np.ndarray, by: int, edge: float) -> np.ndarray:
        """The value of the word `by` places on, and `edge` beyond the verse."""
        inside = (self.place + by >= 0) & (self.place + by < self.lengths[self.verse])
        return np.where(inside, np.roll(values, -by), edge).astype(values.dtype)


class Bitext:
    """Every verse has a word on each side. Cells run word by word, and within a word in the source's order."""

    def __init__(self, texts: Sequence[str], sources: Sequence[Sequence[SourceWord]]) -> None:
        self.texts = texts
        self.passage = codes(map(tuple, sources))
        """Two translations of one verse have the same."""
        words = [WORD.findall(text) for text in texts]
        self.target = Side([len(verse) for verse in words], [bare(word) for verse in words for word in verse])
        gaps = [gap for text in texts for gap in ("\n", *WORD.split(text)[1:-1])]
        self.pause = np.array([_pause(gap) for gap in gaps], np.int8)
        """What stands before each word: 0 a joining mark, 1 a space, 2 a comma, 3 other marks, 4 the verse's start."""
        self.capital = np.array([word[0].isupper() for verse in words for word in verse])
        self.originals = [word for verse in sources for word in verse]
        self.source = Side([len(verse) for verse in sources], [bare(word.form) for word in self.originals])
        self.lemma = codes(word.number or word.morphology for word in self.originals)
        self.morphology = codes(word.morphology for word in self.originals)
        self.width = self.source.lengths[self.target.verse]
        self.row = starts(self.width).astype(np.int32)
        """Each word's first cell."""
        self.word = np.repeat(np.arange(len(self.target), dtype=np.int32), self.width)
        self.original = places(self.width) + self.source.starts[self.target.verse][self.word]

    def cells(self, words: np.ndarray, originals: np.ndarray) -> np.ndarray:
        return self.row[words] + self.source.place[originals]

    def by_morphology(self, key: Callable[[str], Hashable]) -> np.ndarray:
        return codes(map(key, dict.fromkeys(word.morphology for word in self.originals)))[self.morphology]

    def word_sums(self, values: np.ndarray) -> np.ndarray:
        return np.add.reduceat(values, self.row)

    def original_sums(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.original, values, len(self.source)).astype(np.float32)

    @cached_property
    def article(self) -> np.ndarray:
        return np.array([word.number == ARTICLE for word in self.originals])

    @cached_property
    def head(self) -> np.ndarray:
        """For an article, the word that it belongs to: the next that agrees with it. For other words, themselves."""
        own = np.arange(len(self.source))
        ending = self.by_morphology(lambda code: code.removesuffix("-S").removesuffix("-C")[-3:])
        name = np.array([word.morphology == "N-PRI" for word in self.originals])
        head = self.source.shifted(own, 1, -1)
        for by in 4, 3, 2, 1:
            other = self.source.shifted(own, by, -1)
            head = np.where(
                (other >= 0) & ((ending[other] == ending) | name[other]) & ~self.article[other], other, head
            )
        return np.where(self.article & (head >= 0), head, own)

    @cached_property
    def verb(self) -> np.ndarray:
        return np.array([part_of_speech(word.morphology) == "verb" for word in self.originals])
