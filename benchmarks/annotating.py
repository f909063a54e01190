"""Whole drafts: the time to annotate 5,000 words, the accuracy of annotate and where, and of the document readers.

usage: annotating.py [speed] [accuracy] [formats]
"""

import gzip
import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from statistics import mean, median

from versewise.api import open_library
from versewise.api.annotating import annotate, commented_copy, where
from versewise.api.documents import draft_text, export_draft
from versewise.indexer.contexts import without_references
from versewise.indexer.words import QUOTED
from versewise.ranker.drafts.annotation import stretches_of
from versewise.scripture.canon import standard_canon
from versewise.scripture.documents import Block, Document, parse_document, read_document

from measuring import DATA, drafts

_WORDS, _TALKS = 5000, 20


def talks() -> list[Document]:
    with gzip.open(DATA / "writing" / "general-conference.jsonl.gz") as lines:
        kept = [line for line in lines if b'"test"' in line and json.loads(line)["split"] == "test"]
    return [parse_document(line, "talk.jsonl") for line in kept]


def spaced(documents: list[Document], count: int) -> list[Document]:
    return [documents[n * len(documents) // count] for n in range(count)]


def timed(work: Callable[[], object]) -> str:
    times = []
    for _ in range(3):
        wall, cpu = time.perf_counter(), time.process_time()
        work()
        times.append((time.perf_counter() - wall, time.process_time() - cpu))
    return "{:.2f} s, {:.2f} s of CPU".format(*map(median, zip(*times, strict=True)))


def speed() -> None:
    blocks, words = [], 0
    for block in (block for talk in talks()[-10:] for block in talk.blocks):
        if words < _WORDS:
            blocks.append(block)
            words += len(block.text.split())
    data = export_draft(draft_text(Document("", tuple(blocks))), "docx")
    draft = parse_document(data, "draft.docx")
    print(f"{words} words in {len(blocks)} paragraphs, from a Word file")
    library = open_library("bible")
    commented_copy(library, export_draft("Hope in hard times\n\nPeace in the storm", "docx"), "warm.docx")
    texts = [each.query for each in stretches_of(draft, library.store.profile)]
    works = {
        "recommend, paragraph by paragraph": lambda: [library.recommend(text) for text in texts],
        "annotate": lambda: annotate(library, parse_document(data, "draft.docx")),
        "a commented copy, with check": lambda: commented_copy(library, data, "draft.docx"),
        "where": lambda: where(library, "John 3:16", parse_document(data, "draft.docx")),
    }
    for label, work in works.items():
        print(f"{label}: {timed(work)}")


def accuracy() -> None:
    """On test talks without their references and quotations. The gold is what each paragraph's writer cited."""
    library, queries = open_library("lds"), {each["id"]: each for each in drafts("general-conference")}
    profile, scores = library.store.profile, dict[str, list[float]]()
    usable = [each for each in talks() if sum(f"{each.id}#{n}" in queries for n in range(len(each.blocks))) >= 4]
    for talk in spaced(usable, _TALKS):
        asked = {n: query for n in range(len(talk.blocks)) if (query := queries.get(f"{talk.id}#{n}"))}
        texts = [QUOTED.sub(" ", without_references(block.text, profile.canon)) for block in talk.blocks]
        blocks = (Block(asked[n]["text"] if n in asked else texts[n], b.is_heading) for n, b in enumerate(talk.blocks))
        draft = replace(talk, blocks=tuple(blocks))
        for each in annotate(library, draft).paragraphs:
            if query := asked.get(each.paragraph):
                alone = library.recommend(each.text, 3).results
                for label, results in (("annotate, Hit@3", each.results), ("each paragraph alone, Hit@3", alone)):
                    hit = any(verse.id in query["gold"] for result in results for verse in result.verses)
                    scores.setdefault(label, []).append(hit)
        count = len(stretches_of(draft, profile))
        for query in (asked[min(asked)], asked[max(asked)]):
            verse = query["gold"][0]
            places = where(library, verse, draft, count).results
            right = [n for n, each in enumerate(places, 1) if verse in asked.get(each.paragraph, {}).get("gold", ())]
            scores.setdefault("where, first", []).append(right[:1] == [1])
            scores.setdefault("where, in the first three", []).append(min(right, default=count) <= 3)
            scores.setdefault("where, first by chance", []).append(len(right) / count)
    for label, values in scores.items():
        print(f"{label}: {mean(values):.2f} of {len(values)}")


def formats() -> None:
    """Talks with notes, as pandoc and LibreOffice write them. A block is right if its words and citations are."""
    if not (shutil.which("pandoc") and shutil.which("soffice")):
        sys.exit("This part needs pandoc and LibreOffice.")
    noted = spaced([talk for talk in talks() if sum(len(block.notes) for block in talk.blocks) >= 10], 10)
    with tempfile.TemporaryDirectory() as folder:
        sources = [Path(folder, f"{number}.md") for number in range(len(noted))]
        for source, talk in zip(sources, noted, strict=True):
            source.write_text(draft_text(talk), "utf-8")
            for ending, writer in (("docx", "docx"), ("html", "html"), ("epub", "epub"), ("txt", "plain")):
                pandoc = ["pandoc", "--quiet", "-f", "commonmark+footnotes", "-t", writer]
                subprocess.run([*pandoc, source, "-o", source.with_suffix(f".{ending}")], check=True)
        for ending in ("odt", "pdf"):
            office = ["soffice", "--headless", "--convert-to", ending, "--outdir", folder]
            subprocess.run([*office, *(each.with_suffix(".docx") for each in sources)], check=True, capture_output=True)
        truth = [[_essence(block) for block in read_document(source).blocks] for source in sources]
        for ending in ("docx", "odt", "pdf", "html", "epub", "txt"):
            read_document(sources[0].with_suffix(f".{ending}"))
            started = time.process_time()
            read = [read_document(source.with_suffix(f".{ending}")) for source in sources]
            spent = 1000 * (time.process_time() - started) / len(read)
            found = [set(map(_essence, each.blocks)) for each in read]
            right = [block in its for blocks, its in zip(truth, found, strict=True) for block in blocks]
            print(f"{ending}: {mean(right):.3f} of {len(right)} blocks right; {spent:.0f} ms of CPU a talk")


def _essence(block: Block) -> tuple[str, frozenset[int]]:
    rows = frozenset(row for each in block.citations for row in standard_canon().rows(each.passage))
    return "".join(filter(str.isalnum, block.text)), rows


if __name__ == "__main__":
    for part in (speed, accuracy, formats):
        if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            part()
