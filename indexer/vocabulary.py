"""Learns an analyzer from a library's texts. NLTK and scikit-learn are used here, and never for a query."""

from array import array
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import count, pairwise

import numpy as np
import scipy

from ..scripture.progress import Progress, silent, tracked
from .analysis import Analyzer
from .vectors import Sparse, csr
from .words import IRREGULAR


@dataclass(frozen=True)
class Analyzed:
    """The terms of many texts, one text after another."""

    terms: np.ndarray
    starts: np.ndarray
    vocabulary_size: int

    def counts(self) -> Sparse:
        texts = len(self.starts) - 1
        return csr(1, np.repeat(np.arange(texts), np.diff(self.starts)), self.terms, (texts, self.vocabulary_size))

    def each(self) -> list[np.ndarray]:
        return [self.terms[start:stop] for start, stop in pairwise(self.starts)]


def learn_analyzer(
    groups: Sequence[Collection[str]], thesis: bool = False, progress: Progress = silent, known: Analyzer | None = None
) -> tuple[Analyzer, list[Analyzed]]:
    """The analyzer of all the texts in `groups`, and each group under it. The `known` terms keep their numbers."""
    from nltk.stem.porter import PorterStemmer

    reader = Analyzer({}, [], thesis)
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    stream, starts = array("i"), [0]
    step = "Reading words as the thesis does" if thesis else "Reading words"
    for text in tracked([text for group in groups for text in group], step, progress):
        stream.extend(map(numbers.__getitem__, reader.content_words(text)))
        starts.append(len(stream))

    stem, words, flat = PorterStemmer().stem, list(numbers), np.array(stream, dtype=np.int32)
    stems = [stem(word if thesis else IRREGULAR.get(word, word)) for word in words]
    known = known or reader
    terms = {term: number for number, term in enumerate(dict.fromkeys([*known.terms, *sorted(set(stems))]))}
    term_of = np.array([terms[term] for term in stems], dtype=np.int32)
    common_first = np.argsort(-np.bincount(flat, minlength=len(words)), kind="stable")
    table = known.table | {words[number]: int(term_of[number]) for number in common_first}
    if not thesis:
        table |= {word: terms[stem(base)] for word, base in IRREGULAR.items() if stem(base) in terms}

    analyzed, first = [], 0
    for group in groups:
        edges = np.array(starts[first : first + len(group) + 1])
        analyzed.append(Analyzed(term_of[flat[edges[0] : edges[-1]]], edges - edges[0], len(terms)))
        first += len(group)
    return Analyzer(table, list(terms), thesis), analyzed


class Tfidf:
    """scikit-learn's TF-IDF, fitted on some counts. A term that they lack weighs nothing."""

    def __init__(self, counts: Sparse, sublinear: bool, known: np.ndarray | None = None) -> None:
        """The first terms keep their `known` IDF. Each of the rest is as rare as if these texts stood among those."""
        from sklearn.feature_extraction.text import TfidfTransformer

        self._model = TfidfTransformer(sublinear_tf=sublinear).fit(counts)
        frequency = np.bincount(counts.tocsr().indices, minlength=counts.shape[1])
        idf = np.asarray(self._model.idf_)
        if known is not None:
            idf = np.maximum(idf, known.max() - np.log((1 + frequency) / 2))
        self.idf = (idf * (frequency > 0)).astype(np.float32)
        if known is not None:
            self.idf[np.flatnonzero(known)] = known[known > 0]
        self._model.idf_ = self.idf

    def rows(self, counts: Sparse) -> Sparse:
        return scipy.sparse.csr_array(self._model.transform(counts), dtype=np.float32) if counts.shape[0] else counts
