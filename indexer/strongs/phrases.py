"""Turns an alignment into links when there is no tagged text to follow.

The aligner links words one to one. A word that it leaves over, such as `of`, `he` or `hat`, may render another
word's case, person or tense. A second model, also trained by EM, gives it to a linked word of its clause.
"""

import numpy as np

from .aligner import Alignment
from .bitext import Bitext, joint
from .features import Anchors
from .morphology import lead, person

_BEST, _ALSO = 0.2, 0.5
"""What a word's best link must reach, and what a second one must."""
_TO_VERB, _TO_OTHER = 0.6, 0.93
"""What an attachment must reach. A verb's pronouns and auxiliaries are the more often right."""
_ROUNDS, _SMOOTHING = 5, 3.0
_BY_STEPS = np.array([0.05, 0.1, 0.2, 0.5, 0, 1, 0.35, 0.2, 0.1])
"""The prior for a head from four linked words before to four after."""


def unaided_links(bitext: Bitext, alignment: Alignment) -> tuple[np.ndarray, np.ndarray]:
    """The linked cells, and the confidence in each."""
    mean = (alignment.forward + alignment.backward) / 2
    # A possessive stands where Greek has the article, and is often mistaken for it.
    weight = np.where(bitext.article[bitext.original], 0.7 * mean, mean)
    best = np.maximum.reduceat(weight, bitext.row)
    linked = (weight > _ALSO) | ((weight > _BEST) & (weight == best[bitext.word]))
    cells, chance = _attachments(bitext, Anchors(bitext, alignment.agreed), best <= _BEST)
    sure = chance > np.where(bitext.verb[bitext.original[cells]], _TO_VERB, _TO_OTHER)
    # An attachment rests on the link of its head, and on a weaker model.
    return np.r_[np.flatnonzero(linked), cells[sure]], np.r_[mean[linked], 0.8 * chance[sure]]


def _attachments(bitext: Bitext, anchors: Anchors, free: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    heads = (anchors.strength > 0.15) & ~bitext.article
    clause = np.cumsum(bitext.pause > 1)
    cells = np.flatnonzero(free[bitext.word] & heads[bitext.original])
    word, original = bitext.word[cells], bitext.original[cells]
    kept = (clause[word] == clause[anchors.word[original]]) & (word != anchors.word[original])
    cells, word, original = cells[kept], word[kept], original[kept]
    if not len(cells):
        return cells, np.zeros(0)
    steps = np.clip(anchors.steps(word, original), -4, 4) + 4
    prior = _BY_STEPS[steps] / np.bincount(word, _BY_STEPS[steps])[word]
    spelling = bitext.target.spelling[word]
    contexts = [codes[original] for codes in (bitext.by_morphology(lead), bitext.by_morphology(person), bitext.lemma)]
    pairs, placed = [joint(spelling, context) for context in contexts], joint(spelling, steps)
    chance = weight = prior
    for _ in range(_ROUNDS):
        usual = (np.bincount(spelling, chance) / chance.sum())[spelling]
        # Each cell's own share is left out of the counts, or a rare word would vouch for itself.
        by_lead, by_person, by_lemma = (
            (np.bincount(pair, chance)[pair] - chance + _SMOOTHING * usual)
            / ((np.bincount(context, chance)[context] - chance + _SMOOTHING) * usual)
            for pair, context in zip(pairs, contexts, strict=True)
        )
        by_place = (np.bincount(placed, chance)[placed] + 2) / (np.bincount(placed, prior)[placed] + 2)
        weight = prior * (by_lead * by_person) ** 0.75 * np.sqrt(by_place * (1 + by_lemma) / 2)
        chance = weight / (np.bincount(word, weight)[word] + 0.15)
    return cells, weight / (np.bincount(word, weight)[word] + 1)
