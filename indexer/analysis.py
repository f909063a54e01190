"""Maps words to terms through a stored table, so that a query needs no stemmer."""

import zlib
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from .arrays import Arrays, pack_strings, unpack_strings
from .words import MODERN_STOP_WORDS, THESIS_STOP_WORDS, modern_words, thesis_words

_ENDINGS = ("s", "es", "d", "ed", "ing", "ly", "eth", "est", "edst", "ness", "ful", "ment")
_OTHER_ENDINGS = ("", "e", "s", "ed", "ing")


class Analyzer:
    """A term is a Porter stem, known by its number."""

    def __init__(self, table: dict[str, int], terms: list[str], thesis: bool = False) -> None:
        self.table, self.terms, self.thesis = table, terms, thesis
        self.stop_words = THESIS_STOP_WORDS if thesis else MODERN_STOP_WORDS

    def words(self, text: str) -> list[str]:
        return thesis_words(text) if self.thesis else modern_words(text)

    def content_words(self, text: str) -> list[str]:
        return [word for word in self.words(text) if word not in self.stop_words]

    def term(self, word: str) -> int | None:
        """A word that the library never met gets the term of another form of it, if there is one."""
        if (known := self.table.get(word)) is not None:
            return known
        roots = [word.removesuffix(ending) for ending in _ENDINGS if word.endswith(ending)]
        roots += [root[:-1] for root in roots if root[-2:-1] == root[-1:]]
        roots += [root[:-1] + "y" for root in roots if root.endswith("i")]
        forms = (root + ending for root in (*roots, word) if len(root) > 2 for ending in _OTHER_ENDINGS)
        return next((self.table[form] for form in forms if form in self.table), None)

    def term_numbers(self, text: str) -> np.ndarray:
        """The terms of `text` in order, without stop words and unknown words."""
        return self.terms_of(self.words(text))

    def terms_of(self, words: Iterable[str]) -> np.ndarray:
        table, stop_words = self.table, self.stop_words
        terms = [table[word] if word in table else self.term(word) for word in words if word not in stop_words]
        return np.array([term for term in terms if term is not None], dtype=np.int32)

    @cached_property
    def spellings(self) -> list[str]:
        """For each term, its most common word. The table lists common words first."""
        first = {term: word for word, term in reversed(self.table.items())}
        return [first[term] for term in range(len(self.terms))]

    def pack(self, name: str) -> dict[str, np.ndarray]:
        numbers = np.fromiter(self.table.values(), dtype=np.int32, count=len(self.table))
        strings = pack_strings(f"{name}.words", self.table) | pack_strings(f"{name}.terms", self.terms)
        return strings | {f"{name}.stems": numbers}

    @classmethod
    def unpack(cls, arrays: Arrays, name: str, thesis: bool = False) -> "Analyzer":
        table = dict(zip(unpack_strings(arrays, f"{name}.words"), arrays[f"{name}.stems"].tolist(), strict=True))
        return cls(table, unpack_strings(arrays, f"{name}.terms"), thesis)


def run_keys(numbers: np.ndarray, length: int) -> np.ndarray:
    """A 31-bit hash of each run of `length` numbers. It is part of the library's format."""
    numbers = numbers.astype(np.uint64)
    count = max(0, len(numbers) - length + 1)
    keys = np.zeros(count, dtype=np.uint64)
    for offset in range(length):
        keys = (keys ^ (keys >> np.uint64(29)) ^ numbers[offset : offset + count]) * np.uint64(0x9E3779B97F4A7C15)
    return (keys >> np.uint64(33)).astype(np.int32)


def pair_keys(terms: np.ndarray) -> np.ndarray:
    """The keys of each two terms that stand together."""
    return run_keys(terms + 1, 2)


def phrase_keys(words: Sequence[str]) -> np.ndarray:
    """The keys of each three words that stand together, stop words and all."""
    return run_keys(_word_numbers(words), 3)


def _word_numbers(words: Iterable[str]) -> np.ndarray:
    return np.array([zlib.crc32(word.encode()) for word in words], dtype=np.uint32)
