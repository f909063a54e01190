"""Finds a library's encoder, or says in one line why it can't."""

import contextlib
import os
import time
from pathlib import Path

from ..indexer.encoders import DEFAULT_ENCODER, Encoder, EncoderError, EncoderName, open_encoder
from ..indexer.encoders.cache import VectorCache
from ..indexer.manifest import Manifest
from ..scripture.errors import InputError
from ..scripture.progress import Notify, Progress
from .home import Home

ENCODER_VARIABLE = "VERSEWISE_ENCODER"
NO_ENCODER = "none"

_RETRY_SECONDS = 600


class WrongEncoderError(EncoderError):
    """The encoder at hand is not the one that the library was built with."""


def given_encoder(option: str | None) -> str | None:
    return option or os.environ.get(ENCODER_VARIABLE) or None


def find_encoder(
    built_with: EncoderName | None, given: str | None, home: Home, progress: Progress
) -> tuple[Encoder | None, str]:
    """The encoder, or else None and the notice that says so. An encoder that the user `given` must work."""
    given = given_encoder(given)
    if built_with is None or given == NO_ENCODER:
        return None, ""
    models = home.cache / "models"
    if given:
        return _checked(open_encoder(given, models, progress), given, built_with), ""

    # Without a network every run would wait for the same time-out, so a slow failure is remembered for a while.
    failed = home.cache / f"unreachable-{built_with.fingerprint}"
    if failed.exists() and 0 <= time.time() - failed.stat().st_mtime < _RETRY_SECONDS:
        return None, _notice(built_with)
    started = time.monotonic()
    try:
        encoder = open_encoder(built_with.name, models, progress, hurry=True)
    except (EncoderError, OSError):
        if time.monotonic() - started > 1:
            with contextlib.suppress(OSError):
                failed.touch()
        return None, _notice(built_with)
    return _checked(encoder, built_with.name, built_with), ""


def open_cache(encoder: str | None, home: Home, progress: Progress, notify: Notify) -> VectorCache | None:
    """The encoder for a build. Where the default can't be had, the build goes on without one."""
    given = given_encoder(encoder)
    if given == NO_ENCODER:
        return None
    name = given or DEFAULT_ENCODER
    try:
        opened = open_encoder(name, home.cache / "models", progress)
    except EncoderError as error:
        if given:
            raise
        notify(f"Building without sentence vectors, from words and citations alone. {error}")
        return None
    folder = Path(name).expanduser()
    remembered = EncoderName(str(folder.resolve()) if folder.is_dir() else name, opened.fingerprint)
    return VectorCache(opened, remembered, home.cache / "vectors", progress)


def open_cache_of(library: Manifest, given: str | None, home: Home, progress: Progress) -> VectorCache | None:
    """A library's own encoder, for adding to it. Its dense views can't grow without."""
    built_with = library.encoder
    if built_with is None:
        return None
    if (name := given_encoder(given) or built_with.name) == NO_ENCODER:
        raise InputError(f"Adding to {library.name} needs its encoder. Leave out `--encoder {NO_ENCODER}`.")
    opened = open_encoder(name, home.cache / "models", progress)
    return VectorCache(_checked(opened, name, built_with), built_with, home.cache / "vectors", progress)


def _checked(encoder: Encoder, name: str, built_with: EncoderName) -> Encoder:
    if encoder.fingerprint != built_with.fingerprint:
        raise WrongEncoderError(
            f"The encoder at {name} is not the one that this library was built with ({built_with.name}, "
            f"{built_with.fingerprint}). Point {ENCODER_VARIABLE} at that one, or set it to {NO_ENCODER}."
        )
    return encoder


def _notice(built_with: EncoderName) -> str:
    return (
        f"The encoder {built_with.name} can't be had, so this answer comes from words and citations alone. "
        f"{ENCODER_VARIABLE} can name a folder that holds it."
    )
