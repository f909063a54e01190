"""Zefania XML, and the simple XML of books, chapters and verses that OpenSong and others write."""

from xml.etree.ElementTree import Element

from ..books import BIBLE_BOOKS, book_id
from ..errors import InputError
from ..markup import line_of, local_name
from .collector import Collector
from .entries import Reading
from .spans import BREAK, NOTE, strongs_numbers

_BOOKS, _CHAPTERS, _VERSES = ("biblebook", "book", "b"), ("chapter", "c"), ("vers", "verse", "v")
_LEFT_OUT = frozenset({"note", "div", "xref", "caption", "remark", "prolog", "media"})
_NUMBERED = (*BIBLE_BOOKS, "Jdt", "Wis", "Tob", "Sir", "Bar", "1Macc", "2Macc", "AddDan", "AddEsth", "PrMan")


def read_zefania(root: Element, name: str) -> Reading:
    verses = Collector(name)
    for book in _within(root, _BOOKS):
        _start_book(book, verses)
        for chapter in _within(book, _CHAPTERS):
            verses.start_chapter(_attribute(chapter, "cnumber", "number", "n", "id"), line_of(chapter))
            for verse in _within(chapter, _VERSES):
                number, last = _attribute(verse, "vnumber", "number", "n", "id"), _attribute(verse, "enumber")
                verses.start_verse(f"{number}-{last}" if last else number + verse.get("aix", ""), line_of(verse))
                _add_text(verse, verses, ())
    return verses.finish()


def _within(parent: Element, tags: tuple[str, ...]) -> list[Element]:
    found = []
    for child in parent:
        found += [child] if local_name(child.tag).lower() in tags else _within(child, tags)
    return found


def _attribute(element: Element, *names: str) -> str:
    return next(filter(None, map(element.get, names)), "").strip()


def _start_book(book: Element, verses: Collector) -> None:
    """The 66 go by their numbers, whatever their names. Editions number the rest variously, so there a name leads."""
    number, name = _attribute(book, "bnumber", "number"), _attribute(book, "bname", "name", "n", "id")
    place = int(number) if number.isdecimal() and len(number) < 5 else 0
    by_number = _NUMBERED[place - 1] if 0 < place <= len(_NUMBERED) else None
    code = by_number if by_number in BIBLE_BOOKS else book_id(name) or by_number or name or (place and f"Book{place}")
    if not code:
        raise InputError(f"{verses.place(line_of(book))}: a book has no number and no name. Give it a bnumber.")
    verses.start_book(code)
    verses.declare(name)
    verses.declare(_attribute(book, "bsname"))


def _add_text(element: Element, verses: Collector, numbers: tuple[str, ...]) -> None:
    tag = local_name(element.tag).lower()
    if tag in _LEFT_OUT or tag == "br":
        verses.add(BREAK if tag == "br" else NOTE)
        return
    if tag in ("gr", "gram"):
        numbers = strongs_numbers(element.get("str", ""), verses.book)
    verses.add((element.text or "", numbers))
    for child in element:
        _add_text(child, verses, numbers)
        verses.add((child.tail or "", numbers))
