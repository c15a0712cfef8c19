import os

import pytest
from hypothesis import HealthCheck, settings

from nixbench.sources.pins import find_source, pins
from tests.support.bench import Bench, installed

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def bench(tmp_path):
    """An empty corpus and results folder, under a path with a space in it, and the command line on them."""
    return Bench(tmp_path / "my work")


@pytest.fixture
def cli_bench(tmp_path):
    """The same, with the agent CLIs on PATH."""
    bench = Bench(tmp_path / "my work")
    bench.env["PATH"] = f"{installed('bin')}{os.pathsep}{bench.env['PATH']}"
    return bench


@pytest.fixture(scope="session")
def real_trees():
    found = {name: find_source(name) for name in pins()}
    if missing := [name for name, source in found.items() if source is None]:
        pytest.skip(f"needs the real {', '.join(missing)}; `nixbench setup` gets them")
    return found


@pytest.fixture(scope="session")
def whole_suite(real_trees):
    if not os.environ.get("NIXBENCH_TEST_WHOLE_SUITE"):
        pytest.skip("takes hours over the nixpkgs suite; NIXBENCH_TEST_WHOLE_SUITE=1 runs it")
