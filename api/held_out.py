"""Chooses the documents that a library may be scored on, and sets the library up for scoring."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..indexer.contexts import QuotationRemover
from ..indexer.corpus import Sources
from ..indexer.encoders.cache import VectorCache
from ..indexer.store import Store
from ..ranker.methods import METHODS, Ranker
from ..scripture.documents import Document, read_documents
from ..scripture.errors import InputError
from ..scripture.progress import Notify, Progress
from ..scripture.translations import Translation, read_translations
from .assembling import build_store
from .library import Library


@dataclass
class Trial:
    """A library, and documents that it never learned from."""

    store: Store
    cache: VectorCache | None
    documents: list[Document]
    notify: Notify
    notices: list[str] = field(default_factory=list)

    def notice(self, line: str) -> None:
        self.notices.append(line)
        self.notify(line)

    def methods(self, wanted: Sequence[str]) -> list[str]:
        """Those asked for, which must all be possible; or else all that are."""
        ranker = Ranker(self.store)
        for method in wanted:
            ranker.check(method, encoded=self.cache is not None)
        possible = ranker.methods(encoded=self.cache is not None)
        if not wanted and (lacking := [method for method in METHODS if method not in possible]):
            self.notice(
                f"Left out {', '.join(lacking)}: they need a library built by `index`, with writing and an encoder."
            )
        return list(dict.fromkeys(wanted)) or possible

    def quotation_remover(self, texts: Sequence[str | Path] = ()) -> QuotationRemover:
        translations = read_translations(texts) if texts else translations_of(self.store)
        return QuotationRemover(text for each in translations for text in each.verses.values())


def set_up_trial(
    library: Library, writing: Sequence[str | Path], split: str, progress: Progress, notify: Notify
) -> Trial:
    if split not in ("test", "validation"):
        raise InputError(f"Can't score the split {split!r}. Choose test or validation.")
    store, documents = library.store, read_documents(writing)
    manifest, encoder = store.profile.manifest, library.recommender(store).encoder
    cache = (
        VectorCache(encoder, manifest.encoder, library.home.cache / "vectors", progress)
        if encoder and manifest.encoder
        else None
    )
    chosen = [document for document in documents if document.split == split]
    if not chosen:
        raise InputError(
            f'None of the {len(documents):,} documents is a {split} document. Mark some with "split": "{split}", '
            "or give more: of those without a split, a stable hash holds out 15 in a hundred."
        )
    trial = Trial(store, cache, chosen, notify)
    if library.notice:
        trial.notice(library.notice)
    learned = [document for document in chosen if not store.profile.learned_documents.isdisjoint(document.marks)]
    if len(learned) == len(chosen) and any(document.declared_split for document in learned):
        raise InputError(
            f"The library {manifest.name!r} learned from every one of these {len(chosen):,} {split} documents, so it "
            f"can't be scored on them. Give others, or build it again with these marked as {split}."
        )
    if len(learned) == len(chosen):
        trial.notice(
            f"The library {manifest.name!r} learned from all these documents, so it can't be scored on them. Scoring "
            "a trial copy that learns from their train split alone. `index --hold-out` builds a library that way."
        )
        sources = Sources(translations_of(store), [document for document in documents if document.split == "train"])
        trial.store = build_store(manifest.name, sources, cache, progress=progress)
        learned = [
            document for document in chosen if not trial.store.profile.learned_documents.isdisjoint(document.marks)
        ]
    if learned:
        trial.notice(
            f"Refused to score {len(learned):,} documents that the library learned from, such as {learned[0].id!r}."
        )
        refused = set(map(id, learned))
        trial.documents = [document for document in chosen if id(document) not in refused]
    return trial


def translations_of(store: Store) -> list[Translation]:
    ids = store.profile.canon.ids
    texts = store.texts(range(len(ids)))
    return [
        Translation(name, {verse: each[name] for verse, each in zip(ids, texts, strict=True) if name in each})
        for name in store.profile.manifest.translations
    ]
