"""Playing a match's games in this process or in several."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from itertools import islice
from time import monotonic

from gourdian.errors import AgentError, GourdianError
from gourdian.matches.games import Fixture, GameResult, Referee, Setup
from gourdian.search.limits import Stop, is_set

_SECONDS_PER_BATCH = 0.2  # long enough to hide the cost of sending it, short enough to lose little

_Batch = tuple[list[GameResult], float, AgentError | None]  # the games, their seconds, what cut it short

_worker: tuple[Referee, Stop]  # set in each worker process


def play_here(
    referee: Referee, fixtures: Iterator[Fixture], stop: Stop | None
) -> Generator[GameResult, None, None]:
    for fixture in fixtures:
        if (result := referee.play(fixture, stop)) is None:
            return
        yield result


def play_in_processes(
    setup: Setup, fixtures: Iterator[Fixture], jobs: int, stop: Stop | None
) -> Generator[GameResult, None, None]:
    """Yields the games as they finish, in no fixed order."""
    abandoned = multiprocessing.Event()
    running: set[Future[_Batch]] = set()
    batch_size = 1
    with ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(setup, abandoned)) as pool:
        try:
            while not is_set(stop):
                while len(running) < 2 * jobs and (batch := list(islice(fixtures, batch_size))):
                    running.add(pool.submit(_play_batch, batch))
                if not running:
                    return
                done, running = wait(running, 0.05, FIRST_COMPLETED)
                for future in done:
                    results, seconds, failure = future.result()
                    yield from results
                    if failure is not None:
                        raise failure
                    batch_size = max(1, min(2 * batch_size, int(len(results) * _SECONDS_PER_BATCH / seconds)))
        except BrokenProcessPool:
            raise GourdianError(
                "a worker process died, perhaps for lack of memory; the match can be resumed"
            ) from None
        finally:
            abandoned.set()


def _start_worker(setup: Setup, abandoned: Stop) -> None:
    global _worker
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    _worker = Referee(setup), abandoned


def _exit_with_parent() -> None:
    """A parent that is killed outright cannot stop its workers."""
    if (parent := multiprocessing.parent_process()) is not None:
        parent.join()
        os._exit(1)


def _play_batch(fixtures: list[Fixture]) -> _Batch:
    started, results, failure = monotonic(), [], None
    referee, abandoned = _worker
    try:
        for result in play_here(referee, iter(fixtures), abandoned):
            results.append(result)
    except AgentError as error:
        failure = error
    return results, max(monotonic() - started, 1e-6), failure
