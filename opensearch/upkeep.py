"""Status, rollback and removal of the libraries in a cluster."""

from dataclasses import dataclass

from ..scripture.errors import LibraryError
from ..scripture.progress import Progress, silent
from .cluster import Cluster
from .errors import DiskBlockError
from .generations import Generation, delete_indexes, find_generation, holdings_of, not_pushed, serve
from .lease import leased
from .names import Names


@dataclass(frozen=True)
class LibraryStatus:
    name: str
    generation: str | None
    """The push that is served."""
    previous: str | None
    leftovers: list[str]
    """Pushes that are under way, or were interrupted."""
    knn: bool
    sizes: dict[str, int]
    health: str
    bytes: int


@dataclass(frozen=True)
class Status:
    url: str
    version: str
    health: str
    nodes: int
    libraries: list[LibraryStatus]


def status(cluster: Cluster, library: str | None = None) -> Status:
    prefix, health = cluster.connection.prefix, cluster.request("GET", "/_cluster/health")
    indexes = cluster.request("GET", f"/_cat/indices/{prefix}.*", format="json", bytes="b")
    libraries = []
    held = sorted({index["index"].split(".")[1] for index in indexes if index["index"].count(".") == 3})
    if library and library not in held:
        raise not_pushed(cluster, library)
    for name in [library] if library else held:
        names = Names(prefix, name)
        holdings, served = holdings_of(cluster, names), find_generation(cluster, names.alias("figures"))
        own = [index for index in indexes if index["index"] in holdings.indexes.get(holdings.served or "", [])]
        worst = next((colour for colour in ("red", "yellow", "green") if any(i["health"] == colour for i in own)), "")
        size = sum(int(index["store.size"] or 0) for index in own)
        knn, sizes = (served.knn, served.manifest.sizes) if served else (False, {})
        libraries.append(
            LibraryStatus(name, holdings.served, holdings.previous, holdings.leftovers, knn, sizes, worst, size)
        )
    version = cluster.request("GET", "/")["version"]["number"]
    return Status(str(cluster.connection), version, health["status"], health["number_of_nodes"], libraries)


def rollback(cluster: Cluster, library: str, progress: Progress = silent) -> Generation:
    """Serves the previous push again. The one that it replaces becomes the previous, so this can be undone."""
    names = Names(cluster.connection.prefix, library)
    with leased(cluster, names, progress):
        holdings, previous = holdings_of(cluster, names), find_generation(cluster, names.alias("previous"))
        if not holdings.served:
            raise not_pushed(cluster, library)
        if not previous:
            raise LibraryError(
                f"The library {library!r} has no earlier push to go back to. Push the one that you want."
            )
        serve(cluster, names, previous.id, holdings)
    return previous


def remove(cluster: Cluster, library: str, progress: Progress = silent) -> None:
    names = Names(cluster.connection.prefix, library)
    if not holdings_of(cluster, names).indexes:
        raise not_pushed(cluster, library)

    def delete_all() -> None:
        indexes = [index for each in holdings_of(cluster, names).indexes.values() for index in each]
        # The figures go first, so that a client finds the library gone, and not damaged.
        delete_indexes(cluster, sorted(indexes, key=lambda index: not index.endswith(".figures")))

    try:
        with leased(cluster, names, progress):
            delete_all()
    except DiskBlockError:  # no lease can be written then, no push can be running, and removal is the way out
        delete_all()
