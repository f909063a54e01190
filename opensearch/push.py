"""Copies a library into a cluster: builds new indexes, checks them, and only then swaps the aliases."""

import contextlib
import json
import os
import time
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np

from ..indexer.embedded import EmbeddedStore
from ..indexer.views import VIEWS, Level
from ..scripture.errors import InputError
from ..scripture.progress import Progress, silent
from .cluster import Cluster
from .documents import Document, level_documents, profile_documents
from .errors import ClusterError
from .generations import Generation, delete_indexes, holdings_of, serve
from .lease import Lease, leased
from .mappings import index_body, is_packed
from .names import PART_OF_LEVEL, PARTS, Names
from .store import OpenSearchStore

_LEVELS: tuple[Level, ...] = ("verses", "paragraphs", "topics", "chapters")
_BULK_CHARACTERS, _WRITERS = 3_000_000, 2


def push(
    store: EmbeddedStore,
    cluster: Cluster,
    shards: int = 1,
    replicas: int | None = None,
    knn: bool | None = None,
    progress: Progress = silent,
) -> Generation:
    """By default there is one replica if there are several data nodes, and HNSW if every node has the plugin."""
    if shards < 1 or (replicas or 0) < 0:
        raise InputError("A push needs 1 shard or more, and 0 replicas or more.")
    nodes = cluster.request("GET", "/_nodes/plugins", filter_path="nodes.*.roles,nodes.*.plugins.name")[
        "nodes"
    ].values()
    data_nodes = sum("data" in node["roles"] for node in nodes)
    has_plugin = all({"name": "opensearch-knn"} in node.get("plugins", []) for node in nodes)
    if knn and not has_plugin:
        raise ClusterError("This cluster lacks the k-NN plugin. Install it on every node, or push with --no-knn.")
    names, blobs = Names(cluster.connection.prefix, store.manifest.name), profile_documents(store)

    with leased(cluster, names, progress) as lease:
        _clear_leftovers(cluster, names, lease)
        stamp = f"{time.strftime('%Y%m%dt%H%M%S', time.gmtime())}-{os.urandom(3).hex()}"
        pieces = {group: len(documents) for group, documents in blobs.items()}
        generation = Generation(stamp, store.manifest, has_plugin if knn is None else knn, pieces)
        figures = [
            *(d for documents in blobs.values() for d in documents),
            ("generation", json.dumps(generation.to_document())),
        ]
        try:
            _fill(store, cluster, names, generation, figures, shards, progress)
            progress("Checking the new indexes", 0, 1)
            _settle(cluster, names, generation, min(1, data_nodes - 1) if replicas is None else replicas, data_nodes)
            _check(store, cluster, names, generation, len(figures))
            progress("Checking the new indexes", 1, 1)
            lease.renew()
        except BaseException:
            with contextlib.suppress(ClusterError):  # then the next push clears them
                cluster.request("DELETE", f"/{_all_indexes(names, generation)}", ignore_unavailable="true")
            raise
        serve(cluster, names, generation.id, holdings_of(cluster, names))
        _clear_leftovers(cluster, names, lease)
    return generation


def _all_indexes(names: Names, generation: Generation) -> str:
    return ",".join(names.index(generation.id, part) for part in PARTS)


def _clear_leftovers(cluster: Cluster, names: Names, lease: Lease) -> None:
    """Keeps the served generation and the one before it, which running queries may still be reading."""
    holdings = holdings_of(cluster, names)
    lease.renew()
    delete_indexes(cluster, [index for generation in holdings.leftovers for index in holdings.indexes[generation]])


def _fill(
    store: EmbeddedStore,
    cluster: Cluster,
    names: Names,
    generation: Generation,
    figures: list[Document],
    shards: int,
    progress: Progress,
) -> None:
    for part in PARTS:
        index = names.index(generation.id, part)
        if not cluster.manage("PUT", f"/{index}", index_body(part, store, generation.knn, shards))[
            "shards_acknowledged"
        ]:
            raise _unassigned(cluster, index)
    pending: deque[Future[None]] = deque()
    with ThreadPoolExecutor(_WRITERS) as writers:
        for level in _LEVELS:
            index, done = names.index(generation.id, PART_OF_LEVEL[level]), 0
            for batch in _batches(level_documents(store, level, generation.knn)):
                while len(pending) > _WRITERS:
                    pending.popleft().result()
                pending.append(writers.submit(cluster.bulk, index, batch))
                done += len(batch)
                progress(f"Pushing {level}", done, store.manifest.sizes[level])
        for writing in pending:
            writing.result()
    for batch in _batches(figures):
        cluster.bulk(names.index(generation.id, "figures"), batch)


def _batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    batch, size = [], 0
    for document in documents:
        batch.append(document)
        size += len(document[1])
        if size >= _BULK_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _settle(cluster: Cluster, names: Names, generation: Generation, replicas: int, data_nodes: int) -> None:
    """Makes the indexes searchable and durable, and waits for as many replicas as there are nodes for."""
    indexes = _all_indexes(names, generation)
    for step in ("_refresh", "_flush"):
        if cluster.manage("POST", f"/{indexes}/{step}")["_shards"]["failed"]:
            raise ClusterError(f"Some shards failed at {step}. Nothing was swapped; see the cluster's log.")
    cluster.manage("PUT", f"/{indexes}/_settings", {"number_of_replicas": replicas, "translog.durability": "request"})
    while True:
        health = cluster.manage("GET", f"/_cluster/health/{indexes}")
        if health["active_shards"] >= health["active_primary_shards"] * min(1 + replicas, data_nodes):
            break
        if not health["initializing_shards"] and (stuck := _unassigned(cluster, indexes)).status:
            raise stuck
        time.sleep(0.5)


def _unassigned(cluster: Cluster, indexes: str) -> ClusterError:
    """Why a shard has no node. The error has a status if waiting will not help."""
    for shard in cluster.request("GET", f"/_cat/shards/{indexes}", format="json"):
        if shard["state"] == "UNASSIGNED":
            which = {"index": shard["index"], "shard": int(shard["shard"]), "primary": shard["prirep"] == "p"}
            found = cluster.request("POST", "/_cluster/allocation/explain", which)
            reasons = [d for node in found.get("node_allocation_decisions", []) for d in node.get("deciders", [])]
            if any(reason["decider"] == "disk_threshold" for reason in reasons):
                return ClusterError(
                    "A node's disk is past its watermark, so it takes no new shard. Free some space.", 507
                )
            if found.get("can_allocate") == "no":
                return ClusterError(f"No node takes a new shard: {reasons[0]['explanation'] if reasons else ''}", 503)
    return ClusterError("The new shards did not start. Nothing was swapped; see the cluster's health.")


def _check(store: EmbeddedStore, cluster: Cluster, names: Names, generation: Generation, figures: int) -> None:
    """Every document must be there, and a trial query must score as it does in the embedded store."""
    sizes = store.manifest.sizes
    for part in PARTS:
        expected = sum(size for level, size in sizes.items() if PART_OF_LEVEL[level] == part) + figures * (
            part == "figures"
        )
        count = cluster.manage("GET", f"/{names.index(generation.id, part)}/_count")["count"]
        if count != expected:
            raise ClusterError(f"The new {part} index has {count} documents of {expected}. Nothing was swapped.")
    pushed, profile = OpenSearchStore(cluster, generation, follow=False), store.profile
    rows = np.unique(np.linspace(0, sizes["verses"] - 1, 50).astype(int))
    text = " ".join(text for texts in store.texts(rows[::20].tolist()) for text in texts.values())
    sentence = -profile.arrays["profile.centre"] if store.manifest.encoder else None
    vectors = profile.ranker_vectors(profile.analyzer.term_numbers(text), profile.analyzer.words(text), sentence)
    views = [view for view in store.views if VIEWS[view].space in vectors]
    asked = {view: rows for view in views if VIEWS[view].level == "verses" and is_packed(view)}
    ours, theirs = store.search(vectors).score(asked), pushed.search(vectors).score(asked)
    pushed.search(vectors).nearest({view: VIEWS[view].nearest for view in views if VIEWS[view].nearest})
    if wrong := [view for view in asked if not np.allclose(ours[view], theirs[view], rtol=1e-3, atol=1e-3)]:
        raise ClusterError(f"The new indexes score {', '.join(wrong)} differently. Nothing was swapped.")
