"""`opensearch`: a local server, and the libraries in a cluster."""

import re
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from .. import api
from ..scripture.errors import InputError
from . import options
from .console import progress_bars, say, say_json, table

app = typer.Typer(help="Serve libraries from OpenSearch.", no_args_is_help=True)


@app.command()
def up(
    port: Annotated[int, typer.Option(metavar="N", help="The port, on 127.0.0.1.")] = 9200,
    knn: Annotated[bool, typer.Option("--knn", help="Add the k-NN plugin, from Maven Central.")] = False,
    heap: Annotated[str, typer.Option(metavar="SIZE", help="Java's heap.")] = "1g",
    as_json: options.AsJson = False,
) -> None:
    """Start a local server, without Docker."""
    if not re.fullmatch(r"\d+[mg]", heap):
        raise InputError(f"{heap!r} is not a heap size. Write it like 512m or 2g.")
    server = api.local_server(port)
    with progress_bars() as progress:
        started = server.up(knn, heap, progress)
    if as_json:
        say_json({"url": server.url, "started": started, "folder": str(server.node)})
        return
    say(f"OpenSearch is {'running' if started else 'already running'} at {server.url}. Its data is in {server.node}.")
    say(f"Next: versewise opensearch push --opensearch {server.url}")


@app.command()
def down(port: Annotated[int | None, typer.Option(metavar="N", help="By default, every local server.")] = None) -> None:
    """Stop a local server. Its data stays."""
    stopped = [server.url for server in ([api.local_server(port)] if port else api.running_servers()) if server.down()]
    say(f"Stopped {', '.join(stopped)}." if stopped else "No local server is running.")


@app.command()
def push(
    library: options.LibraryName = None,
    shards: Annotated[int, typer.Option(metavar="N", help="Of the verses, and of the paragraphs.")] = 1,
    replicas: Annotated[int | None, typer.Option(metavar="N", help="By default 1, or 0 on a single node.")] = None,
    knn: Annotated[
        bool | None,
        typer.Option("--knn/--no-knn", help="HNSW, or exact scoring. By default HNSW if the plugin is there."),
    ] = None,
    as_json: options.AsJson = False,
    opensearch: options.Url = None,
    ca_file: options.CaFile = None,
    prefix: options.Prefix = None,
) -> None:
    """Copy a library into a cluster, and serve it in place of the last push."""
    cluster = options.connection(opensearch, ca_file, prefix)
    with progress_bars() as progress:
        pushed = api.push_library(
            library, opensearch=cluster, shards=shards, replicas=replicas, knn=knn, progress=progress
        )
    if as_json:
        say_json({"library": pushed.manifest.name, "generation": pushed.id, "knn": pushed.knn})
    else:
        say(f"Serving {pushed.manifest.name} from push {pushed.id}, with {_vectors(pushed.knn)} vector search.")


def _vectors(knn: bool) -> str:
    return "HNSW" if knn else "exact"


@app.command()
def status(
    library: Annotated[str | None, typer.Option("--library", "-l", metavar="NAME", help="Only this library.")] = None,
    as_json: options.AsJson = False,
    opensearch: options.Url = None,
    ca_file: options.CaFile = None,
    prefix: options.Prefix = None,
) -> None:
    """Show a cluster's health and its libraries."""
    found = api.cluster_status(library, opensearch=options.connection(opensearch, ca_file, prefix))
    if as_json:
        say_json(asdict(found))
        return
    say(f"OpenSearch {found.version} at {found.url}: {found.health}, {found.nodes} node(s).")
    rows = [
        [
            each.name,
            each.generation or "-",
            each.previous or "-",
            str(len(each.leftovers)),
            _vectors(each.knn),
            each.health,
        ]
        + [f"{each.sizes.get(level, 0):,}" for level in ("verses", "paragraphs")]
        + [f"{each.bytes / 1e6:,.0f} MB"]
        for each in found.libraries
    ]
    header = ["library", "served", "previous", "unfinished", "vectors", "health", "verses", "paragraphs", "size"]
    if rows:
        table([header, *rows], numbers_from=6)
    else:
        say("It has no library yet. Copy one there with `versewise opensearch push`.")


@app.command()
def rollback(
    library: options.LibraryName = None,
    opensearch: options.Url = None,
    ca_file: options.CaFile = None,
    prefix: options.Prefix = None,
) -> None:
    """Serve the previous push again."""
    with progress_bars() as progress:
        served = api.roll_back(library, opensearch=options.connection(opensearch, ca_file, prefix), progress=progress)
    say(f"Serving {served.manifest.name} from push {served.id} again.")


@app.command()
def remove(
    library: Annotated[str, typer.Option("--library", "-l", metavar="NAME", help="The library.")],
    opensearch: options.Url = None,
    ca_file: options.CaFile = None,
    prefix: options.Prefix = None,
) -> None:
    """Remove every push of a library from a cluster."""
    with progress_bars() as progress:
        api.remove_pushed(library, opensearch=options.connection(opensearch, ca_file, prefix), progress=progress)
    say(f"Removed {library} from the cluster.")


@app.command()
def dashboards(
    library: options.LibraryName = None,
    url: Annotated[str, typer.Option("--dashboards", metavar="URL", help="Dashboards.")] = "http://127.0.0.1:5601",
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write an .ndjson file, and import nothing.")] = None,
    opensearch: options.Url = None,
    ca_file: options.CaFile = None,
    prefix: options.Prefix = None,
) -> None:
    """Import the saved objects for exploring a pushed library."""
    cluster = options.connection(opensearch, ca_file, prefix)
    say(f"{'Wrote' if out else 'Open'} {api.import_dashboards(library, dashboards=url, opensearch=cluster, out=out)}")
