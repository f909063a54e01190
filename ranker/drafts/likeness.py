"""How surely words are borrowed from scripture, and whether they can be from the verses that they are cited as."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from ...indexer.words import IRREGULAR
from .matching import NEARLY_EXACT, Match, Matcher
from .slips import usual_renderings

ALIKE, MUCH_ALIKE = 0.55, 0.7
_ORDERLY_SHARE, _LOOSE_SHARE, _TWIN, _SUBSTANCE = 0.35, 0.9, 0.9, 5
_CLEARLY_CLOSER, _STOCK_PHRASE, _TERM, _NAME = 0.3, 8, 3, 3


def evidence(matcher: Matcher, match: Match) -> float:
    """Grows with rare and old words and the verse's fame; falls with gaps, and for a name or a formula."""
    stretch, matched, popularity = matcher.stretch, match.alignment.words, matcher.profile.popularity
    content = matcher.is_content[matched]
    weights = np.where(content, np.clip(matcher.concordance.surprisal[matcher.numbers[matched]] / 6, 1, 1.6), 0.4)
    weights[_in_names(matcher)[matched]] = 0
    old = min(3, sum(stretch.words[n].is_old for n in matched.tolist()))
    homes = matcher.homes(match)
    fame = min(2.5, -np.log10((popularity >= popularity[homes if match.is_exact else match.verses].max()).mean()))
    gaps = sum(not stretch.breaks[matched[start]] for start, _ in match.alignment.runs()[1:])
    unmatched = match.stop - match.first - len(matched)
    return float(weights.sum() + old + fame - 0.6 * gaps - 0.2 * unmatched - np.log(len(homes)))


def _in_names(matcher: Matcher) -> np.ndarray:
    """Marks all but the first word of each long name, which tells no more than one word does."""
    words, text, marked = matcher.stretch.words, matcher.stretch.text, np.zeros(len(matcher.numbers), dtype=bool)

    def is_capital(n: int) -> bool:
        return words[n].spelled.istitle() or text[words[n].start - 1 : words[n].start] == "-"

    for capital, run in groupby(np.flatnonzero(matcher.is_content).tolist(), is_capital):
        if capital and len(name := list(run)) >= _NAME and "," not in text[words[name[0]].start : words[name[-1]].end]:
            marked[name[0] + 1 : name[-1] + 1] = True
    return marked


def is_title(matcher: Matcher, match: Match) -> bool:
    """Whether the words are capitalized as those of a book's or a talk's title are."""
    longer = [word.spelled for word in matcher.stretch.words[match.first : match.stop] if len(word.spelled) > 3]
    return len(longer) >= _NAME and all(word.istitle() for word in longer)


def resemblance(matcher: Matcher, words: Sequence[int] | np.ndarray, rows: Sequence[int]) -> float:
    """How much of some words' substance any translation of `rows` has, in any form and order: from 0 to 1."""
    concordance, analyzer = matcher.concordance, matcher.profile.analyzer

    def root(form: str) -> int | str:
        term = analyzer.term(IRREGULAR.get(form, form))
        return form if term is None else term

    numbers = {number for window in matcher.windows_of(rows) for number in concordance.words[slice(*window)].tolist()}
    forms, renderings = [concordance.forms[number] for number in numbers], usual_renderings()
    held = {root(each) for form in forms for each in (form, *renderings.get(form, ()))}
    weights = np.where(matcher.is_content[words], 1.0, 0.25)
    shared = [root(matcher.stretch.words[n].form) in held for n in words]
    return float(weights @ shared / weights.sum()) if shared else 0.0


def as_cited(matcher: Matcher, match: Match, rows: Sequence[int], attached: bool) -> Match | None:
    """The match as it lies in the cited `rows`, if they can be what the writer quotes, in any translation.

    A reference that is `attached` must cover the whole quotation. One that is only near it must fit it well.
    """
    cited, first, stop = set(rows), match.first, match.stop
    inside = np.array([row in cited for row in match.rows.tolist()])
    if cited.issuperset(match.verses) or (inside.any() and not attached):
        return match
    home = matcher.align(first, stop, matcher.windows_of(rows))
    if home and (home.alignment.score >= match.alignment.score or _is_divided_otherwise(matcher, home)):
        return home
    if inside.any():  # it runs on into verses that are not cited
        beyond = match.alignment.words[~inside]
        slight = len(beyond) < (3 if match.share > NEARLY_EXACT else 8)
        return (
            (home or match) if slight or (not match.is_exact and resemblance(matcher, beyond, rows) >= ALIKE) else None
        )
    if not home:
        return None
    here, there = (resemblance(matcher, range(first, stop), each.verses) for each in (home, match))
    if attached and stop - first <= _TERM and here >= 0.5:
        return home
    if match.is_exact and attached:  # another translation of the cited verse may have a stock phrase just so
        stock = len(match.rows) <= _STOCK_PHRASE or (
            len(match.rows) <= 2 * _STOCK_PHRASE and len(matcher.homes(match)) > 2
        )
        # Or it may have a parallel passage's very words, unless they are old, and so known to be this translation's.
        twin = here >= _TWIN and not any(word.is_old for word in matcher.stretch.words[first:stop])
        return home if (twin or (stock and here >= ALIKE)) and home.share >= 0.5 else None
    if attached and here >= ALIKE and match.share < _LOOSE_SHARE:
        return home
    return home if here >= there - _CLEARLY_CLOSER and (attached or here >= ALIKE) else None


def _is_divided_otherwise(matcher: Matcher, match: Match) -> bool:
    """Whether the letters are the same, as in "plowshares" and "plow-shares"."""
    concordance = matcher.concordance
    span = concordance.span(match.translation, int(match.rows[0]), int(match.rows[-1]))
    letters = "".join(concordance.forms[number] for number in concordance.words[slice(*span)].tolist())
    return "".join(word.form for word in matcher.stretch.words[match.first : match.stop]) in letters


def is_reworded(matcher: Matcher, match: Match, least: float = MUCH_ALIKE) -> bool:
    """Whether the words, though too few follow a translation here, say what the verse says in much its order."""
    content = match.first + np.flatnonzero((matcher.is_content & ~_in_names(matcher))[match.first : match.stop])
    if len(content) < _SUBSTANCE or match.share < _ORDERLY_SHARE:
        return False
    return resemblance(matcher, content, match.verses) >= max(least, min(1, _SUBSTANCE / len(content)))
