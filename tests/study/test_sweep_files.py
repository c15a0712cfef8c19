"""What a sweep's file stands for, and what is said of its mistakes."""

import pytest

from nixbench.cli.parser import parse
from nixbench.cli.sweep_file import SweepFile
from nixbench.errors import InputError
from tests.support.bench import CHECKOUT, SOLVE, write
from tests.support.sweeping import sweep_file

TABLE = '[[agents]]\nagent = "codex"\nmodel = "m"\n'


def read(tmp_path, text, *flags):
    write(tmp_path, {"sweep.toml": text})
    return SweepFile(parse(["--no-config", "sweep", str(tmp_path / "sweep.toml"), *flags]))


def test_the_example_crosses_two_models_with_four_efforts(tmp_path):
    file = read(tmp_path, (CHECKOUT / "examples/sweep.toml").read_text())
    pairs = {(each.arguments.model, each.arguments.effort) for each in file.combinations}
    assert (len(pairs), len(dict(pairs)), file.arguments.max_cost) == (8, 2, 200)


def test_lists_multiply_in_a_table_and_at_the_top_and_each_gets_an_id_of_its_own(tmp_path):
    text = (
        'effort = ["low", "high"]\nagent = "pi"\n'
        '[[agents]]\nagent-id = "x"\nmodel = ["a/1", "b"]\n'
        '[[agents]]\nagent_cmd = "true"\neffort = "max"\n'
    )
    found = [each.arguments for each in read(tmp_path, text).combinations]
    assert [(each.agent, each.agent_id, each.effort) for each in found] == [
        ("pi", "x-a-1-low", "low"),
        ("pi", "x-a-1-high", "high"),
        ("pi", "x-b-low", "low"),
        ("pi", "x-b-high", "high"),
        (None, None, "max"),
    ]


def test_the_command_line_outranks_a_table_which_outranks_the_top_and_the_defaults(tmp_path, capsys):
    write(tmp_path, {"defaults.toml": "trials = 9\nretries = 7\nmodel = 'unused'\n"})
    write(tmp_path, {"sweep.toml": f"trials = 2\njobs = 3\n{TABLE}{TABLE}trials = 4\n"})

    def settings(*flags):
        words = ["--config", str(tmp_path / "defaults.toml"), "sweep", str(tmp_path / "sweep.toml"), *flags]
        file = SweepFile(parse(words))
        return (
            [each.arguments.trials for each in file.combinations],
            file.arguments.jobs,
            file.arguments.retries,
        )

    assert settings() == ([2, 4], 3, 7)
    assert "sweep.toml instead: trials" in capsys.readouterr().err
    assert settings("--trials=1", "-j5") == ([1, 1], 5, 7)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (f"trails = 2\n{TABLE}", 'trails is no flag of run-all (did you mean "trials"?)'),
        (f"{TABLE}{TABLE}Efort = 'low'", 'agents[2].Efort is no flag of run-all (did you mean "effort"?)'),
        (f"{TABLE}max-cost = 5", "agents[1].max-cost holds for the whole sweep; move it above"),
        (f"max-cost = '$5'\n{TABLE}", "max-cost: '$5' is not a number above 0"),
        (f"{TABLE}trials = 0", "agents[1].trials: use a whole number above 0"),
        (f"{TABLE}effort = []", "agents[1].effort is an empty list"),
        (f"{TABLE}effort = [['low']]", "agents[1].effort is ['low']; use text"),
        (
            f"{TABLE}base-url = ['a', 'b']",
            "agents[1].base-url is a list, and only agent, model, effort multiply",
        ),
        (f"{TABLE}scripted = 'yes'", "agents[1].scripted is 'yes'; use true or false"),
        (f"{TABLE}agent_id = 'a'\nagent-id = 'b'", "agents[1].agent-id is given twice"),
        (TABLE.replace("[[agents]]", "[agents]"), "start each with [[agents]], in double brackets"),
        (TABLE.replace("[[agents]]", "[[agent]]"), "agent is a table; start each table with [[agents]]"),
        ("trials = 2", "names no agent"),
        (f"agent = 'pi'\nmodel = {list(range(30))}\neffort = {list(range(30))}", "makes 900 configurations"),
    ],
)
def test_a_mistake_is_named_by_its_file_and_key(tmp_path, text, said):
    with pytest.raises(InputError) as raised:
        read(tmp_path, text)
    assert str(raised.value).startswith(f"{tmp_path / 'sweep.toml'}: ")
    assert said in str(raised.value)


def test_each_configuration_s_mistake_is_named_by_its_table_and_key(bench):
    bench.task()
    tables = (
        {"agent": "codex", "model": "m", "effort": ["low", "hgih"]},
        {"agent": "codx", "model": "m"},
        {"agent-cmd": SOLVE},
        {"agent-cmd": SOLVE, "scripted": True, "env": "MY_API_KEY=only-for-this-one"},
        {"agent-cmd": SOLVE, "scripted": True, "task": "anwser"},
    )
    done = bench.cli("sweep", sweep_file(bench, *tables, max_cost=5))
    assert (done.code, bench.results.exists(), "only-for-this-one" in done.err) == (2, False, False)
    for said in (
        'agents[1] (hgih): effort is "hgih" (did you mean "high"?)',
        'did you mean "codex"',
        "agents[3]: max-cost needs the model gateway",
        "agents[4]: env gives MY_API_KEY a value",
        'did you mean "answer"',
    ):
        assert said in done.err


def test_paths_start_from_the_file_and_a_repeated_configuration_runs_once(bench):
    bench.task()
    script = 'cat "$DATA" notes.md > answer.nix; grep -q Briefly "$NIXBENCH_PROMPT" && [ "$1" = -x ] || rm answer.nix'
    write(bench.root / "trial one", {"agent.sh": script, "data/4": "4", "2": "2", "told.md": "Briefly."})
    table = {
        "agent-cmd": "sh agent.sh",
        "agent-arg": "-x",
        "agent-file": ["2:notes.md"],
        "instruction": "told.md",
        "mount": "data",
        "env": f"DATA={bench.root}/trial one/data/4",
    }
    file = sweep_file(bench, table, table, name="trial one/sweep.toml", junit="out.xml")
    done = bench.cli("sweep", file, "--json")
    assert (done.result["outcome"], file.with_name("out.xml").is_file()) == ("pass", True)
    assert "agents[2] is the same agent as agents[1]" in done.err
