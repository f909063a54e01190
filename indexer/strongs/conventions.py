"""Reads a tagged text against its source: which numbers it gives to the source words, and which words it links."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from .bitext import Bitext, codes, joint, places, winners
from .tags import Span, word_owners


@dataclass(frozen=True)
class Lesson:
    numbers: list[str]
    """For each source word, the number that the tagged text would give it."""
    taught: np.ndarray
    """For each verse, whether it came with tags."""
    links: np.ndarray
    """For each cell of those verses, whether the tags link it."""


def read_lesson(bitext: Bitext, chance: np.ndarray, tagged: Sequence[Sequence[Span] | None]) -> Lesson:
    """`chance` is the aligner's belief in each cell. It settles which καί of a verse a tag G2532 means."""
    span_of: list[int] = []
    spans: list[tuple[str, ...]] = [()]
    for verse, length in zip(tagged, bitext.target.lengths, strict=True):
        span_of += [len(spans) + owner for owner in word_owners(verse)] if verse else [0] * length
        spans += [span.numbers for span in verse or ()]
    given = [spans[span] for span in span_of]
    numbers = _numbers(bitext, chance, given)

    code = codes([*numbers, *(number for own in given for number in own)])
    source_code, tag_code = code[: len(numbers)], code[len(numbers) :]
    tag_word = np.repeat(np.arange(len(given)), [len(own) for own in given])
    tag = np.repeat(np.arange(len(tag_word), dtype=np.int32), bitext.width[tag_word])
    cells = bitext.row[tag_word][tag] + places(bitext.width[tag_word])
    same = source_code[bitext.original[cells]] == tag_code[tag]
    cells = cells[same]
    word, original = bitext.word[cells], bitext.original[cells]

    belief = chance[cells] + 2 * chance[bitext.cells(word, bitext.head[original])]
    for by in -3, -2, -1, 1, 2, 3:  # a word such as "he" has no link of its own, but stands near one
        other = bitext.target.shifted(np.arange(len(given)), by, -1)[word]
        belief += np.where(other >= 0, chance[bitext.cells(np.where(other >= 0, other, word), original)], 0) / (
            20 * abs(by)
        )
    span = np.array(span_of)[word]
    choice, question = joint(span, original), joint(span, source_code[original])
    chosen = choice[winners(question, np.bincount(choice, belief)[choice], int(question.max(initial=-1)) + 1)]
    links = np.zeros(len(chance), bool)
    links[cells[chosen[question] == choice]] = True
    return Lesson(numbers, np.array([bool(verse) for verse in tagged]), links)


def _numbers(bitext: Bitext, chance: np.ndarray, given: list[tuple[str, ...]]) -> list[str]:
    """Some texts give ἐστίν its own G2076 where the source has the lemma's G1510, or οὐ μή one G3364.

    A well linked word votes for its tag, if that is the source word's number or one that its verse lacks.
    """
    own = [word.number for word in bitext.originals]
    forms, verses = bitext.source.spelling.tolist(), bitext.source.verse.tolist()
    before, after = (bitext.source.shifted(bitext.lemma, by, -1).tolist() for by in (-1, 1))
    in_verse = set(zip(verses, own, strict=True))
    best = winners(bitext.original, chance, len(own))

    def keys(n: int) -> list[tuple[Hashable, int]]:
        """From the most telling to the least, each with the votes that it needs."""
        word = (own[n], forms[n])
        context = [(("after", word, after[n]), 3), (("before", word, before[n]), 3)]
        return [*context, (word, 1), ((own[n], bitext.originals[n].morphology), 2), (own[n], 2)]

    sure = np.flatnonzero(chance[best] > 0.5)
    ballots = []
    for n, word in zip(sure.tolist(), bitext.word[best[sure]].tolist(), strict=True):
        strangers = [number for number in given[word] if (verses[n], number) not in in_verse]
        if own[n] in given[word] or len(strangers) == 1:
            ballots.append((n, own[n] if own[n] in given[word] else strangers[0]))
    disputed = {own[n] for n, number in ballots if number != own[n]}
    votes: defaultdict[Hashable, Counter[str]] = defaultdict(Counter)
    for n, number in ballots:
        for key, _ in keys(n) if own[n] in disputed else ():
            votes[key][number] += 1
    elected = {key: count.most_common(1)[0] for key, count in votes.items()}

    def number_of(n: int) -> str:
        found = [elected[key][0] for key, least in keys(n) if key in elected and elected[key][1] >= least]
        usual = elected.get((own[n], forms[n]), ("",))[0]
        return next((number for number in found[:2] if number != usual), found[0]) if found else own[n]

    return [number_of(n) if number in disputed else number for n, number in enumerate(own)]
