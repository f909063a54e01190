"""What was decided of one quotation, before it is put into words."""

from collections.abc import Sequence
from dataclasses import dataclass

from .citations import Citation
from .wording import Comparison


@dataclass(frozen=True)
class Verdict:
    start: int
    end: int
    rows: Sequence[int]
    translation: str
    cited: tuple[Citation, ...]
    reference: str = "right"
    wording: str = "same"
    version: str = ""
    actual: str = ""
    comparison: Comparison | None = None
    parallels: Sequence[int] = ()
