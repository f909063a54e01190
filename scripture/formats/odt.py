"""Reads OpenDocument text, zipped or flat. Its deleted text is kept apart from the body, and is left there."""

from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element

from ..archives import Archive
from ..errors import InputError
from ..markup import local_name, parse_xml
from .layout import as_laid_out
from .prose import BULLET, INDENT, QUOTE, Paragraph, Piece, Prose, raised, table_row
from .word import metadata

_MANIFEST = "META-INF/manifest.xml"
_GONE = {"tracked-changes", "annotation", "table-of-content", "note-citation", "ruby-text", "binary-data", "desc"}
_CHARACTERS = {"s": " ", "tab": " ", "line-break": "\n"}


def read_odt(archive: Archive) -> Prose:
    if _MANIFEST in archive and b"encryption-data" in archive.read(_MANIFEST):
        raise InputError(f"{archive.name} is locked with a password. Save a copy without one.")
    about = parse_xml(archive.read("meta.xml"), archive.name) if "meta.xml" in archive else None
    return read_flat_odt(parse_xml(archive.read("content.xml"), archive.name), archive.name, about)


def read_flat_odt(root: Element, name: str, about: Element | None = None) -> Prose:
    body = root.find("{*}body/{*}text")
    if body is None:
        raise InputError(f"{name} is a spreadsheet, slides or a drawing. Save its text as a text document (.odt).")
    about = root.find("{*}meta") if about is None else about
    fields = {} if about is None else metadata(about)
    author = fields.get("initial-creator") or fields.get("creator", "")
    paragraphs = as_laid_out(list(_Reader(root).blocks(body)))
    return Prose(paragraphs, fields.get("title", ""), author, fields.get("creation-date", ""))


def _attributes(element: Element) -> dict[str, str]:
    return {local_name(key): value for key, value in element.attrib.items()}


class _Reader:
    def __init__(self, root: Element) -> None:
        self._styles = {
            _attributes(style).get("name"): {
                key: value for each in style.iter() for key, value in _attributes(each).items()
            }
            for style in root.iterfind("*/{*}style")
        }
        self._numbered = {
            _attributes(style).get("name")
            for style in root.iterfind("*/{*}list-style")
            if len(style) and local_name(style[0].tag).endswith("number")
        }

    def blocks(self, parent: Element, depth: int = 0) -> Iterator[Paragraph]:
        for element in parent:
            name = local_name(element.tag)
            if name in ("p", "h"):
                boxes: list[Element] = []
                yield self._styled(element, Paragraph(tuple(self._pieces(element, {}, boxes))))
                yield from (paragraph for box in boxes for paragraph in self.blocks(box))
            elif name == "table-row":
                yield from table_row([list(self.blocks(cell)) for cell in element])
            elif name == "list":
                numbered = _attributes(element).get("style-name") in self._numbered
                for number, item in enumerate(element, 1):
                    marker = INDENT * depth + (f"{number}." if numbered else BULLET)
                    for place, each in enumerate(self.blocks(item, depth + 1)):
                        yield each if place or each.level or each.marker else replace(each, marker=marker)
            elif name not in _GONE:
                yield from self.blocks(element, depth)

    def _styled(self, element: Element, paragraph: Paragraph) -> Paragraph:
        attributes = _attributes(element)
        style, outline = attributes.get("style-name"), attributes.get("outline-level", "1")
        names = {style, self._styles.get(style, {}).get("parent-style-name")}
        if local_name(element.tag) == "h" or "Title" in names:
            return replace(paragraph, level=int(outline) if outline in list("123456789") else 1)
        return replace(paragraph, marker=QUOTE if "Quotations" in names else "")

    def _pieces(self, element: Element, style: dict[str, str], boxes: list[Element]) -> Iterator[Piece]:
        style = style | self._styles.get(_attributes(element).get("style-name"), {})

        def written(text: str | None) -> list[Piece]:
            if not text or style.get("display") == "none":
                return []
            piece = Piece(text.replace("\n", " "), bold=style.get("font-weight") == "bold")
            return raised(piece) if style.get("text-position", "0")[:1] not in "0-" else [piece]

        yield from written(element.text)
        for child in element:
            name = local_name(child.tag)
            if name == "note":
                yield Piece(note=Paragraph.joining(self.blocks(child)))
            elif name in _CHARACTERS:
                yield Piece(_CHARACTERS[name])
            elif ":drawing:" in child.tag:
                boxes.append(child)
            elif name not in _GONE:
                yield from self._pieces(child, style, boxes)
            yield from written(child.tail)
