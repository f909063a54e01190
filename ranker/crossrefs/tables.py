"""Tables of cross-references: proposed, known or accepted. All have the columns `from` and `to`."""

import gzip
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path

import numpy as np

from ...indexer.durable import replace_file
from ...scripture.errors import InputError
from ...scripture.files import read_table
from ...scripture.votes import CrossReference, read_votes
from .pairs import Pairs, pair_numbers
from .work import Work

_ENDS = (("from", "from verse"), ("to", "to verse"))
_MOST_PAIRS = 30_000_000


@dataclass(frozen=True)
class Links:
    """A table as pairs of single passages, in its own order. A row that names a range gives several."""

    sources: np.ndarray
    targets: np.ndarray
    votes: np.ndarray
    spreads: np.ndarray
    """How many pairs the row gave."""
    unknown: Sequence[str] = ()
    """For each row that was passed over, the id that the work lacks."""

    def __getitem__(self, chosen: np.ndarray) -> "Links":
        arrays = (self.sources, self.targets, self.votes, self.spreads)
        return Links(*(array[chosen] for array in arrays), unknown=self.unknown)

    @property
    def numbers(self) -> np.ndarray:
        return pair_numbers(self.sources, self.targets)


def read_rows(path: Path) -> list[CrossReference]:
    """As the file has them, since a work may have ids of its own. `votes` is the score, in a table of proposals."""
    rows = read_votes(path, [*_ENDS, ("votes", "score")])
    return [CrossReference(source, target, votes) for _, source, target, votes in rows]


def read_words(path: Path) -> dict[tuple[str, str], str]:
    """Each pair of a table, in order, with its shared words if the table has them."""
    rows = read_table(path, [*_ENDS, ("votes", "score"), ("words",)], 2)
    return {(source, target): words for _, (source, target, _, words) in rows}


def find_links(rows: Sequence[CrossReference], work: Work, path: Path) -> Links:
    rows_of = cache(work.rows)
    found = [(rows_of(row.source), rows_of(row.target)) for row in rows]
    unknown = [row.target if ends[0] else row.source for row, ends in zip(rows, found, strict=True) if not all(ends)]
    if len(unknown) == len(rows):
        raise InputError(
            f"No row of {path} links two passages of the text, which has ids such as {work.ids[0]} and lacks "
            f"{unknown[0][:40]!r}. Give the --text that the table was made for."
        )
    spreads = np.array([len(sources) * len(targets) for sources, targets in found])
    if spreads.sum() > _MOST_PAIRS:
        raise InputError(f"{path} links {spreads.sum():,} pairs of passages. Name shorter ranges in it.")
    sources = np.fromiter((row for ours, theirs in found for row in ours for _ in theirs), np.int64)
    targets = np.fromiter(chain.from_iterable(theirs * len(ours) for ours, theirs in found), np.int64)
    votes = np.array([row.votes for row in rows])
    return Links(sources, targets, np.repeat(votes, spreads), np.repeat(spreads, spreads), unknown)


def write_proposals(path: Path, pairs: Pairs, words: Sequence[Sequence[str]], work: Work) -> None:
    cells = zip(pairs.left.tolist(), pairs.right.tolist(), pairs.scores.tolist(), words, strict=True)
    rows = ((work.ids[left], work.ids[right], f"{score:.5f}", " ".join(shared)) for left, right, score, shared in cells)
    write_table(path, ("from", "to", "score", "words"), rows)


def write_table(path: Path, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    content = "".join("\t".join(row) + "\n" for row in chain([header], rows)).encode()
    if path.suffix == ".gz":
        content = gzip.compress(content, compresslevel=6, mtime=0)
    replace_file(path, content)
