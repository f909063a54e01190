"""Reads tables of votes: passages for topics, and passages for other passages."""

import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from .errors import InputError
from .files import read_table
from .references import find_passages

_OSIS = re.compile(r"\w+(?:\.\d+){1,2}(?:[-,]\w+(?:\.\d+){1,2})*")


@dataclass(frozen=True)
class Topic:
    name: str
    passages: tuple[tuple[str, float], ...]
    """Each passage with its score, best first."""


@dataclass(frozen=True, slots=True)
class CrossReference:
    source: str
    target: str
    votes: float


def read_topics(path: Path) -> list[Topic]:
    passages: dict[str, list[tuple[str, float]]] = {}
    spellings: dict[str, str] = {}
    for number, spelled, passage, score in read_votes(path, [("topic",), ("passage", "osis"), ("score", "votes")]):
        name = spellings.setdefault(unicodedata.normalize("NFKC", spelled).casefold().rstrip("."), spelled)
        passages.setdefault(name, []).append((_passage(path, number, passage), score))
    return [Topic(name, tuple(sorted(scored, key=lambda item: -item[1]))) for name, scored in passages.items()]


def read_crossrefs(path: Path) -> list[CrossReference]:
    columns = [("from", "from verse"), ("to", "to verse"), ("votes", "score")]
    return [
        CrossReference(_passage(path, number, source), _passage(path, number, target), votes)
        for number, source, target, votes in read_votes(path, columns)
    ]


def read_votes(path: Path, columns: Sequence[Sequence[str]]) -> Iterator[tuple[int, str, str, float]]:
    """The line number, the two named cells as they are written, and the votes of each row."""
    count = 0
    for number, (left, right, cell) in read_table(path, columns, 2):
        try:
            votes = float(cell or 1)
        except ValueError:
            votes = math.nan
        if not math.isfinite(votes):
            raise InputError(f"{path}, line {number}: {cell!r} is not a number. Write it like 12 or 0.5.")
        if not left:
            raise InputError(f"{path}, line {number}: its {columns[0][0]} is empty. Fill it in, or remove the row.")
        count += 1
        yield number, left, right, votes
    if not count:
        raise InputError(f"{path} holds no rows. It needs the columns {', '.join(names[0] for names in columns)}.")


def _passage(path: Path, number: int, cell: str) -> str:
    passage = cell if _OSIS.fullmatch(cell) else ",".join(find_passages(cell))
    if not passage:
        raise InputError(f"{path}, line {number}: {cell[:40]!r} is not a passage. Write John.3.16 or John 3:16.")
    return passage
