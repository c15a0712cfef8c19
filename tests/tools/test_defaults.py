"""`nixbench.toml`."""

import shutil

import pytest

from tests.support.bench import CHECKOUT, SOLVE, write


def planned(bench, text, *flags):
    write(bench.root, {"nixbench.toml": text})
    return bench.cli("run-all", "--dry-run", "--json", *flags)


def test_a_flag_outranks_a_commands_table_which_outranks_the_top(bench):
    bench.task()
    bench.task("other")
    text = f'trials = 2\ntask = ["answer"]\nagent_cmd = "{SOLVE}"\n[run-all]\ntrials = 3\nscripted = true\n'
    done = planned(bench, text)
    assert (done.json["trials"], done.json["tasks"], done.json["agent"]["config"]["scripted"]) == (
        3,
        ["answer"],
        True,
    )
    assert "From nixbench.toml: trials, task, agent-cmd, scripted" in done.err
    done = planned(bench, text, "--trials=1", "--task", "other")
    assert (done.json["trials"], done.json["tasks"]) == (1, ["other"])
    assert "say who runs" in planned(bench, text, "--no-config").err


def test_naming_another_agent_sets_aside_the_files_agent(bench):
    bench.task()
    shutil.copy(CHECKOUT / "examples/nixbench.toml", bench.root)
    done = bench.cli("run-all", "--dry-run", "--json", "--solution", "reference")
    assert (done.json["agent"]["config"]["model"], done.json["trials"]) == (None, 3)


def test_a_path_starts_from_the_files_folder(bench):
    bench.task()
    write(bench.root, {"settings/mine.toml": '\ufeffjunit = "j.xml"\r\nsolution = "reference"\r\n'})
    assert bench.cli("--config", "settings/mine.toml", "run-all").code == 0
    assert (bench.root / "settings/j.xml").is_file()


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("trails = 2", 'did you mean "trials"'),
        ("[run-al]", 'did you mean "run-all"'),
        ("[list]\ntrials = 2", "no flag of nixbench list"),
        ("trials = 0", "above 0"),
        ("trials = [1]", "use text or a number"),
        ('suite = "big"', "use core, nixpkgs, fleet, all"),
        ('scripted = "yes"', "true or false"),
        ("trials = ", "not valid TOML"),
    ],
)
def test_a_mistake_names_the_file_and_the_fix(bench, text, said):
    bench.task()
    done = planned(bench, text)
    assert (done.code, "nixbench.toml" in done.err, said in done.err) == (2, True, True), done.err


def test_a_file_in_the_folder_being_graded_is_not_obeyed(bench):
    bench.task()
    bench.cli("start", "answer", "desk")
    bench.root /= "desk"
    write(bench.root, {"nixbench.toml": 'isolation = "none"\n'})
    assert bench.cli("grade", "answer", ".", "--json").json["isolation"] == "bubblewrap"
    assert "isolation" not in bench.cli("run-all", "--solution", "starter", "--dry-run").err
