"""What surrounds the quotations of one paragraph: the references near them, and what the draft has said so far."""

import re
from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property

from .citations import Citation, Citations, Standing
from .paragraphs import Paragraph

_BY_VERSE = re.compile(r"\b(?:verses?|vers?|vv?|vs)\b\.?\s*(\d+)(?:\s*(?:[-–,]|and|to|through)\s*(\d+))*", re.I)
_BY_CHAPTER = re.compile(r"\b\d{1,3}:(\d{1,3}(?:[-–,] ?\d{1,3})*)\b(?! ?[ap]\.?m)")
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
    def _numbered(self) -> set[int]:
        return _verse_numbers(self.paragraph.text, self.citations.in_text[self.number])

    def standing(self, start: int, end: int) -> Standing:
        standing = self.citations.standing(self.number, start, end)
        return standing if standing.version else replace(standing, version=self.declared_version)

    def excuses(self, rows: Sequence[int], ids: Sequence[str], words: int) -> bool:
        """Whether a reader can tell where so many words from `rows` come from, though no reference names them."""
        return (
            any(int(ids[row].rpartition(".")[2]) in self._numbered for row in rows)
            or not self.theme.isdisjoint(rows)
            or (words <= _ECHO and not self.cited_earlier.isdisjoint(rows))
        )


def _verse_numbers(text: str, citations: Sequence[Citation]) -> set[int]:
    """The verses that `text` names without their book, as in "verses 3–5" and "(11:5)"."""
    bare = [
        found
        for found in _BY_CHAPTER.finditer(text)
        if all(c.guessed or c.end <= found.start() or found.end() <= c.start for c in citations)
    ]
    lists = [*(found[0] for found in _BY_VERSE.finditer(text)), *(found[1] for found in bare)]
    numbers = [[int(number) for number in re.findall(r"\d{1,3}", named)] for named in lists]
    return {verse for named in numbers for verse in range(min(named), max(named) + 1)}
