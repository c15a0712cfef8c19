"""For any two trees, the recorded patch turns the one into the other."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from nixbench.sandbox.job import Limits
from nixbench.sandbox.log import MASK, CappedLog, Masker
from nixbench.trial.freeze import Freezer
from nixbench.trial.git import make_neutral_repository, write_diff

NAMES = st.sampled_from(
    [b"a", b"b", b"a b", b"-x", b"caf\xe9", b'q"\\', b"new\nline", b"tab\t", b".GIT", b".gitmodules"]
)
FILES = st.tuples(st.sampled_from([b"", b"x\n", b"x", b"x\r\ny\n", b"\0\1", b"x \n\n"]), st.booleans())
LINKS = st.sampled_from(["a", "../a/", "/etc/passwd"])
TREES = st.dictionaries(
    NAMES,
    st.recursive(FILES | LINKS, lambda inner: st.dictionaries(NAMES, inner, max_size=3), max_leaves=5),
    max_size=4,
)


def make(path, node):
    if isinstance(node, dict):
        path.mkdir()
        for name, inner in node.items():
            make(path / os.fsdecode(name), inner)
    elif isinstance(node, str):
        os.symlink(node, path)  # noqa: PTH211
    else:
        path.write_bytes(node[0])
        path.chmod(0o700 if node[1] else 0o600)


def read(path):
    if path.is_symlink():
        return os.readlink(path)  # noqa: PTH115
    if path.is_dir():
        return {inner.name: read(inner) for inner in path.iterdir()}
    return path.read_bytes(), bool(path.stat().st_mode & 0o100)


@settings(max_examples=150)
@given(TREES, TREES)
def test_the_patch_rebuilds_the_frozen_tree(before, after):
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        make(root / "before", before)
        make(root / "after", after)
        Freezer(root / "none", Limits()).freeze(root / "before", root / "starter")
        Freezer(root / "starter", Limits()).freeze(root / "after", root / "check/frozen")
        make_neutral_repository(root / "neutral")
        write_diff(root / "neutral", root / "starter", root / "check/frozen", root / "patch")
        shutil.copytree(root / "starter", root / "copy", symlinks=True)
        subprocess.run(["git", "apply", "--allow-empty", root / "patch"], cwd=root / "copy", check=True)
        assert read(root / "copy") == read(root / "check/frozen")


@given(st.lists(st.sampled_from([b"sec", b"ret", b"secret", b"s", b"x", b"-long"]), max_size=12))
def test_a_secret_is_masked_wherever_the_stream_is_cut(chunks):
    masker = Masker([b"secret", b"secret-long"])
    masked = b"".join(map(masker.feed, chunks)) + masker.flush()
    assert masked == b"".join(chunks).replace(b"secret-long", MASK).replace(b"secret", MASK)


@given(st.lists(st.integers(0, 900), max_size=8))
def test_a_log_keeps_everything_or_else_its_head_and_tail(sizes):
    data = bytes(index % 251 for index in range(sum(sizes)))
    with tempfile.TemporaryDirectory() as name:
        with CappedLog(Path(name, "log"), 1000) as log:
            for number, size in enumerate(sizes):
                log.write(data[sum(sizes[:number]) :][:size])
        kept = Path(name, "log").read_bytes()
    assert len(kept) <= 1000
    assert kept == data if len(data) <= 1000 else (kept[:500], kept[-350:]) == (data[:500], data[-350:])
