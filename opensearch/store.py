"""The OpenSearch store. It pins the indexes of one generation, so that no answer mixes two pushes."""

import base64
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from ..indexer.archive import read_archive
from ..indexer.profile import Profile
from ..indexer.store import Books, Hits, ReplacedError, Voter
from ..indexer.views import VIEWS, VOTER_LEVELS, Level, SparseVector, Vector
from ..scripture.canon import label
from .cluster import Cluster
from .errors import ClusterError
from .generations import Generation, generation_search, served_generation
from .names import PART_OF_LEVEL, Names
from .packing import unpack_entries
from .queries import MOST_HITS, citing_body, nearest_body, packed_body, rows_body, scores_body

_Hit = dict[str, Any]
_Search = tuple[str, dict[str, Any]]
"""A part of a generation, and a body."""

_SEARCHES_AT_ONCE, _OPENINGS = 32, 5
_VOTER_FIELDS = ["title", "source", "author", "year", "text"]


def open_store(cluster: Cluster, library: str) -> "OpenSearchStore":
    for _ in range(_OPENINGS):
        try:
            return OpenSearchStore(cluster, served_generation(cluster, library))
        except ReplacedError:
            continue
    return OpenSearchStore(cluster, served_generation(cluster, library))


class OpenSearchStore:
    def __init__(self, cluster: Cluster, generation: Generation, follow: bool = True) -> None:
        """With `follow`, each round trip also checks that the generation is still the one served."""
        self.cluster, self.generation, self._follow = cluster, generation, follow
        self._names = Names(cluster.connection.prefix, generation.manifest.name)
        arrays = _RemoteArrays(self._read_group)
        arrays.load("profile", "ranker")
        self.profile = Profile(generation.manifest, arrays)

    def search(self, vectors: Mapping[str, Vector], books: Books = None) -> "OpenSearchSearch":
        return OpenSearchSearch(self, vectors, books)

    def nearest_each(self, view: str, vectors: Sequence[Vector], count: int, books: Books = None) -> list[Hits]:
        searches = [("verses", nearest_body(view, vector, count, books, self.generation.knn)) for vector in vectors]
        batches = (searches[at : at + _SEARCHES_AT_ONCE] for at in range(0, len(searches), _SEARCHES_AT_ONCE))
        return [_hits(found, "verses") for batch in batches for found in self.send(batch)]

    def texts(self, rows: Sequence[int]) -> list[dict[str, str]]:
        fields = {f"text.{name}": name for name in self.generation.manifest.translations}
        hits = self.fetch({"verses": rows}, lambda level, some: rows_body(level, some) | {"stored_fields": [*fields]})
        return [{n: hit["fields"][f][0] for f, n in fields.items() if f in hit["fields"]} for hit in hits["verses"]]

    def citing(self, level: Level, rows: Sequence[int]) -> Hits:
        labels = [label(self.profile.canon.ids[row]) for row in rows]
        hits = self.send([(PART_OF_LEVEL[level], citing_body(level, labels))])[0]
        entries = (unpack_entries(hit["fields"]["cites"][0]) for hit in hits)
        weights = np.array([weights[np.isin(verses, rows)].sum(dtype=float) for verses, weights in entries], np.float32)
        order = np.argsort(-weights, kind="stable")
        return Hits(np.array([hit["sort"][0] for hit in hits], dtype=np.int64)[order], weights[order])

    def voters(self, level: Level, rows: Sequence[int]) -> list[Voter]:
        hits = self.fetch({level: rows}, lambda level, some: rows_body(level, some) | {"_source": _VOTER_FIELDS})
        return [Voter(**hit["_source"]) for hit in hits[level]]

    def fetch(
        self, rows: Mapping[str, Sequence[int]], body: Callable[[str, list[int]], dict[str, Any]]
    ) -> dict[str, list[_Hit]]:
        """A hit for each of the rows of each level, in their order, in one round trip."""
        pages = [
            (level, distinct[at : at + MOST_HITS])
            for level, distinct in ((level, sorted(set(map(int, wanted)))) for level, wanted in rows.items())
            for at in range(0, len(distinct), MOST_HITS)
        ]
        replies = self.send([(PART_OF_LEVEL[level], body(level, page)) for level, page in pages])
        found = {(level, hit["sort"][0]): hit for (level, _), hits in zip(pages, replies, strict=True) for hit in hits}
        if len(found) != sum(len(page) for _, page in pages):
            raise self._incomplete()
        return {level: [found[level, row] for row in wanted] for level, wanted in rows.items()}

    def send(self, searches: Sequence[_Search]) -> list[list[_Hit]]:
        if not searches:
            return []
        pinned = [(self._names.index(self.generation.id, part), body) for part, body in searches]
        if not self._follow:
            return self.cluster.search(pinned)
        try:
            *replies, served = self.cluster.search([*pinned, generation_search(self._names.alias("figures"), False)])
        except ClusterError as error:
            # Two pushes since the last query take the pinned indexes away. No status means no answer at all.
            if error.status in (0, 401, 403, 408, 429):
                raise
            if served_generation(self.cluster, self._names.library).id == self.generation.id:
                raise self._incomplete() if error.status == 404 else error from None
            replies, served = [], []
        if [hit["_source"]["generation"] for hit in served] != [self.generation.id]:
            raise ReplacedError(f"A push replaced the library {self._names.library!r} meanwhile. Run this again.")
        return replies

    def _read_group(self, group: str) -> dict[str, np.ndarray]:
        ids = [f"{group}-{piece}" for piece in range(self.generation.blobs[group])]
        hits = self.send([("figures", {"query": {"ids": {"values": ids}}, "size": len(ids), "sort": ["row"]})])[0]
        if len(hits) != len(ids):
            raise self._incomplete()
        return read_archive(b"".join(base64.b64decode(hit["_source"]["blob"]) for hit in hits))

    def _incomplete(self) -> ClusterError:
        return ClusterError(f"Part of the library {self._names.library!r} is missing from OpenSearch. Push it again.")


class OpenSearchSearch:
    def __init__(self, store: OpenSearchStore, vectors: Mapping[str, Vector], books: Books) -> None:
        self._store, self._vectors, self._books = store, vectors, books

    def nearest(self, counts: Mapping[str, int]) -> dict[str, Hits]:
        knn = self._store.generation.knn
        searches = [
            (PART_OF_LEVEL[VIEWS[view].level], nearest_body(view, self._vector(view), count, self._books, knn))
            for view, count in counts.items()
        ]
        replies = zip(counts, self._store.send(searches), strict=True)
        return {view: _hits(found, VIEWS[view].level) for view, found in replies}

    def score(self, rows: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
        views: dict[str, dict[str, Vector]] = {}
        for view in rows:
            views.setdefault(VIEWS[view].level, {})[view] = self._vector(view)
        wanted = {level: np.unique(np.concatenate([rows[view] for view in each])) for level, each in views.items()}
        lists = {level: distinct.tolist() for level, distinct in wanted.items()}
        scores = {}
        for level, hits in self._store.fetch(lists, lambda level, some: scores_body(level, some, views[level])).items():
            table = np.array([hit["fields"]["scores"] for hit in hits], np.float32).reshape(-1, len(views[level]))
            for column, view in enumerate(views[level]):
                scores[view] = table[np.searchsorted(wanted[level], rows[view]), column]
        return {view: scores[view] for view in rows}

    def shared_terms(self, view: str, rows: np.ndarray) -> list[dict[int, float]]:
        vector = self._vector(view)
        assert isinstance(vector, SparseVector)
        asked = set(vector.keys.tolist())
        hits = self._store.fetch({"verses": rows.tolist()}, lambda level, some: packed_body(level, some, view))[
            "verses"
        ]
        entries = (unpack_entries(hit.get("fields", {}).get(f"packed_{view}", [""])[0]) for hit in hits)
        return [
            {k: w for k, w in zip(keys.tolist(), weights.tolist(), strict=True) if k in asked}
            for keys, weights in entries
        ]

    def _vector(self, view: str) -> Vector:
        return self._vectors[VIEWS[view].space]


def _hits(found: list[_Hit], level: Level) -> Hits:
    found = [hit for hit in found if hit["sort"][0] > 0]
    rows = np.array([hit["sort"][1] for hit in found], dtype=np.int64)
    scores = np.array([hit["sort"][0] for hit in found], dtype=np.float32)
    return Hits(
        rows, scores, [unpack_entries(hit["fields"]["cites"][0]) for hit in found] if level in VOTER_LEVELS else ()
    )


class _RemoteArrays(Mapping[str, np.ndarray]):
    """A profile's arrays. A group that few queries need is fetched when one first does."""

    def __init__(self, read_group: Callable[[str], dict[str, np.ndarray]]) -> None:
        self._read_group = read_group
        self._groups: dict[str, dict[str, np.ndarray]] = {}

    def load(self, *groups: str) -> None:
        self._groups |= {group: self._read_group(group) for group in groups if group not in self._groups}

    def __getitem__(self, name: str) -> np.ndarray:
        group = name.partition(".")[0]
        if group not in self._groups:
            self.load(group)
        return self._groups[group][name]

    def __iter__(self) -> Iterator[str]:
        return (name for arrays in self._groups.values() for name in arrays)

    def __len__(self) -> int:
        return sum(map(len, self._groups.values()))
