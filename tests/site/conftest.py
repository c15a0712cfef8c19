import shutil
import threading
from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from nixbench.site.server import address, listen, make_server
from tests.site.browsing import Visitor
from tests.site.sample import Sample
from tests.support.bench import Bench


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """Shared, so no test may change it."""
    return Sample(Bench(tmp_path_factory.mktemp("sample") / "my work"))


# Not for the session: a process can run one Playwright at a time, and the arena's tests use this too.
@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("needs Chromium; .ci/install-system installs it")
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=program, args=["--enable-unsafe-swiftshader"])
        yield launched
        launched.close()


@pytest.fixture
def visit(browser, host):
    """Opens a path or URL as a new visitor. The test fails on a console error or an outside request."""
    # Asking for `host` makes servers outlive the pages that use them.
    visitors = []

    def opened(target, **options):
        visitors.append(Visitor(browser.new_context(**options)))
        return visitors[-1].open(target)

    yield opened
    for visitor in visitors:
        visitor.context.close()
    assert [problem for visitor in visitors for problem in visitor.problems] == []


@pytest.fixture
def host():
    """Serves an ASGI app on a free loopback port for the length of the test, and gives its URL."""
    with ExitStack() as stack:

        def hosted(app):
            listener, server = stack.enter_context(listen("127.0.0.1", 0)), make_server(app)
            url = address(listener)
            thread = threading.Thread(target=server.run, args=([listener],))
            thread.start()
            stack.callback(thread.join)
            stack.callback(setattr, server, "should_exit", True)
            return url

        yield hosted
