"""How to reach a cluster. A password goes no further than this object, and never into its text."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote

from ..scripture.errors import InputError
from ..scripture.files import missing_file

URL_VARIABLE = "VERSEWISE_OPENSEARCH"
USER_VARIABLE = "VERSEWISE_OPENSEARCH_USER"
PASSWORD_VARIABLE = "VERSEWISE_OPENSEARCH_PASSWORD"
CA_VARIABLE = "VERSEWISE_OPENSEARCH_CA"
PREFIX_VARIABLE = "VERSEWISE_OPENSEARCH_PREFIX"
TIMEOUT_VARIABLE = "VERSEWISE_OPENSEARCH_TIMEOUT"

_HOST = re.compile(r"(?:[\w.-]+|\[[0-9a-fA-F:]+\])(?::(\d{1,5}))?(?:/[\w./-]*)?")


@dataclass(frozen=True)
class Connection:
    hosts: tuple[str, ...]
    user: str | None = None
    password: str | None = field(default=None, repr=False)
    ca_file: Path | None = None
    prefix: str = "versewise"
    timeout: float = 10.0
    """Seconds to wait for the answer to a query."""

    @classmethod
    def of(
        cls,
        url: str,
        *,
        user: str | None = None,
        password: str | None = None,
        ca_file: str | Path | None = None,
        prefix: str | None = None,
        timeout: float | None = None,
    ) -> "Connection":
        """`url` may hold `user:password@`, and several hosts joined by commas. The environment fills in the rest."""
        hosts, url_user, url_password = parse_hosts(url)
        ca_file = ca_file or os.environ.get(CA_VARIABLE)
        if ca_file and not Path(ca_file).is_file():
            raise missing_file(Path(ca_file))
        prefix = prefix or os.environ.get(PREFIX_VARIABLE) or cls.prefix
        if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,63}", prefix):
            raise InputError(f"{prefix!r} can't begin an index's name. Use lower-case letters, digits, - and _.")
        return cls(
            hosts,
            user or url_user or os.environ.get(USER_VARIABLE),
            password or url_password or os.environ.get(PASSWORD_VARIABLE),
            Path(ca_file) if ca_file else None,
            prefix,
            timeout or _seconds(os.environ.get(TIMEOUT_VARIABLE)) or cls.timeout,
        )

    @classmethod
    def find(cls, url: str | None, ca_file: Path | None = None, prefix: str | None = None) -> "Connection | None":
        """From `url`, or without one from the environment. An empty `url` means no cluster."""
        url = os.environ.get(URL_VARIABLE) if url is None else url
        return cls.of(url, ca_file=ca_file, prefix=prefix) if url else None

    def __str__(self) -> str:
        return ",".join(self.hosts)


def parse_hosts(url: str) -> tuple[tuple[str, ...], str | None, str | None]:
    """The hosts, user and password. Not by urlsplit, which would take a password with / or # for a host."""
    hosts, user, password = [], None, None
    for part in re.split(r",\s*(?=https?://)", url.strip()):
        scheme = "https" if part.lower().startswith("https://") else "http"
        credentials, _, places = re.sub(r"(?i)^https?://", "", part).rpartition("@")
        if credentials:
            user, _, password = map(unquote, credentials.partition(":"))
        for place in places.split(","):
            host = _HOST.fullmatch(place.strip())
            if not host or int(host[1] or 0) > 65535 or "://" in credentials.partition(":")[0] + credentials[:8]:
                raise InputError("That is not a server's URL. Write it as https://user:password@host:9200.")
            hosts.append(f"{scheme}://{host[0].rstrip('/')}")
    return tuple(hosts), user, password or None


def _seconds(text: str | None) -> float | None:
    if text and not re.fullmatch(r"\d+(?:\.\d+)?", text):
        raise InputError(f"{TIMEOUT_VARIABLE} is {text!r}. Set it to a number of seconds, such as 30.")
    return float(text) if text else None
