"""Ranks the many paragraphs of a draft faster than one query after another would."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from typing import TypeVar

import numpy as np

from ...indexer.encoders import Encoder
from ...scripture.progress import Progress
from ..query import read_draft
from ..recommender import Recommender

T = TypeVar("T")

_BATCH, _THREADS = 10, 2


class _Encoded:
    """An encoder that has read some texts ahead, all at once, which keeps every core busy."""

    def __init__(self, encoder: Encoder, texts: Sequence[str]) -> None:
        self._encoder, self._vectors = encoder, dict(zip(texts, encoder.encode(texts), strict=True))

    @property
    def fingerprint(self) -> str:
        return self._encoder.fingerprint

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        known = all(text in self._vectors for text in texts)
        return np.stack([self._vectors[text] for text in texts]) if known else self._encoder.encode(texts)

    def __getattr__(self, name: str) -> object:
        return getattr(self._encoder, name)


def for_each(
    texts: Sequence[str], ask: Callable[[str, Recommender], T], recommender: Recommender, progress: Progress
) -> list[T]:
    """What `ask` gives for each text. Its recommender answers as `recommender` does."""

    def prepared(batch: Sequence[str]) -> Recommender:
        ready = copy(recommender)
        if recommender.encoder:
            read = [read_draft(text, recommender.profile).encoded_text for text in batch]
            ready.encoder = _Encoded(recommender.encoder, read)
        return ready

    answers: list[T] = []
    batches = [texts[start : start + _BATCH] for start in range(0, len(texts), _BATCH)]
    # Ranking is mostly Python and encoding is not, so the next batch is encoded while this one is ranked.
    with ThreadPoolExecutor(1) as encoding, ThreadPoolExecutor(_THREADS) as ranking:
        coming = encoding.submit(prepared, texts[:_BATCH])
        for number, batch in enumerate(batches, 1):
            progress("Reading the draft", len(answers), len(texts))
            ready = coming.result()
            if number < len(batches):
                coming = encoding.submit(prepared, batches[number])
            answers += ranking.map(ask, batch, [ready] * len(batch))
    progress("Reading the draft", len(texts), len(texts))
    return answers
