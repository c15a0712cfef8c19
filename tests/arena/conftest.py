import json
import shutil
from contextlib import ExitStack

import httpx
import pytest

from nixbench.arena.frames.packages import NpmPackages
from nixbench.arena.showcase.records import SAMPLES
from nixbench.cli import main
from tests.arena.making import Maker, make_crowd
from tests.site.browsing import Visitor
from tests.site.conftest import browser, host, visit  # noqa: F401


@pytest.fixture
def data(tmp_path):
    """A valid folder to change: the samples, and two READMEs with no table yet."""
    root = shutil.copytree(SAMPLES, tmp_path / "data")
    for name in ("README.md", "README.en.md"):
        (root / name).write_text("<!-- registry:start -->\n<!-- registry:end -->\n")
    return root


@pytest.fixture
def cli(capsys, monkeypatch):
    """Gives the exit code, and the JSON document or else the error."""
    monkeypatch.setattr("signal.signal", lambda *_: None)

    def run(*arguments):
        code = main([*map(str, arguments), "--json"])
        out, err = capsys.readouterr()
        return code, json.loads(out) if out else err

    return run


@pytest.fixture(scope="session")
def modules():
    said = []
    return NpmPackages(None, said.append).folder or pytest.skip(said[-1])


@pytest.fixture
def maker(bench, monkeypatch):
    monkeypatch.chdir(bench.root)
    with ExitStack() as closing:
        yield Maker(bench, closing)


@pytest.fixture
def crowd(maker):
    make_crowd(maker.data)
    return maker


@pytest.fixture
def troubled(browser, host):  # noqa: F811
    """A visitor whose requests are meant to fail, so that errors in the console are no fault."""
    visitors = []

    def made(**options):
        visitors.append(Visitor(browser.new_context(**options)))
        return visitors[-1]

    yield made
    for visitor in visitors:
        visitor.context.close()
    assert not [said for visitor in visitors for said in visitor.problems if said.startswith("asked for")]


@pytest.fixture
def client(host):  # noqa: F811
    """A new voter at a URL. Asking for `host` makes servers outlive their clients."""
    with ExitStack() as stack:
        yield lambda url, **options: stack.enter_context(
            httpx.Client(base_url=url, verify=False, trust_env=False, timeout=60, **options)
        )
