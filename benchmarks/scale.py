"""`lds` with its citing paragraphs once and ten times over, under twenty clients.

usage: scale.py URL (of a server on this machine)
"""

import sys
from dataclasses import replace
from statistics import median

import numpy as np
import psutil
import requests
from scipy import sparse

from versewise.api import Connection, open_library, remove_pushed
from versewise.indexer.arrays import pack_sparse
from versewise.indexer.embedded import EmbeddedStore
from versewise.indexer.views import DenseView, SparseView
from versewise.opensearch.cluster import Cluster
from versewise.opensearch.push import push

from load import loaded
from measuring import seconds


def multiplied(store: EmbeddedStore, times: int) -> EmbeddedStore:
    """Each copy of a paragraph's vector is moved by some noise, since a graph of exact twins would prove little."""
    terms, dense = store.views["votes"], store.views["votes-dense"]
    vectors = np.tile(dense.matrix, (times, 1))
    vectors[len(dense.rows) :] += np.random.default_rng(0).normal(0, 0.03, vectors[len(dense.rows) :].shape)
    arrays = dict(store.arrays) | DenseView.of(vectors).pack("votes-dense")
    arrays |= SparseView.of(sparse.vstack([terms.postings.T] * times), terms.keys).pack("votes")
    arrays |= pack_sparse("paragraphs.cites", sparse.vstack([store.cites["paragraphs"].matrix] * times))
    arrays |= {name: np.tile(arrays[name], times) for name in ("paragraphs.work", "paragraphs.citations")}
    return EmbeddedStore(replace(store.manifest, sizes=store.manifest.sizes | {"paragraphs": len(vectors)}), arrays)


def measure(store: EmbeddedStore, connection: Connection) -> dict[str, float]:
    url, figures = connection.hosts[0], {"push, s": seconds(push, store, Cluster(connection))}
    with loaded(open_library("lds", opensearch=connection), clients=20) as load:
        load.wait_for(200)
    node = next(iter(requests.get(f"{url}/_nodes/process", timeout=30).json()["nodes"].values()))
    size = requests.get(f"{url}/scale.lds.verses,scale.lds.paragraphs/_stats/store", timeout=30).json()["_all"]["total"]
    return figures | {
        "median query, s": median(load.seconds),
        "server, MB": psutil.Process(node["process"]["id"]).memory_info().rss / 1e6,
        "indexes, MB": size["store"]["size_in_bytes"] / 1e6,
        "failed queries": len(load.failures),
    }


def main(url: str) -> None:
    connection, store = Connection.of(url, prefix="scale", timeout=60), open_library("lds", opensearch="").store
    once, tenfold = measure(store, connection), measure(multiplied(store, 10), connection)
    for name in once:
        print(
            f"{name}: {once[name]:.1f}, then {tenfold[name]:.1f}"
            + (f" ({tenfold[name] / once[name]:.1f}x)" if once[name] else "")
        )
    remove_pushed("lds", opensearch=connection)
    sys.exit(once["failed queries"] + tenfold["failed queries"] > 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
