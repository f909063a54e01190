"""The page's files. They are read once, at the start, so a request only ever picks one from a table."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

# Not from `mimetypes`, which on Windows takes whatever the registry says of `.js`.
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
    ".txt": "text/plain",
}


@dataclass(frozen=True)
class Asset:
    content: bytes
    media_type: str
    tag: str

    async def reply(self, request: Request) -> Response:
        """A browser asks each time whether its copy is current, so an upgrade never mixes old and new scripts."""
        headers = {"ETag": self.tag, "Cache-Control": "no-cache"}
        if request.headers.get("if-none-match") == self.tag:
            return Response(None, 304, headers)
        return Response(self.content, 200, headers, self.media_type)


def read_assets() -> dict[str, Asset]:
    """By the path that each is served at."""
    folder, assets = Path(__file__).with_name("page"), {}
    for path in sorted(folder.rglob("*")):
        if path.suffix in _MEDIA_TYPES:
            content, name = path.read_bytes(), path.relative_to(folder).as_posix().removesuffix("index.html")
            assets[f"/{name}"] = Asset(content, _MEDIA_TYPES[path.suffix], f'"{hashlib.sha256(content).hexdigest()}"')
    return assets
