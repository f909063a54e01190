"""`bible`, extended with one speaker's training talks, on that speaker's test drafts and on the `bible` drafts.

usage: extending.py [SPEAKER]
"""

import gzip
import json
import sys
import tempfile
from pathlib import Path

from versewise.api import Library, open_library, remove_library

from measuring import DATA, drafts, flat, run_measured, score


def report(name: str, library: Library, queries: list[dict]) -> None:
    print(name, score(queries, (flat(library, query["text"]) for query in queries)), flush=True)


def main(speaker: str = "Gordon B. Hinckley") -> None:
    with gzip.open(DATA / "writing/general-conference.jsonl.gz") as lines:
        talks = [talk for talk in map(json.loads, lines) if speaker in " ".join(talk["author"].split())]
    bible, names = open_library("bible"), {talk["id"] for talk in talks}
    theirs = [
        query | {"gold": gold}
        for query in drafts("general-conference")
        if query["id"].rpartition("#")[0] in names
        and (gold := [verse for verse in query["gold"] if verse in bible.store.profile.canon.row])
    ]
    others, learnable = drafts("bible", 600), [talk for talk in talks if talk["split"] == "train"]
    report("bible, on their drafts", bible, theirs)
    report("bible, on its own", bible, others)
    for given in (learnable[-20:], learnable):
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "talks.jsonl")
            file.write_text("".join(json.dumps(talk) + "\n" for talk in given))
            took, megabytes, _ = run_measured("index", "speaker", "--from", "bible", "--writing", file)
        report(
            f"with {len(given)} talks ({took:.0f} s, {megabytes:.0f} MB), on theirs", open_library("speaker"), theirs
        )
    report("with all, on bible's", open_library("speaker"), others)
    remove_library("speaker")


if __name__ == "__main__":
    main(*sys.argv[1:])
