"""What surrounds the quotations of one paragraph: the references near them, and what the draft has said so far."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property

from .citations import Citation, Citations, Standing, verse_numbers
from .paragraphs import Paragraph

_ECHO = 7


@dataclass(frozen=True)
class Setting:
    citations: Citations
    number: int
    paragraph: Paragraph
    declared_version: str
    theme: Set[int]
    """The verses that the whole draft is about, such as a sermon's text."""
    cited_earlier: Set[int]

    @cached_property
    def near(self) -> list[Citation]:
        return self.citations.near(self.number)

    @cached_property
    def _verse_numbers(self) -> set[int]:
        return verse_numbers(self.paragraph.text, self.citations.in_text[self.number])

    def standing(self, start: int, end: int) -> Standing:
        standing = self.citations.standing(self.number, start, end)
        return standing if standing.version else replace(standing, version=self.declared_version)

    def excuses(self, rows: Sequence[int], ids: Sequence[str], words: int) -> bool:
        """Whether a reader can tell where so many words from `rows` come from, though no reference names them."""
        return (
            any(int(ids[row].rpartition(".")[2]) in self._verse_numbers for row in rows)
            or not self.theme.isdisjoint(rows)
            or (words <= _ECHO and not self.cited_earlier.isdisjoint(rows))
        )
