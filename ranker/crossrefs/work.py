"""The text in which cross-references are sought: one work, or several laid end to end."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...indexer.vectors import Sparse, csr
from ...scripture.canon import Canon
from ...scripture.references import find_passages

_LONGEST_CHAPTER, _SECTION = 200, 20


@dataclass(frozen=True)
class Volume:
    """The passages of one file. None of them is empty."""

    name: str
    canon: Canon
    texts: Sequence[str]

    @cached_property
    def ids(self) -> list[str]:
        """A table's own ids, where it has them."""
        return [self.canon.labels.get(passage, passage) for passage in self.canon.ids]


class Work:
    """Passages are rows. Where two volumes share an id, every id begins with its volume's name: `web:John.3.16`."""

    def __init__(self, volumes: Sequence[Volume]) -> None:
        self.volumes = list(volumes)
        self.texts = [text for volume in volumes for text in volume.texts]
        self.volume_of = np.repeat(np.arange(len(volumes)), [len(volume.canon) for volume in volumes])
        self._starts = np.searchsorted(self.volume_of, np.arange(len(volumes))).tolist()
        clash = len({own for volume in volumes for own in volume.ids}) < len(self.volume_of)
        self._prefixes = [f"{volume.name}:" if clash else "" for volume in volumes]
        self.ids = [prefix + own for prefix, each in zip(self._prefixes, volumes, strict=True) for own in each.ids]
        self.row = {own: row for row, own in enumerate(self.ids)}

    def __len__(self) -> int:
        return len(self.ids)

    def rows(self, passage: str) -> list[int]:
        """The rows of an id, a range of ids, or a reference as people write it. None, if the work lacks it."""
        if passage in self.row:
            return [self.row[passage]]
        for volume, prefix, start in zip(self.volumes, self._prefixes, self._starts, strict=True):
            if passage.startswith(prefix):
                own = passage.removeprefix(prefix)
                if rows := volume.canon.rows(own) or volume.canon.rows(",".join(find_passages(own, volume.canon))):
                    return [start + row for row in rows]
        return []

    def reference(self, row: int) -> str:
        """A passage's name for people."""
        number = self.volume_of[row]
        canon = self.volumes[number].canon
        return f"{self._prefixes[number]} {canon.label(canon.ids[row - self._starts[number]])}".strip()

    def in_books(self, names: Sequence[str]) -> np.ndarray:
        """Marks the passages of some books, testaments and volumes of scripture, or all for no names."""
        ids = dict.fromkeys(passage for volume in self.volumes for passage in volume.canon.ids)
        titles = {book: titles for volume in self.volumes for book, titles in volume.canon.names.items()}
        books = Canon.of(ids, titles).select_books(names) if names else None
        return np.concatenate([volume.canon.in_books(books) for volume in self.volumes])

    @cached_property
    def chapter_of(self) -> np.ndarray:
        return _numbered([volume.canon.chapter_of for volume in self.volumes])

    @cached_property
    def book_of(self) -> np.ndarray:
        return _numbered([volume.canon.book_of for volume in self.volumes])

    @cached_property
    def book_names(self) -> list[str]:
        return [
            f"{prefix} {volume.canon.book_name(book)}".strip()
            for prefix, volume in zip(self._prefixes, self.volumes, strict=True)
            for book in volume.canon.books
        ]

    @cached_property
    def _chapter_edges(self) -> tuple[np.ndarray, np.ndarray]:
        chapters = self.chapter_of
        return np.searchsorted(chapters, chapters), np.searchsorted(chapters, chapters, side="right")

    @cached_property
    def _section_length(self) -> np.ndarray:
        start, stop = self._chapter_edges
        whole = (stop - start <= _LONGEST_CHAPTER) & (stop - start < len(self))
        return np.where(whole, stop - start, np.clip((stop - start) // 10, 1, _SECTION))

    @cached_property
    def section_of(self) -> np.ndarray:
        """A section is a chapter, or a piece of one that is very long or is the whole work."""
        places = np.arange(len(self)) - self._chapter_edges[0]
        return np.cumsum(places % self._section_length == 0) - 1

    @cached_property
    def surroundings(self) -> tuple[np.ndarray, np.ndarray]:
        """For each passage, the start and the stop of the rows that its reader has in view already."""
        (start, stop), rows = self._chapter_edges, np.arange(len(self))
        return np.maximum(start, rows - self._section_length + 1), np.minimum(stop, rows + self._section_length)

    def apart(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        """Marks the pairs that lie far enough apart to be cross-references."""
        start, stop = self.surroundings
        return (right < start[left]) | (right >= stop[left])

    def windows(self, reach: int) -> Sparse:
        """Passages by passages: each one, and so many on either side of it in its section."""
        rows = np.repeat(np.arange(len(self)), 2 * reach + 1)
        others = rows + np.tile(np.arange(-reach, reach + 1), len(self))
        inside = (others >= 0) & (others < len(self))
        inside[inside] = self.section_of[others[inside]] == self.section_of[rows[inside]]
        return csr(1, rows[inside], others[inside], (len(self), len(self)))

    @cached_property
    def sections(self) -> Sparse:
        """Sections by passages."""
        return csr(1, self.section_of, np.arange(len(self)), (int(self.section_of[-1]) + 1, len(self)))


def _numbered(groups: Sequence[np.ndarray]) -> np.ndarray:
    """Each volume's group numbers, carried on from those of the volume before it."""
    offsets = np.cumsum([0, *(numbers[-1] + 1 for numbers in groups)])
    return np.concatenate([numbers + offset for numbers, offset in zip(groups, offsets, strict=False)])
