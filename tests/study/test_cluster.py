"""A real scheduler and two worker processes."""

import json
import os
import signal
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import msgspec
import psutil
import pytest
import trustme

from nixbench.errors import InputError
from nixbench.study.parcel import PackedEntry, unpack
from tests.support.asking import RATES, asking
from tests.support.bench import SOLVE, Sleeper, wait_until, write
from tests.support.model_server import ModelServer
from tests.support.sweeping import asked, paying, sweep_file

DASK = Path(sys.executable).with_name("dask")


@contextmanager
def cluster(folder, env, *tls):
    """Gives the address, and the workers' processes. The scheduler's id is in `scheduler.pid`."""

    def start(name, *arguments, **more):
        log = stack.enter_context((folder / f"{name}.log").open("wb"))
        argv = [
            DASK,
            *arguments,
            "--host",
            "127.0.0.1",
            "--no-dashboard",
            "--dashboard-address",
            "127.0.0.1:0",
            *tls,
        ]
        process = stack.enter_context(subprocess.Popen(argv, stderr=log, cwd=folder, env=env | more))
        stack.callback(process.kill)
        return process

    with ExitStack() as stack:
        card = folder / "scheduler.json"
        scheduler = start(
            "scheduler",
            "scheduler",
            "--port",
            "0",
            "--scheduler-file",
            card,
            "--protocol",
            "tls" if tls else "tcp",
        )
        (folder / "scheduler.pid").write_text(str(scheduler.pid))
        options = (
            "worker",
            "--scheduler-file",
            card,
            "--nthreads",
            "1",
            "--no-nanny",
            "--protocol",
            "tls" if tls else "tcp",
        )
        workers = [
            start(name, *options, TOKEN=f"secret-of-{name}", **{f"ONLY_{name}": "x"}) for name in ("A", "B")
        ]
        wait_until(lambda: all("Registered to" in (folder / f"{name}.log").read_text() for name in "AB"))
        yield json.loads(card.read_text())["address"], workers


def has_sleeper(worker, sleeper):
    return any(
        sleeper.seconds in child.cmdline()[1:2]
        for child in psutil.Process(worker.pid).children(recursive=True)
    )


def test_trials_run_on_workers_survive_a_killed_one_and_stop_when_cancelled(bench):
    for name in "abcd":
        bench.task(name)
    with cluster(bench.root, bench.env) as (address, workers):
        done = bench.run(
            f'echo "$TOKEN"; sleep 0.5; {SOLVE}', "--cluster", address, "--env", "TOKEN", "--keep-workdir"
        )
        assert (done.code, [result["outcome"] for result in done.results]) == (0, ["pass"] * 4)
        for result in done.results:
            assert Path(result["agent"]["log_path"]).read_text() == "[masked]\n"
            assert Path(result["workdir"], "answer.nix").read_text() == "42\n"
        assert {r["task_digest"] for r in done.results} == {
            task["digest"] for task in bench.cli("list", "--json").json
        }

        bench.task("broken", check="exit 2\n")
        with ModelServer() as server:
            broken = bench.cli(
                *asking(bench, server), "--task", "broken", "--cluster", address, "--results-dir", "other"
            )
        assert (broken.result["error_kind"], broken.result["attempt"], len(server.requests)) == (
            "evaluator",
            1,
            1,
        )

        with ModelServer() as server:
            tables = (*paying(bench, server), {"solution": "reference"})
            words = ("--json", "--cluster", address, "--results-dir", "swept")
            refused = bench.cli("sweep", sweep_file(bench, *tables, tables[0] | {"env": "ONLY_B"}), *words)
            assert (refused.code, "agents[4]: not every worker" in refused.err, asked(server)) == (
                2,
                True,
                [],
            )
            server.listing = {"data": [{"id": "m"}]}
            assert 'lists no model "n"' in bench.cli("sweep", sweep_file(bench, *tables), *words).err
            server.listing = {}
            swept = bench.cli("sweep", sweep_file(bench, *tables, task=["a", "b"], max_cost=1.6), *words)
            assert (swept.code, sorted(asked(server))) == (3, ["m", "n"])
            resumed = bench.cli("resume", swept.json["study_id"], "--max-cost", 9, *words)
        assert (resumed.code, sorted(asked(server))) == (0, list("mmnn"))
        assert [result["agent_id"] for result in resumed.results] == [*"mmnn", "reference", "reference"]

        unready = bench.run(SOLVE, "--cluster", address, "--env", "ONLY_A")
        assert (
            unready.code,
            unready.err.count("ONLY_A: the variable is not set"),
            len(bench.finished()),
        ) == (2, 1, 4)

        for number in (signal.SIGINT, signal.SIGKILL):
            sleeper = Sleeper()
            harness = bench.start("run-all", "--cluster", address, "--agent-cmd", sleeper)
            wait_until(lambda: sleeper.running() == 2)  # noqa: B023
            harness.send_signal(number)
            assert harness.wait(60) in (130, -9)
            wait_until(lambda: not sleeper.running())  # noqa: B023

        sleeper, gate = Sleeper(), bench.root / "gate"
        gate.mkdir()
        command = f'[ -e "{gate}/open" ] || {sleeper}; {SOLVE}'
        harness = bench.start("run", "a", "--cluster", address, "--agent-cmd", command, "--mount", gate)
        wait_until(sleeper.running)
        (gate / "open").touch()
        next(worker for worker in workers if has_sleeper(worker, sleeper)).kill()
        assert harness.wait(120) == 0
        assert (len(bench.finished()), sleeper.running()) == (5, 0)


def test_workers_share_one_budget_that_outlives_the_starter_a_worker_and_the_scheduler(bench):
    bench.task()
    sleeper = Sleeper()
    with cluster(bench.root, bench.env) as (address, workers), ModelServer() as server:

        def wait_for(requests):
            wait_until(lambda: len(server.requests) == requests and sleeper.running())

        def spent():
            return bench.cli("report", "--json").json["boards"][0]["rows"][0]["spent_usd"]

        harness = bench.start(
            *asking(bench, server, 2, then=str(sleeper)), "--max-cost", 4, "--cluster", address
        )
        wait_for(2)
        next(worker for worker in workers if has_sleeper(worker, sleeper)).kill()
        wait_for(4)
        wait_until(lambda: spent() == 2)
        harness.kill()
        harness.wait()
        wait_until(lambda: not sleeper.running())

        harness = bench.start("resume", bench.study_id(), "--cluster", address)
        wait_for(6)
        wait_until(lambda: spent() == 3)
        os.kill(int((bench.root / "scheduler.pid").read_text()), signal.SIGKILL)
        assert harness.wait(120) == 3
        said = (bench.root / "output").read_text()
        assert (f"nixbench resume {bench.study_id()}" in said, "Traceback" in said) == (True, False), said

        done = bench.cli("resume", bench.study_id(), "--json")
    assert (done.result["error_kind"], spent(), server.billed_usd(**RATES)) == ("budget", 3.5, 3.5)


def test_what_is_added_to_an_agent_reaches_the_workers(bench):
    bench.task()
    write(bench.root, {"4": "4", "told.md": "2"})
    with cluster(bench.root, bench.env) as (address, _):
        done = bench.run(
            'echo "$(cat ~/four)$(tail -n 1 "$NIXBENCH_PROMPT")" | tee',
            *("--agent-file", "4:~/four", "--instruction", "told.md", "--agent-arg", "answer.nix"),
            *("--cluster", address),
        )
    assert done.result["outcome"] == "pass", done.log


def test_a_cluster_with_tls_runs_trials(bench):
    bench.task()
    authority = trustme.CA()
    authority.cert_pem.write_to_path(bench.root / "ca.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(
        both := bench.root / "both.pem"
    )
    tls = ("--tls-ca-file", bench.root / "ca.pem", "--tls-cert", both, "--tls-key", both)
    with cluster(bench.root, bench.env, *tls) as (address, _):
        assert address.startswith("tls://")
        with ModelServer() as server:
            done = bench.cli(
                *asking(bench, server, 3),
                "--cluster",
                address,
                *tls,
                "--max-cost",
                3.2,
                "--trials",
                2,
                "--jobs",
                1,
            )
    assert sum(run["spent_usd"] for run in done.json["runs"]) == server.billed_usd(**RATES) == 2.5
    assert [(result["passed"], result["error_kind"]) for result in done.results] == [
        (True, None),
        (False, "budget"),
    ]


@pytest.mark.parametrize(
    ("address", "said"), [("tcp://cluster.invalid:8786", "no TLS"), ("tls://127.0.0.1:1", "--tls-ca-file")]
)
def test_an_unprotected_cluster_is_refused_before_any_connection(bench, address, said):
    bench.task()
    done = bench.run(SOLVE, "--cluster", address)
    assert (done.code, said in done.err) == (2, True)


@pytest.mark.parametrize("names", [[b"../out"], [b"/out"], [b"link", b"link/out"], [b"link", b"link"]])
def test_a_parcel_cannot_write_outside_its_folder(tmp_path, names):
    entries = [PackedEntry(name, "link", bytes(tmp_path)) for name in names[:-1]] + [
        PackedEntry(names[-1], "file")
    ]
    with pytest.raises(InputError, match="leaves its folder"):
        unpack(msgspec.msgpack.encode(entries), tmp_path / "in")
    assert [path.name for path in tmp_path.iterdir()] == ["in"]
