"""Divides a whole draft into the stretches that get suggestions, and shares the passages out among them."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from ...indexer.profile import Profile
from ...scripture.documents import Block, Document
from ..query import read_draft

T = TypeVar("T")

_ENOUGH = 12
"""Words in a stretch that needs no heading to explain it. A heading makes a whole paragraph's results worse."""
_LEAST_CONTENT = 4
"""A line with fewer words than this, stop words apart, is read with the like lines beside it."""


@dataclass(frozen=True)
class Stretch:
    """A paragraph, or a few short lines in a row, as in an outline or a dialogue."""

    blocks: tuple[int, ...]
    text: str
    heading: str

    @property
    def query(self) -> str:
        return f"{self.heading.rstrip('.')}. {self.text}" if self.heading and self.is_slight else self.text

    @property
    def is_slight(self) -> bool:
        return len(self.text.split()) < _ENOUGH


def stretches_of(document: Document, profile: Profile) -> list[Stretch]:
    """Without headings, the byline, or lines that say too little; unless the draft has nothing else."""

    def content(text: str) -> int:
        return sum(not word.isdigit() for word in profile.analyzer.content_words(read_draft(text, profile).text))

    def says_enough(text: str) -> bool:
        return len(text.split()) >= 2 * _ENOUGH or content(text) >= _LEAST_CONTENT

    stretches: list[Stretch] = []
    heading, gathering = "", False
    for number, block in enumerate(document.blocks):
        if block.is_heading:
            heading, gathering = block.text, False
        elif stretches or not _is_byline(block):
            alone = says_enough(block.text)
            if gathering and not alone and (last := stretches[-1]).is_slight:
                stretches[-1] = Stretch((*last.blocks, number), f"{last.text} {block.text}", heading)
            else:
                stretches.append(Stretch((number,), block.text, heading))
            gathering = not alone
    lines = (Stretch((number,), block.text, "") for number, block in enumerate(document.blocks))
    return [each for each in stretches if says_enough(each.text)] or [each for each in lines if content(each.text)]


def _is_byline(block: Block) -> bool:
    """Names, a place or a date, before the draft begins."""
    words = [word for word in block.text.split() if len(word) > 3]
    return not block.marker and len(words) < _ENOUGH and all(word[0].isdigit() or word.istitle() for word in words)


def cited_rows(document: Document, profile: Profile) -> list[set[int]]:
    """For each block, the verses that it and its notes cite."""
    rows = profile.canon.rows
    return [{row for each in block.citations for row in rows(each.passage)} for block in document.blocks]


@dataclass(frozen=True)
class Offer(Generic[T]):
    """A passage that a stretch could have."""

    passage: T
    rows: frozenset[int]
    """Its verses, and those of its parallels."""
    score: float
    weak: bool


def share_out(
    offers: Sequence[Sequence[Offer[T]]], more: Callable[[int], Sequence[Offer[T]]], cited: Collection[int], top: int
) -> list[list[T]]:
    """Up to `top` passages for each stretch, and no verse twice.

    The best fit in the whole draft is settled first, so a passage goes to the stretch where it scores highest, unless
    that one is full of better ones. A stretch that is left short asks for `more`.
    """
    taken, given = set(cited), [list[Offer[T]]() for _ in offers]

    def give(lists: dict[int, Sequence[Offer[T]]]) -> None:
        every = [(stretch, offer) for stretch, each in lists.items() for offer in each]
        for stretch, offer in sorted(every, key=lambda pair: (pair[1].weak, -pair[1].score)):
            if len(given[stretch]) < top and taken.isdisjoint(offer.rows):
                given[stretch].append(offer)
                taken.update(offer.rows)

    give(dict(enumerate(offers)))
    give({stretch: more(stretch) for stretch, each in enumerate(given) if offers[stretch] and len(each) < top})
    return [[offer.passage for offer in sorted(each, key=lambda offer: -offer.score)] for each in given]
