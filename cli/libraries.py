"""`index`, `libraries`, `default`, `remove` and `starters`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from .. import api
from . import options
from .console import notify, progress_bars, say, say_json, table


def index(
    name: Annotated[str, typer.Argument(help="The new library's name.")],
    text: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="A Bible or other book: a file, a folder, NAME=FILE, or web, kjv or asv."),
    ] = None,
    writing: Annotated[
        list[Path] | None, typer.Option(metavar="PATH", help="Sermons or other writing that cites it, or a folder.")
    ] = None,
    topics: Annotated[Path | None, typer.Option(metavar="FILE", help="A table of topic, passage, score.")] = None,
    crossrefs: Annotated[Path | None, typer.Option(metavar="FILE", help="A table of from, to, votes.")] = None,
    encoder: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="A Hugging Face name, a folder, a TensorFlow Hub URL, use, or none."),
    ] = None,
    hold_out: Annotated[
        bool, typer.Option("--hold-out", help="Learn from only 70% of the topics and the documents without a split.")
    ] = False,
    as_json: options.AsJson = False,
    base: Annotated[
        str | None, typer.Option("--from", metavar="NAME", help="Add the files to this library, such as bible.")
    ] = None,
) -> None:
    """Build a library from your texts and writing. Repeat an option for each file."""
    summaries: list[api.Summary] = []
    with progress_bars() as progress:
        manifest = api.build_library(
            name,
            text or (),
            writing or (),
            topics=topics,
            crossrefs=crossrefs,
            base=base,
            encoder=encoder,
            hold_out=hold_out,
            progress=progress,
            notify=notify,
            summarize=summaries.append,
        )
    if as_json:
        say_json(manifest.to_json() | {"summary": asdict(summaries[0])})
    else:
        _print_summary(manifest, summaries[0])


def _print_summary(manifest: "api.Manifest", summary: "api.Summary") -> None:
    built = f"{manifest.name} is up to date" if summary.unchanged else f"Built {manifest.name}"
    on = f" on {manifest.extends}" if manifest.extends and not summary.unchanged else ""
    say(f"{built}{on}: {manifest.sizes['verses']:,} verses in {', '.join(manifest.translations)}.")
    if summary.documents:
        some = f" in the {summary.learned:,} that it learns from" if summary.learned < summary.documents else ""
        say(f"Documents read: {summary.documents:,}. Citations found{some}: {summary.citations:,}.")
    say(f"Learned from: {_learned(manifest)}. Ranker: {_ranker(manifest)}.")
    if summary.skipped:
        say(f"Files skipped: {len(summary.skipped):,}.")
    for reason in summary.skipped:
        say(f"  {reason}")
    if manifest.skipped_citations:
        say(f"Skipped {manifest.skipped_citations:,} citations of passages that these texts lack.")
    say(f'Try: versewise recommend --library {manifest.name} "your paragraph"')


def _learned(manifest: "api.Manifest") -> str:
    sizes = manifest.sizes
    names = {"paragraphs": "citing paragraphs", "topics": "topics"}
    return ", ".join(f"{sizes[level]:,} {name}" for level, name in names.items() if sizes[level]) or "its verses alone"


def _ranker(manifest: "api.Manifest") -> str:
    if manifest.borrowed_from:
        return f"borrowed from {manifest.borrowed_from}"
    if manifest.extends and manifest.rankers:
        return f"that of {manifest.extends}"
    return "its own" if manifest.rankers else "fused ranks"


def libraries(
    as_json: options.AsJson = False,
    opensearch: options.Url = None,
    ca_file: options.CaFile = None,
    prefix: options.Prefix = None,
) -> None:
    """List the libraries. The default has a star."""
    manifests = api.list_libraries(opensearch=options.connection(opensearch, ca_file, prefix), notify=notify)
    default = api.defaults().library or api.DEFAULT_LIBRARY
    if as_json:
        say_json({"default": default, "libraries": [manifest.to_json() for manifest in manifests]})
        return
    rows = [
        [
            f"{'*' if m.name == default else ' '} {m.name}",
            f"{m.sizes['verses']:,}",
            ", ".join(m.translations),
            _learned(m),
            _ranker(m),
        ]
        for m in manifests
    ]
    table([["  library", "verses", "translations", "learned from", "ranker"], *rows])


def default(
    library: options.LibraryName = None,
    translation: options.TranslationName = None,
    clear: Annotated[bool, typer.Option("--clear", help="Forget what was saved.")] = False,
    as_json: options.AsJson = False,
    opensearch: options.Url = None,
    ca_file: options.CaFile = None,
    prefix: options.Prefix = None,
) -> None:
    """Save the default library and translation, or print them."""
    if library or translation or clear:
        api.save_defaults(library, translation, clear=clear, opensearch=options.connection(opensearch, ca_file, prefix))
    saved = api.defaults()
    if as_json:
        say_json(asdict(saved))
        return
    say(f"library: {saved.library or api.DEFAULT_LIBRARY}")
    say(f"translation: {saved.translation or 'the library’s first'}")


def remove(name: Annotated[str, typer.Argument(help="A library that `index` built.")]) -> None:
    """Remove a library from this machine."""
    api.remove_library(name)
    say(f"Removed {name}.")


def starters(
    data: Annotated[Path, typer.Option(metavar="FOLDER", help="Holds texts/, writing/, topics/ and crossrefs/.")],
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="Where the files go.")],
    names: Annotated[list[str] | None, typer.Argument(metavar="[NAME]", help="bible or lds. By default both.")] = None,
) -> None:
    """Rebuild the starters that ship with the package."""
    with progress_bars() as progress:
        files = api.rebuild_starters(data, out, names or (), progress=progress)
    table([[str(file), f"{file.stat().st_size / 1e6:.1f} MB"] for file in files], numbers_from=1)
