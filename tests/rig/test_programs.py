"""Fetching and unpacking, from a mirror on loopback that has one small package."""

import hashlib
import shutil
import subprocess
import threading
import tomllib
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from nixbench.cli import main
from nixbench.errors import HostError
from nixbench.files import cache_dir
from nixbench.rig.programs import cache, lock, resolve
from nixbench.rig.programs.install import install_programs
from nixbench.rig.programs.lock import LOCK, DebianPackage, ProgramLock, pinned_lock
from tests.support.bench import write
from tests.support.rig import TASK

pytestmark = pytest.mark.skipif(
    not (cache.is_supported() and shutil.which("dpkg-deb")), reason="needs dpkg-deb, on Linux on x86-64"
)
FILES = {
    "DEBIAN/control": "Package: tool\nVersion: 1\nArchitecture: all\nMaintainer: none\nDescription: none\n",
    "usr/bin/tool": "#!/bin/sh\n/usr/sbin/helper /bin/tool /opt/bin/tool /usr/bin/absent\n",
    "usr/sbin/helper": "",
    "usr/lib/systemd/system/tool.service": "ExecStart=/usr/bin/tool\n",
    "usr/share/doc/tool/notes": "",
}


@pytest.fixture
def package(tmp_path, monkeypatch):
    """What the mirror has, which is also all that the lock pins."""
    write(tmp_path / "tool", FILES)
    (tmp_path / "mirror").mkdir()
    subprocess.run(
        ["dpkg-deb", "--build", tmp_path / "tool", deb := tmp_path / "mirror/tool.deb"], check=True
    )
    found = DebianPackage(
        "programs", "tool", "1", deb.stat().st_size, hashlib.sha256(deb.read_bytes()).hexdigest(), deb.name
    )
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    ) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        base = f"http://someone:hunter2@127.0.0.1:{server.server_port}"
        monkeypatch.setenv("NIXBENCH_DEBIAN_URL", f"{base}/empty {base}/mirror/")
        monkeypatch.setenv("NIXBENCH_CACHE", str(tmp_path / "cache"))
        pin(monkeypatch, found)
        yield found
        server.shutdown()


def pin(monkeypatch, package):
    monkeypatch.setattr(lock, "LOCK", cache_dir().with_name("test.lock"))
    lock.LOCK.write_text(ProgramLock("20260101T000000Z", (package,)).text())


def install(allow_unpinned=False):
    return install_programs(("programs",), allow_unpinned=allow_unpinned)


def test_a_package_comes_from_the_first_mirror_that_has_it_and_is_moved_out_of_the_way(package):
    assert cache.find_programs() is None
    usr = install().folder() / "usr"
    assert cache.find_programs().pinned
    assert (
        usr / "rig/tool"
    ).read_text() == "#!/bin/sh\n/usr//rig/helper /rig/tool /opt/bin/tool /usr/bin/absent\n"
    assert (usr / "packaged/tool/lib/systemd/system/tool.service").read_text() == "ExecStart=/usr/rig/tool\n"
    assert sorted(path.name for path in usr.iterdir()) == ["packaged", "rig"]


@pytest.mark.parametrize("allow_unpinned", [False, True])
def test_a_file_with_another_hash_is_refused_and_nothing_is_kept(package, monkeypatch, allow_unpinned):
    pin(monkeypatch, replace(package, sha256="0" * 64))
    with pytest.raises(HostError, match=r"tool can't be fetched .*doesn't have the locked hash") as refusal:
        install(allow_unpinned)
    assert ("hunter2" in str(refusal.value), cache.find_programs()) == (False, None)


def test_a_version_that_is_gone_takes_an_archive_or_the_flag(package, monkeypatch):
    pin(monkeypatch, replace(package, version="0", sha256="0" * 64, path="old.deb"))
    monkeypatch.setattr(
        "nixbench.rig.programs.install.resolve", lambda: ProgramLock("20270101T000000Z", (package,))
    )
    with pytest.raises(
        HostError, match=r"no mirror has tool 0; .* as of 20260101T000000Z .*--allow-unpinned"
    ):
        install()
    assert install(allow_unpinned=True) == cache.find_programs()
    assert not cache.find_programs().pinned


def test_the_lock_has_all_that_is_wanted_and_names_no_host():
    for group, wanted in tomllib.loads(resolve.WANTED.read_text())["groups"].items():
        assert set(wanted["packages"]) <= {package.name for package in pinned_lock().of(group)}
    assert (pinned_lock().text(), "://" in LOCK.read_text()) == (LOCK.read_text(), False)


def test_setup_goes_on_without_programs_unless_they_were_asked_for(package, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr("nixbench.sources.pins.pins", dict)
    (tmp_path / "mirror/tool.deb").unlink()
    shutil.copytree(TASK, tmp_path / "tasks/greeting")
    setup = ["setup", "--no-validate", "--tasks-dir", str(tmp_path / "tasks")]
    assert main(setup) == 0
    assert "Going on without the rig" in capsys.readouterr().err
    assert main([*setup, "--programs"]) == 2
    assert "no mirror has tool 1" in capsys.readouterr().err
