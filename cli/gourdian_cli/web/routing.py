"""Routes are plain functions, run off the event loop, whose input has been read within the limits."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from gourdian import GourdianError
from gourdian.formats import MAX_TEXT_BYTES, Section
from gourdian_cli.web.site import Site

MAX_JSON_BYTES = 32_000


@dataclass(frozen=True)
class Call:
    site: Site
    name: str  # of the game in the path, if there is one
    values: Mapping[str, Any]  # of the JSON body, or of the query
    upload: bytes = b""

    @property
    def keys(self) -> Section:
        return Section(self.values, "the request", GourdianError)

    def optional_integer(self, key: str, low: int, high: int) -> int | None:
        return self.keys.integer(key, low, high) if key in self.keys else None


Handler = Callable[[Call], Response | Mapping[str, object]]


def get(path: str, handler: Handler) -> Route:
    async def endpoint(request: Request) -> Response:
        return await _answer(handler, request, request.query_params)

    return Route(path, endpoint)


def post(path: str, handler: Handler) -> Route:
    async def endpoint(request: Request) -> Response:
        return await _answer(handler, request, _json_object(await _body(request, MAX_JSON_BYTES)))

    return Route(path, endpoint, methods=["POST"])


def post_file(path: str, handler: Handler) -> Route:
    async def endpoint(request: Request) -> Response:
        return await _answer(handler, request, request.query_params, await _body(request, MAX_TEXT_BYTES))

    return Route(path, endpoint, methods=["POST"])


async def _answer(
    handler: Handler, request: Request, values: Mapping[str, Any], upload: bytes = b""
) -> Response:
    call = Call(request.app.state.site, request.path_params.get("name", ""), values, upload)
    answer = await run_in_threadpool(handler, call)
    return answer if isinstance(answer, Response) else JSONResponse(answer)


async def _body(request: Request, limit: int) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise HTTPException(413, f"the request is over the limit of {limit:,} bytes")
    return bytes(body)


def _json_object(body: bytes) -> Mapping[str, Any]:
    try:
        values = json.loads(body)
        json.dumps(values, ensure_ascii=False, allow_nan=False).encode()  # no NaN, and no half of a character
    except (ValueError, RecursionError):
        raise GourdianError("the request is not JSON") from None
    if not isinstance(values, dict):
        raise GourdianError("the request must be a JSON object")
    return values
