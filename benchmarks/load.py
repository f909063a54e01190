"""Several clients that query one library at once, and count what fails."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import cycle, islice

from versewise.api import Library, VersewiseError

from measuring import drafts

MOST_QUERIES = 5000


@dataclass
class Load:
    seconds: list[float] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)

    def wait_for(self, more: int) -> None:
        goal = len(self.seconds) + len(self.failures) + more
        deadline = time.monotonic() + 600
        while len(self.seconds) + len(self.failures) < goal and time.monotonic() < deadline:
            time.sleep(0.05)


@contextmanager
def loaded(library: Library, clients: int) -> Iterator[Load]:
    load, done, texts = Load(), threading.Event(), [each["text"] for each in drafts("general-conference", 400)]

    def ask(first: int) -> None:
        for text in islice(cycle(texts), first, first + MOST_QUERIES):
            if done.is_set():
                return
            started = time.perf_counter()
            try:
                library.recommend(text)
                load.seconds.append(time.perf_counter() - started)
            except Exception as error:
                load.failures.append(str(error) if isinstance(error, VersewiseError) else repr(error))

    threads = [threading.Thread(target=ask, args=(20 * number,)) for number in range(clients)]
    for thread in threads:
        thread.start()
    try:
        yield load
    finally:
        done.set()
        for thread in threads:
            thread.join()
