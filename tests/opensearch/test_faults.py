import base64
import importlib.util
import logging
import ssl
import threading
from pathlib import Path

import pytest

from versewise import api
from versewise.opensearch.installation import _USUAL_HOMES

from environment import files_of, free_port, need, refused, serving, versewise
from proxy import proxy

PASSWORD = "p@ss/w,rd#1"


def test_a_url_with_several_hosts_and_an_awkward_password():
    connection = api.Connection.of(f"https://ann:{PASSWORD}@a:9200,b:9201/search/, https://c")
    assert connection.hosts == ("https://a:9200", "https://b:9201/search", "https://c")
    assert (connection.user, connection.password) == ("ann", PASSWORD)
    assert PASSWORD not in f"{connection} {connection!r}"
    assert "secret" not in refused("libraries", "--opensearch", "https://ann:secret@no host")


def test_a_server_that_is_down():
    said = refused("recommend", "hope", "--opensearch", f"http://ann:secret@127.0.0.1:{free_port()}")
    assert ("Can't reach OpenSearch" in said, "secret" in said) == (True, False)


def test_a_server_that_is_slow_or_is_something_else(tmp_path):
    never = threading.Event()
    with proxy("", lambda *_: never.wait(30)) as url, pytest.raises(api.ClusterError, match=r"did not answer in 0\.2"):
        api.open_library(opensearch=api.Connection.of(url, timeout=0.2))
    never.set()
    with serving(files_of(tmp_path)) as url, pytest.raises(api.ClusterError, match="not OpenSearch"):
        api.cluster_status(opensearch=url)


def test_up_says_what_to_install(tmp_path):
    variables = {"PATH": tmp_path, "OPENSEARCH_HOME": "", "VERSEWISE_HOME": tmp_path, "VERSEWISE_CACHE": tmp_path}
    need(not any(Path(home).is_dir() for home in _USUAL_HOMES), "a machine without OpenSearch")
    assert "Install micromamba" in refused("opensearch", "up", "--port", free_port(), **variables)


@pytest.mark.slow
def test_up_twice_and_on_a_busy_port(server, tmp_path):
    port = server.rpartition(":")[2]
    assert "already running" in versewise("opensearch", "up", "--port", port).stdout
    assert "--port" in refused("opensearch", "up", "--port", port, VERSEWISE_HOME=tmp_path)


@pytest.mark.slow
def test_tls_and_basic_authentication(served, server, tmp_path, caplog):
    need(importlib.util.find_spec("trustme"), "the extra `dev`")
    import trustme

    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    expected = "Basic " + base64.b64encode(f"ann:{PASSWORD}".encode()).decode()

    def guard(request, forward):
        return forward() if request.headers["Authorization"] == expected else (401, {"error": "Unauthorized"})

    caplog.set_level(logging.DEBUG)
    with proxy(server, guard, context) as url:
        trusted = api.Connection.of(url.replace("//", f"//ann:{PASSWORD}@"), ca_file=tmp_path / "ca.pem")
        assert api.open_library("talks", opensearch=trusted).recommend("lilies").results
        asked = ["show", "Phil 4:13", "-l", "talks", "--opensearch", url.replace("//", "//ann:wrong-one@")]
        assert "--ca-file" in refused(*asked)
        said = refused(*asked, "--ca-file", tmp_path / "ca.pem")
    assert ("refused the credentials" in said, "wrong-one" in said) == (True, False)
    assert PASSWORD not in caplog.text


@pytest.mark.slow
def test_a_dead_host_is_passed_over(served, server):
    library = api.open_library("talks", opensearch=f"http://127.0.0.1:{free_port()},{server}")
    assert all(library.recommend("lilies").results for _ in range(4))


@pytest.mark.slow
def test_a_429_is_tried_again(served, server):
    refusals = iter([True, True, False, True, False])
    busy = 429, {"error": {"type": "rejected_execution_exception", "reason": "busy"}}
    with proxy(server, lambda request, forward: busy if next(refusals, False) else forward()) as url:
        assert api.open_library("talks", opensearch=url).recommend("lilies").results
    with proxy(server, lambda *_: busy) as url, pytest.raises(api.ClusterError, match="overloaded"):
        api.open_library("talks", opensearch=url)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "message"),
    [({"timed_out": True}, "timed out"), ({"_shards": {"total": 2, "successful": 1, "failed": 1}}, "shards failed")],
)
def test_a_partial_answer_is_no_answer(served, server, fault, message):
    def spoil(request, forward):
        status, reply = forward()
        reply["responses"][0] |= fault if b"rank_feature" in request.body else {}
        return status, reply

    with proxy(server, spoil) as url, pytest.raises(api.ClusterError, match=message):
        api.open_library("talks", opensearch=url).recommend("lilies")
