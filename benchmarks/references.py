"""Recall and precision of the reference parser against publishers' marked citations, and its speed.

python benchmarks/references.py [SPLIT]
"""

import gzip
import json
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from versewise.scripture.canon import standard_canon
from versewise.scripture.references import Reference, ReferenceFinder, find_references

WRITING = Path(__file__).resolve().parents[2] / "shared" / "data" / "writing"
SOURCES = ("easton", "tyndale-dictionary", "general-conference")
CANON = standard_canon()


LONGEST_SHORT = 30
Find = Callable[[str], list[Reference]]


def documents(source: str, split: str) -> list[dict[str, Any]]:
    with gzip.open(WRITING / f"{source}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [document for document in map(json.loads, lines) if document["split"] == split]


def verses(passages: Iterable[str]) -> tuple[set[int], set[int]]:
    """The verses of all the passages; and of the short ones, which name a verse and run to thirty at most."""
    rows = {passage: CANON.rows(passage) for passage in passages}
    short = [p for p in rows if p.partition("-")[0].count(".") == 2 and len(rows[p]) <= LONGEST_SHORT]
    return {row for each in rows.values() for row in each}, {row for passage in short for row in rows[passage]}


def score(read: list[dict[str, Any]], finder: Callable[[dict[str, Any]], Find]) -> str:
    """Verses are matched block by block. Citations in footnotes are not in a block's text, and don't count."""
    count: Counter[str] = Counter()
    for document in read:
        find = finder(document)
        for block in document["blocks"]:
            inline = [cited["passage"] for cited in block.get("citations", []) if cited.get("note") is None]
            marked, short_marked = verses(passage for joined in inline for passage in joined.split(","))
            found, short_found = verses(passage for each in find(block["text"]) for passage in each.passages)
            count.update(marked=len(marked), found=len(found), both=len(marked & found))
            count.update(short_marked=len(short_marked), recalled=len(short_marked & found))
            count.update(short_found=len(short_found), right=len(short_found & marked))
    shares = [("recalled", "short_marked"), ("right", "short_found"), ("both", "marked"), ("both", "found")]
    return " | ".join(f"{count[part] / count[whole]:.3f}" for part, whole in shares)


def megabytes_a_second(texts: list[str]) -> float:
    start = time.process_time()
    for text in texts:
        find_references(text)
    return sum(len(text.encode()) for text in texts) / 1e6 / (time.process_time() - start)


def main(split: str = "test") -> None:
    print(f"| {split} | read as | short: recall | precision | all: recall | precision |\n{'| --- ' * 6}|")
    texts = {}
    for source in SOURCES:
        read = documents(source, split)
        print(f"| {source} | paragraphs | {score(read, lambda _: find_references)} |")
        print(f"| {source} | documents | {score(read, lambda each: ReferenceFinder(title=each['title']).find)} |")
        texts[source] = [block["text"] for document in read for block in document["blocks"]]
    print("\n| text | MB a second of CPU, on a tenth | on the whole |\n| --- | --- | --- |")
    for source, blocks in texts.items():
        print(f"| {source} | {megabytes_a_second(blocks[::10]):.1f} | {megabytes_a_second(blocks):.1f} |")
    lines = {
        "the talks, on one line": " ".join(texts["general-conference"]),
        "one endless list": "John 3:1" + ", 2" * 100_000,
        "“verse 2” again and again": "John 3:1" + " verse 2" * 40_000,
        "a list with no book": "(1:1" + "; 1:1" * 60_000,
        "numbers": "1 " * 150_000,
        "names and spaces": ("John" + " " * 995 + "3") * 300,
    }
    for name, text in lines.items():
        print(f"| {name} | {megabytes_a_second([text[: len(text) // 10]]):.1f} | {megabytes_a_second([text]):.1f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
