"""Tells which scripts a text is written in."""

import unicodedata
from collections import Counter

_LEAST_SHARE = 0.2


def scripts_of(text: str) -> list[str]:
    """The scripts that a good part of the letters belong to, such as LATIN or CJK, the commonest first."""
    scripts: Counter[str] = Counter()
    for letter, count in Counter(unicodedata.normalize("NFKC", text)).items():
        if letter.isalpha():
            scripts[unicodedata.name(letter, "UNKNOWN").split()[0]] += count
    return [script for script, count in scripts.most_common() if count >= _LEAST_SHARE * scripts.total()]
