"""Puts verdicts into words for the writer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...indexer.store import Store
from ...scripture.books import BOOKS, book_name
from ...scripture.canon import label
from .citations import Citation
from .findings import Difference, Finding
from .paragraphs import Paragraph
from .spelling import spelled_out
from .verdicts import Verdict
from .wording import Comparison

_MOST_PARALLELS, _MOST_DIFFERENCES, _MOST_VERSES_SHOWN = 5, 4, 12


class Reporter:
    """For one paragraph."""

    def __init__(self, store: Store, paragraph: Paragraph, number: int) -> None:
        self._store, self._canon, self._paragraph, self._number = store, store.profile.canon, paragraph, number
        self._explained: set[Citation] = set()

    def of_quotation(self, verdict: Verdict) -> Iterator[Finding]:
        found = self._finding(verdict)
        right, whose = found.reference, found.translation.upper()
        if verdict.reference == "none":
            yield replace(found, kind="uncited-quotation", message=f"This is from {right}, and no reference says so.")
        elif verdict.reference == "wrong" and (lacking := [c for c in verdict.cited if c.reference.missing]):
            self._explained.update(lacking)
            message = f"{self._why_missing(lacking[0])} The words are from {right}."
            yield replace(found, kind="no-such-verse", message=message, **self._place_of(lacking[0]))
        elif verdict.reference == "wrong":
            partly = any(row in citation.rows for citation in verdict.cited for row in verdict.rows)
            message = f"This is from {right}, {'and not only' if partly else 'not'} from {found.cited}."
            yield replace(found, kind="wrong-reference", message=message)
        if verdict.wording == "changed" and verdict.comparison:
            differences = self._differences(verdict.comparison)
            told = "; ".join(map(str, differences[:_MOST_DIFFERENCES])) + "; …" * (len(differences) > _MOST_DIFFERENCES)
            message = f"This differs from {right} ({whose}): {told}."
            if verdict.actual:
                message = f"This is marked {whose}, and is the {verdict.actual.upper()}’s wording of {right}."
            yield replace(found, kind="misquotation", message=message, differences=differences)
        elif verdict.wording == "absent":
            message = f"These words are not in {right}, nor like any other verse in the library."
            written = Difference(found.text, found.wording, found.start, found.end)
            yield replace(found, kind="misquotation", message=message, differences=(written,))
        elif verdict.wording == "other" and verdict.reference == "right":
            yield replace(found, kind="wording-not-checked", message=self._why_unchecked(verdict, right))
        elif verdict.wording == "same" and verdict.reference == "right":
            yield replace(found, message=f"This is {right} ({whose}).")

    def of_reference(self, citation: Citation) -> Iterator[Finding]:
        """Call it after the paragraph's quotations, which may say what a reference should have been."""
        reference = citation.reference
        found = Finding("no-such-verse", "", "", "", "", self._number, 0, 0, cited=citation.text)
        if reference.missing and not citation.guessed and citation not in self._explained:
            yield replace(found, message=self._why_missing(citation), **self._place_of(citation))
        elif reference.outside and not citation.guessed:
            name, book = self._store.profile.manifest.name, BOOKS.get(reference.book)
            hint = f" The library {'bible' if book.in_bible else 'lds'!r} has it." if book else ""
            message = f"Not checked: {citation.text} is not in the library {name!r}.{hint}"
            yield replace(found, kind="not-in-library", message=message, **self._place_of(citation))

    def _finding(self, verdict: Verdict) -> Finding:
        first, last, offset = verdict.rows[0], verdict.rows[-1], self._paragraph.offset
        if not verdict.translation:  # the cited verses, which may be a list
            last = first + next((n for n, row in enumerate(verdict.rows) if row != first + n), len(verdict.rows)) - 1
        passage = self._canon.passage(first, last)
        texts = self._store.texts(verdict.rows[:_MOST_VERSES_SHOWN])
        translation = verdict.translation or next(iter(texts[0]), "")
        wording = " ".join(filter(None, (text.get(translation) for text in texts)))
        cited = [citation for citation in verdict.cited if not citation.loose] or verdict.cited
        here = bool(cited) and (cited[0].paragraph, cited[0].note) == (self._number, None)
        return Finding(
            kind="verified",
            text=self._paragraph.text[verdict.start : verdict.end],
            passage=passage,
            reference=label(passage),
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

    def _place_of(self, citation: Citation) -> dict:
        offset = citation.offset
        place = {"paragraph": citation.paragraph, "note": citation.note}
        return place | {"text": citation.text, "start": citation.start + offset, "end": citation.end + offset}

    def _differences(self, comparison: Comparison) -> Sequence[Difference]:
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
        verses = len(self._canon.rows(f"{book}.{chapter}"))
        lengths = BOOKS[book].chapter_lengths if book in BOOKS else ()
        if verses or 0 < int(chapter) <= len(lengths):
            named = book_name(book) if len(lengths) == 1 else label(f"{book}.{chapter}")
            return f"There is no {label(place)}: {named} has {verses or lengths[int(chapter) - 1]} verses."
        count = len(lengths) or sum(name.startswith(f"{book}.") for name in self._canon.chapters)
        return f"There is no {label(place)}: {book_name(book)} has {count} chapter{'s' * (count != 1)}."

    def _why_unchecked(self, verdict: Verdict, right: str) -> str:
        if verdict.version == "paraphrase":
            return f"Wording not checked: this is marked as your own rendering of {right}."
        if verdict.version:
            return f"Wording not checked: this is marked {verdict.version}, which the library lacks."
        held = ", ".join(self._store.profile.manifest.translations).upper()
        return f"Wording not checked: this is not how the library ({held}) has {right}, and may be another translation."
