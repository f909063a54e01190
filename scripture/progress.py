"""How long work reports its progress, without printing."""

from collections.abc import Callable, Collection, Iterator
from typing import TypeVar

T = TypeVar("T")

Progress = Callable[[str, int, int], None]
"""Called with a step's name, the units done, and the units in all."""


Notify = Callable[[str], None]
"""Called with a line that the user should see."""


def ignore(line: str) -> None:
    """The notice callback that shows nothing."""


def silent(step: str, done: int, total: int) -> None:
    """The progress callback that shows nothing."""


def tracked(items: Collection[T], step: str, progress: Progress) -> Iterator[T]:
    """Yields `items`, and reports about two hundred times on the way."""
    total = len(items)
    stride = max(1, total // 200)
    for done, item in enumerate(items):
        if done % stride == 0:
            progress(step, done, total)
        yield item
    if total:
        progress(step, total, total)
