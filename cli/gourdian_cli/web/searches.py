"""Long work, kept off the event loop: a few threads, a short queue, and a stop when the page has gone."""

import asyncio
import json
import logging
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Event

from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from gourdian import GourdianError
from gourdian_cli.web.rendering import sentence

MAX_WAITING = 32  # for each pool

Update = Mapping[str, object]
Report = Callable[[Update], None]
Job = Callable[[Report, Event], Update]
"""It reports as it goes and returns its last update, early if the event is set."""


class Pool:
    """Threads for one kind of work, so that a queue of one kind never holds up another."""

    def __init__(self, name: str, threads: int) -> None:
        self._name, self._threads = name, threads
        self._executor = ThreadPoolExecutor(threads, name)
        self._stops: set[Event] = set()  # one for each job, running or waiting

    @property
    def jobs(self) -> int:
        return len(self._stops)

    @property
    def has_queue(self) -> bool:
        return self.jobs > self._threads

    def stream(self, job: Job) -> Response:
        if self.jobs >= self._threads + MAX_WAITING:
            raise HTTPException(429, f"{MAX_WAITING} {self._name} are waiting already; try again in a moment")
        return _Updates(self, job)

    def submit(self, job: Job, report: Report, stop: Event) -> Future[Update]:
        self._stops.add(stop)
        future = self._executor.submit(job, report, stop)
        future.add_done_callback(lambda _: self._stops.discard(stop))
        return future

    def stop_all(self) -> None:
        for stop in self._stops.copy():
            stop.set()


class _Updates(Response):
    """A job's updates as JSON lines. The last has `done`, or `error`. A slow reader gets only the newest."""

    media_type = "application/x-ndjson"

    def __init__(self, pool: Pool, job: Job) -> None:
        self._pool, self._job = pool, job
        self._newest: Update = {}
        self._has_news = asyncio.Event()
        self.status_code = 200
        self.init_headers()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        loop, stop = asyncio.get_running_loop(), Event()

        def report(update: Update) -> None:
            loop.call_soon_threadsafe(self._post, update)

        future = self._pool.submit(self._job, report, stop)
        result = asyncio.wrap_future(future)
        result.add_done_callback(lambda _: self._has_news.set())
        gone = asyncio.create_task(_disconnection(receive))
        gone.add_done_callback(lambda _: result.cancel())
        try:
            await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
            while await self._has_news.wait() and not result.done():
                self._has_news.clear()
                await _send_line(send, self._newest, is_last=False)
            if not result.cancelled():
                await _send_line(send, _outcome(result), is_last=True)
        finally:
            stop.set()
            result.cancel()
            gone.cancel()

    def _post(self, update: Update) -> None:
        self._newest = update
        self._has_news.set()


async def _disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


def _outcome(result: asyncio.Future[Update]) -> Update:
    try:
        return {**result.result(), "done": True}
    except GourdianError as fault:
        return {"error": sentence(str(fault))}
    except HTTPException as refusal:
        return {"error": sentence(refusal.detail)}
    except Exception:  # a broken connection would have the page ask again, for ever
        logging.getLogger(__name__).exception("A search failed")
        return {"error": "The search failed. The server's terminal says why."}


async def _send_line(send: Send, update: Update, *, is_last: bool) -> None:
    line = f"{json.dumps(update)}\n".encode()
    await send({"type": "http.response.body", "body": line, "more_body": not is_last})
