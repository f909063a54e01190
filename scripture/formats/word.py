"""Reads a Word file (ECMA-376) with its notes and tables, as if every tracked change were accepted."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from ..archives import Archive
from ..errors import InputError
from ..markup import local_name, parse_xml
from .layout import as_laid_out
from .prose import BULLET, INDENT, QUOTE, Paragraph, Piece, Prose, raised, table_row

_GONE = {"del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "rt"}
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_HEADING = re.compile(r"heading ?([1-9])")
_STYLE_DEPTH = 10


def relations_name(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def related_parts(archive: Archive, part: str = "") -> dict[str, str]:
    """The parts that `part`, or the package itself, points to, by the last word of their kind: `footnotes`."""
    name = relations_name(part)
    relations = parse_xml(archive.read(name), archive.name) if name in archive else []
    folder = "/" + posixpath.dirname(part)
    targets = [(each.get("Type", ""), posixpath.join(folder, unquote(each.get("Target", "")))) for each in relations]
    parts = [(kind.rpartition("/")[2], posixpath.normpath(target).lstrip("/")) for kind, target in targets]
    return {kind: target for kind, target in parts if target in archive}


def metadata(root: Element) -> dict[str, str]:
    """The first text under each tag. Word, ODT and EPUB all use Dublin Core's."""
    return {local_name(each.tag): each.text for each in reversed(list(root.iter())) if each.text and each.text.strip()}


class WordFile:
    def __init__(self, archive: Archive) -> None:
        self.archive, package = archive, related_parts(archive)
        self.main = package.get("officeDocument", "word/document.xml")
        self.parts = package | related_parts(archive, self.main)
        self.root = parse_xml(archive.read(self.main), archive.name)
        if local_name(self.root.tag) != "document":
            raise InputError(f"{archive.name} is a spreadsheet or slides. Save its text as a Word file (.docx).")
        self._w = self.root.tag.removesuffix("document")  # strict files have a namespace of their own
        self._styles = {style.get(self._w + "styleId"): style for style in self._part("styles")}
        numbering = self._part("numbering")
        schemes = {each.get(self._w + "abstractNumId"): each for each in numbering.findall(self._w + "abstractNum")}
        self._lists = {
            each.get(self._w + "numId"): schemes.get(self._value(each, "abstractNumId")) for each in numbering
        }
        self._counts: dict[str, Counter[int]] = {}
        self._notes: dict[tuple[str, str | None], Paragraph] = {}

    def read(self) -> Prose:
        self._notes = {
            (f"{kind}Reference", note.get(self._w + "id")): Paragraph.joining(self._blocks(note))
            for kind in ("footnote", "endnote")
            for note in self._part(f"{kind}s")
        }
        about = metadata(self._part("core-properties"))
        fields = (about.get(name, "") for name in ("title", "creator", "created"))
        return Prose(as_laid_out(list(self._blocks(self.root))), *fields)

    def _part(self, kind: str) -> Element:
        return parse_xml(self.archive.read(self.parts[kind]), self.archive.name) if kind in self.parts else Element("")

    def _find(self, element: Element | None, path: str) -> Element | None:
        for step in path.split("/"):
            element = None if element is None else element.find(self._w + step)
        return element

    def _value(self, element: Element | None, path: str) -> str | None:
        found = self._find(element, path)
        return None if found is None else found.get(self._w + "val", "true")

    def _is_on(self, element: Element, path: str) -> bool:
        return self._value(element, path) in ("true", "1", "on")

    def _within(self, parent: Element, *names: str) -> Iterator[Element]:
        """The nearest elements of these names, through content controls, insertions and the like."""
        for child in parent:
            if (name := local_name(child.tag)) in names:
                yield child
            elif name not in _GONE:
                yield from self._within(child, *names)

    def _blocks(self, parent: Element) -> Iterator[Paragraph]:
        pieces: list[Piece] = []
        for element in self._within(parent, "p", "tr"):
            if local_name(element.tag) == "tr":
                if self._find(element, "trPr/del") is None:
                    yield from table_row([list(self._blocks(cell)) for cell in self._within(element, "tc")])
                continue
            runs = list(self._within(element, "r"))
            pieces += [piece for run in runs for piece in self._pieces(run)]
            # Where a paragraph's own mark is deleted, it runs on into the next.
            if all(self._find(element, f"pPr/rPr/{change}") is None for change in ("del", "moveFrom")):
                yield from self._styled(element, Paragraph(tuple(pieces)))
                pieces = []
            for run in runs:
                for box in self._within(run, "txbxContent"):
                    for each in self._blocks(box):  # Word allows no comment in a text box, so the box takes it
                        yield replace(each, pieces=tuple(replace(piece, origin=run) for piece in each.pieces))
        yield Paragraph(tuple(pieces))

    def _pieces(self, run: Element) -> Iterator[Piece]:
        if self._is_on(run, "rPr/vanish"):
            return
        bold = self._is_on(run, "rPr/b") or self._value(run, "rPr/rStyle") == "Strong"
        own_mark = False
        for child in run:
            name = local_name(child.tag)
            if name == "t" and not own_mark:
                piece = Piece((child.text or "").replace("\n", " "), bold=bold, origin=child)
                yield from raised(piece) if self._value(run, "rPr/vertAlign") == "superscript" else [piece]
            elif name in _CHARACTERS:
                yield Piece(_CHARACTERS[name], bold=bold, origin=child)
            elif name == "ruby":
                yield from (piece for inner in self._within(child, "r") for piece in self._pieces(inner))
            elif note := self._notes.get((name, child.get(self._w + "id"))):
                own_mark = child.get(self._w + "customMarkFollows") in ("1", "true")
                yield Piece(note=note, origin=child)

    def _styled(self, element: Element, paragraph: Paragraph) -> Iterator[Paragraph]:
        chain, style = [element], self._value(element, "pPr/pStyle") or ""
        names = [] if style and style in self._styles else [style.lower()]
        while style and style in self._styles and len(chain) < _STYLE_DEPTH:
            chain.append(self._styles[style])
            names.append((self._value(chain[-1], "name") or "").lower())
            style = self._value(chain[-1], "basedOn")

        def inherited(path: str) -> str:
            return next(filter(None, (self._value(each, path) for each in chain)), "")

        if any(name.startswith("toc") for name in names):  # a table of contents repeats the headings
            return
        outline, named = inherited("pPr/outlineLvl"), _HEADING.match(names[0])
        level = int(named[1]) if named else int(outline) + 1 if outline in list("012345678") else names[0] == "title"
        if level:
            yield replace(paragraph, level=int(level))
        elif (numbering := inherited("pPr/numPr/numId")) not in ("", "0"):
            yield replace(paragraph, marker=self._item(numbering, inherited("pPr/numPr/ilvl")))
        else:
            quoted = "quot" in names[0] or names[0] == "block text" or self._is_inset(element)
            yield replace(paragraph, marker=QUOTE if quoted else "")

    def _is_inset(self, element: Element) -> bool:
        """From both margins. An outline is indented from one."""
        indent = self._find(element, "pPr/ind")
        sides = [] if indent is None else [indent.get(self._w + side, "") for side in ("left", "start", "right", "end")]
        return sum(len(side) > 2 and side.isdecimal() for side in sides) > 1

    def _item(self, numbering: str, indent: str) -> str:
        depth, scheme = int(indent) if indent in list("012345678") else 0, self._lists.get(numbering)
        levels = [] if scheme is None else scheme.findall(self._w + "lvl")
        if depth >= len(levels) or self._value(levels[depth], "numFmt") in ("bullet", "none"):
            return INDENT * depth + BULLET
        counts = Counter({level: count for level, count in self._counts.get(numbering, {}).items() if level <= depth})
        counts[depth] += 1
        self._counts[numbering] = counts
        return f"{INDENT * depth}{counts[depth]}."
