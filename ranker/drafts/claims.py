"""Says which words around a match the writer offers as scripture's own."""

import re
from collections.abc import Sequence

from .likeness import is_reworded
from .matching import Match, Matcher

_MARKED_PART = re.compile(r"\.\s?\.|[…⋯\[“”‘\"]|['’](?!\s)|[,.!?]['’]")
_SENTENCE = re.compile(rf"{_MARKED_PART.pattern}|[.!?:]\s")
_LEAD_IN = re.compile(r":\s")
_WHOLE_SHARE, _PART_SHARE, _BLOCK_SHARE, _LOCAL_SHORTFALL = 0.5, 0.7, 0.8, 0.2


def claimed(matcher: Matcher, match: Match, room: tuple[int, int], cited: Sequence[int]) -> Match | None:
    """The match, grown to the marks around it, within the `room` that other matches leave.

    None if it is only a phrase in other words: in the writer's prose, or in a quotation of someone else.
    """
    stretch, (low, high) = matcher.stretch, room
    words, text = stretch.words, stretch.text

    def bounds(edge: re.Pattern[str]) -> tuple[int, int]:
        edges = [n for n in range(low + 1, high) if edge.search(text, words[n - 1].end, words[n].start)]
        first = max((n for n in edges if n <= match.first), default=low)
        return first, min((n for n in edges if n >= match.stop), default=high)

    if not stretch.quoted:  # a paragraph that holds nothing else needs no marks
        first, stop = bounds(_LEAD_IN)
        alone = room == (0, len(words)) and stop == high and not re.search(r"\w", text[: stretch.start])
        return match if alone and len(match.rows) >= _BLOCK_SHARE * (stop - first) else None
    tries = [(room, _WHOLE_SHARE), (bounds(_MARKED_PART), _PART_SHARE)]
    for (first, stop), least in [*tries, (bounds(_SENTENCE), _PART_SHARE)] if cited else tries:
        if (first, stop) == (match.first, match.stop) and match.share >= least:
            return match
        if len(match.rows) >= (least - _LOCAL_SHORTFALL) * (stop - first):
            grown = matcher.align(first, stop, matcher.around(match, first, stop), cited)
            if grown and (grown.share >= least or ((first, stop) == room and is_reworded(matcher, grown))):
                return grown
    return None
