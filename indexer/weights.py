"""How much each context counts for each verse."""

from collections.abc import Callable, Sequence

import numpy as np

from .contexts import Context
from .vectors import Sparse, csr

SHORT_PASSAGE = 5
"""Verses in a citation that still points at each of them."""

_NEAR, _NEAR_WEIGHT = 3, 0.3


def thesis_share(verses: int) -> float:
    """Each verse's part of a citation (Mathias 2019, §4.2.1)."""
    return 1 / verses


def tight_share(verses: int) -> float:
    """Gentler on a short passage, whose verses are all meant, and as hard on a chapter."""
    return min(verses, SHORT_PASSAGE) ** 0.5 / verses


def citation_matrix(contexts: Sequence[Context], verses: int, share: Callable[[int], float]) -> Sparse:
    """A row for each context, with the `share` of each verse in each of its citations."""
    cited = [(row, citation.rows) for row, context in enumerate(contexts) for citation in context.citations]
    return passage_matrix([(row, rows, share(len(rows))) for row, rows in cited], (len(contexts), verses))


def passage_matrix(entries: Sequence[tuple[int, Sequence[int], float]], shape: tuple[int, int]) -> Sparse:
    """From entries of a row, some verses, and the weight of each of them."""
    lengths = [len(verses) for _, verses, _ in entries]
    columns = [verse for _, verses, _ in entries for verse in verses]
    rows, weights = np.repeat([e[0] for e in entries], lengths), np.repeat([e[2] for e in entries], lengths)
    return csr(weights, rows, columns, shape)


def thesis_weights(sections: np.ndarray, place: int) -> np.ndarray:
    """How a citation at `place` is shared among its document's contexts (Mathias 2019, §4.2.1).

    Half goes to its own section, in equal steps from the nearest context down to the farthest, and half evenly to
    the rest. The printed formula gives the farthest most; this follows the prose. A document without headings is
    one section, title and all, and that section takes the whole.
    """
    inside = sections == sections[place] if sections.max() > 1 else np.ones(len(sections), dtype=bool)
    distance = np.abs(np.arange(len(sections)) - place)
    nearness = np.where(inside, distance[inside].max() + 1 - distance, 0)
    own = nearness / nearness.sum()
    return own if inside.all() else own / 2 + ~inside / (2 * (~inside).sum())


def even_weights(sections: np.ndarray, place: int) -> np.ndarray:
    """Every context of the document counts once, as in C-QRM."""
    return np.ones(len(sections))


def tight_weights(sections: np.ndarray, place: int) -> np.ndarray:
    """1 for the citing context, and 0.3 / distance for the three on either side of it in its section."""
    distance = np.abs(np.arange(len(sections)) - place)
    near = (distance <= _NEAR) & (sections == sections[place])
    return np.where(distance == 0, 1, near * _NEAR_WEIGHT / np.maximum(distance, 1))


def spread_matrix(documents: Sequence[Sequence[Context]], weights: Callable[[np.ndarray, int], np.ndarray]) -> Sparse:
    """Contexts by contexts: what a citation in the first gives to the second."""
    rows, columns, values, first = [np.zeros(0, int)], [np.zeros(0, int)], [np.zeros(0)], 0
    for contexts in documents:
        sections = np.array([context.section for context in contexts])
        for place, context in enumerate(contexts):
            if context.citations:
                shares = weights(sections, place)
                others = np.flatnonzero(shares)
                rows.append(np.full(len(others), first + place))
                columns.append(first + others)
                values.append(shares[others])
        first += len(contexts)
    return csr(np.concatenate(values), np.concatenate(rows), np.concatenate(columns), (first, first))
