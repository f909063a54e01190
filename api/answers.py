"""The path of one query, from its text to the passages shown."""

import re
from dataclasses import dataclass, replace

from ..indexer.store import Books, Store
from ..ranker import reranking
from ..ranker.framing import unframe
from ..ranker.query import Draft, read_draft
from ..ranker.reading import check_draft, check_stop_words
from ..ranker.recommender import Found, Recommender
from ..scripture.books import book_name
from ..scripture.errors import InputError
from ..scripture.progress import Progress
from .passages import Reader, why_missing
from .results import Passage, Recommendation, Result

_DEPTH, _MOST_CITED_COMPARED, _MOST_NOTICES = 100, 200, 3
_WEAK = "These are weak matches: the text is far from what this library knows."
_NOTHING = "Nothing in the library matches the text. Try other words, or a wider filter."


@dataclass(frozen=True)
class Request:
    top: int
    translation: str
    books: Books
    method: str
    surprise: float
    explain: bool
    flat: bool


def answer(
    text: str, request: Request, recommender: Recommender, notices: list[str], progress: Progress
) -> Recommendation:
    store, profile = recommender.store, recommender.profile
    draft = read_draft(text.encode(errors="replace").decode(), profile)
    named, missing = _named_passages(draft, store)
    cited = list(dict.fromkeys(row for passage in named for row in profile.canon.rows(passage)))
    shown: list[Passage] = []
    if (named or missing) and (not draft.references or not profile.analyzer.content_words(_without_asking(draft))):
        shown = show(text, request.translation, store, strict=False)
        wording = " ".join(Reader(store, cited, request.translation).first_texts().values())
        draft = Draft(wording, wording)
    check_draft(draft, profile)
    draft, request, readings = _as_meant(draft, request, recommender)

    depth = request.top if request.flat else max(_DEPTH, 4 * request.top)
    found = recommender.find(draft, request.method, depth, request.books, progress)
    check_stop_words(found.queries, found.evidence, profile)
    related = shown and not request.flat
    ranking = reranking.add_links(found.ranking, cited, request.books, profile) if related else found.ranking
    found = replace(found, ranking=reranking.add_surprise(ranking, request.surprise, profile))
    results = _results(found, cited, request, recommender)

    weak = found.weak or not results
    notices = [*notices, *readings, *missing[:_MOST_NOTICES], *([_WEAK if results else _NOTHING] if weak else [])]
    name = profile.manifest.name
    return Recommendation(results, name, request.method, weak, tuple(named), tuple(shown), tuple(notices))


def _as_meant(draft: Draft, request: Request, recommender: Recommender) -> tuple[Draft, Request, list[str]]:
    """A short request with its spelling mended and its framing read, and a notice for each change that matters."""
    draft, respelled = recommender.respell(draft)
    notices = [f"Read “{typed}” as “{word}”." for typed, word in respelled.items()]
    draft, books = unframe(draft, recommender.profile)
    if books and request.books is None:
        span = " to ".join(map(book_name, dict.fromkeys([books[0], books[-1]])))
        return draft, replace(request, books=books), [*notices, f"Searched only {span}, as the text asks."]
    return draft, request, notices


def show(reference: str, translation: str, store: Store, strict: bool = True) -> list[Passage]:
    """Unless `strict`, one passage that exists is enough."""
    named, missing = _named_passages(read_draft(reference, store.profile), store)
    if missing and (strict or not named):
        raise InputError(missing[0])
    if not named:
        raise InputError(f"Found no reference in {reference[:60]!r}. Write one such as John 3:16 or Psalm 23.")
    rows = [store.profile.canon.rows(passage) for passage in named]
    reader = Reader(store, (row for each in rows for row in each), translation)
    return [reader.passage(each, passage) for each, passage in zip(rows, named, strict=True)]


def _named_passages(draft: Draft, store: Store) -> tuple[list[str], list[str]]:
    """The passages that a text names, and a line for each reference that this library lacks."""
    canon, parts = store.profile.canon, draft.printed.replace(",", " ").split()
    if parts and all(canon.rows(part) for part in parts):
        return parts, []
    named = [passage for reference in draft.references for passage in reference.passages]
    missing = [why_missing(draft.printed, each, store.profile) for each in draft.references if not each.passages]
    return list(dict.fromkeys(named)), list(dict.fromkeys(missing))


def _without_asking(draft: Draft) -> str:
    return re.sub(r"(?i)\b(?:see|cf|[a-z]{1,3}[sj]v|niv|nlt|nasb|web|bsb|\d+)\b", "", draft.text)


def _results(found: Found, cited: list[int], request: Request, recommender: Recommender) -> tuple[Result, ...]:
    store, profile, ranking = recommender.store, recommender.profile, found.ranking
    if request.flat:
        best = zip(ranking.rows[: request.top].tolist(), ranking.scores.tolist(), strict=False)
        passages = [reranking.Passage(row, row, row, score) for row, score in best]
        reader = Reader(store, (passage.best for passage in passages), request.translation)
    else:
        passages, compared = (
            reranking.join_neighbours(ranking, cited, request.top, profile),
            cited[:_MOST_CITED_COMPARED],
        )
        reader = Reader(store, [*compared, *(row for each in passages for row in each.rows)], request.translation)
        passages = reranking.choose(passages, reader.first_texts(), compared, request.top, profile)
    reasons = recommender.explain(found, [each.best for each in passages], request.books) if request.explain else {}
    return tuple(
        Result(
            **vars(reader.passage(passage.rows)),
            score=round(passage.score, 5),
            weak=found.weak,
            parallels=tuple(reader.passage(parallel.rows) for parallel in passage.parallels),
            explanation=reasons.get(passage.best),
        )
        for passage in passages
    )
