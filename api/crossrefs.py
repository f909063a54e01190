"""Builds cross-references for any text, scores them, and charts them. docs/crossrefs.md describes it."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ..indexer.words import modernize
from ..ranker.crossrefs import plots
from ..ranker.crossrefs.curves import PRICE, WANTED, Figures, judge, links_between_books
from ..ranker.crossrefs.methods import DEFAULT, Method, propose
from ..ranker.crossrefs.pairs import Scope
from ..ranker.crossrefs.tables import read_rows, write_proposals
from ..ranker.crossrefs.wording import Wording
from ..ranker.crossrefs.work import Work
from ..scripture.errors import InputError
from ..scripture.progress import Notify, Progress, ignore, silent
from .crossref_files import Files, check_output, links_in, listed, open_work, scripture_work
from .encoding import open_cache
from .home import Home

MOST_PAIRS = 5_000_000
_VOTES = (0, 5)


@dataclass(frozen=True)
class BuiltCrossrefs:
    out: str
    method: str
    passages: int
    pairs: int
    encoder: str | None
    """None where the pairs came from the words alone."""


@dataclass(frozen=True)
class CrossrefEvaluation:
    scored: dict[float, dict[str, Figures]]
    """For each least number of votes, the figures of each list."""
    unknown_gold_rows: int

    def to_json(self) -> dict[str, Any]:
        lists = {
            f"{votes:g}": {name: asdict(figures) for name, figures in each.items()}
            for votes, each in self.scored.items()
        }
        return {"votes": lists, "unknown_gold_rows": self.unknown_gold_rows}


def build_crossrefs(
    texts: Files,
    out: str | Path,
    top: int = 10_000,
    *,
    method: str = DEFAULT,
    known: str | Path | None = None,
    against: Files = (),
    from_books: str | Sequence[str] = (),
    to_books: str | Sequence[str] = (),
    topics: int | None = None,
    distance: str | None = None,
    model: str | None = None,
    seed: int = 0,
    encoder: str | None = None,
    home: str | Path | None = None,
    progress: Progress = silent,
    notify: Notify = ignore,
) -> BuiltCrossrefs:
    """Writes the `top` pairs to `out`, best first, with the columns `from`, `to`, `score` and `words`.

    With `against`, each pair has one passage from `texts` and one from there. `from_books` and `to_books` narrow the
    two sides. The pairs in the table `known` are left out, and the default method learns from them.
    """
    chosen, out = Method(method, topics, distance, model, seed), check_output(out, texts, against, known)
    if not 1 <= top <= MOST_PAIRS:
        raise InputError(f"Can't give the top {top:,} pairs. Ask for 1 to {MOST_PAIRS:,}.")
    work, first = open_work(texts, against, notify)
    scope = _scope(work, first, from_books, to_books)
    links = links_in(work, read_rows(Path(known)), Path(known), notify) if known else None

    cache = None
    if method == DEFAULT and not (cache := open_cache(encoder, Home.find(home), progress, ignore)):
        notify("Working without the sentence encoder, so passages are compared by their words and phrases alone.")
    vectors = cache.encode([modernize(text) for text in work.texts], "Encoding passages") if cache else None
    wording = Wording(work.texts, progress)
    pairs = propose(scope, wording, chosen, top, vectors, links, progress, notify)
    if not len(pairs):
        raise InputError(
            f"Found no {'new ' * bool(known)}pair of passages that are alike and lie in different chapters, so {out} "
            "was not written. Give a longer text."
        )
    if len(pairs) < top:
        notify(f"Only {len(pairs):,} pairs were found, of the {top:,} asked for.")
    progress("Writing the pairs", 0, 1)
    write_proposals(out, pairs, wording.shared_words(pairs), work)
    progress("Writing the pairs", 1, 1)
    return BuiltCrossrefs(str(out), method, len(work), len(pairs), cache.name.name if cache else None)


def _scope(work: Work, first: int, *books: str | Sequence[str]) -> Scope:
    sources, targets = (work.in_books([names] if isinstance(names, str) else names) for names in books)
    if first < len(work.volumes):
        sources, targets = sources & (work.volume_of < first), targets & (work.volume_of >= first)
    if not sources.any() or not targets.any():
        raise InputError("One side has no passages. --from names books of --text, and --to books of --against.")
    return Scope(work, sources, targets)


def evaluate_crossrefs(
    lists: Files,
    gold: str | Path,
    texts: Files = (),
    *,
    against: Files = (),
    min_votes: Sequence[float] = (),
    find: Sequence[int] = WANTED,
    price: float = PRICE,
    plot: str | Path | None = None,
    progress: Progress = silent,
    notify: Notify = ignore,
) -> CrossrefEvaluation:
    """Scores each list of pairs, in its own order, against `gold`: at 0 votes, and at 5 if any row has so many.

    `find` gives the numbers of true pairs whose cost is wanted, at `price` for each pair read. Without `texts`, the
    ids are taken to be those of scripture.
    """
    paths = list(dict.fromkeys(map(Path, listed(lists))))
    if not paths or min(find, default=1) < 1 or not 0 <= price < np.inf:
        raise InputError("Give a list of pairs at least, a --find of 1 or more, and a --price of 0 or more.")
    if plot:
        plots.check_picture(plot := check_output(plot, paths, gold, texts, against))
    rows = read_rows(Path(gold))
    work = open_work(texts, against, notify)[0] if texts or against else scripture_work(rows)
    true = links_in(work, rows, Path(gold), notify)
    levels = list(min_votes) or [votes for votes in _VOTES if not votes or true.votes.max() >= votes]
    scored: dict[float, dict[str, Figures]] = {votes: {} for votes in levels}
    for done, path in enumerate(paths):
        progress("Scoring", done, len(paths))
        proposed = links_in(work, read_rows(path), path, notify)
        name = path.name if len({each.name for each in paths}) == len(paths) else str(path)
        for votes, figures in scored.items():
            figures[name] = judge(proposed, true[true.votes >= votes], work, find, price)
    progress("Scoring", len(paths), len(paths))
    if plot:
        plots.draw_curves(plot, scored)
    return CrossrefEvaluation(scored, len(true.unknown))


def chart_crossrefs(
    pairs: str | Path,
    out: str | Path | None = None,
    texts: Files = (),
    *,
    against: Files = (),
    notify: Notify = ignore,
) -> list[tuple[str, str, int]]:
    """Each two books that the table links, and how often, the most first. With `out`, it draws them all.

    The chapters of a single book stand in for books.
    """
    if out:
        plots.check_picture(out := check_output(out, pairs, texts, against))
    rows = read_rows(Path(pairs))
    work = open_work(texts, against, notify)[0] if texts or against else scripture_work(rows)
    names, counts = links_between_books(links_in(work, rows, Path(pairs), notify), work)
    if out:
        plots.draw_books(out, counts, names)
    linked = [(names[one], names[other], int(counts[one, other])) for one, other in np.argwhere(np.triu(counts))]
    return sorted(linked, key=lambda each: -each[2])
