"""What the server refuses, and what it never keeps."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from starlette.datastructures import Headers

from versewise.api import InputError
from versewise.web import lanes
from versewise.web.guard import Access
from versewise.web.libraries import Libraries, Source
from versewise.web.questions import Question
from versewise.web.replies import RefusalError

HOPE = {"text": "hope", "top": 1}


def test_it_listens_on_loopback_alone(served):
    assert [each.laddr.ip for each in served.process.net_connections() if each.status == "LISTEN"] == ["127.0.0.1"]


@pytest.mark.parametrize("path", ["", "api/health", "nothing"])
def test_every_reply_has_the_policy_and_shares_nothing_with_other_sites(client, path):
    headers = client.get(path).headers
    assert {"default-src 'none'", "script-src 'self'"} <= set(headers["content-security-policy"].split("; "))
    assert headers["x-content-type-options"] == "nosniff"
    assert "access-control-allow-origin" not in headers


def test_another_host_or_origin_is_refused(client):
    def status(**headers):
        return client.post("api/recommend", json=HOPE, headers=headers).status_code

    assert status(Origin=client.url.rstrip("/")) == status(Host="localhost:1", Origin="http://localhost:1") == 200
    assert {status(Host=host) for host in ("other.example", "localhost.example", "192.0.2.1", "a@localhost")} == {403}
    assert {status(Origin=origin) for origin in ("https://other.example", "http://127.0.0.1:1", "null")} == {403}
    assert "--allow-host" in client.get("", headers={"Host": "other.example"}).json()["error"]


@pytest.mark.parametrize(
    ("route", "body", "status", "told"),
    [
        ("recommend", b"", 400, "not a JSON object"),
        ("recommend", b'{"text": "hope"', 400, "not a JSON object"),
        ("recommend", b'["hope"]', 400, "not a JSON object"),
        ("recommend", b'{"text": "\xff"}', 400, "UTF-8"),
        ("recommend", b'{"text": "\\ud83d"}', 400, "not a JSON object"),
        ("recommend", b"[" * 10_000, 400, "not a JSON object"),
        ("recommend", b"{}", 422, "`text`"),
        ("recommend", b'{"text": 3}', 422, "`text`"),
        ("recommend", b'{"text": "hope", "top": 0}', 422, "`top`"),
        ("recommend", b'{"text": "hope", "top": true}', 422, "`top`"),
        ("recommend", b'{"text": "hope", "surprise": NaN}', 422, "`surprise`"),
        ("recommend", b'{"text": "hope", "tpo": 3}', 422, "no such key"),
        ("recommend", b'{"text": " "}', 400, "empty"),
        ("recommend", b'{"text": "hope", "within": ["Pslams"]}', 400, "Did you mean Psalms"),
        ("recommend", b'{"text": "hope", "library": "../bible"}', 400, "no library named"),
        ("recommend", b'{"text": "%s"}' % (b"a" * 1_000_001), 413, "1,000,000 characters"),
        ("check", b" " * (5 << 20), 413, "4 MB"),
        ("show", b'{"reference": "Ruth 7:2"}', 400, "Ruth 7:2"),
        ("export", b'{"text": "a", "format": "exe"}', 422, "`format`"),
        ("open", b"words", 422, "`name`"),
        ("open?name=a.docx", b"PK\x03\x04 cut short", 400, "a.docx"),
        ("health", b"", 405, "GET"),
        ("nothing", b"", 404, "no such route"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_request_is_told_why(client, route, body, status, told):
    reply = client.post(f"api/{route}", data=body)
    assert (reply.status_code, told in reply.json()["error"]) == (status, True), reply.text


def test_a_body_of_unstated_length_is_limited_too(client):
    assert client.post("api/check", data=(b" " * (1 << 20) for _ in range(5))).status_code == 413


def test_no_route_reads_a_path_that_the_client_chose(client, served):
    own = served.folder / "private.txt"
    own.write_text("Words of the server's own.")
    assert {client.get(path).status_code for path in ("private.txt", "..%2fapp.py", "scripts/", str(own))} == {404}
    assert client.post("api/open", params={"name": str(own)}, data="My words.").json()["text"] == "My words."
    assert "server's own" not in client.post("api/recommend", json={"text": str(own), "explain": True}).text
    assert client.post("api/related", json={"reference": "John 3:16", "crossrefs": str(own)}).status_code == 422


def test_a_draft_is_neither_logged_nor_stored(client, served, home):
    def files():
        paths = (path for folder in (served.folder, home.folder) for path in folder.rglob("*") if path.is_file())
        return {(path, path.stat().st_mtime_ns) for path in paths}

    text, before = "My confession about forgiveness, which is private.", files()
    replies = [client.post(f"api/{route}", json={"text": text}) for route in ("recommend", "check", "export")]
    replies.append(client.post("api/open", params={"name": "confession.txt"}, data=text))
    assert [reply.status_code for reply in replies] == [200, 200, 422, 200]
    assert {reply.headers["cache-control"] for reply in replies} == {"no-store"}
    assert files() == before


def test_a_failure_is_logged_without_the_draft(serve, bible, capfd):
    libraries = Libraries(Source("bible"))
    libraries.get().recommend = lambda text, **_: {}[text]
    with serve(offered=libraries) as client:
        reply = client.post("api/recommend", json={"text": "my confession"})
        assert client.get("api/health").json()["status"] == "ok"
    logged = "".join(capfd.readouterr())
    assert (reply.status_code, "KeyError" in logged, "confession" in logged + reply.text) == (500, True, False)


def test_a_team_server_takes_a_token_hosts_and_a_prefix(serve):
    with serve(Access.of("127.0.0.1", ["Verses.example"], "s3cret", "tools/verses/")) as client:

        def status(**headers):
            return client.post("api/recommend", json=HOPE, headers=headers).status_code

        assert client.url.endswith("/tools/verses/")
        assert {status(), status(Authorization="Bearer s3cre"), status(Authorization="Bearer é")} == {401}
        assert client.get("api/libraries").status_code == 401
        assert client.get("api/health").ok and client.get("").ok
        assert client.get("openapi.json").json()["servers"] == [{"url": "/tools/verses"}]
        client.headers["Authorization"] = "Bearer s3cret"
        assert status() == status(Host="verses.example") == status(Origin="https://verses.example") == 200
        assert status(Host="other.example") == 403
        client.url = client.url.removesuffix("tools/verses/")
        assert status() == 404
        assert client.get("tools/verses", allow_redirects=False).headers["location"] == "/tools/verses/"


def test_a_server_that_listens_everywhere_goes_by_its_addresses_and_by_no_strangers_name():
    access = Access.of("0.0.0.0", [], None, "")
    access.check_sender(Headers({"host": "192.0.2.7:8316", "origin": "http://192.0.2.7:8316"}))
    with pytest.raises(RefusalError, match="--allow-host"):
        access.check_sender(Headers({"host": "other.example"}))


@pytest.mark.parametrize(
    ("hosts", "token", "prefix"),
    [(["https://a.example/"], None, ""), ([], "", ""), ([], "a b", ""), ([], None, "/../a")],
)
def test_a_bad_option_for_a_team_is_refused(hosts, token, prefix):
    with pytest.raises(InputError):
        Access.of("127.0.0.1", hosts, token, prefix)


def test_a_full_queue_refuses_and_a_request_that_was_given_up_costs_nothing(monkeypatch):
    monkeypatch.setattr(lanes, "_THREADS", 1)
    monkeypatch.setattr(lanes, "_MOST_QUICK", 2)
    opened, go = lanes.Lanes(None), threading.Event()

    async def left():
        return True

    async def three():
        tasks = [asyncio.create_task(opened.answer(lambda *_: go.wait(), Question(), False, left)) for _ in range(3)]
        await asyncio.wait(tasks[2:])
        go.set()
        return await asyncio.gather(*tasks, return_exceptions=True)

    # Playwright's loop may be running in this thread.
    with ThreadPoolExecutor(1) as thread:
        first, second, third = thread.submit(asyncio.run, three()).result()
    opened.close()
    assert (first, second.status, third.status) == (True, 408, 429)


def test_a_worker_that_dies_is_replaced(client, served):
    question = {"text": "Nothing is quoted here. " * 300}
    client.ask("check", **question)
    workers = [each for each in served.process.children() if "spawn_main" in " ".join(each.cmdline())]
    workers[0].kill()
    assert client.post("api/check", json=question).status_code == 503
    assert client.ask("check", **question)["findings"] == []
