"""What a reviewer decides about proposed pairs. Each decision is on the disk before the next pair is shown."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from filelock import FileLock, Timeout

from ...indexer.durable import replace_file
from ...scripture.errors import InputError

FORMAT = 1

Verdicts = dict[tuple[str, str], bool]
"""For the two ids of each pair that was decided, whether it was accepted."""


@dataclass(frozen=True)
class Candidate:
    """A pair as a reviewer sees it. Each field but `words` holds its two sides."""

    ids: tuple[str, str]
    references: tuple[str, str]
    texts: tuple[str, str]
    words: tuple[str, ...]


def journal_path(pairs: Path) -> Path:
    return pairs.with_name(f"{pairs.name}.review.jsonl")


def read_journal(path: Path) -> Verdicts:
    """In the order of deciding. A last line that a crash cut short was never confirmed, and is passed over."""
    verdicts: Verdicts = {}
    number, lines = 1, path.read_bytes().splitlines(keepends=True) or [b""]
    try:
        if json.loads(lines[0])["format"] > FORMAT:
            raise InputError(f"{path} is from a newer Versewise. Upgrade Versewise.")
        for number, line in enumerate(lines[1:], 2):  # noqa: B007 (the message below names it)
            if line.strip() and not _torn(line):
                record = json.loads(line)
                pair = (str(record["from"]), str(record["to"]))
                verdicts.pop(pair, None)
                if record["accepted"] is not None:
                    verdicts[pair] = bool(record["accepted"])
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{path}, line {number}: this is not a line of a review. Mend it, or remove it.") from None
    return verdicts


def _torn(line: bytes) -> bool:
    return not line.endswith((b"\n", b"}"))


class Review:
    """A walk down a list of pairs. Decisions are kept by id, so they outlast a rebuild of the list."""

    def __init__(self, pairs: Sequence[tuple[str, str]], verdicts: Verdicts, journal: IO[bytes]) -> None:
        self.pairs, self.verdicts, self._journal = pairs, verdicts, journal
        self.place = 0
        self._advance()

    @property
    def finished(self) -> bool:
        return self.place == len(self.pairs)

    @property
    def accepted(self) -> int:
        return sum(self.verdicts.values())

    def decide(self, accepted: bool) -> None:
        pair = self.pairs[self.place]
        self._record(pair, accepted)
        self.verdicts[pair] = accepted
        self._advance()

    def skip(self) -> None:
        """The pair comes back in the next sitting."""
        self.place += 1
        self._advance()

    def undo(self) -> None:
        """Takes back the latest decision about a pair of this list, even one of an earlier sitting."""
        places = {pair: place for place, pair in enumerate(self.pairs) if pair in self.verdicts}
        if pair := next((pair for pair in reversed(self.verdicts) if pair in places), None):
            self._record(pair, None)
            del self.verdicts[pair]
            self.place = places[pair]

    def _advance(self) -> None:
        while not self.finished and self.pairs[self.place] in self.verdicts:
            self.place += 1

    def _record(self, pair: tuple[str, str], accepted: bool | None) -> None:
        self._journal.write(json.dumps({"from": pair[0], "to": pair[1], "accepted": accepted}).encode() + b"\n")
        self._journal.flush()
        os.fsync(self._journal.fileno())


@contextmanager
def reviewing(pairs: Sequence[tuple[str, str]], path: Path) -> Iterator[Review]:
    """Starts the journal at `path`, or goes on with it."""
    try:
        lock = FileLock(path.with_name(f"{path.name}.lock"), timeout=0).acquire()
    except Timeout:
        raise InputError(f"{path} is open in another review. Finish that one, or give another --journal.") from None
    with lock:
        if not path.exists() or not path.stat().st_size:
            replace_file(path, json.dumps({"format": FORMAT}).encode() + b"\n")
        verdicts, content = read_journal(path), path.read_bytes()
        if last := content.rpartition(b"\n")[2]:
            replace_file(path, content.removesuffix(last) if _torn(last) else content + b"\n")
        with path.open("ab") as journal:
            yield Review(pairs, verdicts, journal)
