"""The settings and mappings of a generation's indexes, and the form that each view takes in them."""

from typing import Any

from ..indexer.embedded import EmbeddedStore
from ..indexer.views import THESIS_VIEWS, VIEWS, VOTER_LEVELS, DenseView
from .names import PART_OF_LEVEL

_KEYWORD, _INTEGER, _FLOAT, _TEXT = ({"type": kind} for kind in ("keyword", "integer", "float", "text"))
_PACKED = {"type": "binary", "doc_values": True}
_HNSW = {"name": "hnsw", "engine": "lucene", "parameters": {"m": 16, "ef_construction": 64}}
_FIELDS = {
    "verses": {
        **dict.fromkeys(("osis", "reference", "book", "book_name", "volume", "coverage", "context_words"), _KEYWORD),
        **{"chapter": _INTEGER, "verse": _INTEGER, "popularity": _FLOAT},
    },
    "paragraphs": {
        **dict.fromkeys(("title", "author", "source", "book", "cited"), _KEYWORD | {"ignore_above": 1000}),
        **{"year": _INTEGER, "citations": _FLOAT, "text": _TEXT, "cites": _PACKED},
    },
    "figures": {"generation": _KEYWORD, "record": _TEXT | {"index": False}, "blob": {"type": "binary"}},
}


def is_inverted(view: str) -> bool:
    """Whether a sparse view is searched, and so is kept as rank features."""
    return not VIEWS[view].is_dense and (VIEWS[view].nearest > 0 or view in THESIS_VIEWS)


def is_packed(view: str) -> bool:
    """Whether a view's rows are kept whole in doc values, for a script to score exactly."""
    return VIEWS[view].is_dense or not (VIEWS[view].level in VOTER_LEVELS or view in THESIS_VIEWS)


def has_graph(view: str, knn: bool) -> bool:
    return knn and VIEWS[view].is_dense and VIEWS[view].nearest > 0


def index_body(part: str, store: EmbeddedStore, knn: bool, shards: int) -> dict[str, Any]:
    fields: dict[str, Any] = {"level": _KEYWORD, "row": _INTEGER} | _FIELDS[part]
    if part == "verses":
        fields["text"] = {"properties": dict.fromkeys(store.manifest.translations, _TEXT | {"store": True})}
    for name, view in store.views.items():
        if PART_OF_LEVEL[VIEWS[name].level] != part:
            continue
        if is_inverted(name):
            fields[f"terms_{name}"] = {"type": "rank_features"}
        if is_packed(name):
            fields[f"packed_{name}"] = _PACKED
        if has_graph(name, knn) and isinstance(view, DenseView):
            shape = {"dimension": view.rows.shape[1], "data_type": "byte", "space_type": "cosinesimil"}
            fields[f"vector_{name}"] = {"type": "knn_vector", "method": _HNSW} | shape
    # Replicas and refreshes wait until the documents are in: copying segments is cheaper than indexing twice.
    settings: dict[str, Any] = {"number_of_shards": 1 if part == "figures" else shards, "number_of_replicas": 0}
    settings |= {"refresh_interval": -1, "translog.durability": "async", "translog.flush_threshold_size": "2gb"}
    if any(field.startswith("vector_") for field in fields):
        settings |= {"knn": True, "knn.derived_source.enabled": False}
    # Leaving the weights out of _source would have the server parse each document twice. A query never reads a
    # verse's _source: its texts are stored fields.
    return {"settings": settings, "mappings": {"dynamic": "strict", "properties": fields}}
