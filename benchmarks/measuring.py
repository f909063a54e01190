"""What the benchmarks share: the data, a clock, a process's peak memory, and the scorer."""

import gzip
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import median
from typing import Any

import psutil

SHARED = Path(__file__).resolve().parents[2] / "shared"
DATA = SHARED / "data"
VERSEWISE = [sys.executable, "-P", "-m", "versewise.cli"]
DRAFTS_OF = {"lds": "general-conference", "bible": "bible"}

os.environ.setdefault("VERSEWISE_SOURCES", str(DATA / "samples" / "scriptures-json"))


def drafts(name: str, count: int | None = None) -> list[dict[str, Any]]:
    """The test drafts, or `count` of them, evenly spaced."""
    with gzip.open(DATA / "drafts" / f"{name}.test.jsonl.gz") as lines:
        every = [json.loads(line) for line in lines]
    return every if count is None else [every[n * len(every) // count] for n in range(count)]


def seconds(work: Callable[..., object], *arguments: Any, **options: Any) -> float:
    started = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - started


def median_ms(work: Callable[[Any], object], inputs: Iterable[Any]) -> float:
    return 1000 * median(seconds(work, each) for each in inputs)


def run_measured(*arguments: object, **variables: object) -> tuple[float, float, str]:
    """The seconds, the peak resident megabytes and the output of one `versewise` process."""
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    with tempfile.TemporaryFile("w+", encoding="utf-8") as output:
        started, peak = time.perf_counter(), 0
        process = psutil.Popen([*VERSEWISE, *map(str, arguments)], env=environment, stdout=output)
        while process.poll() is None:
            try:
                peak = max(peak, process.memory_info().rss)
            except psutil.Error:
                break
            time.sleep(0.02)
        if process.wait():
            sys.exit(f"versewise {arguments[0]} failed")
        output.seek(0)
        return time.perf_counter() - started, peak / 1e6, output.read()


def score(queries: list[dict[str, Any]], rankings: Iterable[list[str]], *options: str | Path) -> dict[str, float]:
    """By the shared scorer."""
    with tempfile.TemporaryDirectory() as folder:
        asked, answered = Path(folder, "drafts.jsonl"), Path(folder, "results.jsonl")
        asked.write_text("".join(json.dumps(query) + "\n" for query in queries))
        lines = (
            {"id": q["id"], "results": [{"id": v} for v in each]} for q, each in zip(queries, rankings, strict=True)
        )
        answered.write_text("".join(json.dumps(line) + "\n" for line in lines))
        return json.loads(
            subprocess.check_output([sys.executable, "-B", SHARED / "tools/score_drafts.py", asked, answered, *options])
        )


def flat(library: Any, text: str, **options: Any) -> list[str]:
    """A query that is refused scores zero."""
    from versewise.api import InputError

    try:
        return [result.id for result in library.recommend(text, 100, flat=True, **options).results]
    except InputError:
        return []
