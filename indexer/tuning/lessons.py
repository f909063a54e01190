"""What an encoder is tuned on: texts of every kind that users bring, each with the verses that fit it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import scipy

from ..citing import Citing
from ..contexts import Context, QuotationRemover
from ..corpus import Corpus
from ..vectors import Sparse, prune_rows
from ..words import modernize

_LEAST_WORDS, _MOST_WORDS, _LEAST_CLAUSE, _BESIDE = 12, 300, 5, 2


@dataclass(frozen=True)
class Lessons:
    wordings: list[tuple[str, ...]]
    """For each lesson, the forms of its text. A step draws one."""
    cites: Sparse
    """Lessons by verses."""
    kinds: np.ndarray
    works: np.ndarray
    """Each lesson's document or topic, numbered in that order. A verse is a work of its own, after those."""
    verses: list[tuple[str, ...]]
    """Each verse in every translation."""

    def only(self, works: np.ndarray) -> "Lessons":
        """The same with nothing from the documents and topics that are not marked."""
        kept = np.flatnonzero(np.append(works, True)[np.minimum(self.works, len(works))])
        wordings = [self.wordings[row] for row in kept]
        return Lessons(wordings, self.cites[kept], self.kinds[kept], self.works[kept], self.verses)


def lessons_of(corpus: Corpus, citing: Citing) -> Lessons:
    sources, canon = corpus.sources, corpus.canon
    unquote = QuotationRemover(text for each in sources.translations for text in each.verses.values())
    verses = [
        tuple(modernize(text) for each in sources.translations if (text := each.verses.get(verse)))
        for verse in canon.ids
    ]
    cited = (citing.tight + citing.about).tocsr()
    beside = (citing.tight_spread.T @ citing.tight).tocsr()
    found = list(_from_contexts(corpus, unquote))
    blocks = {"paragraph": cited, "clause": citing.clauses, "beside": beside}
    starts = dict(zip(blocks, np.cumsum([0, cited.shape[0], citing.clauses.shape[0]]).tolist(), strict=True))
    cites = scipy.sparse.vstack(list(blocks.values()), format="csr")[[starts[kind] + row for kind, row, *_ in found]]

    documents, topics = len(sources.documents), len(sources.topics)
    own = scipy.sparse.eye_array(len(canon), dtype=np.float32, format="csr")
    wordings = [texts for *_, texts in found] + [(modernize(topic.name),) for topic in sources.topics] + verses
    cites = scipy.sparse.vstack([cites, citing.topics, own + prune_rows(corpus.crossrefs, 8) / 2], format="csr")
    kinds = [kind for kind, *_ in found] + ["topic"] * topics + ["verse"] * len(canon)
    works = np.concatenate([[work for _, _, work, _ in found], documents + np.arange(topics + len(canon))])
    kept = np.flatnonzero(np.diff(cites.indptr))
    return Lessons([wordings[row] for row in kept], cites[kept], np.array(kinds)[kept], works[kept].astype(int), verses)


def _from_contexts(corpus: Corpus, unquote: QuotationRemover) -> Iterator[tuple[str, int, int, tuple[str, ...]]]:
    """Each lesson's kind, its row in that kind's matrix, its document, and its wordings."""
    row = clause = 0
    for work, contexts in enumerate(corpus.contexts):
        for place, context in enumerate(contexts):
            if context.votes:
                yield "paragraph", row, work, _wordings(context, unquote)
            elif _is_beside_citation(contexts, place) and _LEAST_WORDS <= len(context.text.split()) <= _MOST_WORDS:
                yield "beside", row, work, (modernize(context.text),)
            for cited in context.citations:
                if len(context.citations) > 1 and len(cited.clause.split()) >= _LEAST_CLAUSE:
                    yield "clause", clause, work, (modernize(cited.clause),)
                clause += 1
            row += 1


def _wordings(context: Context, unquote: QuotationRemover) -> tuple[str, ...]:
    """As the library will keep it, and as its writer had it before finding the verse."""
    draft = unquote(context.text)
    fits = _LEAST_WORDS <= len(draft.split()) <= _MOST_WORDS
    return modernize(context.gist), modernize(draft if fits else unquote(context.gist) or context.gist)


def _is_beside_citation(contexts: list[Context], place: int) -> bool:
    return any(other.citations for other in contexts[max(0, place - _BESIDE) : place + _BESIDE + 1])
