"""Recall and precision of the reference parser against publishers' marked citations, and its speed.

python benchmarks/references.py [SPLIT]
"""

import gzip
import json
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from versewise.scripture.canon import standard_canon
from versewise.scripture.references import find_references

WRITING = Path(__file__).resolve().parents[2] / "shared" / "data" / "writing"
SOURCES = ("easton", "tyndale-dictionary", "general-conference")
CANON = standard_canon()


def blocks(source: str, split: str) -> Iterator[dict[str, Any]]:
    with gzip.open(WRITING / f"{source}.jsonl.gz", "rt", encoding="utf-8") as lines:
        for document in map(json.loads, lines):
            if document["split"] == split:
                yield from document["blocks"]


def marked(block: dict[str, Any]) -> set[int]:
    """The verses of the citations in the block's own text, and not in its footnotes."""
    inline = [cited["passage"] for cited in block.get("citations", []) if cited.get("note") is None]
    return set(CANON.rows(",".join(inline)))


def found(block: dict[str, Any]) -> set[int]:
    return set(CANON.rows(",".join(p for reference in find_references(block["text"]) for p in reference.passages)))


def megabytes_a_second(texts: list[str]) -> float:
    start = time.process_time()
    for text in texts:
        find_references(text)
    return sum(len(text.encode()) for text in texts) / 1e6 / (time.process_time() - start)


def main(split: str = "test") -> None:
    print(f"| {split} | verses | recall | precision | MB a second of CPU |\n| --- | --- | --- | --- | --- |")
    for source in SOURCES:
        counts: Counter[str] = Counter()
        texts = []
        for block in blocks(source, split):
            gold, ours = marked(block), found(block)
            counts.update(gold=len(gold), ours=len(ours), both=len(gold & ours))
            texts.append(block["text"])
        recall, precision = counts["both"] / counts["gold"], counts["both"] / counts["ours"]
        print(f"| {source} | {counts['gold']:,} | {recall:.3f} | {precision:.3f} | {megabytes_a_second(texts):.1f} |")
    prose = " ".join(texts)[:1_000_000]
    awkward = {
        "prose": prose,
        "one endless list": "John 3:1" + ", 2" * 100_000,
        "“verse 2” again and again": "John 3:1" + " verse 2" * 40_000,
        "numbers": "1 " * 150_000,
        "names and spaces": ("John" + " " * 996) * 300,
        "open brackets": "John 3:16 " + "(" * 300_000,
    }
    print("\n| one line of | MB a second, on a tenth | on the whole |\n| --- | --- | --- |")
    for name, text in awkward.items():
        print(f"| {name} | {megabytes_a_second([text[: len(text) // 10]]):.1f} | {megabytes_a_second([text]):.1f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
