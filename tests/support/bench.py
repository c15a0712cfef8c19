"""Runs nixbench as a user does, on small corpora made for a test."""

import json
import os
import subprocess
import sys
import time
import uuid
from dataclasses import dataclass
from pathlib import Path

import psutil
import pytest

from nixbench.authoring.scaffold import new_task
from nixbench.corpus.corpus import load_corpus

CHECKOUT = Path(__file__).resolve().parents[2]
NIXBENCH = [sys.executable, "-m", "nixbench"]
SOLVE = "echo 42 > answer.nix"
EVALUATE = '[ "$(nix eval --file answer.nix)" = 42 ] || exit 1\n'
COMPARE = '[ "$(cat answer.nix)" = 42 ] || exit 1\n'
METADATA = {
    "name": "The answer",
    "category": "nix-language",
    "difficulty": "easy",
    "timeout_seconds": 60,
    "max_score": 100,
    "systems": ["any"],
    "evaluator": "tests/check.sh",
}
CRITERIA = "".join(
    f'[[criteria]]\nid = "{name}"\npoints = {points}\nrequired = {required}\nfailure_class = "wrong-value"\n'
    for name, points, required in (("value", 70, "true"), ("style", 30, "false"))
)


def installed(relative):
    """A path under the folder that .ci/install-agents filled."""
    folder = os.environ.get("NIXBENCH_TEST_AGENTS")
    if not folder:
        pytest.skip("run .ci/install-agents DIR and set NIXBENCH_TEST_AGENTS=DIR")
    return Path(folder) / relative


def write(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def unless_given(arguments, usual):
    return [word for flag, value in usual.items() if flag not in arguments for word in (flag, value)]


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


class Sleeper:
    """A `sleep` whose argument no other process has, so that a test can tell whether it is still there."""

    def __init__(self, seconds=600):
        self.seconds = f"{seconds:.2f}{uuid.uuid4().int % 10**12}"

    def __str__(self):
        return f"sleep {self.seconds}"

    def running(self):
        return sum((p.info["cmdline"] or [])[1:] == [self.seconds] for p in psutil.process_iter(["cmdline"]))


@dataclass
class Done:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.out, self.err
        return json.loads(self.out)

    @property
    def results(self):
        return [result for run in self.json["runs"] for result in run["tasks"]]

    @property
    def result(self):
        (only,) = self.results
        return only

    def file(self, name):
        return Path(self.result["result_dir"], name)

    @property
    def log(self):
        return self.file("agent.log").read_text(errors="replace")


class Bench:
    seconds = 240

    def __init__(self, root):
        self.root, self.tasks, self.results, self.tmp = root, root / "tasks", root / "results", root / "tmp"
        self.tasks.mkdir(parents=True)
        self.tmp.mkdir()
        keys = ("_API_KEY", "_OAUTH_TOKEN", "_PROXY", "_BASE_URL", "_API_BASE")
        self.env = {name: value for name, value in os.environ.items() if not name.upper().endswith(keys)}
        self.env["TMPDIR"] = str(self.tmp)
        # No test may find the developer's own ChatGPT login.
        self.env["CODEX_HOME"] = str(root / "codex")

    def task(self, task_id="answer", check=COMPARE, *, more="", files=None, **metadata):
        """A task in the NixBench format, without the kit: `answer.nix` must be 42."""
        fields = {"id": task_id, **METADATA, **metadata}
        lines = [f"{key} = {json.dumps(value)}\n" for key, value in fields.items() if value is not None]
        usual = {
            "metadata.toml": "".join(lines) + more,
            "prompt.md": "Make answer.nix evaluate to the answer.\n",
            "starter/answer.nix": "0\n",
            "reference/answer.nix": "42\n",
            "tests/check.sh": check,
        }
        write(self.tasks / task_id, usual | (files or {}))
        return self.tasks / task_id

    def kit_task(self, task_id="greeter", files=None):
        """The task that `task new` makes."""
        folder = new_task(load_corpus(self.tasks), task_id, "packages", "easy")
        write(folder, files or {})
        return folder

    def argv(self, *arguments):
        folders = unless_given(arguments, {"--tasks-dir": self.tasks, "--results-dir": self.results})
        return [*NIXBENCH, *folders, *map(str, arguments)]

    def cli(self, *arguments, before=(), **env):
        argv = [*before, *self.argv(*arguments)]
        done = subprocess.run(
            argv, capture_output=True, cwd=self.root, env=self.env | env, timeout=self.seconds, check=False
        )
        done = Done(done.returncode, done.stdout.decode(), done.stderr.decode())
        assert "Traceback" not in done.err, done.err
        return done

    def run(self, command, *arguments, **env):
        retries = unless_given(arguments, {"--retries": 0})
        return self.cli("run-all", "--json", *retries, "--agent-cmd", command, *arguments, **env)

    def start(self, *arguments, **env):
        output = (self.root / "output").open("ab")
        with output:
            return subprocess.Popen(
                self.argv(*arguments),
                stdout=output,
                stderr=output,
                env=self.env | env,
                start_new_session=True,
            )

    def finished(self):
        return sorted(self.results.glob("2*/[a-z]*/result.json"))

    def study_id(self):
        (folder,) = (self.results / "studies").iterdir()
        return folder.name
