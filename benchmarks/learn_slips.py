"""Rewrites the two tables by which `check` tells a slip from another translation.

The BSB's train verses give the counts of renderings. Its validation verses, against changes planted in the library's
own, give the weights and the threshold. Its test verses are left for checking.py.
"""

import gzip
import random
import re
from collections import Counter
from difflib import SequenceMatcher
from itertools import product
from pathlib import Path

import numpy as np
from plants import changed_words, excerpt
from sklearn.linear_model import LogisticRegression

from versewise.api import Library, open_library
from versewise.ranker.drafts import slips
from versewise.ranker.drafts.concordance import open_concordance
from versewise.ranker.drafts.matching import Matcher
from versewise.ranker.drafts.quotations import cut_paragraph
from versewise.ranker.drafts.spelling import read_words
from versewise.ranker.drafts.wording import compare
from versewise.scripture.documents import hashed_split

from measuring import DATA

LEAST_COUNT, LEAST_SHARE, LONGEST_CHANGE = 3, 0.004, 3
FALSE_ALARMS = {"bible": 0.007, "lds": 0.004}
FOLDER = Path(slips.__file__).parent
chance = random.Random(0)


def modern_verses(split: str) -> dict[str, str]:
    with gzip.open(DATA / "texts" / "bsb.tsv.gz", "rt", encoding="utf-8") as file:
        rows = [line.split("\t") for line in file.read().splitlines()[1:]]
    return {verse: text for verse, text in rows if hashed_split(verse) == split}


def count_renderings(bible: Library) -> slips.Renderings:
    counts, row = Counter(), bible.store.profile.canon.row
    for verse, text in modern_verses("train").items():
        modern, texts = [word.form for word in read_words(text)], bible.store.texts([row[verse]])[0]
        matcher = SequenceMatcher(b=modern, autojunk=False)
        for name in texts.keys() & {"web", "kjv"}:
            older = [word.form for word in read_words(texts[name])]
            counts.update([*product(older, [slips.ANY]), *product([slips.ANY], modern)])
            matcher.set_seq1(older)
            for kind, a, b, c, d in matcher.get_opcodes():
                if kind == "equal":
                    counts.update(zip(older[a:b], modern[c:d], strict=True))
                elif max(b - a, d - c) <= LONGEST_CHANGE:
                    counts.update(product(older[a:b] or [""], modern[c:d] or [""]))
    return pruned(counts)


def pruned(counts: slips.Renderings) -> slips.Renderings:
    def telling(older: str, modern: str) -> bool:
        if older == slips.ANY:  # it serves only as the base of a word's additions
            return counts["", modern] >= LEAST_COUNT
        return counts[older, modern] >= LEAST_SHARE * counts[(older, slips.ANY) if older else (slips.ANY, modern)]

    return Counter({pair: count for pair, count in counts.items() if count >= LEAST_COUNT and telling(*pair)})


def examples(library: Library, renderings: slips.Renderings) -> tuple[list[dict], list[dict], int]:
    """The features of slips, those of fair quotations that differ, and how many fair ones were tried."""
    store, modern = library.store, modern_verses("validation")
    concordance, names = open_concordance(store, library.home.cache), store.profile.manifest.translations

    def features(words: str, row: int) -> list[dict]:
        if not (stretches := cut_paragraph(words, [], set_off=True)):
            return []
        matcher = Matcher(stretches[0], concordance, store.profile)
        match = matcher.align(0, len(matcher.numbers), matcher.windows_of([row]))
        if not match or match.share < 0.5:
            return []
        comparison = compare(matcher, match, store)
        return [slips.features(comparison, renderings)] if comparison.changes else []

    rows = [store.profile.canon.row[verse] for verse in modern]
    own = [chance.choice(list(texts.values())) for texts in store.texts(rows)]
    changes = list(changed_words(re.findall(r"\b[a-z]{4,}\b", " ".join([*own, *modern.values()])), chance).values())
    planted = []
    for row, text in list(zip(rows, own, strict=True))[:: 2 if len(names) > 1 else 4]:
        words = excerpt(text, chance)
        for change in chance.sample(changes, chance.choice((1, 1, 1, 1, 1, 1, 2, 2, 3))):
            words = change(words)
        if chance.random() < 0.25:  # as from memory, without the verse's own punctuation
            words = re.sub(r"[,;:]", lambda _: chance.choice(("", ",")), words)
        planted += features(words, row)
    fair = [f for row, text in zip(rows, modern.values(), strict=True) for f in features(excerpt(text, chance), row)]
    return planted, fair, len(rows)


def matrix(examples: list[dict]) -> np.ndarray:
    return np.array([[*features.values()] for features in examples], float)


def write(name: str, header: str, rows: list[tuple]) -> None:
    (FOLDER / name).write_text("\n".join([header, *("\t".join(map(str, row)) for row in rows)]) + "\n", "utf-8")


if __name__ == "__main__":
    renderings = count_renderings(open_library("bible"))
    write("renderings.tsv", "older\tmodern\tcount", sorted((*pair, count) for pair, count in renderings.items()))
    sets = [examples(open_library(name), renderings) for name in ("bible", "lds")]
    names = list(sets[0][0][0])
    planted, fair = [matrix(each[0]) for each in sets], [matrix(each[1]) for each in sets]
    labels = np.repeat([1, 0], [sum(map(len, planted)), sum(map(len, fair))])
    weights = (
        LogisticRegression(C=5, fit_intercept=False, max_iter=1000).fit(np.vstack(planted + fair), labels).coef_[0]
    )
    several, sole = (
        np.sort(others @ weights)[-int(share * tried)]
        for others, share, (*_, tried) in zip(fair, FALSE_ALARMS.values(), sets, strict=True)
    )
    weights[names.index("bias")] -= several
    weights[names.index("sole translation")] -= sole - several
    write("slips.tsv", "feature\tweight", list(zip(names, weights.round(3), strict=True)))
    for name, slipped, others, (*_, tried) in zip(("bible", "lds"), planted, fair, sets, strict=True):
        caught, false = (slipped @ weights > 0).mean(), (others @ weights > 0).sum() / tried
        print(f"{name}: slips caught: {caught:.3f}; fair quotations called slips: {false:.2%}")
