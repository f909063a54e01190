"""JSON and JSON Lines: lists of rows, and books, chapters and verses nested in any of the usual ways."""

import json
from collections.abc import Iterator
from typing import Any

from .. import limits
from ..errors import InputError
from ..files import parse_record, split_lines
from .entries import DuplicateError
from .rows import BOOK, CHAPTER, ID, TEXT, VERSE, Row, address_of, known_book
from .spans import Span, strongs_numbers, tidy

_LEVELS = {"books": 0, "chapters": 1, "verses": 2}
_OWN_NAME = (("name", "title", "abbrev", "id", "number", "nr"), ("number", "num", "nr"), ("number", "num", "nr"))
_Above = tuple[str, str, str]
"""The book, chapter and verse that the enclosing objects name."""


def json_rows(text: str, name: str) -> list[Row]:
    try:
        whole = json.loads(text, object_pairs_hook=lambda pairs: _object(pairs, name))
    except RecursionError:
        raise limits.too_deep(name) from None
    except json.JSONDecodeError as error:
        if error.msg == "Extra data":
            return list(_line_rows(text, name))
        raise InputError(
            f"{name}, line {error.lineno}: its JSON is broken or cut off ({error.msg}). Mend it, or get a whole copy."
        ) from None
    except ValueError:
        raise InputError(f"{name} holds a number that is too long to read. Put it in quotation marks.") from None
    rows = list(_walk(whole, ("", "", ""), None, name, 0))
    if not rows:
        raise InputError(f'{name} holds no verses. It needs objects like {{"id": "John.3.16", "text": …}}.')
    return [Row(f"{name}, verse {number}", row.key, row.text) for number, row in enumerate(rows, 1)]


def _object(pairs: list[tuple[str, Any]], name: str) -> dict[str, Any]:
    record = dict(pairs)
    if len(record) < len(pairs):
        seen: set[str] = set()
        twice = next(key for key, _ in pairs if key in seen or seen.add(key))
        raise DuplicateError(f"{name}: the key {twice[:40]!r} comes twice in one object. Keep one of them.")
    return record


def _line_rows(text: str, name: str) -> Iterator[Row]:
    for number, line in enumerate(split_lines(text), 1):
        if line.strip():
            place = f"{name}, line {number}"
            try:
                rows = list(_walk(parse_record(line), ("", "", ""), None, place, 0))
            except ValueError as error:
                raise InputError(f"{place}: {error}. Write one object on each line.") from None
            if not rows:
                raise InputError(f'{place}: it has no "text". Write it like {{"id": "John.3.16", "text": …}}.')
            yield from rows


def _walk(value: Any, above: _Above, level: int | None, place: str, depth: int) -> Iterator[Row]:
    """`level` says whether `value` is, or lists, books (0), chapters (1) or verses (2), where that is known."""
    if depth > limits.NESTING:
        raise limits.too_deep(place)
    if isinstance(value, str) and all(above[1:]):
        yield Row(place, above, _string(value))
    elif isinstance(value, list):
        if level is None and len(value) in (4, 5) and all(type(n) is int for n in value[-3:-1]):
            yield Row(place, (_string(value[-4]), str(value[-3]), str(value[-2])), _string(value[-1]))
            return
        level = level if level is not None else 2 if above[1] else 1 if above[0] else None
        for number, item in enumerate(value, 1):
            inner = _with(above, level, str(number)) if level else above
            yield from _walk(item, inner, level if isinstance(item, dict) else None, place, depth + 1)
    elif isinstance(value, dict):
        yield from _walk_object(value, above, level, place, depth + 1)


def _walk_object(value: dict[str, Any], above: _Above, level: int | None, place: str, depth: int) -> Iterator[Row]:
    fields = {key.strip().casefold().replace("_", " "): item for key, item in value.items()}
    key = _first(fields, ID[:-1])
    for index, names in enumerate((BOOK, CHAPTER, VERSE)):
        is_this = index == level or (index == 0 and "chapters" in fields)
        above = _with(above, index, _first(fields, names + _OWN_NAME[index] if is_this else names) or above[index])
    text = _text(fields, (address_of(key) or above)[0], place) if _LEVELS.keys().isdisjoint(fields) else None
    if text is None and level == 2 and not any(isinstance(item, list | dict) for item in value.values()):
        text = "" if key or _first(fields, VERSE) else None  # reported as empty, and not lost without a word
    if text is not None:
        yield Row(place, above if all(above[1:]) and (above[0] or not address_of(key)) else key or above[2], text)
        return
    texts_by_id = depth == 1 and all(isinstance(item, str) for item in value.values())
    listed = {name: item for name, item in value.items() if name.lower() in _LEVELS and isinstance(item, list | dict)}
    for name, item in (listed or value).items():  # beside its verses, a file may list headings
        if isinstance(item, str) and (address_of(name) or (texts_by_id and not fields.keys() & {*ID, *BOOK})):
            yield Row(place, _string(name), _string(item))
        elif name.isdecimal() and above[0]:
            yield from _walk(item, _with(above, 2 if above[1] else 1, name), None, place, depth)
        elif isinstance(item, list | dict):
            numbered = isinstance(item, dict) and all(map(str.isdecimal, item))
            is_book = not above[0] and name.lower() not in _LEVELS and (known_book(name) or numbered)
            inner = (_string(name), "", "") if is_book else above
            yield from _walk(item, inner, _LEVELS.get(name.lower()), place, depth)


def _with(above: _Above, level: int, value: str) -> _Above:
    return (value if level == 0 else above[0], value if level == 1 else above[1], value if level == 2 else above[2])


def _first(fields: dict[str, Any], names: tuple[str, ...]) -> str:
    return next((_string(fields[name]) for name in names if isinstance(fields.get(name), str | int | float)), "")


def _string(value: Any) -> str:
    # JSON can spell half of a surrogate pair, which no file can hold.
    return "" if value is None else str(value).strip().encode(errors="replace").decode().replace("\0", "")


def _text(fields: dict[str, Any], book: str, place: str) -> str | list[Span] | None:
    book = known_book(book) or ""
    try:
        if "spans" in fields:
            spans = [(text, strongs_numbers(" ".join(numbers), book)) for text, numbers in fields["spans"] if text]
            whole = "".join(text for text, _ in spans)
            whole.encode()
            return spans if whole == " ".join(whole.split()) else tidy(spans)
        if isinstance(fields.get("words"), list):
            words = [(_string(word[0]), strongs_numbers(_string(word[1]), book)) for word in fields["words"]]
            return [span for word in words if word[0] for span in ((" ", ()), word)][1:]
    except (TypeError, ValueError, LookupError):
        raise InputError(
            f'{place}: "spans" must be like [[text, [numbers]], …], and "words" like [[form, number], …].'
        ) from None
    return next((_string(fields[name]) for name in TEXT if isinstance(fields.get(name, 0), str | None)), None)
