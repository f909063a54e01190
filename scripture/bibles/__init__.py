"""Reads a Bible, or any other work, from the files that people have. The format is told from the content."""

from pathlib import Path

from .bible import Bible, assemble
from .spans import Span

__all__ = ["Bible", "Span", "read_bible"]


def read_bible(path: Path, renumber: bool = True) -> Bible:
    """The verses of a file, a folder, a zip or a gzip file.

    Hebrew and Greek verse numbers become the KJV's, by which verses are joined and cited, unless `renumber` is off.
    """
    from .sources import read_source  # a query reads no Bible, and need not load the readers

    return assemble(read_source(path), str(path), renumber)
