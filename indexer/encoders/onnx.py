"""Runs a sentence encoder that was exported to ONNX."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from ...scripture.downloads import checksum
from ..vectors import unit_rows
from . import EncoderError

WINDOW = 126
"""Tokens in one pass. A longer text is split into equal windows, and pooled."""

_ENDINGS = ("", "s", "ed", "ing")


class OnnxEncoder:
    def __init__(self, model: Path, tokenizer: Path, first_token: bool = False) -> None:
        """With `first_token`, a text's vector is its first token's, and not the mean of its tokens'."""
        try:
            import onnxruntime
            from tokenizers import Tokenizer
        except ImportError as error:
            raise EncoderError(f"The encoder's runtime does not load ({error}). Install Versewise again.") from None
        self._runtime: Any = onnxruntime
        self._model, self._first_token = model, first_token
        try:
            self._tokenizer = Tokenizer.from_file(str(tokenizer))
            self._tokenizer.no_truncation()  # the file asks to cut and pad every text to 128 tokens
            self._tokenizer.no_padding()
            self._session = self._open_session(threads=min(4, _cores()))
        except Exception as error:  # both libraries raise bare Exceptions
            cause = str(error).splitlines()[0][:120]
            raise EncoderError(f"The encoder in {tokenizer.parent} is damaged ({cause}). Get a new copy.") from None
        self.fingerprint = checksum(model)[:16]
        self._inputs = [given.name for given in self._session.get_inputs()]
        framed, bare = self._tokens("a", framed=True), self._tokens("a")
        start = framed.index(bare[0])
        self._opening, self._closing = framed[:start], framed[start + len(bare) :]

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        # A quantized model scales its activations over the whole batch, so a vector would depend on the texts
        # beside it. One text a pass keeps it the same everywhere, and is no slower on a CPU.
        if len(texts) == 1:
            return unit_rows(self._pooled(self._session, texts[0])[None])
        session = self._bulk_session
        with ThreadPoolExecutor(_cores()) as pool:
            return unit_rows(np.stack(list(pool.map(lambda text: self._pooled(session, text), texts))))

    def has_word(self, word: str) -> bool:
        """Whether its vocabulary has the word whole, but for an ending."""
        return any(self._tokenizer.token_to_id(word.removesuffix(ending)) for ending in _ENDINGS)

    @cached_property
    def _bulk_session(self) -> Any:
        return self._open_session(threads=1)

    def _open_session(self, threads: int) -> Any:
        options = self._runtime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = 4
        options.add_session_config_entry("session.force_spinning_stop", "1")  # leaves the cores to the ranker
        return self._runtime.InferenceSession(str(self._model), options, providers=["CPUExecutionProvider"])

    def _tokens(self, text: str, framed: bool = False) -> list[int]:
        return self._tokenizer.encode(text, add_special_tokens=framed).ids

    def _pooled(self, session: Any, text: str) -> np.ndarray:
        tokens = np.array(self._tokens(text), dtype=np.int64)
        vectors = []
        for window in np.array_split(tokens, max(1, -(-len(tokens) // WINDOW))):
            ids = np.array([[*self._opening, *window, *self._closing]], dtype=np.int64)
            given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
            states = session.run(None, {name: given[name] for name in self._inputs})[0][0]
            vectors.append(states if states.ndim == 1 else states[0] if self._first_token else states.mean(axis=0))
        return np.mean(vectors, axis=0)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
