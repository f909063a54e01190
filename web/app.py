"""Puts the page, the routes and the guard together as one ASGI application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from starlette import routing
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp

from .assets import read_assets
from .guard import Access, Guard
from .lanes import Lanes
from .libraries import Libraries
from .openapi import describe
from .reading import read_question
from .replies import RefusalError, answer_reply, refusal_reply
from .routes import ROUTES, Route


def create_app(libraries: Libraries, access: Access) -> ASGIApp:
    lanes = Lanes(libraries)

    async def ask(route: Route, request: Request) -> Response:
        try:
            if not route.public:
                access.check_token(request.headers)
            question = await read_question(request, route.question)
            long = question.size() > route.long_from
            return answer_reply(await lanes.answer(route.answer, question, long, request.is_disconnected))
        except Exception as error:  # left to the server, its message would be logged
            return refusal_reply(error)

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        yield
        lanes.close()

    def description(_: Request) -> Response:
        return answer_reply(describe(ROUTES, access))

    at = access.prefix
    routes = [routing.Route(at + route.path, partial(ask, route), methods=[route.method]) for route in ROUTES]
    routes += [routing.Route(at + path, description) for path in ("/openapi.json", "/api/openapi.json")]
    routes += [routing.Route(at + path, asset.reply) for path, asset in read_assets().items()]
    # The page's addresses are relative, so its own must end in a slash.
    routes += [routing.Route(path, lambda _: RedirectResponse(f"{at}/")) for path in ("/", at) if at]
    app = Starlette(routes=routes, lifespan=lifespan, exception_handlers={HTTPException: partial(_unrouted, at)})
    app.router.redirect_slashes = False
    return Guard(app, access)


def _unrouted(prefix: str, request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    headers = dict(error.headers or {})
    cause = f"This route takes {headers['Allow']}, not {request.method}" if headers else "There is no such route"
    return refusal_reply(RefusalError(error.status_code, f"{cause}. {prefix}/openapi.json lists them.", headers))
