"""One `versewise serve` and one Chromium for all these tests. Servers with other options run in a thread."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil
import pytest
import requests
from playwright.sync_api import expect, sync_playwright

from versewise.api.word_study import drop_tags, tag_store
from versewise.indexer.strongs.tags import SourceWord, Span
from versewise.web.guard import Access
from versewise.web.libraries import Libraries, Source
from versewise.web.server import Server, listen

from environment import command, need

QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
QUIET += ["--disable-component-update", "--disable-sync", "--disable-software-rasterizer"]
expect.set_options(timeout=30_000)


class Client(requests.Session):
    def __init__(self, url):
        super().__init__()
        self.url, self.trust_env = url, False

    def request(self, method, url, **options):
        return super().request(method, self.url + url, **{"timeout": 120} | options)

    def ask(self, route, **question):
        reply = self.post(f"api/{route}", json=question)
        assert reply.status_code == 200, reply.text
        return reply.json()


@dataclass
class Served:
    url: str
    process: psutil.Popen
    taken_port: int
    folder: Path
    """Its working and temporary folder. `errors` is its standard error, and `opened` what the browser was given."""


@pytest.fixture(scope="package")
def served(bible, tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    browser = f"\"{sys.executable}\" -c \"import sys; open('opened', 'w').write(sys.argv[1])\" %s"
    variables = os.environ | {"BROWSER": browser, "TMPDIR": str(folder)}
    with socket.create_server(("127.0.0.1", 0)) as taken, (folder / "errors").open("w") as errors:
        port = taken.getsockname()[1]
        streams = {"stdout": subprocess.PIPE, "stderr": errors, "text": True}
        with psutil.Popen(command("serve", "--port", port), cwd=folder, env=variables, **streams) as process:
            try:
                line = process.stdout.readline()
                assert "ready at http" in line, (folder / "errors").read_text()
                yield Served(line.split()[-1], process, port, folder)
                process.send_signal(signal.SIGINT)
                # Its workers share its output, so this returns only when they too have ended.
                assert (process.communicate(timeout=60)[0], process.returncode) == ("", 0)
            finally:
                if process.poll() is None:
                    process.kill()
    assert "Traceback" not in (folder / "errors").read_text()


@pytest.fixture
def client(served):
    with Client(served.url) as opened:
        yield opened


@pytest.fixture
def tagged(home):
    words = [SourceWord("ἐδάκρυσεν", "G1145"), SourceWord("ὁ", "G3588"), SourceWord("Ἰησοῦς", "G2424")]
    spans = [Span("Jesus", ("G2424",), (1.0,), (2,)), Span(" "), Span("wept", ("G1145",), (1.0,), (0,)), Span(".")]
    tag_store(home, "bible").keep("kjv", {"John.11.35": spans}, {"John.11.35": words}, {})
    yield
    drop_tags(home, "bible")


@pytest.fixture(scope="package")
def libraries(bible):
    return Libraries(Source("bible"))


@pytest.fixture
def serve(libraries):
    @contextmanager
    def serving(access=None, port=0, offered=libraries):
        access, ready = access or Access(), threading.Event()
        with listen("127.0.0.1", port) as listener:
            url = f"http://127.0.0.1:{listener.getsockname()[1]}{access.prefix}/"
            server = Server(offered, access, ready.set)
            thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
            thread.start()
            assert ready.wait(30)
            try:
                with Client(url) as opened:
                    yield opened
            finally:
                server.should_exit = True
                thread.join()

    return serving


@pytest.fixture(scope="package")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    need(path, "Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="package")
def profile(browser):
    """Shared, since a new one costs a second."""
    context = browser.new_context(reduced_motion="reduce", permissions=["clipboard-read", "clipboard-write"])
    return context, context.new_page()


@pytest.fixture
def page(profile, served):
    """A first visit. The test fails if a script fails, the policy blocks anything, or another host is asked."""
    (context, tab), faults = profile, []
    listeners = {
        "weberror": lambda event: faults.append(event.error.stack),
        "console": lambda line: "Content Security" in line.text and faults.append(line.text),
        "request": lambda request: "//127.0.0.1:" in request.url[:22] or faults.append(request.url),
        "dialog": lambda dialog: dialog.accept(),
    }
    for event, listener in listeners.items():
        context.on(event, listener)
    tab.set_viewport_size({"width": 900, "height": 600})
    tab.goto(served.url)
    expect(tab.locator("#translation")).to_have_value("web")  # the library has come
    yield tab
    tab.unroute_all(behavior="ignoreErrors")
    for other in context.pages[1:]:
        other.close()
    if tab.url != served.url:
        tab.goto(served.url + "icon.svg")
    tab.evaluate("localStorage.clear(), sessionStorage.clear()")
    for event, listener in listeners.items():
        context.remove_listener(event, listener)
    assert faults == []
