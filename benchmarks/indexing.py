"""`index` of the Standard Works with all the talks, as the library `talks`; or with the talks once and ten times over.

usage: indexing.py [tenfold [STEP]]

STEP takes only every so many talks.
Run the first form twice. The second time every vector is in the cache, so that is the time beyond the encoder's.
"""

import gzip
import json
import sys
import tempfile
from pathlib import Path

from measuring import DATA, run_measured

TEXTS, TALKS = DATA / "texts/standard-works.tsv.gz", DATA / "writing/general-conference.jsonl.gz"


def tenfold(step: int = 1) -> None:
    """Without an encoder, whose time grows with the text. Each copy gets a word of its own, or it would count once."""
    with gzip.open(TALKS) as lines:
        talks = [talk for talk in map(json.loads, lines) if talk["split"] == "train"][::step]
    times = []
    for copies in (1, 10):
        with tempfile.TemporaryDirectory() as home:
            with Path(home, "talks.jsonl").open("w") as file:
                for copy in range(copies):
                    for talk in talks:
                        blocks = [*talk["blocks"], {"text": f"copy{copy}", "citations": []}]
                        print(json.dumps(talk | {"id": f"{talk['id']} {copy}", "blocks": blocks}), file=file)
            asked = ("index", "talks", "--text", TEXTS, "--writing", file.name, "--encoder", "none")
            took, megabytes, _ = run_measured(*asked, VERSEWISE_HOME=home)
        times.append(took)
        print(
            f"{copies * len(talks):,} talks: {took:.0f} s, {took / times[0]:.1f} times; {megabytes:.0f} MB", flush=True
        )


if __name__ == "__main__":
    if sys.argv[1:2] == ["tenfold"]:
        tenfold(*map(int, sys.argv[2:]))
    else:
        took, megabytes, output = run_measured("index", "talks", "--text", TEXTS, "--writing", TALKS)
        print(f"{output}index: {took:.0f} s, {megabytes:.0f} MB")
