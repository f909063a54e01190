"""Strong's tags on the held-out books, by the shared scorer, with each run's time and memory.

usage: tagging.py [RUN…]    (by default all of RUNS, which takes about a quarter of an hour)
"""

import gzip
import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from versewise.api.tagging import score_tags
from versewise.scripture.books import book_named

from measuring import DATA, SHARED, run_measured

STRONGS = DATA / "strongs"
SCORER = [sys.executable, "-B", SHARED / "tools/score_strongs.py"]
HELD_OUT = {"greek-tr": "Mark,Rom,Heb,1Pet", "hebrew": "Exod,Ruth,Prov,Mic"}
SWORD_KJV = Path("/usr/share/sword/mods.d/engKJV2006eb.conf")
"""From Debian's sword-text-kjv."""
LEARN = ("--learn", "learn.jsonl")
PAPER = {
    "levenshtein": (*LEARN, "--method", "dictionary"),
    "cosine": (*LEARN, "--method", "dictionary", "--distance", "cosine"),
    "crf": (*LEARN, "--method", "crf"),
}
RUNS = {
    **{text: (text, "greek-tr", ()) for text in ("kjv", "luther1912")},
    **{f"{text}+learn": (text, "greek-tr", LEARN) for text in ("kjv", "luther1912")},
    "kjv-ot": ("kjv-ot", "hebrew", ()),
    "kjv-ot+learn": ("kjv-ot", "hebrew", LEARN),
    **{f"{text}+{name}": (text, "greek-tr", how) for text in ("kjv", "luther1912") for name, how in PAPER.items()},
    "web": ("web", "greek-nestle1904", ()),
    "web+kjv": ("web", "greek-nestle1904", ("--learn", STRONGS / "kjv.jsonl.gz")),
    "web+sword": ("web", SWORD_KJV, ("--learn", SWORD_KJV, "--in", "NT")),
}


def measure(folder: Path, text: str, source: Any, options: tuple[object, ...]) -> dict[str, Any]:
    gold, out, file = STRONGS / f"{text}.jsonl.gz", folder / "tagged.jsonl", folder / "text.tsv"
    if text != "web":
        subprocess.run([*SCORER, gold, "--split", folder], check=True)
    if "--method" in options:  # the paper's methods learn nothing from untagged verses
        lines = file.read_text("utf-8").splitlines(keepends=True)
        kept = [line for line in lines if line.partition(".")[0] in HELD_OUT[source].split(",")]
        file.write_text("".join([lines[0], *kept]), "utf-8")
    given = [folder / option if option == "learn.jsonl" else option for option in options]
    before = cpu_seconds()
    took, megabytes, report = run_measured(
        "tag",
        text if text == "web" else file,
        "--source",
        source if source == SWORD_KJV else STRONGS / f"{source}.jsonl.gz",
        *given,
        "--out",
        out,
        "--json",
    )
    figures = {"seconds": round(took), "CPU seconds": round(cpu_seconds() - before), "MB": round(megabytes)}
    figures["misnumbered"] = json.loads(report)["misnumbered"]
    if text == "web":
        return figures | authors_verses(out)
    figures |= json.loads(subprocess.check_output([*SCORER, gold, out]))
    macro = score_tags(gold, out, [HELD_OUT[source]]).macro.f1
    return figures | {"macro F1": round(macro, 4), "right, by confidence": reliability(gold, out, HELD_OUT[source])}


def cpu_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def records(path: Path) -> dict[str, Any]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return {record["id"]: record for record in map(json.loads, lines)}


def reliability(gold: Path, out: Path, books: str) -> dict[str, float]:
    """The share of tags that overlap a gold span with their number, in bands of confidence."""
    right, bands = records(gold), {0.9: [], 0.7: [], 0.5: [], 0.0: []}
    for verse, record in records(out).items():
        if verse.partition(".")[0] in books.split(","):
            letters, start = [numbers for text, numbers in right[verse]["spans"] for _ in text], 0
            for (text, numbers), confidences in zip(record["spans"], record["confidence"], strict=True):
                for number, confidence in zip(numbers, confidences, strict=True):
                    band = bands[next(least for least in bands if confidence >= least)]
                    band.append(any(number in own for own in letters[start : start + len(text)]))
                start += len(text)
    return {f"from {least}": round(sum(hits) / len(hits), 2) for least, hits in bands.items() if hits}


def authors_verses(out: Path) -> dict[str, Any]:
    """Dörpinghaus gives a number for each word by position, so a verse counts only if its words are as many."""
    tagged, gold, books = records(out), out.with_name("gold.jsonl"), set()
    with gold.open("w", encoding="utf-8") as file:
        for reference, texts in json.loads((STRONGS / "paper-gold/bible-gs.json").read_text("utf-8")).items():
            name, _, place = reference.rpartition(" ")
            book = book_named(name)
            verse = f"{book.id if book else name}.{place.replace(':', '.')}"
            words = "".join(text for text, _ in tagged[verse]["spans"]).split(" ")
            if len(words) == len(texts.get("WEB", ())):
                spans = [[word, [f"G{n}"] if n else []] for word, n in zip(words, texts["WEB"], strict=True)]
                print(json.dumps({"id": verse, "spans": [x for s in spans for x in ([" ", []], s)][1:]}), file=file)
                books.add(verse.partition(".")[0])
    return json.loads(subprocess.check_output([*SCORER, gold, out, "--books", ",".join(books)]))


if __name__ == "__main__":
    for run in sys.argv[1:] or RUNS:
        with tempfile.TemporaryDirectory() as scratch:
            print(run, json.dumps(measure(Path(scratch), *RUNS[run])), flush=True)
