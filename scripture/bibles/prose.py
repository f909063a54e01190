"""A plain or Markdown book, as numbered paragraphs by chapter."""

import re
from collections import Counter

from .entries import Entry, Reading, own_id
from .spans import plain

_START = re.compile(r"^\*{3} ?START OF (?:THE|THIS) PROJECT GUTENBERG.*", re.M | re.I)
_END = re.compile(r"^(?:\*{3} ?)?END OF (?:THE |THIS )?PROJECT GUTENBERG", re.M | re.I)
_FRONT_MATTER = re.compile(r"\A---\n.{0,5000}?\n---\n", re.S)
_TITLE = re.compile(r"^title: *[\"']?(.{1,200}?)[\"']? *$", re.M | re.I)
_UNDERLINED = re.compile(r"^(\S.{0,100})\n(={3,}|-{3,}) *$", re.M)
_HEADING = re.compile(r"(#{1,6})\s+(.*)")
_NUMBER_WORDS = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]+teen|[a-z]{3,5}ty|first|second"
_CHAPTER = re.compile(
    r"(?i:chapter|book|part|volume|section|letter|canto|kapitel|buch|cap[ií]tulo|libro|livro|chapitre|livre)\s+"
    rf"(?:\d+|[IVXLC]+|(?i:(?:the )?(?:{_NUMBER_WORDS})(?:-[a-z]+)?))(?:$|[.:—–-]| [^a-z])|[IVXLC]+\.?$|\d{{1,3}}\.?$"
)
_NO_TEXT = re.compile(r"(?i)(?:finis|the end)\.?$|produced by |\[illustration|[\W_]+$")
_LINK = re.compile(r"!\[[^\[\]]*\]\([^()]*\)|\[\^[^\[\]]*\]|\[([^\[\]]*)\]\([^()]*\)")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,2})(?=\S)([^*_]{1,300})(?<=\S)\1(?![\w*])")
_SENTENCE = re.compile(r"(?: [a-zà-ÿ]+){3}[.!?]|^.{200}")
_LONGEST_HEADING = 80


def read_prose(text: str, name: str, title: str) -> Reading:
    """Chapters are counted through the whole work. An introduction before the first is chapter 0."""
    declared, body = _body(text)
    blocks = _blocks(_UNDERLINED.sub(lambda line: f"{'#' if '=' in line[2] else '##'} {line[1]}", body))
    titles = [words for level, words in blocks if level == 1]
    title = declared or (titles[0] if len(titles) == 1 and not _CHAPTER.match(titles[0]) else title)
    book, opens = own_id(title), _chapter_openings(blocks)
    reading = Reading(names={book: list(dict.fromkeys([title, re.sub(r"^(?:The|An?) ", "", title)]))}, is_prose=True)
    chapter, number, pending = 0 if any(opens) else 1, 0, False
    for (level, words), opening in zip(blocks, opens, strict=True):
        pending = pending or opening
        if level or opening or _NO_TEXT.match(words):
            continue
        if pending:
            chapter, number, pending = chapter + 1, 0, False
        if chapter or number or _SENTENCE.search(words):  # past the title page
            number += 1
            reading.entries.append(Entry(book, chapter, number, plain(words), name))
    count = f"{len(reading.entries):,} paragraphs in {chapter:,} chapter{'s' * (chapter != 1)}"
    reading.notes.append(f"{name} has no verse numbers, and was read as a plain book: {book}, {count}.")
    return reading


def _body(text: str) -> tuple[str, str]:
    """The declared title, and the text without Project Gutenberg's matter or a Markdown file's settings."""
    start = _START.search(text) or _FRONT_MATTER.match(text)
    head, body = (text[: start.end()], text[start.end() :]) if start else ("", text)
    title, end = _TITLE.search(head), _END.search(body)
    return " ".join(title[1].split()) if title else "", body[: end.start()] if end else body


def _blocks(body: str) -> list[tuple[int, str]]:
    """Each paragraph on one line, with its level if it is a Markdown heading, and otherwise 0."""
    lines = [" ".join(line.lstrip("> \t").split()) for line in body.strip().split("\n")]
    # Lines are hard-wrapped if none runs long; otherwise each is a paragraph. Blank lines or indents part paragraphs.
    wrapped = sum(len(line) > 200 for line in lines) * 20 < len(lines)
    indents = [line[:1].isspace() for line in body.strip().split("\n")]
    parted = lines.count("") * 50 >= len(lines)
    groups: list[list[str]] = [[]]
    for line, indented in zip(lines, indents, strict=True):
        alone = not wrapped or line.startswith("#") or not (parted or any(indents[:500]))
        if not line or alone or (indented and not parted):
            groups.append([])
        if line:
            groups[-1].append(line)
        if alone:
            groups.append([])
    blocks = []
    for group in filter(None, groups):
        if sum(bool(_CHAPTER.match(line)) for line in group) > max(1, len(group) // 2):  # a table of contents
            continue
        heading = _HEADING.fullmatch(group[0])
        words = _EMPHASIS.sub(r"\2", _LINK.sub(r"\1", heading[2].rstrip("# ") if heading else " ".join(group)))
        if words.strip():
            blocks.append((len(heading[1]) if heading else 0, words.strip()))
    return blocks


def _chapter_openings(blocks: list[tuple[int, str]]) -> list[bool]:
    """Numbered headings, where there are any; else the highest Markdown level that repeats; else lines in capitals."""
    short = [len(words) <= _LONGEST_HEADING for _, words in blocks]
    numbered = [fits and bool(_CHAPTER.match(words)) for fits, (_, words) in zip(short, blocks, strict=True)]
    levels = Counter(level for level, _ in blocks if level)
    top = min((level for level, count in levels.items() if count > 1), default=None)
    if top and not any(is_numbered and level for is_numbered, (level, _) in zip(numbered, blocks, strict=True)):
        return [level == top for level, _ in blocks]
    if any(numbered):
        return numbered
    capitals = [fits and words.isupper() and words[0].isalnum() for fits, (_, words) in zip(short, blocks, strict=True)]
    return capitals if 1 < sum(capitals) <= len(blocks) // 2 else [False] * len(blocks)
