"""What a library's indexes and aliases are called."""

from dataclasses import dataclass

PARTS = ("verses", "paragraphs", "figures")
PART_OF_LEVEL = {"verses": "verses", "paragraphs": "paragraphs", "topics": "paragraphs", "chapters": "figures"}


@dataclass(frozen=True)
class Names:
    """Neither a prefix nor a library's name has a dot, so these never collide."""

    prefix: str
    library: str

    def alias(self, part: str) -> str:
        return f"{self.prefix}.{self.library}.{part}"

    def index(self, generation: str, part: str) -> str:
        return f"{self.prefix}.{self.library}.{generation}.{part}"
