import os
from pathlib import Path

import pytest

from tests.app.conftest import browser  # noqa: F401
from tests.offline.hosting import hosted
from tests.offline.visiting import Visitor


@pytest.fixture(scope="session")
def site():
    folder = os.environ.get("GOURDIAN_APP")
    if not folder:
        pytest.skip("the offline app is not built: run `.ci/build-app FOLDER`, and set GOURDIAN_APP to it")
    return Path(folder)


@pytest.fixture
def host(site):
    with hosted(site) as host:
        yield host


@pytest.fixture
def visitor(host, browser):  # noqa: F811
    """Someone who has never been to the site."""
    with Visitor(browser, host) as visitor:
        yield visitor


@pytest.fixture(scope="module")
def offline_tab(site, browser):  # noqa: F811
    """A later visit, with the host gone. Tests share it, since Python takes seconds to start."""
    with hosted(site) as host, Visitor(browser, host) as visitor:
        first = visitor.open()
        first.await_installation()
        first.page.close()
        host.go_down()
        yield visitor.open()
