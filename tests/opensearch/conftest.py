import json
import os
import shutil
import uuid
from contextlib import contextmanager

import pytest

from versewise import api

from environment import free_port, need, versewise


@contextmanager
def running(*options):
    tools = ("opensearch", "micromamba", "mamba", "conda")
    need(os.environ.get("OPENSEARCH_HOME") or any(map(shutil.which, tools)), "OpenSearch, or micromamba to get it")
    port = free_port()
    started = json.loads(versewise("opensearch", "up", "--port", port, "--json", *options).stdout)
    try:
        yield started["url"]
    finally:
        assert "Stopped" in versewise("opensearch", "down", "--port", port).stdout
        shutil.rmtree(started["folder"])


@pytest.fixture(scope="package")
def server():
    """A real OpenSearch without the k-NN plugin."""
    with running() as url:
        yield url


@pytest.fixture
def knn_server():
    with running("--knn") as url:
        yield url


@pytest.fixture(scope="package")
def served(server, talks):
    api.push_library("talks", opensearch=server, shards=2)
    return api.open_library("talks", opensearch=server)


@pytest.fixture
def cluster(server):
    """The server under a prefix of this test's own."""
    return api.Connection.of(server, prefix=f"t{uuid.uuid4().hex[:8]}")


@pytest.fixture(scope="package")
def versions(tmp_path_factory):
    """Two homes, each with a library named `same`, whose every verse says which of the two it is."""
    homes = []
    for version, count in (("first", 40), ("second", 60)):
        home = tmp_path_factory.mktemp(version)
        (home / "text.tsv").write_text("".join(f"Ps.{n}.1\t{version} psalm of hope w{n}\n" for n in range(1, count)))
        api.build_library("same", [home / "text.tsv"], encoder="none", home=home)
        homes.append(home)
    return homes
