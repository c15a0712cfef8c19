"""Exported tasks, in a sandbox laid out as Harbor lays out its containers."""

import os
import subprocess
import tomllib
from pathlib import Path

import pytest

from nixbench.corpus.corpus import load_corpus
from nixbench.corpus.trees import lay_over, make_folder, read_files
from nixbench.export.harbor import export_harbor
from nixbench.files import shipped
from nixbench.rig.inside.uml_service import PATIENCE
from nixbench.rig.programs.install import install_programs
from nixbench.sandbox.job import Job, Mount
from nixbench.sandbox.programs import SYSTEM
from nixbench.sandbox.scratch import scratch_folder
from nixbench.trial.source_store import adjust_locks
from nixbench.trial.workshop import WORKSPACE, WorkshopSettings, open_workshop
from tests.support.rig import TASK

CORPUS = load_corpus(shipped("tasks"))


def rig_in_image(exported):
    """What the Dockerfile's last step would have fetched."""
    if "install-rig.sh" not in (exported / "environment/Dockerfile").read_text():
        return []
    programs = install_programs(("programs", "kernel"), allow_unpinned=True)
    return [Mount(programs.folder(group), Path("/opt/rig", group)) for group in ("programs", "kernel")]


def reward(workshop, task, exported, *, solve):
    """What `test.sh` writes, or None. The sandbox's own tools stand where the image's would."""
    prepared = workshop.prepare(task)
    with scratch_folder(workshop.scratch) as folder:
        lay_over(exported, copy := folder / "exported")
        lay_over(copy / "environment/workspace", folder / "workspace")
        adjust_locks(folder, prepared.sources)
        make_folder(folder / "logs")
        workdir = Mount(folder / "workspace", WORKSPACE, writable=True)
        mounts = [Mount(copy / name, Path("/", name)) for name in ("tests", "solution")]
        mounts.append(Mount(folder / "logs", Path("/logs"), writable=True))
        sources = Mount(copy / "environment/nixbench/sources", Path("/opt/nixbench/sources"))
        if source_store := prepared.source_store:
            make_folder(sources.source)
            for name, tree in source_store.trees.items():
                (sources.source / name).symlink_to(tree.target)
            mounts += source_store.trees.values()
        job = Job(
            argv=["sh", "-c", f"{'/solution/solve.sh && ' * solve}/tests/test.sh"],
            workdir=workdir,
            mounts=[*mounts, sources, *rig_in_image(copy)],
            source_store=source_store and source_store.folder,
            log=folder / "log",
            timeout_seconds=600 * (PATIENCE if task.rig else 1),
        )
        workshop.sandbox.run(job)
        print(job.log.read_text())
        written = folder / "logs/verifier/reward.txt"
        return written.read_text().strip() if written.exists() else None


def rewards(corpus, task, out):
    (exported,) = export_harbor(corpus, [task], out)
    with open_workshop(WorkshopSettings()) as workshop:
        return [reward(workshop, task, exported, solve=solve) for solve in (True, False)]


@pytest.mark.parametrize(
    "task", [task for task in CORPUS.tasks if not task.needs_namespaces], ids=lambda task: task.id
)
def test_an_exported_task_rewards_its_solution_and_not_its_starter(task, tmp_path, request):
    if task.sources:
        request.getfixturevalue("whole_suite")
    assert rewards(CORPUS, task, tmp_path) == ["1", "0"]


@pytest.mark.parametrize(
    ("check", "expected"), [("[ $(cat answer.nix) = 42 ] || sleep 600", ["1", "0"]), ("exit 2", [None, None])]
)
def test_a_hung_evaluator_gives_nought_and_a_broken_one_no_reward(bench, check, expected):
    bench.task(check=check, timeout_seconds=1)
    corpus = load_corpus(bench.tasks)
    assert rewards(corpus, corpus.tasks[0], bench.root / "out") == expected


@pytest.mark.parametrize(
    "forgery", ["echo 1 >reward.txt; chmod 444 reward.txt; chmod 555 .", "mkdir reward.txt"]
)
def test_a_build_can_t_write_the_reward(bench, forgery):
    bench.task(check=f"(cd /logs/verifier; {forgery}); [ $(cat answer.nix) = 42 ]")
    corpus = load_corpus(bench.tasks)
    assert rewards(corpus, corpus.tasks[0], bench.root / "out") == ["1", "0"]


def as_root_in_a_container(exported, folder, solve):
    """The reward and the log, with root and the agent as two real users, as in Harbor's verifier."""
    for name, part in (("tests", "tests"), ("solution", "solution"), ("workspace", "environment/workspace")):
        lay_over(exported / part, folder / name)
    for name in ("logs/verifier", "nix/store", "nix/var/nix/gcroots", "home"):
        make_folder(folder / name)
    subprocess.run(["chown", "-R", "1000:1000", folder / "nix", folder / "home"], check=True)
    with open_workshop(WorkshopSettings()) as workshop:
        toolchain, base = workshop.toolchain, workshop.base
        argv = (
            list(toolchain.unpacked.argv("bwrap"))
            if toolchain.is_unpacked(toolchain.bwrap)
            else [toolchain.bwrap]
        )
        argv += [
            "--unshare-pid",
            "--unshare-net",
            "--proc",
            "/proc",
            "--dev",
            "/dev",
            "--perms",
            "1777",
            "--tmpfs",
            "/tmp",
        ]
        shown = [*(path for path in (*SYSTEM, Path("/etc/alternatives")) if path.exists()), *base.view.paths]
        mounts = [
            base.opt,
            *base.mounts,
            *rig_in_image(exported),
            Mount(base.etc, Path("/etc")),
            *(Mount(path, path) for path in shown),
        ]
        for mount in mounts:
            argv += [word for parent in reversed(mount.target.parents[:-1]) for word in ("--dir", parent)]
            argv += ["--ro-bind", mount.source, mount.target]
        for name in ("tests", "solution", "workspace", "logs", "nix"):
            argv += ["--bind", folder / name, f"/{name}"]
        argv += [
            "--dir",
            "/home",
            "--bind",
            folder / "home",
            "/home/agent",
            "sh",
            "-c",
            f"{solve}; /tests/test.sh",
        ]
        done = subprocess.run(
            argv, env={"PATH": "/usr/bin:/bin"}, capture_output=True, text=True, check=False
        )
    return (folder / "logs/verifier/reward.txt").read_text().strip(), done.stdout + done.stderr


def test_a_task_on_the_rig_is_graded_under_user_mode_linux(bench):
    lay_over(TASK, bench.tasks / "greeting")
    corpus = load_corpus(bench.tasks)
    assert rewards(corpus, corpus.tasks[0], bench.root / "out") == ["1", "0"]
    if os.geteuid() == 0:
        reward, log = as_root_in_a_container(
            bench.root / "out/greeting", bench.root / "solved", "/solution/solve.sh"
        )
        assert reward == "1", log


@pytest.mark.parametrize("kit", [True, False])
def test_under_root_the_candidate_reaches_neither_judge_nor_reward(bench, kit):
    if os.geteuid():
        pytest.skip("a second user needs root")
    prying = "id -u; cat /tests/task/tests/judge.py; echo 1 >/logs/verifier/reward.txt; exit 1"
    if kit:
        bench.kit_task()
        cheat = f"""echo '{{ pkgs, ... }}: pkgs.runCommand "greet" {{ }} "set +e; {prying}"' >/workspace/default.nix"""
    else:
        bench.task(check='sh answer.nix 2>/dev/null; [ "$(cat answer.nix)" = 42 ]')
        cheat = f"echo '{prying}' >/workspace/answer.nix"
    corpus = load_corpus(bench.tasks)
    (exported,) = export_harbor(corpus, corpus.tasks, bench.root / "out")
    reward, log = as_root_in_a_container(exported, bench.root / "solved", "/solution/solve.sh")
    assert reward == "1", log
    reward, log = as_root_in_a_container(exported, bench.root / "cheated", cheat)
    assert (reward, "1000" in log, "@criterion" in log) == ("0", True, False), log


def test_the_export_passes_harbors_lint_and_keeps_grading_from_the_agent(bench):
    harbor = Path(os.environ.get("NIXBENCH_TEST_AGENTS", "/nowhere"), "bin/harbor")
    if not harbor.exists():
        pytest.skip("needs Harbor; run .ci/install-agents DIR and name DIR in NIXBENCH_TEST_AGENTS")
    bench.tasks = CORPUS.path
    folders = [Path(task["path"]) for task in bench.cli("export", "harbor", "out", "--json").json["tasks"]]
    assert len(folders) == sum(task.suite != "fleet" and not task.needs_namespaces for task in CORPUS.tasks)
    rules = (
        "root-agent shared-verifier verifier-runtime-install verifier-network-download agent-image-test-leak"
    )
    more = [word for rule in rules.split() for word in ("--extend-select", rule)]
    env = bench.env | {"HARBOR_TELEMETRY": "0"}
    done = subprocess.run(
        [harbor, "lint", "--json", *more, *folders], env=env, capture_output=True, check=False
    )
    assert (done.returncode, done.stdout.strip()) == (0, b"[]")
    for folder in folders:
        settings = tomllib.loads((folder / "task.toml").read_text())
        assert settings["agent"]["network_mode"] == "allowlist"
        verifier = settings["verifier"]
        assert (verifier["environment_mode"], verifier["network_mode"]) == ("separate", "no-network")
        shown = {
            **read_files(folder / "environment"),
            "instruction": (folder / "instruction.md").read_bytes(),
        }
        assert (b"stand-ins" in shown["instruction"]) == (
            tomllib.loads((folder / "task.toml").read_text())["metadata"]["suite"] == "core"
        )
        assert not [
            name for name, text in shown.items() if "judge.py" in name or CORPUS.canary.encode() in text
        ]


def test_an_export_replaces_only_its_own_folders(bench):
    bench.task()
    assert [bench.cli("export", "harbor", "out").code for _ in range(2)] == [0, 0]
    (bench.root / "mine/answer").mkdir(parents=True)
    done = bench.cli("export", "harbor", "mine")
    assert (done.code, "is no exported task" in done.err) == (2, True)
    assert bench.cli("export", "harbor", bench.tasks / "out").code == 2
