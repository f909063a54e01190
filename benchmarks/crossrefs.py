"""Cross-references of the KJV under the shared scorer, and of Austen and Plato.

usage: crossrefs.py FOLDER [PART…]

The lists are left in FOLDER. The parts are:

    default, no-encoder, known, word-match, anchor-time     one `crossref build` each, with its time and memory
    anchor, tandem, lda                                     one fit each, then every distance and topic match
    books                                                   the most pairs that a passage has among the first 300

Run `default` and `books` twice: the second time every vector is in the cache, so that is the time beyond the encoder's.
"""

import gzip
import os
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import islice
from pathlib import Path

from versewise.api.crossref_files import open_work
from versewise.ranker.crossrefs.distances import DISTANCES
from versewise.ranker.crossrefs.methods import TOPIC_MATCHES, Method
from versewise.ranker.crossrefs.pairs import Scope
from versewise.ranker.crossrefs.tables import write_table
from versewise.ranker.crossrefs.topics import TOPICS
from versewise.ranker.crossrefs.wording import Wording
from versewise.scripture.progress import ignore, silent

from measuring import DATA, SHARED, run_measured

sys.dont_write_bytecode = True
sys.path.append(str(SHARED / "tools"))
import score_crossrefs as scorer  # noqa: E402

GOLD, KJV_VERSES, TOP = str(DATA / "crossrefs/openbible.tsv.gz"), 31_102, 1_000_000
BUILDS = {
    "default": [],
    "no-encoder": ["--encoder", "none"],
    "known": ["--known", "known-gold.tsv"],
    "word-match": ["--method", "word-match"],
    "anchor-time": ["--method", "anchor"],
}
BOOKS = {"austen": ["austen-emma", "austen-pride-and-prejudice"], "plato": ["plato-republic"]}


@cache
def gold(votes: int) -> set[frozenset[str]]:
    return {frozenset(pair) for _, pairs in scorer.gold_rows(GOLD, votes) for pair in pairs}


def report(name: str, pairs: Iterable[list[str]]) -> None:
    pairs = list(pairs)
    for votes in (0, 5):
        print(f"{name}, {votes} votes: {scorer.score(pairs, gold(votes))}", flush=True)


def build(name: str, top: int, *options: object) -> list[list[str]]:
    before = sum(os.times()[2:4])
    took, megabytes, _ = run_measured("crossref", "build", "--top", top, "--out", f"{name}.tsv", *options)
    print(f"{name}: {took:.0f} s, {sum(os.times()[2:4]) - before:.0f} s of CPU, {megabytes:.0f} MB", flush=True)
    return [row[:2] for row in scorer.rows(f"{name}.tsv")]


def by_command(name: str) -> None:
    if name == "known":
        Path("known-gold.tsv").write_bytes(subprocess.check_output([sys.executable, scorer.__file__, GOLD, "--known"]))
    pairs = build(name, TOP, "--text", "kjv.tsv", *BUILDS[name])
    if name != "known":
        report(name, pairs)
    if name in ("default", "known"):
        report(f"{name}, held out", (pair for pair in pairs if scorer.held_out(*pair)))


def by_topics(model: str) -> None:
    work, started = open_work("kjv.tsv", (), ignore)[0], time.process_time()
    assigned = Method(model).assign_topics(Wording(work.texts))
    print(f"{model}: fitted in {time.process_time() - started:.0f} s of CPU", flush=True)
    methods = {name: Method(model, distance=name) for name in DISTANCES} | {
        name: Method(name) for name in TOPIC_MATCHES
    }
    for name, method in methods.items():
        started = time.process_time()
        best = Scope.whole(work).best(method.compare_topics(assigned), TOP, "", silent)
        print(f"{model} {name}: compared in {time.process_time() - started:.0f} s of CPU")
        pairs = [[work.ids[a], work.ids[b]] for a, b in zip(best.left.tolist(), best.right.tolist(), strict=True)]
        write_table(Path(f"{model}-{name}.tsv"), ("from", "to"), pairs)
        report(f"{model} {name}", pairs)


def books() -> None:
    for name, files in BOOKS.items():
        pairs = build(name, 300, *(part for file in files for part in ("--text", DATA / f"texts/{file}.txt.gz")))
        print(f"{name}: the most frequent passage: {Counter(end for pair in pairs for end in pair).most_common(1)}")


if __name__ == "__main__":
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= {*BUILDS, *TOPICS, "books"}:
        sys.exit(__doc__)
    Path(sys.argv[1]).mkdir(exist_ok=True)
    os.chdir(sys.argv[1])
    with gzip.open(DATA / "texts/standard-works.tsv.gz") as lines:
        Path("kjv.tsv").write_bytes(b"".join(islice(lines, 1 + KJV_VERSES)))
    for part in sys.argv[2:] or [*BUILDS, *TOPICS, "books"]:
        books() if part == "books" else by_command(part) if part in BUILDS else by_topics(part)
