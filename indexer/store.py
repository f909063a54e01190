"""What the ranker asks of a store. There are two: embedded, and OpenSearch."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from ..scripture.errors import LibraryError
from .profile import Profile
from .views import Level, Vector

Books = tuple[str, ...] | None
"""The books to search, or None for all."""


class ReplacedError(LibraryError):
    """The store now serves another build of the library. Open it again, and ask again."""


@dataclass(frozen=True)
class Hits:
    """The rows of a view that are nearest to a query, best first."""

    rows: np.ndarray
    scores: np.ndarray
    cites: Sequence[tuple[np.ndarray, np.ndarray]] = ()
    """For voters: the verses that each one cites, and their weights."""


@dataclass(frozen=True)
class Voter:
    """A citing paragraph, or a topic. Only a library built by `index` has a paragraph's text."""

    title: str
    source: str
    author: str = ""
    year: int | None = None
    text: str = ""


class Search(Protocol):
    """One query's dealings with a store. Each call is one round trip."""

    def nearest(self, counts: Mapping[str, int]) -> dict[str, Hits]:
        """So many best rows of each view, among those that score above zero and lie in, or cite, the books."""
        ...

    def score(self, rows: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
        """The scores of the given rows in each view."""
        ...

    def shared_terms(self, view: str, rows: np.ndarray) -> list[dict[int, float]]:
        """For each row of a sparse view, its weight for each term that it shares with the query."""
        ...


class Store(Protocol):
    """One build of one library."""

    @property
    def profile(self) -> Profile: ...

    def search(self, vectors: Mapping[str, Vector], books: Books = None) -> Search:
        """`vectors` holds the query in each space."""
        ...

    def nearest_each(self, view: str, vectors: Sequence[Vector], count: int, books: Books = None) -> list[Hits]:
        """The best verses of one view for many queries at once."""
        ...

    def texts(self, rows: Sequence[int]) -> list[dict[str, str]]:
        """Each verse's text in the translations that have it."""
        ...

    def citing(self, level: Level, rows: Sequence[int]) -> Hits:
        """The voters that cite any of these verses, by the weight that they give them."""
        ...

    def voters(self, level: Level, rows: Sequence[int]) -> list[Voter]: ...
