"""Parses XML from users' files. Entities are never expanded or fetched."""

import re
from contextlib import suppress
from html.entities import name2codepoint
from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from . import limits
from .errors import InputError
from .files import decode_text

_DECLARATION = re.compile(r"\s*<\?xml\s[^>]*>")
_DECLARED_ENCODING = re.compile(rb"""\s*<\?xml\s[^>]*encoding=["']((?!utf)[\w-]+)""", re.I)


class _Placed(Element):
    __slots__ = ("line",)


def line_of(element: Element) -> int:
    """The line on which an element from `parse_xml` starts."""
    return getattr(element, "line", 0)


def local_name(tag: str) -> str:
    """A tag or an attribute's name without its namespace."""
    return tag.rpartition("}")[2]


def parse_xml(data: bytes, name: str) -> Element:
    """The root element. The limit on nesting makes it safe to walk the tree by recursion."""
    builder = _Builder(name)
    parser: Any = DefusedXMLParser(target=builder)
    expat = builder.expat = parser.parser
    # XHTML's named characters, whose definitions are in a DTD that is never fetched.
    parser.entity.update({entity: chr(code) for entity, code in name2codepoint.items()})
    try:
        parser.feed(_text(data, name))
        return parser.close()
    except DefusedXmlException:
        raise InputError(
            f"{name}, line {expat.CurrentLineNumber}: it declares an XML entity, and entities are never expanded or "
            "fetched. Write the entity's text in its place, and remove the declaration."
        ) from None
    except ParseError as error:
        reason = ErrorString(error.code)
        raise InputError(
            f"{name}, line {error.position[0]}: its XML is broken or cut off ({reason}). Mend it, or export it again."
        ) from None


def _text(data: bytes, name: str) -> str:
    """An editor that saves a file in Unicode leaves its declared encoding as it was, so the bytes come first."""
    text = None
    if declared := _DECLARED_ENCODING.match(data):
        for encoding in ("utf-8", declared[1].decode().lower().replace("iso-8859-1", "cp1252")):
            with suppress(UnicodeError, LookupError):
                text = text or data.decode(encoding)
    text = text or decode_text(data, name)
    declaration = _DECLARATION.match(text)
    return "\n" * declaration[0].count("\n") + text[declaration.end() :] if declaration else text


class _Builder:
    def __init__(self, name: str) -> None:
        self.expat: Any = None
        self._name, self._depth, self._count = name, 0, 0
        self._tree = TreeBuilder(element_factory=_Placed)
        self.data, self.close = self._tree.data, self._tree.close

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        self._count += 1
        if self._depth > limits.NESTING:
            raise limits.too_deep(f"{self._name}, line {self.expat.CurrentLineNumber}")
        if self._count > limits.ELEMENTS:
            raise InputError(f"{self._name} has more than the limit of {limits.ELEMENTS:,} XML elements. Split it.")
        element: Any = self._tree.start(tag, attributes)
        element.line = self.expat.CurrentLineNumber

    def end(self, tag: str) -> None:
        self._depth -= 1
        self._tree.end(tag)
