"""How well and how fast `check` works. usage: checking.py [--split validation] [--count N] [--misses] [PART…]"""

import argparse
import gzip
import json
import random
import re
import time
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from statistics import median

from plants import changed_words, excerpt, framed, wrong_references

from versewise.api import Library, open_library
from versewise.api.checking import Finding, check_document, check_text
from versewise.indexer.words import QUOTED, WORD
from versewise.scripture.documents import hashed_split, read_document

from measuring import DATA

RUN = 8
parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", default=["quoting", "plants", "fair", "emma", "speed"])
parser.add_argument("--split", default="test")
parser.add_argument("--count", type=int, default=200, help="quotations of each kind")
parser.add_argument("--misses", action="store_true", help="print each miss and false alarm")
options = parser.parse_args()
library = cache(open_library)


def lines(name: str) -> list[str]:
    with gzip.open(DATA / name, "rt", encoding="utf-8") as file:
        return file.read().splitlines()


def words_of(text: str) -> list[str]:
    return WORD.findall(text.lower().replace("’", "'"))


def runs_of(text: str) -> set[tuple[str, ...]]:
    words = words_of(text)
    return {tuple(words[n : n + RUN]) for n in range(len(words) - RUN + 1)}


def missed(text: str, findings: tuple[Finding, ...], wanted: str) -> None:
    if options.misses:
        print(f"  [{wanted}] {text!r}\n{''.join(f'      {f.kind}: {f.message}{chr(10)}' for f in findings)}", end="")


def quoting() -> None:
    """A parallel is identical if it has every run of eight words that the quoted span shares with the gold verse."""
    lds = library("lds")
    canon = lds.store.profile.canon
    texts = [each["kjv"] for each in lds.store.texts(range(len(canon)))]
    total = itself = parallel = 0
    for draft in map(json.loads, lines(f"drafts/general-conference.{options.split}.jsonl.gz")):
        quoted = {run for span in QUOTED.findall(draft["quoting"]) for run in runs_of(span)}
        shared = {verse: runs for verse in draft["gold"] if (runs := quoted & runs_of(texts[canon.row[verse]]))}
        findings = check_text(lds, draft["quoting"]).findings if shared else ()
        named = {row for finding in findings for row in canon.rows(finding.passage)}
        for verse, runs in shared.items():
            found = any(runs <= runs_of(texts[row]) for row in named)
            total, itself, parallel = total + 1, itself + (canon.row[verse] in named), parallel + found
            if not found:
                missed(draft["quoting"], findings, verse)
    print(f"gold verses in quoted spans: {total}")
    print(f"named, or an identical parallel: {parallel / total:.3f}; the verse itself: {itself / total:.3f}")


def verses(opened: Library, chance: random.Random) -> Iterator[tuple[int, str]]:
    """Rows of the split without end, each with some of its words in one of the library's translations."""
    rows = [row for row, verse in enumerate(opened.store.profile.canon.ids) if hashed_split(verse) == options.split]
    while True:
        row = chance.choice(rows)
        if texts := list(opened.store.texts([row])[0].values()):
            yield row, excerpt(chance.choice(texts), chance)


def plants() -> None:
    """A plant is caught by a finding of its kind that names the verse, or one that has the very same words."""
    for name in ("bible", "lds"):
        opened, chance = library(name), random.Random(1)
        canon, drawn = opened.store.profile.canon, verses(opened, chance)
        stock = [word for _ in range(500) for word in re.findall(r"\b[a-z]{4,}\b", next(drawn)[1])]

        def holds(rows: list[int], words: str, opened: Library = opened) -> bool:
            plain = " ".join(words_of(words))
            wordings = (text for texts in opened.store.texts(rows) for text in texts.values())
            return any(plain in " ".join(words_of(text)) for text in wordings)

        tried, caught = Counter(), Counter()
        faults = {"none": None, **wrong_references(canon, chance), **changed_words(stock, chance)}
        for fault, plant in faults.items():
            by_reference = fault in wrong_references(canon, chance)
            while tried[fault] < options.count:
                row, words = next(drawn)
                cited = plant(row) if plant and by_reference else row
                written = plant(words) if plant and not by_reference else words
                if plant and (cited is None or holds([cited], written)):
                    continue
                text = framed(written, canon.ids[cited], chance)
                findings = check_text(opened, text).findings
                kind = "wrong-reference" if by_reference else "misquotation"
                named = [canon.rows(finding.passage) for finding in findings if finding.kind == kind]
                right = any(row in rows or holds(rows, words) for rows in named) if plant else not findings
                tried[fault] += 1
                caught[fault] += right
                if not right:
                    missed(text, findings, f"{fault}, {canon.ids[row]}")
        print(f"{name}: right quotations left alone: {caught.pop('none') / tried.pop('none'):.3f}")
        print(f"{name}: plants caught: {caught.total() / tried.total():.3f} of {tried.total()}")
        print("".join(f"    {fault}: {caught[fault] / tried[fault]:.3f}\n" for fault in tried), end="")


def fair() -> None:
    """Quotations from the BSB, with no mark of their translation. Any finding counts as calling one wrong."""
    bsb = [line.split("\t") for line in lines("texts/bsb.tsv.gz")[1:]]
    bsb = [(verse, text) for verse, text in bsb if hashed_split(verse) == options.split]
    for name in ("bible", "lds"):
        chance, wrong, count = random.Random(2), 0, min(len(bsb), 5 * options.count)
        quotations = [framed(excerpt(whole, chance), verse, chance) for verse, whole in chance.sample(bsb, count)]
        for text in quotations:
            if findings := check_text(library(name), text).findings:
                wrong += 1
                missed(text, findings, "fair")
        print(f"{name}: fair quotations from the BSB called wrong: {wrong / count:.2%} of {count}")
        alone = [text for text in quotations if "[^" not in text][: options.count]
        drafts = ("\n\n".join(alone[first : first + 10]) for first in range(0, len(alone), 10))
        findings = [finding for draft in drafts for finding in check_text(library(name), draft).findings]
        missed("ten to a draft", tuple(findings), "fair")
        print(f"    ten to a draft: {len(findings) / len(alone):.2%} of {len(alone)}")
        canon, found = library(name).store.profile.canon, Counter()
        for verse, whole in chance.sample(bsb, options.count):
            row, words = canon.row[verse], excerpt(whole, chance)
            wrongly = framed(words, canon.ids[(row + chance.choice((-50, -1, 1, 50))) % len(canon)], chance)
            for case, text in (("under a wrong reference", wrongly), ("uncited", f"“{words}”")):
                found[case] += any(row in canon.rows(each.passage) for each in check_text(library(name), text).findings)
        print("".join(f"    BSB {case}, traced: {n / options.count:.3f}\n" for case, n in found.items()), end="")


def emma() -> None:
    novel = read_document(DATA / "texts" / "austen-emma.txt.gz")
    for name in ("bible", "lds"):
        started = time.process_time()
        findings = check_document(library(name), novel).findings
        print(f"{name}: findings in Emma: {len(findings)}, in {time.process_time() - started:.1f} s of CPU")
        for finding in findings:
            missed(finding.text, (finding,), "Emma")


def speed() -> None:
    for name, source in (("bible", "spurgeon"), ("bible", "matthew-henry"), ("lds", "general-conference")):
        documents = map(json.loads, lines(f"writing/{source}.jsonl.gz")[:150])
        text = "\n\n".join(block["text"] for document in documents for block in document["blocks"])
        starts = [word.start() for word in re.finditer(r"\S+", text[:1_000_000])][::5000]
        check_text(library(name), "")
        times = []
        for start, end in pairwise(starts[:6]):
            wall, cpu = time.perf_counter(), time.process_time()
            check_text(library(name), text[start:end])
            times.append((time.perf_counter() - wall, time.process_time() - cpu))
        wall, cpu = map(median, zip(*times, strict=True))
        print(f"{name}: 5,000 words of {source}, warm: {wall:.2f} s, {cpu:.2f} s of CPU")


if __name__ == "__main__":
    for part in options.parts:
        {work.__name__: work for work in (quoting, plants, fair, emma, speed)}[part]()
