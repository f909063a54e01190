"""Reads a request into a question, or says what is wrong with it. A body stays in memory, and is never spooled."""

from typing import Any

from pydantic import ValidationError
from starlette.requests import ClientDisconnect, Request

from ..scripture.limits import MEGABYTE
from .questions import Question, Upload
from .replies import RefusalError

LARGEST_JSON, LARGEST_FILE = 4 * MEGABYTE, 32 * MEGABYTE
_MOST_FAULTS = 3


async def read_question(request: Request, kind: type[Question]) -> Question:
    try:
        if request.method != "POST":
            return kind.model_validate(dict(request.query_params), strict=False)
        if issubclass(kind, Upload):
            content = await _body(request, LARGEST_FILE)
            return kind.model_validate({**request.query_params, "content": content}, strict=False)
        return kind.model_validate_json((await _body(request, LARGEST_JSON)).removeprefix(b"\xef\xbb\xbf"))
    except ValidationError as error:
        raise _refusal(error.errors(include_input=False), kind) from None


async def _body(request: Request, limit: int) -> bytes:
    too_large = RefusalError(413, f"The request is over the limit of {limit // MEGABYTE} MB. Send it in parts.")
    # A client that waits to be told to go on can be spared the sending.
    if "expect" in request.headers and int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    body, size = bytearray(), 0
    try:
        # What is over the limit is read and dropped: a client that is cut off while it sends never sees the reason.
        async for chunk in request.stream():
            size += len(chunk)
            if size <= limit:
                body += chunk
            elif size > 8 * LARGEST_FILE:
                break
    except ClientDisconnect:
        raise RefusalError(400, "The request broke off before its end. Send it again.") from None
    if size > limit:
        raise too_large
    return bytes(body)


def _refusal(faults: list[Any], kind: type[Question]) -> RefusalError:
    first = faults[0]
    if not first["loc"]:
        return RefusalError(400, f"The body is not a JSON object in UTF-8. {first['msg']}.")
    if first["type"] == "string_too_long" and first["loc"] == ("text",):
        limit = first["ctx"]["max_length"]
        return RefusalError(413, f"The text is over the limit of {limit:,} characters. Send it in parts.")
    keys = ", ".join(kind.model_fields)
    told: dict[str, str] = {}
    for fault in faults:
        reason = f"no such key (there are: {keys})" if fault["type"] == "extra_forbidden" else fault["msg"]
        told.setdefault(str(fault["loc"][0])[:60], reason)
    return RefusalError(422, " ".join(f"`{key}`: {reason}." for key, reason in list(told.items())[:_MOST_FAULTS]))
