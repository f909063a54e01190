"""Commands for cross-references."""

import typer

app = typer.Typer()
