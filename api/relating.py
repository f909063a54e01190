"""The passages that are related to a given one, and why."""

import difflib
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from ..indexer.profile import Profile
from ..indexer.store import Store
from ..indexer.words import WORD, modern_words
from ..ranker import reranking
from ..ranker.crossrefs.tables import read_rows
from ..ranker.crossrefs.work import Volume, Work
from ..ranker.explanation import Explanation
from ..ranker.methods import Ranking
from ..ranker.query import Draft
from ..scripture.canon import Canon
from ..scripture.errors import InputError
from ..scripture.files import missing_file
from .answers import show
from .library import Library
from .passages import Reader
from .results import Passage

_DEPTH, _SHARED_WORDS, _WORKS, _LONGEST_TITLE = 100, 8, 2, 60
_PHRASE_WORDS, _PHRASE_TERMS, _MOST_WORDS_COMPARED = 4, 2, 2000
_NOTHING = "Nothing in the library is related to that passage. Try it with the verses around it."


@dataclass(frozen=True)
class Why:
    kind: str
    """One of `own`, `linked`, `phrase`, `cited` and `similar`."""
    text: str
    """A sentence for people."""


@dataclass(frozen=True)
class RelatedPassage(Passage):
    score: float
    """Falls down the list, and means nothing beyond it."""
    words: tuple[str, ...]
    """The words that it shares with the passage asked about, the rarest first, as this one spells them."""
    why: tuple[Why, ...]
    parallels: tuple[Passage, ...] = ()
    """Other passages that say the same in nearly the same words."""


@dataclass(frozen=True)
class Related:
    passages: tuple[Passage, ...]
    """What the reference names."""
    results: tuple[RelatedPassage, ...]
    library: str
    notices: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def related(
    library: Library,
    reference: str,
    top: int = 10,
    translation: str | None = None,
    *,
    within: str | Sequence[str] = (),
    without: str | Sequence[str] = (),
    crossrefs: str | Path | None = None,
) -> Related:
    """The `top` passages of other chapters that are related to `reference`.

    They come from the library's cross-references, from what writers cite together, and from what it recommends for
    the passage's own words. Those that the table `crossrefs` links to it come first.
    """

    def ask(store: Store) -> Related:
        request = library.request(store, top, translation, within, without, "ltr", 0, True, False)
        recommender, profile = library.recommender(store), store.profile
        asked = show(reference, request.translation, store)
        rows = [profile.canon.row[verse.id] for passage in asked for verse in passage.verses]
        wording = " ".join(Reader(store, rows, request.translation).first_texts().values())
        found = recommender.find(Draft(wording, wording), "ltr", max(_DEPTH, 4 * top), request.books)
        ranking = _elsewhere(reranking.add_links(found.ranking, rows, request.books, profile), rows, profile.canon)

        own = _own(Path(crossrefs), rows, profile.canon.in_books(request.books), profile)[:top] if crossrefs else []
        others = reranking.join_neighbours(ranking, [*rows, *(row for each in own for row in each.rows)], top, profile)
        reader = Reader(store, (row for each in own + others for row in each.rows), request.translation)
        chosen = own + reranking.choose(others, reader.first_texts(), (), top - len(own), profile)

        explained = recommender.explain(found, [each.best for each in chosen], request.books)
        linked = profile.links.weighted_sum(np.array(rows), np.ones(len(rows)))
        text, results = " ".join(passage.text for passage in asked), []
        for place, each in enumerate(chosen):
            passage = reader.passage(each.rows)
            phrase = _shared_phrase(text, passage.text, profile)
            why = _why(place < len(own), bool(linked[list(each.rows)].any()), phrase, explained[each.best])
            words = _shared_words(text, passage.text, profile)
            parallels = tuple(reader.passage(parallel.rows) for parallel in each.parallels)
            score = round(each.score, 5)
            results.append(RelatedPassage(**vars(passage), score=score, words=words, why=why, parallels=parallels))
        notices = filter(None, [library.notice, "" if results else _NOTHING])
        return Related(tuple(asked), tuple(results), profile.manifest.name, tuple(notices))

    return library.following(ask)


def _elsewhere(ranking: Ranking, rows: list[int], canon: Canon) -> Ranking:
    """Without the passage's own chapters, unless the library has no others."""
    own = np.unique(canon.chapter_of[rows])
    kept = ~np.isin(canon.chapter_of[ranking.rows], own) | (len(own) == len(canon.chapters))
    return Ranking.of(ranking.rows[kept], ranking.scores[kept])


def _own(path: Path, rows: list[int], allowed: np.ndarray, profile: Profile) -> list[reranking.Passage]:
    """What a user's table links to these verses, best first. Their scores lie above 1, and so above all others."""
    if not path.exists():
        raise missing_file(path)
    asked, found = set(rows), {}
    if not (links := _read_links(path, path.stat().st_mtime_ns, profile.canon)):
        raise InputError(f"{path} links no passages of the library {profile.manifest.name!r}. Give another --library.")
    for ends in links:
        for near, far in (ends, ends[::-1]):
            if not asked.isdisjoint(near) and asked.isdisjoint(far):
                for run in np.split(far, np.flatnonzero(np.diff(far) != 1) + 1):
                    if allowed[run[0]]:
                        found.setdefault(int(run[0]), int(run[-1]))
    return [reranking.Passage(first, last, first, 1 + 1 / n) for n, (first, last) in enumerate(found.items(), 1)]


@lru_cache(maxsize=1)
def _read_links(path: Path, changed: int, canon: Canon) -> list[tuple[list[int], list[int]]]:
    """The rows at each end, best first. A server asks many times, so they are kept until the file has `changed`."""
    rows_of = cache(Work([Volume("library", canon, ())]).rows)
    links = sorted((link for link in read_rows(path) if link.votes >= 0), key=lambda link: -link.votes)
    return [ends for link in links if all(ends := (rows_of(link.source), rows_of(link.target)))]


def _why(own: bool, linked: bool, phrase: str, explanation: Explanation) -> tuple[Why, ...]:
    works = [f"“{work.title}”" for work in explanation.works if len(work.title) <= _LONGEST_TITLE][:_WORKS]
    reasons = [
        own and Why("own", "It is one of your cross-references."),
        linked and Why("linked", "A cross-reference links the two, or writers cite them together."),
        phrase and Why("phrase", f"Both say “{phrase}”."),
        works and not own and Why("cited", f"It is cited on this subject, as in {' and '.join(works)}."),
    ]
    return tuple(why for why in reasons if why) or (Why("similar", "It is alike in its words or its meaning."),)


def _shared_words(asked: str, text: str, profile: Profile) -> tuple[str, ...]:
    theirs = set(profile.analyzer.term_numbers(asked).tolist())
    spelled: dict[int, str] = {}
    for word in WORD.findall(text):
        for term in theirs.intersection(profile.analyzer.term_numbers(word).tolist()):
            spelled.setdefault(term, word)
    return tuple(spelled[term] for term in sorted(spelled, key=lambda term: -profile.idf[term])[:_SHARED_WORDS])


def _shared_phrase(asked: str, text: str, profile: Profile) -> str:
    """The longest run of words that both have, if it is long enough to be no accident."""
    words = list(WORD.finditer(text))
    ours = [" ".join(modern_words(word[0])) for word in words]
    run = difflib.SequenceMatcher(None, ours, modern_words(asked)[:_MOST_WORDS_COMPARED], False).find_longest_match()
    phrase = text[words[run.a].start() : words[run.a + run.size - 1].end()] if run.size >= _PHRASE_WORDS else ""
    return phrase if len(profile.analyzer.content_words(phrase)) >= _PHRASE_TERMS else ""
