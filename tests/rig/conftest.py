import pytest

from nixbench.rig.programs.cache import is_supported
from nixbench.rig.programs.install import install_programs
from nixbench.trial.workshop import WorkshopSettings, open_workshop
from tests.support.rig import OpenRig


@pytest.fixture(scope="session")
def programs():
    """Debian's mirrors drop a version when the next arrives, and these tests hold for either."""
    if not is_supported():
        pytest.skip("the rig runs on Linux on x86-64")
    return install_programs(("programs", "kernel"), allow_unpinned=True)


@pytest.fixture(scope="session")
def workshop(programs):
    with open_workshop(WorkshopSettings()) as workshop:
        yield workshop


@pytest.fixture(scope="session")
def namespaces(workshop):
    if obstacle := workshop.rig().obstacle:
        pytest.skip(f"takes minutes under User-Mode Linux, which is in use because {obstacle}")


@pytest.fixture(scope="module")
def shared_rig(workshop, namespaces):
    with OpenRig(workshop) as rig:
        yield rig


@pytest.fixture
def rig(shared_rig):
    """A rig with no machines. Its store is that of the file's other tests."""
    yield shared_rig
    shared_rig.discard_machines()
