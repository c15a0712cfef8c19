"""`doctor`, `agents` and `--version`."""

import shlex
from argparse import Namespace
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib import metadata

from nixbench.cli.context import corpus_of
from nixbench.cli.output import EXIT_FAILED, EXIT_OK, show, show_json, show_table
from nixbench.errors import NixbenchError
from nixbench.sandbox import cgroup
from nixbench.sandbox.diagnosis import cannot_start
from nixbench.sources.pins import find_source, pins
from nixbench.text import count
from nixbench.toolchain import find_toolchain
from nixbench.trial.workshop import WorkshopSettings, open_workshop

BUILD = 'derivation { name = "doctor"; system = builtins.currentSystem; builder = "/bin/sh"; args = [ "-c" ":>$out" ]; }'


@dataclass(frozen=True)
class Finding:
    name: str
    status: str
    """`ok`; `missing` for what only some jobs need; `FAILED` for what all do."""
    detail: str


def version(arguments: Namespace) -> int:
    show(f"nixbench {metadata.version('nixbench')}")
    return EXIT_OK


def doctor(arguments: Namespace) -> int:
    checks: dict[str, Callable[[], Iterator[Finding]]] = {
        "nix": _nix,
        "sandbox": _sandbox,
        "tasks": lambda: _tasks(arguments),
        "sources": _sources,
        "agents": _agents,
    }
    findings: list[Finding] = []
    for name, check in checks.items():
        if name in ("sandbox", "agents") and findings[0].status != "ok":
            continue
        try:
            findings.extend(check())
        except NixbenchError as error:
            findings.append(Finding(name, "FAILED", str(error)))
    ok = all(finding.status != "FAILED" for finding in findings)
    if arguments.json:
        show_json({"ok": ok, "checks": findings})
    else:
        for finding in findings:
            show(f"{finding.status:8}{finding.name:16}" + finding.detail.replace("\n", "\n" + " " * 24))
    return EXIT_OK if ok else EXIT_FAILED


def _nix() -> Iterator[Finding]:
    toolchain = find_toolchain()
    yield Finding("nix", "ok", f"{toolchain.nix_version}, {toolchain.nix}")


def _sandbox() -> Iterator[Finding]:
    with open_workshop(WorkshopSettings()) as workshop:
        code, said = workshop.try_command(
            "bwrap --unshare-user --unshare-pid --ro-bind / / --proc /proc true"
        )
        if code:
            raise cannot_start(f"{said} (inside another sandbox, as evaluators need)")
        yield Finding("sandbox", "ok", f"starts and nests, with {workshop.toolchain.bwrap}")
        code, said = workshop.try_command(f"nix-build --no-out-link --expr {shlex.quote(BUILD)}")
        failure = f"{said.strip()}\nTry another Nix: the first on PATH is used."
        yield Finding(
            "build", "FAILED" if code else "ok", failure if code else "Nix builds in a private store"
        )
    group = cgroup.delegated()
    yield Finding(
        "memory limit", "ok", f"by cgroup, under {group}" if group else "by watching; no cgroup is delegated"
    )


def _tasks(arguments: Namespace) -> Iterator[Finding]:
    corpus = corpus_of(arguments)
    yield Finding("tasks", "ok", f"{count(len(corpus.tasks), 'task')} in {corpus.path}")


def _sources() -> Iterator[Finding]:
    for name in pins():
        if source := find_source(name):
            yield Finding(name, "ok", f"{'pinned' if source.pinned else 'unpinned'}, {source.nar_hash}")
        else:
            yield Finding(name, "missing", "the core suite runs without it; `nixbench setup` gets it")


def _agents() -> Iterator[Finding]:
    from nixbench.trial.installed import survey

    for agent in survey():
        yield Finding(
            agent.name, "ok" if agent.ready else "missing", agent.fix or f"{agent.version}, {agent.path}"
        )


def agents(arguments: Namespace) -> int:
    from nixbench.trial.installed import survey

    found = survey()
    if arguments.json:
        show_json(found)
    else:
        rows = (
            [a.name, "ready" if a.ready else "missing", a.version or "-", " ".join(a.efforts), a.fix or ""]
            for a in found
        )
        show_table(["agent", "state", "version", "efforts", "to do"], rows)
    return EXIT_OK
