"""Reads Markdown, with footnotes, tables and front matter."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from .. import limits
from .prose import BULLET, INDENT, QUOTE, Paragraph, Piece, Prose, table_row, without_empty

_FRONT_MATTER = re.compile(r"---[ \t]*\n((?:[\w-]+:.*\n)(?:[\w-]+:.*\n|[ \t#].*\n|- .*\n|\n)*)(?:---|\.\.\.)[ \t]*\n")
_FIELD = re.compile(r"(?im)^(title|author|date):(.*)")
_FORMATTING = re.compile(r"(?i)<!--|</?(?:a|b|i|u|em|strong|span|small|mark|cite|font|img)(?:\s|/?>)")
_SEPARATING = re.compile(r"(?i)</?(?:br|hr|p|div|sup|sub|center|blockquote|table|t[rdh]|[ou]l|li|h[1-6])(?:\s|/?>)")
_BRACKETS = re.compile(r"\\.|[\[\]]|<[!?]|[>]|\n(?=[ \t]*\n)|\Z")
_DEEPEST_BRACKET = 3


def tamed(text: str) -> str:
    """With a backslash before each `[` or `<!` that never closes, or lies deep. The parser is quadratic in those."""
    stray, brackets, comments = [], [], []
    for sign in _BRACKETS.finditer(text):
        if sign[0] == "[":
            (brackets if len(brackets) < _DEEPEST_BRACKET else stray).append(sign.start())
        elif sign[0] == "]":
            del brackets[-1:]
        elif sign[0] in ("<!", "<?"):
            (stray if comments else comments).append(sign.start())
        elif sign[0] == ">":
            comments = []
        elif not sign[0].strip():
            stray += brackets + comments
            brackets, comments = [], []
    return "\\".join(text[start:end] for start, end in pairwise([0, *sorted(stray), len(text)]))


@cache
def parser(verbatim: bool) -> MarkdownIt:
    # Writers indent paragraphs, and don't mean code by it.
    markdown = MarkdownIt("js-default", {"html": not verbatim, "maxNesting": limits.NESTING}).disable("code")
    markdown.disable(["reference", "image", "entity", "strikethrough", "table"] if verbatim else ["html_block"])
    return markdown.use(footnote_plugin, move_to_end=False)


def read_markdown(text: str, name: str, verbatim: bool = False) -> Prose:
    """`verbatim` is for text on its way out: HTML, front matter and the like stay as the words that were typed."""
    text = text if verbatim else text.replace("\u00a0", " ")  # after a # or a -, it would hide the markup
    front = None if verbatim else _FRONT_MATTER.match(text)
    fields = {key.lower(): value.strip().strip("\"'") for key, value in _FIELD.findall(front[1] if front else "")}
    environment: dict[str, Any] = {}
    try:
        tokens = parser(verbatim).parse(tamed(text[front.end() :] if front else text), environment)
    except RecursionError:
        raise limits.too_deep(name) from None
    # The parser would drop what lies deeper, and say nothing.
    if deep := next((token for token in tokens if token.level >= limits.NESTING - 1 and token.map), None):
        raise limits.too_deep(f"{name}, line {(deep.map or [0])[0] + 1}")
    return Prose(_Reader(environment.get("footnotes", {}).get("list", {}), verbatim).read(tokens), **fields)


class _Reader:
    def __init__(self, marks: dict[int, dict[str, Any]], keeps_lines: bool) -> None:
        self._keeps_lines = keeps_lines
        self._marks, self._notes, self._used = marks, dict[str, Paragraph](), set[Paragraph]()

    def read(self, tokens: list[Token]) -> list[Paragraph]:
        body: list[Token] = []
        definitions: list[tuple[str, list[Token]]] = []
        depth = 0
        for token in tokens:
            if token.type == "footnote_reference_open" and not depth:
                definitions.append((token.meta["label"], []))
            depth += token.type == "footnote_reference_open"
            (definitions[-1][1] if depth else body).append(token)
            depth -= token.type == "footnote_reference_close"
        notes = [(label, Paragraph.joining(self._paragraphs(inside))) for label, inside in definitions]
        self._notes = dict(reversed(notes))
        paragraphs = list(self._paragraphs(body))
        return without_empty([*paragraphs, *(note for _, note in notes if note not in self._used)])

    def _paragraphs(self, tokens: Sequence[Token]) -> Iterator[Paragraph]:
        level, quotes, lists, marker, cells = 0, 0, 0, "", None
        for token in tokens:
            kind = token.type.rpartition("_")[0]
            if kind == "heading":
                level = int(token.tag[1]) if token.nesting > 0 else 0
            elif kind == "blockquote":
                quotes += token.nesting
            elif kind in ("bullet_list", "ordered_list"):
                lists += token.nesting
            elif kind == "list_item":
                marker = INDENT * (lists - 1) + (f"{token.info}." if token.info else BULLET)
                marker = marker if token.nesting > 0 else ""
            elif kind == "tr":
                yield from table_row(cells or [])
                cells = [] if token.nesting > 0 else None
            elif token.type == "fence":
                yield Paragraph.of(f"{token.info}\n{token.content}".strip())
            elif token.type == "inline":
                pieces = tuple(self._pieces(token.children or []))
                if cells is None:
                    yield Paragraph(pieces, level, "" if level else marker or (QUOTE if quotes else ""))
                else:
                    cells.append([Paragraph(pieces)])
                marker = ""

    def _pieces(self, tokens: Sequence[Token], in_note: bool = False) -> Iterator[Piece]:
        bold, italic, link = 0, 0, ""
        for token in tokens:
            bold += token.nesting * (token.tag == "strong")
            italic += token.nesting * (token.tag == "em")
            if token.tag == "a":
                link = str(token.attrGet("href") or "")
            elif token.type in ("softbreak", "hardbreak"):
                yield Piece("\n" if self._keeps_lines or token.type == "hardbreak" else " ")
            elif token.type == "footnote_ref":
                yield self._mark(token, in_note)
            elif token.type == "html_inline" and _SEPARATING.match(token.content):
                yield Piece(" ")
            elif token.type != "image" and not (token.type == "html_inline" and _FORMATTING.match(token.content)):
                yield Piece(token.content, bold=bold > 0, italic=italic > 0, link=link)

    def _mark(self, token: Token, in_note: bool) -> Piece:
        mark = self._marks[token.meta["id"]]
        if "tokens" in mark:  # ^[a note in the line]
            if in_note:
                return Piece(f" ({mark['content']})")
            return Piece(note=Paragraph(tuple(self._pieces(mark["tokens"], in_note=True))))
        if in_note or not (note := self._notes.get(mark["label"])):
            return Piece(f"[^{mark['label']}]")
        self._used.add(note)
        return Piece(note=note)
