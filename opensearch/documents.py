"""Writes a library's verses, voters and figures as OpenSearch documents.

A starter has ten million weights, so their JSON is joined from tables of strings, and not by `json.dumps`.
"""

import base64
import io
import json
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from ..indexer.archive import write_archive
from ..indexer.embedded import EmbeddedStore
from ..indexer.profile import GROUPS
from ..indexer.vectors import Sparse, round_bits
from ..indexer.views import VIEWS, DenseView, Level, SparseView
from ..scripture.books import BOOKS, book_name
from ..scripture.canon import label
from .mappings import has_graph, is_inverted, is_packed
from .packing import encode, pack_dense, pack_entries

Document = tuple[str, str]
"""An id, and the JSON of a source."""

_Column = Callable[[int, int], list[str]]
"""Gives one field of the documents in a range of rows, as `,"name":value`, or as nothing."""

_ROWS, _BLOB_BYTES, _CONTEXT_WORDS, _FEATURE_BITS = 500, 1 << 20, 12, 9


def document_id(level: str, row: int) -> str:
    return f"{level[0]}{row}"


def level_documents(store: EmbeddedStore, level: Level, knn: bool) -> Iterator[Document]:
    size = store.manifest.sizes[level]
    if not size:
        return
    columns = [column for name in store.views if VIEWS[name].level == level for column in _columns(store, name, knn)]
    describe = {"verses": _verse_fields, "chapters": _no_fields}.get(level, _voter_fields)(store, level)
    for start in range(0, size, _ROWS):
        stop = min(size, start + _ROWS)
        each = zip(range(start, stop), describe(start, stop), *(column(start, stop) for column in columns), strict=True)
        for row, fields, *views in each:
            plain = json.dumps({"level": level, "row": row} | fields, ensure_ascii=False)
            yield document_id(level, row), f"{plain[:-1]}{''.join(views)}}}"


def profile_documents(store: EmbeddedStore) -> dict[str, list[Document]]:
    """Each group of the profile's arrays as an archive, in pieces."""
    documents = {}
    for group in GROUPS:
        archive = io.BytesIO()
        write_archive(archive, {n: array for n, array in store.arrays.items() if n.startswith(f"{group}.")}, {}, 3)
        content = archive.getvalue()
        pieces = [
            base64.b64encode(content[at : at + _BLOB_BYTES]).decode() for at in range(0, len(content), _BLOB_BYTES)
        ]
        documents[group] = [
            (f"{group}-{n}", json.dumps({"level": "blob", "row": n, "blob": piece})) for n, piece in enumerate(pieces)
        ]
    return documents


def _columns(store: EmbeddedStore, name: str, knn: bool) -> list[_Column]:
    view = store.views[name]
    if isinstance(view, DenseView):
        return [_packed_dense(name, view), *([_graph_vectors(name, view)] if has_graph(name, knn) else [])]
    rows = view.postings.T.tocsr()
    return [
        *([_rank_features(name, view.keys, rows)] if is_inverted(name) else []),
        *([_packed_sparse(f"packed_{name}", view.keys, rows)] if is_packed(name) else []),
    ]


def _spans(rows: Sparse, start: int, stop: int) -> tuple[slice, list[tuple[int, int]]]:
    edges = rows.indptr[start : stop + 1]
    return slice(edges[0], edges[-1]), list(pairwise((edges - edges[0]).tolist()))


def _rank_features(name: str, keys: np.ndarray, rows: Sparse) -> _Column:
    key_texts = np.array([f'"{key}":' for key in keys.tolist()], dtype=object)

    def column(start: int, stop: int) -> list[str]:
        whole, spans = _spans(rows, start, stop)
        # Lucene cuts a feature to nine bits, and refuses one that is not above zero.
        weights, which = np.unique(round_bits(np.maximum(rows.data[whole], 1e-9), _FEATURE_BITS), return_inverse=True)
        weight_texts = np.array([f"{weight * 1.0005:.5g}" for weight in weights.tolist()], dtype=object)
        entries = (key_texts[rows.indices[whole]] + weight_texts[which]).tolist()
        return [f',"terms_{name}":{{{",".join(entries[a:b])}}}' if a < b else "" for a, b in spans]

    return column


def _packed_sparse(field: str, keys: np.ndarray, rows: Sparse) -> _Column:
    def column(start: int, stop: int) -> list[str]:
        whole, spans = _spans(rows, start, stop)
        entries = pack_entries(keys[rows.indices[whole]], rows.data[whole])
        return [f',"{field}":"{encode(entries[a:b])}"' if a < b else "" for a, b in spans]

    return column


def _packed_dense(name: str, view: DenseView) -> _Column:
    def column(start: int, stop: int) -> list[str]:
        packed = pack_dense(view.rows[start:stop], view.scales[start:stop])
        return [f',"packed_{name}":"{encode(row)}"' if row.any() else "" for row in packed]

    return column


def _graph_vectors(name: str, view: DenseView) -> _Column:
    texts = np.array([str(number) for number in (*range(128), *range(-128, 0))], dtype=object)

    def column(start: int, stop: int) -> list[str]:
        rows = view.rows[start:stop]
        written = zip(
            texts[rows].tolist(), np.count_nonzero(rows, axis=1), strict=True
        )  # the plugin refuses a zero vector
        return [f',"vector_{name}":[{",".join(row)}]' if present else "" for row, present in written]

    return column


def _no_fields(store: EmbeddedStore, level: Level) -> Callable[[int, int], list[dict[str, Any]]]:
    return lambda start, stop: [{}] * (stop - start)


def _verse_fields(store: EmbeddedStore, level: Level) -> Callable[[int, int], list[dict[str, Any]]]:
    profile, tight = store.profile, store.views.get("tight")
    contexts = tight.by_row() if isinstance(tight, SparseView) else None

    def fields(row: int, texts: dict[str, str]) -> dict[str, Any]:
        osis, popularity = profile.canon.ids[row], float(profile.popularity[row])
        book, chapter, verse = osis.split(".")
        words = []
        if contexts is not None:
            span = slice(contexts.indptr[row], contexts.indptr[row + 1])
            strongest = contexts.indices[span][np.argsort(-contexts.data[span], kind="stable")[:_CONTEXT_WORDS]]
            words = [profile.analyzer.spellings[term] for term in strongest]
        return {
            **{"osis": osis, "reference": label(osis), "book": book, "book_name": book_name(book), "text": texts},
            **{
                "volume": BOOKS[book].volume if book in BOOKS else "Other",
                "chapter": int(chapter),
                "verse": int(verse),
            },
            **{"popularity": round(popularity, 3), "coverage": "cited" if popularity else "never cited"},
            "context_words": words,
        }

    return lambda start, stop: list(map(fields, range(start, stop), store.texts(range(start, stop))))


def _voter_fields(store: EmbeddedStore, level: Level) -> Callable[[int, int], list[dict[str, Any]]]:
    canon, cites = store.profile.canon, store.cites[level].matrix
    counts = store.arrays.get(f"{level}.citations", np.zeros(cites.shape[0]))  # a topic lists, and doesn't cite
    labels = np.array([label(osis) for osis in canon.ids], dtype=object)
    books = np.array(canon.books, dtype=object)[canon.book_of]

    def describe(start: int, stop: int) -> list[dict[str, Any]]:
        described = []
        for row, voter in zip(range(start, stop), store.voters(level, range(start, stop)), strict=True):
            span = slice(cites.indptr[row], cites.indptr[row + 1])
            verses = cites.indices[span]
            cited = {
                "book": sorted(set(books[verses])),
                "cited": labels[verses].tolist(),
                "citations": int(counts[row]),
            }
            described.append(vars(voter) | cited | {"cites": encode(pack_entries(verses, cites.data[span]))})
        return described

    return describe
