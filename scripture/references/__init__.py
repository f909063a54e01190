"""Finds references as people write them, and takes them out of a text."""

from typing import TYPE_CHECKING, Any

from ..canon import Canon
from .numerals import ANCHOR
from .reference import Reference
from .stripping import remove_printed, strip_references

if TYPE_CHECKING:
    from .finder import ReferenceFinder

__all__ = ["Reference", "ReferenceFinder", "find_passages", "find_references", "remove_printed", "strip_references"]


def find_references(text: str, canon: Canon | None = None) -> list[Reference]:
    """Every reference in `text`, in order. "Verse 5" continues the chapter that was named last."""
    if not ANCHOR.search(text) and not (canon and canon.labels):
        return []
    from .finder import ReferenceFinder  # most queries hold no number, and need not compile its patterns

    return ReferenceFinder(canon, in_document=False).find(text)


def find_passages(text: str, canon: Canon | None = None) -> list[str]:
    """The OSIS passages that `text` names."""
    return [passage for reference in find_references(text, canon) for passage in reference.passages]


def __getattr__(name: str) -> Any:
    if name != "ReferenceFinder":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from .finder import ReferenceFinder

    return ReferenceFinder
