"""Every word of every translation in order, with an index that finds where a phrase of them stands."""

import hashlib
import os
import re
import shutil
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from itertools import count
from pathlib import Path

import numpy as np

from ...indexer.arrays import Arrays, pack_strings, unpack_strings
from ...indexer.durable import durable
from ...indexer.store import Store
from .spelling import WORD, Word, forms_of, is_old

FORMAT = 2
"""Part of the cached folder's name. It goes up when the arrays change, or the forms that `forms_of` gives."""

DEPTH = 4
"""The longest phrase that one look-up finds: so many words of 16 bits make one key."""

_ARRAYS = ("forms", "counts", "words", "old", "starts", "keys", "places")
_BATCH = 1000
_WORD_OR_END = re.compile(rf"{WORD.pattern}|\n")


class Concordance:
    """A place is an index into `words`. Translations follow one another, each with its verses in canon order."""

    def __init__(self, arrays: Arrays, verses: int) -> None:
        self.verses = verses
        self.forms = unpack_strings(arrays, "forms")
        self.number = {form: number for number, form in enumerate(self.forms)}
        self.words, self.starts, self._counts = arrays["words"], arrays["starts"], arrays["counts"]
        self.old = arrays["old"]
        """Marks the words whose spelling is old."""
        self._keys, self._places = arrays["keys"], arrays["places"]
        self.translations = (len(self.starts) - 1) // verses

    def numbers(self, words: Sequence[Word]) -> np.ndarray:
        """A word that no translation has gets -1."""
        return np.array([self.number.get(word.form, -1) for word in words], dtype=np.int32)

    @cached_property
    def surprisal(self) -> np.ndarray:
        """Of each word, in nats. The last entry serves the number -1."""
        return np.log((len(self.words) + 1) / np.append(np.maximum(self._counts, 1), 1))

    def verse_at(self, places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The translation and the row of each place."""
        return np.divmod(np.searchsorted(self.starts, places.astype(self.starts.dtype), "right") - 1, self.verses)

    def span(self, translation: int, first: int, last: int) -> tuple[int, int]:
        """The places of some rows in one translation."""
        base = translation * self.verses
        return int(self.starts[base + first]), int(self.starts[base + last + 1])

    def occurrences(self, numbers: np.ndarray, length: int, most: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each place of each phrase of `length` that has `most` places or fewer: its index, place and count."""
        low, counts = self._ranges(numbers, length)
        kept = np.flatnonzero((counts > 0) & (counts <= most))
        low, counts = low[kept], counts[kept]
        entries = np.arange(counts.sum()) + np.repeat(low - np.cumsum(counts) + counts, counts)
        return np.repeat(kept, counts), self._places[entries], np.repeat(counts, counts)

    def places_of(self, numbers: np.ndarray) -> np.ndarray:
        """Every place where just these words begin."""
        low, counts = self._ranges(numbers, min(DEPTH, len(numbers)))
        rarest = int(counts.argmin())
        places = self._places[low[rarest] : low[rarest] + counts[rarest]] - rarest
        places = places[(places >= 0) & (places + len(numbers) <= len(self.words))]
        for offset, number in enumerate(numbers.tolist()):
            places = places[self.words[places + offset] == number]
        return np.sort(places)

    def rarest_pair(self, numbers: np.ndarray) -> int:
        """How many places the rarest two neighbouring words have, in a translation on average."""
        return -(-min(self._ranges(numbers, 2)[1].tolist(), default=0) // self.translations)

    def _ranges(self, numbers: np.ndarray, length: int) -> tuple[np.ndarray, np.ndarray]:
        keys = _keys(numbers, length)[: max(0, len(numbers) - length + 1)]
        low = np.searchsorted(self._keys, keys)
        return low, np.searchsorted(self._keys, keys | np.uint64((1 << 16 * (DEPTH - length)) - 1), "right") - low


def _keys(numbers: np.ndarray, length: int) -> np.ndarray:
    # In a vocabulary of over 65,534 words some share a code, which costs a needless comparison and no more.
    codes = np.where(numbers < 0, 0xFFFF, numbers % 0xFFFE + 1).astype(np.uint64)
    keys = np.zeros(len(codes), dtype=np.uint64)
    for offset in range(min(length, len(codes))):
        keys[: len(codes) - offset] |= codes[offset:] << np.uint64(16 * (DEPTH - 1 - offset))
    return keys


def open_concordance(store: Store, cache: Path) -> Concordance:
    """From the cache, or else built from the store's texts and kept there, if the cache can be written."""
    manifest, verses = store.profile.manifest, len(store.profile.canon)
    build = hashlib.sha1(manifest.build.encode()).hexdigest()[:12]
    folder = cache / "concordances" / manifest.name / f"{FORMAT}-{build}"
    with suppress(OSError, ValueError, EOFError):
        return Concordance(_load(folder), verses)
    arrays = _build(store)
    with suppress(OSError, ValueError, EOFError):
        _save(arrays, folder)
        arrays = _load(folder)
    return Concordance(arrays, verses)


def _build(store: Store) -> Arrays:
    names, verses = store.profile.manifest.translations, len(store.profile.canon)
    spellings: dict[str, int] = defaultdict(count(1).__next__, {"\n": 0})
    batches: dict[str, list[np.ndarray]] = {name: [] for name in names}
    for first in range(0, verses, _BATCH):
        texts = store.texts(range(first, min(first + _BATCH, verses)))
        for name in names:
            found = _WORD_OR_END.findall("".join(text.get(name, "").replace("\n", " ") + "\n" for text in texts))
            batches[name].append(np.fromiter(map(spellings.__getitem__, found), np.int32, len(found)))
    spelled = np.concatenate([batch for name in names for batch in batches[name]])
    # A spelling has a form, or two for a contraction, or none if it is a verse's end.
    forms: dict[str, int] = defaultdict(count().__next__)
    each = [[forms[form] for form in forms_of(spelling)] for spelling in spellings]
    sizes = np.array([len(numbers) for numbers in each], dtype=np.int32)
    lengths, firsts = sizes[spelled], np.cumsum(sizes, dtype=np.int32) - sizes
    ends = np.cumsum(lengths, dtype=np.int32)
    entries = np.arange(ends[-1], dtype=np.int32) + np.repeat(firsts[spelled] - ends + lengths, lengths)
    words = np.array([number for numbers in each for number in numbers], dtype=np.int32)[entries]
    keys = _keys(words, DEPTH)
    places = np.argsort(keys).astype(np.int32)
    return pack_strings("forms", forms) | {
        "counts": np.bincount(words, minlength=len(forms)),
        "words": words,
        "old": np.repeat(np.array([is_old(spelling) for spelling in spellings])[spelled], lengths),
        "starts": np.append(0, ends[spelled == 0]).astype(np.int32),
        "keys": keys[places],
        "places": places,
    }


def _load(folder: Path) -> Arrays:
    return {name: np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r", allow_pickle=False)) for name in _ARRAYS}


def _save(arrays: Arrays, folder: Path) -> None:
    """Takes the place of what the library's earlier builds left, and of a damaged copy."""
    for old in folder.parent.glob("*"):
        shutil.rmtree(old, ignore_errors=True)
    partial = folder.with_name(f"part-{os.urandom(6).hex()}")
    try:
        partial.mkdir(parents=True)
        for name in _ARRAYS:
            with durable(partial / f"{name}.npy") as file:
                np.save(file, arrays[name], allow_pickle=False)
        partial.rename(folder)
    finally:
        shutil.rmtree(partial, ignore_errors=True)
