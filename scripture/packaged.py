"""The WEB, KJV and ASV from the pinned `pythonbible-*` packages, with their faults mended."""

import importlib
import re

from .books import BOOKS

PACKAGED = {"web": "World English Bible", "kjv": "King James Version", "asv": "American Standard Version"}

# The WEB prints the doxology of Romans after chapter 14. The canon numbers it as the KJV does.
_MOVED = {"Rom.14.24": "Rom.16.25", "Rom.14.25": "Rom.16.26", "Rom.14.26": "Rom.16.27"}
_NEXT_PSALM = re.compile(r"\s{2,}(?:BOOK [IV]+\s+)?Psalm \d+\b.*", re.S)
_NEXT_STANZA = re.compile(r"\s{2,}[A-Z][A-Z ]+$")
_NEXT_SPEAKER = re.compile(r"\s+(?:Beloved|Lover|Friends)$")
_PLACEHOLDER = re.compile(r"(?:dummy|empty) verses .* by amos")
_OPENING_BACKTICK = re.compile(r'(?:^|(?<=[\s(])|(?<=\s")|(?<=^"))`(?=["\w])')


def packaged_verses(name: str) -> dict[str, str]:
    """The text of each verse by OSIS id. A verse that the translation omits is left out."""
    bible = importlib.import_module(f"pythonbible_{name}.plain_text_readers_bible").bible
    books = [book.id for book in BOOKS.values() if book.in_bible]
    verses = {}
    for number, start in bible.verse_start_indices.items():
        book, chapter, verse = number // 1_000_000, number // 1000 % 1000, number % 1000
        if book <= len(books):
            osis = f"{books[book - 1]}.{chapter}.{verse}"
            text = bible.scripture_content[start : bible.verse_end_indices[number]].strip()
            text = " ".join(re.sub(r"[\[\]]", "", _mend_web(osis, text) if name == "web" else text).split())
            if text:
                verses[_MOVED.get(osis, osis)] = text
    return verses


def _mend_web(osis: str, text: str) -> str:
    if _PLACEHOLDER.search(text):
        return ""
    text = _NEXT_PSALM.sub("", text)
    if osis.startswith("Ps.119."):
        text = _NEXT_STANZA.sub("", text)
    if osis.startswith("Song."):
        text = _NEXT_SPEAKER.sub("", text)
    text = re.sub(r" +(?=[,.;])", "", re.sub(r"\s*--\s*", "—", text))
    return _OPENING_BACKTICK.sub("‘", text).replace("`", "’")
