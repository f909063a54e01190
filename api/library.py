"""An open library: what a program asks for recommendations and passages."""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from ..indexer.encoders import Encoder, EncoderName
from ..indexer.manifest import Manifest
from ..indexer.profile import Profile
from ..indexer.store import ReplacedError, Store, Voter
from ..ranker.recommender import Recommender
from ..scripture.errors import InputError, unknown
from ..scripture.progress import Progress, silent
from .answers import Request, answer, show
from .citations import citing_works
from .encoding import find_encoder
from .home import Home
from .results import Passage, Recommendation

T = TypeVar("T")

_REOPENINGS = 5


@dataclass(frozen=True)
class _Encoding:
    of: EncoderName | None
    encoder: Encoder | None
    notice: str


class Library:
    """Get one from `open_library`. Several threads may share it."""

    def __init__(self, open_store: Callable[[], Store], home: Home, encoder: str | None, progress: Progress) -> None:
        self._open_store, self.home, self._given_encoder, self._progress = open_store, home, encoder, progress
        self._lock = threading.Lock()
        self._store = open_store()
        self._encoding: _Encoding | None = None
        self._recommender: Recommender | None = None
        self._saved_translation = home.settings().translation

    @property
    def store(self) -> Store:
        return self._store

    @property
    def manifest(self) -> Manifest:
        """Its name, translations, sources, encoder and views."""
        return self._store.profile.manifest

    @property
    def notice(self) -> str:
        """Says so if the library is answering without its encoder."""
        return self._encoding.notice if self._encoding else ""

    def recommend(
        self,
        text: str,
        top: int = 10,
        *,
        translation: str | None = None,
        within: str | Sequence[str] = (),
        without: str | Sequence[str] = (),
        method: str = "ltr",
        surprise: float = 0.0,
        explain: bool = False,
        flat: bool = False,
        progress: Progress = silent,
    ) -> Recommendation:
        """The `top` passages that fit `text`, be it a word or a whole draft.

        `within` and `without` name books, testaments and volumes. `surprise` runs from 0, the well known, to 1,
        the seldom cited. `flat` gives single verses in the ranker's order, before the final reranking.
        """

        def ask(store: Store) -> Recommendation:
            request = self.request(store, top, translation, within, without, method, surprise, explain, flat)
            recommender = self.recommender(store)
            return answer(text, request, recommender, [self.notice] if self.notice else [], progress)

        return self.following(ask)

    def show(self, reference: str, translation: str | None = None) -> list[Passage]:
        """The passages that `reference` names, written in OSIS or as people do."""
        return self.following(lambda store: show(reference, self.translation(translation), store))

    def citing_works(self, reference: str, top: int = 10) -> list[Voter]:
        """The documents and topics that cite the passages named, those that dwell on them most first."""
        _check_top(top)
        return self.following(lambda store: citing_works(show(reference, self.translation(), store), top, store))

    def translation(self, name: str | None = None) -> str:
        """The library's name for a translation. Without `name`, the saved default if it has that, or its first."""
        held = self.manifest.translations
        if name and name.lower() not in held:
            raise unknown("translation", name, held, f"The library {self.manifest.name!r} has: {', '.join(held)}.")
        return (name or (self._saved_translation if self._saved_translation in held else None) or held[0]).lower()

    def request(
        self,
        store: Store,
        top: int,
        translation: str | None,
        within: str | Sequence[str],
        without: str | Sequence[str],
        method: str,
        surprise: float,
        explain: bool,
        flat: bool,
    ) -> Request:
        """Checks the options of `recommend`."""
        _check_top(top)
        if not 0 <= surprise <= 1:
            raise InputError(f"A surprise of {surprise} is out of range. Give a number from 0 to 1.")
        names = [[given] if isinstance(given, str) else given for given in (within, without)]
        shown = self.translation(translation)
        self.recommender(store).check(method)
        return Request(top, shown, store.profile.canon.select_books(*names), method, surprise, explain, flat)

    def recommender(self, store: Store) -> Recommender:
        """The encoder is loaded for the first query, since showing a passage needs none."""
        with self._lock:
            built_with = store.profile.manifest.encoder
            if not self._encoding or self._encoding.of != built_with:
                # Loading a model leaves Python idle, so the tables of a first query are read meanwhile.
                reading = threading.Thread(target=_read_ahead, args=(store.profile,), daemon=True)
                reading.start()
                found = find_encoder(built_with, self._given_encoder, self.home, self._progress)
                reading.join()
                self._encoding = _Encoding(built_with, *found)
            if not self._recommender or self._recommender.store is not store:
                self._recommender = Recommender(store, self._encoding.encoder)
            return self._recommender

    def following(self, ask: Callable[[Store], T]) -> T:
        """Asks one build for the whole answer. If a push has replaced it, starts again on the new one."""
        for _ in range(_REOPENINGS):
            store = self._store
            try:
                return ask(store)
            except ReplacedError:
                with self._lock:
                    if self._store is store:
                        self._store = self._open_store()
        return ask(self._store)


def _read_ahead(profile: Profile) -> None:
    with suppress(Exception):  # the query meets any error again, and reports it
        _ = profile.analyzer, profile.canon.book_of


def _check_top(top: int) -> None:
    if top < 1:
        raise InputError(f"Can't give the top {top} results. Ask for 1 or more.")
