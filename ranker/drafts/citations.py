"""A draft's references, and which of them a quotation stands under."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from ...scripture.canon import Canon
from ...scripture.references import Reference, find_references
from .paragraphs import Paragraph
from .quotations import SPEECH
from .versions import version_after, version_in

_PARTING = "\n¶\n"
_CLOSING = r"[\s.,;:!?…”’\"'»*_>]*"
_SIGNPOST = r"\b(?:see|cf|cp|compare|comp|also|e\.g)\b"
_MARKED = r"(?:[(\[]?\b[A-Z]{2,6}\b[)\]]?[\s,]*)?"
_BEFORE_REFERENCE = re.compile(
    rf"{_CLOSING}(?P<aside>(?:[\w’']+ ){{0,4}}{SPEECH}(?: [\w’']+){{0,4}}[.,]?\s*)?{_MARKED}"
    rf"(?P<opener>[(\[—–~-]*)[\s*_]*(?:{_SIGNPOST}[.,]?\s*|(?:from|in|quoting)\s+|St\.?\s+)*{_MARKED}",
)
_AFTER_REFERENCE = re.compile(rf"[ ,*_]*{_MARKED}(?:[.;)\]\n(]|$)")
_BETWEEN_REFERENCES = re.compile(rf"(?:[\s;,.&/()]|and\b|or\b|with\b|{_SIGNPOST}|[A-Z]{{2,6}}\b|\w+ added)*")
_LEADING_IN = re.compile(rf"[^.!?“”\"]*?(?:[:,—–-]|{SPEECH}(?: us| that)*)[\s“‘\"'«*_>.…]*|[\s.)\]“‘\"'«*_>]*")
_LOOSE = re.compile(rf"{_SIGNPOST}[\s.,]*$", re.I)
_BY_VERSE = re.compile(r"\b(?:verses?|vers?|vv?|vs)\b\.?\s*(\d+)(?:\s*(?:[-–,]|and|to|through)\s*(\d+))*", re.I)
_MARKER = re.compile(r"\[\^?(\w{1,30})\]|([⁰¹²³⁴-⁹]+)|(?<=[”\".])(?<!\d\.)(\d{1,3})\b")
_NOTE = re.compile(r"^[ \t]*(?:\[\^?(\w{1,30})\]:?|([⁰¹²³⁴-⁹]+)|(\d{1,3})[.)]?(?=\s))", re.M)
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_LONGEST_LEAD, _SHORT = 90, 60


@dataclass(frozen=True, eq=False)
class Citation:
    reference: Reference
    text: str
    paragraph: int
    note: int | None
    start: int
    end: int
    rows: tuple[int, ...]
    loose: bool
    """It follows "see" or "compare", and so doesn't claim the words."""
    guessed: bool
    """It is "verse 12", in a draft where more than one chapter could be meant."""
    version: str
    offset: int
    """What to add to `start` and `end`, to give the place that a finding reports."""


@dataclass(frozen=True)
class Standing:
    """What a quotation is cited as."""

    own: tuple[Citation, ...]
    """The references that stand right after it, or lead into it."""
    version: str


class Citations:
    def __init__(self, paragraphs: Sequence[Paragraph], canon: Canon) -> None:
        self._paragraphs, self._canon = paragraphs, canon
        self.in_text = self._read([(n, None, paragraph.text) for n, paragraph in enumerate(paragraphs)])
        self.in_notes = [
            [self._read([(n, k, note.text)])[0] for k, note in enumerate(paragraph.notes)]
            for n, paragraph in enumerate(paragraphs)
        ]
        self._typed_notes = self._read_typed_notes()
        self._headings = list(accumulate(range(len(paragraphs)), lambda a, n: n if paragraphs[n].is_heading else a))

    def _read(self, texts: Sequence[tuple[int, int | None, str]]) -> list[list[Citation]]:
        """As one text, since "verse 12" may continue a chapter that an earlier paragraph named."""
        offsets = [0, *accumulate(len(text) + len(_PARTING) for *_, text in texts)]
        found: list[list[Citation]] = [[] for _ in texts]
        chapters: set[tuple[str, ...]] = set()
        for reference in find_references(_PARTING.join(text for *_, text in texts), self._canon):
            at = bisect_right(offsets, reference.start) - 1
            (paragraph, note, text), start, end = texts[at], reference.start - offsets[at], reference.end - offsets[at]
            last = found[at][-1] if found[at] else None
            listed = last is not None and bool(_BETWEEN_REFERENCES.fullmatch(text, last.end, start))
            loose = bool(_LOOSE.search(text, max(0, start - 20), start) or (last and listed and last.loose))
            by_verse = bool(_BY_VERSE.match(text, start)) and not re.search(r"\b(?:of|in)\b", text[start:end])
            if not by_verse:
                chapters.update(tuple(re.split("[.-]", passage)[:2]) for passage in reference.passages or ("",))
            rows = tuple(row for passage in reference.passages for row in self._canon.rows(passage))
            version = version_in(text[start:end]) or version_after(text[end : end + _SHORT])
            guessed = by_verse and len(chapters) > 1
            offset = self._paragraphs[paragraph].offset if note is None else 0
            found[at].append(
                Citation(reference, text[start:end], paragraph, note, start, end, rows, loose, guessed, version, offset)
            )
        return found

    def _read_typed_notes(self) -> dict[str, list[Citation]]:
        """Notes that are lines of the text, such as `[^1]: John 3:16` or `1. John 3:16`, by their labels."""
        notes: dict[str, list[Citation]] = {}
        for paragraph, citations in zip(self._paragraphs, self.in_text, strict=True):
            labels = list(_NOTE.finditer(paragraph.text)) if citations else []
            for label, following in pairwise([*labels, None]):
                stop = following.start() if following else len(paragraph.text)
                if label and (inside := [c for c in citations if label.end() <= c.start < stop]):
                    notes[_label(label)] = inside
        return notes

    def _anchored(self, number: int) -> list[tuple[int, list[Citation]]]:
        paragraph = self._paragraphs[number]
        markers = _MARKER.finditer(paragraph.text) if self._typed_notes else ()
        typed = [(marker.start(), self._typed_notes.get(_label(marker), [])) for marker in markers]
        notes = zip(paragraph.notes, self.in_notes[number], strict=True)
        return [*typed, *((-1 if note.anchor is None else note.anchor, cited) for note, cited in notes)]

    def near(self, number: int) -> list[Citation]:
        """Those that would tell a reader where a quotation in this paragraph is from."""
        heading = self._headings[number] if self._paragraphs[self._headings[number]].is_heading else number
        around = dict.fromkeys([number, *self._led_in_by(number), *self._runs_into(number), heading])
        return [
            citation
            for n in around
            for citation in (*self.in_text[n], *(c for _, cited in self._anchored(n) for c in cited))
        ]

    def _led_in_by(self, number: int) -> list[int]:
        """The paragraphs back to the one that introduces this one's quotation."""
        first = number
        while first and number - first < _SHORT and self._is_continued(first - 1):
            first -= 1
        leads = first and (self._paragraphs[first - 1].text.rstrip()[-1:] in ":,—" or self._is_bare(first - 1))
        return list(range(first - bool(leads), number))

    def _runs_into(self, number: int) -> list[int]:
        """The later paragraphs of a quotation that this one leaves open, and a reference on a line of its own."""
        last = number
        while last - number < _SHORT and self._is_continued(last):
            last += 1
        return list(range(number + 1, last + 1 + (last + 1 < len(self._paragraphs) and self._is_bare(last + 1))))

    def _is_continued(self, number: int) -> bool:
        if number + 1 == len(self._paragraphs):
            return False
        this, following = self._paragraphs[number : number + 2]
        if any(len(this.text) - citation.end < 20 for citation in self.in_text[number]):
            return False
        left_open = this.text.rfind("“") > this.text.rfind("”") or this.text.count('"') % 2 == 1
        return left_open or (this.is_quotation and following.is_quotation)

    def _is_bare(self, number: int) -> bool:
        """Whether a paragraph is little but a reference."""
        text, cited = self._paragraphs[number].text, self.in_text[number]
        return bool(cited) and len(text) - sum(c.end - c.start for c in cited) < 25 and not re.search('[“"]', text)

    def standing(self, number: int, start: int, end: int) -> Standing:
        """For the words from `start` to `end` of a paragraph."""
        text = self._paragraphs[number].text
        after, set_off = self._after(number, end)
        before = [] if after and set_off else self._before(number, start)
        own = tuple(after if set_off or not before else before)
        lead = re.split(r"[.!?”)]\s", text[max(0, start - _LONGEST_LEAD) : start])[-1]
        trail = text[end : end + _SHORT].lstrip(".,;:!?”’\"' ")
        marks = (*(c.version for c in own), version_after(trail) if trail[:1] in "([" else "", version_in(lead))
        return Standing(own, next(filter(None, marks), ""))

    def _after(self, number: int, end: int) -> tuple[list[Citation], bool]:
        """The references that follow, and whether brackets, a dash or a footnote tie them to what came before."""
        text, later = self._paragraphs[number].text, [c for c in self.in_text[number] if c.start >= end]
        for anchor, cited in self._anchored(number):
            if cited and end - 1 <= anchor and re.fullmatch(_CLOSING, text[end:anchor]):
                return cited, True
        gap = later and later[0].start - end < _SHORT and _BEFORE_REFERENCE.fullmatch(text, end, later[0].start)
        if gap:
            listed = _listed(text, later)
            opened = bool(gap["opener"])
            return (listed if opened or _AFTER_REFERENCE.match(text, listed[-1].end) else []), opened
        if re.fullmatch(r"\W*", text[end : end + _SHORT]) and (following := self._runs_into(number)):
            last = following[-1]
            if self._is_bare(last):
                return self.in_text[last], self._paragraphs[last].text.lstrip()[0] in "(—–-~"
        return [], False

    def _before(self, number: int, start: int) -> list[Citation]:
        text, earlier = self._paragraphs[number].text, [c for c in self.in_text[number] if c.end <= start]
        if not earlier and number and not re.search(r"\w", text[:start]) and number - 1 in self._led_in_by(number):
            text, earlier = self._paragraphs[number - 1].text, self.in_text[number - 1]
            start = len(text)
        if not earlier or start - earlier[-1].end > _LONGEST_LEAD:
            return []
        listed = _listed(text, earlier[::-1])
        gap = text[earlier[-1].end : start]
        # Brackets tie a reference to the words before it, unless the quotation follows at once: `Paul (Rom. 8:1): “`.
        if gap.lstrip()[:1] == ")" and (not re.match(r"\s*\)\s*[:,]\W*$", gap) or _follows_mark(text, listed[-1])):
            return []
        return listed if _LEADING_IN.fullmatch(gap) and not (gap[:1] == "." and _follows_mark(text, listed[-1])) else []


def _follows_mark(text: str, citation: Citation) -> bool:
    return bool(re.search(r"[”\"’][\s.,(—–-]*$", text[max(0, citation.start - 6) : citation.start]))


def _listed(text: str, citations: Sequence[Citation]) -> list[Citation]:
    """The first, and those that make one list with it."""
    listed = [citations[0]]
    for one, other in pairwise(citations):
        between = text[min(one.end, other.end) : max(one.start, other.start)]
        if not _BETWEEN_REFERENCES.fullmatch(between) or re.search(r"\)\.|\.\)|^\.\s", between):
            break
        listed.append(other)
    return listed


def _label(marker: re.Match[str]) -> str:
    return marker[marker.lastindex or 0].translate(_RAISED)


def verse_numbers(text: str) -> set[int]:
    """The verses that `text` names by number alone, as in "verses 3–5"."""
    numbers = [[int(n) for n in re.findall(r"\d{1,3}", found[0])] for found in _BY_VERSE.finditer(text)]
    return {verse for named in numbers for verse in range(min(named), max(named) + 1)}
