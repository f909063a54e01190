"""Runs the thesis's Universal Sentence Encoder, or any SavedModel that is called in the same way."""

import hashlib
import importlib
import os
import warnings
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from . import EncoderError
from .pooling import encode_in_pieces

_WORDS = 2000


class HubEncoder:
    def __init__(self, handle: str, models: Path) -> None:
        os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
        os.environ.setdefault("TFHUB_CACHE_DIR", str(models / "tfhub"))
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                hub = importlib.import_module("tensorflow_hub")
        except ImportError:
            raise EncoderError(
                "The Universal Sentence Encoder needs TensorFlow. Install the extra: pip install '.[use]'."
            ) from None
        try:
            folder = Path(hub.resolve(handle if "://" in handle else str(Path(handle).expanduser())))
            self._model = hub.load(str(folder))
            self.encode(["a trial"])
        except Exception as error:  # TensorFlow's errors share no narrower base
            cause = (str(error).splitlines() or [type(error).__name__])[0][:160]
            raise EncoderError(
                f"Could not load the encoder {handle}: {cause}. Unpack the model, and give --encoder its folder."
            ) from None
        # The index of a SavedModel's variables holds a checksum of each.
        files = [folder / "saved_model.pb", folder / "variables" / "variables.index"]
        self.fingerprint = hashlib.sha256(b"".join(f.read_bytes() for f in files if f.exists())).hexdigest()[:16]

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        return encode_in_pieces(texts, _WORDS, lambda pieces: self._model(pieces).numpy())
