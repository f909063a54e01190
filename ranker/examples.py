"""Makes training queries of every kind that users bring, from documents and topics that the views have not seen."""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest

import numpy as np

from ..indexer.contexts import Context, QuotationRemover, without_references
from ..indexer.corpus import Corpus
from ..indexer.weights import SHORT_PASSAGE
from ..scripture.documents import stable_hash

SHARES = {"draft": 0.58, "quoting": 0.2, "uncited": 0.07, "clause": 0.04, "heading": 0.05, "remembered": 0.06}
"""Each kind's part of the training queries. Topics, where there are any, come on top."""
TOPIC_SHARE = 0.16

MOST_GOLD = 10
_LEAST_WORDS, _MOST_WORDS, _TOPIC_PASSAGES = 15, 600, 5


@dataclass(frozen=True)
class Example:
    kind: str
    text: str
    gold: frozenset[int]


def gold_of(contexts: Sequence[Context]) -> frozenset[int]:
    """The verses of the contexts' short citations."""
    passages = (cited.rows for context in contexts for cited in context.citations)
    return frozenset(row for rows in passages if len(rows) <= SHORT_PASSAGE for row in rows)


class ExampleMaker:
    def __init__(self, corpus: Corpus, turns: Mapping[str, int]) -> None:
        self._corpus, self._turns = corpus, turns
        self._unquote = QuotationRemover(text for each in corpus.sources.translations for text in each.verses.values())

    def examples(self, documents: np.ndarray, topics: np.ndarray, count: int, seed: int) -> list[Example]:
        """About `count` queries from the marked documents and topics. A larger count only adds to a smaller."""
        found: dict[str, dict[str, list[Example]]] = defaultdict(lambda: defaultdict(list))
        for number in np.flatnonzero(documents).tolist():
            for example in _from_document(self._corpus.contexts[number]):
                found[example.kind][self._corpus.sources.documents[number].source].append(example)
        chosen = []
        for kind, by_source in found.items():
            # Sources take turns, so that one long commentary doesn't set the ranker's taste.
            queues = {name: iter(sorted(each, key=lambda e: stable_hash(e.text))) for name, each in by_source.items()}
            turns = zip_longest(*(queue for name, queue in queues.items() for _ in range(self._turns.get(name, 1))))
            finished = (self._finish(example) for turn in turns for example in turn if example)
            chosen += islice(filter(None, finished), round(SHARES[kind] * count))
        listed = sorted(
            filter(None, map(self._from_topic, np.flatnonzero(topics).tolist())), key=lambda e: stable_hash(e.text)
        )
        remembered = self._remembered(round(SHARES["remembered"] * count), random.Random(seed))
        return [*chosen, *listed[: round(TOPIC_SHARE * count)], *remembered]

    def _finish(self, example: Example) -> Example | None:
        if example.kind != "draft":
            return example
        text = self._unquote(example.text)
        return Example("draft", text, example.gold) if len(text.split()) >= _LEAST_WORDS else None

    def _from_topic(self, number: int) -> Example | None:
        topic, canon = self._corpus.sources.topics[number], self._corpus.canon
        passages = [rows for passage, _ in topic.passages if 0 < len(rows := canon.rows(passage)) <= SHORT_PASSAGE]
        gold = frozenset(row for rows in passages[:_TOPIC_PASSAGES] for row in rows)
        return Example("topic", without_references(topic.name, canon), gold) if gold else None

    def _remembered(self, count: int, chance: random.Random) -> Iterator[Example]:
        """A stretch of a verse with some words lost or swapped. People mostly half-remember the much-cited ones."""
        corpus = self._corpus
        weights = np.ones(len(corpus.canon))
        for context in corpus.flat_contexts:
            weights[list(gold_of([context]))] += 1
        totals = np.cumsum(weights).tolist()
        for _ in range(count):
            row = chance.choices(range(len(totals)), cum_weights=totals)[0]
            texts = [text for each in corpus.sources.translations if (text := each.verses.get(corpus.canon.ids[row]))]
            words = chance.choice(texts).split()
            length = chance.randint(4, 14)
            start = chance.randint(0, max(0, len(words) - length))
            kept = [word.strip('.,;:!?"“”‘’()') for word in words[start : start + length] if chance.random() > 0.12]
            if len(kept) > 3 and chance.random() < 0.3:
                place = chance.randrange(len(kept) - 1)
                kept[place : place + 2] = kept[place + 1], kept[place]
            yield Example("remembered", " ".join(kept), frozenset([row]))


def _from_document(contexts: Sequence[Context]) -> Iterator[Example]:
    for place, context in enumerate(contexts):
        gold, words = gold_of([context]), len(context.text.split())
        if context.is_heading:
            under = gold_of([other for other in contexts if context.section in (0, other.section)])
            if context.text and 0 < len(under) <= 3 * MOST_GOLD:
                yield Example("heading", context.text, under)
        elif not _LEAST_WORDS <= words <= _MOST_WORDS:
            continue
        elif 0 < len(gold) <= MOST_GOLD:
            yield Example("draft", context.text, gold)
            yield Example("quoting", context.text, gold)
            clause = context.citations[0]
            if len(clause.clause.split()) > 4 and len(clause.rows) <= SHORT_PASSAGE:
                yield Example("clause", clause.clause, frozenset(clause.rows))
        elif not context.citations and 0 < len(near := gold_of(contexts[max(0, place - 2) : place + 3])) <= MOST_GOLD:
            yield Example("uncited", context.text, near)
