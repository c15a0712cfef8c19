"""What all the trials of one process share: the toolchain, the sandbox, a scratch folder and prepared tasks."""

import compileall
import json
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from nixbench.corpus.corpus import Corpus
from nixbench.corpus.task import SOURCES, Task
from nixbench.corpus.trees import lay_over, write_text
from nixbench.errors import HostError
from nixbench.files import KIT, STAND_INS, remove_tree
from nixbench.sandbox.base import Base, lay_out_base
from nixbench.sandbox.bubblewrap import Bubblewrap
from nixbench.sandbox.hiding import hidden_paths
from nixbench.sandbox.job import Isolation, Job, Mount, Sandbox
from nixbench.sandbox.scratch import new_folder, scratch_folder, scratch_root
from nixbench.sources.damage import damage_to
from nixbench.sources.lock import LOCK
from nixbench.toolchain import find_toolchain
from nixbench.trial.fetcher_cache import add_fetcher_cache
from nixbench.trial.git import PROMPT_FILE, make_neutral_repository
from nixbench.trial.prepared import PreparedTask
from nixbench.trial.room import whole_system_slots
from nixbench.trial.source_store import SourceStore, lay_out_source_store
from nixbench.trial.sources import ONLY_IN_NAMESPACES, Sources
from nixbench.trial.turns import Turns

TYPE_CHECKING = False
if TYPE_CHECKING:
    from nixbench.rig.choice import Rig

WORKSPACE = Path("/workspace")


@dataclass(frozen=True, kw_only=True)
class WorkshopSettings:
    isolation: Isolation = "bubblewrap"
    tasks_dirs: tuple[Path, ...] = ()
    results_dirs: tuple[Path, ...] = ()
    sources: Sources = field(default_factory=Sources)
    real_trees: bool = False
    """Give core tasks the real sources in place of the stand-ins. Nothing can be built then."""

    @classmethod
    def for_corpus(cls, corpus: Corpus, results: Path, sources: Sources, isolation: Isolation) -> Self:
        """With the tasks and the results hidden from every sandbox."""
        linked = (task.path.resolve() for task in corpus.tasks if task.path.is_symlink())
        return cls(
            isolation=isolation, tasks_dirs=(corpus.path, *linked), results_dirs=(results,), sources=sources
        )


@dataclass(frozen=True)
class Surroundings:
    """What a task's agent and its evaluator have in common."""

    env: dict[str, str]
    mounts: list[Mount]
    source_store: Mount | None


class Workshop:
    def __init__(self, settings: WorkshopSettings, scratch: Path) -> None:
        self.settings, self.scratch = settings, scratch
        self.toolchain = find_toolchain()
        self.hidden = hidden_paths(settings.tasks_dirs, (*settings.results_dirs, scratch))
        isolated = settings.isolation != "none"
        self.base = lay_out_base(scratch / "base", self.toolchain, isolated=isolated)
        add_stand_ins(self.base, isolated=isolated)
        self.sandbox: Sandbox = (
            Bubblewrap(self.toolchain, self.base, self.hidden) if isolated else self._unconfined()
        )
        self.kit = Mount(scratch / "kit", self.base.opt.target / "kit")
        lay_over(KIT, self.kit.source)
        (self.kit.source / "evaluator_exit.py").chmod(0o755)
        compileall.compile_dir(self.kit.source, quiet=2, ddir=self.sandbox.path(self.kit))
        self.neutral_repository = scratch / "neutral.git"
        make_neutral_repository(self.neutral_repository)
        self._prepared: dict[Path, PreparedTask] = {}
        self._source_stores: dict[tuple[str, ...], SourceStore] = {}
        self._slots: threading.Semaphore | None = None
        self._rig: Rig | None = None
        self._lock, self._rig_lock = threading.Lock(), threading.Lock()
        self.gradings = Turns()
        self._damage: dict[Path, str | None] = {}
        self.remover = ThreadPoolExecutor(2)

    def _unconfined(self) -> Sandbox:
        from nixbench.sandbox.unconfined import Unconfined

        return Unconfined(self.base, self.scratch)

    def prepare(self, task: Task) -> PreparedTask:
        with self._lock:
            if task.path not in self._prepared:
                sources = self.settings.sources
                trees = sources.require(SOURCES if self.settings.real_trees else task.sources, task.id)
                folder = self.scratch / "tasks" / str(len(self._prepared))
                prepared = PreparedTask(task, sources.digest(task), trees, folder, sources.inputs(task))
                if task.needs_namespaces and (obstacle := self.rig().obstacle):
                    raise HostError(f"{task.id}: {ONLY_IN_NAMESPACES}, but {obstacle}")
                if task.rig:
                    prepared.rig = self.rig().record()
                if (task.whole_systems or prepared.inputs.trees) and not self.damage(prepared):
                    prepared.source_store = self._source_store(prepared)
                    self._slots = self._slots or threading.Semaphore(whole_system_slots())
                self._prepared[task.path] = prepared
            return self._prepared[task.path]

    def rig(self) -> "Rig":
        """Raises `HostError` if its programs, or the kernel that it needs here, are not set up."""
        from nixbench.rig.choice import choose_rig

        with self._rig_lock:
            self._rig = self._rig or choose_rig(
                self.settings.sources.require_programs(), self.sandbox, self.scratch
            )
        if not self._rig.ready:
            raise HostError(
                f"the rig can't have namespaces: {self._rig.obstacle}. `nixbench setup` gets a slower kernel for it"
            )
        return self._rig

    def _source_store(self, prepared: PreparedTask) -> SourceStore | None:
        isolated = self.sandbox.isolation != "none"
        # With no mounts, each job's store needs its own links to the files. Only a locked flake is worth that.
        if not prepared.trees or not (isolated or prepared.inputs.trees or any(prepared.starter.rglob(LOCK))):
            return None
        key = (prepared.task.suite, *sorted(prepared.trees), *map(repr, prepared.inputs.locked))
        if key not in self._source_stores:
            folder = self.scratch / "source-stores" / str(len(self._source_stores))
            source_store = lay_out_source_store(
                folder, prepared.task, prepared.sources, prepared.inputs, self.toolchain if isolated else None
            )
            if isolated:
                add_fetcher_cache(source_store, prepared, self.toolchain, self.sandbox, self.scratch)
            self._source_stores[key] = source_store
        return self._source_stores[key]

    def damage(self, prepared: PreparedTask, *, look_again: bool = False) -> str | None:
        """What is wrong with a source of the task. One that was whole is taken to be so, unless `look_again`."""
        if prepared.inputs.missing and prepared.needs_inputs:
            return prepared.inputs.lack
        for source in prepared.trees.values():
            if source.path not in self._damage or (look_again and not self._damage[source.path]):
                self._damage[source.path] = damage_to(source, self.toolchain.nix)
            if found := self._damage[source.path]:
                return found
        return None

    def room_for(self, prepared: PreparedTask) -> AbstractContextManager[object]:
        """Held for a trial or a grading. Whole systems wait here until there is memory for them."""
        return self._slots if self._slots and prepared.task.whole_systems else nullcontext()

    @contextmanager
    def trial_folder(self) -> Iterator[Path]:
        """A scratch folder that is removed while the next trial starts."""
        folder = new_folder(self.scratch)
        try:
            yield folder
        finally:
            self.remover.submit(remove_tree, folder)

    def surroundings(self, prepared: PreparedTask, workdir: Mount) -> Surroundings:
        home = Mount(self.base.opt.source / "sources", self.base.opt.target / "sources")
        searched = prepared.inputs.searched(prepared.sources)
        trees = {name: Mount(source.path, home.target / name) for name, source in searched.items()}
        source_store = prepared.source_store or SourceStore(home, {}, {})
        search = {name: self.sandbox.path(source_store.trees.get(name, tree)) for name, tree in trees.items()}
        if prepared.task.suite == "core" and not search:
            search = {name: self.sandbox.path(home) / name for name in SOURCES}
        mounts = [*trees.values(), *source_store.trees.values()]
        env = {
            **source_store.env,
            "NIX_PATH": ":".join(f"{name}={path}" for name, path in search.items()),
            "NIXBENCH_TASK_ID": prepared.task.id,
            "NIXBENCH_WORKDIR": str(self.sandbox.path(workdir)),
            "NIXBENCH_PROMPT": str(self.sandbox.path(workdir) / PROMPT_FILE),
        }
        if "nixpkgs" in trees:
            env["NIXBENCH_NIXPKGS"] = str(search["nixpkgs"])
        if (prepared.view / "mirror").is_dir():
            mounts.append(Mount(prepared.view / "mirror", Path("/mirror")))
            env["NIXBENCH_MIRROR"] = str(self.sandbox.path(mounts[-1]))
        return Surroundings(env, mounts, source_store.folder if prepared.source_store else None)

    def try_command(self, command: str, timeout_seconds: float = 60) -> tuple[int, str]:
        """Run one of the harness's own commands in a sandbox, for its exit code and output."""
        with scratch_folder(self.scratch) as folder:
            (folder / "empty").mkdir()
            (folder / "empty").chmod(0o755)
            workdir = Mount(folder / "empty", WORKSPACE)
            job = Job(
                argv=["sh", "-c", command],
                workdir=workdir,
                log=folder / "log",
                timeout_seconds=timeout_seconds,
            )
            return self.sandbox.run(job).returncode, job.log.read_text(errors="replace")


def add_stand_ins(base: Base, *, isolated: bool) -> None:
    lay_over(STAND_INS, base.opt.source / "sources")
    if not isolated:
        places = {name: str(base.opt.source / name) for name in ("stdenv", "bin")}
        literal = json.dumps(json.dumps(places)).replace("$", "\\$")
        write_text(base.opt.source / "sources/nixpkgs/host.nix", f"builtins.fromJSON {literal}\n")


@contextmanager
def open_workshop(settings: WorkshopSettings) -> Iterator[Workshop]:
    """Raises `HostError`, before any work, where no sandbox starts."""
    with scratch_root() as scratch:
        workshop = Workshop(settings, scratch)
        code, said = workshop.try_command("cat /dev/null", timeout_seconds=20)
        if code:
            raise HostError(f"the host's tools don't run in the sandbox (exit {code}): {said.strip()}")
        with workshop.remover:
            yield workshop
