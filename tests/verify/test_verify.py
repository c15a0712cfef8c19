"""`verify`, on a real study of a scripted agent and on copies of it that are tampered with."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from nixbench.authoring.releases import set_version
from nixbench.corpus.corpus import load_corpus
from nixbench.report.verified import verified_trials
from nixbench.results.store import encode
from nixbench.study.stored import read_study
from nixbench.trial.sources import Sources
from nixbench.verify.verification import VerifySettings, verify_results
from tests.support.asking import asking
from tests.support.bench import CHECKOUT, Bench, write
from tests.support.locked import commit, git, with_own_cache
from tests.support.model_server import ModelServer

LONG = "".join(
    f"# Line {number} of an answer that no two authors would write alike.\n" for number in range(3)
)


@pytest.fixture(scope="module")
def sent(tmp_path_factory):
    """Two runs, in which the agent passes `right` and fails `wrong`."""
    bench = with_own_cache(Bench(tmp_path_factory.mktemp("sent") / "my work"))
    bench.task("right", check="grep -q 42 answer.nix", files={"answers/right/long/answer.nix": f"{LONG}42\n"})
    bench.task("wrong", check="grep -q 43 answer.nix")
    set_version(load_corpus(bench.tasks), "1")
    with ModelServer() as server:
        assert bench.cli(*asking(bench, server), "--trials", 2, "--keep-workdir").code == 1
    return bench


class Copy:
    def __init__(self, bench, folder):
        self.bench, self.folder = bench, Path(shutil.copytree(bench.results, folder))
        (self.plan,) = folder.glob("studies/*/plan.json")
        self.run, self.other = sorted(folder.glob("2*"))

    def edit(self, name, **fields):
        """Changes a trial's result, and writes its run's summary anew as a careful forger would."""
        path = self.run / name / "result.json"
        path.write_text(json.dumps(json.loads(path.read_text()) | fields))
        self.summarise()

    def summarise(self):
        study = read_study(self.plan)
        for run_id, plan in study.plan_of.items():
            study.run(run_id).summary_path.write_bytes(
                encode(study.run(run_id).summarise(plan.outline(run_id)))
            )

    def patch(self, text):
        (self.run / "right/diff.patch").write_text(text)
        self.edit("right", diff_sha256=hashlib.sha256(text.encode()).hexdigest())

    def everywhere(self, old, new, pattern="**/*.json"):
        for path in self.folder.glob(pattern):
            path.write_text(path.read_text().replace(old, new))

    def verify(self, **settings):
        return verify_results(
            self.folder, load_corpus(self.bench.tasks), VerifySettings(sources=Sources(), **settings)
        )


@pytest.fixture
def copy(sent, tmp_path, monkeypatch):
    monkeypatch.setenv("NIXBENCH_CACHE", str(sent.cache))
    shutil.rmtree(sent.cache / "verified", ignore_errors=True)
    return Copy(sent, tmp_path / "results")


def replacing(answer, name="answer.nix"):
    lines = answer.splitlines()
    return f"--- a/{name}\n+++ b/{name}\n@@ -1 +1,{len(lines)} @@\n-0\n" + "".join(
        f"+{line}\n" for line in lines
    )


def test_an_honest_folder_passes_untouched_and_its_runs_stay_verified_until_they_change(copy):
    (copy.run / "right/workdir/link").symlink_to("/etc/passwd")
    write(copy.folder, {"nixbench.toml": 'tasks-dir = "nowhere"'})
    before = {path: path.lstat().st_mtime_ns for path in copy.folder.rglob("*")}
    argv = [sys.executable, "-m", "nixbench", "verify", ".", "--tasks-dir", copy.bench.tasks]
    said = subprocess.check_output(argv, cwd=copy.folder, env=copy.bench.env, text=True)
    assert "4 trials graded again, and 2 runs verified: no problems" in said
    assert "can prove:\n- that the model wrote the patches" in said
    assert before == {path: path.lstat().st_mtime_ns for path in copy.folder.rglob("*")}
    assert (verified_trials(copy.run), copy.verify(only_new=True).trials) == ({"right", "wrong"}, 0)
    (copy.run / "right/agent.log").write_text("another story")
    assert (verified_trials(copy.run), copy.verify(only_new=True).trials) == (None, 4)


def test_the_site_marks_only_what_its_own_host_verified(copy, tmp_path):
    def marks(**env):
        copy.bench.cli("site", tmp_path / "site", "--results-dir", copy.folder, **env)
        (row,) = json.loads((tmp_path / "site/data/results.json").read_text())["boards"][0]["rows"]
        return row["marks"], 'chip pass">verified' in (tmp_path / "site/index.html").read_text()

    assert copy.verify().ok
    assert marks() == (["verified"], True)
    assert marks(NIXBENCH_CACHE=str(tmp_path / "another host")) == ([], False)
    copy.edit("wrong", outcome="pass", passed=True, score=100, verified=True)
    assert marks() == ([], False)


def set_a_failure_aside(copy):
    shutil.copytree(copy.run / "wrong", copy.run / "_attempts/right/1")
    copy.edit("right", attempt=2)


def drop_a_task(copy):
    shutil.rmtree(copy.run / "wrong")
    copy.summarise()


def swap_for(path, make):
    path.unlink()
    make(path)


LINK = "diff --git a/out b/out\nnew file mode 120000\n--- /dev/null\n+++ b/out\n"
LINK += "@@ -0,0 +1 @@\n+..\n\\ No newline at end of file\n"
THROUGH_A_LINK = (
    LINK + "diff --git a/out/x b/out/x\nnew file mode 100644\n--- /dev/null\n+++ b/out/x\n@@ -0,0 +1 @@\n+x\n"
)
TAMPERINGS = {
    "regrades to fail": lambda c: c.edit("wrong", outcome="pass", passed=True, score=100),
    "copies of the results differ": lambda c: c.everywhere(
        '"outcome": "fail"', '"outcome": "pass"', "2*/summary.json"
    ),
    "planned run is missing": lambda c: shutil.rmtree(c.other),
    "has no trial of wrong": drop_a_task,
    "no plan in": lambda c: c.plan.unlink(),
    "has 0 earlier attempts": lambda c: c.edit("right", attempt=2),
    "a second try": set_a_failure_aside,
    "requests of attempt 2": lambda c: c.everywhere('"attempt":1', '"attempt":2', "2*/spending.jsonl"),
    "there twice": lambda c: shutil.copytree(c.bench.results, c.folder / "again"),
    "not the patch that was recorded": lambda c: (c.run / "right/diff.patch").write_text(""),
    "doesn't apply": lambda c: c.patch(replacing("42", "../escaped")),
    "(error: affected file 'out/x' is beyond a symbolic link": lambda c: c.patch(THROUGH_A_LINK),
    "equals the task's shipped answer `right/long`": lambda c: c.patch(replacing(f"{LONG}42")),
    "not those of the released": lambda c: c.everywhere(
        json.loads(c.plan.read_text())["tasks"]["wrong"]["digest"], "0" * 64
    ),
    "but in right, wrong m was asked": lambda c: c.everywhere('"model": "m"', '"model": "better"'),
    "no gateway saw the wire": lambda c: c.edit("right", wire=None),
    "the trajectory is one of other": lambda c: c.everywhere('"m"', '"other"', "2*/right/trajectory.json"),
    "not plain names": lambda c: c.everywhere(c.run.name, "../..", "studies/*/plan.json"),
    "is a link": lambda c: swap_for(c.run / "right/agent.log", lambda path: path.symlink_to("/etc/passwd")),
    "neither a file nor a folder": lambda c: swap_for(c.run / "right/result.json", os.mkfifo),
    "larger than 64 MiB": lambda c: os.truncate(c.plan, 2**33),
    "is damaged": lambda c: (c.run / "right/result.json").write_text("[" * 10**5),
}


@pytest.mark.parametrize("said", TAMPERINGS)
def test_tampering_is_named_and_verifies_no_run(copy, said):
    TAMPERINGS[said](copy)
    found = copy.verify()
    assert (found.ok, found.verified_runs, verified_trials(copy.run)) == (False, [], None)
    assert any(said in problem for problem in found.problems), found.problems


def test_a_patch_with_a_link_is_graded_like_any_other(copy):
    copy.patch(LINK + "diff --git a/answer.nix b/answer.nix\n" + replacing("42"))
    assert copy.verify().problems == []


def test_a_short_match_is_a_remark_and_the_host_can_accept_a_long_one(copy):
    for answer, settings in (("42", {}), (f"{LONG}42", {"accept_matches": True})):
        copy.patch(replacing(answer))
        found = copy.verify(**settings)
        assert (found.problems, sum("shipped answer" in remark for remark in found.remarks)) == ([], 1)


def test_results_of_an_earlier_release_pass_with_their_regrades_which_must_be_the_same_work(copy, tmp_path):
    bench = Bench(tmp_path / "later")
    bench.env, copy.bench, tasks = copy.bench.env, bench, copy.bench.tasks
    shutil.copytree(tasks, bench.tasks, dirs_exist_ok=True)
    write(bench.tasks, {"wrong/tests/check.sh": "grep -q 44 answer.nix"})
    bench.task("later")
    assert "no released corpus" in copy.verify().problems[0]
    set_version(load_corpus(bench.tasks), "2")
    done = bench.cli("verify", copy.folder, "--json")
    assert (done.code, done.json["ok"], "regrade --all" in done.json["problems"][0]) == (1, False, True)
    bench.cli("regrade", "--all", "--results-dir", copy.folder)
    found = copy.verify()
    assert (found.problems, found.trials, len(found.verified_runs), verified_trials(copy.run)) == (
        [],
        4,
        4,
        {"right"},
    )
    assert "leaves out 1 task of its suites: later" in found.remarks[0]
    copy.edit("wrong", usage={"input_tokens": 1})
    assert "is not the work of" in copy.verify().problems[0]


def test_the_workflow_verifies_what_a_pull_request_adds_and_refuses_other_changes(sent, tmp_path):
    steps = yaml.safe_load((CHECKOUT / "examples/workflows/verify-results.yml").read_text())["jobs"][
        "verify"
    ]["steps"]
    write(tmp_path, {"nixbench.toml": f"tasks-dir = {json.dumps(str(sent.tasks))}"})
    proposed = tmp_path / "proposed"
    base = commit(proposed, {"results/old/2/summary.json": "{", "README": ""})

    def check(files):
        env = {
            "BASE": base,
            "HEAD": commit(proposed, files),
            "PATH": f"{Path(sys.executable).parent}:{os.defpath}",
        }
        shutil.rmtree(tmp_path / "submission", ignore_errors=True)
        script = "\n".join(step["run"] for step in steps[-3:])
        done = subprocess.run(
            ["bash", "-ec", script], cwd=tmp_path, env=sent.env | env, capture_output=True, text=True
        )
        return done.returncode, done.stdout.splitlines()[-1][:23]

    shutil.copytree(sent.results, proposed / "results/new")
    assert check({}) == (0, "4 trials graded again, ")
    for change in ({"results/old/2/summary.json": None}, {"tasks/new": ""}):
        assert check(change) == (1, "A submission only adds ")
        git(proposed, "reset", "--quiet", "--hard", "HEAD~")
