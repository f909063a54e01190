"""Reads users' files as lines, JSON Lines or tables, with errors that name the file and the line."""

import csv
import difflib
import gzip
import json
import os
import re
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from .errors import InputError

_QUOTED_CELL = re.compile(r'"(?:[^"]|"")*"')
_FILE_ENDING = re.compile(r"\S\.(?:txt|text|md|markdown|docx?|odt|rtf|pdf|html?|tex|jsonl?|gz|[ct]sv)$", re.I)
_TITLE_ROWS, _LONGEST_PATH = 10, 1000


def missing_file(path: Path) -> InputError:
    names = [other.name for other in path.parent.iterdir()] if path.parent.is_dir() else []
    close = difflib.get_close_matches(path.name, names, n=1)
    advice = f"Did you mean {path.with_name(close[0])}?" if close else "Check its name and folder."
    return InputError(f"There is no file {path}. {advice}")


def looks_like_file(text: str) -> bool:
    """Whether an argument is meant as a file, even a mistyped one, and not as words to search for."""
    if len(text) > _LONGEST_PATH or "\n" in text or "\0" in text:
        return False
    if re.search(r"[./\\]", text) and os.path.isfile(text):  # noqa: PTH113 (pathlib raises for too long a name)
        return True
    return bool(
        re.match(r"(?:\.{0,2}|~|[A-Za-z]:)[/\\]\S", text) or (_FILE_ENDING.search(text) and len(text.split()) <= 4)
    )


def read_lines(path: Path, errors: str = "strict") -> Iterator[str]:
    """The lines of a UTF-8 file, gzipped or not, each with its newline."""
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file in it.")
    if not path.exists():
        raise missing_file(path)
    try:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig", errors=errors) as file:
            yield from file
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. Save it as plain text in UTF-8, and try again.") from None
    except (EOFError, gzip.BadGzipFile, zlib.error):
        raise InputError(f"{path} is cut off, or is not a gzip file. Get a whole copy of it.") from None


def read_text(path: Path) -> str:
    text = "".join(read_lines(path))
    if "\0" in text or text.startswith(("%PDF", "{\\rtf")):
        raise InputError(f"{path} is not plain text. Save it as plain text in UTF-8, and try again.")
    return text


def base_name(path: Path) -> str:
    """A file's name without its endings: `bsb` for `bsb.tsv.gz`."""
    return Path(path.name.removesuffix(".gz")).stem


def parse_record(line: str) -> dict[str, Any]:
    """One line of JSON Lines. Raises ValueError with the reason."""
    try:
        record = json.loads(line)
    except json.JSONDecodeError as error:
        raise ValueError(f"it is not JSON ({error.msg}, column {error.colno})") from None
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    if not isinstance(record, dict):
        raise ValueError("it is not a JSON object")
    return record


def read_table(path: Path, columns: Sequence[Sequence[str]], required: int) -> Iterator[tuple[int, list[str]]]:
    """The line number and cells of each row of a table that is separated by tabs, commas or semicolons.

    `columns` gives the names that each wanted column may have. With a header, they may come in any order, and
    rows above the header are passed over. Without one, they are the first columns.
    """
    lines = list(read_lines(path))
    places, start, delimiter = _find_header(lines, columns, required)
    width = len(lines[start - 1].split(delimiter)) if start else len(columns)
    for number, cells in _rows(path, lines, delimiter):
        if number <= start or not any(cells):
            continue
        if any(cells[width:]):
            raise InputError(
                f"{path}, line {number}: it has too many columns. Name them in a header, or quote its text."
            )
        if len(cells) <= min(places[:required]) or (len(cells) < required and delimiter not in lines[number - 1]):
            names = ", ".join(names[0] for names in columns)
            raise InputError(f"{path}, line {number}: expected the columns {names}, separated by tabs.")
        yield number, [cells[place] if 0 <= place < len(cells) else "" for place in places]


def _find_header(lines: list[str], columns: Sequence[Sequence[str]], required: int) -> tuple[list[int], int, str]:
    for number, line in enumerate(lines[:_TITLE_ROWS], 1):
        for delimiter in "\t,;":
            cells = [cell.strip().strip('"').casefold() for cell in line.split(delimiter)]
            places = [next((cells.index(name) for name in names if name in cells), -1) for names in columns]
            if min(places[:required]) >= 0:
                return places, number, delimiter
    first = next((line for line in lines if line.strip()), "")
    separator = re.search("\t", first) or re.search("[,;]", first)
    return list(range(len(columns))), 0, separator[0] if separator else "\t"


def _rows(path: Path, lines: list[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    if delimiter != "\t":
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        try:
            yield from ((reader.line_num, [cell.strip() for cell in cells]) for cells in reader)
        except csv.Error as error:
            raise InputError(f"{path}, line {reader.line_num}: {error}. Check its quotation marks.") from None
        return
    # Plain TSV has no quoting, and a verse may open with a quotation mark. A spreadsheet quotes a cell, though,
    # and gives itself away by doubling the marks inside, or by quoting the row's other cells too.
    for number, line in enumerate(lines, 1):
        cells = [cell.strip() for cell in line.split("\t")]
        yield (
            number,
            [
                cell[1:-1].replace('""', '"')
                if _QUOTED_CELL.fullmatch(cell) and ('""' in cell or line.startswith('"'))
                else cell
                for cell in cells
            ],
        )
