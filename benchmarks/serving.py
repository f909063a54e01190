"""The HTTP API: a paragraph against the same in process, and eight writers for a minute beside a long check.

python benchmarks/serving.py [SECONDS] [options of serve]
"""

import gzip
import http.client
import json
import subprocess
import sys
import threading
import time
from dataclasses import dataclass
from itertools import cycle, islice
from typing import Any
from urllib.parse import urlsplit

import numpy as np
import psutil

from versewise.api import open_library

from measuring import DATA, VERSEWISE, drafts, seconds

WRITERS, PAIRS, WARMING = 8, 60, 10
PAUSE = 1.0
"""Between a writer's requests. The page itself asks when the typing pauses, and every 2.5 s if it doesn't."""


class Client:
    def __init__(self, url: str) -> None:
        self.connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=600)

    def ask(self, route: str, **question: Any) -> Any:
        self.connection.request("POST", f"/api/{route}", json.dumps(question), {"Content-Type": "application/json"})
        reply = self.connection.getresponse()
        answer = json.loads(reply.read())
        if reply.status != 200:
            raise RuntimeError(f"{reply.status} {answer}")
        return answer


@dataclass(frozen=True)
class Request:
    started: float
    seconds: float
    failure: str


def against_in_process(url: str, texts: list[str]) -> None:
    """In turns, so that whatever else the machine does falls on both."""
    library, client = open_library("bible"), Client(url)
    ways = [library.recommend, lambda text: client.ask("recommend", text=text)]
    times = np.zeros((WARMING + PAIRS, 2))
    for n, text in enumerate(texts[: len(times)]):
        for way in (n % 2, 1 - n % 2):
            times[n, way] = seconds(ways[way], text)
    own, served = 1000 * np.median(times[WARMING:], axis=0)
    print(f"a paragraph: {own:.0f} ms in process, {served:.0f} ms through HTTP: {served / own:.2f} times")


def write(url: str, texts: list[str], until: threading.Event, log: list[Request]) -> None:
    """As the page does: passages for the paragraph, and now and then a check of the draft."""
    client = Client(url)
    for n, text in enumerate(cycle(texts)):
        started, failure = time.monotonic(), ""
        try:
            client.ask("recommend", text=text, top=8, explain=True)
            took = time.monotonic() - started
            if n % 4 == 0:
                client.ask("check", text="\n\n".join(texts[:3]))
        except (OSError, RuntimeError, http.client.HTTPException) as error:
            took, failure, client = 0.0, repr(error), Client(url)
        log.append(Request(started, took, failure))
        if until.wait(PAUSE):
            return


def long_draft(words: int) -> str:
    with gzip.open(DATA / "writing" / "spurgeon.jsonl.gz") as lines:
        paragraphs = [block["text"] for line in islice(lines, 20) for block in json.loads(line)["blocks"]]
    return "\n\n".join(paragraphs[: np.searchsorted(np.cumsum([len(each.split()) for each in paragraphs]), words) + 1])


def eight_writers(url: str, server: psutil.Process, texts: list[str], length: float) -> None:
    log, until, checking, draft = list[Request](), threading.Event(), list[float](), long_draft(50_000)

    def check() -> None:
        checking.append(time.monotonic())
        Client(url).ask("check", text=draft)
        checking.append(time.monotonic())

    threads = [threading.Thread(target=write, args=(url, texts[n::WRITERS], until, log)) for n in range(WRITERS)]
    threads.append(threading.Timer(length / 3, check))
    started, memory = time.monotonic(), []
    for thread in threads:
        thread.start()
        time.sleep(PAUSE / WRITERS)
    for sixth in range(1, 7):
        time.sleep(max(0, started + sixth * length / 6 - time.monotonic()))
        memory.append(server.memory_info())
    until.set()
    for thread in threads:
        thread.join()

    failures = [each.failure for each in log if each.failure]
    print(f"{WRITERS} writers for {length:.0f} s: {len(log)} paragraphs, {len(failures)} errors", *set(failures))
    print(f"a check of {len(draft.split()):,} words took {checking[1] - checking[0]:.1f} s")
    for name, during in (("beside the check", True), ("otherwise", False)):
        times = [1000 * each.seconds for each in log if (checking[0] <= each.started <= checking[1]) == during]
        middle, slow, slowest = np.percentile(times, [50, 95, 100])
        print(f"  {name}: {len(times)} paragraphs, median {middle:.0f} ms, 95% {slow:.0f} ms, most {slowest:.0f} ms")
    # The library is mapped, so its pages count as resident once they are read. They are the file's, not the server's.
    print("the server's MB, at each sixth:", *(f"{(m.rss - getattr(m, 'shared', 0)) / 1e6:.0f}" for m in memory))
    print("  with the mapped library:", *(f"{m.rss / 1e6:.0f}" for m in memory))
    print(f"  its workers: {sum(child.memory_info().rss for child in server.children()) / 1e6:.0f}")


def main(length: str = "60", *options: str) -> None:
    texts = [each["text"] for each in drafts("bible", 480)]
    command = [*VERSEWISE, "serve", "--port", "0", "--no-browser", "--library", "bible", *options]
    with psutil.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().split()[-1]
            against_in_process(url, texts)
            eight_writers(url, server, texts, float(length))
        finally:
            server.terminate()


if __name__ == "__main__":
    main(*sys.argv[1:])
