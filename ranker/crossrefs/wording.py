"""A work's words: its terms, its runs of words, and the words that two passages share."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np

from ...indexer.analysis import pair_keys, phrase_keys
from ...indexer.vectors import Sparse, csr
from ...indexer.vocabulary import learn_analyzer
from ...indexer.words import WORD, modern_words
from ...scripture.progress import Progress, silent
from .pairs import Pairs

SHARED_WORDS = 8
_PAIRS_AT_ONCE = 50_000


class Wording:
    def __init__(self, texts: Sequence[str], progress: Progress = silent) -> None:
        self.texts = texts
        self.analyzer, (self._analyzed,) = learn_analyzer([texts], progress=progress)
        self.counts: Sparse = self._analyzed.counts()
        """Passages by terms."""

    @cached_property
    def term_pairs(self) -> Sparse:
        """Passages by each two terms that stand together."""
        return _counted([pair_keys(terms) for terms in self._analyzed.each()])

    @cached_property
    def phrases(self) -> Sparse:
        """Passages by each three words that stand together, stop words and all."""
        return _counted([phrase_keys(modern_words(text)) for text in self.texts])

    def shared_words(self, pairs: Pairs) -> list[list[str]]:
        """For each pair, the rarest words that both passages have, as the left one spells them."""
        by_rarity = np.argsort(-idf(self.counts), kind="stable")
        spellings, spelled = self._spellings()
        spelled, present = spelled[:, by_rarity].sorted_indices(), self.counts[:, by_rarity].sign().sorted_indices()
        shared = []
        for start in range(0, len(pairs), _PAIRS_AT_ONCE):
            part = pairs[start : start + _PAIRS_AT_ONCE]
            both = spelled[part.left] * present[part.right]
            words = spellings[both.data.astype(np.int64) - 1].tolist()
            shared += [words[first:last][:SHARED_WORDS] for first, last in pairwise(both.indptr.tolist())]
        return shared

    def _spellings(self) -> tuple[np.ndarray, Sparse]:
        """The printed words, and passages by terms with the number, from 1, of the word that a passage prints."""
        printed = [WORD.findall(text) for text in self.texts]
        numbers = {word: n for n, word in enumerate(dict.fromkeys(word for words in printed for word in words))}
        term_of = np.array([next(iter(self.analyzer.term_numbers(word)), -1) for word in numbers], dtype=np.int64)
        words = np.array([numbers[word] for each in printed for word in each], dtype=np.int64)
        rows = np.repeat(np.arange(len(printed)), list(map(len, printed)))
        content = np.flatnonzero(term_of[words] >= 0)
        first = content[np.unique(rows[content] << 32 | term_of[words[content]], return_index=True)[1]]
        matrix = csr(words[first] + 1, rows[first], term_of[words[first]], self.counts.shape)
        return np.array(list(numbers), dtype=object), matrix


def idf(counts: Sparse) -> np.ndarray:
    holders = np.bincount(counts.indices, minlength=counts.shape[1])
    return np.log((counts.shape[0] + 1) / np.maximum(holders, 1)).astype(np.float32)


def tfidf(counts: Sparse) -> Sparse:
    weighted = counts.copy()
    weighted.data = (1 + np.log(counts.data)) * idf(counts)[counts.indices]
    return weighted


def _counted(keys: Sequence[np.ndarray]) -> Sparse:
    distinct, columns = np.unique(np.concatenate(keys), return_inverse=True)
    return csr(1, np.repeat(np.arange(len(keys)), list(map(len, keys))), columns, (len(keys), len(distinct)))
