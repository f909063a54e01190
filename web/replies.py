"""Turns an answer or an error into an HTTP reply. No reply is cached, and no word of a draft reaches a log."""

import json
import sys
import traceback
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from starlette.responses import Response

from ..scripture.errors import InputError, VersewiseError

_PRIVATE = {"Cache-Control": "no-store"}


class RefusalError(Exception):
    def __init__(self, status: int, message: str, headers: dict[str, str] | None = None) -> None:
        super().__init__(message)
        self.status, self.headers = status, headers or {}


@dataclass(frozen=True)
class Download:
    content: bytes
    name: str
    media_type: str


def answer_reply(answer: dict[str, Any] | Download) -> Response:
    if isinstance(answer, Download):
        # Percent-encoded whole (RFC 8187), so that nothing in a name can end the header.
        disposition = f"attachment; filename*=UTF-8''{quote(answer.name, safe='', errors='replace')}"
        return Response(answer.content, 200, _PRIVATE | {"Content-Disposition": disposition}, answer.media_type)
    return Response(json.dumps(answer), 200, _PRIVATE, "application/json")


def refusal_reply(error: Exception) -> Response:
    if not isinstance(error, RefusalError):
        error = _as_refusal(error)
    return Response(json.dumps({"error": str(error)}), error.status, _PRIVATE | error.headers, "application/json")


def _as_refusal(error: Exception) -> RefusalError:
    if isinstance(error, VersewiseError):
        return RefusalError(400 if isinstance(error, InputError) else 503, str(error))
    # An exception's message may quote the draft, so only its kind and its place are told.
    places = "".join(traceback.format_tb(error.__traceback__))
    sys.stderr.write(f"A request failed with {type(error).__name__}, at:\n{places}")
    return RefusalError(500, "The server failed on this request. Its terminal shows where; please report it.")
