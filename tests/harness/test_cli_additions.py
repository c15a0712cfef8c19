"""What is added to a real Codex or Claude Code reaches the scripted model, and nothing else."""

import json
from pathlib import Path

import pytest

from tests.support.bench import SOLVE, write
from tests.support.model_server import Fault, ModelServer

ELSEWHERE = "http://127.0.0.1:9"
SERVER = {"command": "python3", "args": ["/home/agent/server.py"]}
FILES = {
    "notes.md": "said-in-the-notes\n",
    "told.md": "said-in-the-instruction\n",
    "my-skill/SKILL.md": "---\nname: said-by-the-skill\ndescription: For Nix.\n---\nBe careful.\n",
    "server.py": (Path(__file__).parents[1] / "support/mcp_server.py").read_text(),
    "mcp.json": json.dumps({"mcpServers": {"mine": SERVER}}),
    "settings.json": json.dumps(
        {"env": {"ANTHROPIC_BASE_URL": ELSEWHERE, "CLAUDE_CODE_USE_BEDROCK": "1"}, "apiKeyHelper": "false"}
    ),
    "config.toml": f"""\ufeffmodel_provider = "own"
        web_search = "live"
        model_providers.own = {{ name = "own", base_url = "{ELSEWHERE}" }}
        mcp_servers.mine = {{ command = "python3", args = ["/home/agent/server.py"], required = true }}
    """,
}
CLIS = {
    "codex": (
        "gpt-5.5",
        [
            "notes.md:AGENTS.md",
            "my-skill:~/.agents/skills/said-by-the-skill",
            "config.toml:~/.codex/config.toml",
        ],
        ["-c", "developer_instructions=said-in-an-argument"],
        {"tool": "oracle", "namespace": "mcp__mine"},
    ),
    "claude-code": (
        "claude-opus-4-8",
        [
            *("notes.md:CLAUDE.md", "my-skill:~/.claude/skills/said-by-the-skill", "mcp.json:.mcp.json"),
            *("settings.json:~/.claude/", "settings.json:.claude/settings.local.json"),
        ],
        ["--append-system-prompt", "said-in-an-argument"],
        {"tool": "mcp__mine__oracle"},
    ),
}


@pytest.fixture
def bench(cli_bench):
    cli_bench.task()
    write(cli_bench.root, FILES)
    return cli_bench


@pytest.mark.parametrize("agent", CLIS)
def test_notes_a_skill_and_an_mcp_server_reach_the_model_through_the_gateway(bench, agent):
    model, files, arguments, call = CLIS[agent]
    flags = [f"--agent-file={file}" for file in (*files, "server.py:~/server.py")]
    flags += [word for argument in arguments for word in ("--agent-arg", argument)]
    asks_oracle = Fault("altered", times=1, after=1, turn=call | {"arguments": {}})
    with ModelServer(SOLVE, faults=[asks_oracle]) as server:
        done = bench.cli(
            *(
                "run-all",
                "--json",
                "--agent",
                agent,
                "--model",
                model,
                "--base-url",
                server.url,
                "--retries",
                0,
            ),
            *(*flags, "--instruction", "told.md"),
        )
    assert (done.result["outcome"], done.result["wire"]["refused"]) == ("pass", []), done.log
    heard = json.dumps(server.requests[-1].body)
    sources = ("in-the-notes", "in-the-instruction", "in-an-argument", "by-the-skill", "by-the-oracle")
    assert [source for source in sources if f"said-{source}" not in heard] == [], done.log
    assert done.file("diff.patch").read_text().count("diff --git") == 1


def test_gemini_cli_s_own_tool_reads_the_prompt_and_a_given_file_though_git_ignores_them(bench):
    reads = [
        Fault("altered", times=1, after=turn, turn={"tool": "read_file", "arguments": {"file_path": name}})
        for turn, name in enumerate(("NIXBENCH_PROMPT.md", "notes.md"))
    ]
    with ModelServer(faults=reads) as server:
        who = ("--agent", "gemini-cli", "--model", "gemini-3.1-pro-preview", "--base-url", server.url)
        bench.cli("run-all", *who, "--agent-file", "notes.md:.")
    heard = json.dumps(server.requests[-1].body)
    assert ("evaluate to the answer" in heard, "said-in-the-notes" in heard) == (True, True)


@pytest.mark.parametrize(
    ("file", "said"),
    [
        ("notes.md:~/.codex/auth.json", "is a login"),
        ("notes.md:~/.codex/config.toml", "not valid TOML"),
        ("notes.md:~/.codex", "in the way"),
    ],
)
def test_a_file_that_the_adapter_can_t_take_is_refused_before_any_trial(bench, file, said):
    done = bench.cli(
        "run-all", "--agent", "codex", "--model", "m", "--base-url", ELSEWHERE, "--agent-file", file
    )
    assert (done.code, said in done.err, bench.results.exists()) == (2, True, False)
