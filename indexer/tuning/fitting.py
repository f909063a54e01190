"""Tunes the encoder under two softmax losses: a text finds its verses, and finds other works that cite them."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

import numpy as np
import torch
from tokenizers import Tokenizer
from torch.nn import functional

from ...scripture.progress import Progress, silent
from ..citing import Citing
from ..corpus import Corpus
from ..encoders.onnx import WINDOW, windows
from ..vectors import Sparse, unit_rows
from .course import Course
from .lessons import Lessons, lessons_of
from .network import Network

_OPENING, _CLOSING = np.array([101]), np.array([102])


class Tokens:
    """Each text is split only once, however many encoders read it."""

    def __init__(self, tokenizer: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(tokenizer))
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        self._known: dict[str, np.ndarray] = {}

    def of(self, texts: Sequence[str]) -> list[np.ndarray]:
        if new := [text for text in dict.fromkeys(texts) if text not in self._known]:
            split = self._tokenizer.encode_batch_fast(new, add_special_tokens=False)
            self._known |= {text: np.array(each.ids, dtype=np.int32) for text, each in zip(new, split, strict=True)}
        return [self._known[text] for text in texts]


class Tuner:
    def __init__(self, corpus: Corpus, citing: Citing, tokenizer: Path, progress: Progress = silent) -> None:
        self.lessons, self.tokens, self._progress = lessons_of(corpus, citing), Tokens(tokenizer), progress
        self.tokens.of(list(chain(*self.lessons.wordings, *self.lessons.verses)))

    def tuned(self, model: bytes, course: Course, works: np.ndarray | None = None) -> "BulkEncoder":
        """The ONNX file `model` after a course on the marked documents and topics, or on all."""
        lessons = self.lessons if works is None else self.lessons.only(works)
        return BulkEncoder(tune(model, self.tokens, lessons, course, self._progress), self.tokens)


def tune(model: bytes, tokens: Tokens, lessons: Lessons, course: Course, progress: Progress = silent) -> bytes:
    torch.manual_seed(0)
    chance, network = np.random.default_rng(0), _on_device(model)
    optimizer = torch.optim.AdamW(network.parameter_groups(course.rate, course.word_rate), weight_decay=0, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (0.08 * course.steps), 1 - step / course.steps)
    )

    def drawn(forms: Sequence[tuple[str, ...]]) -> list[np.ndarray]:
        draws = chance.random((len(forms), 2))
        texts = tokens.of([each[int(draw * len(each))] for each, draw in zip(forms, draws[:, 0], strict=True)])
        starts = [int(draw * max(0, len(each) - WINDOW)) for each, draw in zip(texts, draws[:, 1], strict=True)]
        return [_framed(each[start : start + WINDOW]) for each, start in zip(texts, starts, strict=True)]

    for step, (rows, verses) in enumerate(islice(_batches(lessons, course, chance), course.steps), 1):
        texts = drawn([*(lessons.wordings[row] for row in rows), *(lessons.verses[verse] for verse in verses)])
        vectors = functional.normalize(network(texts, course.dropout))
        _loss(vectors, lessons.cites[rows][:, verses], lessons.works[rows], course).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        progress("Tuning the encoder", step, course.steps)
    return network.to_onnx()


def _batches(lessons: Lessons, course: Course, chance: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Lessons, and two of the verses of each, drawn by their weight."""
    cites, shares = lessons.cites, np.array([course.shares[kind] for kind in lessons.kinds])
    totals = np.concatenate([[0], np.cumsum(cites.data, dtype=np.float64)])

    def cited_by(rows: np.ndarray) -> np.ndarray:
        points = chance.uniform(totals[cites.indptr[rows]], totals[cites.indptr[rows + 1]])
        return cites.indices[np.minimum(np.searchsorted(totals, points, "right"), cites.indptr[rows + 1]) - 1]

    while True:
        rows = chance.permutation(np.repeat(np.arange(len(shares)), (shares + chance.random(len(shares))).astype(int)))
        verses = cited_by(rows)
        order = np.argsort(verses, kind="stable")[len(rows) % course.run :]
        order = chance.permutation(order.reshape(-1, course.run)).ravel()
        for batch in np.array_split(order, max(1, len(order) // course.batch)):
            yield rows[batch], np.union1d(verses[batch], cited_by(rows[batch]))


def _loss(vectors: torch.Tensor, cites: Sparse, works: np.ndarray, course: Course) -> torch.Tensor:
    texts, verses = vectors[: len(works)], vectors[len(works) :]
    wanted, work = (torch.from_numpy(array).to(vectors.device) for array in (cites.toarray(), works))
    wanted = functional.normalize(wanted, p=1)
    finding = -(wanted * (course.sharpness * texts @ verses.T).log_softmax(1)).sum(1).mean()
    # The others vote as they will for a query. A lesson's own work would be too easy a match.
    says = (course.sharpness * texts @ texts.T).masked_fill(work[:, None] == work, -1e4).softmax(1)
    agreement = (says * (wanted @ wanted.T)).sum(1)
    return finding - course.voting * (agreement + 1e-5).log().mean()


class BulkEncoder:
    """Gives an ONNX file's vectors, but for the rounding of its activations, at the speed of a GPU."""

    def __init__(self, model: bytes, tokens: Tokens) -> None:
        self.model = model
        self._network, self._tokens = _on_device(model), tokens

    def encode(self, texts: Sequence[str], step: str = "") -> np.ndarray:
        pieces = [windows(tokens) for tokens in self._tokens.of(texts or [""])]
        with torch.no_grad():
            means = self._network([_framed(piece) for each in pieces for piece in each]).cpu().numpy()
        return unit_rows(np.add.reduceat(means, np.cumsum([0, *map(len, pieces[:-1])])))[: len(texts)]


def _on_device(model: bytes) -> Network:
    torch.backends.cuda.enable_cudnn_sdp(False)  # it would compile anew for every length of text
    return Network(model).to("cuda" if torch.cuda.is_available() else "cpu")


def _framed(tokens: np.ndarray) -> np.ndarray:
    return np.concatenate([_OPENING, tokens, _CLOSING])
