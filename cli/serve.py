"""Starts the page and its HTTP API."""

import typer

app = typer.Typer()
