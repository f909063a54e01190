"""What a check reports."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

Kind = Literal[
    "uncited-quotation",
    "misquotation",
    "wrong-reference",
    "no-such-verse",
    "wording-not-checked",
    "not-in-library",
    "verified",
]


@dataclass(frozen=True)
class Difference:
    """Putting `expected` in the place of the text from `start` to `end` mends it. Either side may be empty."""

    written: str
    expected: str
    start: int
    end: int

    def __str__(self) -> str:
        if self.written and self.expected:
            return f"“{self.written}” should be “{self.expected}”"
        return f"“{self.written}” is added" if self.written else f"“{self.expected}” is left out"


@dataclass(frozen=True)
class Finding:
    kind: Kind
    text: str
    """The writer's words: the quotation, or the reference where that alone is at fault."""
    passage: str
    """The right passage in OSIS, or nothing if none is known."""
    reference: str
    message: str
    paragraph: int
    start: int
    end: int
    note: int | None = None
    """Which of the paragraph's footnotes it stands in. `start` and `end` then count from that note's start."""
    wording: str = ""
    translation: str = ""
    cited: str = ""
    """The reference as the writer gave it. Its bounds are known if it stands in the same paragraph."""
    cited_start: int | None = None
    cited_end: int | None = None
    differences: tuple[Difference, ...] = ()
    parallels: tuple[str, ...] = ()
    """Other verses where the very same words begin."""

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"differences": [*map(asdict, self.differences)], "parallels": [*self.parallels]}


@dataclass(frozen=True)
class Report:
    """Each list is in reading order."""

    findings: tuple[Finding, ...]
    """What the writer should mend."""
    notes: tuple[Finding, ...]
    """What could not be checked, through no fault of the writer's."""
    verified: tuple[Finding, ...]
    """Quotations whose reference and wording are both right."""

    @classmethod
    def of(cls, everything: list[Finding]) -> "Report":
        ordered = sorted(everything, key=lambda f: (f.paragraph, -1 if f.note is None else f.note, f.start))
        notes = ("wording-not-checked", "not-in-library")
        return cls(
            tuple(finding for finding in ordered if finding.kind not in (*notes, "verified")),
            tuple(finding for finding in ordered if finding.kind in notes),
            tuple(finding for finding in ordered if finding.kind == "verified"),
        )

    def to_json(self) -> dict[str, Any]:
        lists = {"findings": self.findings, "notes": self.notes, "verified": self.verified}
        return {name: [finding.to_json() for finding in found] for name, found in lists.items()}
