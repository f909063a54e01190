"""A warm query against rank-bm25, one whole process, and first use."""

import os
import tempfile
from statistics import median

from rank_bm25 import BM25Okapi

from versewise.api import open_library

from measuring import drafts, run_measured, seconds

TEXT = "I lie awake worrying about money and what will happen to my children."


def warm_query() -> None:
    library = open_library("lds")
    store, analyzer = library.store, library.store.profile.analyzer

    def stems(text: str) -> list[str]:
        return [analyzer.terms[term] for term in analyzer.term_numbers(text)]

    peer = BM25Okapi([stems(texts["kjv"]) for texts in store.texts(range(len(store.profile.canon)))])
    texts = [
        " ".join(words[:100]) for each in drafts("general-conference") if len(words := each["text"].split()) >= 100
    ]
    library.recommend(TEXT)
    times = [(seconds(library.recommend, text), seconds(peer.get_scores, stems(text))) for text in texts[:50]]
    ours, theirs = (1000 * median(column) for column in zip(*times, strict=True))
    print(f"warm 100-word query on lds: {ours:.1f} ms; rank-bm25's get_scores: {theirs:.0f} ms; {theirs / ours:.1f}x")


def processes(library: str) -> None:
    cache = os.environ.get("VERSEWISE_CACHE") or open_library(library).home.cache
    with tempfile.TemporaryDirectory() as home:
        asked = ("recommend", TEXT, "--library", library)
        first = run_measured(*asked, VERSEWISE_HOME=home)
        later = [run_measured(*asked, VERSEWISE_HOME=home, VERSEWISE_CACHE=cache) for _ in range(5)]
    print(f"first use of {library}, with the encoder's download: {first[0]:.1f} s, {first[1]:.0f} MB")
    print(f"one process on {library}: {median(run[0] for run in later):.2f} s, {max(run[1] for run in later):.0f} MB")


if __name__ == "__main__":
    warm_query()
    processes("bible")
    processes("lds")
