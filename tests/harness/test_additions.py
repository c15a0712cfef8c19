"""`--agent-file`, `--agent-arg` and `--instruction`, with a command as the agent."""

import json
import os
import tomllib

import pytest

from nixbench.agents.merging import merge_settings
from nixbench.errors import InputError
from nixbench.study.agent_options import AgentOptions, make_agent
from nixbench.trial.agent_files import FileToGive, read_agent_files
from nixbench.trial.command import with_arguments
from tests.support.bench import COMPARE, SOLVE, write


def agent(**options):
    return make_agent(AgentOptions(**{"agent_cmd": "true"} | options))


@pytest.mark.parametrize("isolation", ["bubblewrap", "none"])
def test_the_agent_gets_all_three_and_none_is_graded(bench, isolation):
    bench.task(check=f'{COMPARE}[ ! -e AGENTS.md ] && [ "$(ls docs)" = own ] || exit 1\n')
    files = {"notes.md": "from-notes\n", "docs/a [1].md": "", "tools/run": "#!/bin/sh\necho from-tool\n"}
    write(bench.root, files | {"told.md": "Be brief, Zoë.\r\n".encode("utf-16")})
    (bench.root / "tools/run").chmod(0o700)
    done = bench.run(
        'cat AGENTS.md "$NIXBENCH_PROMPT"; ~/bin/run; echo "status: $(git status --short)."; '
        f"echo edited >> AGENTS.md; echo 1 > docs/own; {SOLVE}; printf '<%s>'",
        *("--agent-file", "notes.md:AGENTS.md", "--agent-file", "docs:docs", "--agent-file", "tools:~/bin"),
        *("--agent-arg", "--fast", "--agent-arg", "it's $HOME", "--agent-arg=--", "--instruction", "told.md"),
        *("--isolation", isolation),
    )
    assert done.result["outcome"] == "pass", done.log
    assert done.log == (
        "from-notes\nMake answer.nix evaluate to the answer.\n\nBe brief, Zoë.\nfrom-tool\nstatus: .\n"
        "<--fast><it's $HOME><-->"
    )
    changed = [line for line in done.file("diff.patch").read_text().splitlines() if line.startswith("+++")]
    assert changed == ["+++ b/answer.nix", "+++ b/docs/own"]


def test_resume_gives_the_same_from_any_folder_and_refuses_an_edited_file(bench):
    bench.task()
    config = '[run-all]\nagent-file = ["notes.md:~/"]\ninstruction = "told.md"\nagent-arg = ["42"]\n'
    write(bench.root, {"own/notes.md": "noted", "own/told.md": "told", "own/settings.toml": config})
    command = 'grep noted ~/notes.md && grep told "$NIXBENCH_PROMPT" && echo $1 > answer.nix; exit $CODE_KEY'
    flags = ("--config", "own/settings.toml", "--env", "CODE_KEY", "--agent-arg", "42")
    study = bench.run(command, *flags, CODE_KEY="75").json["study_id"]
    write(bench.root, {"own/notes.md": "edited", "own/told.md": "edited"})
    refused = bench.cli("resume", study, CODE_KEY="0")
    assert (refused.code, "~/notes.md" in refused.err) == (2, True)
    write(bench.root, {"own/notes.md": "noted"})
    bench.root = bench.tmp
    assert bench.cli("resume", study, "--json", CODE_KEY="0").result["outcome"] == "pass"


def test_each_counts_by_content(tmp_path):
    write(tmp_path, {"a": "one\n", "b": "one\n", "c": "two\n"})
    a, b, c = (tmp_path / name for name in "abc")
    alike = [agent(agent_file=[f"{source}:x"], instruction=source) for source in (a, b)]
    assert (alike[0].id, alike[0].config) == (alike[1].id, alike[1].config)
    unlike = [
        *(agent(agent_file=[spec]) for spec in (f"{a}:x", f"{c}:x", f"{a}:y", f"{a}:~/x")),
        *(agent(agent_arg=words) for words in ([], ["a", "b"], ["b", "a"], ["a b"])),
        *(agent(instruction=source) for source in (a, c)),
    ]
    assert len({each.id for each in unlike}) == len({repr(each.config) for each in unlike}) == len(unlike)


def test_links_are_followed_but_for_those_to_a_folder_s_own_programs(tmp_path):
    write(tmp_path, {"store/skill/SKILL.md": "skill", "given/lib/run": "", "given/.git/config": ""})
    (tmp_path / "given/lib/run").chmod(0o755)
    (tmp_path / "given/skill").symlink_to(tmp_path / "store/skill")
    (tmp_path / "given/run").symlink_to(tmp_path / "given/lib/run")
    files = read_agent_files([FileToGive.parse(f"{tmp_path}/given:/home/agent")], frozenset())
    assert {place: (file.kind, file.content) for place, file in files.items()} == {
        "~/lib/run": ("program", b""),
        "~/run": ("link", b"lib/run"),
        "~/skill/SKILL.md": ("file", b"skill"),
    }


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"agent_file": ["a"]}, "write SRC:DEST"),
        ({"agent_file": ["gone:x"]}, "gone: No such file"),
        ({"agent_file": ["a:../x"]}, "outside the agent's home"),
        ({"agent_file": ["a:/etc/x"]}, "outside the agent's home"),
        ({"agent_file": ["a:.git/config"]}, "the harness's own"),
        ({"agent_file": ["a:NIXBENCH_PROMPT.md"]}, "use --instruction"),
        ({"agent_file": ["a:x", "empty:./x"]}, "given twice"),
        ({"agent_file": ["a:x", "a:x/y"]}, "as a file and as a folder"),
        ({"agent_file": ["pipe:x"]}, "not a file or folder"),
        ({"agent_file": ["large:x"]}, "64 MiB"),
        ({"agent_file": ["linked:x"]}, "agents may not see"),
        ({"instruction": "empty"}, "is empty"),
        ({"instruction": "long"}, "longer than 100,000 bytes"),
        ({"agent_arg": ["--key=sk-0123456789"]}, "holds the value of OPENAI_API_KEY"),
        ({"agent_arg": ["x"], "agent_cmd": None, "solution": "starter"}, "--solution runs none"),
    ],
)
def test_bad_input_is_named_with_its_fix(bench, monkeypatch, options, said):
    monkeypatch.chdir(bench.root)
    monkeypatch.setenv("OPENAI_API_KEY", "sk-0123456789")
    write(bench.root, {"a": "a", "empty": "\n", "long": "é" * 50_001, "large": "", "linked/a": ""})
    os.truncate("large", 2**27)
    os.mkfifo("pipe")
    (bench.root / "linked/b").symlink_to(bench.task() / "reference/answer.nix")
    with pytest.raises(InputError, match=said):
        agent(**options)


@pytest.mark.parametrize("place", ["answer.nix", "answer.nix/x", "new.nix"])
def test_a_file_may_not_take_a_place_that_is_graded(bench, place):
    bench.task(files={"reference/new.nix": ""})
    write(bench.root, {"a": ""})
    done = bench.run(SOLVE, "--agent-file", f"a:{place}")
    assert (done.code, "of answer has its own" in done.err, bench.results.exists()) == (2, True, False)


@pytest.mark.parametrize(
    ("command", "runs"),
    [
        ("cd x && agent\n", "cd x && agent -v 'a b'"),
        ("awk '{print $1}' | agent >log", "awk '{print $1}' | agent >log -v 'a b'"),
        ('agent "$@" | tee log', 'agent "$@" | tee log'),
        ("agent --turns ${2:-5};", "agent --turns ${2:-5};"),
        *((command, None) for command in ("agent;", "agent # why", "if a; then b; fi", "A=1", "(agent)")),
    ],
)
def test_arguments_end_a_command_unless_it_places_them(command, runs):
    if runs:
        assert with_arguments(command, ["-v", "a b"]) == runs
    else:
        with pytest.raises(InputError, match="where they belong"):
            with_arguments(command, ["-v", "a b"])


def test_settings_are_merged_and_the_adapter_s_hold():
    users = '\ufeff// Mine.\r\n{"url": "http://mine", "tools": {"off": ["a"], "own": "//x"}}'.encode()
    merged = merge_settings("s.json", users, '{"url": "gateway", "tools": {"off": ["web"]}}')
    assert json.loads(merged) == {"url": "gateway", "tools": {"off": ["a", "web"], "own": "//x"}}
    merged = merge_settings("s.toml", b"[a]\nb = 1\nc = 1", "top = 2\na.b = 2")
    assert tomllib.loads(merged) == {"top": 2, "a": {"b": 2, "c": 1}}
    with pytest.raises(InputError, match=r"s\.toml: not valid TOML.*line 1"):
        merge_settings("s.toml", b"a = b", "")
