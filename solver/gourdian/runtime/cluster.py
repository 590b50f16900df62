"""A pool of Dask workers.

Dask runs a lost worker's batches again and gives one result for each, so none is missed or counted twice.
Our objects travel as bytes, which only a worker of the same release unpacks: the scheduler needs no Gourdian.
"""

import logging
import pickle
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from importlib import import_module
from time import monotonic, sleep
from typing import Any
from uuid import uuid4

import dask.config
from distributed import Client, Future, KilledWorker
from distributed.versions import VersionMismatchWarning

from gourdian import _version
from gourdian.errors import GourdianError, shown
from gourdian.runtime import remote
from gourdian.runtime.batches import Batch, Pool, Worker

SECONDS_TO_CONNECT = 10.0
SECONDS_WITHOUT_WORKERS = 120.0

_SECONDS_BETWEEN_COUNTS = 1.0
_SECONDS_BETWEEN_POLLS = 0.01


@contextmanager
def cluster_pool(make_worker: Callable[[], Worker[Any, Any]], address: str) -> Iterator[Pool]:
    with (
        _quiet_dask(),
        dask.config.set({"distributed.comm.timeouts.connect": SECONDS_TO_CONNECT}),
        _connect(address) as client,
    ):
        with _faults_explained(client, address):
            pool = _Cluster(client, address, make_worker)
        try:
            yield pool
        finally:
            with suppress(GourdianError):
                pool.abandon()


class _Cluster:
    def __init__(self, client: Client, address: str, make_worker: Callable[[], Worker[Any, Any]]) -> None:
        self._client, self._address, self._name = client, address, uuid4().hex
        self._make_worker = pickle.dumps(make_worker)
        self._serve = _serve_if_release_is(_version.__version__)
        self._running: dict[Future[bytes | str | None], list[Any]] = {}
        self._abandoned = False
        self._checked: set[str] | None = None  # the addresses of the workers whose versions are known to fit
        self._had_workers_at = monotonic()
        self._count_workers()

    @property
    def outstanding(self) -> int:
        return len(self._running)

    def submit(self, tasks: list[Any]) -> None:
        with _faults_explained(self._client, self._address):
            self._send(tasks, None)

    def _send(self, tasks: list[Any], make_worker: bytes | None) -> None:
        """`make_worker` holds weights, so it is sent only when a worker has returned a batch for lack of it.
        It is not scattered, because Dask would then send every batch to the worker that held it, and stall if
        that worker died."""
        future = self._client.submit(self._serve, self._name, make_worker, pickle.dumps(tasks), pure=False)
        self._running[future] = tasks

    def collect(self) -> list[Batch]:
        with _faults_explained(self._client, self._address):
            if done := [future for future in self._running if future.done()]:
                batches = []
                for future, answer in zip(done, self._answers(done), strict=True):
                    tasks = self._running.pop(future)
                    if answer is not None:
                        batches.append(_unpacked(answer))
                    elif not self._abandoned:
                        self._send(tasks, self._make_worker)
                return batches
            sleep(_SECONDS_BETWEEN_POLLS)
            if monotonic() - self._counted_at > _SECONDS_BETWEEN_COUNTS:
                self._count_workers()
            return []

    def _answers(self, done: "list[Future[bytes | str | None]]") -> list[bytes | str | None]:
        """Count the workers first, so that the versions on one that joined late are checked before its
        results or its errors are used."""
        self._count_workers()
        answers: Any = self._client.gather(done)
        return list(answers)

    def abandon(self) -> None:
        if not self._abandoned and self._client.status == "running":
            self._abandoned = True
            with _faults_explained(self._client, self._address):
                self._client.run(remote.abandon, self._name, on_error="ignore")

    def _count_workers(self) -> None:
        """Workers may join and leave during a run. This also checks the versions on new ones."""
        threads_by_address: dict[str, int] = self._client.nthreads()
        if self._checked is None or not self._checked.issuperset(threads_by_address):
            _check_versions(self._client)
            self._checked = set(threads_by_address)
        threads, self._counted_at = sum(threads_by_address.values()), monotonic()
        self.workers = max(threads, 1)
        if threads:
            self._had_workers_at = self._counted_at
        elif self._counted_at - self._had_workers_at > SECONDS_WITHOUT_WORKERS:
            raise GourdianError(
                f"the scheduler at {self._address} has had no workers for {SECONDS_WITHOUT_WORKERS:g} s; "
                f"start some with `dask worker {self._address}`"
            )


def _serve_if_release_is(version: str) -> Callable[[str, bytes | None, bytes], bytes | str | None]:
    """Dask sends a nested function's own code, so it runs even where Gourdian is missing or different."""

    def gourdian_batch(name: str, make_worker: bytes | None, tasks: bytes) -> bytes | str | None:
        try:
            if (found := import_module("gourdian").__version__) != version:
                return f"Gourdian {found}"
            from gourdian.runtime.remote import serve
        except ImportError as cause:
            return f"no usable Gourdian ({cause})"
        return serve(name, make_worker, tasks)

    return gourdian_batch


def _unpacked(answer: bytes | str) -> Batch:
    if isinstance(answer, str):
        raise GourdianError(
            f"a worker of the cluster has {answer}, and this is {_version.__version__}; "
            "install the same release on every worker"
        )
    batch: Batch = pickle.loads(answer)
    return batch


def _connect(address: str) -> Client:
    if not (isinstance(address, str) and address.strip()):  # given no address, Dask would start a cluster
        raise GourdianError(f"a scheduler is an address like tcp://HOST:8786, not {shown(address)}")
    try:
        with warnings.catch_warnings(action="ignore", category=VersionMismatchWarning):
            return Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
    except OSError:
        raise GourdianError(f"no Dask scheduler answers at {address}") from None
    except Exception as cause:  # Dask has no one type for a bad address or a failed handshake
        raise GourdianError(f"cannot use the scheduler {shown(address)}: {cause}") from None


def _check_versions(client: Client) -> None:
    def essentials(report: dict[str, Any]) -> str:
        python = ".".join(report["packages"]["python"].split(".")[:2])
        return f"Python {python} with Dask {report['packages']['distributed']}"

    reports: Any = client.get_versions()
    ours = essentials(reports["client"])
    workers = {f"the worker at {address}": report for address, report in reports["workers"].items()}
    for who, report in {"the scheduler": reports["scheduler"], **workers}.items():
        if essentials(report) != ours:
            raise GourdianError(
                f"{who} has {essentials(report)}, and this is {ours}; use the same versions everywhere"
            )


@contextmanager
def _faults_explained(client: Client, address: str) -> Iterator[None]:
    try:
        yield
    except KilledWorker:
        raise GourdianError(
            "several workers died on the same deals, perhaps for lack of memory; the run can be resumed"
        ) from None
    except Exception as cause:
        if client.status == "running" and not isinstance(cause, CancelledError | OSError):
            raise
        raise GourdianError(f"the scheduler at {address} stopped answering; the run can be resumed") from None


@contextmanager
def _quiet_dask() -> Iterator[None]:
    """Dask logs a traceback for each of the faults that are explained here."""
    levels = {
        logger: logger.level for logger in map(logging.getLogger, ("distributed", "distributed.client"))
    }
    for logger in levels:
        logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for logger, level in levels.items():
            logger.setLevel(level)
