"""Divides a whole draft into the stretches that get suggestions, and shares the passages out among them."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from ...indexer.profile import Profile
from ...scripture.documents import Document
from ..query import read_draft

T = TypeVar("T")

_SHORT, _ENOUGH = 12, 25
"""Words: in a line that is read with its short neighbours, and in a stretch that needs no heading to explain it."""
_LEAST_CONTENT = 4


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
    """Without headings, or lines that say too little, such as a byline; unless the draft has nothing else."""
    stretches: list[Stretch] = []
    heading, gathering = "", False
    for number, block in enumerate(document.blocks):
        short = len(block.text.split()) < _SHORT
        if block.is_heading:
            heading = block.text
        elif short and gathering and (last := stretches[-1]).is_slight:
            stretches[-1] = Stretch((*last.blocks, number), f"{last.text} {block.text}", heading)
        else:
            stretches.append(Stretch((number,), block.text, heading))
        gathering = short and not block.is_heading

    def content(stretch: Stretch) -> int:
        return len(profile.analyzer.content_words(read_draft(stretch.text, profile).text))

    telling = [each for each in stretches if not each.is_slight or content(each) >= _LEAST_CONTENT]
    lines = (Stretch((number,), block.text, "") for number, block in enumerate(document.blocks))
    return telling or [each for each in lines if content(each)]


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
