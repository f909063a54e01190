import json
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from versewise import api

from environment import command
from proxy import proxy

pytestmark = pytest.mark.slow


def versions_in(library):
    return {result.text.split()[0] for result in library.recommend("hope").results}


def push(cluster, home):
    return api.push_library("same", opensearch=cluster, home=home)


def held(cluster):
    return api.cluster_status("same", opensearch=cluster).libraries[0]


def through(url, cluster):
    return api.Connection.of(url, prefix=cluster.prefix)


def test_a_client_follows_pushes_a_rollback_and_a_removal(cluster, versions):
    first = push(cluster, versions[0])
    library = api.open_library("same", opensearch=cluster)
    with pytest.raises(api.LibraryError, match="no earlier push"):
        api.roll_back("same", opensearch=cluster)
    second = push(cluster, versions[1])
    assert (versions_in(library), library.manifest) == ({"second"}, second.manifest)
    api.roll_back("same", opensearch=cluster)
    assert library.show("Ps 1:1")[0].text.startswith("first")
    assert (held(cluster).generation, held(cluster).previous) == (first.id, second.id)

    for _ in range(2):  # the generation that the client pinned is deleted
        push(cluster, versions[1])
    assert versions_in(library) == {"second"}
    api.remove_pushed("same", opensearch=cluster)
    with pytest.raises(api.LibraryError, match="opensearch push --library same"):
        library.recommend("hope")
    assert api.cluster_status(opensearch=cluster).libraries == []


def test_pushes_under_load_fail_no_query_and_mix_none(cluster, versions):
    push(cluster, versions[0])
    library, done = api.open_library("same", opensearch=cluster), threading.Event()

    def ask():
        return [frozenset(versions_in(library)) for _ in range(5000) if not done.is_set()]

    with ThreadPoolExecutor(3) as pool:
        clients = [pool.submit(ask) for _ in range(3)]
        try:
            for number in range(1, 5):
                push(cluster, versions[number % 2])
        finally:
            done.set()
    assert {seen for client in clients for seen in client.result()} == {frozenset({"first"}), frozenset({"second"})}


def test_two_pushes_at_once_both_land(cluster, versions):
    with ThreadPoolExecutor(2) as pool:
        pushed = {each.id for each in pool.map(lambda home: push(cluster, home), versions)}
    status = held(cluster)
    assert ({status.generation, status.previous}, status.leftovers) == (pushed, [])


def test_a_killed_push_harms_nothing_and_the_next_clears_it(server, cluster, versions, monkeypatch):
    first = push(cluster, versions[0])
    monkeypatch.setenv("VERSEWISE_HOME", str(versions[1]))

    def kill_at_the_first_bulk(request, forward):
        if "_bulk" in request.path:
            pusher.kill()
        return forward()

    with proxy(server, kill_at_the_first_bulk) as url:
        pusher = subprocess.Popen(
            command("opensearch", "push", "-l", "same", "--opensearch", url, "--prefix", cluster.prefix)
        )
        assert pusher.wait() != 0
    assert (held(cluster).generation, len(held(cluster).leftovers)) == (first.id, 1)
    assert versions_in(api.open_library("same", opensearch=cluster)) == {"first"}
    push(cluster, versions[1])
    assert (held(cluster).previous, held(cluster).leftovers) == (first.id, [])


@pytest.mark.parametrize(("status", "message"), [(400, "no such luck"), (201, "documents of"), (429, None)])
def test_a_bulk_item_that_fails_is_lost_or_is_put_off(server, cluster, versions, status, message):
    first, meddled = push(cluster, versions[0]), []

    def drop_one(request, forward):
        if "_bulk" not in request.path or meddled:
            return forward()
        meddled.append(True)
        request.body = request.body.split(b"\n", 2)[2]
        item = {"status": status} | ({} if status == 201 else {"error": {"type": "x", "reason": "no such luck"}})
        return 200, {"errors": status != 201, "items": [{"index": item}, *forward()[1]["items"]]}

    with proxy(server, drop_one) as url:
        if message is None:
            assert push(through(url, cluster), versions[1]).id == held(cluster).generation
            return
        with pytest.raises(api.ClusterError, match=message):
            push(through(url, cluster), versions[1])
    assert (held(cluster).generation, held(cluster).leftovers) == (first.id, [])


def test_a_disk_block_is_named_and_removal_still_works(server, cluster, versions):
    push(cluster, versions[0])
    requests.put(f"{server}/{cluster.prefix}.*/_settings", json={"index.blocks.read_only_allow_delete": True})
    with pytest.raises(api.ClusterError, match="disk is past its watermark"):
        push(cluster, versions[1])
    api.remove_pushed("same", opensearch=cluster)
    assert api.list_libraries(opensearch=cluster) == []


def test_a_library_from_a_newer_version(server, cluster, versions):
    pushed = push(cluster, versions[0]).to_document()
    pushed["record"] = json.dumps(json.loads(pushed["record"]) | {"format": 99})
    requests.put(f"{server}/{cluster.prefix}.same.figures/_doc/generation?refresh=true", json=pushed).raise_for_status()
    with pytest.raises(api.LibraryError, match="newer Versewise"):
        api.open_library("same", opensearch=cluster)
