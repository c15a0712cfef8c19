import html
import json
import re
import shlex
import shutil
import socket
from xml.etree import ElementTree

import pytest

from nixbench.site.build import build_site
from nixbench.site.scrub import Scrubber
from nixbench.site.settings import SiteSettings
from tests.site.sample import JUDGE_MARK, REFERENCE_MARK, add_task, everything_in
from tests.support.bench import write
from tests.support.stored_runs import store_run


def rebuilt(sample, out, **changes):
    build_site(out, SiteSettings(**{"results": sample.bench.results, "tasks": sample.bench.tasks, **changes}))
    return everything_in(out)


def test_the_demo_ends_by_building_the_site_and_saying_how_to_open_it(sample):
    assert sample.demo.json["site"] == str(sample.site / "index.html")
    assert (sample.site / "index.html").as_uri() in sample.demo.err


def test_every_link_is_relative_and_leads_to_a_file(sample):
    links = {
        (page.parent, link.partition("#")[0])
        for page in set(sample.site.rglob("*.html")) - {sample.site / "404.html"}
        for link in re.findall(r'<\w+ [^>]*?(?:href|src)="([^"]*)"', page.read_text())
    }
    broken = {link for folder, link in links if link and (link[0] == "/" or not (folder / link).is_file())}
    assert broken == {"https://example.org/x.png"}, "but for the image in the notes, which became a link"


def test_the_data_files_are_what_report_prints(sample):
    boards = sample.bench.cli("report", "--json").json["boards"]
    published = json.loads((sample.site / "data/results.json").read_text())["boards"]
    for row in (row for board in (*boards, *published) for row in board["rows"]):
        del row["config"]["command"]
    assert published == boards
    assert len((sample.site / "data/results.csv").read_text().splitlines()) == 1 + sum(
        len(b["rows"]) for b in boards
    )


def test_badges_and_plots_are_well_formed_and_mark_scripted_agents(sample):
    for name in ("badge.svg", "badges/solver.svg", "plot-time.svg"):
        assert "scripted" in "".join(ElementTree.parse(sample.real / name).getroot().itertext())


def test_a_scripted_agent_is_marked_on_every_page_that_names_it(sample):
    pages = [
        page
        for page in sample.site.rglob("*.html")
        if f"agents/{sample.slug('weak')}.html" in page.read_text()
    ]
    assert len(pages) > 20
    for page in (*pages, sample.site / "agents/weak.html"):
        assert '<span class="chip warn">scripted</span>' in page.read_text(), page


def test_references_and_evaluators_are_never_published(sample):
    recorded, published = everything_in(sample.bench.results), everything_in(sample.site)
    for mark in (REFERENCE_MARK, JUDGE_MARK):
        assert mark in recorded and mark not in published
    assert "Withheld" in sample.trial("scripted-reference").read_text()


def test_evaluator_logs_are_published_on_request_but_references_still_are_not(sample, tmp_path):
    published = rebuilt(sample, tmp_path, evaluator_logs=True)
    assert JUDGE_MARK in published and REFERENCE_MARK not in published


def test_redacting_leaves_nothing_of_a_task_even_over_an_earlier_site(sample, tmp_path):
    private = (
        "riddle",
        "task-00",
        "A private prompt",
        "A starter file",
        "answer.nix",
        "Of one run",
        "flakes",
    )
    before, after = rebuilt(sample, tmp_path), rebuilt(sample, tmp_path, redact=True)
    assert [word for word in private if word in before] == list(private)
    assert [word for word in private if word in after] == []
    assert "92%" in (tmp_path / "index.html").read_text()


@pytest.mark.parametrize(
    ("changed", "shown"), [("tests/check.sh", True), ("prompt.md", False), ("starter/answer.nix", False)]
)
def test_a_prompt_is_shown_only_if_it_is_the_one_that_the_agent_got(sample, bench, changed, shown):
    task = add_task(bench, "riddle")
    write(task, {changed: (task / changed).read_text() + "# edited\n"})
    assert ("A private prompt" in rebuilt(sample, bench.root / "site", tasks=bench.tasks)) == shown


def test_an_archived_task_keeps_its_prompt(sample, bench):
    write(add_task(bench, "riddle"), {"deprecation.toml": 'date = "2026-01-01"\n'})
    shutil.move(bench.tasks / "riddle", bench.root / "archive/1/riddle")
    published = rebuilt(sample, bench.root / "site", tasks=bench.tasks)
    assert "A private prompt" in published and "<dd>archived</dd>" in published


def test_the_command_on_a_trial_page_runs_the_same_agent_again(sample, bench):
    (command,) = re.findall(r'"command"><pre>(.*?)</pre>', sample.trial("solver").read_text(), re.DOTALL)
    add_task(bench, "riddle")
    again = bench.cli(*shlex.split(html.unescape(command).replace("\\\n", ""))[1:], "--json")
    assert again.result["outcome"] == "pass"
    assert (
        again.json["runs"][0]["metadata"]["config"]["command"]
        == sample.runs["solver"].metadata.config.command
    )


def test_incomplete_damaged_huge_and_foreign_results_all_render(sample):
    assert "unreadable" in sample.built.err and sample.built.code == 0
    assert "1 incomplete run" in (sample.site / "index.html").read_text()
    assert "<dt>Attempt 1</dt>" in sample.trial("cut-short", "task-01").read_text()
    damaged = sample.trial("damaged", "task-00").read_text()
    assert "missing or damaged" in damaged and "trajectory.json is damaged" in damaged
    huge = sample.trial("damaged", "task-01").read_text()
    assert len(huge) < 200_000
    assert all(text in huge for text in ("first line", "bytes are left out", "last line", "7,501 more lines"))
    assert "public NixBench harness" in (sample.site / "trials/elsewhere/riddle.html").read_text()


def test_notes_are_markdown_without_html_or_scripts(sample):
    notes = (sample.site / "notes.html").read_text().partition("<main")[2]
    assert "<em>Stressed</em>" in notes and "Of one run." in notes
    assert not re.search(r'<img|<script|href="javascript', notes)


def test_no_home_folder_host_name_or_secret_reaches_a_file(bench, monkeypatch):
    private = {"home": "/srv/people/operator", "host": "buildbox-17", "secret": "not-for-pages-123"}
    monkeypatch.setenv("HOME", private["home"])
    monkeypatch.setenv("SERVICE_TOKEN", private["secret"])
    monkeypatch.setattr(socket, "gethostname", lambda: "buildbox-17.example.org")
    said = " ".join(private.values())
    fields = {"command": said, "model": said, "settings": {"A": said}, "allow_hosts": ("10.1.2.3:80",)}
    run = store_run(bench.results, "buildbox-17", "P", label=said, base_url="http://10.1.2.3/v1", **fields)
    store_run(
        bench.results,
        "buildbox-17",
        "f",
        trial={"limit": said, "dropped": (said,), "criteria": {said: False}},
    )
    trajectory = json.dumps({"steps": [{"message": said, "tool_calls": [{"arguments": {said: [said]}}]}]})
    write(run / "task-00", {"agent.log": said, "diff.patch": said, "trajectory.json": trajectory})
    write(bench.root, {"results/notes.md": said, "outside": "a file of the host's"})
    (run / "task-00/check.log").symlink_to(bench.root / "outside")
    build_site(
        bench.root / "site", SiteSettings(results=bench.results, tasks=bench.tasks, evaluator_logs=True)
    )
    published = everything_in(bench.root / "site")
    assert "~ [host] [redacted]" in published
    assert [
        word
        for word in (*private.values(), "10.1.2.3", "a file of the host", str(bench.root))
        if word in published
    ] == []


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("/home/operator/bin/agent /Users/operator", "~/bin/agent ~"),
        ("open file:///home/operator/x", "open file://~/x"),
        ("cc -I/home/operator/include", "cc -I~/include"),
        (
            "https://operator:pass@llm.example.org/v1?key=abcdef123",
            "https://[redacted]@llm.example.org/v1?key=[redacted]",
        ),
        (
            "http://gpu1:8000 http://gpu.lan http://127.0.0.1:1",
            "http://[host]:8000 http://[host] http://127.0.0.1:1",
        ),
        ("MY_API_KEY=abcdef123 agent --token abcdef123", "MY_API_KEY=[redacted] agent --token [redacted]"),
        ("sk-0123456\x1b[0m789abcdefgh", "[redacted]"),
        ("\x1b]8;;https://example.org\x1b\\link\x1b]8;;\x1b\\\x1b[2J\x07\u202e", "link"),
        ("MY_KEY=$KEY /home/agent/x modules/home/git.nix pkgs/root", None),
    ],
)
def test_what_another_machine_recorded_is_scrubbed_by_its_shape(text, clean):
    assert Scrubber().text(text) == (clean or text)


def test_a_diff_keeps_the_home_folders_that_belong_to_its_task():
    scrub = Scrubber().with_home_of("/home/operator/results/run")
    assert scrub.code('"/home/deploy" /home/operator/x') == '"/home/deploy" ~/x'
