"""Where the candidate's code runs: a sandbox inside the evaluator's, without the judge or the score file."""

import os
import signal
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from .errors import EvaluatorFault

KIT = Path(__file__).parent
TASK = Path(os.environ.get("NIXBENCH_TASK_DIR", "/"))
# What Nix and ordinary programs need. The harness's own variables say where the task and the score file are.
KEPT = ("PATH", "LANG", "TZ", "TERM", "USER", "SHELL", "GIT_CONFIG_SYSTEM", "GC_", "NIX_")
ANNOUNCE = 'printf . && exec "$@"'


class Stage:
    """One grading's folders and processes."""

    def __init__(self, workdir: Path) -> None:
        self.workdir = workdir.resolve()
        self.isolated = os.environ.get("NIXBENCH_ISOLATION") != "none"
        self.can_build = os.environ.get("NIXBENCH_NO_BUILD") != "1"
        self.whole_systems = os.environ.get("NIXBENCH_SUITE", "core") != "core"
        self._user = os.environ.get("NIXBENCH_CANDIDATE_USER")
        """Where no sandbox can nest, a judge that is root keeps the candidate out by running it as this user."""
        self.shared: list[Path] = []
        """Folders that programs under test may write to."""
        self._temporary = Path(
            os.environ.get("TMPDIR", "/tmp"), f"kit-{os.getpid()}" if not self.isolated else "kit"
        )
        self.variants = self._temporary / "variants"
        """Where a whole system's variants lie, so that the one Nix process can evaluate them too."""
        # The harness has told Nix's fetcher cache what the sources' hashes are.
        self._cache = Path(os.environ["HOME"], ".cache")
        if self.whole_systems:
            self.variants.mkdir(parents=True)
            self._cache.mkdir(exist_ok=True)
        self.warming = os.environ.get("NIXBENCH_WRITE_STORE")
        """Where to pack the store, if that and not a verdict is what this grading is for."""
        self.store_at_start = self.store_entries()
        self.probes: list[str] | None = None
        self.has_built = False
        self.timed_out = False
        """A program was ended for taking too long, which the harness then confirms."""
        self._folders = 0
        self._processes: list[subprocess.Popen[bytes]] = []

    def __enter__(self) -> "Stage":
        return self

    def __exit__(self, *_: object) -> None:
        self.end_processes()

    def end_processes(self) -> None:
        for process in self._processes:
            if process.returncode is None:
                end(process)

    def store_entries(self) -> set[str]:
        store = Path(os.environ.get("NIX_STORE_DIR", "/nix/store"))
        return {path.name for path in store.iterdir() if not path.name.startswith(".")}

    def new_folder(self) -> Path:
        self._folders += 1
        folder = self._temporary / str(self._folders)
        folder.mkdir(parents=True)
        return folder

    def hand_over(self, folder: Path) -> Path:
        """Let the candidate's programs write to a folder that the judge is done with."""
        if self._user:
            subprocess.run(["chown", "-hR", f"{self._user}:", folder], check=True)
        return folder

    def seen(self, tree: Path) -> Path:
        """Every tree under test appears at one path, so equal trees give equal derivations."""
        return self.workdir if self.isolated else tree

    def start(
        self,
        argv: Sequence[str],
        tree: Path,
        *,
        store: bool,
        cwd: Path | None,
        env: Mapping[str, str],
        merge: bool,
    ) -> subprocess.Popen[bytes]:
        """Start a process. `store` lets it write to the Nix store; `merge` sends its errors to its output."""
        private = Path("/tmp") if self.isolated else self.hand_over(self.new_folder())
        environment = {name: value for name, value in os.environ.items() if name.startswith(KEPT)}
        environment |= {"HOME": str(private), "TMPDIR": str(private)}
        if self.whole_systems:
            environment["XDG_CACHE_HOME"] = str(self._cache)
        if mirrors := [path for path in (TASK / "tests/inputs/mirror", TASK / "mirror") if path.is_dir()]:
            environment["NIXBENCH_MIRROR"] = str(mirrors[0])
        # The judge's variables go to the program alone: one of them may be a PATH without bubblewrap on it.
        command = [
            "/bin/sh",
            "-c",
            ANNOUNCE,
            "sh",
            *(("env", *map("=".join, env.items())) if env else ()),
            *argv,
        ]
        if self.isolated:
            command = [*self._bubblewrap(tree, store=store), "--chdir", str(cwd or private), *command]
        process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT if merge else subprocess.PIPE,
            cwd="/" if self.isolated else cwd or private,
            env=environment,
            start_new_session=True,
            user=self._user,
            group=self._user,
            extra_groups=[] if self._user else None,
        )
        self._processes.append(process)
        return process

    def _bubblewrap(self, tree: Path, *, store: bool) -> list[str]:
        argv: list[str | Path] = ["bwrap", "--unshare-user", "--unshare-pid", "--die-with-parent"]
        argv += ["--ro-bind", "/", "/", "--dev-bind", "/dev", "/dev", "--proc", "/proc", "--tmpfs", "/tmp"]
        argv += ["--tmpfs", Path(os.environ["NIXBENCH_SCORE_FILE"]).parent, "--tmpfs", TASK]
        for name in ("tests/observe.nix", "tests/inputs", "staging", "mirror"):
            if (TASK / name).exists():
                argv += ["--ro-bind", TASK / name, TASK / name]
        if tree != self.workdir:
            argv += ["--ro-bind", tree, self.workdir]
        if self.whole_systems:
            argv += ["--ro-bind", self.variants, self.variants]
            argv += ["--bind" if store else "--ro-bind", self._cache, self._cache]
        if store:
            argv += ["--bind", "/nix", "/nix"]
        for folder in self.shared:
            argv += ["--bind", folder, folder]
        return list(map(str, argv))


def confirm_start(process: subprocess.Popen[bytes]) -> None:
    """Tell a sandbox that didn't start from a program that failed, by a byte sent before the program runs."""
    assert process.stdout is not None
    if (first := os.read(process.stdout.fileno(), 1)) != b".":
        output, errors = process.communicate()
        said = (first + output + (errors or b"")).decode(errors="replace").strip()
        raise EvaluatorFault(f"no sandbox starts inside the evaluator's; run `nixbench doctor`. {said}")


def end(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()
