"""The whole thesis table for the test talks, on the library that indexing.py builds. It writes into FOLDER.

usage: evaluating.py FOLDER

Run it twice. The second time every vector is in the cache, so that is the time beyond the encoder's.
"""

import sys
from pathlib import Path

from measuring import DATA, run_measured

if __name__ == "__main__":
    folder, talks = Path(sys.argv[1]), DATA / "writing/general-conference.jsonl.gz"
    asked = ("evaluate", "--library", "talks", "--writing", talks, "--protocol", "thesis", "--json")
    took, megabytes, output = run_measured(*asked, "--report", folder / "thesis.html")
    (folder / "thesis.json").write_text(output)
    print(f"evaluate: {took:.0f} s, {megabytes:.0f} MB")
