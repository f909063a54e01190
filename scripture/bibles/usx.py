"""USX 2 and 3, and USFX: the two forms of USFM in XML."""

from xml.etree.ElementTree import Element

from ..markup import line_of, local_name
from .collector import ASIDES, PARAGRAPH_STYLES, Collector, base_style
from .entries import Reading
from .spans import BREAK, NOTE, strongs_numbers

_LEFT_OUT = ASIDES | {"note", "figure", "sidebar", "periph", "languageCode", "generated"}
_BREAKS = frozenset({"optbreak", "optionalLineBreak", "cell", "tc", "th", "tcr", "thr"})


def read_usx(root: Element, name: str) -> Reading:
    verses = Collector(name)
    _walk(root, verses, ())
    return verses.finish()


def _walk(element: Element, verses: Collector, numbers: tuple[str, ...]) -> None:
    tag = local_name(element.tag)
    style = element.get("style") or element.get("sfm") or {"para": "p", "row": "tr"}.get(tag, tag)
    number = element.get("number") or element.get("id") or ""
    is_paragraph = tag == "para" or (tag != "char" and base_style(style) in PARAGRAPH_STYLES)
    if tag in _LEFT_OUT or style in ASIDES:
        verses.add(NOTE)
        return
    if tag == "book":
        verses.start_book(element.get("code") or number)
    elif tag == "ve" or (tag in ("verse", "chapter") and "eid" in element.attrib):
        verses.end_verse()
    elif tag in ("chapter", "c", "verse", "v"):
        start = verses.start_chapter if tag[0] == "c" else verses.start_verse
        start(number or element.text or "", line_of(element))
        return
    elif is_paragraph:
        verses.start_paragraph(style)
    elif tag in _BREAKS:
        verses.add(BREAK)
    if strong := element.get("strong") or element.get("s"):
        numbers = strongs_numbers(strong, verses.book)
    verses.add((element.text or "", numbers))
    for child in element:
        _walk(child, verses, numbers)
        verses.add((child.tail or "", numbers))
    if is_paragraph:
        verses.start_paragraph("p")
