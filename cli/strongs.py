"""Commands for Strong's numbers."""

import typer

app = typer.Typer()
