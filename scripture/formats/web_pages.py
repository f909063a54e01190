"""Reads HTML: one saved page, or the chapters of an EPUB, whose notes may stand in another chapter."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any
from urllib.parse import unquote

from lxml import etree  # type: ignore[attr-defined]

from .. import limits
from ..errors import InputError
from ..files import decode_text
from .layout import as_laid_out, is_notes_heading
from .plain import read_plain
from .prose import BULLET, INDENT, QUOTE, Paragraph, Piece, Prose, raised, table_row

Node = Any

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = {
    *("p", "div", "li", "dd", "dt", "dl", "ol", "ul", "blockquote", "section", "article", "aside", "main", "header"),
    *("footer", "figure", "figcaption", "table", "caption", "td", "th", "hr", "address", "center", "body", "details"),
    *("summary", "pre", "tr", *_HEADINGS),
}
_GONE = {"head", "script", "style", "nav", "del", "template", "noscript", "svg", "button", "select", "iframe", "rt"}
_HIDDEN = re.compile(r"display:\s*none", re.I)
_BOLD = re.compile(r"font-weight:\s*(?:bold|[6-9]00)", re.I)
_MARK = re.compile(r"[\[(]?(?:\d{1,4}|[ivx]{1,6}|[a-z]|[*†‡§]{1,3})[\])]?\.?")
_CHARSET = re.compile(rb"""<meta[^>]{0,200}charset=["']?((?!utf|iso-8859-1\b)[\w-]+)""", re.I)
_ENTITY = re.compile(r"<!ENTITY\s")
_DECLARATION = re.compile(r"^\s*<\?xml[^>]*>")


def parse_html(data: bytes, name: str) -> Node:
    text = None
    if declared := _CHARSET.search(data[:4096]):
        for encoding in ("utf-8", declared[1].decode()):
            with suppress(UnicodeError, LookupError):
                text = text or data.decode(encoding)
    text = _DECLARATION.sub("", text or decode_text(data, name), count=1)
    if _ENTITY.search(text):
        raise InputError(f"{name} declares an XML entity, and entities are never expanded or fetched. Remove it.")
    if text.count("<") > 2 * limits.ELEMENTS:
        raise InputError(f"{name} has more than the limit of {limits.ELEMENTS:,} elements. Split it.")
    parser = etree.HTMLParser(encoding="utf-8", no_network=True, remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring((text.strip() or "<p>").encode(errors="replace"), parser)
    root = etree.Element("html") if root is None else root
    depth = 0
    for event, node in etree.iterwalk(root, events=("start", "end")):
        depth += 1 if event == "start" else -1
        if depth > limits.NESTING:
            raise limits.too_deep(f"{name}, line {node.sourceline}")
    return root


def read_html(data: bytes, name: str) -> Prose:
    root = parse_html(data, name)
    about = {
        (each.get("name") or each.get("property") or "").lower(): each.get("content") for each in root.iter("meta")
    }
    date = about.get("date") or about.get("dcterms.date") or about.get("article:published_time") or ""
    title = about.get("og:title") or root.findtext("head/title") or ""
    return Prose(read_pages({"": root}), title, about.get("author") or "", date)


def read_pages(pages: Mapping[str, Node]) -> list[Paragraph]:
    """`pages` are in reading order, under the names that their links use."""
    reader = _Reader(pages)
    paragraphs = as_laid_out([each for root in pages.values() for each in reader.blocks(_content(root))])
    left_over = reader.note_of and paragraphs and is_notes_heading(paragraphs[-1].text)
    return paragraphs[:-1] if left_over else paragraphs


def _content(root: Node) -> Node:
    """The page without its site's menus and sidebars, where it marks them."""
    return next((found[0] for tag in ("main", "article") if len(found := root.findall(f".//{tag}")) == 1), root)


def _words(node: Node) -> str:
    return "".join(node.itertext()).strip()


class _Reader:
    def __init__(self, pages: Mapping[str, Node]) -> None:
        nodes = [(page, node) for page, root in pages.items() for node in root.iter()]
        order = {node: number for number, (_, node) in enumerate(nodes)}
        targets = {(page, key): node for page, node in nodes for key in (node.get("id"), node.get("name")) if key}
        self.note_of: dict[Node, Node] = {}
        self._back_links: set[Node] = set()
        self._read_notes: dict[Node, Paragraph] = {}
        self._in_note = False
        for page, link in nodes:
            path, _, key = unquote(link.get("href", "")).partition("#")
            other = posixpath.normpath(posixpath.join(posixpath.dirname(page), path)) if path else page
            if link.tag != "a" or (target := targets.get((other, key))) is None:
                continue
            declared = "noteref" in f"{link.get('epub:type')} {link.get('role')}"
            if not declared and order[target] < order[link]:
                self._back_links.add(link)
            elif declared or (_MARK.fullmatch(_words(link)) and _follows_words(link)):
                note = next((each for each in (target, *target.iterancestors()) if each.tag in _BLOCKS), None)
                heading = None if note is None or declared else next(note.iter(*_HEADINGS), None)
                if note is not None and heading is None and note not in link.iterancestors():
                    self.note_of[link] = note
        self._notes = set(self.note_of.values())

    def blocks(self, node: Node, marker: str = "") -> Iterator[Paragraph]:
        if node.tag == "tr":
            yield from table_row([list(self.blocks(cell)) for cell in node if not self._is_gone(cell)])
        elif node.tag == "pre":
            yield from read_plain("".join(node.itertext())).paragraphs
        else:
            pieces: list[Piece] = []
            level, marker = _HEADINGS.get(node.tag, 0), QUOTE if node.tag == "blockquote" else marker
            for item in (*self._flow(node, False, marker), None):
                if isinstance(item, Piece):
                    pieces.append(item)
                    continue
                if any(piece.text.strip() or piece.note for piece in pieces):
                    yield Paragraph(tuple(pieces), level, "" if level else marker)
                yield from [item] if item else []
                pieces = []

    def _is_gone(self, node: Node) -> bool:
        if node.tag in _GONE or node in self._notes or (self._in_note and node in self._back_links and _is_back(node)):
            return True
        return node.get("hidden") is not None or bool(_HIDDEN.search(node.get("style", "")))

    def _flow(self, node: Node, bold: bool, marker: str) -> Iterator[Piece | Paragraph]:
        bold = bold or node.tag in ("b", "strong") or bool(_BOLD.search(node.get("style", "")))
        items = 0
        yield Piece((node.text or "").replace("\n", " "), bold=bold)
        for child in node:
            if child in self.note_of and not self._in_note:
                yield Piece(note=self._note(self.note_of[child]))
            elif self._is_gone(child):
                pass
            elif child.tag == "br":
                yield Piece("\n")
            elif child.tag == "li":
                items += 1
                indent = INDENT * sum(1 for _ in child.iterancestors("li"))
                yield from self.blocks(child, indent + (f"{items}." if node.tag == "ol" else BULLET))
            elif child.tag in _BLOCKS:
                yield from self.blocks(child, marker)
            elif child.tag == "sup":
                for item in self._flow(child, bold, marker):
                    yield from raised(item) if isinstance(item, Piece) else [item]
            else:
                yield from self._flow(child, bold, marker)
            yield Piece((child.tail or "").replace("\n", " "), bold=bold)

    def _note(self, node: Node) -> Paragraph:
        if node not in self._read_notes:
            self._in_note = True
            note = Paragraph.joining(self.blocks(node))
            self._in_note = False
            self._read_notes[node] = replace(note, pieces=(Piece(note.text.lstrip(".^ ")),))
        return self._read_notes[node]


def _is_back(link: Node) -> bool:
    words = _words(link)
    return len(words) < 3 or bool(_MARK.fullmatch(words)) or words.strip("[]").lower() in ("back", "return")


def _follows_words(link: Node) -> bool:
    """A mark does. A number in a table of contents opens its line."""
    for node in (link, *link.iterancestors()):
        if node.tag in _BLOCKS or node.getparent() is None:
            return False
        before = node.getprevious()
        text = node.getparent().text if before is None else before.tail
        if (text or "").strip(" \n|,") or (before is not None and (before.tag != "a" or _words(before)[:1] == "[")):
            return True
    return False
