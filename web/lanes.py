"""Runs each answer where it holds up nobody else: a paragraph in a thread, and long work in another process.

A thread would not do for long work. It would hold Python's lock, and a query gives that lock up hundreds of times.
"""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any

from .libraries import Libraries, Source
from .questions import Question
from .replies import RefusalError

Answer = Callable[[Libraries, Any], Any]

_THREADS, _PROCESSES = 4, 2
_MOST_QUICK, _MOST_SLOW = 256, 16


class _Lane:
    """A queue that is bounded, and that passes over a request whose sender has left."""

    def __init__(self, width: int, length: int) -> None:
        self._turns, self._places = asyncio.Semaphore(width), asyncio.Semaphore(length)

    async def run(self, start: Callable[[], Awaitable[Any]], left: Callable[[], Awaitable[bool]]) -> Any:
        if self._places.locked():
            raise RefusalError(429, "The server has too much to do. Try again in a moment.", {"Retry-After": "5"})
        waits = self._turns.locked()
        async with self._places, self._turns:
            if waits and await left():
                raise RefusalError(408, "The request was given up before its turn came.")
            return await start()


class Lanes:
    def __init__(self, libraries: Libraries) -> None:
        self._libraries = libraries
        self._quick, self._slow = _Lane(_THREADS, _MOST_QUICK), _Lane(_PROCESSES, _MOST_SLOW)
        self._threads = ThreadPoolExecutor(_THREADS, "answer")
        self._processes: ProcessPoolExecutor | None = None
        self._lifeline, self._own_end = multiprocessing.Pipe(duplex=False)

    async def answer(self, answer: Answer, question: Question, long: bool, left: Callable[[], Awaitable[bool]]) -> Any:
        if long:
            return await self._slow.run(lambda: self._elsewhere(answer, question), left)
        return await self._quick.run(
            lambda: asyncio.wrap_future(self._threads.submit(answer, self._libraries, question)), left
        )

    async def _elsewhere(self, answer: Answer, question: Question) -> Any:
        # Spawned, since a fork would copy the locks that other threads hold. A process starts when it is first needed.
        spawning = multiprocessing.get_context("spawn")
        pool = self._processes or ProcessPoolExecutor(_PROCESSES, spawning, _begin, (self._lifeline,))
        self._processes, source = pool, replace(self._libraries.source, default=self._libraries.default)
        try:
            return await asyncio.wrap_future(pool.submit(_answer, source, answer, question))
        except BrokenProcessPool:
            if self._processes is pool:
                self._processes = None
            raise RefusalError(503, "The work was cut short, perhaps for want of memory. Try again.") from None

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._own_end.close()
        if self._processes:
            self._processes.shutdown(cancel_futures=True)


def _begin(lifeline: Any) -> None:
    """A worker yields to the server, and leaves Ctrl+C to it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=_end_with_server, args=(lifeline,), daemon=True).start()


def _end_with_server(lifeline: Any) -> None:
    """The pipe closes when the server stops, even if it is killed. Nobody is then left to read an answer."""
    with suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(0)


_opened = cache(Libraries)


def _answer(source: Source, answer: Answer, question: Question) -> Any:
    return answer(_opened(source), question)
