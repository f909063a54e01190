"""One node: a push, agreement with the embedded store on 500 test drafts, and a warm query.

usage: cluster.py URL LIBRARY [exact | hnsw]
"""

import sys
from statistics import fmean

from versewise.api import open_library, push_library

from measuring import DRAFTS_OF, drafts, flat, median_ms, score, seconds


def main(url: str, name: str, vectors: str = "") -> None:
    embedded = open_library(name, opensearch="")
    print(f"push: {seconds(push_library, name, opensearch=url, knn={'exact': False, 'hnsw': True}.get(vectors)):.0f} s")
    served, queries = open_library(name, opensearch=url), drafts(DRAFTS_OF[name], 500)
    ours, theirs = ([flat(library, query["text"]) for query in queries] for library in (embedded, served))
    overlap = fmean(len(set(left[:10]) & set(right[:10])) / 10 for left, right in zip(ours, theirs, strict=True))
    mrr = [score(queries, rankings)["MRR@100"] for rankings in (theirs, ours)]
    print(f"top-ten overlap: {overlap:.4f}; MRR {mrr[0]}, embedded {mrr[1]}")
    texts = [query["text"] for query in drafts(DRAFTS_OF[name], 101)]
    remote, local = median_ms(served.recommend, texts), median_ms(embedded.recommend, texts)
    print(f"warm query: {remote:.0f} ms, {remote / local:.1f} times the embedded store's")


if __name__ == "__main__":
    main(*sys.argv[1:])
