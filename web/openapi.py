"""Describes the routes in OpenAPI 3.1, from the same types that check a request and make an answer."""

from collections.abc import Sequence
from importlib.metadata import version
from typing import Any

from pydantic import TypeAdapter

from .guard import Access
from .questions import Upload
from .replies import Download
from .routes import Route

_BYTES = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
_ERROR = {"type": "object", "required": ["error"], "properties": {"error": {"type": "string"}}}
_REFUSAL = {
    "description": "The cause, and the way out.",
    "content": {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}},
}


def describe(routes: Sequence[Route], access: Access) -> dict[str, Any]:
    kinds = {route.question for route in routes if _takes_json(route)} | {route.gives for route in routes} - {Download}
    found, shared = TypeAdapter.json_schemas(
        [(kind, "validation", TypeAdapter(kind)) for kind in kinds], ref_template="#/components/schemas/{model}"
    )
    contents = {kind: {"application/json": {"schema": schema}} for (kind, _), schema in found.items()}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Versewise", "version": version("versewise"), "summary": "Finds the scripture that fits."},
        "servers": [{"url": access.prefix or "/"}],
        "security": [{"token": []}] if access.token else [],
        "paths": {route.path: {route.method.lower(): _operation(route, contents)} for route in routes},
        "components": {
            "schemas": shared["$defs"] | {"Error": _ERROR},
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _takes_json(route: Route) -> bool:
    return route.method == "POST" and not issubclass(route.question, Upload)


def _operation(route: Route, contents: dict[Any, Any]) -> dict[str, Any]:
    answer = {"description": "The answer.", "content": contents.get(route.gives, _BYTES)}
    operation: dict[str, Any] = {
        "operationId": route.answer.__name__,
        "summary": route.answer.__doc__,
        "responses": {"200": answer, "4XX": _REFUSAL, "5XX": _REFUSAL},
    }
    if route.method == "POST":
        operation["requestBody"] = {"required": True, "content": contents.get(route.question, _BYTES)}
    if not _takes_json(route):
        schema = route.question.model_json_schema()
        operation["parameters"] = [
            {"name": name, "in": "query", "required": name in schema.get("required", []), "schema": kind}
            for name, kind in schema["properties"].items()
            if name != "content"
        ]
    return operation | ({"security": []} if route.public else {})
