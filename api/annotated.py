"""What `annotate` and `where` return."""

from dataclasses import asdict, dataclass
from typing import Any

from ..scripture.documents import Document
from .results import Passage, Result


@dataclass(frozen=True)
class _Paragraph:
    paragraph: int
    """An index into the document's blocks."""
    last_paragraph: int
    """A later one, where several short lines were read together."""
    heading: str
    """The nearest above it."""
    text: str


@dataclass(frozen=True)
class Suggestions(_Paragraph):
    results: tuple[Result, ...]


@dataclass(frozen=True)
class Annotation:
    document: Document
    paragraphs: tuple[Suggestions, ...]
    library: str
    cited: tuple[str, ...] = ()
    """The passages that the draft already cites."""
    notices: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return {
            "title": self.document.title,
            "paragraphs": [asdict(each) for each in self.paragraphs],
            "library": self.library,
            "cited": list(self.cited),
            "notices": list(self.notices),
        }


@dataclass(frozen=True)
class Place(_Paragraph):
    score: float
    """Orders the paragraphs of one draft, and means nothing beyond it."""
    rank: int | None
    """The passage's place among the verses for this paragraph, if it is in the first hundred."""
    weak: bool
    cited: bool
    """Whether the paragraph already cites it."""


@dataclass(frozen=True)
class Placing:
    passages: tuple[Passage, ...]
    """What the reference names."""
    results: tuple[Place, ...]
    library: str
    notices: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return asdict(self)
