"""A real Dask scheduler and its workers, each a process that listens on the loopback address only."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack

import pytest
from distributed import Client

from tests.processes import PATIENCE, wait_until


class Cluster(ExitStack):
    """Its processes have a folder and a cache of their own, and cannot import the tests."""

    def __init__(self, folder):
        super().__init__()
        self.folder, self.workers = folder, []

    def start(self, workers):
        card = self.folder / "scheduler.json"
        self.scheduler = self._launch("scheduler", "--port", "0", "--scheduler-file", card)
        wait_until(lambda: card.exists() and card.read_text().endswith("}"), self.scheduler)
        self.address = json.loads(card.read_text())["address"]
        self.add_workers(workers)
        return self

    def add_workers(self, count):
        options = ("--nthreads", "1", "--no-nanny", "--local-directory", self.folder)
        self.workers += [self._launch("worker", self.address, *options) for _ in range(count)]
        if count:
            with Client(self.address, set_as_default=False) as client:
                client.wait_for_workers(sum(worker.poll() is None for worker in self.workers), PATIENCE)

    def _launch(self, role, *options):
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *map(str, options)]
        command += ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        environment = os.environ | {"GOURDIAN_CACHE": str(self.folder / "cache")}
        process = subprocess.Popen(command, cwd=self.folder, env=environment, stderr=subprocess.DEVNULL)
        self.enter_context(process)
        self.callback(process.kill)
        return process


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster.start(workers=2)


@pytest.fixture
def empty_cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster.start(workers=0)
