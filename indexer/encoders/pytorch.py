"""Runs a sentence encoder that has no ONNX export, through sentence-transformers."""

import hashlib
import importlib
import os
from collections.abc import Sequence

import numpy as np

from . import EncoderError
from .pooling import encode_in_pieces


class TorchEncoder:
    def __init__(self, name: str) -> None:
        os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
        os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
        try:
            library = importlib.import_module("sentence_transformers")
        except ImportError:
            raise EncoderError(
                f"{name} has no ONNX export, so it needs PyTorch. Install the extra: pip install '.[transformers]'."
            ) from None
        try:
            self._model = library.SentenceTransformer(name)
        except (OSError, ValueError) as error:
            raise EncoderError(f"Could not load the encoder {name}: {str(error).splitlines()[0]}") from None
        digest = hashlib.sha256()
        for weights in self._model.parameters():
            digest.update(weights.detach().flatten()[:256].float().cpu().numpy().tobytes())
        self.fingerprint = digest.hexdigest()[:16]

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        # The model would cut a long text short. Half its limit in words leaves room for words of several tokens.
        words = min(self._model.max_seq_length or 256, 256) // 2
        return encode_in_pieces(texts, words, lambda pieces: self._model.encode(pieces, show_progress_bar=False))
