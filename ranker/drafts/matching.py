"""Finds the scripture in a stretch of a draft, and weighs how sure it is that the words are borrowed."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...indexer.profile import Profile
from ...indexer.words import IRREGULAR, MODERN_STOP_WORDS
from .alignment import SMALL_WORD, WORD, Alignment, Table, Window, merged
from .concordance import DEPTH, Concordance
from .quotations import Stretch

_MOST_PLACES = {1: 40, 2: 40, 3: 60, 4: 200}
"""For each translation. A commoner phrase says little of where a quotation is from."""

_VERSES_TRIED, _SLACK, _ELIDED_SLACK, _LONGEST_CITED = 5, 20, 120, 1500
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
        rows, counts = np.unique(self.rows, return_counts=True)
        kept = np.flatnonzero(counts >= min(3 if self.share < 1 else 1, counts.max()))
        return rows[kept[0] : kept[-1] + 1].tolist()


class Matcher:
    """For one stretch."""

    def __init__(self, stretch: Stretch, concordance: Concordance, profile: Profile) -> None:
        self.stretch, self._concordance, self._profile = stretch, concordance, profile
        self.numbers = concordance.numbers(stretch.words)

    @cached_property
    def is_content(self) -> np.ndarray:
        return np.array([word.form not in MODERN_STOP_WORDS for word in self.stretch.words])

    def windows_of(self, rows: Sequence[int], margin: int = 0) -> list[Window]:
        """Cited verses in every translation. A whole book is too long to line up, and is left to the index."""
        wanted, last = np.unique(np.array(rows, dtype=int)), self._concordance.verses - 1
        runs = [run for run in np.split(wanted, np.flatnonzero(np.diff(wanted) > 1) + 1) if len(run)]
        spans = (
            self._concordance.span(translation, max(0, run[0] - margin), min(last, run[-1] + margin))
            for run in runs
            for translation in range(self._concordance.translations)
        )
        return [(first, stop) for first, stop in spans if stop - first <= _LONGEST_CITED]

    def find(self, cited: Sequence[int], first: int = 0, stop: int | None = None) -> list[Match]:
        """The best match, and those in the words on either side of it. Among equals, `cited` verses win."""
        stop = len(self.numbers) if stop is None else stop
        whole = (first, stop) == (0, len(self.numbers))
        least = (1 if whole else _LEAST_REST) if self.stretch.quoted else DEPTH + _LEAST_PHRASES_IN_PROSE - 1
        if stop - first < least:
            return []
        windows, low, high = self._candidates(first, stop)
        if self.stretch.quoted and whole:
            windows += self.windows_of(cited, 1)
        found = self.align(low, high, windows, cited, local=True)
        if found and not self.stretch.quoted:
            found = self.trimmed(found)
        if not found:
            return []
        if len(found.rows) < _LEAST_REST and not whole:
            return []
        return [*self.find(cited, first, found.first), found, *self.find(cited, found.stop, stop)]

    def _candidates(self, first: int, stop: int) -> tuple[list[Window], int, int]:
        """The surroundings of the verses that have most of the rarer phrases, and the words worth lining up."""
        concordance, numbers, quoted = self._concordance, self.numbers[first:stop], self.stretch.quoted
        lengths = range(1, min(DEPTH, len(numbers)) + 1) if quoted else [DEPTH]
        most = {n: _MOST_PLACES[DEPTH if n == len(numbers) else n] * concordance.translations for n in lengths}
        seeds = [concordance.occurrences(numbers, n, most[n]) for n in lengths]
        if not quoted and len(seeds[0][0]) < _LEAST_PHRASES_IN_PROSE:
            return [], first, stop
        at, places, counts = map(np.concatenate, zip(*seeds, strict=True))
        phrases = at * DEPTH + np.repeat(np.arange(len(seeds)), [len(seed[0]) for seed in seeds])
        translations, rows = concordance.verse_at(places)
        once = np.unique(rows * (len(numbers) * DEPTH) + phrases, return_index=True)[1]
        voted, voter = np.unique(rows[once], return_inverse=True)
        votes = np.bincount(voter, np.log(concordance.verses * concordance.translations / counts[once]) + 1)
        if not quoted:
            votes[np.bincount(voter) < _LEAST_PHRASES_IN_PROSE] = 0
        order = np.lexsort((-self._profile.popularity[voted], -votes.round()))[:_VERSES_TRIED]
        tried = voted[order[votes[order] > votes.max(initial=0) / 2]].tolist()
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
        books = self._profile.canon.book_of
        return int(np.searchsorted(books, books[row])), int(np.searchsorted(books, books[row], "right")) - 1

    def align(
        self, first: int, stop: int, windows: Sequence[Window], cited: Sequence[int] = (), local: bool = False
    ) -> Match | None:
        """The best of `windows`. Among equals, the nearest to `cited` wins, then the same spelling, then fame."""
        if not (windows := merged(windows)):
            return None
        gains, breaks = np.where(self.is_content[first:stop], WORD, SMALL_WORD), self.stretch.breaks[first:stop]
        table = Table(self.numbers[first:stop], gains, breaks, self._concordance.words, windows, local)
        traced = map(table.trace, np.flatnonzero(table.scores == table.scores.max()).tolist())
        matches = [
            self._match(Alignment(each.score, each.words + first, each.places), None if local else (first, stop))
            for each in traced
            if len(each.words)
        ]

        def preference(match: Match) -> tuple[int, int, float]:
            distance = min((abs(row - match.verses[0]) for row in cited), default=0)
            old = [self.stretch.words[n].is_old for n in match.alignment.words.tolist()]
            respelled = int((self._concordance.old[match.alignment.places] != old).sum())
            return min(distance, 50), respelled, -float(self._profile.popularity[match.verses].max())

        return min(matches, key=preference, default=None)

    def _match(self, alignment: Alignment, bounds: tuple[int, int] | None = None) -> Match:
        translations, rows = self._concordance.verse_at(alignment.places)
        first, stop = bounds or (int(alignment.words[0]), int(alignment.words[-1]) + 1)
        return Match(first, stop, alignment, int(translations[0]), rows)

    def trimmed(self, match: Match) -> Match | None:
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
        return np.unique(self._concordance.verse_at(self._concordance.places_of(self.numbers[run]))[1])

    def resemblance(self, words: Sequence[int] | np.ndarray, rows: Sequence[int]) -> float:
        """How much of the words' substance any translation of `rows` has, in any form and order: from 0 to 1."""
        concordance, analyzer = self._concordance, self._profile.analyzer

        def root(form: str) -> object:
            term = analyzer.term(IRREGULAR.get(form, form))
            return form if term is None else term

        spans = [concordance.words[slice(*window)] for window in self.windows_of(rows)]
        held = {root(concordance.forms[number]) for span in spans for number in np.unique(span).tolist()}
        shared = np.array([root(word.form) in held for word in map(self.stretch.words.__getitem__, words)])
        weights = np.where(self.is_content[words], 1.0, 0.25)
        return float(weights @ shared / weights.sum()) if len(words) else 0.0

    def evidence(self, match: Match) -> float:
        """Grows with rare and old words and the verse's fame; falls with gaps, and for a name or a formula."""
        words, matched = self.stretch.words, match.alignment.words
        rarity = np.clip(self._concordance.surprisal[self.numbers[matched]] / 6, 1, 1.6)
        weights = np.where(self.is_content[matched], rarity, 0.4)
        capital = np.array([words[n].spelled.istitle() and n > 0 for n in matched.tolist()]) & self.is_content[matched]
        if capital.sum() >= 3 and capital.sum() >= 0.6 * self.is_content[matched].sum():
            weights *= 0.5
        old = min(3, sum(words[n].is_old for n in matched.tolist()))
        popularity = self._profile.popularity
        fame = -np.log10((popularity >= popularity[match.verses].max()).mean())
        gaps = sum(not self.stretch.breaks[matched[start]] for start, _ in match.alignment.runs()[1:])
        unmatched = match.stop - match.first - len(matched)
        return float(
            weights.sum() + old + min(fame, 2.5) - 0.6 * gaps - 0.2 * unmatched - np.log(len(self.homes(match)))
        )
