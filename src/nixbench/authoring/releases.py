"""A corpus's versions. Each stands for one digest, for good."""

import subprocess
import tomllib
from collections.abc import Iterator
from contextlib import suppress

import tomlkit

from nixbench.authoring.lifecycle import VERSION, editing
from nixbench.corpus.corpus import Corpus
from nixbench.corpus.digest import corpus_digest
from nixbench.corpus.task_digest import task_digest
from nixbench.errors import InputError
from nixbench.sources.pins import pins


def pinned_digest(corpus: Corpus) -> str:
    """The same on every machine, whichever trees it has."""
    hashes = {name: pin.nar_hash for name, pin in pins().items()}
    return corpus_digest(task_digest(task, hashes) for task in corpus.tasks)


def set_version(corpus: Corpus, version: str) -> None:
    digest = pinned_digest(corpus)
    if not VERSION.fullmatch(version):
        raise InputError(
            f'--set-version is "{version}"; use letters, digits, dots and hyphens, such as 1.2.0'
        )
    if corpus.releases.get(version, digest) != digest:
        raise InputError(
            f"{corpus.path / 'corpus.toml'}: version {version} stands for other tasks; choose a new one"
        )
    with editing(corpus) as index:
        index["version"] = version
        index.setdefault("releases", tomlkit.table())[version] = digest


def release_problems(corpus: Corpus, digest: str) -> list[str]:
    """`digest` is today's. Earlier releases are held against the git history of `corpus.toml`, where it has one."""
    problems = []
    if corpus.releases.get(corpus.version) != digest:
        problems.append(
            f"version {corpus.version} is not recorded with this digest; run `nixbench corpus id --set-version NEW`"
        )
    for (version, then), commit in dict(_committed_releases(corpus)).items():
        if then not in (corpus.releases.get(version), corpus.withdrawn.get(version)):
            problems.append(
                f'version {version} stood for another digest in commit {commit}; put "{version}" = "{then}" back '
                "under [releases], and give today's tasks a new version"
            )
    return [f"{corpus.path / 'corpus.toml'}: {problem}" for problem in problems]


def _committed_releases(corpus: Corpus) -> Iterator[tuple[tuple[str, str], str]]:
    """Each version and digest, with a commit that has it; the newest commits first."""
    for commit in _git(corpus, "log", "--format=%h", "--full-history", "--", "corpus.toml").split():
        # A commit in which the file is gone or broken released nothing.
        with suppress(ValueError, AttributeError):
            releases = tomllib.loads(_git(corpus, "show", f"{commit}:./corpus.toml")).get("releases", {})
            yield from (((version, str(digest)), commit) for version, digest in releases.items())


def _git(corpus: Corpus, *arguments: str) -> str:
    """Nothing, outside a repository."""
    argv = ["git", "-c", "log.showSignature=false", *arguments]
    return subprocess.run(
        argv, cwd=corpus.path, capture_output=True, encoding="utf-8-sig", errors="replace", check=False
    ).stdout
