"""Reads a text into a query: its terms, its vectors, and the references that it already cites."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ..indexer.profile import Profile
from ..indexer.views import Vector
from ..indexer.words import QUOTED, modernize
from ..scripture.books import book_named
from ..scripture.references import Reference, find_references, strip_references

_CAPITALIZED = re.compile(r"\b(?:[1-4] )?[A-Z][a-z]{2,}\b")


@dataclass(frozen=True)
class Draft:
    """A text, with its references set apart: the ranker must not learn to read them."""

    printed: str
    text: str
    references: tuple[Reference, ...] = ()

    @property
    def encoded_text(self) -> str:
        return modernize(self.text)


@dataclass(frozen=True)
class Query:
    draft: Draft
    words: list[str]
    terms: np.ndarray
    sentence: np.ndarray | None
    vectors: Mapping[str, Vector]

    @property
    def has_meaning(self) -> bool:
        """Whether an encoder read it."""
        return self.sentence is not None

    @property
    def quoted_share(self) -> float:
        return sum(map(len, QUOTED.findall(self.draft.text))) / max(1, len(self.draft.text))

    @property
    def named_books(self) -> set[str]:
        """The books that the text speaks of without citing them: "Isaiah wrote", "to the Corinthians"."""
        names = set(_CAPITALIZED.findall(self.draft.text))
        forms = {f"{number}{name}" for name in names for number in ("", "1 ", "2 ", "3 ")}
        return {book.id for book in map(book_named, forms) if book}


def read_draft(text: str, profile: Profile) -> Draft:
    references = find_references(text, profile.canon)
    return Draft(text, strip_references(text, references), tuple(references))


def make_query(draft: Draft, sentence: np.ndarray | None, profile: Profile) -> Query:
    """`sentence` is the encoder's vector of `draft.encoded_text`, if there is an encoder."""
    words = profile.analyzer.words(draft.text)
    terms = profile.analyzer.terms_of(words)
    return Query(draft, words, terms, sentence, profile.ranker_vectors(terms, words, sentence))
