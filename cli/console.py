"""What every command prints with: results on standard output; progress, notices and errors on standard error."""

import json
import re
import shutil
import sys
import textwrap
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from ..scripture.progress import Progress

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_LOG_SECONDS = 10


def say(text: str = "") -> None:
    """A control character in someone's text must not reach the terminal as a command."""
    print(_CONTROLS.sub("�", text))


def notify(line: str) -> None:
    print(_CONTROLS.sub("�", line), file=sys.stderr)


def say_json(value: Any) -> None:
    print(json.dumps(value), flush=True)


def bold(text: str) -> None:
    print(
        ("\033[1m{}\033[0m" if sys.stdout.isatty() and sys.platform != "win32" else "{}").format(
            _CONTROLS.sub("�", text)
        )
    )


def wrapped(text: str, indent: int = 0, hanging: int = 0) -> None:
    if not sys.stdout.isatty():
        say(" " * indent + text)
        return
    width = min(100, shutil.get_terminal_size().columns - 1)
    say(textwrap.fill(text, width, initial_indent=" " * indent, subsequent_indent=" " * (indent + hanging)))


def table(rows: Sequence[Sequence[str]], numbers_from: int = 99) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (
            c.rjust(w) if n >= numbers_from else c.ljust(w) for n, (c, w) in enumerate(zip(row, widths, strict=True))
        )
        say("  ".join(cells).rstrip())


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """Bars on a terminal, and a line now and then in a log."""
    shown = _Bars() if sys.stderr.isatty() else _Lines()
    try:
        yield shown
    finally:
        shown.close()


class _Bars:
    def __init__(self) -> None:
        self._bars: Any = None
        self._tasks: dict[str, Any] = {}

    def __call__(self, step: str, done: int, total: int) -> None:
        if self._bars is None:  # most queries report nothing, and need not pay for the import
            from rich import progress
            from rich.console import Console

            columns = (
                progress.TextColumn("{task.description}", markup=False),
                progress.BarColumn(),
                progress.TaskProgressColumn(),
                progress.TimeRemainingColumn(elapsed_when_finished=True),
            )
            self._bars = progress.Progress(
                *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
            )
            self._bars.start()
        if step not in self._tasks:
            self._tasks[step] = self._bars.add_task(step)
        self._bars.update(self._tasks[step], completed=done, total=total)

    def close(self) -> None:
        if self._bars:
            self._bars.stop()


class _Lines:
    def __init__(self) -> None:
        self._started: dict[str, float] = {}
        self._last = 0.0

    def __call__(self, step: str, done: int, total: int) -> None:
        now = time.monotonic()
        if step not in self._started:
            self._started[step] = self._last = now
            notify(f"{step} …")
        elif now - self._last > _LOG_SECONDS and 0 < done < total:
            left, self._last = (now - self._started[step]) * (total - done) / done, now
            span = f"{left / 60:.0f} min" if left > 90 else f"{left:.0f} s"
            notify(f"{step}: {100 * done // total}%, about {span} left")

    def close(self) -> None:
        pass
