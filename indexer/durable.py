"""Writes files so that a crash leaves the old one or the new one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO


@contextmanager
def durable(path: Path) -> Iterator[IO[bytes]]:
    """A new file that is on the disk, and not only in its cache, when the block ends."""
    with path.open("wb") as file:
        yield file
        file.flush()
        os.fsync(file.fileno())


def replace_file(path: Path, content: bytes) -> None:
    """A reader finds the old content or the new, never a part."""
    partial = path.with_name(f"{path.name}.{os.getpid()}.part")
    try:
        with durable(partial) as file:
            file.write(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
