"""Puts verdicts into words for the writer."""

from collections.abc import Iterator
from dataclasses import replace

from ...indexer.store import Store
from ...scripture.books import BOOKS
from ...scripture.canon import standard_canon
from .citations import Citation
from .findings import Difference, Finding
from .paragraphs import Paragraph
from .spelling import spelled_out
from .verdicts import Verdict
from .wording import Comparison

_DOUBTFUL = 3.0
_MOST_PARALLELS, _MOST_DIFFERENCES, _MOST_VERSES_SHOWN = 5, 4, 12


class Reporter:
    """For one paragraph. `meant` gathers the quotations that stand under a reference to no verse."""

    def __init__(self, store: Store, paragraph: Paragraph, number: int, meant: dict[Citation, Finding]) -> None:
        self._store, self._canon, self._paragraph, self._number = store, store.profile.canon, paragraph, number
        self._meant = meant

    def of_quotation(self, verdict: Verdict) -> Iterator[Finding]:
        found = self._finding(verdict)
        right, whose = found.reference, found.translation.upper()
        lacking = [citation for citation in verdict.citations if citation.reference.missing]
        self._meant.update((citation, found) for citation in lacking)
        if verdict.cited == "not":
            yield replace(found, kind="uncited-quotation", message=f"This is from {right}, and no reference says so.")
        elif verdict.cited == "wrongly" and not lacking:
            partly = any(row in citation.rows for citation in verdict.citations for row in verdict.rows)
            message = f"This is from {right}, {'and not only' if partly else 'not'} from {found.cited}."
            yield replace(found, kind="wrong-reference", message=message)
        if verdict.wording == "changed" and verdict.comparison:
            differences = self._differences(verdict.comparison)
            told = "; ".join(map(str, differences[:_MOST_DIFFERENCES])) + "; …" * (len(differences) > _MOST_DIFFERENCES)
            message = f"This differs from {right} ({whose}): {told}."
            if verdict.odds_of_slip < _DOUBTFUL:
                message += " If it is from another translation, name that one."
            if verdict.actual:
                message = f"This is marked {whose}, and is the {verdict.actual.upper()}’s wording of {right}."
            yield replace(found, kind="misquotation", message=message, differences=differences)
        elif verdict.wording == "absent":
            message = f"These words are not in {right}, nor like any other verse in the library."
            written = Difference(found.text, found.wording, found.start, found.end)
            yield replace(found, kind="misquotation", message=message, differences=(written,))
        elif verdict.wording == "other" and verdict.cited == "rightly":
            differences = self._differences(verdict.comparison) if verdict.comparison else ()
            message = self._why_unchecked(verdict, right)
            yield replace(found, kind="wording-not-checked", message=message, differences=differences)
        elif verdict.wording == "same" and verdict.cited == "rightly":
            yield replace(found, message=f"This is {right} ({whose}).")

    def of_reference(self, citation: Citation) -> Iterator[Finding]:
        """Call it after the quotations, which may say what the reference should have been."""
        reference, offset = citation.reference, self._paragraph.offset if citation.note is None else 0
        start, end, meant = citation.start + offset, citation.end + offset, self._meant.get(citation)
        found = Finding("no-such-verse", citation.text, "", "", "", self._number, start, end, citation.note)
        found = replace(found, cited=citation.text, cited_start=start, cited_end=end)
        if reference.missing and meant:
            message = f"{self._why_missing(citation)} The words are from {meant.reference}."
            right = replace(found, passage=meant.passage, reference=meant.reference, message=message)
            yield replace(right, wording=meant.wording, translation=meant.translation)
        elif reference.missing and not citation.guessed:
            yield replace(found, message=self._why_missing(citation))
        elif reference.outside and not citation.guessed:
            name, book = self._store.profile.manifest.name, BOOKS.get(reference.book)
            starter = book and ("bible" if book.in_bible else "lds")
            hint = f" The library {starter!r} has it." if starter and starter != name else ""
            yield replace(
                found, kind="not-in-library", message=f"Not checked: the library {name!r} lacks {citation.text}.{hint}"
            )

    def _finding(self, verdict: Verdict) -> Finding:
        first, last, offset = verdict.rows[0], verdict.rows[-1], self._paragraph.offset
        if not verdict.translation:  # the cited verses, which may be a list
            last = first + next((n for n, row in enumerate(verdict.rows) if row != first + n), len(verdict.rows)) - 1
        passage = self._canon.passage(first, last)
        texts = self._store.texts(verdict.rows[:_MOST_VERSES_SHOWN])
        translation = verdict.translation or next(iter(texts[0]), "")
        wording = " ".join(filter(None, (text.get(translation) for text in texts)))
        cited = [citation for citation in verdict.citations if not citation.loose] or verdict.citations
        here = bool(cited) and (cited[0].paragraph, cited[0].note) == (self._number, None)
        return Finding(
            kind="verified",
            text=self._paragraph.text[verdict.start : verdict.end],
            passage=passage,
            reference=self._canon.label(passage),
            message="",
            paragraph=self._number,
            start=verdict.start + offset,
            end=verdict.end + offset,
            wording=wording + " …" * (len(verdict.rows) > len(texts)),
            translation=translation,
            cited="; ".join(citation.text for citation in cited),
            cited_start=min(citation.start for citation in cited) + offset if here else None,
            cited_end=max(citation.end for citation in cited) + offset if here else None,
            parallels=tuple(self._canon.ids[row] for row in verdict.parallels[:_MOST_PARALLELS]),
        )

    def _differences(self, comparison: Comparison) -> tuple[Difference, ...]:
        text, offset = self._paragraph.text, self._paragraph.offset
        return tuple(
            Difference(
                spelled_out(change.written, text),
                spelled_out(change.expected, comparison.source),
                change.at + offset,
                (change.written[-1].end if change.written else change.at) + offset,
            )
            for change in comparison.changes
        )

    def _why_missing(self, citation: Citation) -> str:
        place = citation.reference.missing[0]
        book, chapter = place.split(".")[:2]
        canon = self._canon if book in self._canon.books else standard_canon()
        chapters = sum(name.startswith(f"{book}.") for name in canon.chapters)
        verses, name = len(canon.rows(f"{book}.{chapter}")), canon.book_name(book)
        if not chapters:
            extent = f"scripture has no book of {name}"
        elif verses:
            extent = f"{name if chapters == 1 else canon.label(f'{book}.{chapter}')} has {verses} verses"
        else:
            extent = f"{name} has {chapters} chapter{'s' * (chapters != 1)}"
        return f"There is no {canon.label(place)}: {extent}."

    def _why_unchecked(self, verdict: Verdict, right: str) -> str:
        if verdict.version == "paraphrase":
            return f"Wording not checked: this is marked as your own rendering of {right}."
        if verdict.version:
            return f"Wording not checked: this is marked {verdict.version}, which the library lacks."
        held = ", ".join(self._store.profile.manifest.translations).upper()
        return f"Wording not checked: this is not how the library ({held}) has {right}, and may be another translation."
