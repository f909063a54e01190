"""Writes tagged verses as JSON Lines, OSIS or USFM."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from itertools import groupby
from xml.sax.saxutils import escape, quoteattr

from ...scripture.books import USFM_CODES, book_name
from ...scripture.canon import Canon, label
from ...scripture.errors import InputError
from .tags import Span, Tagged

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_NOT_USFM = re.compile(r"\\|~|//")
USFM_CODE = {book: code for code, book in USFM_CODES.items()}


def json_lines(tagged: Tagged) -> str:
    """`confidence` has a list for each span, with a figure for each of its numbers."""
    lines = (
        {"id": verse, "spans": [span[:2] for span in spans], "confidence": [span.confidence for span in spans]}
        for verse, spans in tagged.items()
    )
    return "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines)


def osis(tagged: Tagged, name: str, language: str = "und") -> str:
    work = quoteattr(re.sub(r"\W", "_", name))
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<osis xmlns="http://www.bibletechnologies.net/2003/OSIS/namespace">',
        f'<osisText osisIDWork={work} osisRefWork="Bible" xml:lang={quoteattr(language)}>',
        f"<header><work osisWork={work}><title>{escape(name)}</title><refSystem>Bible.KJV</refSystem></work>",
        '<work osisWork="strong"><refSystem>Dict.Strongs</refSystem></work></header>',
    ]
    for book, chapters in _books(tagged):
        lines.append(f'<div type="book" osisID={quoteattr(book)}>')
        for chapter, verses in chapters:
            lines.append(f"<chapter osisID={quoteattr(chapter)}>")
            lines += (f"<verse osisID={quoteattr(v)}>{_marked(tagged, v, _osis_span)}</verse>" for v in verses)
            lines.append("</chapter>")
        lines.append("</div>")
    return "\n".join([*lines, "</osisText>", "</osis>", ""])


def usfm(tagged: Tagged) -> dict[str, str]:
    """The text of each book, by its code."""
    books = {}
    for book, chapters in _books(tagged):
        lines = [f"\\id {USFM_CODE[book]}", "\\usfm 3.0", "\\ide UTF-8", f"\\h {book_name(book)}"]
        for chapter, verses in chapters:
            lines += [f"\\c {chapter.rpartition('.')[2]}", "\\p"]
            lines += (f"\\v {verse.rpartition('.')[2]} {_marked(tagged, verse, _usfm_span)}" for verse in verses)
        books[USFM_CODE[book]] = "\n".join([*lines, ""])
    return books


def check_writable(texts: Mapping[str, str], format: str) -> None:
    """Refuses a text that the format could not give back exactly."""
    for verse, text in texts.items() if format != "jsonl" else ():
        if found := (_NOT_USFM if format == "usfm" else _NOT_XML).search(text):
            raise InputError(
                f"{label(verse)} has {found[0]!r}, which {format.upper()} can't hold. Write .jsonl instead."
            )
        if format == "usfm" and (book := verse.partition(".")[0]) not in USFM_CODE:
            raise InputError(f"USFM has no code for {book_name(book)}. Write .jsonl or .osis.xml instead.")


def _books(tagged: Tagged) -> Iterator[tuple[str, Iterator[tuple[str, Iterator[str]]]]]:
    for book, verses in groupby(Canon.of(tagged).ids, lambda verse: verse.partition(".")[0]):
        yield book, groupby(verses, lambda verse: verse.rpartition(".")[0])


def _marked(tagged: Tagged, verse: str, mark: Callable[[Span], str]) -> str:
    return "".join(map(mark, tagged[verse]))


def _osis_span(span: Span) -> str:
    lemma = " ".join(f"strong:{number}" for number in span.numbers)
    text = escape(span.text).replace("&amp;", "<seg>&amp;</seg>")  # osis2mod swallows the space after a bare one
    return f'<w lemma="{lemma}">{text}</w>' if lemma else text


def _usfm_span(span: Span) -> str:
    """A bar would end the word, and a space at its start would be taken for the marker's, so both stay outside."""
    if not span.numbers:
        return span.text
    numbers = ",".join(span.numbers)
    return re.sub(r"[^|\s](?:[^|]*[^|\s])?", lambda words: f'\\w {words[0]}|strong="{numbers}"\\w*', span.text)
