"""The values that tagging passes around: source words, the words of a verse, and tagged spans."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import regex

# Scripts that are written without spaces are taken a character at a time.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
WORD = regex.compile(rf"(?V1)[{_UNSPACED}&&\w]\p{{M}}*|[\w--{_UNSPACED}]+")
IS_ORIGINAL = regex.compile(r"[\p{Greek}\p{Hebrew}]")
_JOINS = regex.compile(r"[\s'’-]*")
_NUMBER = regex.compile(r"(?i)(?:strong:)?([GH])0*([1-9][0-9]{0,4})[a-z]?")
_ACCENTS = regex.compile(r"[\u0300-\u036f\u0591-\u05c7]")


class SourceWord(NamedTuple):
    """A Greek or Hebrew word. Its number is empty where Strong gave it none."""

    form: str
    number: str
    morphology: str = ""


class Span(NamedTuple):
    """A stretch of a verse. A verse's spans join to its text."""

    text: str
    numbers: tuple[str, ...] = ()
    confidence: tuple[float, ...] = ()
    """For each number, from 0 to 1."""
    words: tuple[int, ...] = ()
    """For each number, the place of its word in the source verse, where that is known."""


class Tag(NamedTuple):
    number: str
    confidence: float
    word: int


Source = Mapping[str, Sequence[SourceWord]]
Tagged = Mapping[str, Sequence[Span]]


def strongs_number(text: str) -> str:
    """`G26` for `g0026` or `strong:G26a`, and nothing for what is no number."""
    parts = _NUMBER.fullmatch(text.strip())
    return parts[1].upper() + parts[2] if parts else ""


@lru_cache(maxsize=1 << 17)
def bare(word: str) -> str:
    """Without case, accents or Hebrew points."""
    return _ACCENTS.sub("", unicodedata.normalize("NFD", word.casefold()))


def text_of(spans: Iterable[Span]) -> str:
    return "".join(span.text for span in spans)


def given_spans(spans: Iterable[tuple[str, Sequence[str]]]) -> list[Span]:
    """The spans of a file that came with tags."""
    return [Span(text, tuple(numbers), (1.0,) * len(numbers)) for text, numbers in spans]


def word_owners(spans: Sequence[Span], word: re.Pattern[str] | regex.Pattern[str] = WORD) -> list[int]:
    """For each word, the place of the span in which it starts."""
    owner = [place for place, span in enumerate(spans) for _ in span.text]
    return [owner[found.start()] for found in word.finditer(text_of(spans))]


def spans_of(text: str, tags: Iterable[Sequence[Tag]]) -> list[Span]:
    """`text` cut into spans, given each word's tags. Neighbours that render the same source words make one span."""
    runs: list[tuple[int, int, list[Sequence[Tag]]]] = []
    for word, own in zip(WORD.finditer(text), tags, strict=True):
        if not own:
            continue
        if runs and _alike(runs[-1][2][0], own) and _JOINS.fullmatch(text, runs[-1][1], word.start()):
            start, _, members = runs.pop()
            runs.append((start, word.end(), [*members, own]))
        else:
            runs.append((word.start(), word.end(), [own]))
    spans, done = [], 0
    for start, end, members in runs:
        numbers, _, words = zip(*members[0], strict=True)
        means = (sum(tag.confidence for tag in same) / len(same) for same in zip(*members, strict=True))
        spans += [Span(text[done:start]), Span(text[start:end], numbers, tuple(round(m, 2) for m in means), words)]
        done = end
    return [span for span in (*spans, Span(text[done:])) if span.text]


def _alike(these: Sequence[Tag], those: Sequence[Tag]) -> bool:
    return [(tag.number, tag.word) for tag in these] == [(tag.number, tag.word) for tag in those]
