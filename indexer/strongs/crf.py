"""The linear-chain CRF of Dörpinghaus and Düing (2021): words in, Strong's numbers out, by SGD with L2.

A step of training costs the square of the number of labels, and a testament has over 5,000 numbers. So here only
the commonest are labels. One more label stands for all the others, and becomes the number of the verse that the word
most often had in training. It also trains for 10 rounds, where the paper allows 50.
"""

import tempfile
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ...scripture.errors import InputError
from ...scripture.progress import Progress, tracked
from .bitext import ARTICLE
from .dictionary import NEEDS_EXTRA
from .tags import WORD, Source, Span, Tag, Tagged, bare, spans_of, text_of, word_owners

_LABELS, _ROUNDS = 30, 10
_NONE, _RARE = "none", "rare"


def tag_by_crf(
    texts: Mapping[str, str], source: Source, lessons: Sequence[Tagged], progress: Progress
) -> dict[str, list[Span]]:
    if not lessons:
        raise InputError("The crf method learns from tagged text. Add --learn with a tagged file.")
    try:
        import pycrfsuite
    except ImportError:
        raise InputError(NEEDS_EXTRA) from None
    suite: Any = pycrfsuite
    examples = [_example(spans) for lesson in lessons for spans in lesson.values()]
    had = Counter(pair for words, numbers in examples for pair in zip(map(bare, words), numbers, strict=True))
    common = dict(Counter(number for _, numbers in examples for number in numbers).most_common(_LABELS))
    trainer = suite.Trainer("l2sgd", {"max_iterations": _ROUNDS, "calibration.max_trials": 2}, verbose=False)
    for words, numbers in tracked(examples, "Reading the tagged text", progress):
        trainer.append(_features(words), [n if n in common or n == _NONE else _RARE for n in numbers])
    progress("Training the CRF", 0, 1)
    tagger, tagged = suite.Tagger(), {}
    with tempfile.TemporaryDirectory() as folder:
        trainer.train(model := str(Path(folder, "model")))
        progress("Training the CRF", 1, 1)
        with tagger.open(model):
            for verse in tracked(texts, "Tagging", progress):
                words, numbers = WORD.findall(texts[verse]), [word.number for word in source[verse]]
                rare = [number for number in numbers if number not in common]
                tags = []
                for place, (word, label) in enumerate(zip(words, tagger.tag(_features(words)), strict=True)):
                    count, number = 1, label
                    if label == _RARE:
                        count, number = max(((had[bare(word), each], each) for each in rare), default=(0, ""))
                    original = numbers.index(number) if number in numbers else -1
                    tags.append([Tag(number, tagger.marginal(label, place), original)] * (count > 0 and label != _NONE))
                tagged[verse] = spans_of(texts[verse], tags)
    return tagged


def _example(spans: Sequence[Span]) -> tuple[list[str], list[str]]:
    """A word has one label, so of an article and its noun the noun wins."""
    labels = [min(span.numbers, key=ARTICLE.__eq__, default=_NONE) for span in spans]
    return WORD.findall(text_of(spans)), [labels[owner] for owner in word_owners(spans)]


def _features(words: list[str]) -> list[list[str]]:
    plain = ["^", *map(bare, words), "$"]
    return [
        [f"word {own}", f"last {last}", f"next {following}", f"ending {own[-3:]}", f"capital {word[0].isupper()}"]
        for word, last, own, following in zip(words, plain, plain[1:], plain[2:], strict=False)
    ]
