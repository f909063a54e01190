"""Our own method, from verses to spans: align, set aside misnumbered verses, and link with or without a lesson."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from ...scripture.canon import Canon
from ...scripture.progress import Progress, silent
from .aligner import Alignment, align
from .bitext import Bitext
from .conventions import read_lesson
from .learner import learned_links
from .numbering import misnumbered
from .phrases import unaided_links
from .tags import Source, Span, Tag, Tagged, spans_of, text_of, word_owners

FEWEST_TAUGHT = 40
"""With fewer tagged verses than this, the trees do worse than the aligner alone."""


@dataclass(frozen=True)
class Aligned:
    tagged: dict[str, list[Span]]
    misnumbered: list[str]
    taught: int
    """How many tagged verses it learned from."""
    aligned: int
    """How many verses it aligned, with those of other translations."""


@dataclass(frozen=True)
class _Row:
    work: int
    """0 for the text to tag, and then each lesson's place."""
    id: str
    text: str
    given: Sequence[Span] | None


def tag_by_alignment(
    texts: Mapping[str, str], source: Source, lessons: Sequence[Tagged] = (), progress: Progress = silent
) -> Aligned:
    """Every verse given has words, and is in `source`. One that a lesson holds word for word keeps its tags."""
    rows = _rows(texts, lessons)
    bitext, alignment, wrong = _aligned(rows, source, progress)
    own = np.array([row.work == 0 for row in rows])
    lesson = read_lesson(
        bitext, alignment.agreed, [None if bad else r.given for r, bad in zip(rows, wrong, strict=True)]
    )
    wanted, taught = own & ~wrong & ~lesson.taught, int(lesson.taught.sum())

    if taught >= FEWEST_TAUGHT and wanted.any():
        lexical = _share_known(bitext, wanted, lesson.taught) > 0.4
        cells, confidence = learned_links(bitext, alignment, lesson, wanted, lexical, progress)
    else:
        cells, confidence = unaided_links(bitext, alignment)
    given = np.flatnonzero(lesson.links & own[bitext.target.verse][bitext.word])
    found = wanted[bitext.target.verse[bitext.word[cells]]]
    tags = _word_tags(bitext, lesson.numbers, np.r_[cells[found], given], np.r_[confidence[found], np.ones(len(given))])

    wrong &= [not row.given for row in rows]  # tags that people gave stand, though they taught nothing
    tagged = {}
    for n in np.flatnonzero(own & ~wrong):
        row, start = rows[n], bitext.target.starts[n]
        own_tags = tags[start : start + bitext.target.lengths[n]]
        tagged[row.id] = _with_places(row.given, own_tags) if row.given else spans_of(row.text, own_tags)
    return Aligned(tagged, [rows[n].id for n in np.flatnonzero(own & wrong)], taught, len(rows))


def find_misnumbered(texts: Mapping[str, str], source: Source, progress: Progress) -> list[str]:
    """For the methods that have no alignment of their own."""
    rows = _rows(texts, ())
    return [rows[n].id for n in np.flatnonzero(_aligned(rows, source, progress)[2])]


def _aligned(rows: list[_Row], source: Source, progress: Progress) -> tuple[Bitext, Alignment, np.ndarray]:
    """The last marks the misnumbered rows."""
    progress("Aligning words", 0, 1)
    bitext = Bitext([row.text for row in rows], [source[row.id] for row in rows])
    alignment = align(bitext, progress)
    books = groupby(range(len(rows)), lambda n: (rows[n].work, rows[n].id.partition(".")[0]))
    return bitext, alignment, misnumbered(bitext, alignment.agreed, (np.array(list(verses)) for _, verses in books))


def _rows(texts: Mapping[str, str], lessons: Sequence[Tagged]) -> list[_Row]:
    given: dict[str, Sequence[Span]] = {}
    others = []
    for work, lesson in enumerate(lessons, 1):
        for verse in Canon.of(lesson).ids:
            text = text_of(lesson[verse])
            if texts.get(verse) == text:
                given.setdefault(verse, lesson[verse])
            else:
                others.append(_Row(work, verse, text, lesson[verse]))
    return [_Row(0, verse, texts[verse], given.get(verse)) for verse in Canon.of(texts).ids] + others


def _share_known(bitext: Bitext, wanted: np.ndarray, taught: np.ndarray) -> float:
    """Of the words to tag, the share that the tagged text often has too. It is low if the languages differ."""
    spelling, verse = bitext.target.spelling, bitext.target.verse
    ours, theirs = (np.bincount(spelling, part[verse]) / part[verse].sum() for part in (wanted, taught))
    return float(np.minimum(ours, theirs).sum())


def _word_tags(bitext: Bitext, numbers: list[str], cells: np.ndarray, confidence: np.ndarray) -> list[list[Tag]]:
    """Each word's tags, in the source's order. Of two source words with one number, the surer stands."""
    tags: list[list[Tag]] = [[] for _ in range(len(bitext.target))]
    order = np.argsort(-confidence, kind="stable")
    originals = bitext.original[cells[order]]
    columns = bitext.word[cells[order]], originals, bitext.source.place[originals], confidence[order].clip(0, 1)
    for word, original, place, chance in zip(*(column.tolist() for column in columns), strict=True):
        number, own = numbers[original], tags[word]
        if number and not (own and any(tag.number == number for tag in own)):
            own.append(Tag(number, chance, place))
            own.sort(key=lambda tag: tag.word)
    return tags


def _with_places(spans: Sequence[Span], tags: list[list[Tag]]) -> list[Span]:
    """The given spans, each number with its place in the source, or -1."""
    places = {(owner, tag.number): tag.word for owner, own in zip(word_owners(spans), tags, strict=True) for tag in own}
    return [
        Span(*span[:3], tuple(places.get((owner, number), -1) for number in span.numbers))
        for owner, span in enumerate(spans)
    ]
