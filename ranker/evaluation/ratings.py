"""Rating by people, as in Mathias (2019, §5.7): a blind, shuffled sheet, and a key that names the methods."""

import csv
import hashlib
import json
import random
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, pstdev

import numpy as np

from ...indexer.store import Store
from ...scripture.canon import label
from ...scripture.errors import InputError
from ...scripture.files import read_table, read_text
from .metrics import NONE
from .runs import Run
from .statistics import Resampler

KEY_FORMAT = 1
RATING_COLUMN = "rating (1 to 5)"


@dataclass(frozen=True)
class MethodRating:
    ratings: int
    mean: float
    interval: tuple[float, float]
    """95%, with the paragraph as the unit."""
    deviation: float | None
    """Among the sheets' own means, as the thesis gives it among its judges."""


@dataclass(frozen=True)
class Ratings:
    methods: dict[str, MethodRating]
    rated: int
    blank: int


def key_path(sheet: Path) -> Path:
    return sheet.with_name(f"{sheet.stem}.key.json")


def write_sheet(sheet: Path, texts: Sequence[str], runs: Mapping[str, Sequence[Run]], store: Store, seed: int) -> int:
    """A verse that several methods gave stands once. Returns the number of rows."""
    chance, manifest = random.Random(seed), store.profile.manifest
    rows, key = [], {}
    for number, text in enumerate(texts):
        methods_of: dict[int, list[str]] = defaultdict(list)
        for method, its_runs in runs.items():
            for verse in (verse for verse in its_runs[0].rankings[number].tolist() if verse != NONE):
                methods_of[verse].append(method)
        verses = chance.sample(sorted(methods_of), len(methods_of))
        for verse, translations in zip(verses, store.texts(verses), strict=True):
            osis = store.profile.canon.ids[verse]
            # It begins with a letter so that no spreadsheet takes it for a number, and fits no other sheet's key.
            item = "r" + hashlib.sha1(f"{number} {text} {osis}".encode()).hexdigest()[:8]
            shown = next(translations[name] for name in manifest.translations if name in translations)
            key[item] = {"query": number, "verse": osis, "methods": methods_of[verse]}
            rows.append([item, *map(as_text, (text, label(osis), shown)), ""])
    key_path(sheet).write_text(json.dumps({"format": KEY_FORMAT, "methods": list(runs), "items": key}), "utf-8")
    with sheet.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the mark to read UTF-8
        csv.writer(file).writerows([["item", "paragraph", "reference", "verse", RATING_COLUMN], *rows])
    return len(rows)


def as_text(cell: str) -> str:
    """A spreadsheet would run a cell that begins like a formula."""
    cell = " ".join(cell.split())
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell


def read_sheets(sheets: Sequence[Path], key_file: Path) -> Ratings:
    """Each sheet is one rater's copy. Rows may be in any order, and may be left blank."""
    methods, items = _read_key(key_file)
    given: dict[str, list[tuple[int, int, float]]] = {method: [] for method in methods}
    rated = blank = 0
    for rater, sheet in enumerate(sheets):
        seen = set()
        for line, (item, cell) in read_table(sheet, [("item",), (RATING_COLUMN, "rating")], 2):
            item = item.lower()
            if item not in items:
                raise InputError(f"{sheet}, line {line}: {item[:20]!r} is not an item of {key_file}. Give its own key.")
            if item in seen:
                raise InputError(
                    f"{sheet}, line {line}: the item {item} comes twice. Give each rater a copy of the sheet."
                )
            seen.add(item)
            if not cell:
                blank += 1
                continue
            if not re.fullmatch(r"[1-5](?:[.,]0+)?", cell):
                raise InputError(f"{sheet}, line {line}: {cell[:20]!r} is not a rating. Write 1 to 5, or nothing.")
            rated += 1
            for method in items[item]["methods"]:
                given[method].append((rater, items[item]["query"], float(cell[0])))
    if not rated:
        raise InputError(f"No row is rated. Write a number from 1 to 5 in the column {RATING_COLUMN!r}.")
    return Ratings({method: _rating(each) for method, each in given.items() if each}, rated, blank)


def _rating(given: list[tuple[int, int, float]]) -> MethodRating:
    raters, queries, values = map(np.array, zip(*given, strict=True))
    means = [fmean(values[raters == rater]) for rater in np.unique(raters)]
    return MethodRating(
        len(values), fmean(values), Resampler(queries).interval(values), pstdev(means) if len(means) > 1 else None
    )


def _read_key(path: Path) -> tuple[list[str], dict[str, dict]]:
    try:
        record = json.loads(read_text(path))
        if record["format"] > KEY_FORMAT:
            raise InputError(f"{path} is from a newer Versewise. Upgrade Versewise.")
        return record["methods"], record["items"]
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{path} is not a sheet's key. Give the .key.json file that came with the sheet.") from None
