"""What the gateway saw decides whose trouble a trial was."""

import unicodedata

import pytest

from tests.support.asking import asking
from tests.support.bench import SOLVE
from tests.support.model_server import Fault, ModelServer


@pytest.fixture
def bench(bench):
    bench.task()
    return bench


def row(bench):
    return bench.cli("report", "--json").json["boards"][0]["rows"][0]


@pytest.mark.parametrize(
    "fault",
    [Fault("altered", times=1, after=1, turn={"ending": "error"}), Fault(403, times=1, after=1)],
    ids=lambda fault: str(fault.kind),
)
def test_a_trial_that_ends_without_an_answer_is_run_again(bench, fault):
    with ModelServer(faults=[fault]) as server:
        result = bench.cli(*asking(bench, server, requests=2)).result
    assert (result["outcome"], result["attempt"]) == ("pass", 2)


def test_a_safety_stop_is_a_failure_that_says_so_also_after_a_regrade(bench):
    with ModelServer(faults=[Fault(400, error={"code": "cyber_policy", "message": "Flagged."})]) as server:
        done = bench.cli(*asking(bench, server))
    for result in (done.result, bench.cli("regrade", done.json["study_id"], "--json").result):
        assert (result["outcome"], result["attempt"]) == ("fail", 1)
        assert "was refused on grounds of safety (HTTP 400: Flagged.)" in result["reason"]


def test_an_empty_account_stops_the_study_at_once(bench):
    with ModelServer(
        faults=[Fault(429, error={"message": "Your prepayment credits are depleted."})]
    ) as server:
        done = bench.cli(*asking(bench, server), "--trials", 3)
    assert (done.code, done.result["error_kind"], len(server.requests)) == (2, "fatal", 1)


@pytest.mark.parametrize(("requests", "answer", "outcome"), [(1, 7, "fail"), (1, 42, "pass"), (0, 7, "fail")])
def test_an_outage_that_the_gateway_did_not_see_is_graded_as_it_stands(bench, requests, answer, outcome):
    with ModelServer() as server:
        result = bench.cli(*asking(bench, server, requests, answer, code=75)).result
    assert (result["outcome"], result["attempt"]) == (outcome, 1)


def test_a_command_that_dies_before_it_reaches_its_gateway_is_an_error(bench):
    with ModelServer() as server:
        result = bench.cli(*asking(bench, server, requests=0, answer=7, code=2), "--retries", 0).result
    assert (result["outcome"], result["error_kind"]) == ("error", "command")


@pytest.mark.parametrize("requests", [0, 1])
def test_a_command_that_asks_no_model_is_graded_and_marked(bench, requests):
    junit, site = bench.root / "junit.xml", bench.root / "site"
    with ModelServer() as server:
        done = bench.cli(
            *(word for word in asking(bench, server, requests) if word != "--json"), "--junit", junit
        )
    assert (done.code, bench.cli("site", site).code) == (0, 0)
    shown = [done.out, junit.read_text(), bench.cli("report").out, (site / "index.html").read_text()]
    assert ["no model was asked" in text for text in shown] == [not requests] * 4


@pytest.mark.parametrize("key", ["placeholder", "localhost", "not-needed", "127.0.0.1"])
def test_a_placeholder_key_is_masked_neither_in_the_tree_nor_in_replies(bench, key):
    bench.task(
        check=f"grep -qx {key} answer.nix && grep -q {key} kept\n",
        files={"starter/kept": "placeholder localhost"},
    )
    with ModelServer(faults=[Fault("altered", turn={"text": key * 2})]) as server:
        flags = asking(bench, server, answer=key, then=f"echo {key} >> kept")
        done = bench.cli(*flags, OPENAI_API_KEY=key)
    assert (done.result["outcome"], done.log.count(key)) == ("pass", 2)
    bench.cli("site", bench.root / "site", OPENAI_API_KEY=key)
    shown = [path.read_text() for path in (bench.root / "site").rglob("*.html")]
    assert any(key in page for page in shown)
    assert (
        bench.run(f"echo {key} | tee answer.nix >> kept", "--env", "OPENAI_API_KEY", OPENAI_API_KEY=key).code
        == 0
    )


def test_an_exported_base_url_is_honoured_and_recorded(bench):
    with ModelServer() as server:
        flags = [word for word in asking(bench, server) if word not in ("--base-url", server.url)]
        done = bench.cli(*flags, OPENAI_BASE_URL=f"{server.url}/v1")
    assert (done.code, len(server.requests), row(bench)["config"]["base_url"]) == (0, 1, f"{server.url}/v1")


def test_a_label_is_one_however_its_accents_are_spelt(bench):
    for form in ("NFC", "NFD"):
        bench.run(SOLVE, "--label", unicodedata.normalize(form, "Zoë's café"))
    assert (row(bench)["runs"], row(bench)["label"]) == (2, "Zoë's café")


@pytest.mark.parametrize(
    ("flag", "words"),
    [
        ("--model", "run-all --agent-cmd true --model a --model=b"),
        ("--jobs", "run-all --agent-cmd true -j1 --jobs 2"),
        ("--tasks-dir", "--tasks-dir tasks list --tasks-dir other"),
        ("--results-dir", "corpus --results-dir a id --results-dir b"),
    ],
)
def test_a_flag_that_takes_one_value_is_refused_two(bench, flag, words):
    done = bench.cli(*words.split())
    assert (done.code, f"{flag} is given twice" in done.err) == (2, True)


def test_a_flag_may_repeat_its_value(bench):
    assert bench.cli("--tasks-dir", "tasks", "list", "--tasks-dir", bench.tasks).code == 0
