from itertools import product

import numpy as np

from versewise.indexer.strongs.bitext import Bitext
from versewise.indexer.strongs.hmm import Chain
from versewise.indexer.strongs.tags import SourceWord


def by_every_path(emission, empty):
    """The posteriors under the first jump weights, the slow way. None is the empty word."""
    length, states = emission.shape
    posteriors, total = np.zeros_like(emission), 0
    for path in product([None, *range(states)], repeat=length):
        weight, place = 1.0, -1
        for step, state in enumerate(path):
            jumps = 1 / (1 + np.abs(np.arange(states) - place - 1))
            weight *= empty[step] if state is None else jumps[state] / jumps.sum() * emission[step, state]
            place = place if state is None else state
        total += weight
        for step, state in enumerate(path):
            if state is not None:
                posteriors[step, state] += weight
    return posteriors / total


def test_both_directions_agree_with_a_sum_over_every_path():
    shapes = [(2, 3), (4, 3), (1, 1), (4, 2), (3, 3)]
    bitext = Bitext(["w " * words for words, _ in shapes], [[SourceWord("ο", "G1")] * size for _, size in shapes])
    random = np.random.default_rng(0)
    emission = random.random(len(bitext.word), np.float32)
    for reverse, seen, hidden in (False, bitext.target, bitext.source), (True, bitext.source, bitext.target):
        empty = random.random(len(seen), np.float32)
        found = Chain(bitext, np.zeros(len(hidden), int), reverse).posteriors(emission, empty)
        for verse, shape in enumerate(shapes):
            cells = np.flatnonzero(bitext.target.verse[bitext.word] == verse).reshape(shape)
            cells = cells.T if reverse else cells
            assert np.allclose(found[cells], by_every_path(emission[cells], empty[seen.verse == verse]), atol=1e-5)
