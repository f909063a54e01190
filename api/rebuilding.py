"""Learns the starters from the public data."""

from collections.abc import Sequence
from pathlib import Path

from ..indexer.corpus import Sources
from ..indexer.encoders import DEFAULT_ENCODER
from ..ranker.training import Effort
from ..scripture.documents import hashed_split, read_documents
from ..scripture.errors import unknown
from ..scripture.progress import Progress, ignore, silent
from ..scripture.translations import Translation, read_verses
from ..scripture.votes import read_crossrefs, read_topics
from .assembling import build_store
from .encoding import open_cache
from .home import Home
from .starters import STARTERS, pack_starter, starter_translations

# Users write modern prose and sermons, so those sources give more of the training queries.
_TURNS = {"tyndale-dictionary": 8, "fathers-homilies": 4, "tyndale-themes": 4}
_EFFORT = Effort(folds=3, turns=_TURNS, queries=11_000, trees=320, learning_rate=0.08)
_TALKS = "general-conference.jsonl.gz"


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
        sources = _sources(name, Path(data), starter_translations(name, place, progress))
        cache = open_cache(DEFAULT_ENCODER, place, progress, ignore)
        files += pack_starter(build_store(name, sources, cache, _EFFORT, False, progress), Path(out))
    return files


def _sources(name: str, data: Path, translations: Sequence[Translation]) -> Sources:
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
