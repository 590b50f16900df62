"""The two routes behind the guard: the page's files, and the application's actions."""

from functools import partial
from hashlib import sha256
from importlib.resources import files
from pathlib import Path, PurePosixPath

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Mount, Route

from gourdian.model import cache_folder
from gourdian.runtime import finish
from gourdian_app.application import ACTIONS, Application, refusal
from gourdian_app.request import MAX_REQUEST_BYTES, Answer
from gourdian_app.site import site_files
from gourdian_cli.server.address import Address
from gourdian_cli.server.folder import FolderStore
from gourdian_cli.server.guards import Guard
from gourdian_cli.server.pools import MAX_WAITING, Pool, Updates, json_line, outcome

THREADS = {"hints": 2, "turns": 2, "reviews": 2, "files": 1, "fits": 1}  # by queue; a fit takes every core

# The system's own table of types can be wrong, and a browser runs no module that has the wrong one.
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_STATUSES = {"missing": 404, "stale": 409, "too_large": 413, "busy": 429, "failed": 500, "unsaved": 507}


class Routes:
    def __init__(self, folder: Path, address: Address) -> None:
        self._application = Application(FolderStore(folder, cache_folder() / "notes"), threads=None)
        self._files = site_files() | {"host.js": files(__package__).joinpath("host.js").read_bytes()}
        self.pools = {queue: Pool(queue, threads) for queue, threads in THREADS.items()}
        routes = [Route("/ask/{action}", self._ask, methods=["POST"]), Route("/{path:path}", self._file)]
        self.app = Guard(Starlette(routes=[Mount(address.root, routes=routes)]), address)

    async def _file(self, request: Request) -> Response:
        path = request.path_params["path"] or "index.html"
        if path not in self._files:
            return PlainTextResponse("There is no such page.", 404)
        headers = {"ETag": f'"{sha256(self._files[path]).hexdigest()[:32]}"'}
        if request.headers.get("if-none-match") == headers["ETag"]:
            return Response(None, 304, headers)
        return Response(self._files[path], 200, headers, _TYPES[PurePosixPath(path).suffix])

    async def _ask(self, request: Request) -> Response:
        name = request.path_params["action"]
        action = ACTIONS.get(name)
        limit = action.max_bytes if action else MAX_REQUEST_BYTES
        try:
            body = await _body(request, limit)
        except ClientDisconnect:
            return Response(status_code=400)
        job = partial(self._application.respond, name, body)
        if action is None or action.queue is None or len(body) > limit:
            return _whole(await run_in_threadpool(outcome, lambda: finish(job())))
        if (pool := self.pools[action.queue]).is_full:
            return _whole(refusal(f"{MAX_WAITING} others are waiting already; try again in a moment", "busy"))
        return Updates(pool, job)


async def _body(request: Request, limit: int) -> bytes:
    """It stops reading once past the limit, which is enough for the application to refuse it."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            break
    return bytes(body)


def _whole(answer: Answer) -> Response:
    status = _STATUSES.get(answer["kind"], 400) if "error" in answer else 200
    return Response(json_line({"answer": answer}), status, media_type=Updates.media_type)
