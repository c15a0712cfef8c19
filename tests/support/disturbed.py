"""Studies that are cut short again and again, and what must be true when they are finished."""

import json
import os
import random
import signal
import subprocess
import time
import uuid
from contextlib import contextmanager, suppress

import psutil

from tests.support.bench import SOLVE, Bench, wait_until

AGENT = f"echo working; case $NIXBENCH_TASK_ID in solved) {SOLVE};; *) seq 2000 >answer.nix;; esac"
# All else in a result must be equal.
VARYING = ("created_at", "duration_seconds", "log_path", "result_dir", "diff_path", "attempt")
ONE_PROCESSOR = ("taskset", "--cpu-list", str(min(os.sched_getaffinity(0))))


def burn(seconds):
    """A command that takes that much processor time."""
    return f"python3 -ISc 'import time; all(iter(lambda: time.process_time() < {seconds}, False))'"


@contextmanager
def busy(count):
    """That many programs that compete for the processor of `ONE_PROCESSOR`."""
    loops = [
        subprocess.Popen([*ONE_PROCESSOR, "timeout", "120", "sh", "-c", "while :; do :; done"])
        for _ in range(count)
    ]
    try:
        yield
    finally:
        for loop in loops:
            loop.terminate()
            loop.wait()


class Disturbed:
    def __init__(self, root, trials):
        self.bench, self.mark = Bench(root), uuid.uuid4().hex
        self.bench.env["DISTURBED"] = self.mark
        self.bench.results.mkdir()
        for name in ("solved", "spoilt"):
            self.bench.task(name)
        self._first = ["run-all", "--agent-cmd", AGENT, "--env", "DISTURBED", "--trials", trials]
        self._seen = {}

    def next_command(self):
        """A study that was stopped before its plan was written has nothing to resume, and starts again."""
        plans = list(self.bench.results.glob("studies/*/plan.json"))
        return [*(["resume", plans[0].parent.name] if plans else self._first), "--jobs", 2]

    def processes(self):
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                found += [process] if process.environ().get("DISTURBED") == self.mark else []
        return found

    def check_stopped(self):
        wait_until(lambda: not self.processes())
        now = {path: path.read_bytes() for path in self.bench.finished()}
        now = {path: result for path, result in now.items() if json.loads(result)["outcome"] != "error"}
        assert self._seen.items() <= now.items(), "a finished trial was lost or run again"
        self._seen = now

    def kill_after(self, seconds):
        """Whether the harness was still running."""
        harness = self.bench.start(*self.next_command())
        with suppress(subprocess.TimeoutExpired):
            harness.wait(seconds)
        harness.kill()
        code = harness.wait()
        assert code in (1, -signal.SIGKILL), (self.bench.root / "output").read_text()[-2000:]
        self.check_stopped()
        return code != 1

    def finish(self):
        """The records and evidence, without times, ids and places."""
        done = self.bench.cli(*self.next_command(), "--json")
        self.check_stopped()
        assert done.code == 1, done.err
        litter = [*self.bench.tmp.iterdir(), *self.bench.results.rglob("*.partial")]
        assert not litter, litter
        assert len(list(self.bench.results.glob("studies/*"))) == 1
        assert len(list(self.bench.results.glob("2*"))) == len(done.json["runs"])
        names = ("agent.log", "check.log", "diff.patch", "score.json")
        return [
            (_steady(json.loads(path.read_text())), [path.with_name(name).read_bytes() for name in names])
            for path in self.bench.finished()
        ]


def _steady(record):
    if not isinstance(record, dict):
        return record
    return {key: _steady(value) for key, value in record.items() if key not in VARYING}


def killed(root, kills, trials):
    """Yields each study's results. When one ends before all the kills are spent, another begins."""
    chance, start = random.Random(0), time.monotonic()
    Disturbed(root / "timed", 2).finish()
    span = time.monotonic() - start
    while kills:
        study = Disturbed(root / uuid.uuid4().hex, trials)
        while kills and study.kill_after(chance.uniform(0, span)):
            kills -= 1
        yield study.finish()


@contextmanager
def small_disk(folder):
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=64m,mode=755", "none", folder], check=True)
    try:
        yield
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


def starved(root, fills, trials):
    """The same, with the disk of the results or of the scratch folders filled at a random moment. Needs root."""
    chance = random.Random(0)
    while fills:
        study = Disturbed(root / uuid.uuid4().hex, trials)
        bench = study.bench
        with small_disk(bench.results), small_disk(bench.tmp):
            while fills:
                filler = chance.choice([bench.results, bench.tmp]) / ".filler"
                harness = bench.start(*study.next_command())
                time.sleep(chance.uniform(0, 1))
                room = os.statvfs(filler.parent)
                with filler.open("wb") as file, suppress(OSError):
                    os.posix_fallocate(
                        file.fileno(), 0, (room.f_bavail - chance.randrange(40)) * room.f_bsize
                    )
                code = harness.wait()
                filler.unlink()
                said = (bench.root / "output").read_text()
                (bench.root / "output").unlink()
                assert (code in (1, 3), "Traceback" in said) == (True, False), said[-2000:]
                study.check_stopped()
                if code == 1:
                    break
                assert "No space left on device" in said, said[-2000:]
                fills -= 1
            yield study.finish()
