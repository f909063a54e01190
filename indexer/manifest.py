"""What a library says of itself."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any

from ..scripture.errors import LibraryError
from .encoders import EncoderName

FORMAT = 1


@dataclass(frozen=True)
class Manifest:
    name: str
    build: str
    """Differs for each build."""
    translations: list[str]
    """The first is shown by default."""
    sizes: dict[str, int]
    """The rows at each level: verses, chapters, paragraphs and topics."""
    views: list[str]
    encoder: EncoderName | None
    scripts: list[str]
    """The scripts that its texts are written in, by their Unicode names."""
    sources: dict[str, int] = field(default_factory=dict)
    """How many documents, topics or cross-references each source gave."""
    skipped_citations: int = 0
    rankers: dict[str, list[str]] = field(default_factory=dict)
    """The features of each stored ranker, by name. A library without one fuses ranks."""
    borrowed_from: str = ""
    """The starter whose ranker it uses, if it had too few citations to train its own."""
    starter: bool = False
    format: int = FORMAT
    extends: str = ""
    """The library that it was built on."""
    inputs: str = ""
    """A digest of all that it was built from. A build from the same has nothing to do."""

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, record: dict[str, Any]) -> "Manifest":
        if record["format"] > FORMAT:
            raise LibraryError(
                f"The library {record.get('name', '')!r} is from a newer Versewise (format {record['format']}; "
                f"this one reads up to {FORMAT}). Upgrade Versewise."
            )
        encoder = record["encoder"] and EncoderName(**record["encoder"])
        known = {key: value for key, value in record.items() if key in cls.__dataclass_fields__}
        return replace(cls(**known), encoder=encoder)
