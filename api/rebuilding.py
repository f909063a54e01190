"""Learns the starters from the public data."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from ..indexer.builder import Builder
from ..indexer.corpus import Sources, encode_corpus, read_corpus
from ..indexer.embedded import EmbeddedStore
from ..indexer.encoders import DEFAULT_ENCODER, EncoderName
from ..indexer.encoders.huggingface import default_files
from ..indexer.encoders.tuned import CHANGES, apply_changes, changes_between, fingerprint_of
from ..indexer.tuning.course import Course
from ..ranker.training import Effort, train_rankers
from ..scripture.documents import hashed_split, read_documents
from ..scripture.errors import VersewiseError, unknown
from ..scripture.progress import Progress, ignore, silent
from ..scripture.translations import Translation, read_verses
from ..scripture.votes import read_crossrefs, read_topics
from .assembling import build_store, with_rankers
from .encoding import open_cache
from .home import Home
from .starters import STARTERS, pack_starter, read_starter, starter_translations

# Users write modern prose and sermons, so those sources give more of the training queries.
_TURNS = {"tyndale-dictionary": 8, "fathers-homilies": 4, "tyndale-themes": 4}
EFFORTS = {
    "bible": Effort(folds=3, turns=_TURNS, queries=21_000, trees=320, learning_rate=0.08),
    "lds": Effort(folds=5, queries=20_000, trees=320, learning_rate=0.08),
}
COURSES = {"bible": Course(steps=1000), "lds": Course(steps=250)}
_TALKS = "general-conference.jsonl.gz"


def rebuild_starters(
    data: str | Path,
    out: str | Path,
    names: Sequence[str] = (),
    *,
    tune: bool = False,
    home: str | Path | None = None,
    progress: Progress = silent,
) -> list[Path]:
    """Learns the starters again from the `train` split of the folder `data`, and writes them into `out`.

    With `tune`, each gets an encoder of its own, as the shipped ones have. That needs the extra `tuning`, and a GPU.
    """
    place, files, changes = Home.find(home), [], None
    for name in names:
        if name not in STARTERS:
            raise unknown("starter", name, STARTERS)
    for name in (name for name in STARTERS if name in names or not names):
        sources = starter_sources(name, Path(data), starter_translations(name, place, progress))
        if tune:
            # The talks are few and name no topics, so their encoder starts from the one that `bible` has.
            start = None if name == "bible" else changes or read_starter("bible", CHANGES)
            store = _tuned_store(name, sources, start[CHANGES] if start else None, place, progress)
            changes = store.arrays
        else:
            cache = open_cache(DEFAULT_ENCODER, place, progress, ignore)
            store = build_store(name, sources, cache, EFFORTS[name], False, progress)
        files += pack_starter(store, Path(out))
    return files


def starter_sources(name: str, data: Path, translations: Sequence[Translation]) -> Sources:
    files = [path for path in sorted(data.glob("writing/*.jsonl.gz")) if path.name != _TALKS]
    read = read_documents([data / "writing" / _TALKS] if name == "lds" else files)
    documents = [document for document in read if document.split == "train"]
    if name == "lds":
        return Sources(translations, documents)
    topics = read_topics(data / "topics" / "openbible-topics.tsv.gz")
    return Sources(
        [*translations, Translation("bsb", read_verses(data / "texts" / "bsb.tsv.gz"), shown=False)],
        documents,
        [topic for topic in topics if hashed_split(topic.name) == "train"],
        read_crossrefs(data / "crossrefs" / "openbible.tsv.gz"),
    )


def _tuned_store(
    name: str, sources: Sources, start: np.ndarray | None, home: Home, progress: Progress
) -> EmbeddedStore:
    try:
        from ..indexer.tuning.fitting import Tuner
    except ImportError as error:
        raise VersewiseError(
            f'Tuning needs {error.name}. Run `pip install ".[tuning]"`, or leave out --tune.'
        ) from None
    model, tokenizer = default_files(home.cache / "models", progress)
    stock, builder = model.read_bytes(), Builder(name, read_corpus(sources, None, progress), None)
    first = stock if start is None else apply_changes(stock, start)
    tuner = Tuner(builder.corpus, builder.citing, tokenizer, progress)
    rankers = train_rankers(
        builder, None, EFFORTS[name], progress, lambda works: tuner.tuned(first, COURSES[name], works)
    )
    encoder = tuner.tuned(first, COURSES[name])
    store = builder.build(vectors=encode_corpus(builder.corpus, encoder))
    return with_rankers(with_encoder(store, stock, encoder.model), rankers)


def with_encoder(store: EmbeddedStore, stock: bytes, tuned: bytes) -> EmbeddedStore:
    encoder = EncoderName(DEFAULT_ENCODER, fingerprint_of(tuned))
    manifest = replace(store.manifest, encoder=encoder, tuned_from=fingerprint_of(stock))
    return EmbeddedStore(manifest, {**store.arrays, CHANGES: changes_between(stock, tuned)})
