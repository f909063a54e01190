"""Checks a draft: finds its quotations, sees what each is cited as, and judges the reference and the wording."""

import time
from collections.abc import Iterator, Sequence

from ...indexer.store import Store
from .citations import Citations, verse_numbers
from .concordance import Concordance
from .findings import Finding, Report
from .judging import Judge, Setting
from .matching import Matcher
from .paragraphs import Paragraph
from .quotations import cut_paragraph
from .reporting import Reporter
from .versions import declared_version


def check(paragraphs: Sequence[Paragraph], store: Store, concordance: Concordance) -> Report:
    citations = Citations(paragraphs, store.profile.canon)
    declared = next(filter(None, (declared_version(text) for text in _texts(paragraphs))), "")
    found: list[Finding] = []
    cited_so_far: set[int] = set()
    for number, paragraph in enumerate(paragraphs):
        reporter = Reporter(store, paragraph, number)
        here = citations.in_text[number]
        setting = Setting(citations, number, paragraph, verse_numbers(paragraph.text), cited_so_far, declared)
        spans = [(citation.start, citation.end) for citation in here]
        for stretch in cut_paragraph(paragraph.text, spans, paragraph.is_quotation):
            judge = Judge(Matcher(stretch, concordance, store.profile), setting, store, concordance)
            found += (finding for verdict in judge.verdicts() for finding in reporter.of_quotation(verdict))
            time.sleep(0)  # hands the interpreter to any thread that waits for it
        for citation in (*here, *(citation for note in citations.in_notes[number] for citation in note)):
            found += reporter.of_reference(citation)
            cited_so_far.update(citation.rows)
    return Report.of(found)


def _texts(paragraphs: Sequence[Paragraph]) -> Iterator[str]:
    for paragraph in paragraphs:
        yield paragraph.text
        yield from (note.text for note in paragraph.notes)
