"""A spreadsheet on which several reviewers judge pairs, and the count of their verdicts."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from urllib.parse import quote, unquote

from ...indexer.durable import replace_file
from ...scripture.errors import InputError
from ...scripture.files import read_table
from ..evaluation.ratings import as_text
from .review import Candidate, Verdicts

VERDICT_COLUMN = "accept (y or n)"

_KEY = re.compile(r"pair(\d+) (\S+) (\S+)", re.I)
_FORMAT = 1
_ANSWERS: dict[str, bool] = {
    **dict.fromkeys(("y", "yes", "1", "true", "accept"), True),
    **dict.fromkeys(("n", "no", "0", "false", "reject"), False),
}
_LONGEST_CELL = 32_000  # Excel's limit is 32,767


@dataclass(frozen=True)
class Tally:
    votes: dict[tuple[str, str], int]
    """For each pair that was judged: those who accepted it, less those who rejected it."""
    reviewers: int
    agreement: float | None
    """How often two reviewers of one pair agree, or None where no pair has two."""
    kappa: float | None
    """That agreement beyond chance, as Fleiss reckons it."""


def write_sheet(path: Path, candidates: Iterable[Candidate]) -> None:
    """Only the last column is read back with the verdict. It begins with a word, so no spreadsheet changes an id."""
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerow([VERDICT_COLUMN, "passage", "text", "other passage", "other text", "shared words", "pair"])
    for each in candidates:
        sides = (cell for side in zip(map(_named, each.references), each.texts, strict=True) for cell in side)
        shown = [as_text(cell)[:_LONGEST_CELL] for cell in (*sides, ", ".join(each.words))]
        writer.writerow(["", *shown, " ".join([f"pair{_FORMAT}", *(quote(own, safe=":") for own in each.ids)])])
    replace_file(path, sheet.getvalue().encode("utf-8-sig"))  # Excel needs the mark to read UTF-8


def _named(reference: str) -> str:
    """A spreadsheet would take a bare `3.10` for a number, and `1-2` for a date."""
    return reference if re.search(r"[^\W\d_]{2}", reference) else f"§ {reference}"


def read_sheet(path: Path) -> Verdicts:
    """Rows may be in any order, and may be left blank."""
    verdicts: Verdicts = {}
    for line, (key, cell) in read_table(path, [("pair",), (VERDICT_COLUMN, "accept")], 2):
        if not (parts := _KEY.fullmatch(key)):
            raise InputError(f"{path}, line {line}: {key[:30]!r} is not a pair. Give a sheet from `crossref sheet`.")
        if int(parts[1]) > _FORMAT:
            raise InputError(f"{path} is from a newer Versewise. Upgrade Versewise.")
        if cell:
            if (accepted := _ANSWERS.get(cell.casefold())) is None:
                raise InputError(f"{path}, line {line}: {cell[:20]!r} is not a verdict. Write y, n or nothing.")
            if verdicts.setdefault((unquote(parts[2]), unquote(parts[3])), accepted) != accepted:
                raise InputError(f"{path}, line {line}: this pair has two verdicts. Give each reviewer a copy.")
    if not verdicts:
        raise InputError(f"{path} has no verdict. Write y or n in its column {VERDICT_COLUMN!r}, or leave it out.")
    return verdicts


def tally(reviews: Sequence[Mapping[tuple[str, str], bool]]) -> Tally:
    given: dict[tuple[str, str], list[bool]] = defaultdict(list)
    for verdicts in reviews:
        for pair, accepted in verdicts.items():
            given[pair].append(accepted)
    votes = {pair: 2 * sum(verdicts) - len(verdicts) for pair, verdicts in given.items()}
    couples = [couple for verdicts in given.values() for couple in combinations(verdicts, 2)]
    if not couples:
        return Tally(votes, len(reviews), None, None)
    agreement = sum(one == other for one, other in couples) / len(couples)
    accepting = sum(map(sum, couples)) / (2 * len(couples))
    chance = accepting**2 + (1 - accepting) ** 2
    return Tally(votes, len(reviews), agreement, (agreement - chance) / (1 - chance) if chance < 1 else None)
