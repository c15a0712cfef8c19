"""Flakes with locked inputs, on a cache of their own, and a server in GitHub's place."""

import json
import shutil
import subprocess
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from nixbench.files import cache_dir
from nixbench.sources.nar import nar_hash
from nixbench.toolchain import find_toolchain
from tests.support.bench import write


def with_own_cache(bench):
    find_toolchain()
    bench.cache = bench.root.with_name("cache")
    bench.cache.mkdir()
    for shared in ("toolchain", "searches", "digests"):
        if (cache_dir() / shared).exists():
            (bench.cache / shared).symlink_to(cache_dir() / shared)
    bench.env = {
        name: value for name, value in bench.env.items() if name not in ("TMPDIR", "NIXBENCH_NIXPKGS")
    }
    bench.env["NIXBENCH_CACHE"] = str(bench.cache)
    return bench


@contextmanager
def github(bench):
    """Serves what `publish` has put there."""

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=bench.root / "github")) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        bench.env["NIXBENCH_GITHUB_URL"] = f"http://127.0.0.1:{server.server_port}"
        try:
            yield
        finally:
            server.shutdown()


def input_node(folder, files, kind="github"):
    """Writes an input's tree, and gives its entry in a lock file."""
    write(folder, files)
    tree_hash = nar_hash(find_toolchain().nix, folder)
    place = {"type": kind, "owner": "owner", "repo": folder.name.partition("@")[0]}
    rev = tree_hash.encode().hex()[14:54]
    return {"locked": {**place, "rev": rev, "narHash": tree_hash, "lastModified": 1}, "original": place}


def publish(bench, folder, node):
    archive = bench.root / "github/{owner}/{repo}/archive/{rev}".format(**node["locked"])
    shutil.make_archive(str(archive), "gztar", folder.parent, folder.name)


def lock(**nodes):
    root = {"inputs": {name: name for name in nodes}}
    return json.dumps({"nodes": {"root": root, **nodes}, "root": "root", "version": 7}, indent=2)


def git(repository, *arguments):
    who = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    return subprocess.check_output(["git", "-C", repository, *who, *arguments], text=True).strip()


def commit(repository, files, message="Change"):
    """A file that is None is deleted."""
    write(repository, {name: text for name, text in files.items() if text is not None})
    for name in (name for name, text in files.items() if text is None):
        (repository / name).unlink()
    git(repository, "init", "--quiet")
    git(repository, "add", "--all", "--force")
    git(repository, "commit", "--quiet", "--message", message)
    return git(repository, "rev-parse", "HEAD")
