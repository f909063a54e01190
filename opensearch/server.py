"""Runs a local OpenSearch on loopback, without Docker and without security."""

import contextlib
import hashlib
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import psutil
import requests
from filelock import FileLock

from ..scripture.progress import Progress, silent
from .errors import ClusterError
from .installation import Installation, add_knn_plugin, find_installation

DEFAULT_PORT = 9200
FORMAT = 1
_START_SECONDS, _STOP_SECONDS = 240, 30
# A laptop's disk is often more than 90% full, where OpenSearch would stop writing.
_WATERMARKS = {"low": "2gb", "high": "1gb", "flood_stage": "500mb"}


class LocalServer:
    """The server of one port. Its data outlives `down`."""

    def __init__(self, folder: Path, cache: Path, port: int = DEFAULT_PORT) -> None:
        self.port, self.url = port, f"http://127.0.0.1:{port}"
        self._folder, self._cache = folder, cache
        self._state = folder / f"{port}.json"

    @classmethod
    def running(cls, folder: Path, cache: Path) -> list["LocalServer"]:
        servers = [cls(folder, cache, int(state.stem)) for state in sorted(folder.glob("[0-9]*.json"))]
        return [server for server in servers if server.process()]

    @property
    def node(self) -> Path:
        """Holds its data, logs and configuration."""
        return _reachable(self._folder) / str(self.port)

    def process(self) -> psutil.Process | None:
        """A process number may have been given out again, so the process must also bear the node's name."""
        with contextlib.suppress(FileNotFoundError, ValueError, KeyError, psutil.Error):
            state = json.loads(self._state.read_bytes())
            process = psutil.Process(state["pid"])
            if f"-Enode.attr.versewise={state['token']}" in process.cmdline():
                return process
        return None

    def up(self, knn: bool = False, heap: str = "1g", progress: Progress = silent) -> bool:
        """Returns once it answers. False if it was running already."""
        started = self.start(knn, heap, progress=progress)
        try:
            self.wait(progress)
        except BaseException:
            if started:
                self.down()
            raise
        return started

    def start(
        self,
        knn: bool = False,
        heap: str = "1g",
        settings: Mapping[str, str] | None = None,
        progress: Progress = silent,
    ) -> bool:
        """`settings` take the place of single-node discovery, for a cluster of several local servers."""
        self._folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self._folder / "lock"):
            if self.process():
                return False
            _check_free(self.port)
            installation = find_installation(_reachable(self._cache), progress)
            self._lay_out(installation, knn, progress)
            token = uuid.uuid4().hex
            process = self._spawn(installation, heap, token, settings or {"discovery.type": "single-node"})
            self._state.write_text(json.dumps({"format": FORMAT, "pid": process.pid, "token": token}))
        return True

    def wait(self, progress: Progress = silent) -> None:
        deadline, log = time.monotonic() + _START_SECONDS, self.node / "logs" / "console.log"
        with requests.Session() as session:
            session.trust_env = False  # no proxy stands between us and loopback
            while time.monotonic() < deadline:
                progress("Starting OpenSearch", 0, 1)
                with contextlib.suppress(requests.RequestException):
                    if session.get(f"{self.url}/_cluster/health?wait_for_status=yellow&timeout=2s", timeout=10).ok:
                        return
                time.sleep(0.3)
                if not self.process():
                    lines = [line for line in log.read_text(errors="replace").splitlines() if "WARNING" not in line]
                    cause = next((line for line in lines if "rror" in line or "xception" in line), "no reason given")
                    raise ClusterError(f"OpenSearch stopped as it started ({cause.strip()[:200]}). See {log}.")
        raise ClusterError(f"OpenSearch was not ready in {_START_SECONDS} seconds. See {log}.")

    def down(self) -> bool:
        """False if it was not running."""
        process = self.process()
        if process:
            family = [process, *process.children(recursive=True)]
            for stop in (psutil.Process.terminate, psutil.Process.kill):
                for member in family:
                    with contextlib.suppress(psutil.NoSuchProcess):
                        stop(member)
                deadline = time.monotonic() + _STOP_SECONDS
                while (family := list(filter(_is_alive, family))) and time.monotonic() < deadline:
                    time.sleep(0.1)
        self._state.unlink(missing_ok=True)
        return process is not None

    def _lay_out(self, installation: Installation, knn: bool, progress: Progress) -> None:
        """The node gets a home of its own, so that an installed OpenSearch and its plugins are left as they are."""
        home = self.node / "home"
        knn = knn or (installation.home / "plugins" / "opensearch-knn").is_dir() or (self.node / "knn").exists()
        shutil.rmtree(home, ignore_errors=True)
        for name in ("bin", "lib", "modules", "agent"):
            if (installation.home / name).is_dir():
                shutil.copytree(installation.home / name, home / name, copy_function=_link_or_copy)
        writable = [home / "config", home / "logs", *(self.node / name for name in ("data", "logs", "tmp"))]
        for folder in (home / "plugins", *writable):
            folder.mkdir(parents=True, exist_ok=True)
        for name in ("jvm.options", "log4j2.properties"):
            text = (installation.config / name).read_text("utf-8")
            (home / "config" / name).write_text(text.replace("/var/log/opensearch", "logs"), "utf-8")
        (home / "config" / "opensearch.yml").touch()
        if knn:
            add_knn_plugin(installation, home / "plugins", self._cache / "downloads", progress)
            (self.node / "knn").touch()  # its indexes will need the plugin at every later start
        if account := _account():
            for path in (*writable, *(home / "config").iterdir()):
                shutil.chown(path, account["user"], account["group"])

    def _spawn(
        self, installation: Installation, heap: str, token: str, settings: Mapping[str, str]
    ) -> subprocess.Popen:
        home, account = self.node / "home", _account()
        options = {
            **{"network.host": "127.0.0.1", "http.port": self.port, "transport.port": "9300-9999"},
            **{"path.data": self.node / "data", "path.logs": self.node / "logs", "node.attr.versewise": token},
            **{f"cluster.routing.allocation.disk.watermark.{name}": size for name, size in _WATERMARKS.items()},
            **settings,
        }
        environment = os.environ | {
            **{"OPENSEARCH_HOME": str(home), "OPENSEARCH_PATH_CONF": str(home / "config")},
            **{"OPENSEARCH_TMPDIR": str(self.node / "tmp"), "OPENSEARCH_JAVA_OPTS": f"-Xms{heap} -Xmx{heap}"},
        }
        if java := installation.java:
            if account and not _is_public(java.parent):
                java = shutil.copytree(java, home / "jdk", copy_function=_link_or_copy, ignore_dangling_symlinks=True)
            environment["OPENSEARCH_JAVA_HOME"] = str(java)
        launcher = home / "bin" / ("opensearch.bat" if sys.platform == "win32" else "opensearch")
        with (self.node / "logs" / "console.log").open("wb") as log:
            return subprocess.Popen(
                [str(launcher), *(f"-E{name}={value}" for name, value in options.items())],
                **{"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log, "cwd": home, "env": environment},
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
                **account,
            )


def _check_free(port: int) -> None:
    if not 0 < port < 65536:
        raise ClusterError(f"{port} is not a port. Choose one from 1024 to 65535.")
    with socket.socket() as probe:
        if probe.connect_ex(("127.0.0.1", port)) == 0:
            raise ClusterError(f"Something else listens on port {port}. Stop it, or choose another with --port.")


def _is_alive(process: psutil.Process) -> bool:
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.is_running() and (process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1)
    return False


def _link_or_copy(source: str, target: str) -> None:
    try:
        os.link(Path(source).resolve(), target)
    except OSError:
        shutil.copy2(source, target)


def _account() -> dict[str, Any]:
    """OpenSearch refuses to run as root, so root runs it as `nobody`."""
    if sys.platform == "win32" or os.geteuid() != 0:
        return {}
    import pwd

    nobody = pwd.getpwnam("nobody")
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


def _is_public(folder: Path) -> bool:
    return all(not above.exists() or above.stat().st_mode & 0o001 for above in (folder, *folder.parents))


def _reachable(folder: Path) -> Path:
    """`folder`, unless `nobody` must get into it and can't, as under /root. Then a stand-in that root owns."""
    folder = folder.resolve()
    if not _account() or _is_public(folder):
        return folder
    lasting = Path("/var/tmp") if Path("/var/tmp").is_dir() else Path(tempfile.gettempdir())
    stand_in = lasting / f"versewise-{hashlib.sha256(bytes(folder)).hexdigest()[:12]}"
    stand_in.mkdir(mode=0o755, exist_ok=True)
    if stand_in.is_symlink() or stand_in.stat().st_uid != 0:
        raise ClusterError(f"{stand_in} belongs to another user. Remove it, or run this as an ordinary user.")
    return stand_in
