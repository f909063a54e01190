"""Runs a build: from users' files to a library on the shelf, or from the public data to the starters."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..indexer.builder import Builder
from ..indexer.corpus import Sources, read_corpus
from ..indexer.disk import check_name
from ..indexer.embedded import EmbeddedStore
from ..indexer.encoders import DEFAULT_ENCODER, EncoderError, EncoderName, open_encoder
from ..indexer.encoders.cache import VectorCache
from ..indexer.manifest import Manifest
from ..indexer.thesis import thesis_views
from ..ranker.forest import Forest
from ..ranker.methods import FULL, SPARSE
from ..ranker.training import Effort, train_rankers
from ..scripture.documents import Document, hashed_split, read_documents
from ..scripture.errors import InputError, unknown
from ..scripture.progress import Notify, Progress, ignore, silent
from ..scripture.translations import Translation, read_translations, read_verses
from ..scripture.votes import Topic, read_crossrefs, read_topics
from .encoding import NO_ENCODER, given_encoder
from .home import Home
from .starters import STARTERS, pack_starter, starter_rankers, starter_translations

# Users write modern prose and sermons, so those sources give more of the training queries.
_TURNS = {"tyndale-dictionary": 8, "fathers-homilies": 4, "tyndale-themes": 4}
_STARTER_EFFORT = Effort(folds=3, turns=_TURNS, queries=11_000, trees=320, learning_rate=0.08)
_TALKS = "general-conference.jsonl.gz"


def build_library(
    name: str,
    texts: Sequence[str | Path],
    writing: Sequence[str | Path] = (),
    *,
    topics: str | Path | None = None,
    crossrefs: str | Path | None = None,
    encoder: str | None = None,
    hold_out: bool = False,
    home: str | Path | None = None,
    progress: Progress = silent,
    notify: Notify = ignore,
) -> Manifest:
    """Builds the library `name`, in place of any that has that name. See docs/libraries.md for the formats.

    It learns from the documents whose split is `train`, and from those without a split. With `hold_out`, those and
    the topics are split by a stable hash, so that `evaluate` can score this very library.
    """
    name, place = check_name(name), Home.find(home)
    if name in STARTERS:
        raise InputError(
            f"{name!r} is a starter, which `index` never replaces. Choose another name, such as my-{name}."
        )
    if not texts:
        raise InputError("A library needs verses. Give --text FILE, or --text web, kjv or asv.")
    documents = read_documents(writing)
    sources = Sources(
        read_translations(texts),
        _training_documents(documents, hold_out),
        _training_topics(Path(topics), hold_out) if topics else (),
        read_crossrefs(Path(crossrefs)) if crossrefs else (),
    )
    if documents and not sources.documents:
        notify("None of the documents is in the train split, so the library learns nothing from them.")
    with place.shelf.writing(name):
        store = build_store(name, sources, _open_cache(encoder, place, progress, notify), progress=progress)
        progress("Saving", 0, 1)
        place.shelf.save(store.manifest, store.arrays)
        progress("Saving", 1, 1)
    return store.manifest


def build_store(
    name: str,
    sources: Sources,
    cache: VectorCache | None,
    effort: Effort | None = None,
    thesis: bool = True,
    progress: Progress = silent,
) -> EmbeddedStore:
    """A whole library, in memory."""
    builder = Builder(name, read_corpus(sources, cache, progress), cache.name if cache else None)
    rankers = train_rankers(builder, cache, effort or Effort(), progress)
    progress("Building the views", 0, 1)
    store = builder.build()
    progress("Building the views", 1, 1)
    manifest, arrays = store.manifest, dict(store.arrays)
    if not rankers:
        lender, rankers = _borrow_rankers(manifest)
        manifest = replace(manifest, borrowed_from=lender)
    for ranker, forest in rankers.items():
        arrays |= forest.pack(ranker)
    manifest = replace(manifest, rankers={ranker: forest.features for ranker, forest in rankers.items()})
    if thesis:
        views, figures = thesis_views(builder.corpus, builder.citing, cache, progress)
        for view_name, view in views.items():
            arrays |= view.pack(view_name)
        manifest, arrays = replace(manifest, views=[*manifest.views, *views]), arrays | figures
    return EmbeddedStore(manifest, arrays)


def rebuild_starters(
    data: str | Path,
    out: str | Path,
    names: Sequence[str] = (),
    *,
    home: str | Path | None = None,
    progress: Progress = silent,
) -> list[Path]:
    """Learns the starters again from the `train` split of the folder `data`, and writes them into `out`."""
    place, files = Home.find(home), []
    for name in names:
        if name not in STARTERS:
            raise unknown("starter", name, STARTERS)
    for name in names or STARTERS:
        sources = _starter_sources(name, Path(data), place, progress)
        cache = _open_cache(DEFAULT_ENCODER, place, progress, ignore)
        files += pack_starter(build_store(name, sources, cache, _STARTER_EFFORT, False, progress), Path(out))
    return files


def _starter_sources(name: str, data: Path, home: Home, progress: Progress) -> Sources:
    if name == "lds":
        talks = read_documents([data / "writing" / _TALKS])
        return Sources(starter_translations(name, home, progress), _training_documents(talks, True))
    wording = Translation("bsb", read_verses(data / "texts" / "bsb.tsv.gz"), shown=False)
    writing = read_documents([path for path in sorted(data.glob("writing/*.jsonl.gz")) if path.name != _TALKS])
    return Sources(
        [*starter_translations(name, home, progress), wording],
        _training_documents(writing, True),
        _training_topics(data / "topics" / "openbible-topics.tsv.gz", True),
        read_crossrefs(data / "crossrefs" / "openbible.tsv.gz"),
    )


def _training_documents(documents: Sequence[Document], hold_out: bool) -> list[Document]:
    return [each for each in documents if each.split == "train" or not (each.declared_split or hold_out)]


def _training_topics(path: Path, hold_out: bool) -> list[Topic]:
    return [topic for topic in read_topics(path) if not hold_out or hashed_split(topic.name) == "train"]


def _open_cache(encoder: str | None, home: Home, progress: Progress, notify: Notify) -> VectorCache | None:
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


def _borrow_rankers(manifest: Manifest) -> tuple[str, dict[str, Forest]]:
    """The rankers of the starter that has the same views, if one does. A ranker for vectors needs the same encoder."""
    for starter in STARTERS:
        lender = starter_rankers(starter)
        theirs = lender.manifest
        if all(bool(theirs.sizes[level]) == bool(manifest.sizes[level]) for level in theirs.sizes):
            same_encoder = (
                manifest.encoder and theirs.encoder and manifest.encoder.fingerprint == theirs.encoder.fingerprint
            )
            return starter, {
                name: Forest.unpack(lender, name) for name in ([FULL, SPARSE] if same_encoder else [SPARSE])
            }
    return "", {}
