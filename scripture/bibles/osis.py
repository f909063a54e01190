"""OSIS, with verses as containers or as milestones."""

from xml.etree.ElementTree import Element

from ..errors import InputError
from ..markup import line_of, local_name
from .collector import Collector
from .entries import Reading
from .spans import BREAK, NOTE, strongs_numbers

LEFT_OUT = frozenset({"header", "note", "title", "head", "speaker", "figure", "rdg", "index"})
BLOCKS = frozenset({"p", "l", "lg", "lb", "div", "list", "item", "row", "cell", "chapter", "closer", "salute"})
_ASIDE_DIVISIONS = frozenset({"introduction", "colophon", "preface", "commentary", "glossary"})


def read_osis(root: Element, name: str) -> Reading:
    verses = Collector(name)
    _walk(root, verses, ())
    return verses.finish()


def _walk(element: Element, verses: Collector, numbers: tuple[str, ...]) -> None:
    tag, kind = local_name(element.tag), element.get("type", "")
    holds_verses = tag in ("title", "div") and any(local_name(inner.tag) == "verse" for inner in element.iter())
    if tag == "title" and (element.get("short") or kind == "runningHead") and not verses.has_chapter:
        verses.declare(element.get("short") or element.text or "")
    elif tag == "title" and kind == "main" and element.get("level", "1") == "1" and not verses.has_chapter:
        verses.declare("".join(element.itertext()))
    if (tag in LEFT_OUT or (tag == "div" and kind in _ASIDE_DIVISIONS)) and not holds_verses:
        verses.add(NOTE)
        return
    if tag == "div" and kind == "book" and "eID" not in element.attrib:
        verses.start_book(element.get("osisID", ""))
    elif tag == "milestone" and kind.startswith(("x-usfm-h", "x-usfm-toc")):
        verses.declare(element.get("n", ""))
    elif tag == "verse" and "eID" in element.attrib:
        verses.end_verse()
    elif tag == "verse":
        _start_verse(element, verses)
    elif tag == "q":
        verses.add((element.get("marker", ""), ()))
    elif tag in BLOCKS:
        verses.add(BREAK)
    text = element.text or ""
    if tag == "w":
        numbers = strongs_numbers(element.get("lemma", ""), verses.book)
        text = text.replace("/", "")  # the Open Scriptures Hebrew Bible parts morphemes so
    verses.add((text, numbers))
    for child in element:
        _walk(child, verses, numbers)
        tail = child.tail or ""
        verses.add((tail.replace("/", "") if tag == "w" else tail, numbers))
    if tag == "verse" and "sID" not in element.attrib and (text or len(element)):
        verses.end_verse()
    elif tag in BLOCKS:
        verses.add(BREAK)


def _start_verse(element: Element, verses: Collector) -> None:
    """A bridge lists its verses: `osisID="Esth.1.13 Esth.1.14"`. `!a` marks part of a verse."""
    given, line = element.get("osisID") or element.get("sID") or "", line_of(element)
    ids = [each.rpartition(":")[2].split(".") for each in given.replace("-", " ").split()]
    if not ids or len(ids[0]) != 3:
        raise InputError(f"{verses.place(line)}: {given[:40]!r} is not a verse. Write its osisID like John.3.16.")
    book, chapter, first = ids[0]
    verses.start_book(book)
    verses.start_chapter(chapter, line)
    verses.start_verse((first if len(ids) == 1 else f"{first}-{ids[-1][-1]}").replace("!", ""), line)
