"""Lets `python -m versewise.cli` stand for the `versewise` command."""

from .main import main

main()
