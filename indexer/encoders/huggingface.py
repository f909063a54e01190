"""Opens a Hugging Face sentence encoder, by name or folder: its ONNX export if it has one, or else on PyTorch."""

import json
import os
import re
from collections.abc import Callable
from pathlib import Path

from ...scripture.downloads import Download, NotFoundError, fetch
from ...scripture.errors import DownloadError
from ...scripture.progress import Progress
from . import DEFAULT_ENCODER, Encoder, EncoderError
from .onnx import OnnxEncoder

_MODELS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_POOLING, _DENSE_LAYER = "1_Pooling/config.json", "2_Dense/config.json"
_PINNED = {
    "onnx/model_quantized.onnx": "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
}
_HURRIED_TIMEOUT, _HURRIED_PATIENCE = 4, 25


def open_huggingface(name: str, models: Path, progress: Progress, hurry: bool) -> Encoder:
    folder = Path(name).expanduser()
    if folder.is_dir():
        return _open(str(folder), lambda file: folder / file if (folder / file).is_file() else None)
    if not re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", name):
        raise EncoderError(f"The encoder {name!r} is neither a folder nor a Hugging Face name such as owner/model.")
    folder = models / name.replace("/", "--")
    endpoint = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")

    def download(file: str) -> Path | None:
        pinned, absent = name == DEFAULT_ENCODER, folder / f"{file}.absent"
        if file not in _PINNED if pinned else absent.exists():
            return None
        wanted = Download(f"{endpoint}/{name}/resolve/main/{file}", file, _PINNED[file] if pinned else None)
        try:
            if hurry:
                return fetch(wanted, folder, progress, _HURRIED_TIMEOUT, _HURRIED_PATIENCE)
            return fetch(wanted, folder, progress)
        except DownloadError as error:
            if pinned or not isinstance(error, NotFoundError):
                raise EncoderError(str(error)) from None
            if (folder / "tokenizer.json").exists():  # the model exists, so the next run need not ask again
                absent.touch()
            return None

    return _open(name, download)


def _open(name: str, find: Callable[[str], Path | None]) -> Encoder:
    tokenizer = find("tokenizer.json")
    # An export ends before any dense layer that follows the pooling, so such a model needs PyTorch.
    model = next(filter(None, map(find, _MODELS)), None) if tokenizer and not find(_DENSE_LAYER) else None
    if tokenizer and model:
        pooling = find(_POOLING)
        first_token = bool(pooling and json.loads(pooling.read_text("utf-8")).get("pooling_mode_cls_token"))
        return OnnxEncoder(model, tokenizer, first_token)
    if not find("config.json"):
        raise EncoderError(f"Found no sentence encoder at {name}. Check its name, or name a folder that holds one.")
    from .pytorch import TorchEncoder

    return TorchEncoder(name)
