"""Whether this machine has what trials need, and the fix where it hasn't."""

import shlex
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from nixbench.corpus.corpus import load_corpus
from nixbench.errors import HostError, NixbenchError
from nixbench.rig.choice import try_rig
from nixbench.rig.programs.cache import find_programs, is_supported
from nixbench.sandbox import cgroup
from nixbench.sandbox.diagnosis import cannot_start
from nixbench.sources.damage import damage_to
from nixbench.sources.pins import find_source, pins
from nixbench.text import count
from nixbench.toolchain import find_toolchain
from nixbench.trial.installed import survey
from nixbench.trial.workshop import WorkshopSettings, open_workshop

BUILD = 'derivation { name = "doctor"; system = builtins.currentSystem; builder = "/bin/sh"; args = [ "-c" ":>$out" ]; }'


@dataclass(frozen=True)
class Finding:
    name: str
    status: str
    """`ok`; `missing` for what only some jobs need; `FAILED` for what all do."""
    detail: str


def check_machine(tasks_dir: Path) -> list[Finding]:
    checks: dict[str, Callable[[], Iterator[Finding]]] = {
        "nix": _nix,
        "sandbox": _sandbox,
        "tasks": lambda: _tasks(tasks_dir),
        "sources": _sources,
        "rig": _rig,
        "agents": _agents,
    }
    findings: list[Finding] = []
    for name, check in checks.items():
        if name in ("sandbox", "rig", "agents") and findings[0].status != "ok":
            continue
        try:
            findings.extend(check())
        except NixbenchError as error:
            findings.append(Finding(name, "FAILED", str(error)))
    return findings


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


def _tasks(folder: Path) -> Iterator[Finding]:
    corpus = load_corpus(folder)
    yield Finding("tasks", "ok", f"{count(len(corpus.tasks), 'task')} in {corpus.path}")


def _sources() -> Iterator[Finding]:
    for name in pins():
        if (source := find_source(name)) and (damage := damage_to(source, find_toolchain().nix)):
            yield Finding(name, "FAILED", damage)
        elif source:
            yield Finding(name, "ok", f"{'pinned' if source.pinned else 'unpinned'}, {source.nar_hash}")
        else:
            yield Finding(name, "missing", "the core suite runs without it; `nixbench setup` gets it")


def _rig() -> Iterator[Finding]:
    if (programs := find_programs()) is None:
        fix = "`nixbench setup` gets its programs" if is_supported() else "it needs Linux on x86-64"
        yield Finding("rig", "missing", f"most tasks run without it; {fix}")
        return
    try:
        with open_workshop(WorkshopSettings()) as workshop:
            if (rig := workshop.rig()).obstacle:
                try_rig(rig, workshop.scratch)
    except HostError as error:
        yield Finding("rig", "missing", str(error))
        return
    detail = f"{rig.kernel.name}; {'pinned' if programs.pinned else 'unpinned'} programs of {programs.lock.date[:8]}"
    slower = f"\nIt is many times slower than namespaces, and in use because {rig.obstacle}."
    yield Finding("rig", "ok", detail + slower * bool(rig.obstacle))


def _agents() -> Iterator[Finding]:
    for agent in survey():
        yield Finding(
            agent.name, "ok" if agent.ready else "missing", agent.fix or f"{agent.version}, {agent.path}"
        )
