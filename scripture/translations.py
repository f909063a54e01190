"""Gathers the files that a user names into translations."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from .bibles import Span, read_bible
from .errors import InputError
from .files import base_name
from .packaged import PACKAGED, packaged_verses

_NAMED = re.compile(r"([\w-]+)=(.+)")


@dataclass(frozen=True)
class Translation:
    """`spans`, `book_names`, `labels`, `notes` and `empty` are as in `Bible`."""

    name: str
    verses: dict[str, str]
    shown: bool = True
    """False for a text that only lends its wording to the search, and is not stored."""
    spans: dict[str, list[Span]] = field(default_factory=dict)
    book_names: dict[str, tuple[str, ...]] = field(default_factory=dict)
    labels: dict[str, str] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    empty: tuple[str, ...] = ()


def read_translations(sources: Sequence[str | Path]) -> list[Translation]:
    """Each source is a file or a folder, `NAME=FILE`, or the name of a packaged text.

    Files under one name make one translation. So does a file without a name that shares no verse with the one
    before it, as the volumes of the Standard Works do.
    """
    texts: dict[str, Translation] = {}
    for source in sources:
        named, text = bool(_named(source)), _read(*split_name(source))
        if not named and texts and text.verses.keys().isdisjoint(texts[last := next(reversed(texts))].verses):
            text = replace(text, name=last)
        texts[text.name] = _joined(texts[text.name], text) if text.name in texts else text
    return list(texts.values())


def read_verses(path: Path) -> dict[str, str]:
    """The text of each verse in a file, by OSIS id. Empty verses are left out."""
    return read_bible(path).verses


def split_name(source: str | Path) -> tuple[str, Path]:
    """The translation's name and its path, from a path or `NAME=FILE`."""
    named = _named(source)
    path = Path(named[2] if named else source).expanduser()
    name = named[1] if named else path.resolve().name if path.is_dir() else base_name(path)
    return re.sub(r"[^\w-]+", "-", name).lower(), path


def is_packaged(path: Path) -> bool:
    """A file or folder of a packaged text's name comes first, but for the `web` of a checkout of Versewise."""
    return str(path).lower() in PACKAGED and (not path.exists() or (path / "__init__.py").exists())


def _named(source: str | Path) -> re.Match[str] | None:
    return None if Path(source).exists() else _NAMED.fullmatch(str(source))


def _read(name: str, path: Path) -> Translation:
    if is_packaged(path):
        return Translation(name, packaged_verses(str(path).lower()))
    bible = read_bible(path)
    return Translation(name, bible.verses, True, bible.spans, bible.book_names, bible.labels, bible.notes, bible.empty)


def _joined(first: Translation, second: Translation) -> Translation:
    if twice := first.verses.keys() & second.verses.keys():
        raise InputError(
            f"Two files give {min(twice)} for the translation {first.name!r}. Name each: --text NAME=FILE."
        )
    return replace(
        first,
        verses=first.verses | second.verses,
        spans=first.spans | second.spans,
        book_names=first.book_names | second.book_names,
        labels=first.labels | second.labels,
        notes=first.notes + second.notes,
        empty=first.empty + second.empty,
    )
