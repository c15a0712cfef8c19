import json
import subprocess
from pathlib import Path

import pytest

from nixbench.agents import trajectory
from nixbench.agents.trajectory import Call, Said, Step, Subject, Transcript, atif
from tests.agents.gateway_client import PROTOCOLS, gateway
from tests.support.bench import installed
from tests.support.model_server import Fault

SUBJECT = Subject(name="scripted", instruction="Read the prompt.", model="m")


def conversation(protocol, *faults, stream=True):
    with gateway(protocol, *faults) as rig:
        rig.ask(stream=stream)
        rig.ask(stream=stream, result="default.nix")
        return rig.session.trajectory(SUBJECT)


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize("stream", [True, False])
def test_each_part_of_a_conversation_appears_once_with_its_result(protocol, stream):
    document = json.loads(conversation(protocol, stream=stream))
    said = [(step["source"], step["message"]) for step in document["steps"]]
    assert said == [("user", "Fix it."), ("agent", "Running a command."), ("agent", "Done.")]
    step = document["steps"][1]
    [call] = step["tool_calls"]
    assert (call["function_name"], call["arguments"]) == ("bash", {"command": "ls"})
    assert step["observation"]["results"] == [
        {"source_call_id": call["tool_call_id"], "content": "default.nix"}
    ]
    assert document["final_metrics"]["total_prompt_tokens"] == 2 * step["metrics"]["prompt_tokens"] == 2000


def test_a_trial_without_a_request_has_just_the_instruction():
    document = json.loads(atif(SUBJECT))
    assert document["steps"] == [{"step_id": 1, "source": "user", "message": "Read the prompt."}]
    assert "total_cost_usd" not in document["final_metrics"]


def test_a_repeated_message_and_a_reused_call_id_are_both_kept():
    transcript, history = Transcript(), []
    for result in ("first", "second"):
        transcript.add(Step("agent", "", 0, calls=[Call("call_0", "bash", "{}")]))
        history += [Said("tool", result, "call_0"), Said("user", "Go on.")]
        transcript.hear(history, 0)
    kept = [step.message or step.calls[0].result for step in transcript.steps]
    assert kept == ["first", "Go on.", "second", "Go on."]


def test_a_huge_conversation_is_cut_and_says_so():
    transcript = Transcript()
    transcript.hear((Said("user", f"{number} {'x' * 100_000}") for number in range(200)), 0)
    written = atif(SUBJECT, transcript)
    assert len(written) < 1.01 * trajectory.MAX_CHARACTERS
    assert "left out" in json.loads(written)["notes"]


def test_harbors_validator_accepts_good_failed_and_empty_trials(tmp_path):
    python = installed("harbor/bin/python")
    odd = Transcript()
    odd.add(Step("agent", "", 0, "Hm.", [Call("", "exec", "not JSON", "ok"), Call("c", "bash", "[1]")]))
    documents = [atif(SUBJECT), atif(SUBJECT, odd)]
    for protocol in PROTOCOLS:
        documents += [conversation(protocol, *f) for f in ([], [Fault(401)], [Fault("short", after=1)])]
    broken = documents[2].replace(b'"source_call_id": "', b'"source_call_id": "other')
    paths = [tmp_path / f"{number}.json" for number in range(len(documents) + 1)]
    for path, document in zip(paths, [*documents, broken], strict=True):
        path.write_bytes(document)
    done = subprocess.run(
        [python, Path(__file__).with_name("validate_atif.py"), *paths],
        env={"HARBOR_TELEMETRY": "0", "HOME": str(tmp_path)},
        capture_output=True,
        check=True,
    )
    *errors, control = json.loads(done.stdout)
    assert errors == [[]] * len(documents)
    assert control
