"""Cuts a paragraph into its quotations and the prose between them, by its marks alone."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from .spelling import Word, read_words

Span = tuple[int, int]

SPEECH = (
    r"\b(?:sa(?:ys?|id|ith)|writ(?:es?|ten)|wrote|reads?|tells?|told|t(?:eache?s?|aught)|puts? it|(?:ask|answer|add|"
    r"declar|repl|cr|continu|explain|promis|warn|remind|proclaim|command|counsel|pray|plead|testif|stat|exclaim|"
    r"observ|urg|insist|record|conclud|admonish|respond|assur|not)(?:i?e[sd]|s))\b"
)
"""Verbs that tell who speaks."""

_MARK = re.compile(r"[“”„«»\"]")
_SINGLE = re.compile(r"(?<![^\s(\[—–:-])[‘'](?=[\w.…\[“\"])(?![Tt](?:is|was)\b|\d)|(?<=\S)[’'](?!\w)")
_BRACKETED = re.compile(
    r"(?:\b[^\W\d]{1,30})?\[[^\[\]]{0,200}\][^\W\d]*|\((?:sic|emphasis [a-z]+|italics [a-z]+)\)|<[^<>]{1,40}>"
)
_BREAK = re.compile(r"\.\s?\.|[…⋯\[\d]|\* ?\* ?\*")
_ASIDE = re.compile(rf"[\s,—–-]*(?:[\w’']+\s+){{0,5}}{SPEECH}(?:,?\s+[\w’']+){{0,6}}[\s,.:;—–-]*")
_LONGEST = 300


@dataclass(frozen=True)
class Stretch:
    """A quotation, with its marks, or the prose between two. A long one comes as several with the same bounds."""

    text: str
    """The whole paragraph, with references and the writer's brackets blanked out."""
    start: int
    end: int
    quoted: bool
    words: Sequence[Word]
    breaks: np.ndarray
    """Marks each word before which something may be left out: at an ellipsis, brackets, or "he said"."""


def find_quotations(text: str, references: Sequence[Span]) -> list[list[Span]]:
    """Each quotation's parts, with their marks. It has several where "he said" or the like splits it."""
    doubles = _double_quoted(text, references)
    singles = [span for between in _between(doubles, len(text)) for span in _single_quoted(text, *between)]
    quotations: list[list[Span]] = []
    for start, end in sorted(doubles + singles):
        before = quotations[-1][-1][1] if quotations else 0
        if quotations and text[before - 2] not in ".”’" and _is_aside(text[before:start]):
            quotations[-1].append((start, end))
        else:
            quotations.append([(start, end)])
    return quotations


def _is_aside(words: str) -> bool:
    return len(words) < 100 and not re.search(r"\d|\b(?:and|but|also|then)\b", words) and bool(_ASIDE.fullmatch(words))


def _opens(text: str, at: int, inside: bool) -> bool:
    if text[at] in "“«„" and not (inside and text[at] == "“" and "„" in text[max(0, at - 2000) : at]):
        return True
    if text[at] != '"':
        return False
    before, after = text[max(0, at - 4) : at].rstrip("\"“‘'*_")[-1:], text[at + 1 : at + 5].lstrip("\"'*_")[:1]
    free_before, free_after = not before or before.isspace() or before in "([", not after or after.isspace()
    if free_before != free_after:
        return free_before
    return not inside


def _double_quoted(text: str, references: Sequence[Span]) -> list[Span]:
    """A verse may bring marks of its own that never close or never opened, so a reference settles the count."""
    spans: list[Span] = []
    starts = [start for start, _ in references]
    depth = opened = closed = 0
    for mark in _MARK.finditer(text):
        at, following = mark.start(), bisect_right(starts, mark.start())
        if _opens(text, at, depth > 0):
            opened, depth = opened if depth else at, depth + 1
            continue
        lead = text[at + 1 : min(starts[following], at + 9)] if following < len(starts) else "x"
        if depth == 0:
            if not spans and not following and text[at] == "”":  # it was opened in an earlier paragraph
                spans.append((0, at + 1))
            elif spans and bisect_right(starts, spans[-1][1] - 1) == following and "\n" not in text[spans[-1][1] : at]:
                spans[-1] = (spans[-1][0], at + 1)
        elif depth == 1 or re.fullmatch(r"[\s.,;(\[—–-]*", lead):
            spans.append((opened, at + 1))
            depth = 0
        else:
            depth, closed = depth - 1, at + 1
    # One left open runs to the paragraph's end, unless a mark that was counted as an inner one can close it.
    return [*spans, (opened, closed if closed > opened else len(text))] if depth else spans


def _single_quoted(text: str, start: int, end: int) -> Iterator[Span]:
    """A mark after a plural's s may be an apostrophe, so it closes only if no later one can."""
    opened = closed = None
    for mark in _SINGLE.finditer(text, start, end):
        at = mark.start()
        if at == start or text[at - 1].isspace() or text[at + 1 : at + 2].isalnum() or text[at] == "‘":
            if opened is not None and closed:
                yield opened, closed
            opened, closed = at if opened is None or closed else opened, None
        elif opened is not None and text[at - 1] == "s":
            closed = at + 1
        elif opened is not None:
            yield opened, at + 1
            opened = closed = None
    if opened is not None and closed:
        yield opened, closed


def _between(spans: Sequence[Span], length: int) -> list[Span]:
    edges = [0, *(edge for span in spans for edge in span), length]
    return [(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True) if end > start]


def cut_paragraph(text: str, references: Sequence[Span], set_off: bool = False) -> list[Stretch]:
    """In reading order. The words of references, and those that the writer put in brackets, are in none.

    A paragraph that is `set_off` as a block quotation is quoted throughout, whatever marks it has inside.
    """
    quotations = [] if set_off else find_quotations(text, references)
    outer = [(parts[0][0], parts[-1][1]) for parts in quotations]
    bare = _blanked(text, references)
    stretches = [stretch for parts in quotations for stretch in _stretches(bare, parts, True)]
    for start, end in _between(outer, len(text)):
        inside = [(a - start, b - start) for a, b in references if start <= a and b <= end]
        for first, last in _between(inside, end - start):
            words = read_words(bare, start + first, start + last) if set_off else []
            if len(words) > 2:
                stretches += _stretches(bare, [(words[0].start, words[-1].end)], True)
            else:
                stretches += _stretches(bare, [(start + first, start + last)], False)
    return sorted(stretches, key=lambda stretch: stretch.words[0].start)


def _blanked(text: str, references: Sequence[Span]) -> str:
    letters = list(text)
    for start, end in [*references, *(found.span() for found in _BRACKETED.finditer(text))]:
        letters[start:end] = "[" * (end - start)
    return "".join(letters)


def _stretches(bare: str, parts: Sequence[Span], quoted: bool) -> Iterator[Stretch]:
    words = [word for start, end in parts for word in read_words(bare, start, end)]
    resumed = {start for start, _ in parts}
    breaks = np.array([True, *(_breaks(bare, left.end, right.start, resumed) for left, right in pairwise(words))])
    first = 0
    while first < len(words):
        stop = len(words)
        if stop - first > _LONGEST:
            late = range(first + _LONGEST - 20, first + _LONGEST // 2, -1)
            stop = next((n for n in late if "." in bare[words[n - 1].end : words[n].start]), late[0])
        yield Stretch(bare, parts[0][0], parts[-1][1], quoted, words[first:stop], breaks[first:stop])
        first = stop


def _breaks(bare: str, start: int, end: int, resumed: set[int]) -> bool:
    if end - start < 2:
        return bare[start:end] == "…"
    return bool(_BREAK.search(bare, start, end)) or not resumed.isdisjoint(range(start, end))
