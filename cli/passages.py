"""Prints passages and recommendations for people."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .console import bold, say, wrapped

if TYPE_CHECKING:
    from ..api import Explanation, Passage, Recommendation, Result, Voter

_INDENT = 4


def print_passage(passage: Passage, translation: str) -> None:
    bold(_heading(passage, translation))
    for verse in passage.verses:
        label = "" if verse.translation == passage.translation else f" [{verse.translation.upper()}]"
        number = f"{verse.id.rpartition('.')[2]:>3} " if len(passage.verses) > 1 else " " * _INDENT
        wrapped(f"{number}{verse.text}{label}", hanging=_INDENT)
    say()


def print_recommendation(found: Recommendation, translation: str, heading: str = "") -> None:
    if heading:
        bold(f"== {heading}")
    for passage in found.passages:
        print_passage(passage, translation)
    if found.passages and found.results:
        say("Related passages\n")
    for number, result in enumerate(found.results, 1):
        _print_result(number, result, translation)


def _heading(passage: Passage, translation: str) -> str:
    lacking = "" if passage.translation == translation else f"; the {translation.upper()} lacks it"
    return f"{passage.reference} ({passage.translation.upper()}{lacking})"


def _print_result(number: int, result: Result, translation: str) -> None:
    bold(f"{number:>2}. {_heading(result, translation)}{'  weak match' if result.weak else ''}")
    wrapped(result.text, _INDENT)
    if result.parallels:
        wrapped(f"Also in: {'; '.join(parallel.reference for parallel in result.parallels)}", _INDENT, 2)
    for line in _reasons(result.explanation) if result.explanation else []:
        wrapped(f"- {line}", _INDENT, 2)
    say()


def _reasons(why: Explanation) -> list[str]:
    lines = {
        "Fits the part": why.part,
        "Shares the words": ", ".join(why.words),
        "Writers cite it with": ", ".join(why.context_words),
        "Signals": "; ".join(f"{reason.meaning} (#{reason.rank})" for reason in why.signals),
        "Cited in": "; ".join(map(_work, why.works)),
    }
    return [f"{name}: {value}" for name, value in lines.items() if value]


def _work(work: Voter) -> str:
    if work.source == "topics":
        return f"the topic “{work.title}”"
    credit = ", ".join(filter(None, [work.author or work.source, str(work.year or "")]))
    return f"“{work.title}” ({credit})"
