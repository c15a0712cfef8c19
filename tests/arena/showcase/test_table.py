import pytest

from nixbench.arena.showcase.format import AgentFile, Bilingual
from nixbench.arena.showcase.records import ShowcaseAgent, ShowcaseRun
from nixbench.arena.showcase.table import READMES, render


def agent(label, runs=(False,), **fields):
    made = [
        ShowcaseRun(agent="x", case="c", note=Bilingual("", ""), artifact=None, showcase_only=only)
        for only in runs
    ]
    return ShowcaseAgent("x", AgentFile(label=label, vendor="V", **fields), tuple(made))


def test_rows_are_merged_ordered_counted_and_escaped():
    agents = [
        agent("Beta"),
        agent("al|pha\nx", effort="max"),
        agent("Zed", (False, True), harness="cli", effort="low", order=5),
        agent("Zed", (), harness="web", order=-1),
        agent("Zed", harness="cli", effort="low"),
        agent("Idle", ()),
    ]
    assert render(agents, READMES["README.en.md"]) == [
        "| Model | Vendor | Harness x Effort | Runs |",
        "|---|---|---|---|",
        "| Zed | V | web<br>cli · low | 03 (showcase 01) |",
        r"| al\|pha x | V | max | 01 |",
        "| Beta | V | Default | 01 |",
        "",
        "No runs yet: Idle (V)",
    ]
    assert render(agents, READMES["README.md"])[2].endswith("| 03（仅展示 01） |")  # noqa: RUF001


@pytest.mark.parametrize(
    ("encoding", "end"), [("utf-8", "\n"), ("utf-8", "\r\n"), ("utf-16-le", "\r\n"), ("utf-16-be", "\n")]
)
def test_only_the_table_is_rewritten_and_check_fails_until_then(data, cli, encoding, end):
    head, tail = (
        f"\ufeff# 题 {end}<!-- registry:start -->{end}Intro{end}{end}",
        "<!-- registry:end -->\n| kept",
    )
    (data / "README.md").write_bytes(old := f"{head}| old |{end}{tail}".encode(encoding))
    assert cli("showcase", "table", "--check", "--data", data)[0] == 1
    assert (data / "README.md").read_bytes() == old
    assert cli("showcase", "table", "--data", data)[0] == 0
    new = (data / "README.md").read_bytes().decode(encoding)
    assert new.startswith(f"{head}| 模型") and new.endswith(f"| 03 |{end}{tail}")
    assert cli("showcase", "table", "--check", "--data", data)[0] == 0


def test_neither_readme_is_written_when_one_lacks_its_markers(data, cli):
    (data / "README.en.md").write_text("<!-- registry:start -->\n")
    code, error = cli("showcase", "table", "--data", data)
    assert code == 2 and "README.en.md: needs" in error
    assert "|" not in (data / "README.md").read_text()
