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

_BATCH, _THREADS = 48, 2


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
    answers: list[T] = []
    with ThreadPoolExecutor(_THREADS) as pool:  # one ranks while another waits for NumPy or a cluster
        for start in range(0, len(texts), _BATCH):
            progress("Reading the draft", start, len(texts))
            batch, ready = texts[start : start + _BATCH], copy(recommender)
            if recommender.encoder:
                read = [read_draft(text, recommender.profile).encoded_text for text in batch]
                ready.encoder = _Encoded(recommender.encoder, read)
            answers += pool.map(ask, batch, [ready] * len(batch))
    progress("Reading the draft", len(texts), len(texts))
    return answers
