"""Reads plain text, whether it is wrapped at a margin or has a line for each paragraph."""

import re
from collections.abc import Iterator
from dataclasses import replace

from .layout import LIST_ITEM, SENTENCE_END, WRAPPED, may_be_heading, with_typed_notes
from .prose import Paragraph, Prose, without_empty

_BLANK_LINE = re.compile(r"\n[^\S\n]*\n|\f")
_RULE = re.compile(r"[-=_*~ ]{3,}")
_NOTE = re.compile(r"\[\w{1,4}\]\s")
_CHAPTER = re.compile(r"(?i)(?:chapter|book|part|volume|section) (?:\d{1,3}|[ivxlc]{1,8})\.?")
_BROKEN_WORD = re.compile(r"[^\W\d_]-$")
_LONGEST_UNBROKEN = 20
"""Lines. A longer stretch without a blank line has other signs of its paragraphs."""


def read_plain(text: str) -> Prose:
    stretches = [[line.rstrip() for line in part.split("\n") if line.strip()] for part in _BLANK_LINE.split(text)]
    stretches = [lines for lines in stretches if lines]
    lengths = sorted(len(line) for lines in stretches for line in lines)
    margin = lengths[len(lengths) * 9 // 10] if lengths else 0
    groups = [group for lines in stretches for group in _paragraphs(lines, margin, len(stretches) > 2)]
    paragraphs = without_empty(map(_paragraph, groups))
    return Prose(
        with_typed_notes(
            [
                replace(each, level=1) if after and not each.level and _is_heading(each.text, after.text) else each
                for each, after in zip(paragraphs, [*paragraphs[1:], None], strict=False)
            ]
        )
    )


def _paragraphs(lines: list[str], margin: int, has_blank_lines: bool) -> Iterator[list[str]]:
    stanza = has_blank_lines and len(lines) <= _LONGEST_UNBROKEN
    group = [lines[0]]
    for line in lines[1:]:
        if _opens_paragraph(group, line, margin, stanza):
            yield group
            group = []
        group.append(line)
    yield group


def _opens_paragraph(group: list[str], line: str, margin: int, stanza: bool) -> bool:
    last, words = group[-1], line.strip()
    if _RULE.fullmatch(last) or (_NOTE.match(words) and _NOTE.match(group[0].lstrip())):
        return True
    if _RULE.fullmatch(line):
        return False
    finished = bool(SENTENCE_END.search(last))
    # The next word would have fitted, with room to spare for a ragged margin.
    short = len(last) + len(words.split(maxsplit=1)[0]) < 0.85 * min(margin, WRAPPED.stop)
    if LIST_ITEM.match(words) and (last.endswith(":") or short or LIST_ITEM.match(group[0].lstrip())):
        return True
    if words[0].islower():
        return False
    if len(last) >= WRAPPED.stop or (finished and line[0].isspace() and not last[0].isspace()):
        return True
    if stanza:
        return len(group) == 1 and last.isupper() and may_be_heading(last) and not words.isupper()
    return (finished and (short or margin not in WRAPPED)) or (short and len(group) == 1 and may_be_heading(last))


def _paragraph(lines: list[str]) -> Paragraph:
    underlined = len(lines) == 2 and _RULE.fullmatch(lines[1]) and may_be_heading(lines[0])
    kept = [line.strip() for line in lines if not _RULE.fullmatch(line)]
    # Typists break a line at a hyphen that the word has anyway, so the hyphen stays.
    text = "".join(line if _BROKEN_WORD.search(line[-2:]) else line + " " for line in kept)
    return Paragraph.of(text, 1 if underlined else 0)


def _is_heading(text: str, following: str) -> bool:
    if _CHAPTER.fullmatch(text):
        return True
    if not may_be_heading(text) or text.endswith("?") or text[0].islower() or text[0] in "*•":
        return False
    capitals = all(not word[0].islower() for word in text.split() if len(word) > 4)
    return text.isupper() or (len(following) > 2 * len(text) and (capitals or len(text.split()) <= 5))
