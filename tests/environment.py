"""What the tests need from the machine, and how they run the command."""

import http.server
import os
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
SHARED = ROOT.parent / "shared"
IN_CI = os.environ.get("CI", "").lower() == "true"


def need(present, what):
    if not present:
        pytest.skip(f"needs {what}")


def shared(path):
    need((SHARED / path).exists(), "../shared")
    return SHARED / path


def cases(name):
    return [line.split("\t") for line in shared(f"cases/{name}.tsv").read_text("utf-8").splitlines()[1:]]


def command(*arguments):
    return [sys.executable, "-P", "-m", "versewise.cli", *map(str, arguments)]


def versewise(*arguments, stdin="", check=True, **variables):
    done = subprocess.run(
        command(*arguments),
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {name: str(value) for name, value in variables.items()},
    )
    assert "Traceback" not in done.stderr, done.stderr
    assert not check or done.returncode == 0, done.stderr
    return done


def refused(*arguments, **options):
    """The message of a command that must fail."""
    done = versewise(*arguments, check=False, **options)
    assert done.returncode != 0
    assert done.stdout == ""
    return done.stderr


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serving(handler, tls=None):
    """An HTTP server on loopback. Yields its URL."""
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
    server.handle_error = lambda *_: None
    if tls:
        server.socket = tls.wrap_socket(server.socket, server_side=True)
    threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    try:
        yield f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}"
    finally:
        server.shutdown()
        server.server_close()


def files_of(folder):
    class Handler(http.server.SimpleHTTPRequestHandler):
        def __init__(self, *arguments):
            super().__init__(*arguments, directory=str(folder))

        def log_message(self, *_):
            pass

    return Handler
