"""Reads users' files as lines, JSON Lines or tables, with errors that name the file and the line."""

import csv
import difflib
import json
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from . import limits
from .archives import gunzip, is_gzip
from .errors import InputError

_QUOTED_CELL = re.compile(r'"(?:[^"]|"")*"')
_FILE_ENDING = re.compile(r"\S\.(?:txt|text|md|markdown|docx?|odt|rtf|pdf|html?|tex|jsonl?|gz|[ct]sv)$", re.I)
_DELIMITERS = {"\t": "tabs", ",": "commas", ";": "semicolons", "|": "bars"}
_WIDE = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
_PLAIN, _BINARY = re.compile(r"[\t\n -~]"), re.compile(r"[\x00-\x08\ufffd]")
_LINE = re.compile(r".*\n|.+")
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


def read_bytes(path: Path) -> bytes:
    """A file's content, within the limits on size. A gzipped file is unpacked, whatever its name."""
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder. Name a file in it.")
        if path.stat().st_size > limits.FILE_SIZE:
            raise limits.too_large(str(path))
        with path.open("rb") as file:
            data = file.read(limits.FILE_SIZE + 1)  # a pipe has no size to ask for
    except (FileNotFoundError, NotADirectoryError):
        raise missing_file(path) from None
    except PermissionError:
        raise InputError(
            f"{path} is locked, or not yours to read. Close the program that has it open, or change its permissions."
        ) from None
    except OSError as error:
        raise InputError(f"Can't read {path}: {error.strerror or error}. Check the path.") from None
    if len(data) > limits.FILE_SIZE:
        raise limits.too_large(str(path))
    return gunzip(data, str(path)) if is_gzip(data) else data


def decode_text(data: bytes, name: str) -> str:
    """Text in UTF-8, UTF-16, UTF-32 or Windows-1252, without its BOM, and with every line ended by a plain newline."""
    encoding = _wide_encoding(data) or "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        text = _western_text(data) if encoding == "utf-8" else None
        if text is None and encoding == "utf-8" and b"\0" in data:
            raise _not_text(name) from None
        if text is None:
            line = data[: error.start].decode(encoding).count("\n") + 1
            raise InputError(
                f"{name}, line {line}: it is not {encoding.upper()} text, and its encoding can't be told. "
                "Save it as plain text in UTF-8, and try again."
            ) from None
    if "\0" in text:
        raise _not_text(name)
    return _tidy(text)


def _tidy(text: str) -> str:
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _not_text(name: str) -> InputError:
    return InputError(f"{name} is not plain text. Save it as plain text in UTF-8, and try again.")


def _wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32, by a BOM, or by the zero bytes that their spaces, digits and Latin letters have."""
    if marked := next((name for name in _WIDE if data.startswith("\ufeff".encode(name))), None):
        return marked
    head = data[:4096]
    if head.count(0) < 2 <= len(head) // 2 or 0 not in head:
        return None
    samples = {name: head.decode(name, "replace")[:-1] for name in _WIDE}
    plain = {name: len(_PLAIN.findall(text)) for name, text in samples.items() if not _BINARY.search(text)}
    best = max(plain, key=plain.__getitem__, default=None)
    return best if best and plain[best] * 100 > len(samples[best]) else None


def _western_text(data: bytes) -> str | None:
    """Windows-1252, unless that would garble it: UTF-8 with a damaged byte, or the code page of another script."""
    as_utf8 = data.decode("utf-8", "replace")
    damaged = as_utf8.count("\ufffd")
    sound = len(as_utf8) - len(as_utf8.encode("ascii", "ignore")) - damaged
    in_runs = sum(map(len, re.findall(rb"[\xa1-\xff]{4,}", data)))
    if sound >= damaged or in_runs * 4 > damaged:
        return None
    try:
        return data.decode("cp1252")
    except UnicodeDecodeError:
        return None


def split_lines(text: str) -> list[str]:
    """Each line with its newline. `str.splitlines` would also cut at characters that JSON allows in a string."""
    return _LINE.findall(text)


def read_lines(path: Path, errors: str = "strict") -> Iterator[str]:
    """The lines of a text file, gzipped or not, each with its newline.

    With another `errors` than "strict", a bad byte spoils only its own line.
    """
    data = read_bytes(path)
    lenient = errors != "strict" and not _wide_encoding(data)
    text = _tidy(data.decode("utf-8", errors)) if lenient else decode_text(data, str(path))
    del data
    yield from (line[0] for line in _LINE.finditer(text))


def read_text(path: Path) -> str:
    data = read_bytes(path)
    if data.startswith((b"%PDF", b"{\\rtf")):
        raise _not_text(str(path))
    return decode_text(data, str(path))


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
    return table_rows(list(read_lines(path)), str(path), columns, required)


def table_rows(
    lines: list[str], name: str, columns: Sequence[Sequence[str]], required: int
) -> Iterator[tuple[int, list[str]]]:
    """`read_table`, for lines that are already read."""
    places, start, delimiter = find_header(lines, columns, required)
    width = len(lines[start - 1].split(delimiter)) if start else len(columns)
    for number, cells in split_cells(lines, name, delimiter, start):
        if not any(cells) or (start and lines[number - 1] == lines[start - 1]):  # joined files repeat the header
            continue
        if any(cells[width:]):
            raise InputError(
                f"{name}, line {number}: it has too many columns. Name them in a header, or quote its text."
            )
        if len(cells) <= min(places[:required]) or (len(cells) < required and delimiter not in lines[number - 1]):
            names = ", ".join(names[0] for names in columns)
            raise InputError(
                f"{name}, line {number}: expected the columns {names}, separated by {_DELIMITERS[delimiter]}."
            )
        yield number, [cells[place] if 0 <= place < len(cells) else "" for place in places]


def find_header(lines: list[str], columns: Sequence[Sequence[str]], required: int) -> tuple[list[int], int, str]:
    """Each column's place, the header's line number (0 without one), and the delimiter."""
    for number, line in enumerate(lines[:_TITLE_ROWS], 1):
        for delimiter in _DELIMITERS:
            cells = header_cells(line, delimiter)
            places = [next((cells.index(name) for name in names if name in cells), -1) for names in columns]
            if min(places[:required]) >= 0:
                return places, number, delimiter
    first = next((line for line in lines if line.strip()), "")
    separator = re.search("\t", first) or re.search("[,;|]", first)
    return list(range(len(columns))), 0, separator[0] if separator else "\t"


def header_cells(line: str, delimiter: str) -> list[str]:
    return [" ".join(cell.strip().strip('"').casefold().replace("_", " ").split()) for cell in line.split(delimiter)]


def split_cells(lines: list[str], name: str, delimiter: str, start: int = 0) -> Iterator[tuple[int, list[str]]]:
    """The line number and cells of each row after line `start`."""
    if delimiter in ",;":
        reader = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True)
        first = done = start
        try:
            for cells in reader:
                first, done = done + 1, start + reader.line_num
                # A quotation mark that is never closed would swallow the rows after it without a word.
                if done > first:
                    list(csv.reader(lines[first - 1 : done], delimiter=delimiter, skipinitialspace=True, strict=True))
                yield first, [cell.strip() for cell in cells]
        except csv.Error as error:
            line = first if done == start + reader.line_num else done + 1
            raise InputError(f"{name}, line {line}: {error}. Check its quotation marks.") from None
        return
    # Plain TSV has no quoting, and a verse may open with a quotation mark. A spreadsheet quotes a cell, though, and
    # gives itself away by doubling the marks inside, by quoting the row's other cells, or every cell with a comma.
    with_commas = [cell.strip() for line in lines[start : start + 200] for cell in line.split(delimiter) if "," in cell]
    quotes_commas = len(with_commas) > 2 and all(map(_QUOTED_CELL.fullmatch, with_commas))
    for number, line in enumerate(lines[start:], start + 1):
        cells = [cell.strip() for cell in line.split(delimiter)]
        for place, cell in enumerate(cells if '"' in line else ()):
            if _QUOTED_CELL.fullmatch(cell) and ('""' in cell or line[0] == '"' or (quotes_commas and "," in cell)):
                cells[place] = cell[1:-1].replace('""', '"')
        yield number, cells
