"""Finds the words of a span that render its number: `God` in `of God`, but both words in `only begotten`."""

from collections import Counter

from .bitext import ARTICLE
from .tags import WORD, Span, Tagged, bare


class Renderings:
    """A word renders a number if a good share of its uses in the translation carry that number."""

    def __init__(self, translation: Tagged) -> None:
        self._uses, self._with = Counter[str](), Counter[tuple[str, str]]()
        for span, count in Counter(span[:2] for spans in translation.values() for span in spans).items():
            for word in map(bare, WORD.findall(span[0])):
                self._uses[word] += count
                for number in span[1]:
                    self._with[word, number] += count
        self._known: dict[tuple[str, str, bool], str] = {}

    def of(self, span: Span, number: str) -> str:
        key = (span.text, number, number == ARTICLE and len(span.numbers) > 1)
        if key not in self._known:
            self._known[key] = self._trimmed(*key)
        return self._known[key]

    def _trimmed(self, text: str, number: str, beside_noun: bool) -> str:
        words = list(WORD.finditer(text))
        if not words:
            return ""
        counts = [(self._with[bare(word[0]), number], self._uses[bare(word[0])]) for word in words]
        # A noun has its article more often than `the` has, so there the commonest word wins.
        shares = [tagged if beside_noun else tagged / (uses + 1) for tagged, uses in counts]
        kept = [word for word, share in zip(words, shares, strict=True) if share >= 0.4 * max(shares)]
        return text[kept[0].start() : kept[-1].end()]
