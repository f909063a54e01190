"""The settings of one tuning. The defaults were chosen on the validation drafts."""

from collections.abc import Mapping
from dataclasses import dataclass, field

_SHARES = {"paragraph": 1.0, "clause": 0.3, "beside": 0.15, "topic": 1.0, "verse": 0.15}


@dataclass(frozen=True)
class Course:
    steps: int = 600
    batch: int = 1024
    run: int = 4
    """How many lessons that cite the same or nearby verses come together: they are each other's hard cases."""
    rate: float = 2e-4
    word_rate: float = 1e-3
    sharpness: float = 20.0
    dropout: float = 0.1
    voting: float = 1.0
    shares: Mapping[str, float] = field(default_factory=lambda: _SHARES)
    """How often a lesson of each kind is drawn."""
