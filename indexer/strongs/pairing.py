"""Reads the text to tag, and pairs its verses with the source's by their numbers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ...scripture.bibles import read_bible
from ...scripture.books import book_name
from ...scripture.canon import Canon, label, standard_canon
from ...scripture.errors import InputError
from ...scripture.packaged import packaged_verses
from ...scripture.translations import is_packaged, split_name
from .tags import WORD, Source, SourceWord

_MOST_WORDS = 1000
"""In one verse. The HMM's work grows with the cube of this."""


@dataclass(frozen=True)
class Texts:
    name: str
    verses: dict[str, str]
    bridges: dict[str, str]
    """As in `Bible`."""
    moved: frozenset[str] = frozenset()
    """Verses with Hebrew or Greek numbers that mean another verse in the KJV, and so in the source."""
    notes: tuple[str, ...] = ()

    @property
    def books(self) -> list[str]:
        return list(dict.fromkeys(verse.partition(".")[0] for verse in self.verses))

    def within(self, names: Sequence[str]) -> "Texts":
        """Only the books and testaments that are named."""
        books = named_books(self.verses, names)
        return replace(self, verses={v: text for v, text in self.verses.items() if v.partition(".")[0] in books})


@dataclass(frozen=True)
class Pairing:
    source: Source
    """With the words of bridged verses joined."""
    shared: list[str]
    not_in_source: tuple[str, ...]
    not_in_text: tuple[str, ...]
    misnumbered: tuple[str, ...]


def named_books(verses: Iterable[str], names: Sequence[str]) -> set[str]:
    """The books of these verses that `names` stand for, or all of them for no names."""
    canon = Canon.of(verses)
    try:
        return set(canon.select_books(names) or canon.books)
    except InputError as error:
        raise InputError(str(error).replace("This library", "The text")) from None


def read_texts(given: str | Path, renumber: bool) -> Texts:
    name, path = split_name(given)
    if is_packaged(path):
        return Texts(name, packaged_verses(str(path).lower()), {})
    bible = read_bible(path, renumber)
    moved: frozenset[str] = frozenset()
    if not renumber and not bible.verses.keys() <= standard_canon().row.keys():
        standard = read_bible(path).verses
        moved = frozenset(verse for verse, text in bible.verses.items() if standard.get(verse) != text)
    return Texts(name, bible.verses, bible.bridges, moved, bible.notes)


def pair(texts: Texts, source: Source) -> Pairing:
    joined: dict[str, list[SourceWord]] = {verse: list(words) for verse, words in source.items()}
    for verse, holder in texts.bridges.items():
        if holder in joined:
            joined[holder] += joined.pop(verse, [])
    # A source that keeps such numbers itself may well agree with the text.
    alike = {verse.partition(".")[0] for verse in source.keys() - standard_canon().row.keys()}
    moved = {verse for verse in texts.moved & texts.verses.keys() if verse.partition(".")[0] not in alike}
    shared = [verse for verse in texts.verses if verse in joined and verse not in moved]
    if not shared:
        raise InputError(
            f"The text and the source share no verse: the text has {_extent(texts.books)}, and the source "
            f"{_extent(Canon.of(source).books)}. Give a Greek source, such as tr, for the New Testament, and a "
            "Hebrew one, such as wlc, for the Old, with the same verse numbers as the text."
        )
    lengths = {verse: len(WORD.findall(texts.verses[verse])) for verse in shared}
    if long := [verse for verse in shared if max(lengths[verse], len(joined[verse])) > _MOST_WORDS]:
        raise InputError(f"{label(long[0])} has over {_MOST_WORDS:,} words. Check that the file marks each verse.")
    books = set(texts.books)
    return Pairing(
        joined,
        [verse for verse in shared if lengths[verse]],
        tuple(verse for verse in texts.verses if verse not in joined and verse not in moved),
        tuple(verse for verse in joined if verse not in texts.verses and verse.partition(".")[0] in books),
        tuple(moved),
    )


def testaments(source: Source) -> dict[str, set[str]]:
    """The Hebrew (H) and the Greek (G) verses. They share no numbers, so each is learned by itself."""
    verses: dict[str, set[str]] = {}
    for verse, words in source.items():
        verses.setdefault(next(word.number[0] for word in words if word.number), set()).add(verse)
    return verses


def _extent(books: list[str]) -> str:
    names = [book_name(book) for book in books]
    return f"{names[0]} to {names[-1]}" if len(names) > 2 else " and ".join(names) or "none of those books"
