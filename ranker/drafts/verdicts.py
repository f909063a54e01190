"""What was decided of one quotation, before it is put into words."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from .citations import Citation
from .wording import Comparison

Cited = Literal["rightly", "wrongly", "not"]

Wording = Literal["same", "changed", "absent", "other", "free"]
"""`absent` is nothing like the verse, `other` may be another translation's, and `free` doesn't claim to be exact."""

_PLAIN_ODDS, _ONE_SIDED, _LEANING, _TELLING_LETTERS = 2.0, 4, 2.0, 40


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
    odds_of_slip: float = -math.inf
    """For `other` wording, until `settled` decides between that and `changed`."""


def settled(verdicts: Sequence[Verdict]) -> list[Verdict]:
    """Decides which differences are slips. Writers keep to one translation, so plain cases sway the close ones."""
    telling = [each for each in verdicts if each.end - each.start >= _TELLING_LETTERS and not each.version]
    held = sum(each.wording == "same" or each.odds_of_slip > _PLAIN_ODDS for each in telling)
    lacked = sum(each.wording == "other" and each.odds_of_slip < -_PLAIN_ODDS for each in telling)
    leaning = _LEANING * ((held >= _ONE_SIDED * (lacked + 1)) - (lacked >= _ONE_SIDED * (held + 1)))
    return [replace(each, wording="changed") if each.odds_of_slip + leaning > 0 else each for each in verdicts]
