"""Decides what each quotation in a stretch is: from where, under the right reference or not, and in whose words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...indexer.store import Store
from ...scripture.books import BOOKS
from .citations import Citation, Citations, Standing
from .concordance import Concordance
from .matching import Match, Matcher
from .paragraphs import Paragraph
from .slips import is_slip
from .verdicts import Verdict
from .wording import compare

_SURE = {"quoted": 5.5, "within a quotation": 9.0, "prose": 11.5}
"""The evidence that words need to count as scripture where no reference says so, by how they are marked."""

_SURE_RUN, _SURE_UNDER_REFERENCE, _ECHO = 8, 3.0, 7
_LEAST_SHARE, _BLOCK_SHARE, _NEARLY_EXACT = 0.5, 0.8, 0.85
_UNLIKE, _ALIKE, _CLEARLY_CLOSER = 0.2, 0.55, 0.3


@dataclass(frozen=True)
class Setting:
    """What surrounds the quotations of one paragraph."""

    citations: Citations
    number: int
    paragraph: Paragraph
    verse_numbers: set[int]
    cited_earlier: set[int]
    declared_version: str

    @cached_property
    def near(self) -> list[Citation]:
        return self.citations.near(self.number)

    @cached_property
    def near_rows(self) -> list[int]:
        return sorted({row for citation in self.near for row in citation.rows})


class Judge:
    def __init__(self, matcher: Matcher, setting: Setting, store: Store, concordance: Concordance) -> None:
        self._matcher, self._setting, self._store, self._concordance = matcher, setting, store, concordance
        self._stretch = matcher.stretch

    def verdicts(self) -> Iterator[Verdict]:
        stretch, words = self._stretch, self._stretch.words
        standing = self._standing(stretch.start, stretch.end) if stretch.quoted else Standing((), "")
        matches = self._matcher.find(_rows(standing.own))
        # A weak match beside a stronger one is more likely a part of it in other words.
        best = max(matches, key=lambda match: match.alignment.score, default=None)
        matches = [m for m in matches if m is best or self._matcher.evidence(m) >= _SURE["quoted"]]
        judged = False
        for n, match in enumerate(matches):
            low = matches[n - 1].stop if n else 0
            high = matches[n + 1].first if n + 1 < len(matches) else len(words)
            claim = self._claim(match, low, high, _rows(standing.own))
            marked, match = claim is not None, claim or match
            inner = self._standing(words[match.first].start, words[match.stop - 1].end)
            leading = stretch.quoted and 2 * (match.stop - match.first) >= len(words)
            own = inner if inner.own and (leading or not stretch.quoted or not standing.own) else standing
            if verdict := self._judge(match, marked, own, leading or own is not standing):
                judged = True
                yield verdict
        if stretch.quoted and not judged and (verdict := self._unmatched(standing)):
            yield verdict

    def _standing(self, start: int, end: int) -> Standing:
        standing = self._setting.citations.standing(self._setting.number, start, end)
        return standing if standing.version else replace(standing, version=self._setting.declared_version)

    def _claim(self, match: Match, low: int, high: int, cited: Sequence[int]) -> Match | None:
        """The match, grown to all the words that the writer offers as one quotation. None if there are no such."""
        stretch, text, words = self._stretch, self._setting.paragraph.text, self._stretch.words

        def gap(n: int) -> str:
            return text[words[n - 1].end : words[n].start]

        def bounds(is_edge: "re.Pattern[str]") -> tuple[int, int]:
            edges = [n for n in range(low + 1, high) if is_edge.search(gap(n))]
            first = max((n for n in edges if n <= match.first), default=low)
            return first, min((n for n in edges if n >= match.stop), default=high)

        if stretch.quoted:
            tries = [((low, high), _LEAST_SHARE), (bounds(_PART), _LEAST_SHARE + 0.2)]
        else:
            first, stop = bounds(_LEAD_IN)
            alone = (low, high) == (0, len(words)) and stop == high and not re.search(r"\w", text[: stretch.start])
            tries = [((first, stop), _BLOCK_SHARE)] if alone else []
        for (first, stop), least in tries:
            if (first, stop) == (match.first, match.stop) and match.share >= least:
                return match
            if len(match.rows) >= (least - 0.2) * (stop - first):
                grown = self._matcher.align(first, stop, self._matcher.around(match, first, stop), cited)
                if grown and grown.share >= least:
                    return grown
        return None

    def _judge(self, match: Match, marked: bool, standing: Standing, answerable: bool) -> Verdict | None:
        """`answerable` says that the standing's references are given for these words, and not just beside them."""
        evidence = self._matcher.evidence(match)
        run = match.longest_run[1] - match.longest_run[0]
        how = "quoted" if marked and self._stretch.quoted else "within a quotation" if self._stretch.quoted else "prose"
        sure = evidence >= _SURE[how] + 4 * (1 - match.share) or (
            self._stretch.quoted and run >= _SURE_RUN and evidence >= (0 if marked else _SURE["quoted"])
        )
        own = [citation for citation in standing.own if not citation.guessed or self._in_chapter(match, citation)]
        if any(citation.reference.outside for citation in own):
            return None
        if own and (home := self._home(match, own)):
            return self._verdict(home, marked, standing, "right", own) if marked or sure else None
        firm = [citation for citation in own if not citation.loose] if answerable else []
        if marked and firm and not sure:
            sure = match.share >= _NEARLY_EXACT and evidence >= _SURE_UNDER_REFERENCE - 3 * self._beside(match, firm)
        if not sure:
            return None
        others = [citation for citation in self._setting.near if citation not in own]
        if firm:
            return self._verdict(match, marked, standing, "wrong", own)
        for cited in [*([citation] for citation in others), self._setting.near]:
            likely = len(cited) > 1 or set(_rows(cited)) & {*match.verses, *self._matcher.homes(match).tolist()}
            if likely and (home := self._home(match, cited, leniently=True)):
                return self._verdict(home, marked, standing, "right", cited[:1] if len(cited) == 1 else [])
        if self._named_otherwise(match, own):
            return self._verdict(match, marked, standing, "right", [])
        return self._verdict(match, marked, standing, "none", [])

    def _named_otherwise(self, match: Match, own: Sequence[Citation]) -> bool:
        """By its verse's number alone, or as a few words taken up again from a passage that was cited before."""
        setting, ids = self._setting, self._store.profile.canon.ids
        if any(int(ids[row].rpartition(".")[2]) in setting.verse_numbers for row in match.verses):
            return True
        if any(citation.reference.outside for citation in setting.near):
            return True
        echo = match.stop - match.first <= _ECHO
        return echo and not setting.cited_earlier.isdisjoint([*match.verses, *self._matcher.homes(match).tolist()])

    def _in_chapter(self, match: Match, citation: Citation) -> bool:
        chapters = self._store.profile.canon.chapter_of
        return chapters[match.verses[0]] in chapters[list(citation.rows)]

    def _beside(self, match: Match, cited: Sequence[Citation]) -> bool:
        return match.share == 1 and any(abs(row - match.verses[0]) <= 3 for row in _rows(cited))

    def _home(self, match: Match, cited: Sequence[Citation], leniently: bool = False) -> Match | None:
        """The match as it lies in the cited verses, if they can be what the writer quotes, in any translation."""
        matcher, rows, first, stop = self._matcher, _rows(cited), match.first, match.stop
        inside = [row in rows for row in match.rows.tolist()]
        if all(row in rows for row in match.verses) or (leniently and any(inside)):
            return match
        home = matcher.align(first, stop, matcher.windows_of(rows))
        if home and home.alignment.score >= match.alignment.score:
            return home
        if any(inside):  # it runs on into verses that are not cited
            beyond = match.alignment.words[~np.array(inside)]
            slight = len(beyond) < (3 if match.share > _NEARLY_EXACT else 8)
            reworded = not match.is_exact and matcher.resemblance(beyond, rows) >= _ALIKE
            return (home or match) if slight or reworded else None
        if not home:
            return None
        here, there = (matcher.resemblance(range(first, stop), each.verses) for each in (home, match))
        if match.is_exact and not leniently:
            return home if len(match.rows) <= _SURE_RUN and here >= _ALIKE and home.share >= _LEAST_SHARE else None
        return home if here >= there - _CLEARLY_CLOSER and (here >= _ALIKE or not leniently) else None

    def _verdict(
        self, match: Match, marked: bool, standing: Standing, reference: str, cited: Sequence[Citation]
    ) -> Verdict:
        names, words = self._store.profile.manifest.translations, self._stretch.words
        version = standing.version
        verdict = Verdict(
            words[match.first].start, words[match.stop - 1].end, match.verses, names[match.translation], tuple(cited)
        )
        verdict = replace(verdict, reference=reference, version=version)
        comparison = compare(self._stretch, match, self._store, self._concordance)
        if match.is_exact:
            homes = self._matcher.homes(match).tolist()
            verdict = replace(verdict, parallels=[row for row in homes if row not in match.verses])
        if version.lower() in names and version.lower() != verdict.translation and marked:
            span = self._concordance.span(names.index(version.lower()), int(match.rows[0]), int(match.rows[-1]))
            if named := self._matcher.align(match.first, match.stop, [span]):
                verdict = replace(
                    verdict, translation=version.lower(), actual=verdict.translation * (not comparison.changes)
                )
                comparison = compare(self._stretch, named, self._store, self._concordance)
        if not comparison.changes:
            return replace(verdict, wording="same")
        if not marked:
            return replace(verdict, wording="unmarked")
        if version and version.lower() not in names:
            return replace(verdict, wording="other")
        book = BOOKS.get(self._store.profile.canon.ids[match.verses[0]].partition(".")[0])
        # The Book of Mormon and its like have one English wording, so no other translation can explain a change.
        slip = bool(version) or (book is not None and not book.in_bible) or is_slip(comparison)
        return replace(verdict, wording="changed" if slip else "other", comparison=comparison)

    def _unmatched(self, standing: Standing) -> Verdict | None:
        """A quotation under a reference, whose words the library has nowhere."""
        own, words = [citation for citation in standing.own if not citation.guessed], self._stretch.words
        rows = _rows(own)
        if not rows or any(citation.reference.outside or citation.reference.missing for citation in own):
            return None
        content = int(self._matcher.is_content.sum())
        verdict = Verdict(
            words[0].start, words[-1].end, own[0].rows or rows, "", tuple(own), "right", "other", standing.version
        )
        if not self._matcher.windows_of(rows):
            return None
        if self._matcher.resemblance(np.flatnonzero(self._matcher.is_content), rows) > 0 or standing.version:
            return verdict if content > 1 else None
        known = (self._matcher.numbers >= 0).mean() > 0.6
        return replace(verdict, wording="absent") if content >= 3 and known and not own[0].loose else None


_PART = re.compile(r"\.\s?\.|[…⋯\[“”‘’\"']|[.!?:]\s")
_LEAD_IN = re.compile(r":\s")


def _rows(citations: Sequence[Citation]) -> list[int]:
    return [row for citation in citations for row in citation.rows]
