"""Reads a file of queries. A bad line is reported, and doesn't stop the rest."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from ..scripture.files import parse_record


@dataclass(frozen=True)
class BatchLine:
    number: int
    id: Any
    text: str = ""
    error: str = ""


def read_batch(lines: Iterable[str]) -> Iterator[BatchLine]:
    """Each line is `{"id", "text"}`. Without an id, its number stands in. Undecodable bytes come as surrogates."""
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            line.encode()
            record = parse_record(line)
        except UnicodeEncodeError:
            yield BatchLine(number, None, error="It is not UTF-8 text. Save the file as UTF-8.")
        except ValueError as error:
            yield BatchLine(
                number, None, error=f'{str(error)[0].upper()}{str(error)[1:]}. Write {{"id": …, "text": …}}.'
            )
        else:
            name, text = record.get("id", number), record.get("text")
            has_text = isinstance(text, str)
            yield (
                BatchLine(number, name, text) if has_text else BatchLine(number, name, error='It has no "text" string.')
            )
