"""Which paragraphs belong together: a quotation that runs over several, what leads into it, and its credit line."""

import re
from collections.abc import Sequence
from itertools import accumulate

from .paragraphs import Paragraph
from .quotations import Span

NOTE_LABEL = re.compile(r"^[ \t]*(?:\[\^?(\w{1,30})\]:?|([⁰¹²³⁴-⁹]+)|(\d{1,3})[.)]?(?=\s))", re.M)
TRAIL = 20
"""A reference within so many characters of a paragraph's end closes it."""

_GOES_ON = re.compile(r"[\s>]*[“\"]|[^“\"]*(?:$|”|\"(?!\w))")
_LONGEST, _BARE = 60, 25


class Layout:
    def __init__(self, paragraphs: Sequence[Paragraph], references: Sequence[Sequence[Span]]) -> None:
        self._paragraphs, self._references = paragraphs, references
        self._headings = list(accumulate(range(len(paragraphs)), lambda a, n: n if paragraphs[n].is_heading else a))

    def around(self, number: int) -> list[int]:
        """A paragraph, and the others whose references serve it too."""
        heading = self._headings[number] if self._paragraphs[self._headings[number]].is_heading else number
        return list(dict.fromkeys([number, *self.led_in_by(number), *self.runs_into(number), heading]))

    def led_in_by(self, number: int) -> list[int]:
        """The paragraphs back to the one that introduces this one's quotation."""
        first = number
        while first and number - first < _LONGEST and self._is_continued(first - 1):
            first -= 1
        leads = first and (self._paragraphs[first - 1].text.rstrip()[-1:] in ":,—" or self._is_label(first - 1))
        return list(range(first - bool(leads), number))

    def runs_into(self, number: int) -> list[int]:
        """The later paragraphs of a quotation that this one leaves open, and a reference on a line of its own."""
        last = number
        while last - number < _LONGEST and self._is_continued(last):
            last += 1
        return list(range(number + 1, last + 1 + self._is_credit(last + 1)))

    def _is_credit(self, number: int) -> bool:
        """Whether a paragraph is a reference for the one before it, and no heading for the one after."""
        if number == len(self._paragraphs) or not self.is_bare(number) or self._paragraphs[number].is_heading:
            return False
        text = self._paragraphs[number].text.strip("> \n")
        if text[0] in "(—–-~":
            return True
        # Where references and quotations take turns, the one that began the series says which goes with which.
        first = number
        while first > 1 and number - first < 2 * _LONGEST and self.is_bare(first - 2):
            first -= 2
        before = self._paragraphs[first - 1]
        quoted = before.is_quotation or bool(re.search(r"[”\"’']\W*$", before.text[-5:]))
        return (
            first > 0
            and quoted
            and not self._references[first - 1]
            and text[-1] not in ":,"
            and not NOTE_LABEL.match(text)
        )

    def _is_continued(self, number: int) -> bool:
        if number + 1 == len(self._paragraphs):
            return False
        this, following = self._paragraphs[number : number + 2]
        if any(len(this.text) - end < TRAIL for _, end in self._references[number]):
            return False
        left_open = this.text.rfind("“") > this.text.rfind("”") or this.text.count('"') % 2 == 1
        return (left_open and bool(_GOES_ON.match(following.text))) or (this.is_quotation and following.is_quotation)

    def _is_label(self, number: int) -> bool:
        return self.is_bare(number) and not self._is_credit(number)

    def is_bare(self, number: int) -> bool:
        """Whether a paragraph is little but a reference."""
        text, cited = self._paragraphs[number].text, self._references[number]
        return (
            bool(cited) and len(text) - sum(end - start for start, end in cited) < _BARE and not re.search('[“"]', text)
        )
