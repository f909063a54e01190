"""The starters on the test drafts, by the shared scorer.

usage: quality.py [ltr | bm25 | no-encoder] [SET ...]
"""

import sys

from versewise.api import open_library

from measuring import drafts, flat, score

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


if __name__ == "__main__":
    main(*sys.argv[1:])
