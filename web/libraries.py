"""The libraries that a server offers. Each is opened when it is first asked for, and then shared."""

import threading
from dataclasses import dataclass
from pathlib import Path

from ..api.checking import check_text
from ..api.library import Library
from ..api.opening import list_libraries, open_library
from ..opensearch.settings import Connection
from ..scripture.errors import unknown
from ..scripture.files import missing_file
from ..scripture.progress import Progress, silent


@dataclass(frozen=True)
class Source:
    """Where a server's libraries come from, in a form that can be sent to another process."""

    default: str | None = None
    opensearch: str | Connection = ""
    encoder: str | None = None
    crossrefs: Path | None = None
    """A user's own cross-references, which come first among related passages."""


class Libraries:
    def __init__(self, source: Source, progress: Progress = silent) -> None:
        if source.crossrefs and not source.crossrefs.is_file():
            raise missing_file(source.crossrefs)
        self.source, self._opening = source, threading.Lock()
        first = open_library(source.default, opensearch=source.opensearch, encoder=source.encoder, progress=progress)
        self.default = first.manifest.name
        self._open = {self.default: first}

    def warm(self) -> None:
        """Loads the encoder and the checker now, so that the first writer does not wait for them."""
        library = self.get()
        library.recommender(library.store)
        check_text(library, "")

    def names(self) -> list[str]:
        return [manifest.name for manifest in list_libraries(opensearch=self.source.opensearch)]

    def get(self, name: str | None = None) -> Library:
        """A client's name is only ever compared with the list, and never becomes part of a path."""
        name = (name or self.default).lower()
        if name not in self._open:
            if name not in (names := self.names()):
                raise unknown("library", name, names)
            # A folder is one library's encoder. "none" holds for all.
            encoder = "none" if self.source.encoder == "none" else None
            with self._opening:
                if name not in self._open:
                    self._open[name] = open_library(name, opensearch=self.source.opensearch, encoder=encoder)
        return self._open[name]
