"""The reviewing of proposed cross-references: one by one, or on a sheet, and the export of those accepted."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from ..ranker.crossrefs.review import Candidate, Review, journal_path, read_journal, reviewing
from ..ranker.crossrefs.sheets import read_sheet, tally, write_sheet
from ..ranker.crossrefs.tables import read_rows, read_words, write_table
from ..scripture.errors import InputError
from ..scripture.files import missing_file
from ..scripture.progress import Notify, ignore
from .crossref_files import Files, check_output, links_in, listed, open_work

_DEFAULT_TEXT = "web"

Pair = tuple[str, str]


@dataclass(frozen=True)
class ExportedCrossrefs:
    accepted: int
    rejected: int
    tied: int
    reviewers: int
    agreement: float | None
    """How often two reviewers of one pair agree, or None where no pair has two."""
    kappa: float | None
    """That agreement beyond chance."""


@contextmanager
def review_crossrefs(
    pairs: str | Path,
    texts: Files = (),
    *,
    against: Files = (),
    journal: str | Path | None = None,
    notify: Notify = ignore,
) -> Iterator[tuple[Review, Callable[[Pair], Candidate]]]:
    """Starts or resumes a review. Yields it, and what sets one of its pairs out for reading.

    Decisions go to `journal`, by default a file beside `pairs`. Without `texts`, the text is the WEB.
    """
    journal = check_output(journal or journal_path(Path(pairs)), pairs, texts, against)
    ids, candidate = _candidates(Path(pairs), texts, against, notify)
    with reviewing(ids, journal) as review:
        yield review, candidate


def make_crossref_sheet(
    pairs: str | Path,
    out: str | Path,
    texts: Files = (),
    *,
    against: Files = (),
    top: int = 500,
    skip: int = 0,
    notify: Notify = ignore,
) -> int:
    """Writes `top` pairs, after the first `skip`, as CSV. Each reviewer fills in a copy. Returns their number."""
    out = check_output(out, pairs, texts, against)
    if out.exists():
        raise InputError(f"{out} exists, and may hold someone's verdicts. Choose another name, or delete it.")
    ids, candidate = _candidates(Path(pairs), texts, against, notify)
    if top < 1 or not 0 <= skip < len(ids):
        raise InputError(f"{pairs} has {len(ids):,} pairs. Give a --skip below that, and a --top of 1 or more.")
    write_sheet(out, map(candidate, chosen := ids[skip : skip + top]))
    return len(chosen)


def export_crossrefs(
    pairs: str | Path, out: str | Path, reviews: Files = (), *, rejected: bool = False
) -> ExportedCrossrefs:
    """Writes the pairs that more reviewers accepted than rejected, with that margin as their `votes`.

    `reviews` are filled-in sheets and journals; the journal beside `pairs` counts too. With `rejected`, those pairs
    are written as well, with votes below zero, so that the table keeps them out of a build that it is `known` to.
    """
    own = journal_path(Path(pairs))
    paths = {path.resolve(): path for path in map(Path, [own] * own.exists() + listed(reviews))}.values()
    out = check_output(out, pairs, own, list(paths))
    places = {(row.source, row.target): place for place, row in enumerate(read_rows(Path(pairs)))}
    if absent := [path for path in paths if not path.exists()]:
        raise missing_file(absent[0])
    counted = tally([read_journal(path) if path.suffix == ".jsonl" else read_sheet(path) for path in paths])
    if not counted.votes:
        raise InputError(f"No pair of {pairs} is judged yet. Run `crossref review`, or give filled-in sheets.")
    ordered = sorted(counted.votes.items(), key=lambda item: (-item[1], places.get(item[0], len(places))))
    kept = ((*pair, str(votes)) for pair, votes in ordered if votes > 0 or (rejected and votes < 0))
    write_table(out, ("from", "to", "votes"), kept)
    signs = [(votes > 0) - (votes < 0) for votes in counted.votes.values()]
    return ExportedCrossrefs(
        signs.count(1), signs.count(-1), signs.count(0), counted.reviewers, counted.agreement, counted.kappa
    )


def _candidates(
    path: Path, texts: Files, against: Files, notify: Notify
) -> tuple[list[Pair], Callable[[Pair], Candidate]]:
    rows, words = read_rows(path), read_words(path)
    work = open_work(texts or _DEFAULT_TEXT, against, notify)[0]
    links_in(work, rows, path, notify)

    def candidate(pair: Pair) -> Candidate:
        sides = [work.rows(end) for end in pair]
        one, other = (" – ".join(dict.fromkeys(map(work.reference, (side[0], side[-1])))) for side in sides)
        text, other_text = (" ".join(work.texts[row] for row in side) for side in sides)
        return Candidate(pair, (one, other), (text, other_text), tuple(words[pair].split()))

    return [pair for pair in words if all(map(work.rows, pair))], candidate
