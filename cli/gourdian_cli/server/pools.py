"""Long work, kept off the event loop: a few threads, a short queue, and an end when the page has gone."""

import asyncio
import json
import logging
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from threading import Event
from time import monotonic

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from gourdian.runtime import Slices, Stop, finish
from gourdian_app.application import refusal
from gourdian_app.request import Answer

MAX_WAITING = 32  # for each pool

_SECONDS_BEFORE_GIVING_WAY = 0.4

Job = Callable[[Stop], Slices[Answer]]
"""Work that can end early with a good answer, as a hint can, does so when its stop is set."""


class Pool:
    """Threads for one kind of work, so that a queue of one kind never holds up another."""

    def __init__(self, name: str, threads: int) -> None:
        self._threads, self._executor = threads, ThreadPoolExecutor(threads, name)
        self._jobs: set[Future[Answer]] = set()  # running or waiting

    @property
    def jobs(self) -> int:
        return len(self._jobs)

    @property
    def is_full(self) -> bool:
        return self.jobs >= self._threads + MAX_WAITING

    def submit(self, job: Job, report: Callable[[Answer], object], is_abandoned: Event) -> Future[Answer]:
        future = self._executor.submit(finish, self._watched(job, is_abandoned), report)
        self._jobs.add(future)
        future.add_done_callback(self._jobs.discard)
        return future

    def _watched(self, job: Job, is_abandoned: Event) -> Slices[Answer]:
        started, give_way = monotonic(), Event()
        with closing(job(give_way)) as work:
            while not is_abandoned.is_set():
                if self.jobs > self._threads and monotonic() - started > _SECONDS_BEFORE_GIVING_WAY:
                    give_way.set()
                try:
                    update = next(work)
                except StopIteration as end:
                    answer: Answer = end.value
                    return answer
                yield update
        return {}


class Updates(Response):
    """JSON lines, each with an `update`, and the last with the `answer`. A slow reader gets the newest."""

    media_type = "application/x-ndjson"

    def __init__(self, pool: Pool, job: Job) -> None:
        self._pool, self._job = pool, job
        self._newest: Answer = {}
        self._has_news = asyncio.Event()
        self.status_code = 200
        self.init_headers()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        loop, is_abandoned = asyncio.get_running_loop(), Event()

        def report(update: Answer) -> None:
            if not is_abandoned.is_set():  # the loop may have ended since
                loop.call_soon_threadsafe(self._post, update)

        result = asyncio.wrap_future(self._pool.submit(self._job, report, is_abandoned))
        result.add_done_callback(lambda _: self._has_news.set())
        gone = asyncio.create_task(_disconnection(receive))
        gone.add_done_callback(lambda _: result.cancel())
        try:
            await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
            while await self._has_news.wait() and not result.done():
                self._has_news.clear()
                await _send_line(send, {"update": self._newest}, is_last=False)
            if not result.cancelled():
                await _send_line(send, {"answer": outcome(result.result)}, is_last=True)
        finally:
            is_abandoned.set()
            result.cancel()
            gone.cancel()

    def _post(self, update: Answer) -> None:
        self._newest = update
        self._has_news.set()


def outcome(answer: Callable[[], Answer]) -> Answer:
    try:
        return answer()
    except Exception:  # a broken connection would have the page ask again, for ever
        logging.getLogger(__name__).exception("A request failed")
        return refusal("that failed. The server's terminal says why", "failed")


def json_line(line: Mapping[str, Answer]) -> bytes:
    return f"{json.dumps(line)}\n".encode()


async def _disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


async def _send_line(send: Send, line: Mapping[str, Answer], *, is_last: bool) -> None:
    await send({"type": "http.response.body", "body": json_line(line), "more_body": not is_last})
