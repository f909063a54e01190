"""Commands for cross-references: the `crossref` group, and `related`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from . import crossref_review, options
from .console import bold, notify, progress_bars, say, say_json, table, wrapped
from .crossref_review import Against, PairsFile

if TYPE_CHECKING:
    from ..api.crossrefs import CrossrefEvaluation
    from ..api.relating import Related

app = typer.Typer()
group = typer.Typer(help="Find cross-references in any text, score them and review them.", no_args_is_help=True)
app.add_typer(group, name="crossref")

_PAPER = "The methods of Lund et al. (2019)"
_BOOK_PAIRS_SHOWN = 15

Ids = Annotated[
    list[str] | None, typer.Option("--text", metavar="FILE", help="The text, if its ids are not those of scripture.")
]


@group.command()
def build(
    text: Annotated[
        list[str],
        typer.Option(
            metavar="FILE", help="A Bible, a plain book, a table of id and text, or web, kjv or asv. Repeats."
        ),
    ],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The table to write: from, to, score and shared words.")],
    top: Annotated[int, typer.Option(metavar="N", help="How many pairs.")] = 10_000,
    known: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Cross-references to learn from, which are left out.")
    ] = None,
    against: Annotated[
        list[str] | None, typer.Option(metavar="FILE", help="A second work: find only pairs between the two. Repeats.")
    ] = None,
    from_books: Annotated[
        list[str] | None, typer.Option("--from", metavar="BOOKS", help="One passage lies in these books, such as NT.")
    ] = None,
    to_books: Annotated[
        list[str] | None, typer.Option("--to", metavar="BOOKS", help="The other lies in these, such as Psalms,Isaiah.")
    ] = None,
    method: Annotated[
        str,
        typer.Option(metavar="NAME", help="default, anchor, tandem, lda, word-match, topic-match or topic-word-match."),
    ] = "default",
    topics: Annotated[
        int | None, typer.Option(metavar="N", help="By default 3,000, or 100 for lda.", rich_help_panel=_PAPER)
    ] = None,
    distance: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="cosine (the default), euclidean, cityblock or chebyshev.", rich_help_panel=_PAPER
        ),
    ] = None,
    model: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="The topics to match: anchor (the default), tandem or lda.", rich_help_panel=_PAPER
        ),
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="For tandem, lda and --known, which draw at random.")] = 0,
    encoder: Annotated[str | None, typer.Option(metavar="NAME", help="Another encoder or its folder, or none.")] = None,
    as_json: options.AsJson = False,
) -> None:
    """Propose cross-references within a text or between two, best first."""
    from ..api.crossrefs import build_crossrefs

    with progress_bars() as progress:
        built = build_crossrefs(
            text,
            out,
            top,
            method=method,
            known=known,
            against=against or (),
            from_books=from_books or (),
            to_books=to_books or (),
            topics=topics,
            distance=distance,
            model=model,
            seed=seed,
            encoder=encoder,
            progress=progress,
            notify=notify,
        )
    if as_json:
        say_json(asdict(built))
    else:
        say(f"Wrote {built.pairs:,} pairs among {built.passages:,} passages to {out}. `crossref review` shows them.")


@group.command()
def evaluate(
    lists: Annotated[list[Path], typer.Argument(metavar="PAIRS", help="Tables from `crossref build`, to compare.")],
    gold: Annotated[Path, typer.Option(metavar="FILE", help="The true cross-references: from, to and votes.")],
    text: Ids = None,
    against: Against = None,
    min_votes: Annotated[
        list[float] | None, typer.Option(metavar="N", help="The votes that make a row true. By default 0, and 5.")
    ] = None,
    find: Annotated[
        list[int] | None, typer.Option(metavar="N", help="Cost so many true pairs. By default 1,000, and 12,000.")
    ] = None,
    price: Annotated[float, typer.Option(metavar="AMOUNT", help="What reviewing one pair costs.")] = 0.05,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the ROC, precision–recall and cost curves: svg, png, pdf.")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Score proposed cross-references against known ones."""
    from ..api.crossrefs import WANTED, evaluate_crossrefs

    with progress_bars() as progress:
        found = evaluate_crossrefs(
            lists,
            gold,
            text or (),
            against=against or (),
            min_votes=min_votes or (),
            find=find or WANTED,
            price=price,
            plot=plot,
            progress=progress,
            notify=notify,
        )
    if as_json:
        say_json(found.to_json())
    else:
        _print_evaluation(found)


def _print_evaluation(found: "CrossrefEvaluation") -> None:
    for votes, lists in found.scored.items():
        columns = [
            {"pairs": f"{each.pairs:,}", "true": f"{each.true:,}", "recall": f"{each.recall:.4f}"}
            | {"average precision": f"{each.average_precision:.4f}", "ROC area": f"{each.roc_auc:.4f}"}
            | {f"read to find {n:,}": f"{read:,}" if read else "-" for n, read in each.read_to_find.items()}
            | {f"cost to find {n:,}": "-" if cost is None else f"{cost:,.2f}" for n, cost in each.cost_to_find.items()}
            | {f"precision at {depth:,}": f"{share:.4f}" for depth, share in each.precision_at.items()}
            for each in lists.values()
        ]
        bold(f"At {votes:g} votes or more: {next(iter(lists.values())).gold:,} true pairs")
        rows = [[name, *(column.get(name, "-") for column in columns)] for name in max(columns, key=len)]
        table([["", *lists], *rows], numbers_from=1)
        say()


@group.command()
def chart(
    pairs: PairsFile,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="The chart to draw: svg, png or pdf.")] = None,
    text: Ids = None,
    against: Against = None,
    as_json: options.AsJson = False,
) -> None:
    """Show which books refer to which."""
    from ..api.crossrefs import chart_crossrefs

    linked = chart_crossrefs(pairs, out, text or (), against=against or (), notify=notify)
    if as_json:
        say_json({"books": [{"from": one, "to": other, "pairs": count} for one, other, count in linked]})
        return
    rows = [[one, "itself" if one == other else other, f"{n:,}"] for one, other, n in linked[:_BOOK_PAIRS_SHOWN]]
    table([["book", "with", "pairs"], *rows], numbers_from=2)
    say(f"Drew them all in {out}." if out else "Give --out FILE.svg to draw them all.")


for _command in (crossref_review.review, crossref_review.sheet, crossref_review.export):
    group.command()(_command)


@app.command()
def related(
    reference: Annotated[list[str], typer.Argument(metavar="REFERENCE", help="Such as Isaiah 25:8, or Psalm 23.")],
    top: Annotated[int, typer.Option("--top", "-n", metavar="N", help="How many passages.")] = 10,
    library: options.LibraryName = None,
    translation: options.TranslationName = None,
    within: options.Within = None,
    without: options.Without = None,
    crossrefs: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your own cross-references, built or accepted, to show first.")
    ] = None,
    as_json: options.AsJson = False,
    encoder: options.EncoderFolder = None,
    opensearch: options.Url = None,
    ca_file: options.CaFile = None,
    prefix: options.Prefix = None,
) -> None:
    """Show the passages that are related to one, and why."""
    from ..api.opening import open_library
    from ..api.relating import related

    with progress_bars() as progress:
        cluster = options.connection(opensearch, ca_file, prefix)
        opened = open_library(library, opensearch=cluster, encoder=encoder, progress=progress)
        found = related(
            opened,
            " ".join(reference),
            top,
            translation,
            within=within or (),
            without=without or (),
            crossrefs=crossrefs,
        )
    for notice in found.notices:
        notify(notice)
    if as_json:
        say_json(found.to_json())
    else:
        _print_related(found, opened.translation(translation))


def _print_related(found: "Related", translation: str) -> None:
    from .passages import print_passage

    for passage in found.passages:
        print_passage(passage, translation)
    for number, result in enumerate(found.results, 1):
        bold(f"{number:>2}. {result.reference} ({result.translation.upper()})")
        wrapped(result.text, 4)
        if result.parallels:
            wrapped(f"Also in: {'; '.join(parallel.reference for parallel in result.parallels)}", 4, 2)
        for why in result.why:
            wrapped(f"- {why.text}", 4, 2)
        if result.words:
            wrapped(f"- Shares the words: {', '.join(result.words)}", 4, 2)
        say()
