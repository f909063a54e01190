"""Lets one push, rollback or removal at a time work on a library."""

import contextlib
import threading
import time
import uuid
from collections.abc import Iterator
from typing import Any

from ..scripture.progress import Progress
from .cluster import Cluster
from .errors import ClusterError
from .names import Names

RENEW_SECONDS, LAPSE_SECONDS = 1.0, 12.0


class Lease:
    """A document that its holder rewrites every second. One that stops changing has lapsed; no clocks are compared."""

    def __init__(self, cluster: Cluster, names: Names) -> None:
        self._cluster, self._index = cluster, f"{names.prefix}.leases"
        self._path = f"/{self._index}/_doc/{names.library}"
        self._holder = {"holder": uuid.uuid4().hex}
        self._lock = threading.Lock()

    def acquire(self, progress: Progress) -> None:
        self._create_index()
        seen, since = None, time.monotonic()
        while True:
            held = self._read()
            if held != seen:
                seen, since = held, time.monotonic()
            if (held is None or time.monotonic() - since > LAPSE_SECONDS) and self._write(held):
                return
            progress("Waiting for another push, or for an interrupted one to lapse", 0, 1)
            time.sleep(RENEW_SECONDS / 2)

    def renew(self) -> None:
        with self._lock:
            held = self._read()
            if not held or held["_source"] != self._holder or not self._write(held):
                raise ClusterError("This push stalled, and another took over. Nothing was swapped; push again.")

    def release(self) -> None:
        with self._lock:
            if (held := self._read()) and held["_source"] == self._holder:
                self._cluster.request("DELETE", self._path, absent=None, **_unchanged(held))

    def _read(self) -> dict[str, Any] | None:
        return self._cluster.request("GET", self._path, absent=None, preference="_primary")

    def _write(self, held: dict[str, Any] | None) -> bool:
        try:
            self._cluster.request(
                "PUT", self._path, self._holder, **(_unchanged(held) if held else {"op_type": "create"})
            )
        except ClusterError as error:
            if error.status != 409:
                raise
            return False
        return True

    def _create_index(self) -> None:
        settings = {"number_of_shards": 1, "auto_expand_replicas": "0-1"}
        try:
            self._cluster.request("PUT", f"/{self._index}", {"settings": settings, "mappings": {"enabled": False}})
        except ClusterError as error:
            if "already exists" not in str(error):
                raise


def _unchanged(held: dict[str, Any]) -> dict[str, int]:
    return {"if_seq_no": held["_seq_no"], "if_primary_term": held["_primary_term"]}


@contextlib.contextmanager
def leased(cluster: Cluster, names: Names, progress: Progress) -> Iterator[Lease]:
    lease, done = Lease(cluster, names), threading.Event()
    lease.acquire(progress)

    def keep() -> None:
        while not done.wait(RENEW_SECONDS):
            with contextlib.suppress(ClusterError):  # the holder renews for itself before anything that counts
                lease.renew()

    keeper = threading.Thread(target=keep, daemon=True)
    keeper.start()
    try:
        yield lease
    finally:
        done.set()
        keeper.join()
        with contextlib.suppress(ClusterError):  # then it lapses
            lease.release()
