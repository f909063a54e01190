"""The starters on the test drafts, by the shared scorer.

usage: quality.py [ltr | bm25 | no-encoder] [SET ...]
       quality.py never-cited
"""

import sys

from versewise.api import open_library

from measuring import DATA, drafts, flat, score

SETS = {
    "general-conference": ("lds", "general-conference", "text"),
    "quoting": ("lds", "general-conference", "quoting"),
    "bible": ("bible", "bible", "text"),
    "topics": ("bible", "topics", "text"),
}


def main(variant: str = "ltr", *names: str) -> None:
    for name in names or SETS:
        starter, file, field = SETS[name]
        library, queries = open_library(starter, encoder=None if variant == "ltr" else "none"), drafts(file)
        method = "bm25" if variant == "bm25" else "ltr"
        print(
            name, variant, score(queries, (flat(library, query[field], method=method) for query in queries)), flush=True
        )


def never_cited() -> None:
    """On the gold that no training talk cites."""
    library, queries = open_library("lds"), drafts("general-conference")
    row, popularity = library.store.profile.canon.row, library.store.profile.popularity
    asked = [query for query in queries if not all(popularity[row[verse]] for verse in query["gold"])]
    for options in ({"method": "bm25"}, {}, {"surprise": 0.5}, {"surprise": 1}):
        rankings = (flat(library, query["text"], **options) for query in asked)
        print(
            options, score(asked, rankings, "--never-cited", DATA / "writing/general-conference.jsonl.gz"), flush=True
        )


if __name__ == "__main__":
    never_cited() if sys.argv[1:] == ["never-cited"] else main(*sys.argv[1:])
