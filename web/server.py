"""Finds a port, serves on it until it is stopped, and opens the browser."""

import errno
import os
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import uvicorn
from filelock import FileLock, Timeout

from ..api.home import Home
from ..scripture.errors import InputError
from .app import create_app
from .guard import Access, is_loopback
from .libraries import Libraries

_PORTS_TRIED = 50
_IDLE_SECONDS, _GRACE_SECONDS = 75, 2
# Windows answers for a reserved or exclusively held port that access is denied.
_TAKEN = (errno.EADDRINUSE, errno.EACCES) if sys.platform == "win32" else (errno.EADDRINUSE,)


def listen(host: str, port: int) -> socket.socket:
    """On loopback, the first free port from `port` on. A team's clients count on theirs, so that one must be free."""
    for each in range(port, min(port + (_PORTS_TRIED if is_loopback(host) else 1), 1 << 16)):
        try:
            listener = socket.create_server((host, each), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
        except OSError as error:
            if error.errno not in _TAKEN:
                cause = (error.strerror or str(error)).partition(" (while")[0]
                raise InputError(f"Can't listen on {host}, port {each}: {cause}. Check --host and --port.") from None
        else:
            # Connections inherit this. Without it, a reply's body waits 40 ms for its headers to be acknowledged.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise InputError(f"Port {port} is taken. Stop the program that has it, or choose another with --port.")


def page_address(host: str, port: int, access: Access) -> str:
    name = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://{f'[{name}]' if ':' in name else name}:{port}{access.prefix}/"


@contextmanager
def marked(port: int, plain: bool) -> Iterator[None]:
    """Lets `running_port` find a server that was started with no options. The system drops the mark if it dies."""
    with ExitStack() as held:
        if plain:
            with suppress(OSError):  # a read-only home can still be served from
                held.enter_context(FileLock(_mark(port), timeout=1))
        yield


def running_port(taken: Iterable[int]) -> int | None:
    """Which of these ports this user's own Versewise holds. No stranger's program is sent anything to find out."""
    for port in (port for port in taken if _mark(port).exists()):
        try:
            with FileLock(_mark(port), timeout=0):
                pass
        except OSError as error:
            if isinstance(error, Timeout):
                return port
    return None


def _mark(port: int) -> Path:
    return Home.find().folder / f"page-{port}.lock"


def open_browser(address: str) -> threading.Thread:
    """Without a desktop, Python would start a text browser in the terminal. A browser may not return for hours."""
    desktop = sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    opening = threading.Thread(target=lambda: desktop and webbrowser.open(address), daemon=True)
    opening.start()
    return opening


class Server(uvicorn.Server):
    """Calls `ready` once it answers. It keeps no log of requests."""

    def __init__(self, libraries: Libraries, access: Access, ready: Callable[[], None]) -> None:
        settings = uvicorn.Config(
            create_app(libraries, access),
            access_log=False,
            log_level="critical",
            server_header=False,
            proxy_headers=False,
            ws="none",
            timeout_keep_alive=_IDLE_SECONDS,
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        super().__init__(settings)
        self._ready = ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._ready()
