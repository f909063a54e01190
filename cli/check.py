"""Checks a draft's quotations and references."""

import typer

app = typer.Typer()
