"""`serve`, the launchers and Compose."""

import json
import os
import shutil
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
import typer
from typer.testing import CliRunner

from versewise.api import InputError
from versewise.cli import serve as cli
from versewise.web import server

from environment import ROOT, need


def test_serve_moves_on_from_a_taken_port_and_opens_the_browser(served, client):
    assert urlsplit(served.url).port > served.taken_port
    assert f"Port {served.taken_port} is taken" in (served.folder / "errors").read_text()
    assert "<title>Versewise</title>" in client.get("").text
    for child in served.process.children():
        if "opened" in " ".join(child.cmdline()):
            child.wait(30)
    assert (served.folder / "opened").read_text() == served.url


def test_a_second_start_leads_to_the_first_server_and_so_to_its_drafts(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as first:
        port = first.getsockname()[1]
        monkeypatch.setattr(cli, "DEFAULT_PORT", port)
        with server.marked(port, plain=True):
            done = CliRunner().invoke(cli.app, ["--no-browser"])
        assert (done.exit_code, done.stdout) == (0, f"Versewise is already running at http://127.0.0.1:{port}/\n")
        assert server.running_port([port]) is None


def test_a_teams_port_is_never_changed(monkeypatch):
    monkeypatch.setattr(server, "is_loopback", lambda _: False)
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(InputError, match=r"is taken.*--port"):
        server.listen("127.0.0.1", taken.getsockname()[1])


def test_the_mac_launcher_runs_serve_from_its_own_folder(tmp_path):
    need(sys.platform != "win32" and shutil.which("python3"), "a shell, and python3")
    folder = tmp_path / "My Apps"
    folder.mkdir()
    launcher = shutil.copy(ROOT / "Versewise.command", folder)
    (folder / "run").write_text("import sys; print(sys.argv[1:]); sys.exit(len(sys.argv) - 2)")
    assert subprocess.check_output([launcher], cwd=tmp_path, text=True) == "['serve']\n"
    failed = subprocess.run([launcher, "--wrong"], input="\n", capture_output=True, text=True)
    assert (failed.returncode, "Press Return" in failed.stdout) == (1, True)


def test_compose_starts_the_page_with_options_that_serve_has():
    compose = shutil.which("docker-compose")
    need(compose, "docker-compose")
    variables = {name: value for name, value in os.environ.items() if not name.startswith("VERSEWISE")}
    config = subprocess.check_output([compose, "config", "--format", "json"], cwd=ROOT, env=variables)
    page = json.loads(config)["services"]["page"]
    name, *arguments = page["command"]
    given = typer.main.get_command(cli.app).make_context(name, arguments).params
    assert (name, given["host"], given["browser"], given["port"]) == ("serve", "0.0.0.0", False, None)
    assert [(port["host_ip"], port["target"]) for port in page["ports"]] == [("127.0.0.1", cli.DEFAULT_PORT)]
    assert page["healthcheck"]["test"][-1] == f"http://127.0.0.1:{cli.DEFAULT_PORT}/api/health"
