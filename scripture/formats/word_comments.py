"""Adds comments to a copy of a Word file. Only the parts that comments need are rewritten."""

import posixpath
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count
from typing import Any
from xml.etree.ElementTree import Element

from lxml import etree  # type: ignore[attr-defined]

from ..errors import InputError
from ..markup import local_name, parse_xml
from .prose import Paragraph, Piece, visible
from .word import WordFile, relations_name
from .word_writer import CONTENT_TYPE, MAIN, PACKAGE, RELATION, run_of, zipped

AUTHOR = "Versewise"

_STRICT_RELATION = "http://purl.oclc.org/ooxml/officeDocument/relationships"
_TYPES = "[Content_Types].xml"
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"

Node = Any


@dataclass(frozen=True)
class Comment:
    paragraph: Paragraph
    """As the file's reader gave it."""
    lines: Sequence[Sequence[Piece]]
    span: tuple[int, int] | None = None
    """The words of the paragraph's text that it is about, if not all."""
    note: int | None = None
    """Or which of the paragraph's notes. It is anchored at that note's mark."""


def add_comments(word: WordFile, comments: Sequence[Comment]) -> bytes:
    archive, changed = word.archive, dict[str, Node]()

    def edited(name: str, otherwise: str = "") -> Node:
        """lxml keeps the namespace prefixes that Word relies on. It gets only what `parse_xml` has let through."""
        data = otherwise.encode() if otherwise and name not in archive else archive.read(name)
        parse_xml(data, archive.name)
        try:
            changed[name] = etree.fromstring(data, etree.XMLParser(resolve_entities=False, huge_tree=True))
        except etree.XMLSyntaxError:
            raise InputError(f"{archive.name} is damaged. Open it in Word, and save it again.") from None
        return changed[name]

    body = edited(word.main)
    twin = dict(zip(word.root.iter(), body.iter(etree.Element), strict=True))
    space = etree.QName(body).namespace
    part = word.parts.get("comments") or _unused_part(word)
    listed = edited(part, f'<w:comments xmlns:w="{space}"/>')
    if "comments" not in word.parts:
        relations = edited(relations_name(word.main), f'<Relationships xmlns="{PACKAGE}/relationships"/>')
        _declare(part, relations, edited(_TYPES), RELATION if space == MAIN else _STRICT_RELATION)

    ids = [each.get(f"{{{space}}}id", "") for each in (*listed, *body.iter(etree.Element))]
    numbers = count(1 + max((int(each) for each in ids if each.isdecimal() and len(each) < 10), default=0))
    said = {"".join(each.itertext()) for each in listed if each.get(f"{{{space}}}author") == AUTHOR}
    marks: list[tuple[Element, int, str]] = []
    for comment in comments:
        number = next(numbers)
        [element] = _elements(_comment(comment, number), space)
        if "".join(element.itertext()) not in said:  # a copy may be annotated again
            listed.append(element)
            start, end = _anchors(comment)
            reference = f'<w:r><w:commentReference w:id="{number}"/></w:r>'
            marks.append((*start, f'<w:commentRangeStart w:id="{number}"/>'))
            marks.append((*end, f'<w:commentRangeEnd w:id="{number}"/>{reference}'))
    # From the right, so that each cut leaves the offsets before it true.
    for origin, offset, xml in sorted(marks, key=lambda mark: -mark[1]):
        _insert(_elements(xml, space), twin[origin], offset)

    parts = {name: archive.read(name) for name in archive.names}
    written = {name: etree.tostring(root, encoding="UTF-8", standalone=True) for name, root in changed.items()}
    return zipped(parts | written)


def _unused_part(word: WordFile) -> str:
    names = (posixpath.join(posixpath.dirname(word.main), f"comments{number or ''}.xml") for number in count())
    return next(name for name in names if name not in word.archive)


def _declare(part: str, relations: Node, types: Node, kinds: str) -> None:
    taken = {each.get("Id") for each in relations}
    free = next(name for number in count(1) if (name := f"rId{number}") not in taken)
    target = posixpath.basename(part)
    tag = f"{{{PACKAGE}/relationships}}Relationship"
    for stale in [each for each in relations if each.get("Type", "").endswith("/comments")]:
        relations.remove(stale)
    etree.SubElement(relations, tag, Id=free, Type=f"{kinds}/comments", Target=target)
    if all(each.get("PartName") != f"/{part}" for each in types):
        tag = f"{{{PACKAGE}/content-types}}Override"
        etree.SubElement(types, tag, PartName=f"/{part}", ContentType=CONTENT_TYPE.format("comments"))


def _elements(xml: str, space: str) -> list[Node]:
    holder = etree.fromstring(f'<w:body xmlns:w="{MAIN}">{xml}</w:body>')
    if space != MAIN:
        holder = etree.fromstring(etree.tostring(holder).replace(MAIN.encode(), space.encode(), 1))
    return list(holder)


def _comment(comment: Comment, number: int) -> str:
    lines = "</w:p><w:p>".join("".join(map(run_of, line)) for line in comment.lines)
    about = f'w:id="{number}" w:author="{AUTHOR}" w:date="{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}" w:initials="V"'
    return f"<w:comment {about}><w:p><w:r><w:annotationRef/></w:r>{lines}</w:p></w:comment>"


def _anchors(comment: Comment) -> tuple[tuple[Element, int], tuple[Element, int]]:
    """Where it starts and ends: an element, and an offset into its text."""
    paragraph = comment.paragraph
    span = comment.span or (0, len(paragraph.text))
    if comment.note is not None:  # with the word before it, since a mark alone is hard to see
        end = paragraph.note_places[comment.note]
        span = (paragraph.text.rfind(" ", 0, end) + 1, end)
    # The paragraph's text has other spaces than the file has, but the same letters.
    first, last = (len(paragraph.text[:place].replace(" ", "")) for place in span)
    places: list[tuple[Element, int]] = []
    seen, cursors = 0, dict[Element, int]()
    for piece in paragraph.pieces:
        letters = [n for n, letter in enumerate(piece.text) if not letter.isspace() and _is_letter(piece.text, n)]
        if piece.origin is not None:
            shift = max(0, (piece.origin.text or "").find(piece.text, cursors.get(piece.origin, 0)))
            cursors[piece.origin] = shift + len(piece.text)
            places += [(piece.origin, shift + n) for n in letters[max(0, first - seen) : max(0, last - seen)]]
        seen += len(letters)
    places = places or [(piece.origin, 0) for piece in paragraph.pieces if piece.origin is not None]
    return places[0], (places[-1][0], places[-1][1] + 1)


def _is_letter(text: str, place: int) -> bool:
    """Not what is invisible, nor an accent that joins the letter before it."""
    before = text[max(0, place - 1) : place]
    return text[place].isascii() or len(visible(before + text[place])) > len(visible(before))


def _insert(marks: list[Node], leaf: Node, offset: int) -> None:
    """Marks stand between runs, so a run is cut in two where one falls inside it."""
    run, moved, before = leaf, [], offset == 0
    if local_name(leaf.tag) != "r":
        run = leaf.getparent()
        if 0 < offset < len(leaf.text or ""):
            leaf.set(_SPACE, "preserve")
            rest = deepcopy(leaf)
            leaf.text, rest.text = leaf.text[:offset], leaf.text[offset:]
            leaf.addnext(rest)
        before = before and all(map(_is_style, run[: run.index(leaf)]))
        moved = [] if before else run[run.index(leaf) + (offset > 0) :]
    if moved:
        second = run.makeelement(run.tag, run.attrib)
        second.extend([*(deepcopy(each) for each in run if _is_style(each)), *moved])
        run.addnext(second)
    for mark in marks if before else reversed(marks):
        run.addprevious(mark) if before else run.addnext(mark)


def _is_style(node: Node) -> bool:
    return str(node.tag).endswith("}rPr")
