"""Starts the page and its HTTP API."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

import typer

from . import options
from .console import notify, progress_bars, say

DEFAULT_PORT = 8316
TOKEN_VARIABLE = "VERSEWISE_TOKEN"
_TEAM = "For a team"

app = typer.Typer()


@app.command()
def serve(
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, metavar="N", help=f"By default {DEFAULT_PORT}. If it is taken, the next."),
    ] = None,
    library: options.LibraryName = None,
    browser: Annotated[bool, typer.Option(help="Open the page in the browser.")] = True,
    crossrefs: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your own cross-references, shown first among related passages.")
    ] = None,
    encoder: options.EncoderFolder = None,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen; 0.0.0.0 is everywhere.", rich_help_panel=_TEAM)
    ] = "127.0.0.1",
    token: Annotated[
        str | None,
        typer.Option(metavar="SECRET", help=f"What clients must send. Or set {TOKEN_VARIABLE}.", rich_help_panel=_TEAM),
    ] = None,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A name that the server goes by. Repeat it for each.", rich_help_panel=_TEAM),
    ] = None,
    path_prefix: Annotated[
        str, typer.Option(metavar="PATH", help="Serve under this path, such as /versewise.", rich_help_panel=_TEAM)
    ] = "",
    opensearch: options.Url = None,
    ca_file: options.CaFile = None,
    prefix: options.Prefix = None,
) -> None:
    """Open the page to write in, with scripture beside each paragraph, and serve its HTTP API."""
    from ..web import server
    from ..web.guard import Access, is_loopback
    from ..web.libraries import Libraries, Source

    token = token if token is not None else os.environ.get(TOKEN_VARIABLE) or None
    host = host.strip("[]") or "127.0.0.1"  # to a socket, no address at all means every address
    access = Access.of(host, allow_host or [], token, path_prefix)
    source = Source(library, options.connection(opensearch, ca_file, prefix), encoder, crossrefs)
    wanted = DEFAULT_PORT if port is None else port
    # A browser keeps drafts by address. So a second double-click must lead to the first server, not to a new port.
    plain = port is None and host == "127.0.0.1" and access == Access() and source == Source()
    with server.listen(host, wanted) as listener:
        given = listener.getsockname()[1]
        if plain and (running := server.running_port(range(wanted, given))):
            address = server.page_address(host, running, access)
            say(f"Versewise is already running at {address}")
            if browser:
                server.open_browser(address).join(5)
            return
        if wanted and given != wanted:
            notify(f"Port {wanted} is taken, so this is on {given}. A browser keeps each port's drafts apart.")
        if not is_loopback(host) and not token:
            notify(f"Anyone who can reach this machine can use the server. Set {TOKEN_VARIABLE} to require a token.")
        with progress_bars() as progress:
            libraries = Libraries(source, progress)
            libraries.warm()
        if notice := libraries.get().notice:
            notify(notice)
        address = server.page_address(host, given, access)

        def ready() -> None:
            print(f"Versewise is ready at {address}", flush=True)
            notify("Leave this window open while you write. Ctrl+C stops it.")
            if browser:
                server.open_browser(address + (f"#token={quote(token, safe='')}" if token else ""))

        with server.marked(given, plain), suppress(KeyboardInterrupt):
            server.Server(libraries, access, ready).run([listener])
