"""Sentence encoders: what turns a text into a dense vector."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np

from ...scripture.errors import VersewiseError
from ...scripture.progress import Progress, silent

DEFAULT_ENCODER = "Xenova/all-MiniLM-L6-v2"
USE_HANDLE = "https://tfhub.dev/google/universal-sentence-encoder/4"


class EncoderError(VersewiseError):
    """The encoder can't be had."""


class Encoder(Protocol):
    @property
    def fingerprint(self) -> str:
        """The same for two encoders only if they give the same vectors, wherever their files lie."""
        ...

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """A float32 row of unit length for each text."""
        ...


@dataclass(frozen=True)
class EncoderName:
    """What a library remembers of its encoder."""

    name: str
    fingerprint: str


def open_encoder(name: str, models: Path, progress: Progress = silent, hurry: bool = False) -> Encoder:
    """The encoder that a Hugging Face name, `use`, a TensorFlow Hub handle or a folder stands for.

    Downloads are kept in `models`. In a `hurry`, one that would take more than seconds is given up.
    """
    folder = Path(name).expanduser()
    if name == "use" or name.startswith(("https://", "http://")) or (folder / "saved_model.pb").is_file():
        from .tensorflow_hub import HubEncoder

        return HubEncoder(USE_HANDLE if name == "use" else name, models)
    from .huggingface import open_huggingface

    return open_huggingface(name, models, progress, hurry)
