"""Work on a whole draft: suggestions for each paragraph, and the paragraphs that a passage fits."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from ..indexer.store import Store
from ..ranker.drafts.annotation import Offer, Stretch, cited_rows, share_out, stretches_of
from ..ranker.drafts.batches import for_each
from ..ranker.drafts.placing import fits
from ..ranker.query import read_draft
from ..ranker.reading import check_draft
from ..ranker.recommender import Recommender
from ..scripture.documents import Document, parse_document
from ..scripture.errors import InputError
from ..scripture.formats.detection import open_word_file, read_prose
from ..scripture.formats.json_lines import is_json_lines
from ..scripture.formats.prose import document_of
from ..scripture.formats.word_comments import add_comments
from ..scripture.formats.word_writer import write_word
from ..scripture.progress import Progress, silent
from .annotated import Annotation, Place, Placing, Suggestions
from .annotated_copies import as_comments, as_html, as_markdown
from .answers import answer, show
from .checking import check_document
from .documents import draft_text, export_draft
from .library import Library
from .results import Result

__all__ = [
    "Annotation",
    "Place",
    "Placing",
    "Suggestions",
    "annotate",
    "as_html",
    "as_markdown",
    "commented_copy",
    "where",
]

_SPARE, _DEEPER = 9, 5
_NOWHERE = "The passage is a weak match for every paragraph. These come closest."


def annotate(
    library: Library,
    document: Document,
    top: int = 3,
    *,
    translation: str | None = None,
    within: str | Sequence[str] = (),
    without: str | Sequence[str] = (),
    surprise: float = 0.0,
    progress: Progress = silent,
) -> Annotation:
    """The `top` passages for each paragraph. None comes twice, and none that the draft cites anywhere.

    The keywords are those of `Library.recommend`.
    """

    def ask(store: Store) -> Annotation:
        request = library.request(store, top, translation, within, without, "ltr", surprise, False, False)
        stretches, canon = _stretches(document, store), store.profile.canon
        refusals: list[InputError] = []

        def offers(count: int, text: str, recommender: Recommender) -> list[Offer[Result]]:
            try:
                results = answer(text, replace(request, top=count), recommender, [], silent).results
            except InputError as error:  # a paragraph in Greek, say, must not stop the rest
                refusals.append(error)
                return []
            rows = ([row for each in (r, *r.parallels) for row in canon.rows(each.id)] for r in results)
            return [Offer(r, frozenset(its), r.score, r.weak) for r, its in zip(results, rows, strict=True)]

        recommender, count = library.recommender(store), top + _SPARE
        first = for_each([each.query for each in stretches], partial(offers, count), recommender, progress)
        if len(refusals) == len(stretches):
            raise refusals[0]
        cited = set[int]().union(*cited_rows(document, store.profile))
        given = share_out(first, lambda n: offers(_DEEPER * count, stretches[n].query, recommender), cited, top)
        paragraphs = (
            Suggestions(each.blocks[0], each.blocks[-1], each.heading, each.text, tuple(results))
            for each, results in zip(stretches, given, strict=True)
        )
        passages = dict.fromkeys(citation.passage for block in document.blocks for citation in block.citations)
        name, notices = store.profile.manifest.name, tuple(filter(None, [library.notice]))
        return Annotation(document, tuple(paragraphs), name, tuple(passages), notices)

    return library.following(ask)


def commented_copy(
    library: Library,
    data: bytes,
    name: str,
    top: int = 3,
    *,
    translation: str | None = None,
    within: str | Sequence[str] = (),
    without: str | Sequence[str] = (),
    surprise: float = 0.0,
    progress: Progress = silent,
) -> bytes:
    """A copy of a Word file, with the suggestions and the findings of `check` as comments.

    A draft in another format becomes a new Word file.
    """
    canon = library.store.profile.canon
    word = open_word_file(data, name) or open_word_file(_as_word(data, name), name)
    assert word
    prose = word.read()
    document = document_of(prose, name, canon)
    asked: dict[str, Any] = {"translation": translation, "within": within, "without": without, "surprise": surprise}
    annotation = annotate(library, document, top, **asked, progress=progress)
    findings = check_document(library, document).findings
    return add_comments(word, as_comments(annotation, findings, prose.paragraphs))


def where(
    library: Library,
    reference: str,
    document: Document,
    top: int = 5,
    *,
    translation: str | None = None,
    progress: Progress = silent,
) -> Placing:
    """The `top` paragraphs of the draft that the passage fits, best first."""

    def ask(store: Store) -> Placing:
        request = library.request(store, top, translation, (), (), "ltr", 0, False, False)
        passages, profile = show(reference, request.translation, store), store.profile
        rows = [profile.canon.row[verse.id] for passage in passages for verse in passage.verses]
        stretches, cited = _stretches(document, store), cited_rows(document, profile)
        check_draft(read_draft(" ".join(each.text for each in stretches), profile), profile)
        found = fits([each.query for each in stretches], rows, library.recommender(store), progress)
        places = []
        for each, fit in sorted(zip(stretches, found, strict=True), key=lambda pair: -pair[1].score)[:top]:
            cites = any(not cited[block].isdisjoint(rows) for block in each.blocks)
            about = (each.blocks[0], each.blocks[-1], each.heading, each.text)
            places.append(Place(*about, round(fit.score, 5), fit.rank, fit.rank is None, cites))
        notices = filter(None, [library.notice, _NOWHERE if all(fit.rank is None for fit in found) else ""])
        return Placing(tuple(passages), tuple(places), profile.manifest.name, tuple(notices))

    return library.following(ask)


def _stretches(document: Document, store: Store) -> list[Stretch]:
    if stretches := stretches_of(document, store.profile):
        return stretches
    raise InputError("The draft holds no words to go by. Write a sentence or two, beside any references.")


def _as_word(data: bytes, name: str) -> bytes:
    if is_json_lines(data, name):
        return export_draft(draft_text(parse_document(data, name)), "docx")
    return write_word(read_prose(data, name).paragraphs)
