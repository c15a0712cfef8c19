"""The harness's own use of git. It never opens a repository that an agent has touched."""

import io
import os
import shutil
import subprocess
from pathlib import Path
from typing import IO

from nixbench.corpus.trees import remove
from nixbench.errors import HostError, InputError
from nixbench.files import read_text, require_room

PROMPT_FILE = "NIXBENCH_PROMPT.md"
# With these fixed, a starter's commit has the same hash on every machine.
IDENTITY = {"NAME": "nixbench", "EMAIL": "nixbench@sandbox.invalid", "DATE": "2026-01-01T00:00:00Z"}
# Outranks any .gitattributes in a tree, which could otherwise change or hide what a diff shows.
NO_ATTRIBUTES = "* -text -filter -ident !eol !working-tree-encoding !diff\n"


class GitFailed(HostError):
    def __init__(self, cwd: Path, said: str) -> None:
        super().__init__(f"{cwd}: git failed: {said}")
        self.said = said


def _git(cwd: Path, *arguments: str | Path, output: IO[bytes] | None = None, fine: int = 0) -> None:
    env = {f"GIT_{role}_{key}": value for role in ("AUTHOR", "COMMITTER") for key, value in IDENTITY.items()}
    env |= {
        "PATH": os.environ.get("PATH", os.defpath),
        "LC_ALL": "C",
        "GIT_CEILING_DIRECTORIES": str(cwd.parent),
    }
    env |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", "GIT_ATTR_NOSYSTEM": "1"}
    with subprocess.Popen(
        ["git", "-c", "core.fsync=none", "-c", "maintenance.auto=false", *arguments],
        cwd=cwd,
        env=env,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE if output else subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as git:
        if output and git.stdout:
            # Written here, since on a full disk git cuts a diff short without a word.
            shutil.copyfileobj(git.stdout, output)
        said = git.communicate()[1].decode(errors="replace").strip()
    if git.returncode not in (0, fine) or (git.returncode and "error:" in said):
        # Git has many ways of saying so.
        require_room(cwd)
        raise GitFailed(cwd, said)


def commit_all(tree: Path, history: Path | None = None) -> None:
    """Make a tree a repository that ignores the prompt. It gets one commit, unless `history` ends in that tree."""
    head = read_text(history / "HEAD").strip() if history else ""
    hashes = ["--object-format=sha256"] if len(head) == 64 else []
    _git(tree, "init", "--quiet", "--template=", "--initial-branch=main", *hashes)
    if history:
        _restore(history, head, tree)
    (tree / ".git/info").mkdir()
    (tree / ".git/info/exclude").write_text(f"/{PROMPT_FILE}\n")
    _git(tree, "add", "--all", "--force")
    empty = [] if history else ["--allow-empty"]
    _git(
        tree,
        "-c",
        "core.logAllRefUpdates=false",
        "commit",
        "--quiet",
        *empty,
        "--message=Start",
        fine=int(not empty),
    )
    # Every trial copies and deletes this repository, so it is made of as few files as can be.
    _git(tree, "-c", "pack.writeReverseIndex=false", "repack", "-adnq")
    _git(tree, "pack-refs", "--all")
    for unused in ("COMMIT_EDITMSG", "objects/info", "refs/tags", "refs/heads"):
        remove(tree / ".git" / unused)


def _restore(history: Path, head: str, tree: Path) -> None:
    shutil.copyfile(history / "commits.pack", pack := tree / ".git/objects/pack/pack-history.pack")
    if (history / "shallow").exists():
        (tree / ".git/shallow").write_text(read_text(history / "shallow"))
    try:
        _git(tree, "index-pack", pack)
        _git(tree, "-c", "core.logAllRefUpdates=false", "update-ref", "--", "refs/heads/main", head)
    except GitFailed as error:
        raise InputError(f"{history}: is damaged ({error.said}); restore it, or remove the folder") from None


def make_neutral_repository(path: Path) -> None:
    """An empty repository for `write_diff` and `apply_diff` to take their settings from."""
    for name in ("objects", "refs", "info"):
        (path / name).mkdir(parents=True)
    (path / "HEAD").write_text("ref: refs/heads/main\n")
    (path / "info/attributes").write_text(NO_ATTRIBUTES)


def write_diff(neutral: Path, old: Path, new: Path, patch: Path) -> None:
    """Write the patch that `git apply` needs to turn one tree into the other. Leaves two links beside `new`."""
    (new.parent / "a").symlink_to(old)
    (new.parent / "b").symlink_to(new)
    options = ("--no-index", "--binary", "--no-prefix", "--no-renames", "--no-ext-diff", "--no-textconv")
    with patch.open("wb") as output:
        _git(new.parent, "--git-dir", neutral, "diff", *options, "a/", "b/", output=output, fine=1)


def apply_diff(neutral: Path, patch: Path, tree: Path, *, prefixed: bool = True) -> None:
    """`prefixed` says that the patch's paths start with a folder such as `a/`, which is no part of them."""
    if patch.stat().st_size:
        options = ("--whitespace=nowarn", "-p1" if prefixed else "-p0")
        _git(tree, "--git-dir", neutral, "--work-tree", tree, "apply", *options, patch)


def store_tree(neutral: Path, tree: Path) -> str:
    """Put a tree in a neutral repository that nothing else uses. Gives its id there."""
    remove(neutral / "index")
    _git(tree, "--git-dir", neutral, "--work-tree", tree, "add", "--all", "--force")
    _git(neutral, "--git-dir", neutral, "write-tree", output=(output := io.BytesIO()))
    return output.getvalue().decode().strip()


def diff_stored(neutral: Path, old: str, new: str) -> bytes:
    """The patch between two stored trees. Unlike `write_diff`'s, it shows a moved file as moved."""
    options = ("--patch", "--binary", "--find-renames")
    _git(neutral, "--git-dir", neutral, "diff-tree", *options, old, new, output=(output := io.BytesIO()))
    return output.getvalue()


def merge_texts(folder: Path, base: bytes, one: bytes, other: bytes) -> bytes | None:
    """`base` with the changes of both; None where they conflict or aren't text. Writes files in `folder`."""
    for name, content in {"base": base, "one": one, "other": other}.items():
        (folder / name).write_bytes(content)
    try:
        _git(folder, "merge-file", "--quiet", "one", "base", "other")
    except GitFailed:
        return None
    return (folder / "one").read_bytes()


def mark_new_files(worktree: Path) -> None:
    """Let `git diff` and flakes see the untracked files of a worktree that the harness has just made."""
    _git(worktree, "add", "--intent-to-add", "--force", "--ignore-removal", ".", f":!/{PROMPT_FILE}")
