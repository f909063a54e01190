"""Ranks a long draft part by part, so that none of it is cut and no theme drowns in the others."""

import re
from collections.abc import Sequence

import numpy as np

from .methods import Ranking

_WHOLE_TEXT, _WHOLE_PARAGRAPH = 300, 800
"""The words in the longest text, and the longest single paragraph, that is ranked as one query."""

_PART_WORDS = 150
_BREAK = re.compile(r"(?<=[.!?])\s+|(?<=[.!?][”\"’)])\s+")


def split_draft(text: str) -> list[str]:
    """Parts of about a paragraph. They end where paragraphs do, or else where sentences do."""
    if len(text.split()) <= (_WHOLE_TEXT if "\n" in text.strip() else _WHOLE_PARAGRAPH):
        return [text]
    parts: list[list[str]] = [[]]
    for paragraph in re.split(r"\n\s*\n", text):
        if len(parts[-1]) >= _PART_WORDS // 3:
            parts.append([])
        for sentence in _BREAK.split(paragraph):
            words = sentence.split()
            for start in range(0, len(words), _PART_WORDS):
                if len(parts[-1]) >= _PART_WORDS:
                    parts.append([])
                parts[-1] += words[start : start + _PART_WORDS]
    return [" ".join(words) for words in parts if words]


def merge_rankings(rankings: Sequence[Ranking], depth: int, log_odds: bool) -> tuple[Ranking, dict[int, int]]:
    """One ranking for the whole draft, and for each verse the part that it fits best.

    A verse scores what it does in its best part, and a little more for fitting others. Scores that aren't
    `log_odds` can't be compared from part to part, so their ranks stand in.
    """
    rows = np.concatenate([ranking.rows[:depth] for ranking in rankings])
    part_of = np.concatenate([np.full(len(ranking.rows[:depth]), n) for n, ranking in enumerate(rankings)])
    scores = np.concatenate(
        [each.scores[:depth] if log_odds else -np.log1p(np.arange(len(each.rows[:depth]))) for each in rankings]
    ).astype(np.float64)
    order = np.lexsort((-scores, rows))
    verses, first = np.unique(rows[order], return_index=True)
    if not len(verses):
        return Ranking(verses, scores), {}
    merged = np.logaddexp.reduceat(2 * scores[order], first) / 2
    return Ranking.of(verses, merged), dict(zip(verses.tolist(), part_of[order][first].tolist(), strict=True))
