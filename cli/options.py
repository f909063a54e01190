"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from ..opensearch.settings import CA_VARIABLE, PREFIX_VARIABLE, URL_VARIABLE, Connection

LibraryName = Annotated[
    str | None, typer.Option("--library", "-l", metavar="NAME", help="The library. By default the saved one, or bible.")
]
TranslationName = Annotated[
    str | None, typer.Option("--translation", "-t", metavar="NAME", help="The translation to show, such as kjv.")
]
Within = Annotated[
    list[str] | None, typer.Option("--in", metavar="BOOKS", help="Only these books, testaments or volumes.")
]
Without = Annotated[list[str] | None, typer.Option("--not-in", metavar="BOOKS", help="None of these.")]
Surprise = Annotated[float, typer.Option(metavar="0..1", help="From the well known to the seldom cited.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print only JSON on standard output.")]
EncoderFolder = Annotated[
    str | None, typer.Option("--encoder", metavar="FOLDER", help="A folder with the library's encoder, or none.")
]
# Not through typer's envvar, which would repeat a URL's password in its own messages.
Url = Annotated[
    str | None,
    typer.Option(
        "--opensearch",
        metavar="URL",
        help=f"The cluster; several hosts are joined by commas. Or set {URL_VARIABLE}.",
    ),
]
CaFile = Annotated[
    Path | None,
    typer.Option(
        "--ca-file",
        metavar="FILE",
        help=f"The cluster's certificate authority. Or set {CA_VARIABLE}.",
    ),
]
Prefix = Annotated[
    str | None,
    typer.Option(
        "--prefix",
        metavar="NAME",
        help=f"What the indexes' names begin with. Or set {PREFIX_VARIABLE}.",
    ),
]


def connection(url: str | None, ca_file: Path | None, prefix: str | None) -> Connection | str:
    """What the API's `opensearch` takes: an empty string means the home."""
    return Connection.find(url, ca_file=ca_file, prefix=prefix) or ""
