"""A text as it was read, put together from its files' entries."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass, field

from ..books import BOOKS, OTHER_BOOKS, book_name
from ..errors import InputError
from .entries import DuplicateError, Entry, Reading
from .numbering import renumbered
from .spans import Span

# Formats without bridges print this for the second verse: "joined to the verse above", "see the verse above".
_JOINED_ABOVE = re.compile(r"[（(]?(?:并于上节|併於上節|并入上一节|见上节|見上節)[。）)]*")
# Accents stored apart from their letters. Other text is left alone: normalizing reorders Hebrew's points.
_DECOMPOSED = re.compile(r"[\u0300-\u036f\u1160-\u11ff\u3099\u309a]")
_EXAMPLES = 3


@dataclass(frozen=True)
class Bible:
    verses: dict[str, str]
    """The text of each verse that has one, by three-part id."""
    spans: dict[str, list[Span]] = field(default_factory=dict)
    """Only of verses with Strong's numbers. Joined, the pieces are exactly the verse's text."""
    book_names: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """What the files call their books."""
    labels: dict[str, str] = field(default_factory=dict)
    """For a table with ids of its own, each passage's own id."""
    empty: tuple[str, ...] = ()
    """Verses that the files mark, and give no text."""
    notes: tuple[str, ...] = ()
    """What the user should be told: renumbering, bridges, skipped files."""
    bridges: dict[str, str] = field(default_factory=dict)
    """For each verse that is printed as one with the verse before it, the id that holds their text."""


def assemble(reading: Reading, name: str, renumber: bool) -> Bible:
    entries, notes = _joined(reading.entries), list(reading.notes)
    if renumber:
        entries, changes = renumbered(entries)
        entries, notes = _joined(entries), notes + changes
    bridges = {
        f"{entry.book}.{entry.chapter}.{entry.verse + step}": entry.id
        for entry in entries
        for step in range(1, min(entry.more, 200) + 1)
    }
    verses, spans, last = {}, {}, ""
    for entry in entries:
        text = "".join([text for text, _ in entry.spans])
        if not text.isascii() and _DECOMPOSED.search(text):
            entry.spans = [(unicodedata.normalize("NFC", text), numbers) for text, numbers in entry.spans]
            text = "".join([text for text, _ in entry.spans])
        if last and _JOINED_ABOVE.fullmatch(text):
            bridges[entry.id] = last
        elif text:
            verses[last := entry.id] = text
            if any(numbers for _, numbers in entry.spans):
                spans[last] = entry.spans
    if not verses:
        reasons = " ".join(notes[:_EXAMPLES]) or "It needs a verse's id and its text on each line."
        raise InputError(f"{name} holds no verses. {reasons}")
    bridges = {verse: holder for verse, holder in bridges.items() if verse not in verses and holder in verses}
    empty = tuple(entry.id for entry in entries if entry.id not in verses)
    notes += _listed("Bridged, and kept with the verse before", bridges)
    notes += _listed("Left out for having no text", [verse for verse in empty if verse not in bridges])
    notes += _listed("Not in the KJV's numbering, and kept as numbered", [e.id for e in entries if _is_extra(e)])
    books = dict.fromkeys(verse.partition(".")[0] for verse in verses)
    if not books.keys().isdisjoint(BOOKS):
        unknown = [book for book in books if book not in BOOKS and book not in OTHER_BOOKS]
        notes += _listed("Not known as books of the Bible, and kept under their own names", unknown)
        notes += _listed("Books beyond the 66", [book_name(book) for book in books if book in OTHER_BOOKS])
    names = {book: tuple(dict.fromkeys(names)) for book, names in reading.names.items() if book in books and names}
    labels = {entry.id: entry.label for entry in entries if entry.label and entry.id in verses}
    return Bible(verses, spans, names, labels, empty, tuple(notes), bridges)


def _joined(entries: list[Entry]) -> list[Entry]:
    """One entry for each verse. Only the parts of a verse may share an id."""
    by_id: dict[str, Entry] = {}
    for entry in entries:
        first = by_id.setdefault(entry.id, entry)
        if first is entry or not entry.spans:
            continue
        if first.spans and not (first.is_part or entry.is_part):
            raise DuplicateError(
                f"{entry.place}: {entry.id} comes twice; it is also at {first.place}. Keep one of them."
            )
        first.spans = [*first.spans, (" ", ()), *entry.spans] if first.spans else entry.spans
        first.more = max(first.more, entry.more)
    return list(by_id.values())


def _is_extra(entry: Entry) -> bool:
    if not entry.spans or entry.book not in BOOKS:
        return False
    lengths = BOOKS[entry.book].chapter_lengths
    return not (0 < entry.chapter <= len(lengths) and 0 < entry.verse <= lengths[entry.chapter - 1])


def _listed(what: str, items: Collection[str]) -> list[str]:
    rest = f" and {len(items) - _EXAMPLES:,} more" if len(items) > _EXAMPLES else ""
    return [f"{what}: {', '.join(list(items)[:_EXAMPLES])}{rest}."] if items else []
