"""Finds the book's name that stands before a number."""

import re
from functools import cache, lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ..books import BOOKS, ENGLISH_NAMES, book_id, book_spellings, name_key
from ..canon import Canon

# Accents that are stored apart from their letters, and the vowel signs of Hebrew, Arabic and the scripts of India.
_LETTERS = r"(?:[^\W\d_]|[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0980-\u0dff])+"
# These two read a text backwards.
_LAST_WORD = re.compile(rf"([\s.,(]{{0,6}}|[—–])({_LETTERS})")
_EARLIER_WORD = re.compile(rf"[^\S\n]{{0,2}}\n?[ .—–’'-]{{0,3}}(&|[^\W\d_]{{0,3}}\d(?!\d)|{_LETTERS})")
_NUMBERED = re.compile(r"[1-5]\.?\s?[^\W\d_]+(?: Mose)?")
_LISTED = re.compile(r"\d\.\s+")
_FULL_NAME = r"(?:(?:[1-4]|First|Second|Third) )?[A-Z][a-z]{2,}(?: of S[a-z]+)?"
_CAPITALIZED = re.compile(rf"\b({_FULL_NAME})\b")
_AS_A_BOOK = re.compile(rf"\b(?:[Ii]n|on|from|through|(?:[Bb]ook|[Gg]ospel) of) ({_FULL_NAME})\b(?![’'])")
_AROUND_A_NAME = re.compile(
    r"\b(?:the|of|on|to|in|an?|according|books?|letters?|epistles?|gospel|notes|commentary|study|introduction|outline"
    r"|overview|sermons?|paul[’']s|st|saint)\b|\W",
    re.I,
)
_LINKS = (" of ", " to ", " the ", " de ", " los ", " aux ", " aos ")
_RANK_OF = re.compile(
    r"\b(\w{1,9})\s(?:(?:epistle|letter|book|carta|ep[ií]stola|libro|livro|épître|lettre|livre)\s"
    r"(?:of|to(?: the)?|de|a los|aos|aux)|de)\s$",
    re.I,
)
_LONGEST = 64
_declared_endings: WeakKeyDictionary[Canon, frozenset[str]] = WeakKeyDictionary()


class Word(NamedTuple):
    """The word before a number, and the gap between them."""

    start: int
    text: str
    gap: str


class Name(NamedTuple):
    book: str
    start: int
    text: str
    gap: str

    @property
    def is_english(self) -> bool:
        return name_key(self.text) in _english()


def word_before(text: str, left: int, right: int) -> Word | None:
    found = _LAST_WORD.match(text[max(left, right - _LONGEST) : right][::-1])
    return Word(right - found.end(), found[2][::-1], found[1][::-1]) if found else None


def name_ending_in(word: Word, text: str, left: int, canon: Canon) -> Name | None:
    """The longest name whose last word is `word`."""
    start, end, longest = word.start, word.start + len(word.text), None
    endings, declared = _endings_of(canon), canon.declared
    spelled, key = word.text, name_key(word.text)
    if key not in endings:
        return _unspaced_name(word, canon) if declared and not key.isascii() else None
    if text.endswith(_LINKS, 0, start) and (rank := _RANK_OF.search(text, max(left, start - _LONGEST), start)):
        book = _book_id(f"{rank[1]} {spelled}")
        longest = Name(book, rank.start(), text[rank.start() : end], word.gap) if book else None
    backwards, cursor = text[max(left, start - _LONGEST) : start][::-1], 0
    while not longest or longest.start >= start:
        # "1. John 3:16" is an item of a list; "1. Johannes 3,16" is the first letter.
        is_listed = longest and longest.is_english and _LISTED.fullmatch(text, start, longest.start)
        if not is_listed and (book := declared.get(key) or _book_id(spelled)):
            longest = Name(book, start, spelled, word.gap)
        earlier = _EARLIER_WORD.match(backwards, cursor) if key in endings else None
        if not earlier:
            break
        cursor = earlier.end()
        start = word.start - cursor
        spelled = text[start:end]
        key = name_key(spelled)
    return longest


def starts_numbered_book(text: str, position: int) -> re.Match[str] | None:
    name = _NUMBERED.match(text, position)
    return name if name and _book_id(name[0]) else None


def last_mention(text: str, left: int, right: int, as_a_book: bool) -> str | None:
    """The last book that the text names without citing it. `as_a_book` takes "in John", and not "John said"."""
    names = (_AS_A_BOOK if as_a_book else _CAPITALIZED).findall(text, left, right)
    return next(filter(None, (_full_names().get(name_key(name)) for name in reversed(names))), None)


def subject_of(title: str) -> str | None:
    """The book that a title is about: "Peter, First Letter of", "Grace in Romans", but not "The Mark of the Beast"."""
    words = _AROUND_A_NAME.sub(" ", title[: 2 * _LONGEST]).split()
    names = (" ".join(words), " ".join(words[::-1]), " of ".join(words), f"1 {' '.join(words)}")
    # "The Letters of John" are not his Gospel.
    named = (_full_names().get(name_key(name)) for name in (names[::-1] if "letter" in title.lower() else names))
    return next(filter(None, named), None) or last_mention(title, 0, len(title), as_a_book=True)


def _unspaced_name(word: Word, canon: Canon) -> Name | None:
    """Chinese and Japanese put no space before a name."""
    for cut in range(max(1, len(word.text) - 10), len(word.text) - 1):
        if word.text[cut] >= "\u2e80" and (book := canon.declared.get(name_key(word.text[cut:]))):
            return Name(book, word.start + cut, word.text[cut:], word.gap)
    return None


_book_id = lru_cache(maxsize=1 << 14)(book_id)


@cache
def _english() -> frozenset[str]:
    return frozenset(map(name_key, ENGLISH_NAMES))


@cache
def _full_names() -> dict[str, str]:
    return {name_key(book.name): book.id for book in BOOKS.values() if book.in_bible} | {"psalm": "Ps"}


@cache
def _endings() -> frozenset[str]:
    return frozenset(key[cut:] for name, _ in book_spellings() for key in [name_key(name)] for cut in range(len(key)))


def _endings_of(canon: Canon) -> frozenset[str]:
    """Every tail of every name's key, so that the search backwards can stop at the first word that fits none."""
    if not canon.declared:
        return _endings()
    if canon not in _declared_endings:
        _declared_endings[canon] = _endings() | {key[cut:] for key in canon.declared for cut in range(len(key))}
    return _declared_endings[canon]
