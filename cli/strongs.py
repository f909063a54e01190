"""Commands for Strong's numbers: `tag` and `evaluate-tags`, and those of `concordance.py`."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

from . import concordance
from .concordance import Lexicons
from .console import bold, notify, progress_bars, say, say_json, table
from .options import AsJson, CaFile, Prefix, Url, connection

app = typer.Typer()
app.add_typer(concordance.app)

_EXAMPLES = 8


@app.command()
def tag(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A Bible in any format, NAME=FILE, or web, kjv or asv.")],
    source: Annotated[
        list[str],
        typer.Option(
            metavar="FILE",
            help="The Greek or Hebrew with Strong's numbers, or a tagged translation. tr (Greek) and wlc (Hebrew) "
            "are downloaded. Repeat it for both testaments.",
        ),
    ],
    learn: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Tagged text to learn from and follow. May be repeated.")
    ] = None,
    method: Annotated[str, typer.Option(metavar="NAME", help="aligner, or the paper's dictionary or crf.")] = "aligner",
    within: Annotated[
        list[str] | None, typer.Option("--in", metavar="BOOKS", help="Tag and write only these books, such as NT.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Where to write: a .jsonl, .osis.xml or .usfm file.")
    ] = None,
    format: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="jsonl, osis or usfm. With usfm, a folder as --out gets a file for each book."
        ),
    ] = None,
    library: Annotated[
        str | None,
        typer.Option("--library", "-l", metavar="NAME", help="Keep the tags for this library's concordance."),
    ] = None,
    lexicon: Lexicons = None,
    min_confidence: Annotated[float, typer.Option(metavar="0..1", help="Leave out tags that are less sure.")] = 0.0,
    renumber: Annotated[
        bool, typer.Option("--renumber", help="First change Hebrew and Greek verse numbers to the KJV's.")
    ] = False,
    language: Annotated[
        str | None, typer.Option(metavar="CODE", help="The text's language, such as de, for OSIS and for lemmas.")
    ] = None,
    distance: Annotated[
        str, typer.Option(metavar="NAME", help="How dictionary matches: levenshtein or cosine.")
    ] = "levenshtein",
    as_json: AsJson = False,
    url: Url = None,
    ca_file: CaFile = None,
    prefix: Prefix = None,
) -> None:
    """Tag a translation with the Strong's numbers of the Greek or Hebrew behind it."""
    from ..api.tagging import tag_translation

    if not out and not library:
        raise typer.BadParameter("Say where the tags go: --out FILE, --library NAME, or both.")
    with progress_bars() as progress:
        done = tag_translation(
            file,
            source,
            learn or (),
            method=method,
            within=within or (),
            out=out,
            format=format,
            library=library,
            lexicon=lexicon or (),
            min_confidence=min_confidence,
            renumber=renumber,
            language=language,
            distance=distance,
            opensearch=connection(url, ca_file, prefix),
            progress=progress,
        )
    for note in done.notes:
        notify(note)
    _report("Left untagged, as the source lacks them", done.not_in_source)
    _report("Left untagged, as the source numbers them differently", done.misnumbered)
    _report("In the source, but not in the text", done.not_in_text)
    if done.misnumbered and not renumber:
        notify("If the text has Hebrew or Greek verse numbers, --renumber gives it the KJV's.")
    report = done.to_json()
    if as_json:
        say_json(report)
        return
    say(f"Tagged {report['tagged_verses']:,} of {report['verses']:,} verses, with {report['tags']:,} tags.")
    if out:
        say(f"Wrote {out}.")
    if library:
        say(f"Kept as {done.name!r} for `versewise concordance` and `versewise interlinear`, with --library {library}.")


@app.command("evaluate-tags")
def evaluate_tags(
    gold: Annotated[Path, typer.Argument(metavar="GOLD", help="The text with the right tags, in any format.")],
    tagged: Annotated[Path, typer.Argument(metavar="TAGGED", help="The same text with the tags to score.")],
    books: Annotated[
        list[str] | None,
        typer.Option(metavar="BOOKS", help="Score only these, such as Mark,Rom: those not learned from."),
    ] = None,
    mistakes: Annotated[int, typer.Option(metavar="N", min=0, help="How many of the commonest errors to list.")] = 15,
    as_json: AsJson = False,
) -> None:
    """Score Strong's tags against a tagged text: precision, recall, F1 and the commonest errors."""
    from ..api.tagging import score_tags

    scores = score_tags(gold, tagged, books or (), mistakes)
    if as_json:
        say_json(scores.to_json())
        return
    bold(f"{scores.verses:,} verses" + (f", of which {tagged} lacks {scores.missing:,}" if scores.missing else ""))
    rows = [("micro", scores.micro), ("macro", scores.macro)]
    figures = [[name, *(f"{n:.3f}" for n in (each.precision, each.recall, each.f1))] for name, each in rows]
    table([["", "precision", "recall", "F1"], *figures], numbers_from=1)
    say(f"\nF1 on tagged words {scores.tagged_words_f1:.3f}; word F1 {scores.word_f1:.3f}")
    if scores.mistakes:
        bold("\nThe commonest errors")
        errors = [[m.word, m.gold or "-", m.predicted or "-", m.example, f"{m.count:,}"] for m in scores.mistakes]
        table([["word", "gold", "tagged", "first in", "times"], *errors], numbers_from=4)


def _report(what: str, verses: Sequence[str]) -> None:
    """Runs of verses are joined, so that a testament takes a line."""
    from ..scripture.canon import label, standard_canon

    row = standard_canon().row
    runs = groupby(enumerate(verses), lambda pair: row[pair[1]] - pair[0] if pair[1] in row else pair[1])
    stretches = [[verse for _, verse in run] for _, run in runs]
    names = [label(f"{run[0]}-{run[-1]}") for run in stretches[:_EXAMPLES]]
    if verses:
        rest = "; … (--json lists all)" if len(stretches) > _EXAMPLES else ""
        notify(f"{what} ({len(verses):,}): {'; '.join(names)}{rest}")
