"""Finds references as people write them, and takes them out of a text."""

from ..canon import Canon
from .finder import ReferenceFinder
from .reference import Reference
from .stripping import remove_printed, strip_references

__all__ = ["Reference", "ReferenceFinder", "find_passages", "find_references", "remove_printed", "strip_references"]


def find_references(text: str, canon: Canon | None = None) -> list[Reference]:
    """Every reference in `text`, in order. "Verse 5" continues the chapter that was named last."""
    return ReferenceFinder(canon, in_document=False).find(text)


def find_passages(text: str, canon: Canon | None = None) -> list[str]:
    """The OSIS passages that `text` names."""
    return [passage for reference in find_references(text, canon) for passage in reference.passages]
