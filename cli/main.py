"""The `versewise` command: its subcommands, and the one place where an error becomes a message."""

import errno
import io
import os
import sys
from typing import Annotated

import typer

from ..scripture.errors import VersewiseError
from . import check, crossref, drafts, evaluate, libraries, opensearch, recommend, references, serve, strongs
from .console import notify

app = typer.Typer(
    help="Finds the scripture that fits a paragraph, by learning where other writers cite it.",
    no_args_is_help=True,
    rich_markup_mode=None,  # Rich would double the time that --help takes
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for _command in (
    *(recommend.recommend, recommend.show),
    *(libraries.libraries, libraries.default, libraries.index, libraries.remove, libraries.starters),
    evaluate.evaluate,
):
    app.command()(_command)
for _group in (serve, check, drafts, references, crossref, strongs):
    app.add_typer(_group.app)
app.add_typer(evaluate.ratings, name="ratings")
app.add_typer(opensearch.app, name="opensearch")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"versewise {version('versewise')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    pass


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        try:
            app(prog_name="versewise")
        finally:
            sys.stdout.flush()
    except VersewiseError as error:
        _fail(str(error))
    except MemoryError:
        _fail("The memory ran out. Close other programs, or use fewer documents.")
    except OSError as error:
        # Python flushes once more as it exits, and would complain of a full or closed output a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            sys.exit(1)
        _fail(_describe(error))


def _describe(error: OSError) -> str:
    from ..api.home import HOME_VARIABLE, Home

    home, path = Home.find().folder, str(error.filename or "")
    in_home = not path or path.startswith(str(home)) or str(home).startswith(path)
    elsewhere = f"set {HOME_VARIABLE} to another folder" if in_home else "choose another path"
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return f"The disk is full ({error.strerror}). Nothing was replaced. Free some space, or {elsewhere}."
    if error.errno in (errno.EROFS, errno.EACCES, errno.EPERM):
        return f"{path or home} is read-only or not yours ({error.strerror}). Change its permissions, or {elsewhere}."
    return f"Can't use {path or 'a file'}: {error.strerror or error}. Check the path, or {elsewhere}."


def _fail(message: str) -> None:
    notify(f"Error: {message}")
    sys.exit(1)
