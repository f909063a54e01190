"""`evaluate` and `ratings`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .. import api
from ..scripture.errors import InputError
from . import options
from .console import bold, notify, progress_bars, say, say_json, table

if TYPE_CHECKING:
    from ..ranker.evaluation.outcome import Evaluation

ratings = typer.Typer(help="Have people rate the methods' results, blind.", no_args_is_help=True)

Writing = Annotated[
    list[Path], typer.Option(metavar="PATH", help="Documents that cite scripture, or a folder of them.")
]
Methods = Annotated[
    list[str] | None,
    typer.Option("--method", metavar="NAME", help="Repeat it, or join names by commas. By default all."),
]


def evaluate(
    writing: Writing,
    library: options.LibraryName = None,
    protocol: Annotated[str, typer.Option(metavar="NAME", help="drafts or thesis.")] = "drafts",
    methods: Methods = None,
    metrics: Annotated[
        list[str] | None, typer.Option("--metric", metavar="NAME", help="Such as MRR or nDCG@20. By default all.")
    ] = None,
    sample: Annotated[int | None, typer.Option(metavar="N", help="Score only N queries, for a quick look.")] = None,
    split: Annotated[str, typer.Option(metavar="NAME", help="test, or validation for tuning.")] = "test",
    strip_references: Annotated[
        bool, typer.Option("--strip-references", help="thesis: take the references out of the queries.")
    ] = False,
    quoting: Annotated[bool, typer.Option("--quoting", help="drafts: leave the quotations in the queries.")] = False,
    texts: Annotated[
        list[str] | None,
        typer.Option("--text", metavar="FILE", help="drafts: know quotations by these texts, not the library's."),
    ] = None,
    ablation: Annotated[bool, typer.Option(help="Also score the ranker without each family of features.")] = True,
    depth: Annotated[int, typer.Option(metavar="N", help="Verses ranked for each query.")] = 100,
    report: Annotated[Path | None, typer.Option(metavar="FILE", help="Write an HTML report.")] = None,
    trec: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Write TREC run and qrels files.")] = None,
    as_json: options.AsJson = False,
    encoder: options.EncoderFolder = None,
    opensearch: options.Url = None,
    ca_file: options.CaFile = None,
    prefix: options.Prefix = None,
) -> None:
    """Score a library's methods on documents that it never learned from."""
    from ..ranker.evaluation.plots import figure_class
    from ..ranker.evaluation.report import render_report

    # What would fail at the end of a long run should fail before it.
    if report:
        figure_class()
        _check_target(report)
    if trec:
        trec.mkdir(parents=True, exist_ok=True)
    with progress_bars() as progress:
        cluster = options.connection(opensearch, ca_file, prefix)
        found = api.evaluate(
            api.open_library(library, opensearch=cluster, encoder=encoder, progress=progress),
            writing,
            protocol,
            methods=_names(methods),
            metrics=_names(metrics),
            split=split,
            sample=sample,
            strip_references=strip_references,
            quoting=quoting,
            texts=texts or (),
            ablation=ablation,
            depth=depth,
            progress=progress,
            notify=notify,
        )
    if as_json:
        say_json(found.to_json())
    else:
        _print_evaluation(found)
    if report:
        report.write_text(render_report(found), "utf-8")
    if trec:
        found.write_trec(trec)


def _names(given: list[str] | None) -> list[str]:
    return [name.strip() for each in given or [] for name in each.split(",") if name.strip()]


def _check_target(path: Path) -> None:
    if path.is_dir() or not path.parent.is_dir():
        raise InputError(f"Can't write {path}. Name a file in a folder that exists.")


def _print_evaluation(found: "Evaluation") -> None:
    from ..ranker.evaluation.tables import SUBSET_TITLES, headline, rows_of

    say(found.description)
    metrics = headline(found.summaries["all"], found.protocol)
    sections = {SUBSET_TITLES[name]: summary for name, summary in found.summaries.items()}
    for title, summary in (sections | {"The ranker without each family of features": found.ablation}).items():
        if summary and summary.queries:
            bold(f"\n{title} ({summary.queries:,} queries)")
            table(rows_of(summary, metrics), numbers_from=1)


@ratings.command()
def sheet(
    writing: Writing,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The sheet, as CSV. Its key goes beside it.")],
    library: options.LibraryName = None,
    methods: Methods = None,
    queries: Annotated[int, typer.Option(metavar="N", help="How many paragraphs.")] = 40,
    top: Annotated[int, typer.Option(metavar="N", help="Verses from each method for each.")] = 1,
    seed: Annotated[int, typer.Option(metavar="N", help="Another seed draws other paragraphs.")] = 0,
    encoder: options.EncoderFolder = None,
    opensearch: options.Url = None,
    ca_file: options.CaFile = None,
    prefix: options.Prefix = None,
) -> None:
    """Pool several methods' top results, blind and shuffled, into a sheet to rate from 1 to 5."""
    from ..ranker.evaluation.ratings import key_path

    _check_target(out)
    with progress_bars() as progress:
        cluster = options.connection(opensearch, ca_file, prefix)
        opened = api.open_library(library, opensearch=cluster, encoder=encoder, progress=progress)
        chosen = {"methods": _names(methods), "queries": queries, "top": top, "seed": seed}
        rows = api.make_rating_sheet(opened, writing, out, **chosen, progress=progress, notify=notify)
    say(f"Wrote {rows} rows to {out}. Keep {key_path(out)} from the raters: it names the methods.")
    say("Ask them: would this paragraph's writer use this verse? 1 is never, and 5 is gladly.")


@ratings.command("report")
def report_ratings(
    sheets: Annotated[list[Path], typer.Argument(metavar="SHEET", help="A rated sheet from each rater.")],
    key: Annotated[
        Path | None, typer.Option(metavar="FILE", help="By default, the one beside the first sheet.")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Read rated sheets back, and report by method."""
    found = api.read_ratings(sheets, key)
    if as_json:
        say_json(asdict(found))
        return
    say(f"{found.rated} ratings; {found.blank} rows left blank.")
    rows = []
    for name, each in sorted(found.methods.items(), key=lambda item: -item[1].mean):
        deviation = "" if each.deviation is None else f"{each.deviation:.2f}"
        rows.append([name, str(each.ratings), f"{each.mean:.2f}", "{:.2f} to {:.2f}".format(*each.interval), deviation])
    table([["method", "ratings", "mean", "95%", "deviation among raters"], *rows], numbers_from=1)
