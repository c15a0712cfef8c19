import pytest

from nixbench.agents.adapters import INSTRUCTION, LaunchRequest, Target, adapter, adapters
from nixbench.errors import InputError

NAMES = ["claude-code", "codex", "gemini-cli", "mini-swe-agent", "opencode", "pi"]


def test_the_six_adapters_are_found():
    assert list(adapters()) == NAMES


@pytest.mark.parametrize("name", NAMES)
def test_a_launch_carries_the_instruction_the_gateway_and_the_effort(name):
    found = adapter(name)
    for provider in found.providers:
        launches = {
            effort: found.launch(
                LaunchRequest(
                    target=Target(provider, "m"),
                    effort=effort,
                    instruction=INSTRUCTION,
                    home="/home/agent",
                    gateway_url="http://gateway.test",
                )
            )
            for effort in ("medium", "default")
        }
        launch = launches["medium"]
        assert (launch.argv[0], launch.argv.count(INSTRUCTION)) == (found.program, 1)
        assert "http://gateway.test" in str(launch)
        assert "medium" in str(launch).lower()
        assert "'default'" not in str(launches["default"]).lower().replace('"', "'")


@pytest.mark.parametrize(
    ("name", "model", "provider", "sent", "effort"),
    [
        ("codex", "gpt-5.5", "openai", "gpt-5.5", "xhigh"),
        ("codex", "gpt-6-sol", "openai", "gpt-6-sol", "max"),
        ("codex", "openai/gpt-oss-20b", "openai", "openai/gpt-oss-20b", "high"),
        ("claude-code", "qwen3:8b", "anthropic", "qwen3:8b", "max"),
        ("opencode", "claude-opus-4-6", "anthropic", "claude-opus-4-6", "max"),
        ("opencode", "claude-sonnet-4-5", "anthropic", "claude-sonnet-4-5", "high"),
        ("pi", "google/gemini-3-pro", "gemini", "gemini-3-pro", "high"),
        ("pi", "openai/anthropic/claude-x", "openai", "anthropic/claude-x", "high"),
        ("mini-swe-agent", "gpt-4.1", "openai", "gpt-4.1", "default"),
    ],
)
def test_a_model_goes_to_its_provider_at_its_highest_effort(name, model, provider, sent, effort):
    target = adapter(name).target(model)
    assert (target, adapter(name).effort(target)) == (Target(provider, sent), effort)


def test_a_wrong_agent_model_or_effort_is_named_with_the_choices():
    with pytest.raises(InputError, match='did you mean "claude-code"'):
        adapter("claude")
    with pytest.raises(InputError, match="--model"):
        adapter("codex").target("--help")
    with pytest.raises(InputError, match="gemini-cli has default, minimal, low, medium, high"):
        adapter("gemini-cli").effort(Target("gemini", "m"), "max")


def test_another_package_adds_an_adapter_through_an_entry_point(tmp_path, monkeypatch):
    metadata = tmp_path / "extra-1.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Name: extra\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text("[nixbench.agents]\nextra = extra_agent:ADAPTER\n")
    (tmp_path / "extra_agent.py").write_text(
        "import dataclasses, nixbench.agents.adapters.pi as pi\n"
        "ADAPTER = dataclasses.replace(pi.ADAPTER, name='extra')\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    assert adapter("extra").name == "extra"
    (metadata / "entry_points.txt").write_text("[nixbench.agents]\nextra = extra_agent:MISSING\n")
    with pytest.raises(InputError, match='entry point "extra"'):
        adapters()
    assert adapter("codex").program == "codex"
