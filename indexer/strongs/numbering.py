"""Finds verses whose number means another verse in the source, from their words.

Each verse of a book is compared with each source verse of that book. The best path through those likenesses keeps
to the verses' own numbers, unless a stretch fits clearly better a little further on.
"""

from collections.abc import Iterable

import numpy as np
from scipy import sparse

from .bitext import Bitext

_FOLDS = 5
_LEAVING, _OWN_NUMBER = 0.2, 0.08
"""What a change of course costs, and what a verse's own number is worth, in cosines."""


def misnumbered(bitext: Bitext, chance: np.ndarray, books: Iterable[np.ndarray]) -> np.ndarray:
    """Marks them. Each of `books` lists the verses of one book of one translation, in order."""
    expected, present = _profiles(bitext, chance)
    wrong = np.zeros(len(bitext.texts), bool)
    for verses in books:
        likeness = (expected[verses] @ present[verses].T).toarray()
        path = _best_path(likeness)
        moved = _convincing(likeness, path)
        wrong[verses[moved]] = True
        # A psalm's title matches nothing, and gives itself away by standing in another verse's place.
        displaced = likeness[moved, path[moved]] > likeness[path[moved], path[moved]] + _LEAVING
        wrong[verses[path[moved][displaced]]] = True
    return wrong


def _convincing(likeness: np.ndarray, path: np.ndarray) -> np.ndarray:
    """The verses that the path moves, in the stretches where that is more than a likeness between parallels.

    A list of names, or Aramaic, can resemble another verse more than its own source. But it is alone, or fits
    there worse than the verse that belongs there.
    """
    own = np.arange(len(path))
    stretch = np.cumsum(np.diff(path - own, prepend=0) != 0)
    length = np.bincount(stretch)[stretch]
    there, here, rival = (
        np.bincount(stretch, likeness[pairs])[stretch] / length for pairs in ((own, path), (own, own), (path, path))
    )
    ousts = (there > rival + _OWN_NUMBER + _LEAVING / length) & ((length > 1) | (there > 0.6))
    repeats = (length > 1) & (there > 0.9 * rival) & (there > here + 2 * _LEAVING)
    return np.flatnonzero((path != own) & (ousts | repeats))


def _profiles(bitext: Bitext, chance: np.ndarray) -> tuple[sparse.csr_array, sparse.csr_array]:
    """Verses by lemmas: those that a verse's words lead one to expect, and those that its source has."""
    target, source = bitext.target, bitext.source
    stem = target.by(lambda word: word[:5])
    verses, stems, lemmas = len(bitext.texts), stem.max() + 1, bitext.lemma.max() + 1
    present = _counts(source.verse, bitext.lemma, (verses, lemmas)).minimum(1)
    rarity = sparse.diags_array(np.log((verses + 1) / present.sum(axis=0)))
    cells = np.flatnonzero(chance > 0.4)
    word, lemma = bitext.word[cells], bitext.lemma[bitext.original[cells]]
    fold = bitext.passage[target.verse] % _FOLDS
    expected = sparse.csr_array((verses, lemmas))
    for own in range(_FOLDS):  # the aligner has learned a wrong verse's rare words by heart, so others must judge it
        others = fold[word] != own
        shares = sparse.diags_array(1 / (np.bincount(stem[fold != own], minlength=stems) + 1))
        meanings = sparse.csr_array(shares @ _counts(stem[word[others]], lemma[others], (stems, lemmas)))
        meanings = meanings.multiply(meanings > 0.03)
        expected += _counts(target.verse[fold == own], stem[fold == own], (verses, stems)) @ meanings
    return _unit(expected.minimum(1) @ rarity), _unit(present @ rarity)


def _counts(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape)


def _unit(rows: sparse.csr_array) -> sparse.csr_array:
    """A verse with next to no telling words stays short, so that it fits nothing well."""
    return sparse.csr_array(sparse.diags_array(1 / np.sqrt(rows.power(2).sum(axis=1) + 4)) @ rows)


def _best_path(likeness: np.ndarray) -> np.ndarray:
    """Viterbi's: for each verse, its source verse."""
    count = len(likeness)
    best = likeness + _OWN_NUMBER * np.eye(count)
    best[0, 1:] -= _LEAVING
    for verse in range(1, count):
        before = best[verse - 1]
        best[verse] += np.maximum(np.r_[-np.inf, before[:-1]], before.max() - _LEAVING)
    best[-1, :-1] -= _LEAVING
    path = np.empty(count, int)
    path[-1] = best[-1].argmax()
    for verse in range(count - 2, -1, -1):
        onward = path[verse + 1] - 1
        stays = onward >= 0 and best[verse, onward] >= best[verse].max() - _LEAVING
        path[verse] = onward if stays else best[verse].argmax()
    return path
