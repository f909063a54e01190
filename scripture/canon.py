"""An ordered set of verses. Verses are row numbers inside the program, and OSIS ids at its edges."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property

import numpy as np

from .books import BOOKS, GROUPS, OTHER_BOOKS, book_name, books_named, name_key
from .errors import InputError, unknown

Names = Mapping[str, Sequence[str]]
Labels = Mapping[str, str]


class Canon:
    def __init__(self, ids: Iterable[str], names: Names | None = None, labels: Labels | None = None) -> None:
        """`ids` are in reading order; `Canon.of` sorts them.

        `names` are what the texts call their books, and `labels` the ids that a table gave its passages.
        """
        self.ids = list(ids)
        self.names, self.labels = dict(names or {}), dict(labels or {})
        self.row = {verse: row for row, verse in enumerate(self.ids)}
        self._chapter_rows: dict[str, range] = {}
        start = 0
        chapters = [verse.rpartition(".")[0] for verse in self.ids]
        for row, chapter in enumerate(chapters, 1):
            if row == len(chapters) or chapters[row] != chapter:
                self._chapter_rows[chapter] = range(start, row)
                start = row
        self.chapters = list(self._chapter_rows)
        self.books = list(dict.fromkeys(chapter.partition(".")[0] for chapter in self.chapters))

    @classmethod
    def of(cls, ids: Iterable[str], names: Names | None = None, labels: Labels | None = None) -> "Canon":
        """The canon of these verses. Books from outside the Standard Works come last, as they were met."""
        parts = [verse.split(".") for verse in dict.fromkeys(ids)]
        place = {book: n for n, book in enumerate(dict.fromkeys([*BOOKS, *(part[0] for part in parts)]))}
        parts.sort(key=lambda part: (place[part[0]], int(part[1]), int(part[2])))
        return cls((".".join(part) for part in parts), names, labels)

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def chapter_of(self) -> np.ndarray:
        """For each verse, its place in `chapters`."""
        return np.repeat(np.arange(len(self.chapters)), [len(rows) for rows in self._chapter_rows.values()])

    @cached_property
    def book_of_chapter(self) -> np.ndarray:
        place = {book: number for number, book in enumerate(self.books)}
        return np.array([place[chapter.partition(".")[0]] for chapter in self.chapters])

    @cached_property
    def book_of(self) -> np.ndarray:
        """For each verse, its place in `books`."""
        return self.book_of_chapter[self.chapter_of]

    @cached_property
    def declared(self) -> dict[str, str]:
        """The book for each name that only this canon knows, by `name_key`."""
        own = {book: [book] for book in self.books if book not in BOOKS and book not in OTHER_BOOKS}
        pairs = [(name, book) for names in (own, self.names) for book in names for name in names[book]]
        return {name_key(name): book for name, book in reversed(pairs) if name_key(name)}

    @cached_property
    def labelled(self) -> dict[str, str]:
        """The verse for each id that a table gave, in lower case."""
        return {own.casefold(): verse for verse, own in self.labels.items()}

    def declared_book(self, name: str) -> str | None:
        return self.declared.get(name_key(name))

    def book_name(self, book: str) -> str:
        known = book in BOOKS or book in OTHER_BOOKS
        return book_name(book) if known or not self.names.get(book) else self.names[book][0]

    def label(self, passage: str) -> str:
        """A passage as people write it. A work that is no Bible goes by its title, or by its own ids."""
        ends = passage.split("-")
        if all(end in self.labels for end in ends):
            return "–".join(self.labels[end] for end in ends)
        book = passage.partition(".")[0]
        return label(passage).replace(book_name(book), self.book_name(book), 1)

    def span(self, name: str) -> range | None:
        """The rows of one verse or one chapter."""
        row = self.row.get(name)
        return self._chapter_rows.get(name) if row is None else range(row, row + 1)

    def rows(self, passage: str) -> list[int]:
        """The verses of an OSIS passage, or of several joined by commas. A part outside the canon gives none."""
        found: list[int] = []
        for part in passage.split(","):
            start, _, end = part.strip().partition("-")
            first, last = self.span(start), self.span(end or start)
            if first and last:
                found += range(first.start, last.stop)
        return found

    def passage(self, first: int, last: int) -> str:
        return self.ids[first] if first == last else f"{self.ids[first]}-{self.ids[last]}"

    def in_books(self, books: Sequence[str] | None) -> np.ndarray:
        """Marks the verses of `books`, or all verses for None."""
        return np.ones(len(self), dtype=bool) if books is None else np.isin(self.books, books)[self.book_of]

    def select_books(self, within: Sequence[str] = (), without: Sequence[str] = ()) -> tuple[str, ...] | None:
        """The books that two lists of books, testaments and volumes leave; None where they leave all."""
        kept = (self._books_named(within) or set(self.books)) - self._books_named(without)
        if not kept:
            raise InputError("The filters leave no book to search. Widen --in, or narrow --not-in.")
        return None if len(kept) == len(self.books) else tuple(book for book in self.books if book in kept)

    def _books_named(self, names: Sequence[str]) -> set[str]:
        found: set[str] = set()
        for name in filter(None, (part.strip() for text in names for part in text.split(","))):
            declared = [self.declared[name_key(name)]] if name_key(name) in self.declared else []
            books = [name] if name in self.books else declared or books_named(name)
            if not books:
                groups = [group[0] for group in GROUPS]
                hint = f"Name a book, or one of: {', '.join(groups)}."
                raise unknown("book", name, [*map(self.book_name, self.books), *groups], hint)
            if set(books).isdisjoint(self.books):
                hint = "Try --library lds." if books[0] in BOOKS and not BOOKS[books[0]].in_bible else "Leave it out."
                raise InputError(f"This library does not hold {name}. {hint}")
            found.update(set(books) & set(self.books))
        return found


@cache
def standard_canon() -> Canon:
    """The 41,995 verses of the Standard Works. The first 31,102 are the Bible's, as the KJV numbers them."""
    return Canon(
        f"{book.id}.{chapter}.{verse}"
        for book in BOOKS.values()
        for chapter, length in enumerate(book.chapter_lengths, 1)
        for verse in range(1, length + 1)
    )


def label(passage: str) -> str:
    """An OSIS passage as people write it: `Phil.4.6-Phil.4.7` is Philippians 4:6–7."""
    start, _, end = passage.partition("-")
    first, last = start.split("."), (end or start).split(".")
    one_psalm = first[0] == "Ps" and first[:2] == last[:2]
    head = f"{'Psalm' if one_psalm else book_name(first[0])} {':'.join(first[1:])}"
    if first == last:
        return head
    if first[0] != last[0]:
        return f"{head}–{label(end)}"
    return f"{head}–{':'.join(last[2:] if first[1] == last[1] and len(last) > 2 else last[1:])}"
