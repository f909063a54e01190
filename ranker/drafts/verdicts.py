"""What was decided of one quotation, before it is put into words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from .citations import Citation
from .wording import Comparison

Cited = Literal["rightly", "wrongly", "not"]

Wording = Literal["same", "changed", "absent", "other", "free"]
"""`absent` is nothing like the verse, `other` may be another translation's, and `free` doesn't claim to be exact."""


@dataclass(frozen=True)
class Verdict:
    start: int
    end: int
    rows: Sequence[int]
    """The verses that the words are from."""
    cited: Cited
    citations: Sequence[Citation]
    wording: Wording
    version: str = ""
    """The translation that the writer names."""
    translation: str = ""
    """The one that the words were compared with, if any."""
    actual: str = ""
    """The one whose very words they are, where the writer names another."""
    comparison: Comparison | None = None
    parallels: Sequence[int] = ()
