"""Tells a slip in a quotation from the wording of a translation that the library lacks.

A slip is a change or two, of a kind that translators don't make, in words that otherwise follow one translation.
`renderings.tsv` counts what a modern translation makes of each word of the older ones, and `slips.tsv` holds the
weights of a logistic regression. benchmarks/learn_slips.py writes both.
"""

from collections import Counter
from functools import cache
from math import log, log1p
from pathlib import Path

from ...indexer.words import MODERN_STOP_WORDS
from .spelling import NEGATIONS
from .wording import Change, Comparison

_USUAL_SHARE, _KEPT_SHARE, _WELL_KNOWN = 0.04, 0.6, 15
_ANOTHER_THING = 1.0
_ATTESTED = 3.0
"""Taken from the odds where each change reads as another translation has that verse."""

ANY = "*"
"""In the counts, (word, ANY) is how often the older ones have a word, and (ANY, word) how often the modern one does."""

Renderings = Counter[tuple[str, str]]
"""By the older word and the modern one. A word that is only dropped or only added is paired with nothing."""


def _rows(name: str) -> list[list[str]]:
    return [line.split("\t") for line in Path(__file__).with_name(name).read_text("utf-8").splitlines()[1:]]


@cache
def _learned() -> tuple[Renderings, dict[str, float]]:
    renderings = Counter({(older, modern): int(count) for older, modern, count in _rows("renderings.tsv")})
    return renderings, {name: float(weight) for name, weight in _rows("slips.tsv")}


@cache
def usual_renderings() -> dict[str, list[str]]:
    """For an older word, the others that a modern translation often has in its place."""
    renderings, usual = _learned()[0], dict[str, list[str]]()
    for (older, modern), count in renderings.items():
        if ANY not in (older, modern) and older and modern and count >= _USUAL_SHARE * renderings[older, ANY]:
            usual.setdefault(older, []).append(modern)
    return usual


def odds_of_slip(comparison: Comparison) -> float:
    """Log odds, shifted so that under one fair quotation in a hundred lies above zero."""
    renderings, weights = _learned()
    values, changes = features(comparison, renderings), comparison.changes
    odds = sum(weights[name] * value for name, value in values.items())
    # Two cases are too rare among random plants and verses for the regression to weigh, and common in real drafts.
    wordings = [f" {' '.join(other)} " for other in comparison.others]
    if not values["keeps old words"] and all(any(f" {' '.join(c.phrase)} " in w for w in wordings) for c in changes):
        return odds - _ATTESTED
    if len(changes) == 1 and not values["renews old words"] and _is_another_thing(changes[0], comparison, renderings):
        return max(odds, _ANOTHER_THING)
    return odds


def _is_another_thing(change: Change, comparison: Comparison, renderings: Renderings) -> bool:
    """Whether a well-known word stands for one that translators keep, and never render so: "moon" for "earth"."""
    if len(change.written) != 1 or len(change.expected) != 1:
        return False
    new, lost = change.written[0].form, change.expected[0].form
    known = min(renderings[new, ANY], renderings[lost, ANY]) >= _WELL_KNOWN and new not in MODERN_STOP_WORDS
    kept = renderings[lost, lost] >= _KEPT_SHARE * renderings[lost, ANY]
    return known and kept and not renderings[lost, new] and all(new not in other for other in comparison.others)


def features(comparison: Comparison, renderings: Renderings) -> dict[str, float]:
    changes, matching = comparison.changes, comparison.matching
    written = [word.form for change in changes for word in change.written]
    expected = [word.form for change in changes for word in change.expected]
    new, lost = Counter(written) - Counter(expected), Counter(expected) - Counter(written)
    elsewhere = {form for other in comparison.others for form in other}
    reordered = not new and not lost
    usual = [_usualness(change, renderings) for change in changes]

    def kept(form: str) -> float:
        return (renderings[form, form] + 1) / (renderings[form, ANY] + 2)

    def familiarity(change: Change) -> float:
        """Only of words that were often met does it tell much that they were never put for one another."""
        older = [renderings[word.form, ANY] for word in change.expected]
        return log1p(min([*older, *(renderings[ANY, word.form] for word in change.written)]))

    unheard_of = [
        c for c, how in zip(changes, usual, strict=True) if not how and len(c.written) == 1 >= len(c.expected)
    ]

    def negations(forms: list[str]) -> int:
        return sum(form in NEGATIONS for form in forms)

    return {
        "bias": 1,
        "second change": len(changes) > 1,
        "further changes": max(0, len(changes) - 2),
        "more words written": log1p(sum(max(0, len(change.written) - 1) for change in changes)),
        "more words replaced": log1p(sum(max(0, len(change.expected) - 1) for change in changes if change.written)),
        "uneven replacements": sum(0 < len(c.written) != len(c.expected) > 0 for c in changes),
        "only omits": not written,
        "omits several words": not written and len(expected) > 2,
        "only adds": not expected,
        "only reorders": reordered,
        "matching words": log(len(matching)),
        "keeps what translators change": log1p(sum(-log(kept(word.form)) for word, _ in matching)),
        "keeps old words": min(2, sum(word.is_old and source.is_old for word, source in matching)),
        "old throughout": any(w.is_old for w, _ in matching) and all(w.is_old == s.is_old for w, s in matching),
        "keeps Yahweh": any(word.spelled.casefold() in ("yahweh", "jehovah") for word, _ in matching),
        "renews old words": min(2, sum(source.is_old and not word.is_old for word, source in matching)),
        "renews Yahweh": any(w.form == "lord" and w.spelled.casefold() != s.spelled.casefold() for w, s in matching),
        "keeps punctuation": log1p(sum(ours == theirs != "" for ours, theirs in comparison.marks)),
        "changes punctuation": log1p(sum(ours != theirs and ours != "" for ours, theirs in comparison.marks)),
        "drops punctuation": log1p(sum(ours != theirs and ours == "" for ours, theirs in comparison.marks)),
        "adds capitals": any(w.spelled[0].isupper() and s.spelled[0].islower() for w, s in matching[1:]),
        "least fluent change": log1p(min(change.fluency for change in changes)),
        "most fluent change": log1p(max(change.fluency for change in changes)),
        "a change that translators never make": max(map(familiarity, unheard_of), default=0),
        "no other kind of change": len(unheard_of) == len(changes),
        "sole translation": not comparison.others,
        "changes what translators keep": max(map(kept, lost), default=0.5),
        "least usual change": min(usual),
        "most usual change": max(usual),
        "new words in other translations": sum(form in elsewhere for form in new) / max(1, len(new)),
        "lost words in other translations": sum(form in elsewhere for form in lost) / max(1, len(lost)),
        "only small words": all(form in MODERN_STOP_WORDS for form in new + lost),
        "negation": negations(written) != negations(expected) and len(written) + len(expected) <= 2,
    }


def _usualness(change: Change, renderings: Renderings) -> float:
    """How readily translators make this change: near 0 if never."""
    written, expected = [word.form for word in change.written], [word.form for word in change.expected]
    shares = [
        renderings[older, modern] / (renderings[(older, ANY) if older else (ANY, modern)] + 2)
        for older in expected or [""]
        for modern in written or [""]
        if older != modern
    ]
    return log1p(200 * max(shares, default=0))
