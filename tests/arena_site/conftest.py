from contextlib import ExitStack

import httpx
import pytest

from nixbench.site.arena.packages import Packages
from tests.arena_site.making import Maker
from tests.site.conftest import browser, host, visit  # noqa: F401


@pytest.fixture(scope="session")
def modules():
    said = []
    return Packages(None, said.append).folder or pytest.skip(said[-1])


@pytest.fixture
def maker(bench, monkeypatch):
    monkeypatch.chdir(bench.root)
    return Maker(bench)


@pytest.fixture
def client(host):  # noqa: F811
    """A new voter at a URL. Asking for `host` makes servers outlive their clients."""
    with ExitStack() as stack:
        yield lambda url, **options: stack.enter_context(
            httpx.Client(base_url=url, verify=False, trust_env=False, timeout=60, **options)
        )
