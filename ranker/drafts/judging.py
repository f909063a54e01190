"""Decides what each quotation in a stretch is: from where, under the right reference or not, and in whose words."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ...indexer.store import Store
from ...scripture.books import BOOKS
from .citations import Citation, Standing
from .claims import claimed
from .likeness import ALIKE, MUCH_ALIKE, as_cited, evidence, is_reworded, is_title, resemblance
from .matching import NEARLY_EXACT, Match, Matcher
from .setting import Setting
from .slips import odds_of_slip
from .verdicts import Cited, Verdict
from .wording import compare

_SURE_UNDER_REFERENCE, _SURE_IF_EXACT, _SURE_QUOTED, _SURE_WITHIN_QUOTATION, _SURE_IN_PROSE = 3.0, 4.5, 5.5, 9.0, 11.5
"""The evidence that words need to count as scripture, by how they are marked."""

_SURE_RUN, _FEW_VERSES, _FEW_WORDS = 8, 3, 3
_UNLIKE, _CLOSE_SHARE = 0.3, 0.75


class Judge:
    """For one stretch."""

    def __init__(self, matcher: Matcher, setting: Setting, store: Store) -> None:
        self._matcher, self._setting, self._store = matcher, setting, store
        self._stretch, self._canon = matcher.stretch, store.profile.canon

    def verdicts(self) -> Iterator[Verdict]:
        matcher, stretch, words = self._matcher, self._stretch, self._stretch.words
        standing = self._setting.standing(stretch.start, stretch.end) if stretch.quoted else Standing((), "")
        matches = matcher.find(_rows(standing.own))
        # A weak match beside a stronger one is more likely a part of it in other words.
        best = max(matches, key=lambda match: match.alignment.score, default=None)
        matches = [match for match in matches if match is best or evidence(matcher, match) >= _SURE_QUOTED]
        judged = False
        for n, match in enumerate(matches):
            room = matches[n - 1].stop if n else 0, matches[n + 1].first if n + 1 < len(matches) else len(words)
            claim = claimed(matcher, match, room, _rows(standing.own))
            found = claim or match
            inner = self._setting.standing(words[found.first].start, words[found.stop - 1].end)
            # A quotation's reference answers for its greater part. A phrase inside it may have one of its own.
            apart = bool(inner.own) and not standing.own
            answerable = apart or (stretch.quoted and 2 * (found.stop - found.first) >= len(words))
            if verdict := self._judge(found, claim is not None, inner if apart else standing, answerable):
                judged = True
                yield verdict
        if stretch.quoted and not judged and (verdict := self._in_other_words(standing)):
            yield verdict

    def _judge(self, match: Match, marked: bool, standing: Standing, answerable: bool) -> Verdict | None:
        own = [citation for citation in standing.own if not citation.guessed or self._in_chapter(match, citation)]
        if any(citation.reference.outside for citation in own):
            return None
        firm = [citation for citation in own if not citation.loose and answerable]
        sure = self._is_sure(match, marked, firm)
        if own and (home := as_cited(self._matcher, match, _rows(own), attached=bool(firm))):
            return self._verdict(home, marked, standing.version, "rightly", own) if marked or sure else None
        if not sure:
            return None
        if firm:
            return self._verdict(match, marked, standing.version, "wrongly", own)
        near, homes = self._setting.near, [*match.verses, *self._matcher.homes(match).tolist()]
        naming = [citation for citation in near if not set(homes).isdisjoint(citation.rows)]
        if near and (home := as_cited(self._matcher, match, _rows(naming[:1] or near), attached=False)):
            return self._verdict(home, marked, standing.version, "rightly", naming[:1])
        excused = self._setting.excuses(homes if match.is_exact else match.verses, self._canon.ids, len(match.rows))
        marked = marked and match.share >= _CLOSE_SHARE
        return self._verdict(match, marked, standing.version, "rightly" if excused else "not", [])

    def _is_sure(self, match: Match, marked: bool, firm: Sequence[Citation]) -> bool:
        weight, (run_start, run_stop) = evidence(self._matcher, match), match.longest_run
        if len(match.rows) == 1 or (not firm and is_title(self._matcher, match)):
            return False
        close = marked and match.share >= NEARLY_EXACT
        if not self._stretch.quoted:
            needed = _SURE_WITHIN_QUOTATION if firm else _SURE_IN_PROSE
            return weight >= needed + 4 * (1 - match.share) or (close and bool(firm) and weight >= _SURE_QUOTED)
        if close and firm:
            beside = match.is_exact and any(abs(row - match.verses[0]) <= _FEW_VERSES for row in _rows(firm))
            if beside or weight >= _SURE_UNDER_REFERENCE:
                return True
        if run_stop - run_start >= _SURE_RUN and weight >= (0 if close else _SURE_QUOTED):
            return True
        if marked and not close and is_reworded(self._matcher, match):
            return True
        if marked and match.is_exact and len(match.rows) > _FEW_WORDS and weight >= _SURE_IF_EXACT:
            return True
        return weight >= (_SURE_QUOTED if marked else _SURE_WITHIN_QUOTATION) + 4 * (1 - match.share)

    def _in_chapter(self, match: Match, citation: Citation) -> bool:
        return self._canon.chapter_of[match.verses[0]] in self._canon.chapter_of[list(citation.rows)]

    def _verdict(self, match: Match, marked: bool, version: str, cited: Cited, own: Sequence[Citation]) -> Verdict:
        matcher, names, words = self._matcher, self._store.profile.manifest.translations, self._stretch.words
        homes = matcher.homes(match).tolist() if match.is_exact else []
        verdict = Verdict(
            words[match.first].start, words[match.stop - 1].end, match.verses, cited, own, "free", version
        )
        verdict = replace(
            verdict, translation=names[match.translation], parallels=[row for row in homes if row not in match.verses]
        )
        book = BOOKS.get(self._canon.ids[match.verses[0]].partition(".")[0])
        # The Book of Mormon and its like have one English wording, so no other translation can explain a change.
        untranslated = book is not None and not book.in_bible
        if version and version.lower() not in names and not untranslated:
            return replace(verdict, wording="other")
        comparison = compare(matcher, match, self._store)
        if marked and version.lower() in names and version.lower() != verdict.translation:
            span = matcher.concordance.span(names.index(version.lower()), int(match.rows[0]), int(match.rows[-1]))
            if named := matcher.align(match.first, match.stop, [span]):
                actual = "" if comparison.changes else verdict.translation
                verdict = replace(verdict, translation=version.lower(), actual=actual)
                comparison = compare(matcher, named, self._store)
        if not comparison.changes:
            return replace(verdict, wording="same")
        if not marked:
            return verdict
        verdict = replace(verdict, wording="other", comparison=comparison)
        if len(comparison.matching) < min(_FEW_WORDS, len(comparison.source.split()) - 1):
            return verdict
        return replace(verdict, odds_of_slip=math.inf if version or untranslated else odds_of_slip(comparison))

    def _in_other_words(self, standing: Standing) -> Verdict | None:
        """A quotation that follows no translation here word by word."""
        matcher, words = self._matcher, self._stretch.words
        own, content = (
            [citation for citation in standing.own if not citation.guessed],
            np.flatnonzero(matcher.is_content),
        )
        rows, firm = _rows(own), [citation for citation in own if not citation.loose]
        if len(content) < 2 or not own or any(citation.reference.outside for citation in own):
            return None
        if rows and not matcher.windows_of(rows):
            return None
        verdict = Verdict(words[0].start, words[-1].end, rows, "rightly", own, "other", standing.version)
        here = resemblance(matcher, content, rows)
        if firm and here < _UNLIKE and len(content) > _FEW_WORDS:
            for row in matcher.likeliest_rows():
                if resemblance(matcher, content, [row]) >= max(ALIKE, min(MUCH_ALIKE, 4.5 / len(content))) + here / 2:
                    return replace(verdict, rows=[row], cited="wrongly")
        if not rows:
            return None
        if here or standing.version:
            return verdict
        readable = (matcher.numbers >= 0).mean() > 0.6
        return replace(verdict, wording="absent") if firm and readable and len(content) >= _FEW_WORDS else None


def _rows(citations: Sequence[Citation]) -> list[int]:
    return [row for citation in citations for row in citation.rows]
