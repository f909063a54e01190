"""Checks a draft: finds its quotations, sees what each is cited as, and judges the reference and the wording."""

import time
from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from itertools import chain

from ...indexer.store import Store
from .citations import Citation, Citations
from .concordance import Concordance
from .findings import Finding, Report
from .judging import Judge
from .matching import Matcher
from .paragraphs import Paragraph
from .quotations import cut_paragraph
from .reporting import Reporter
from .setting import Setting
from .verdicts import Verdict, settled
from .versions import declared_version

_OPENING, _SERMON_WORDS = 3, 500
"""What a draft of so many words cites in its first so many paragraphs is its text, and needs no citing again."""


def check(paragraphs: Sequence[Paragraph], store: Store, concordance: Concordance) -> Report:
    texts = (part.text for paragraph in paragraphs for part in (paragraph, *paragraph.notes))
    version = next(filter(None, map(declared_version, texts)), "")
    return Report.of(list(_findings(paragraphs, store, concordance, version, frozenset())))


def _findings(
    paragraphs: Sequence[Paragraph], store: Store, concordance: Concordance, version: str, given: Set[int]
) -> Iterator[Finding]:
    """The verses that are `given` need no reference."""
    citations, cited_earlier = Citations(paragraphs, store.profile.canon), set[int]()
    if sum(paragraph.text.count(" ") for paragraph in paragraphs) >= _SERMON_WORDS:
        given = given | {row for cited in citations.in_text[:_OPENING] for each in cited for row in each.rows}
    judged: list[tuple[int, Verdict]] = []
    for number, (paragraph, here) in enumerate(zip(paragraphs, citations.in_text, strict=True)):
        setting = Setting(citations, number, paragraph, version, given, cited_earlier)
        for stretch in cut_paragraph(paragraph.text, [(c.start, c.end) for c in here], paragraph.is_quotation):
            judge = Judge(Matcher(stretch, concordance, store.profile), setting, store)
            judged += ((number, verdict) for verdict in judge.verdicts())
            time.sleep(0)  # hands the interpreter to any thread that waits for it
        cited_earlier.update(row for citation in here for row in citation.rows)
        for n, note in enumerate(paragraph.notes):
            near = {row for citation in setting.near for row in citation.rows}
            for finding in _findings([Paragraph(note.text)], store, concordance, version, near):
                if finding.kind not in ("no-such-verse", "not-in-library"):
                    yield replace(finding, paragraph=number, note=n)
    meant: dict[Citation, Finding] = {}
    reporters = [Reporter(store, paragraph, number, meant) for number, paragraph in enumerate(paragraphs)]
    for (number, _), verdict in zip(judged, settled([verdict for _, verdict in judged]), strict=True):
        yield from reporters[number].of_quotation(verdict)
    for reporter, here, notes in zip(reporters, citations.in_text, citations.in_notes, strict=True):
        for citation in chain(here, *notes):
            yield from reporter.of_reference(citation)
