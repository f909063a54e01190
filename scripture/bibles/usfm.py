"""USFM, versions 2 and 3."""

import re

from ..errors import InputError
from .collector import ASIDES, PARAGRAPH_STYLES, Collector, base_style
from .entries import Reading
from .spans import BREAK, NOTE, strongs_numbers

# The space after an opening marker belongs to the marker.
_MARKER = re.compile(r"\\\+?([A-Za-z][A-Za-z0-9]*(?:-[se])?|(?=\*))(?:(\*)|[^\S\n]?)")
_OPENING = re.compile(r"^\s*\\(?:id|c|v)\s", re.M | re.I)
_STRONG = re.compile(r'strong="([^"]*)"')
_CELLS = frozenset({"tc", "th", "tcr", "thr", "tcc", "thc"})


def is_usfm(text: str) -> bool:
    return text.lstrip().startswith("\\") and bool(_OPENING.search(text[:5000]))


def read_usfm(text: str, name: str) -> Reading:
    verses, (before, *parts) = Collector(name), _MARKER.split(text)
    line, aside, aside_line = before.count("\n") + 1, "", 0
    aligned: list[tuple[str, ...]] = []
    for index in range(0, len(parts), 3):
        marker, closes, content = parts[index].lower(), parts[index + 1], parts[index + 2]
        here, line = line, line + content.count("\n")
        if aside:
            if marker in ("v", "c", "id"):
                break
            if (marker == aside and closes) or marker == "esbe":
                aside = ""
                verses.add(NOTE, (_words(content), ()))
            continue
        numbers: tuple[str, ...] = ()
        if closes:
            pass
        elif marker in ASIDES or marker == "esb":
            aside, aside_line = marker, here
            continue
        elif marker in ("id", "c", "v"):
            content = _start(verses, marker, content, here)
        elif base_style(marker) in PARAGRAPH_STYLES:
            verses.start_paragraph(marker)
        elif base_style(marker) in _CELLS:
            verses.add(BREAK)
        elif parts[index + 4 : index + 5] == ["*"]:  # attributes stand only before a closing marker
            content, _, attributes = content.partition("|")
            strong = _STRONG.search(attributes)
            numbers = strongs_numbers(strong[1], verses.book) if strong else ()
            if marker == "zaln-s":
                aligned.append(numbers)
            elif marker == "zaln-e":
                del aligned[-1:]
            elif marker == "w" and aligned:
                numbers = tuple(dict.fromkeys(number for each in aligned for number in each))
        if content:
            verses.add((_words(content), numbers))
    if aside:
        end = "esbe" if aside == "esb" else f"{aside}*"
        raise InputError(f"{verses.place(aside_line)}: \\{aside} is never closed. End it with \\{end}.")
    return verses.finish()


def _start(verses: Collector, marker: str, content: str, line: int) -> str:
    """Starts a book, a chapter or a verse, and gives back the text after its number."""
    value, rest, *_ = [*content.split(maxsplit=1), "", ""]
    if marker == "v":
        verses.start_verse(value, line)
        return rest
    if marker == "c":
        verses.start_chapter(value, line)
    else:
        verses.start_book(value)
    return ""


def _words(content: str) -> str:
    return content.replace("~", " ").replace("//", " ")
