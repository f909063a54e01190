"""Checks a draft's quotations and references against a library."""

import threading
from collections.abc import Sequence
from weakref import WeakKeyDictionary

from ..indexer.store import Store
from ..ranker.drafts.checker import check
from ..ranker.drafts.concordance import Concordance, open_concordance
from ..ranker.drafts.findings import Difference, Finding, Report
from ..ranker.drafts.paragraphs import Paragraph, split_paragraphs
from ..scripture.documents import Document
from .library import Library

__all__ = ["Difference", "Finding", "Report", "check_document", "check_text"]

_concordances: "WeakKeyDictionary[Store, Concordance]" = WeakKeyDictionary()
_opening = threading.Lock()


def check_text(library: Library, text: str) -> Report:
    """Blank lines part the paragraphs. A finding's `start` and `end` count from the start of `text`."""
    return _check(library, split_paragraphs(text))


def check_document(library: Library, document: Document) -> Report:
    """A finding's `paragraph` is an index into the blocks, and its `start` and `end` count from that block's start."""
    return _check(library, [Paragraph.of(block) for block in document.blocks])


def _check(library: Library, paragraphs: Sequence[Paragraph]) -> Report:
    def ask(store: Store) -> Report:
        with _opening:
            if store not in _concordances:
                _concordances[store] = open_concordance(store, library.home.cache)
        return check(paragraphs, store, _concordances[store])

    return library.following(ask)
