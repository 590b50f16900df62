"""Running compiled work on threads, so that it can be stopped."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from gourdian.runtime.limits import Stop, is_set
from gourdian_ext.search import Budget

_SECONDS_BETWEEN_CHECKS = 0.02

_Result = TypeVar("_Result")


def run_jobs(
    jobs: Sequence[Callable[[], _Result]], budgets: Sequence[Budget], stop: Stop | None
) -> list[_Result]:
    """Run each job on a thread. The caller's thread only waits, so it can see `stop` and Ctrl-C."""
    with ThreadPoolExecutor(len(jobs)) as pool:
        futures = [pool.submit(job) for job in jobs]
        try:
            while not is_set(stop) and wait(futures, _SECONDS_BETWEEN_CHECKS).not_done:
                pass
        finally:
            if not all(future.done() for future in futures):
                for budget in budgets:
                    budget.cancel()
    return [future.result() for future in futures]
