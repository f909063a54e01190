"""Remembers what was cited last, for a "verse 5" or a "(6:9)" that names no book."""

import re

from .names import Name, last_mention
from .prose import has_other_meaning

_ASIDE = re.compile(r"\b(?:cf|cp|comp|compare|also)\b|; $", re.I)
_ABOUT_A_BOOK = re.compile(r"\b(?:in|books? of|gospel of|parts? of|according to)\s$", re.I)
_SIGNPOSTS = re.compile(r"(?:[\s(;,]|(?:see|also|cf|cp|comp|compare|and|with|especially|esp|e\.g)\b\.?)+", re.I)
_BRACKET_OR_END = re.compile(r"[()]|\. [A-Z]")
_NEAR, _FAR = 40, 200


class Context:
    """A paragraph alone says little of its subject, so only in a document does a book carry past its list."""

    def __init__(self, in_document: bool) -> None:
        self.text, self.cursor = "", 0
        """The paragraph, and where its last reference ends."""
        self.subject: str | None = None
        """The book that the whole document is about."""
        self.last: tuple[str, int] | None = None
        """The book and chapter that were named last."""
        self._main = self.last  # the same, leaving out what is only added for comparison
        self._in_subject = self.last  # the same, in the subject only
        self._in_document, self._searched = in_document, 0
        self._mentioned: str | None = None

    def begin(self, text: str) -> None:
        self.text, self.cursor, self._searched, self._mentioned = text, 0, 0, None

    def remember(self, start: int, book: str, chapter: int) -> None:
        self.last = (book, chapter)
        if book == self.subject:
            self._in_subject = self.last
        if not (self._main and _ASIDE.search(self.text, max(self.cursor, start - 12), start)):
            self._main = self.last

    def chapters(self, start: int) -> list[tuple[str, int]]:
        """The chapters that a bare verse may be in, likeliest first."""
        both = (self.last, self._main) if self.follows_closely(start) else (self._main, self.last)
        if self._in_subject and not self.follows_closely(start) and not self._within(start, _FAR):
            both = (self._in_subject, *both)
        return [each for each in both if each]

    def books(self, start: int, name: Name | None) -> list[str]:
        """The books that a bare chapter may be in, likeliest first. `name` stands just before its bracket."""
        in_list = self._within(start, _NEAR) and _SIGNPOSTS.fullmatch(self.text, self.cursor, start)
        books = [book for book, _ in self.chapters(start)] if self._in_document or in_list else []
        if self.subject and not self.follows_closely(start):
            books.insert(0, self.subject)
        if self._in_document and not self.subject:
            left, self._searched = max(self._searched, self.cursor), start
            if named := last_mention(self.text, left, start, as_a_book=True):
                books.insert(0, named)
            if not self.cursor:
                self._mentioned = last_mention(self.text, left, start, as_a_book=False) or self._mentioned
                books += [self._mentioned] if self._mentioned else []
        if name and not name.text.islower():
            # "Joshua (6:9)" may be the man, in a passage about Zechariah.
            if _ABOUT_A_BOOK.search(self.text, max(0, name.start - 14), name.start) or not (
                self.subject or has_other_meaning(name)
            ):
                books.insert(0, name.book)
            elif self._in_document:
                books.append(name.book)
        return books

    def in_bracket(self, start: int) -> bool:
        left = max(0, start - _FAR)
        return self.text.rfind("(", left, start) > self.text.rfind(")", left, start)

    def follows_closely(self, start: int) -> bool:
        """Whether the last reference is near, with no bracket or sentence's end between."""
        return self._within(start, _NEAR) and not _BRACKET_OR_END.search(self.text, self.cursor, start)

    def _within(self, start: int, distance: int) -> bool:
        return 0 < self.cursor <= start < self.cursor + distance
