"""Puts libraries into OpenSearch and looks after them there. opensearch-py is imported only when it is used."""

from pathlib import Path
from typing import TYPE_CHECKING

from ..opensearch.dashboards import as_ndjson, import_objects, saved_objects
from ..opensearch.names import Names
from ..opensearch.settings import URL_VARIABLE, Connection
from ..scripture.errors import InputError
from ..scripture.progress import Progress, silent
from .home import Home
from .opening import find_connection, library_name, open_embedded

if TYPE_CHECKING:
    from ..opensearch.cluster import Cluster
    from ..opensearch.generations import Generation
    from ..opensearch.server import LocalServer
    from ..opensearch.upkeep import Status


def push_library(
    name: str | None = None,
    *,
    opensearch: str | Connection | None = None,
    shards: int = 1,
    replicas: int | None = None,
    knn: bool | None = None,
    home: str | Path | None = None,
    progress: Progress = silent,
) -> "Generation":
    """Copies a library from the home into a cluster. Until the last step, the cluster serves what it did before."""
    from ..opensearch.push import push

    cluster, place = _cluster(opensearch), Home.find(home)
    cluster.request("GET", "/")  # a wrong URL should not wait for a starter to unpack
    return push(open_embedded(library_name(name, place), place, progress), cluster, shards, replicas, knn, progress)


def cluster_status(name: str | None = None, *, opensearch: str | Connection | None = None) -> "Status":
    from ..opensearch.upkeep import status

    return status(_cluster(opensearch), name and name.lower())


def roll_back(
    name: str | None = None, *, opensearch: str | Connection | None = None, progress: Progress = silent
) -> "Generation":
    from ..opensearch.upkeep import rollback

    return rollback(_cluster(opensearch), library_name(name, Home.find()), progress)


def remove_pushed(name: str, *, opensearch: str | Connection | None = None, progress: Progress = silent) -> None:
    from ..opensearch.upkeep import remove

    remove(_cluster(opensearch), library_name(name, Home.find()), progress)


def import_dashboards(
    name: str | None = None,
    *,
    dashboards: str = "http://127.0.0.1:5601",
    opensearch: str | Connection | None = None,
    out: str | Path | None = None,
) -> str:
    """Imports a pushed library's saved objects, or writes them to `out`. Returns the dashboard's address or the file.

    Dashboards gets the cluster's credentials and certificate authority, unless its URL has credentials.
    """
    from ..opensearch.generations import served_generation

    cluster = _cluster(opensearch)
    manifest, given = served_generation(cluster, library_name(name, Home.find())).manifest, cluster.connection
    objects = saved_objects(Names(given.prefix, manifest.name), manifest.translations[0])
    if out:
        Path(out).write_text(as_ndjson(objects), "utf-8")
        return str(out)
    shared = {} if "@" in dashboards else {"user": given.user, "password": given.password}
    return import_objects(objects, Connection.of(dashboards, ca_file=given.ca_file, timeout=given.timeout, **shared))


def local_server(port: int = 9200, *, home: str | Path | None = None) -> "LocalServer":
    """A server on loopback, to bring `up` and `down`."""
    from ..opensearch.server import LocalServer

    place = Home.find(home)
    return LocalServer(place.folder / "opensearch", place.cache, port)


def running_servers(*, home: str | Path | None = None) -> "list[LocalServer]":
    from ..opensearch.server import LocalServer

    place = Home.find(home)
    return LocalServer.running(place.folder / "opensearch", place.cache)


def _cluster(opensearch: str | Connection | None) -> "Cluster":
    from ..opensearch.cluster import Cluster

    connection = find_connection(opensearch)
    if connection is None:
        raise InputError(f"No cluster is named. Give --opensearch URL, or set {URL_VARIABLE}.")
    return Cluster(connection)
