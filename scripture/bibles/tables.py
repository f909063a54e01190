"""Tables that are separated by tabs, commas, semicolons or bars, with a header or without."""

from collections.abc import Iterator

from ..errors import InputError
from ..files import find_header, header_cells, split_cells, table_rows
from .rows import BOOK, CHAPTER, ID, TEXT, VERSE, Row, address_of, known_book

_SAMPLE = 30
_LONGEST_ID = 40


def table_of(lines: list[str], name: str, declared: bool) -> list[Row] | None:
    """The rows, or None if it is no table. `declared` is whether the file's name says that it is one."""
    if find_header(lines, [CHAPTER, VERSE, TEXT], 3)[1]:
        rows = table_rows(lines, name, [CHAPTER, VERSE, TEXT, BOOK], 3)
        return [Row(f"{name}, line {n}", (book, _whole(c), _whole(v)), text) for n, (c, v, text, book) in rows]
    for columns in _layouts(lines, name, declared):
        if find_header(lines, columns, 2)[1]:
            return [Row(f"{name}, line {n}", key, text) for n, (key, text) in table_rows(lines, name, columns, 2)]
    return _without_header(lines, name, declared)


def _whole(number: str) -> str:
    return number.removesuffix(".0")  # as spreadsheets and data frames write a column that has a gap


def _layouts(lines: list[str], name: str, declared: bool) -> Iterator[list[tuple[str, ...]]]:
    """A header may know only one of its two columns by a usual name: `Verse, KJV` or `Question, Text`."""
    yield [ID, TEXT]
    for known in (TEXT, ID):
        (place,), number, delimiter = find_header(lines, [known], 1)
        if not number or not (declared or delimiter in lines[number - 1]):
            continue
        cells = header_cells(lines[number - 1], delimiter)
        if len(cells) == 1 and any(mark in lines[number - 1] for mark in ",;|"):
            continue
        others = [cell for cell in cells if cell and cell != cells[place]]
        if known is ID and len(others) > 1:
            raise InputError(f"{name}, line {number}: it is not clear which column holds the text. Name that one text.")
        if others and (declared or delimiter == "\t"):
            yield [(others[0],), TEXT] if known is TEXT else [ID, (others[0],)]


def _without_header(lines: list[str], name: str, declared: bool) -> list[Row] | None:
    sample = [line for line in lines[: 10 * _SAMPLE] if line.strip()][:_SAMPLE]
    for delimiter in "\t|;,":
        starts = [_address([cell.strip().strip('"') for cell in line.split(delimiter, 5)]) for line in sample]
        if sum(map(bool, starts)) * 2 >= len(sample) > 0:
            first = next(line for line, start in zip(sample, starts, strict=True) if start)
            return list(_verse_rows(lines, name, delimiter, lines.index(first)))
    keyed = [0 < line.find("\t") <= _LONGEST_ID for line in sample]
    if declared or (sample and all(keyed)):
        return [Row(f"{name}, line {n}", key, text) for n, (key, text) in table_rows(lines, name, [ID, TEXT], 2)]
    return None


def _address(cells: list[str]) -> tuple[tuple[str, str, str], int] | None:
    """The verse that a row's first cells name, and how many cells that takes."""
    for skip in (0, 1):  # a running number may come first
        book, chapter, verse, *text = [*cells[skip:], "", "", ""]
        numbers = chapter.isdecimal() and verse[:1].isdecimal() and len(verse) < 8
        if len(text) > 3 and numbers and known_book(book):
            return (book, chapter, verse), skip + 3
    address = address_of(cells[0]) if len(cells) > 1 else None
    return (address, 1) if address and known_book(address[0]) else None


def _verse_rows(lines: list[str], name: str, delimiter: str, start: int) -> Iterator[Row]:
    width = 0
    for number, cells in split_cells(lines, name, delimiter, start):
        if not any(cells):
            continue
        width = width or (_address(cells) or ((), 1))[1]
        place = f"{name}, line {number}"
        if len(cells) < width or any(cells[width + 1 :]):
            problem = "too few" if len(cells) < width else "too many"
            raise InputError(f"{place}: it has {problem} columns. Name them in a header, or quote its text.")
        key = cells[0] if width == 1 else (cells[width - 3], cells[width - 2], cells[width - 1])
        yield Row(place, key, "".join(cells[width : width + 1]))
