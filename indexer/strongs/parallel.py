"""Sets a verse's tagged translations beside one list of source words, whatever each was tagged against."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from .store import StoredVerse
from .tags import SourceWord


@dataclass(frozen=True)
class ParallelSpan:
    text: str
    numbers: tuple[str, ...]
    confidence: tuple[float, ...]
    words: tuple[int, ...]
    """The places of the source words that it renders."""


@dataclass(frozen=True)
class Parallel:
    name: str
    spans: tuple[ParallelSpan, ...]

    def rendering(self, word: int) -> str:
        places = [place for place, span in enumerate(self.spans) if word in span.words]
        return " … ".join(self.spans[place].text for place in places)


def source_words(verse: Sequence[StoredVerse]) -> list[SourceWord]:
    """Those of the first translation that has Greek or Hebrew forms, or else the first that has numbers."""
    return max((text.words for text in verse), key=lambda words: (any(word.form for word in words), bool(words)))


def in_parallel(verse: Sequence[StoredVerse]) -> tuple[Parallel, ...]:
    words = source_words(verse)
    return tuple(Parallel(text.translation, _spans(text, words)) for text in verse)


def _spans(text: StoredVerse, words: list[SourceWord]) -> tuple[ParallelSpan, ...]:
    """With another source, or none, the second καί of the translation is taken for the second of `words`."""
    places: dict[str, list[int]] = {}
    for place, word in enumerate(words):
        places.setdefault(word.number, []).append(place)
    met, spans = Counter[str](), []
    for span in text.spans:
        confidence, rendered = dict(zip(span.numbers, span.confidence, strict=True)), []
        for number, own in zip(span.numbers, span.words or [-1] * len(span.numbers), strict=True):
            lemma, turn = number, met[number]
            met[number] += 1
            if own >= 0:
                lemma = text.words[own].number or number
                turn = sum(word.number == lemma for word in text.words[:own])
                confidence.setdefault(lemma, confidence[number])  # ἐστίν as G2076 is also G1510
            if lemma in places:
                rendered.append(places[lemma][min(turn, len(places[lemma]) - 1)])
        spans.append(ParallelSpan(span.text, tuple(confidence), tuple(confidence.values()), tuple(rendered)))
    return tuple(spans)
