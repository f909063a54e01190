"""A generation is one push of a library: three indexes, and aliases that say which generation is served."""

import json
import re
from dataclasses import dataclass
from typing import Any

from ..indexer.manifest import Manifest
from ..scripture.errors import LibraryError
from ..scripture.progress import Notify
from .cluster import Cluster
from .errors import ClusterError
from .names import PARTS, Names

FORMAT = 1
"""Of the mappings and the packed rows. The manifest has a format of its own."""


@dataclass(frozen=True)
class Generation:
    id: str
    manifest: Manifest
    knn: bool
    blobs: dict[str, int]
    """How many pieces each group of the profile's arrays is stored in."""

    def to_document(self) -> dict[str, Any]:
        record = {"format": FORMAT, "manifest": self.manifest.to_json(), "knn": self.knn, "blobs": self.blobs}
        return {"level": "generation", "generation": self.id, "record": json.dumps(record)}

    @classmethod
    def from_document(cls, document: dict[str, Any]) -> "Generation":
        record = json.loads(document["record"])
        if record["format"] > FORMAT:
            raise LibraryError(
                f"The library {record.get('manifest', {}).get('name', '')!r} was pushed by a newer Versewise "
                f"(format {record['format']}; this one reads up to {FORMAT}). Upgrade Versewise."
            )
        return cls(document["generation"], Manifest.from_json(record["manifest"]), record["knn"], record["blobs"])


def generation_search(index: str, whole: bool = True) -> tuple[str, dict[str, Any]]:
    return index, {"query": {"ids": {"values": ["generation"]}}, "size": 1000, "_source": whole or ["generation"]}


def find_generation(cluster: Cluster, index: str) -> Generation | None:
    try:
        hits = cluster.search([generation_search(index)])[0]
    except ClusterError as error:
        if error.status == 404:
            return None
        raise
    return Generation.from_document(hits[0]["_source"]) if hits else None


def served_generation(cluster: Cluster, library: str) -> Generation:
    generation = find_generation(cluster, Names(cluster.connection.prefix, library).alias("figures"))
    if not generation:
        raise not_pushed(cluster, library)
    return generation


def not_pushed(cluster: Cluster, library: str) -> LibraryError:
    return LibraryError(
        f"OpenSearch at {cluster.connection} has no library {library!r} under the prefix "
        f"{cluster.connection.prefix!r}. Copy it there with `versewise opensearch push --library {library}`."
    )


def served_manifests(cluster: Cluster, notify: Notify) -> list[Manifest]:
    """Needs only the right to read."""
    documents = cluster.search([generation_search(f"{cluster.connection.prefix}.*.figures")])[0]
    manifests = []
    for name in sorted({json.loads(hit["_source"]["record"])["manifest"]["name"] for hit in documents}):
        try:
            served = find_generation(cluster, Names(cluster.connection.prefix, name).alias("figures"))
            manifests += [served.manifest] if served else []
        except LibraryError as error:
            notify(str(error))
    return manifests


@dataclass(frozen=True)
class Holdings:
    """The generations of one library that a cluster has."""

    indexes: dict[str, list[str]]
    served: str | None
    previous: str | None

    @property
    def leftovers(self) -> list[str]:
        return [generation for generation in self.indexes if generation not in (self.served, self.previous)]


def holdings_of(cluster: Cluster, names: Names) -> Holdings:
    indexes: dict[str, list[str]] = {}
    aliased: dict[str, str] = {}
    ours = re.compile(re.escape(names.alias("")) + rf"(\d+t\d+-[0-9a-f]+)\.(?:{'|'.join(PARTS)})")
    for index, entry in cluster.request("GET", f"/{names.alias('*')}/_alias", absent={}).items():
        if match := ours.fullmatch(index):
            indexes.setdefault(match[1], []).append(index)
            aliased |= dict.fromkeys(entry["aliases"], match[1])
    return Holdings(indexes, aliased.get(names.alias("figures")), aliased.get(names.alias("previous")))


def serve(cluster: Cluster, names: Names, generation: str, before: Holdings) -> None:
    """Moves all the aliases in one step. What was served becomes the previous generation."""

    def action(verb: str, of: str, part: str, alias: str) -> dict[str, Any]:
        return {verb: {"index": names.index(of, part), "alias": names.alias(alias)}}

    actions = [action("add", generation, part, part) for part in PARTS]
    if before.previous:
        actions.append(action("remove", before.previous, "figures", "previous"))
    if before.served:
        held = [part for part in PARTS if names.index(before.served, part) in before.indexes[before.served]]
        actions += [action("remove", before.served, part, part) for part in held]
        actions.append(action("add", before.served, "figures", "previous"))
    if not cluster.manage("POST", "/_aliases", {"actions": actions}).get("acknowledged"):
        raise ClusterError("Not every node confirmed the swap in time. See `versewise opensearch status`.")


def delete_indexes(cluster: Cluster, indexes: list[str]) -> None:
    for index in indexes:
        cluster.manage("DELETE", f"/{index}", absent=None)
