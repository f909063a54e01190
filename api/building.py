"""Runs a build: from users' files to a library on the shelf."""

import hashlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from ..indexer.corpus import Sources, canon_of
from ..indexer.disk import DamagedError, check_name
from ..indexer.embedded import EmbeddedStore
from ..indexer.encoders.cache import VectorCache
from ..indexer.extension import extend
from ..indexer.manifest import FORMAT, Manifest
from ..scripture.canon import Canon, standard_canon
from ..scripture.documents import Document, hashed_split, scan_documents
from ..scripture.errors import InputError
from ..scripture.progress import Notify, Progress, ignore, silent
from ..scripture.translations import read_translations
from ..scripture.votes import read_crossrefs, read_topics
from .assembling import build_store, with_borrowed_rankers
from .encoding import open_cache, open_cache_of
from .home import Home
from .opening import open_embedded
from .rebuilding import rebuild_starters
from .starters import STARTERS
from .word_study import keep_tags

__all__ = ["Summary", "build_library", "build_store", "rebuild_starters"]


@dataclass(frozen=True)
class Summary:
    """What a build made of the files that it was given."""

    documents: int
    """Read. Those of another split than `train` are among them."""
    learned: int
    citations: int
    """In the documents that it learned from."""
    skipped: tuple[str, ...]
    """For each file that it passed over, the reason, which names the file."""
    unchanged: bool
    """True where the library was already built from just these files, and was left as it was."""


def build_library(
    name: str,
    texts: Sequence[str | Path] = (),
    writing: Sequence[str | Path] = (),
    *,
    topics: str | Path | None = None,
    crossrefs: str | Path | None = None,
    base: str | None = None,
    encoder: str | None = None,
    hold_out: bool = False,
    home: str | Path | None = None,
    progress: Progress = silent,
    notify: Notify = ignore,
    summarize: Callable[[Summary], None] = lambda summary: None,
) -> Manifest:
    """Builds the library `name`, in place of any that has that name. See docs/libraries.md for the formats.

    With `base`, it is that library with these files added. It learns from the documents whose split is `train`, and
    from those without a split. With `hold_out`, those and the topics are split by a stable hash, so that `evaluate`
    can score this very library.
    """
    name, place = check_name(name), Home.find(home)
    _check_request(name, bool(texts), bool(writing or topics or crossrefs), base)
    translations = read_translations(texts)
    for note in (note for translation in translations for note in translation.notes):
        notify(note)
    parent = open_embedded(check_name(base), place, progress) if base else None
    canon = canon_of(translations, parent and parent.profile)
    # Under the whole canon, a citation of a book that the texts lack is still found, and counted as skipped.
    whole = Canon.of([*standard_canon().ids, *canon.ids], canon.names, canon.labels)
    scan = scan_documents(writing, whole, progress, place.cache / "documents")
    documents = [each for each in scan.documents if each.split == "train" or not (each.declared_split or hold_out)]
    if scan.documents and not documents:
        notify("None of the documents is in the train split, so the library learns nothing from them.")
    listed = read_topics(Path(topics)) if topics else []
    sources = Sources(
        translations,
        _new_to(parent, documents, notify) if parent else documents,
        [topic for topic in listed if not hold_out or hashed_split(topic.name) == "train"],
        read_crossrefs(Path(crossrefs)) if crossrefs else (),
    )
    with place.shelf.writing(name):
        cache = (
            open_cache_of(parent.manifest, encoder, place, progress)
            if parent
            else open_cache(encoder, place, progress, notify)
        )
        inputs = _digest(sources, parent, cache)
        manifest = held = _built_from(inputs, name, place)
        if manifest is None:
            store = (
                _extended(parent, name, sources, cache, progress)
                if parent
                else build_store(name, sources, cache, progress=progress)
            )
            manifest = replace(store.manifest, inputs=inputs)
            progress("Saving", 0, 1)
            place.shelf.save(manifest, store.arrays)
            progress("Saving", 1, 1)
        keep_tags(place, name, translations)
    citations = sum(len(block.citations) for document in sources.documents for block in document.blocks)
    skipped = tuple(reason for _, reason in scan.skipped)
    summarize(Summary(len(scan.documents), len(sources.documents), citations, skipped, held is not None))
    return manifest


def _check_request(name: str, texts: bool, others: bool, base: str | None) -> None:
    if name in STARTERS:
        raise InputError(
            f"{name!r} is a starter, which `index` never replaces. Choose another name, such as my-{name}."
        )
    if not texts and not base:
        raise InputError("A library needs verses. Give --from bible, or --text FILE, or --text web, kjv or asv.")
    if not texts and not others:
        raise InputError(f"There is nothing to add to {base}. Give --writing, --text, --topics or --crossrefs.")


def _new_to(parent: EmbeddedStore, documents: Sequence[Document], notify: Notify) -> list[Document]:
    new = [document for document in documents if document.fingerprint not in parent.profile.learned_documents]
    if known := len(documents) - len(new):
        notify(f"{parent.manifest.name} has already learned from {known:,} of the documents. They count once.")
    return new


def _extended(
    parent: EmbeddedStore, name: str, sources: Sources, cache: VectorCache | None, progress: Progress
) -> EmbeddedStore:
    for taken in {each.name for each in sources.translations} & {*parent.manifest.translations}:
        raise InputError(
            f"{parent.manifest.name} already has a translation named {taken}. Give yours another: --text NAME=FILE."
        )
    store = extend(parent, name, sources, cache, progress)
    return store if store.manifest.rankers else with_borrowed_rankers(store)


def _digest(sources: Sources, parent: EmbeddedStore | None, cache: VectorCache | None) -> str:
    from importlib.metadata import version

    digest = hashlib.sha256(repr((FORMAT, version("versewise"), parent and parent.manifest.build)).encode())
    texts = [(each.name, each.verses, each.book_names, each.labels) for each in sources.translations]
    for part in (cache and cache.name, *texts, *sources.documents, sources.topics, sources.crossrefs):
        digest.update(repr(part).encode(errors="replace"))
    return digest.hexdigest()[:32]


def _built_from(inputs: str, name: str, home: Home) -> Manifest | None:
    with suppress(DamagedError):
        if home.shelf.holds(name) and (manifest := home.shelf.open(name).manifest).inputs == inputs:
            return manifest
    return None
