"""Who may ask: checks the host, the origin and the token of each request, and adds the headers that protect a reply."""

import hmac
import ipaddress
import re
from dataclasses import dataclass, field

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..scripture.errors import InputError
from .replies import RefusalError, refusal_reply

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"cross-origin-opener-policy", b"same-origin"),
]
_AUTHORITY = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::\d{1,5})?", re.ASCII)


@dataclass(frozen=True)
class Access:
    token: str = field(default="", repr=False)
    hosts: frozenset[str] = frozenset()
    """The names that the server goes by, beside those of loopback."""
    prefix: str = ""
    any_address: bool = False
    """Whether a client may name the server by any IP address. Only a name can be rebound by a stranger's DNS."""

    @classmethod
    def of(cls, host: str, allowed: list[str], token: str | None, prefix: str) -> "Access":
        """Checks the options of `serve`."""
        if token is not None and not re.fullmatch(r"[!-~]+", token):
            raise InputError("The token is empty, or holds a space or an accent. Use ASCII letters, digits and signs.")
        if not re.fullmatch(r"(/[\w~-][\w.~-]*)*", path := f"/{prefix.strip('/')}".rstrip("/"), re.ASCII):
            raise InputError(f"{prefix!r} can't be a path prefix. Write one such as /versewise.")
        names = [name.strip() for given in allowed for name in given.split(",") if name.strip()]
        if wrong := [name for name in names if not host_name(name)]:
            raise InputError(f"{wrong[0]!r} is not a host's name. Write one such as verses.example.org.")
        own = [] if is_loopback(host) or _address(host) else [host]
        return cls(token or "", frozenset(map(host_name, [*names, *own])), path, not is_loopback(host))

    def check_sender(self, headers: Headers) -> None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        name = host_name(host)
        if not (is_loopback(name) or name in self.hosts or (self.any_address and _address(name))):
            raise RefusalError(403, f"This server does not go by the name {host[:100]!r}. Start it with --allow-host.")
        if origin is not None:
            sender = origin.lower().partition("://")[2]
            # A proxy may put its own Host on a request, and leave the browser's Origin.
            if sender != host and host_name(sender) not in self.hosts:
                raise RefusalError(403, "A page of another site may not use this server. Open the server's own page.")

    def check_token(self, headers: Headers) -> None:
        scheme, _, given = headers.get("authorization", "").partition(" ")
        right = scheme.lower() == "bearer" and hmac.compare_digest(given.strip().encode(), self.token.encode())
        if self.token and not right:
            message = "The token is missing or wrong. Send it in the header `Authorization: Bearer TOKEN`."
            raise RefusalError(401, message, {"WWW-Authenticate": "Bearer"})


def host_name(authority: str) -> str:
    """The name in `name:port`, or nothing if that is not its form."""
    found = _AUTHORITY.fullmatch(authority.lower())
    return (found[1] or found[2]).rstrip(".") if found else ""


def is_loopback(name: str) -> bool:
    address = _address(name)
    return address.is_loopback if address else name == "localhost"


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


class Guard:
    """Stands before every route."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def protected(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", []), *_HEADERS]
            await send(message)

        app = self._app
        if scope["type"] == "http":
            try:
                self._access.check_sender(Headers(scope=scope))
            except RefusalError as refusal:
                app = refusal_reply(refusal)
        await app(scope, receive, protected)
