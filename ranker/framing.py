"""Reads a request as people put it: "verses about rest in the Gospels" asks for "rest", among four books."""

import re
from dataclasses import replace

from ..indexer.profile import Profile
from ..scripture.books import book_name, books_named
from .query import Draft

_SHORT_REQUEST = 20
_ASKING = re.compile(
    r"^(?:(?:please |can you )?(?:give|show|find)(?: me)? |i (?:need|want) |what(?:'s|’s| is| are) )?"
    r"(?:(?:an?|some|any|the|good|best) )*(?:bible )?(?:verses?|scriptures?|passages?) (?:about|on|for|regarding) ",
    re.I,
)
_SAYING = re.compile(r"^what (?:does|do) (?P<where>.{3,40}?) (?:say|teach) (?:about|on) ", re.I)
_WITHIN = re.compile(r" in (?P<where>(?:(?! in ).){3,40}?)\W*$", re.I)
_TITLE = re.compile(r"(?:the )?((?:book|gospel) of (?!mormon))?(.*)", re.I)
_WHOLE = {"bible", "scripture", "scriptures"}
_PARTS = {
    *("old testament", "new testament", "gospels", "epistles", "pentateuch", "psalm"),
    *("book of mormon", "doctrine and covenants", "d&c", "pearl of great price"),
}
_ALSO_WORDS = {"job", "acts", "numbers", "judges", "revelation", "ether"}


def unframe(draft: Draft, profile: Profile) -> tuple[Draft, tuple[str, ...] | None]:
    """The draft without the words that only ask, and the books that it asks for, if it names some."""
    if len(draft.text.split()) > _SHORT_REQUEST:
        return draft, None
    text, books = _ASKING.sub("", draft.text), ()
    for pattern in (_SAYING, _WITHIN):
        if (found := pattern.search(text)) and (named := _books(found["where"], profile)) is not None:
            text, books = pattern.sub("", text), books or named
    if not profile.analyzer.content_words(text):
        return draft, None
    return replace(draft, text=text), books or None


def _books(where: str, profile: Profile) -> tuple[str, ...] | None:
    """Empty for the whole of scripture, and None for words that name no part of this library."""
    title = _TITLE.fullmatch(where)
    assert title
    name = title[2].lower()
    if name in _WHOLE:
        return ()
    books = tuple(book for book in books_named(name) if book in profile.canon.books)
    # An abbreviation or a kind of book is more often a plain word: "in col", "in wisdom", "in law".
    in_full = name in _PARTS or [book_name(book).lower() for book in books] == [name]
    return books if books and in_full and (name not in _ALSO_WORDS or title[1] or title[2].istitle()) else None
