"""Lines a writer's words up with scripture's, in many stretches of scripture at once.

Smith and Waterman's local alignment, with Gotoh's affine cost for scripture's words that the writer left out.
All the stretches lie end to end in one row, so each of the writer's words takes a few whole-array steps.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

Window = tuple[int, int]
"""Places in the concordance, from the first up to the last but not including it."""

SMALL_WORD, WORD = 200, 300
"""What a stop word gains by matching, and what another word does."""

_CHANGED, _ADDED = 180, 200
_LEFT_OUT, _ELIDED = (220, 25), (20, 1)
"""The cost of a gap and of each word in it: where nothing tells the reader of it, and at an ellipsis."""

_NEVER = 1 << 40


@dataclass(frozen=True)
class Alignment:
    score: int
    words: np.ndarray
    """Which of the writer's words match, in order."""
    places: np.ndarray
    """The place that each of them matches."""

    def part(self, first: int, stop: int) -> "Alignment":
        return Alignment(self.score, self.words[first:stop], self.places[first:stop])

    def runs(self) -> list[tuple[int, int]]:
        """The bounds, in `words`, of each run of words that follow one another on both sides."""
        cuts = (np.flatnonzero((np.diff(self.words) != 1) | (np.diff(self.places) != 1)) + 1).tolist()
        return list(zip([0, *cuts], [*cuts, len(self.words)], strict=True))


class Table:
    """The scores of some words against some windows. Unless `local`, every one of the words must be accounted for.

    `breaks` marks the words before which an ellipsis or brackets stand.
    """

    def __init__(
        self,
        numbers: np.ndarray,
        gains: np.ndarray,
        breaks: np.ndarray,
        scripture: np.ndarray,
        windows: Sequence[Window],
        local: bool,
    ) -> None:
        self._numbers, self._gains, self._breaks, self._local = numbers.tolist(), gains.tolist(), breaks, local
        # Each window has one column more, before its first word, which nothing can reach from the left.
        widths = np.array([stop - first + 1 for first, stop in windows])
        self._edges = np.append(0, np.cumsum(widths))
        self._places = np.concatenate([np.arange(first - 1, stop) for first, stop in windows])
        self._scripture = scripture[self._places]
        self._scripture[self._edges[:-1]] = -2
        columns, walls = np.arange(self._edges[-1]), np.repeat(np.arange(len(windows)), widths) * _NEVER
        self._ramps = {gap: columns * gap[1] + walls for gap in (_LEFT_OUT, _ELIDED)}
        self._cells = self._fill()
        self._ends = self._cells.max(axis=0) if local else self._cells[-1]
        self.scores: np.ndarray = np.maximum.reduceat(self._ends, self._edges[:-1])

    def _gap_after(self, count: int) -> tuple[int, int]:
        return _ELIDED if count < len(self._numbers) and self._breaks[count] else _LEFT_OUT

    def _fill(self) -> np.ndarray:
        cells = np.zeros((len(self._numbers) + 1, len(self._scripture)), dtype=np.int64)
        unequal = np.where(self._scripture[1:] == -2, -_NEVER, -_CHANGED)
        for count, (number, gain) in enumerate(zip(self._numbers, self._gains, strict=True), 1):
            above, row = cells[count - 1], cells[count]
            np.subtract(above, _ADDED, out=row)
            np.maximum(row[1:], above[:-1] + np.where(self._scripture[1:] == number, gain, unequal), out=row[1:])
            if self._local:
                np.maximum(row, 0, out=row)
            gap = self._gap_after(count)
            reach = np.maximum.accumulate(row + self._ramps[gap])
            reach -= self._ramps[gap]
            reach -= gap[0]
            np.maximum(row, reach, out=row)
        return cells

    def trace(self, window: int) -> Alignment:
        """The best alignment in one window."""
        cells, (left, right) = self._cells, self._edges[window : window + 2].tolist()
        column = left + int(self._ends[left:right].argmax())
        count = int(cells[:, column].argmax()) if self._local else len(self._numbers)
        words, columns = [], []
        while count and column > left and not (self._local and cells[count, column] == 0):
            score, same = cells[count, column], self._scripture[column] == self._numbers[count - 1]
            if score == cells[count - 1, column - 1] + (self._gains[count - 1] if same else -_CHANGED):
                if same:
                    words.append(count - 1)
                    columns.append(column)
                count, column = count - 1, column - 1
            elif score == cells[count - 1, column] - _ADDED:
                count -= 1
            else:
                ramp = self._ramps[self._gap_after(count)]
                column = left + int((cells[count, left:column] + ramp[left:column]).argmax())
        return Alignment(int(self.scores[window]), np.array(words[::-1], dtype=np.int64), self._places[columns[::-1]])


def merged(windows: Sequence[Window]) -> list[Window]:
    """`windows` in order, with those that overlap joined and the empty ones dropped."""
    joined: list[Window] = []
    for first, stop in sorted(window for window in windows if window[1] > window[0]):
        if joined and first < joined[-1][1]:
            joined[-1] = (joined[-1][0], max(stop, joined[-1][1]))
        else:
            joined.append((first, stop))
    return joined
