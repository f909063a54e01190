"""A draft's references, and which of them a quotation stands under."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from ...scripture.canon import Canon
from ...scripture.references import Reference, ReferenceFinder, find_references
from .invented import with_invented
from .layout import NOTE_LABEL, TRAIL, Layout
from .paragraphs import Paragraph
from .quotations import SPEECH
from .versions import version_after, version_in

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
_BOOKLESS = re.compile(r"\d+:|v|ch|sec", re.I)
_MARKER = re.compile(r"\[\^?(\w{1,30})\]|([⁰¹²³⁴-⁹]+)|(?<=[”\".])(?<!\d\.)(\d{1,3})\b")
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
    """It is "verse 12" or "(6:9)", in a draft where more than one chapter could be meant."""
    version: str


@dataclass(frozen=True)
class Standing:
    """What a quotation is cited as."""

    own: tuple[Citation, ...]
    """The references that stand right after it, or lead into it."""
    version: str


class Citations:
    def __init__(self, paragraphs: Sequence[Paragraph], canon: Canon) -> None:
        self._paragraphs, self._canon = paragraphs, canon
        finder = ReferenceFinder(canon)
        self._chapters: set[tuple[str, ...]] = set()
        self.in_text: list[list[Citation]] = []
        self.in_notes: list[list[list[Citation]]] = []
        for n, paragraph in enumerate(paragraphs):
            self.in_text.append(self._read(paragraph.text, n, None, finder.find(paragraph.text)))
            notes = enumerate(note.text for note in paragraph.notes)
            self.in_notes.append([self._read(text, n, k, find_references(text, canon)) for k, text in notes])
        self._layout = Layout(paragraphs, [[(c.start, c.end) for c in cited] for cited in self.in_text])
        self._typed_notes = self._read_typed_notes()
        self._anchored = cache(self._find_anchored)

    def _read(self, text: str, paragraph: int, note: int | None, references: list[Reference]) -> list[Citation]:
        found: list[Citation] = []
        for reference in with_invented(text, references, self._canon):
            start, end, printed = reference.start, reference.end, text[reference.start : reference.end]
            listed = bool(found) and found[-1].loose and bool(_BETWEEN_REFERENCES.fullmatch(text, found[-1].end, start))
            loose = listed or bool(_LOOSE.search(text, max(0, start - TRAIL), start))
            bookless = bool(_BOOKLESS.match(printed)) and not find_references(printed, self._canon)
            if not bookless:
                self._chapters.update(tuple(re.split("[.-]", passage)[:2]) for passage in reference.passages or ("",))
            rows = tuple(row for passage in reference.passages for row in self._canon.rows(passage))
            guessed = bookless and len(self._chapters) != 1
            version = version_in(printed) or version_after(text[end : end + _SHORT])
            found.append(Citation(reference, printed, paragraph, note, start, end, rows, loose, guessed, version))
        return found

    def _read_typed_notes(self) -> dict[str, list[Citation]]:
        """Notes that are lines of the text, such as `[^1]: John 3:16` or `1. John 3:16`, by their labels."""
        notes: dict[str, list[Citation]] = {}
        for paragraph, citations in zip(self._paragraphs, self.in_text, strict=True):
            labels = list(NOTE_LABEL.finditer(paragraph.text)) if citations else []
            for label, following in pairwise([*labels, None]):
                stop = following.start() if following else len(paragraph.text)
                if label and (inside := [c for c in citations if label.end() <= c.start < stop]):
                    notes[_label(label)] = inside
        return notes

    def _find_anchored(self, number: int) -> list[tuple[int, list[Citation]]]:
        paragraph = self._paragraphs[number]
        markers = _MARKER.finditer(paragraph.text) if self._typed_notes else ()
        typed = [(marker.start(), self._typed_notes.get(_label(marker), [])) for marker in markers]
        notes = zip(paragraph.notes, self.in_notes[number], strict=True)
        return [*typed, *((-1 if note.anchor is None else note.anchor, cited) for note, cited in notes)]

    def near(self, number: int) -> list[Citation]:
        """Those that would tell a reader where a quotation in this paragraph is from."""
        return [
            citation
            for n in self._layout.around(number)
            for citation in (*self.in_text[n], *(c for _, cited in self._anchored(n) for c in cited))
        ]

    def standing(self, number: int, start: int, end: int) -> Standing:
        """For the words from `start` to `end` of a paragraph."""
        text = self._paragraphs[number].text
        after, set_off = self._after(number, end)
        later = bool(after) and (after[0].paragraph, after[0].note) != (number, None) and not self._anchored(number)
        before = [] if after and set_off and not later else self._before(number, start)
        own = (*before, *after) if later else tuple(after if set_off or not before else before)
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
        if later and later[0].start - end < _SHORT and (gap := _BEFORE_REFERENCE.fullmatch(text, end, later[0].start)):
            listed = _listed(text, later)
            opened = bool(gap["opener"])
            return (listed if opened or _AFTER_REFERENCE.match(text, listed[-1].end) else []), opened
        if re.fullmatch(r"\W*", text[end : end + _SHORT]) and (following := self._layout.runs_into(number)):
            last = following[-1]
            closing, cited = self._paragraphs[last].text, self.in_text[last]
            if self._layout.is_bare(last):
                return cited, True
            if cited and len(closing) - cited[-1].end < TRAIL:
                return _listed(closing, cited[::-1])[::-1], True
        return [], False

    def _before(self, number: int, start: int) -> list[Citation]:
        text, earlier = self._paragraphs[number].text, [c for c in self.in_text[number] if c.end <= start]
        if (
            not earlier
            and number
            and start < TRAIL
            and not re.search(r"[^\W\d]", text[:start])
            and number - 1 in self._layout.led_in_by(number)
        ):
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
