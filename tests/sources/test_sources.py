import dataclasses
import gzip
import http.server
import io
import multiprocessing
import os
import random
import shutil
import signal
import socket
import socketserver
import subprocess
import sys
import tarfile
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from nixbench.errors import HostError, InputError
from nixbench.sources import pins as sources
from nixbench.sources import tree as source_tree
from nixbench.sources.nar import nar_hash
from nixbench.sources.pins import Pin, find_source, install_source, pins
from nixbench.toolchain import find_toolchain

NO_NIX = Path("/nonexistent/nix")


class Mirror(http.server.BaseHTTPRequestHandler):
    """Redirects to the archive, as GitHub does."""

    def do_GET(self):
        if self.path == "/example/nixpkgs/archive/abc.tar.gz":
            self.send_response(302)
            self.send_header("Location", "/archive")
            self.end_headers()
        elif self.path == "/archive":
            self.server.downloads += 1
            self.send_response(200)
            self.send_header("Content-Length", str(len(self.server.body) + self.server.missing))
            self.end_headers()
            self.wfile.write(self.server.body)
        else:
            self.send_error(404)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def nix():
    return find_toolchain().nix


@pytest.fixture
def tree(tmp_path):
    root = tmp_path / "tree"
    (root / "lib").mkdir(parents=True)
    (root / "default.nix").write_text("1\n")
    (root / "lib/noise").write_bytes(random.Random(0).randbytes(20_000))
    (root / "run").write_text("true\n")
    (root / "run").chmod(0o700)
    (root / "lib/link").symlink_to("../default.nix")
    return root


@pytest.fixture
def pin(tree, nix, monkeypatch):
    made = Pin("nixpkgs", "example", "nixpkgs", "abc", nar_hash(nix, tree))
    monkeypatch.setattr(sources, "pins", lambda: {"nixpkgs": made})
    return made


@pytest.fixture(autouse=True)
def mirror(nix, tree, tmp_path, monkeypatch):
    server = http.server.HTTPServer(("127.0.0.1", 0), Mirror)
    server.body, server.missing, server.downloads = gzip.compress(tar_of(tree)), 0, 0
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv("NIXBENCH_GITHUB_URL", f"http://127.0.0.1:{server.server_port}/")
    monkeypatch.setenv("NIXBENCH_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.delenv("NIXBENCH_NIXPKGS", raising=False)
    # Flushing the whole machine's disks would make these tests as slow as their busiest neighbour.
    monkeypatch.setattr(os, "sync", lambda: None)
    yield server
    server.shutdown()
    server.server_close()


def tar_of(tree, *extra, prefix="nixpkgs-abc"):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.GNU_FORMAT) as archive:
        archive.add(tree, prefix)
        for name, kind, target in extra:
            member = tarfile.TarInfo(name)
            member.type, member.linkname = kind, target
            archive.addfile(member)
    return buffer.getvalue()


def zip_of(tree, *extra):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path in tree.rglob("*"):
            if not path.is_dir():
                member = zipfile.ZipInfo(f"top/{path.relative_to(tree)}")
                member.external_attr = path.lstat().st_mode << 16
                archive.writestr(member, str(path.readlink()) if path.is_symlink() else path.read_bytes())
        for name in extra:
            archive.writestr(name, "")
    return buffer.getvalue()


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 0xFF]) + data[at + 1 :]


def folders(tmp_path):
    return [path.name for path in (tmp_path / "cache/sources/nixpkgs").iterdir() if path.is_dir()]


def test_three_pins_ship_each_with_its_variable():
    assert {pin.variable for pin in pins().values()} == {
        "NIXBENCH_NIXPKGS",
        "NIXBENCH_HOME_MANAGER",
        "NIXBENCH_NIX_DARWIN",
    }


def test_an_unknown_name_gets_a_suggestion():
    with pytest.raises(InputError, match='did you mean "nixpkgs"'):
        find_source("nixpgks")


def test_looking_for_a_source_loads_no_downloader():
    script = "import sys, nixbench.sources.pins as s; s.find_source('nixpkgs'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "httpx" not in loaded
    assert "nixbench.sources.unpack" not in loaded


def test_a_download_is_verified_and_then_found_without_nix(pin, nix, mirror):
    assert find_source("nixpkgs") is None
    seen = []
    source = install_source(pin, nix=nix, progress=seen.append)
    assert source.pinned
    assert nar_hash(nix, source.path) == pin.nar_hash
    assert find_source("nixpkgs", nix=NO_NIX) == source
    assert sources.Progress("download", len(mirror.body), len(mirror.body)) in seen
    assert list(dict.fromkeys(step.stage for step in seen)) == ["download", "unpack", "verify"]


@pytest.mark.parametrize("form", ["checkout", "tar", "bare tar", "tar of a checkout", "zip"])
def test_every_local_form_of_the_tree_verifies_as_pinned(form, pin, nix, tree, tmp_path, mirror):
    origin = tmp_path / "archive"
    if "checkout" in form:
        (tree / ".git").mkdir()
        (tree / ".git/HEAD").write_text("abc")
    if form == "checkout":
        origin = tree
    elif form == "zip":
        origin.write_bytes(zip_of(tree))
    else:
        origin.write_bytes(tar_of(tree, prefix="." if form == "bare tar" else "top"))
    assert install_source(pin, nix=nix, origin=origin).pinned
    assert mirror.downloads == 0


def test_every_user_can_read_an_installed_tree_whatever_the_umask(pin, nix):
    before = os.umask(0o077)
    try:
        path = install_source(pin, nix=nix).path
    finally:
        os.umask(before)
    for entry in [path.parent.parent, path.parent, path, *path.rglob("*")]:
        assert entry.stat().st_mode & 0o007 == (5 if entry.is_dir() or entry.name == "run" else 4)


@pytest.mark.parametrize("local", [True, False])
def test_another_tree_is_refused_with_both_hashes(local, pin, nix, tree, mirror, tmp_path):
    (tree / "default.nix").write_text("2\n")
    mirror.body = gzip.compress(tar_of(tree))
    with pytest.raises(InputError, match="--allow-unpinned") as refusal:
        install_source(pin, nix=nix, origin=tree if local else None)
    assert pin.nar_hash in str(refusal.value)
    assert nar_hash(nix, tree) in str(refusal.value)
    assert folders(tmp_path) == []


def test_an_unpinned_tree_stays_allowed_by_its_hash_alone(pin, nix, tree, monkeypatch):
    (tree / "default.nix").write_text("2\n")
    source = install_source(pin, nix=nix, origin=tree, allow_unpinned=True)
    assert (source.pinned, source.nar_hash) == (False, nar_hash(nix, tree))
    assert find_source("nixpkgs") == source
    monkeypatch.setenv("NIXBENCH_NIXPKGS", str(tree))
    assert find_source("nixpkgs", nix=nix) == source
    (tree / "default.nix").write_text("33\n")
    with pytest.raises(InputError, match="not the pinned nixpkgs"):
        find_source("nixpkgs", nix=nix)


def test_editing_a_folder_after_setup_changes_nothing(pin, nix, tree):
    install_source(pin, nix=nix, origin=tree)
    (tree / "default.nix").write_text("2\n")
    assert nar_hash(nix, find_source("nixpkgs").path) == pin.nar_hash


def test_a_variables_folder_is_hashed_once_until_it_is_edited(pin, nix, tree, monkeypatch):
    monkeypatch.setenv("NIXBENCH_NIXPKGS", str(tree))
    before = (tree / "default.nix").stat()
    assert find_source("nixpkgs", nix=nix).pinned
    assert find_source("nixpkgs", nix=NO_NIX).pinned
    (tree / "default.nix").write_text("2\n")
    os.utime(tree / "default.nix", ns=(before.st_atime_ns, before.st_mtime_ns))
    for program in (nix, NO_NIX):
        with pytest.raises(InputError, match=r"NIXBENCH_NIXPKGS=.*not the pinned"):
            find_source("nixpkgs", nix=program)
    edited = find_source("nixpkgs", nix=nix, allow_unpinned=True)
    assert (edited.pinned, (edited.path / "default.nix").read_text()) == (False, "2\n")
    with pytest.raises(InputError, match="not the pinned"):
        find_source("nixpkgs", nix=nix)


def test_a_variable_that_names_nothing_is_an_error_even_after_setup(pin, nix, tmp_path, monkeypatch):
    install_source(pin, nix=nix)
    monkeypatch.setenv("NIXBENCH_NIXPKGS", str(tmp_path / "gone"))
    with pytest.raises(InputError, match="no such folder or archive"):
        find_source("nixpkgs")


def test_a_tree_of_an_older_pin_is_not_set_up(pin, nix, monkeypatch):
    install_source(pin, nix=nix)
    newer = dataclasses.replace(pin, nar_hash="sha256-" + "A" * 43 + "=")
    monkeypatch.setattr(sources, "pins", lambda: {"nixpkgs": newer})
    assert find_source("nixpkgs") is None


DAMAGED = {
    "cut gzip": lambda tree: gzip.compress(tar_of(tree))[:9000],
    "corrupt gzip": lambda tree: flipped(gzip.compress(tar_of(tree)), 9000),
    "wrong checksum": lambda tree: flipped(gzip.compress(tar_of(tree)), -6),
    "tar cut between members": lambda tree: tar_of(tree)[:1536],
    "corrupt tar header": lambda tree: flipped(tar_of(tree), 1540),
    "cut zip": lambda tree: zip_of(tree)[:9000],
    "corrupt zip": lambda tree: flipped(zip_of(tree), 9000),
    "web page": lambda _: b"Please sign in",
    "nothing": lambda _: b"",
}


@pytest.mark.parametrize("damage", DAMAGED)
def test_a_damaged_archive_is_refused_even_where_any_hash_would_do(damage, pin, nix, tree, mirror, tmp_path):
    mirror.body = DAMAGED[damage](tree)
    with pytest.raises(InputError, match=r"abc\.tar\.gz: it is cut short, damaged"):
        install_source(pin, nix=nix, allow_unpinned=True)
    assert folders(tmp_path) == []


ESCAPES = {
    "dots": [("../../../../../outside/new", tarfile.REGTYPE, "")],
    "absolute": [("OUT/new", tarfile.REGTYPE, "")],
    "through a link": [("nixpkgs-abc/a", tarfile.SYMTYPE, "OUT"), ("nixpkgs-abc/a/new", tarfile.REGTYPE, "")],
    "over a link": [("nixpkgs-abc/a", tarfile.SYMTYPE, "OUT/kept"), ("nixpkgs-abc/a", tarfile.REGTYPE, "")],
    "link": [("nixpkgs-abc/a", tarfile.SYMTYPE, "OUT/kept")],
    "two links": [("nixpkgs-abc/a", tarfile.SYMTYPE, "."), ("nixpkgs-abc/b", tarfile.SYMTYPE, "a/..")],
    "hard link": [("nixpkgs-abc/a", tarfile.LNKTYPE, "OUT/kept")],
    "hard link to a link": [("a", tarfile.SYMTYPE, "OUT/kept"), ("b", tarfile.LNKTYPE, "a")],
    "pipe": [("nixpkgs-abc/a", tarfile.FIFOTYPE, "")],
    "zip": [],
}


@pytest.mark.parametrize("escape", ESCAPES)
def test_an_archive_that_reaches_outside_is_refused(escape, pin, nix, tree, mirror, tmp_path):
    out = tmp_path / "outside"
    out.mkdir()
    (out / "kept").write_text("kept")
    extra = [
        (n.replace("OUT", str(out)), kind, to.replace("OUT", str(out))) for n, kind, to in ESCAPES[escape]
    ]
    mirror.body = tar_of(tree, *extra) if extra else zip_of(tree, "../../../../../outside/new")
    with pytest.raises(InputError, match=r"out of the tree|through a link|no file of the tree|not a file"):
        install_source(pin, nix=nix, allow_unpinned=True)
    assert {path.name: path.read_text() for path in out.iterdir()} == {"kept": "kept"}
    assert folders(tmp_path) == []


def test_an_archive_that_unpacks_too_large_is_refused(pin, nix, monkeypatch):
    monkeypatch.setattr(source_tree, "MAX_BYTES", 1000)
    with pytest.raises(InputError, match="holds more than"):
        install_source(pin, nix=nix)


def test_a_failed_download_names_another_way_and_no_password(pin, nix, mirror, monkeypatch):
    monkeypatch.setenv("NIXBENCH_GITHUB_URL", f"http://mirror:secret@127.0.0.1:{mirror.server_port}")
    with pytest.raises(HostError, match=r"^http://127.*answered 404.*--source nixpkgs=PATH"):
        install_source(dataclasses.replace(pin, rev="other"), nix=nix)
    mirror.missing = 10
    with pytest.raises(HostError, match=r"^http://127.*download failed"):
        install_source(pin, nix=nix)
    assert find_source("nixpkgs") is None


class SocksProxy(socketserver.StreamRequestHandler):
    """Takes an IPv4 address with no login, and passes one request on to that port of this machine."""

    def handle(self):
        self.rfile.read(self.rfile.read(2)[1])
        self.wfile.write(b"\5\0")
        port = int.from_bytes(self.rfile.read(10)[8:])
        self.wfile.write(b"\5\0\0\1" + bytes(6))
        self.server.requests += 1
        with socket.create_connection(("127.0.0.1", port)) as upstream:
            upstream.sendall(b"".join(iter(self.rfile.readline, b"\r\n")) + b"\r\n")
            while chunk := upstream.recv(2**16):
                self.wfile.write(chunk)


@pytest.mark.parametrize("scheme", ["socks5", "socks5h"])
def test_a_download_goes_through_a_socks_proxy(scheme, pin, nix, monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with socketserver.TCPServer(("127.0.0.1", 0), SocksProxy) as proxy:
        proxy.requests = 0
        threading.Thread(target=proxy.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("ALL_PROXY", f"socks4://user:hunter2@127.0.0.1:{proxy.server_address[1]}")
        with pytest.raises(HostError, match=r"^ALL_PROXY.*socks5://HOST:PORT$"):
            install_source(pin, nix=nix)
        monkeypatch.setenv("ALL_PROXY", f"{scheme}://127.0.0.1:{proxy.server_address[1]}")
        assert (install_source(pin, nix=nix).pinned, proxy.requests) == (True, 2)
        proxy.shutdown()


def test_installations_at_once_download_once_and_agree(pin, nix, mirror):
    with ThreadPoolExecutor(3) as pool:
        (source,) = set(pool.map(lambda _: install_source(pin, nix=nix), range(3)))
    assert nar_hash(nix, source.path) == pin.nar_hash
    assert mirror.downloads == 1


def test_a_killed_installation_counts_for_nothing_and_is_swept(pin, nix, tree, tmp_path):
    def die(step):
        if step.stage == "verify":
            os.kill(os.getpid(), signal.SIGKILL)

    options = {"nix": nix, "origin": tree, "progress": die}
    child = multiprocessing.get_context("fork").Process(target=install_source, args=(pin,), kwargs=options)
    child.start()
    child.join()
    assert (child.exitcode, folders(tmp_path)) == (-signal.SIGKILL, ["partial"])
    assert find_source("nixpkgs") is None
    source = install_source(pin, nix=nix)
    assert folders(tmp_path) == [source.path.name]


def test_setup_repairs_a_damaged_cache(pin, nix):
    source = install_source(pin, nix=nix)
    shutil.rmtree(source.path / "lib")
    (source.path.parent / "setup.json").write_text("[")
    assert find_source("nixpkgs") is None
    install_source(pin, nix=nix)
    assert nar_hash(nix, find_source("nixpkgs").path) == pin.nar_hash
