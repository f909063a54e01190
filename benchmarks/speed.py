"""BM25 and a whole query beside bm25s and rank-bm25, in one run; then whole processes.

usage: speed.py [queries | processes]
"""

import sys
import tempfile
from collections.abc import Callable, Sequence
from statistics import median

import bm25s
import numpy as np
from rank_bm25 import BM25Okapi

from versewise.api import open_library
from versewise.indexer.encoders import Encoder
from versewise.ranker.query import read_draft

from measuring import drafts, run_measured, seconds

TEXT = "I lie awake worrying about money and what will happen to my children."


class Remembering:
    """Takes the encoder out of a timing, and leaves its vectors in."""

    def __init__(self, encoder: Encoder) -> None:
        self.fingerprint, self._encoder, self._known = encoder.fingerprint, encoder, {}

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        if (key := tuple(texts)) not in self._known:
            self._known[key] = self._encoder.encode(texts)
        return self._known[key]


def queries() -> None:
    library, unencoded = open_library("lds"), open_library("lds")
    store, profile = library.store, library.store.profile
    recommender = unencoded.recommender(unencoded.store)
    recommender.encoder = Remembering(recommender.encoder)

    def stems(text: str) -> list[str]:
        return [profile.analyzer.terms[term] for term in profile.analyzer.term_numbers(text)]

    def our_bm25(text: str) -> object:
        return store.nearest_each("bm25", [profile.counts(profile.analyzer.term_numbers(text))], 100)

    verses = [stems(texts["kjv"]) for texts in store.texts(range(len(profile.canon)))]
    slow, fast = BM25Okapi(verses), bm25s.BM25()
    fast.index(verses, show_progress=False)
    timed: dict[str, Callable[[str], object]] = {
        "bm25s": lambda text: fast.retrieve([stems(text)], k=100, show_progress=False),
        "our BM25": our_bm25,
        "a query, all but the encoder": unencoded.recommend,
        "a whole query": library.recommend,
        "rank-bm25": lambda text: slow.get_scores(stems(text)),
    }
    long = [" ".join(w[:100]) for each in drafts("general-conference") if len(w := each["text"].split()) >= 100]
    texts, others, times = long[:40], long[40:80], {}
    for text in texts:
        recommender.encoder.encode([read_draft(text, profile).encoded_text])
    for name, work in timed.items():
        for text in others if name != "rank-bm25" else ():
            work(text)
        times[name] = 1000 * median(seconds(work, text) for text in texts)
        print(f"{name}: {times[name]:.2f} ms, {times[name] / times['bm25s']:.2f} times bm25s", flush=True)


def processes() -> None:
    print(f"--help: {median(run_measured('--help')[0] for _ in range(7)):.2f} s")
    for library in ("bible", "lds"):
        with tempfile.TemporaryDirectory() as home:
            asked, cache = ("recommend", TEXT, "--library", library), f"{home}/cache"
            first, *later = (run_measured(*asked, VERSEWISE_HOME=home, VERSEWISE_CACHE=cache) for _ in range(8))
        print(f"first use of {library}, with the encoder's download: {first[0]:.1f} s, {first[1]:.0f} MB")
        print(f"one process on {library}: {median(r[0] for r in later):.2f} s, {max(r[1] for r in later):.0f} MB")


if __name__ == "__main__":
    for part in sys.argv[1:] or ("queries", "processes"):
        {"queries": queries, "processes": processes}[part]()
