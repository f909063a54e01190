"""The commands with which people judge proposed cross-references."""

import shutil
import sys
import textwrap
from collections.abc import Iterator
from dataclasses import asdict
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from . import options
from .console import bold, notify, say, say_json, table, wrapped

if TYPE_CHECKING:
    from ..ranker.crossrefs.review import Candidate

PairsFile = Annotated[Path, typer.Argument(metavar="PAIRS", help="A table from `crossref build`.")]
Texts = Annotated[
    list[str] | None, typer.Option("--text", metavar="FILE", help="The text that it was built from. By default web.")
]
Against = Annotated[list[str] | None, typer.Option(metavar="FILE", help="The second work, if it was built with one.")]

_KEYS = "y accept   n reject   s skip   u undo   q stop"
_WIDEST, _NARROWEST = 140, 30


def review(
    pairs: PairsFile,
    text: Texts = None,
    against: Against = None,
    journal: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Where decisions are kept. By default PAIRS.review.jsonl.")
    ] = None,
) -> None:
    """Accept or reject pairs, side by side, with one key each. Run it again to go on where you stopped."""
    from ..api.crossref_reviews import review_crossrefs

    keys = _keys()
    with review_crossrefs(pairs, text or (), against=against or (), journal=journal, notify=notify) as opened:
        walk, candidate = opened
        actions = {"y": lambda: walk.decide(True), "n": lambda: walk.decide(False), "s": walk.skip, "u": walk.undo}
        while not walk.finished:
            bold(f"\nPair {walk.place + 1:,} of {len(walk.pairs):,}; {walk.accepted:,} accepted so far")
            _print_candidate(candidate(walk.pairs[walk.place]))
            say(_KEYS)
            sys.stdout.flush()
            key = next((key for key in keys if key == "q" or key in actions), "q")
            if key == "q":
                break
            actions[key]()
        left = sum(pair not in walk.verdicts for pair in walk.pairs)
        say(f"\n{walk.accepted:,} accepted, {len(walk.verdicts) - walk.accepted:,} rejected, {left:,} left.")
        say(f"Every decision is saved. `crossref export {pairs} --out FILE` writes the accepted pairs.")


def _keys() -> Iterator[str]:
    """Keys as they are pressed, or the letters of piped input. Ctrl-C and Ctrl-D end them."""
    read = typer.getchar if sys.stdin.isatty() else lambda: sys.stdin.read(1)
    try:
        while pressed := read():
            if not pressed.startswith(("\x1b", "\x00", "\xe0")):  # an arrow or a function key
                yield from pressed.lower()
    except (KeyboardInterrupt, EOFError):
        return


def _print_candidate(candidate: "Candidate") -> None:
    width = (max(_NARROWEST, min(_WIDEST, shutil.get_terminal_size().columns)) - 6) // 2
    columns = [
        [*textwrap.wrap(reference, width), "─" * width, *textwrap.wrap(text, width)]
        for reference, text in zip(candidate.references, candidate.texts, strict=True)
    ]
    table([[left, "│", right] for left, right in zip_longest(*columns, fillvalue="")])
    wrapped(f"Shared words: {', '.join(candidate.words) or 'none'}", hanging=2)


def sheet(
    pairs: PairsFile,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The sheet to write, as CSV.")],
    text: Texts = None,
    against: Against = None,
    top: Annotated[int, typer.Option(metavar="N", help="How many pairs.")] = 500,
    skip: Annotated[int, typer.Option(metavar="N", help="Begin after so many, to share out a long list.")] = 0,
) -> None:
    """Write pairs into a spreadsheet, of which each reviewer fills in a copy."""
    from ..api.crossref_reviews import make_crossref_sheet

    rows = make_crossref_sheet(pairs, out, text or (), against=against or (), top=top, skip=skip, notify=notify)
    say(f"Wrote {rows:,} pairs to {out}. Give each reviewer a copy, to mark y or n in its first column.")
    say(f"Then run `crossref export {pairs} COPY… --out FILE`.")


def export(
    pairs: PairsFile,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The table to write: from, to and votes.")],
    reviews: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[REVIEW]...", help="Filled-in sheets and journals, beside the journal of PAIRS."),
    ] = None,
    rejected: Annotated[
        bool, typer.Option("--rejected", help="Write rejected pairs too, with votes below zero, for `build --known`.")
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """Write the pairs that most of their reviewers accepted."""
    from ..api.crossref_reviews import export_crossrefs

    done = export_crossrefs(pairs, out, reviews or (), rejected=rejected)
    if as_json:
        say_json(asdict(done))
        return
    say(f"Wrote {done.accepted:,} accepted pairs to {out}. {done.rejected:,} were rejected, and {done.tied:,} tied.")
    if done.agreement is not None:
        kappa = "" if done.kappa is None else f" (kappa {done.kappa:.2f})"
        say(f"Two of the {done.reviewers} reviewers agree on a pair {done.agreement:.0%} of the time{kappa}.")
