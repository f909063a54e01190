"""The bodies of the searches that the store sends."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from ..indexer.store import Books
from ..indexer.vectors import quantize
from ..indexer.views import VIEWS, VOTER_LEVELS, SparseVector, Vector
from .documents import document_id
from .mappings import has_graph, is_inverted
from .packing import script_query

MOST_HITS = 10_000

_FUNCTIONS = Path(__file__).with_name("score.painless").read_text("utf-8")
_ONE_SCORE = _FUNCTIONS + "return Math.max(0, score(doc, params));"
_ALL_SCORES = _FUNCTIONS + "List all = []; for (Map query : params.queries) { all.add((float) score(doc, query)); } all"
_GRAPH_SURPLUS = 4
_NO_SOURCE = {"stored_fields": "_none_"}


def nearest_body(view: str, vector: Vector, count: int, books: Books, knn: bool) -> dict[str, Any]:
    """Each hit's `sort` is its score and its row, so ties break in canon order here too."""
    level, count = VIEWS[view].level, min(count, MOST_HITS)
    filters: list[dict[str, Any]] = [] if books is None else [{"terms": {"book": list(books)}}]
    if is_inverted(view):
        assert isinstance(vector, SparseVector)
        clauses = [
            {"rank_feature": {"field": f"terms_{view}.{key}", "linear": {}, "boost": weight}}
            for key, weight in zip(vector.keys.tolist(), vector.weights.tolist(), strict=True)
        ]
        query = (
            {"bool": {"should": clauses, "minimum_should_match": 1, "filter": filters}}
            if clauses
            else {"match_none": {}}
        )
    else:
        among: dict[str, Any] = {"bool": {"filter": [{"term": {"level": level}}, *filters]}}
        if has_graph(view, knn) and isinstance(vector, np.ndarray) and vector.any():
            # The graph finds more than are wanted, and the script puts those in their exact order.
            near = {"vector": quantize(vector[None])[0][0].tolist(), "k": min(_GRAPH_SURPLUS * count, MOST_HITS)}
            among = {"knn": {f"vector_{view}": near | ({"filter": filters[0]} if filters else {})}}
        query = {
            "script_score": {"query": among, "script": {"source": _ONE_SCORE, "params": script_query(view, vector)}}
        }
    body = {"query": query, "size": count, "sort": ["_score", "row"]} | _NO_SOURCE
    return body | ({"docvalue_fields": ["cites"]} if level in VOTER_LEVELS else {})


def scores_body(level: str, rows: list[int], vectors: Mapping[str, Vector]) -> dict[str, Any]:
    """Each hit's field `scores` has its score in each view of `vectors`."""
    queries = [script_query(view, vector) for view, vector in vectors.items()]
    script = {"source": _ALL_SCORES, "params": {"queries": queries}}
    return rows_body(level, rows) | _NO_SOURCE | {"script_fields": {"scores": {"script": script}}}


def citing_body(level: str, labels: list[str]) -> dict[str, Any]:
    """Each hit's `sort` is its row."""
    query = {"bool": {"filter": [{"term": {"level": level}}, {"terms": {"cited": labels}}]}}
    return {"query": query, "size": MOST_HITS, "sort": ["row"], "docvalue_fields": ["cites"]} | _NO_SOURCE


def packed_body(level: str, rows: list[int], view: str) -> dict[str, Any]:
    return rows_body(level, rows) | _NO_SOURCE | {"docvalue_fields": [f"packed_{view}"]}


def rows_body(level: str, rows: list[int]) -> dict[str, Any]:
    """Each hit's `sort` is its row."""
    return {"query": {"ids": {"values": [document_id(level, row) for row in rows]}}, "size": len(rows), "sort": ["row"]}
