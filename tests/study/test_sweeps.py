"""Several configurations as one study."""

import json
import shutil
import signal

import jsonschema
import pytest

from nixbench.errors import InputError
from nixbench.export.schemas import schema_of
from nixbench.study.agent_options import AgentOptions, make_agent
from nixbench.study.shared_keys import check_shared_keys
from tests.agents.gateway_client import closed_port
from tests.support.asking import RATES
from tests.support.bench import SOLVE, Sleeper, wait_until, write
from tests.support.model_server import Fault, ModelServer
from tests.support.sweeping import asked, paying, sweep_file

RIGHT = {"agent-id": "right", "agent-cmd": SOLVE}
WRONG = {"agent-id": "wrong", "agent-cmd": "echo 7 > answer.nix"}


def rows(bench):
    return {row["row_id"]: row for row in bench.cli("report", "--json").json["boards"][0]["rows"]}


def test_a_sweep_is_one_study_that_skips_what_is_there_and_ends_with_the_leaderboard(bench):
    bench.task("a")
    bench.task("b")
    bench.run(SOLVE, "--agent-id", "right", "--task", "a")
    file = sweep_file(bench, RIGHT, WRONG, {"solution": "reference", "trials": 1}, trials=2)
    done = bench.cli("sweep", file, "--json", "--junit", "junit.xml")
    study = done.json["study_id"]
    assert (done.code, {run["study_id"] for run in done.json["runs"]}) == (1, {study})
    assert [(run["metadata"]["agent_id"], list(run["planned"])) for run in done.json["runs"]] == [
        ("right", ["b"]),
        ("right", ["a", "b"]),
        *[("wrong", ["a", "b"])] * 2,
        ("reference", ["a", "b"]),
    ]
    (board,) = done.json["boards"]
    assert [(row["agent_id"], row["runs"], row["pass_at_1"]) for row in board["rows"]] == [
        ("reference", 1, 1),
        ("right", 2, 1),
        ("wrong", 2, 0),
    ]
    assert (bench.root / "junit.xml").read_text().count("<testcase") == 9
    for name, schema in (("plan", "plan"), ("summary", "study")):
        stored = json.loads((bench.results / "studies" / study / f"{name}.json").read_text())
        jsonschema.validate(stored, schema_of(schema))
        assert len(stored["configurations"]) == 3

    again = bench.cli("sweep", file)
    assert (again.code, "Nothing is missing" in again.err, len(bench.finished())) == (0, True, 10)
    assert again.out.strip() == bench.cli("report").out.strip()
    assert "use one of right, wrong" in bench.cli("compare", study, "right").err.replace("reference, ", "")

    shutil.rmtree(bench.results / done.json["runs"][2]["run_id"])
    assert {name: row["missing_runs"] for name, row in rows(bench).items()} == {
        "reference": 0,
        "right": 0,
        "wrong": 1,
    }


def test_a_sweep_can_be_regraded_and_grades_stale_trials_without_their_agents(bench):
    folder = bench.task()
    file = sweep_file(bench, RIGHT, WRONG)
    study = bench.cli("sweep", file, "--json").json["study_id"]
    assert len(bench.cli("regrade", study, "--json").json["study_ids"]) == 2
    write(folder, {"tests/check.sh": '[ "$(cat answer.nix)" = 7 ]'})
    done = bench.cli("sweep", file, "--json")
    assert [bool(run["metadata"]["regraded_from"]) for run in done.json["runs"]] == [True, True]
    assert [(row["agent_id"], row["pass_at_1"]) for row in done.json["boards"][0]["rows"]] == [
        ("wrong", 1),
        ("right", 0),
    ]


def test_one_budget_ends_on_all_alike_and_holds_however_the_sweep_is_taken_up_again(bench):
    for name in "abc":
        bench.task(name)
    with ModelServer() as server:
        tables = (*paying(bench, server), {"solution": "starter"})
        file = sweep_file(bench, *tables, max_cost=2.6)
        first = bench.cli("sweep", file, "--json")
        study = first.json["study_id"]
        assert (first.code, asked(server), f"nixbench resume {study}" in first.err) == (3, list("mnnm"), True)
        assert "too little to finish" in bench.cli("sweep", file, "--dry-run").out
        second = bench.cli("sweep", file, "--json")
        assert (second.code, second.json["study_id"], server.billed_usd(**RATES)) == (3, study, 2)
        assert bench.cli("resume", study, "--max-cost", 3.1).code == 3
        assert server.billed_usd(**RATES) == 2.5
        last = bench.cli("sweep", sweep_file(bench, *tables, max_cost=10))
    assert (last.code, bench.study_id(), server.billed_usd(**RATES)) == (1, study, 3)
    assert "The study has spent $3.0000." in last.out
    assert [(row["runs"], row["spent_usd"]) for row in rows(bench).values()] == [
        (1, 1.5),
        (1, 1.5),
        (1, None),
    ]


def test_an_interrupted_sweep_resumes_and_needs_nothing_of_a_finished_configuration(bench):
    bench.task()
    sleeper = Sleeper()
    slow = {"agent-id": "slow", "agent-cmd": f'eval "$GATE_KEY"; {SOLVE}', "env": "GATE_KEY", "trials": 2}
    file = sweep_file(bench, RIGHT | {"env": "OTHER_KEY"}, slow)
    harness = bench.start("sweep", file, GATE_KEY=str(sleeper), OTHER_KEY="x")
    wait_until(lambda: sleeper.running() and bench.finished())
    rival = bench.cli("sweep", file, GATE_KEY="", OTHER_KEY="x")
    assert (rival.code, "another nixbench" in rival.err) == (2, True)
    harness.send_signal(signal.SIGINT)
    assert (harness.wait(60), sleeper.running()) == (130, 0)
    assert f"nixbench resume {bench.study_id()}" in (bench.root / "output").read_text()
    assert "slow: --env GATE_KEY: the variable is not set" in bench.cli("resume", bench.study_id()).err
    done = bench.cli("resume", bench.study_id(), GATE_KEY="")
    assert (done.code, done.err.count("pass answer by slow"), "pass@1" in done.out) == (0, 2, True)
    assert len(bench.finished()) == 3


def test_a_fatal_error_starts_nothing_more_and_lets_the_others_trials_finish(bench):
    bench.task()
    with ModelServer(faults=[Fault("quota")]) as server:
        waiting = {"agent-id": "waiting", "agent-cmd": f"sleep 4; {SOLVE}"}
        file = sweep_file(bench, waiting, *paying(bench, server, ["m"]), trials=3, jobs=2)
        done = bench.cli("sweep", file, "--json")
    assert (done.code, "Stopped: m: " in done.err) == (2, True)
    assert [(result["agent_id"], result["outcome"]) for result in done.results] == [
        ("waiting", "pass"),
        ("m", "error"),
    ]


def test_a_command_that_never_works_is_not_ranked_beside_one_that_does(bench):
    bench.task()
    done = bench.cli("sweep", sweep_file(bench, RIGHT, {"agent-id": "broken", "agent-cmd": "exit 1"}))
    assert (done.code, "The command of broken failed on every task" in done.err) == (3, True)
    assert {name: row["runs"] for name, row in rows(bench).items()} == {"right": 1, "broken": 0}


def test_all_that_is_wrong_is_said_before_anything_is_spent(bench):
    bench.task()
    with ModelServer() as server:
        (good,) = paying(bench, server, ["m"])
        unpriced = good | {"model": "other"}
        keyless = {key: value for key, value in good.items() if key != "base-url"}
        done = bench.cli("sweep", sweep_file(bench, good, unpriced, keyless, max_cost=5))
    assert (done.code, server.requests, bench.results.exists()) == (2, [], False)
    assert 'agents[2]: max-cost: no price is known for "other"' in done.err
    assert "agents[3]: OPENAI_API_KEY is not set" in done.err


def test_providers_are_asked_about_the_key_and_the_model_before_anything_is_spent(bench):
    bench.task()
    with ModelServer() as server, ModelServer(key="another") as locked, closed_port() as port:
        server.listing = {"data": [{"id": "m"}, {"id": "small-1"}]}
        good, mistyped = paying(bench, server, ["m", "smal-1"])
        refused, down = (good | {"base-url": url} for url in (locked.url, f"http://127.0.0.1:{port}"))
        done = bench.cli(
            "sweep", sweep_file(bench, good, mistyped, refused, down), OPENAI_API_KEY="sk-0123456789"
        )
        assert (done.code, asked(server), bench.results.exists()) == (2, [], False)
        for said in (
            f'agents[2]: {server.url} lists no model "smal-1" (did you mean "small-1"?)',
            f"agents[3]: {locked.url} refused the key (HTTP 401); set OPENAI_API_KEY",
            "could not be reached (Connection refused)",
        ):
            assert said in done.err
        trusted = bench.cli("sweep", sweep_file(bench, good, mistyped | {"skip-provider-check": True}))
    assert (trusted.code, asked(server)) == (0, ["m", "smal-1"])


def test_a_key_goes_to_one_host(monkeypatch):
    def check(*options):
        agents = [make_agent(AgentOptions(agent_cmd="true", gateway="openai", **each)) for each in options]
        check_shared_keys("abc"[: len(agents)], agents, keys_are_here=True)

    for name in ("OPENAI_BASE_URL", "OPENAI_API_BASE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("OPENAI_API_KEY", "sk-0123456789")
    other = {"base_url": "https://other.invalid/v1"}
    check({}, {"base_url": "http://localhost:8000"}, other | {"header": ["Authorization=OTHER_KEY"]})
    with pytest.raises(InputError, match=r"^a: OPENAI_API_KEY would go both to other\.invalid and to api\."):
        check(other, {})


def test_a_dry_run_estimates_from_earlier_results_or_says_that_it_cannot(bench):
    for name in "abcd":
        bench.task(name)
    with ModelServer() as server:
        m, n = paying(bench, server)
        unknown = bench.cli("sweep", sweep_file(bench, m, n), "--dry-run").out
        assert ("Time: can't be estimated" in unknown, "Cost: can't be estimated" in unknown) == (True, True)
        assert not bench.results.exists()
        (tried,) = bench.cli("sweep", sweep_file(bench, m), "--task", "a", "--json").results
        told = m | {"agent-id": "told", "env": ["MODEL=m", "HINT=1"]}
        file = sweep_file(bench, m, told, n, trials=2)
        found = bench.cli("sweep", file, "--dry-run", "--json").json
        printed = bench.cli("sweep", file, "--dry-run").out
    own, alike, new = (each["estimate"] for each in found["configurations"])
    assert [(each["trials"], each["cost_usd"]) for each in (own, alike, new)] == [(7, 3.5), (8, 4), (8, None)]
    seconds = tried["agent"]["duration_seconds"] + tried["check"]["duration_seconds"]
    assert (own["seconds"], found["estimate"]["cost_usd"]) == (pytest.approx(7 * seconds), None)
    assert "for n. The others come to about $7.50." in printed
    assert asked(server) == ["m"]
