"""What the API returns."""

from dataclasses import asdict, dataclass
from typing import Any

from ..ranker.explanation import Explanation


@dataclass(frozen=True)
class Verse:
    id: str
    text: str
    translation: str
    """Not the one asked for, where that one lacks the verse."""


@dataclass(frozen=True)
class Passage:
    id: str
    """In OSIS: `Phil.4.6-Phil.4.7`."""
    reference: str
    """As people write it: Philippians 4:6–7."""
    text: str
    translation: str
    verses: tuple[Verse, ...]

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class Result(Passage):
    score: float
    """Orders the results of one query, and means nothing beyond it."""
    weak: bool = False
    parallels: tuple[Passage, ...] = ()
    explanation: Explanation | None = None


@dataclass(frozen=True)
class Recommendation:
    results: tuple[Result, ...]
    library: str
    method: str
    weak: bool = False
    """True where the text is far from all that the library knows: off-topic, or gibberish."""
    cited: tuple[str, ...] = ()
    """The passages that the text already cites."""
    passages: tuple[Passage, ...] = ()
    """For a bare reference, the passages that it names. The results are then what is related to them."""
    notices: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return asdict(self)
