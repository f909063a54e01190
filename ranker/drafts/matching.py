"""Finds the scripture in a stretch of a draft."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import numpy as np

from ...indexer.profile import Profile
from ...indexer.words import MODERN_STOP_WORDS
from .alignment import SMALL_WORD, WORD, Alignment, Table, Window, merged
from .concordance import DEPTH, Concordance
from .quotations import Stretch

NEARLY_EXACT = 0.85
"""Of the writer's words, the share that matches."""

_MOST_PLACES = {1: 40, 2: 40, 3: 60, 4: 200}
"""For each translation. A commoner phrase says little of where a quotation is from."""

_VERSES_TRIED, _SLACK, _ELIDED_SLACK, _LONGEST_CITED = 5, 20, 120, 1500
_FAR, _RESPELLED = 50, 100
_MOST_SEARCHES = 16
"""In one stretch. Only a phrase that is repeated without end needs more."""

_LEAST_PHRASES_IN_PROSE, _LEAST_RUN_IN_PROSE, _LEAST_REST = 3, 3, 4


@dataclass(frozen=True)
class Match:
    """The words from `first` to `stop` of a stretch, lined up with one translation."""

    first: int
    stop: int
    alignment: Alignment
    translation: int
    rows: np.ndarray
    """The verse of each word that matches."""

    @property
    def share(self) -> float:
        return len(self.rows) / (self.stop - self.first)

    @property
    def is_exact(self) -> bool:
        return self.longest_run == (0, self.stop - self.first)

    @cached_property
    def longest_run(self) -> tuple[int, int]:
        return max(self.alignment.runs(), key=lambda run: run[1] - run[0])

    @cached_property
    def verses(self) -> list[int]:
        """Without a verse at either end that only a stray word or two matches."""
        least = 1 if self.is_exact else 2 if self.share >= NEARLY_EXACT else 3
        runs = (run for first, stop in self.alignment.runs() for _, run in groupby(self.rows[first:stop].tolist()))
        solid = [rows[0] for run in runs if len(rows := list(run)) >= least] or self.rows.tolist()
        return [row for row in dict.fromkeys(self.rows.tolist()) if solid[0] <= row <= solid[-1]]


class Matcher:
    """For one stretch."""

    def __init__(self, stretch: Stretch, concordance: Concordance, profile: Profile) -> None:
        self.stretch, self.concordance, self.profile = stretch, concordance, profile
        self.numbers = concordance.numbers(stretch.words)
        self._searches = 0

    @cached_property
    def is_content(self) -> np.ndarray:
        return np.array([word.form not in MODERN_STOP_WORDS for word in self.stretch.words])

    def windows_of(self, rows: Sequence[int], margin: int = 0) -> list[Window]:
        """Cited verses in every translation. A whole book is too long to line up, and is left to the index."""
        wanted, last = np.unique(np.array(rows, dtype=int)), self.concordance.verses - 1
        runs = [run for run in np.split(wanted, np.flatnonzero(np.diff(wanted) > 1) + 1) if len(run)]
        spans = (
            self.concordance.span(translation, max(0, run[0] - margin), min(last, run[-1] + margin))
            for run in runs
            for translation in range(self.concordance.translations)
        )
        return [(first, stop) for first, stop in spans if stop - first <= _LONGEST_CITED]

    def find(self, cited: Sequence[int], first: int = 0, stop: int | None = None) -> list[Match]:
        """The best match, and those in the words on either side of it. Among equals, `cited` verses win."""
        stop = len(self.numbers) if stop is None else stop
        whole = (first, stop) == (0, len(self.numbers))
        thorough = bool(cited) and whole and self.stretch.quoted
        if self._searches == _MOST_SEARCHES or not (thorough or self._promises(first, stop)):
            return []
        self._searches += 1
        windows, low, high = self._candidates(first, stop)
        found = self.align(low, high, [*windows, *self.windows_of(cited if thorough else (), 1)], cited, local=True)
        if found and not self.stretch.quoted:
            found = self._trimmed(found)
        if not found or (len(found.rows) < _LEAST_REST and not whole):
            return []
        return [*self.find(cited, first, found.first), found, *self.find(cited, found.stop, stop)]

    def _promises(self, first: int, stop: int) -> bool:
        """Whether one verse has several of the words' phrases. Most prose and dialogue stops here, at little cost."""
        concordance, count = self.concordance, stop - first
        length = 3 if self.stretch.quoted else DEPTH
        needed = min(4, 1 + count // 7) if self.stretch.quoted else _LEAST_PHRASES_IN_PROSE
        for size in range(length, DEPTH + 1):
            if count - size + 1 < needed:
                break
            most = _MOST_PLACES[size] * concordance.translations
            at, places, _ = concordance.occurrences(self.numbers[first:stop], size, most)
            rows = np.unique(concordance.verse_at(places)[1] * count + at) // count
            if len(rows) >= needed and (rows[needed - 1 :] - rows[: len(rows) - needed + 1] <= 1).any():
                return True
        return False

    def _votes(self, first: int, stop: int) -> tuple[list[int], np.ndarray, np.ndarray]:
        """The verses that have most of the rarer phrases. Then, for every place of each phrase, its word and place."""
        concordance, numbers = self.concordance, self.numbers[first:stop]
        lengths = range(1, min(DEPTH, len(numbers)) + 1) if self.stretch.quoted else [DEPTH]
        most = {n: _MOST_PLACES[DEPTH if n == len(numbers) else n] * concordance.translations for n in lengths}
        seeds = [concordance.occurrences(numbers, n, most[n]) for n in lengths]
        at, places, counts = map(np.concatenate, zip(*seeds, strict=True))
        phrases = at * DEPTH + np.repeat(np.arange(len(seeds)), [len(seed[0]) for seed in seeds])
        rows = concordance.verse_at(places)[1]
        once = np.unique(rows * (len(numbers) * DEPTH) + phrases, return_index=True)[1]
        voted, voter = np.unique(rows[once], return_inverse=True)
        votes = np.bincount(voter, np.log(len(concordance.starts) / counts[once]) + 1).astype(float)
        order = np.lexsort((-self.profile.popularity[voted], -votes.round()))[:_VERSES_TRIED]
        return voted[order[votes[order] > votes.max(initial=0) / 2]].tolist(), at, places

    def likeliest_rows(self) -> list[int]:
        return self._votes(0, len(self.numbers))[0]

    def _candidates(self, first: int, stop: int) -> tuple[list[Window], int, int]:
        """The surroundings of the likeliest verses, and the words that are worth lining up with them."""
        concordance, quoted, (tried, at, places) = self.concordance, self.stretch.quoted, self._votes(first, stop)
        translations, rows = concordance.verse_at(places)
        if tried and not quoted:
            near = at[abs(rows - tried[0]) <= 5]
            first, stop = max(first, first + int(near.min()) - _SLACK), min(stop, first + int(near.max()) + _SLACK)
        reach = stop - first + (_ELIDED_SLACK if self.stretch.breaks[first + 1 : stop].any() else _SLACK)
        windows = []
        for row in tried:
            for translation in np.unique(translations[rows == row]).tolist():
                low, high = concordance.span(translation, row, row)
                edges = concordance.span(translation, *self._book_of(row))
                windows.append((max(edges[0], low - reach), min(edges[1], high + reach)))
        return windows, first, stop

    def _book_of(self, row: int) -> tuple[int, int]:
        books = self.profile.canon.book_of
        return int(np.searchsorted(books, books[row])), int(np.searchsorted(books, books[row], "right")) - 1

    def align(
        self, first: int, stop: int, windows: Sequence[Window], cited: Sequence[int] = (), local: bool = False
    ) -> Match | None:
        """The best of `windows`. Unless `local`, it accounts for every word from `first` to `stop`."""
        if not (windows := merged(windows)):
            return None
        gains, breaks = np.where(self.is_content[first:stop], WORD, SMALL_WORD), self.stretch.breaks[first:stop]
        table = Table(self.numbers[first:stop], gains, breaks, self.concordance.words, windows, local)
        traced = map(table.trace, np.flatnonzero(table.scores > table.scores.max() - _RESPELLED).tolist())
        matches = [
            self._match(Alignment(each.score, each.words + first, each.places), None if local else (first, stop))
            for each in traced
            if len(each.words)
        ]

        return min(matches, key=lambda match: self._rank(match, cited), default=None)

    def _rank(self, match: Match, cited: Sequence[int]) -> tuple[float, ...]:
        """After the score come nearness to what is cited, the same spelling, being a whole verse, and fame."""
        old = [self.stretch.words[n].is_old for n in match.alignment.words.tolist()]
        respelled = int((self.concordance.old[match.alignment.places] != old).sum())
        distance = min((abs(row - match.verses[0]) for row in cited), default=0)
        first, stop = self.concordance.span(match.translation, match.verses[0], match.verses[-1])
        score, fame = match.alignment.score - _RESPELLED * bool(respelled), self.profile.popularity[match.verses].max()
        return -score, min(distance, _FAR), respelled, len(match.rows) < stop - first, -float(fame)

    def _match(self, alignment: Alignment, bounds: tuple[int, int] | None = None) -> Match:
        # A lone small word that matches far ahead of the rest does so by chance.
        if len(alignment.words) > 2 and not self.is_content[alignment.words[0]] and self._leaps(alignment):
            alignment = alignment.part(1, len(alignment.words))
        translations, rows = self.concordance.verse_at(alignment.places)
        first, stop = bounds or (int(alignment.words[0]), int(alignment.words[-1]) + 1)
        return Match(first, stop, alignment, int(translations[0]), rows)

    def _leaps(self, alignment: Alignment) -> bool:
        return alignment.places[1] - alignment.places[0] > 3 and not self.stretch.breaks[alignment.words[1]]

    def _trimmed(self, match: Match) -> Match | None:
        """Without the short runs at its ends, which in a writer's own prose match by chance."""
        runs = [run for run in match.alignment.runs() if run[1] - run[0] >= _LEAST_RUN_IN_PROSE]
        return self._match(match.alignment.part(runs[0][0], runs[-1][1])) if runs else None

    def around(self, match: Match, first: int, stop: int) -> list[Window]:
        """Where the words from `first` to `stop` would stand, in every translation, if `match` is among them."""
        margin = 1 + (match.first - first + stop - match.stop) // 12
        return self.windows_of(range(int(match.rows[0]), int(match.rows[-1]) + 1), margin)

    def homes(self, match: Match) -> np.ndarray:
        """The verses in which the match's longest run begins, wherever it stands."""
        run = match.alignment.words[slice(*match.longest_run)]
        return np.unique(self.concordance.verse_at(self.concordance.places_of(self.numbers[run]))[1])
