"""Commands that work on a whole draft."""

import typer

app = typer.Typer()
