"""Fetches a file once, checks it, and keeps it."""

import hashlib
import os
import tempfile
import time
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import IO

from .errors import DownloadError
from .progress import Progress, silent

SOURCES_VARIABLE = "VERSEWISE_SOURCES"


class NotFoundError(DownloadError):
    """The server answered, and does not offer the file."""


@dataclass(frozen=True)
class Download:
    url: str
    name: str
    sha256: str | None = None


def fetch(
    download: Download, folder: Path, progress: Progress = silent, timeout: float = 20, patience: float | None = None
) -> Path:
    """The file, from the folder that VERSEWISE_SOURCES names, from `folder`, or else from the network.

    `timeout` bounds each wait for the server. With `patience`, a download that would take more seconds than that
    at its present rate is given up.
    """
    target = folder / download.name
    if download.sha256 and (sources := os.environ.get(SOURCES_VARIABLE)):
        for copy in sorted(Path(sources).rglob(target.name)):
            if _is_whole(copy, download):
                return copy
    if _is_whole(target, download):
        return target
    target.parent.mkdir(parents=True, exist_ok=True)
    handle, name = tempfile.mkstemp(dir=target.parent, suffix=".part")
    partial = Path(name)
    try:
        with os.fdopen(handle, "wb") as file:
            _transfer(download, file, progress, timeout, patience)
        if not _is_whole(partial, download):
            raise DownloadError(_failure(download, "what came does not match its checksum"))
        partial.chmod(0o644)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
    return target


def checksum(path: Path) -> str:
    """A file's SHA-256. An encoder's is asked for twice, and takes a tenth of a second."""
    status = path.stat()
    return _checksum(path, status.st_size, status.st_mtime_ns)


@lru_cache(maxsize=16)
def _checksum(path: Path, size: int, changed: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _is_whole(path: Path, download: Download) -> bool:
    return path.is_file() and (download.sha256 is None or download.sha256 == checksum(path))


def _transfer(download: Download, file: IO[bytes], progress: Progress, timeout: float, patience: float | None) -> None:
    import requests

    started = time.monotonic()
    try:
        with requests.get(download.url, stream=True, timeout=timeout) as response:
            if response.status_code in (401, 403, 404):
                raise NotFoundError(_failure(download, f"the server answered {response.status_code}"))
            response.raise_for_status()
            total = int(response.headers.get("Content-Length", 0))
            for chunk in response.iter_content(1 << 15):
                file.write(chunk)
                done, elapsed = file.tell(), time.monotonic() - started
                progress(f"Downloading {Path(download.name).name}", done, max(total, done))
                if patience and elapsed > timeout and elapsed * max(total, done) / done > patience:
                    raise DownloadError(_failure(download, "the connection is too slow"))
    except requests.HTTPError as error:
        raise DownloadError(_failure(download, str(error).partition(" for url")[0])) from None
    except requests.RequestException as error:
        cause = "the server did not answer" if isinstance(error, requests.Timeout) else "the connection failed"
        raise DownloadError(_failure(download, cause)) from None


def _failure(download: Download, cause: str) -> str:
    by_hand = f", or save it in a folder and set {SOURCES_VARIABLE} to that folder" if download.sha256 else ""
    return f"Could not download {download.url}: {cause}. Check the connection and try again{by_hand}."
