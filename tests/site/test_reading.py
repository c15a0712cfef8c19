"""What a visitor can make out: on a phone, in a long diff, in one suite, and of a real adapter's work."""

import csv
import itertools
import json
import os
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest
from playwright.sync_api import expect

from nixbench.results.records import Process
from nixbench.results.usage import Usage
from nixbench.site.diffs import MOST_LINES, read_diff
from nixbench.site.formats import UNKNOWN
from nixbench.site.scrub import Scrubber
from tests.site.browsing import PHONE, overflows, serious_findings
from tests.site.sample import add_task, build, words
from tests.support.bench import SOLVE, installed, write
from tests.support.model_server import ModelServer
from tests.support.stored_runs import store_run


def linked(page, name):
    address = page.get_by_role("link", name=name, exact=True).evaluate("link => link.href")
    return Path(url2pathname(urlparse(address).path))


def edit(name, lines, line="x", mode=""):
    header = f"diff --git a/{name} b/{name}\n{mode}--- a/{name}\n+++ b/{name}\n@@ -1 +1,{lines} @@\n-old\n"
    return header + f"+{line}\n" * lines


def test_a_real_adapter_is_followed_from_the_leaderboard_to_its_diff(bench, visit):
    add_task(bench, "riddle")
    add_task(bench, "unsolved", difficulty="hard")
    write(bench.tasks / "unsolved", {"tests/check.sh": "exit 1\n"})
    env = {
        "PATH": f"{installed('bin')}{os.pathsep}{bench.env['PATH']}",
        "OPENAI_API_KEY": "dummy-key-0123456789",
    }
    (bench.root / "prices.toml").write_text('[models."gpt-5.5"]\nlike = "gpt-5.5"\n')
    for effort, command in (("high", f"seq 5000 > a-long-file; {SOLVE}"), ("low", "echo 7 > answer.nix")):
        with ModelServer(command) as server:
            who = ("--agent", "codex", "--model", "gpt-5.5", "--effort", effort, "--base-url", server.url)
            bench.cli(
                "run-all", *who, "--prices", "prices.toml", "--scripted", "--jobs", 1, "--retries", 0, **env
            )
    built = bench.cli("site", "site", "--json")
    assert built.json["solutions"] == 1 and "publishes solutions" in built.err
    assert "codex · high effort: 50%" in words(bench.root / "site/badges/gpt-5-5-codex-high.svg")

    page = visit(bench.root / "site/index.html", viewport=PHONE, has_touch=True)
    expect(page.locator(".leaderboard tbody tr").first).to_contain_text("$")
    page.locator(".leaderboard tbody .who a").first.tap()
    expect(page.get_by_role("link", name="unsolved: fail")).to_be_visible()
    assert (serious_findings(page), overflows(page)) == ([], False)
    page.get_by_text("1 task passed").tap()
    page.get_by_role("link", name="riddle: pass").tap()
    files = page.locator("section", has_text="The change").locator("details")
    expect(files.locator("summary")).to_contain_text(["a-long-file new file +5,000", "answer.nix +1"])
    expect(files.last.locator(".add")).to_have_text("42")
    expect(page.locator(".conversation")).to_contain_text("seq 5000")
    expect(page.locator("meta[name=robots]")).to_have_attribute("content", "noindex, nofollow")
    assert "diff.patch" not in page.content() and not overflows(page)
    page.get_by_role("link", name="Compare").tap()
    expect(page.locator(".pair[open] summary ins")).to_have_text(["+5,000", "+1", "+1"])


def test_only_the_pages_with_solutions_are_kept_from_search_engines(sample):
    kept = {page for page in sample.site.rglob("*.html") if 'content="noindex' in page.read_text()}
    assert kept == {*sample.site.glob("trials/*/*.html"), *sample.site.rglob("compare.html")}
    assert "Disallow: /trials/" in (sample.site / "robots.txt").read_text()
    assert "publishes solutions" in sample.built.err
    assert "publishes solutions" not in sample.demo.err


def test_a_suite_has_downloads_and_a_badge_of_its_own(sample, visit):
    page = visit(sample.site / "suite-nixpkgs.html")
    shown = page.locator(".rate b").all_inner_texts()
    (board,) = json.loads(linked(page, "JSON").read_text())["boards"]
    assert (board["task_count"], [f"{row['pass_at_1']:.0%}" for row in board["rows"]]) == (3, shown)
    lines = list(csv.DictReader(linked(page, "CSV").read_text().splitlines()))
    assert [(line["tasks"], f"{float(line['pass_at_1']):.0%}") for line in lines] == [("3", x) for x in shown]
    badge = words(linked(page, "Badge with the highest pass rate"))
    assert "3 tasks of nixpkgs" in badge and shown[0] in badge
    assert "3 nixpkgs tasks" in words(linked(page, "Plot by cost, SVG"))
    expect(page.locator(".hero .eyebrow")).to_contain_text("measured 2026-01-01")


def test_on_a_phone_names_stay_in_view_and_the_matrix_can_be_filtered(sample, visit):
    page = visit(sample.site / "index.html", viewport=PHONE)
    page.locator(".leaderboard tbody td").last.scroll_into_view_if_needed()
    assert page.locator("#leaderboard .scroll").evaluate("frame => frame.scrollLeft") > 300
    expect(page.locator(".leaderboard tbody .who a").last).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="Matrix").click()
    page.get_by_label("Difficulty").select_option("hard")
    expect(page.locator(".matrix .level:visible")).to_have_text(["hard"] * 4)
    page.get_by_label("Suite").select_option("nixpkgs")
    page.get_by_role("searchbox", name="Agent").fill("strong low")
    expect(page.locator("tr[data-words]:visible > :visible")).to_have_text(["task-11 hard", "0/2"])
    page.get_by_role("searchbox", name="Task").fill("nothing")
    expect(page.locator("output")).to_have_text("0 of 12 tasks, 1 of 4 agents")


def test_efforts_sort_from_least_to_most(bench, visit):
    efforts = ["minimal", "low", "medium", "high", "xhigh", "max"]
    for effort in (None, *sorted(efforts)):
        store_run(bench.results, f"m-{effort}", "P", effort=effort)
    page = visit(build(bench) / "index.html")
    page.get_by_role("button", name="Effort").click()
    expect(page.locator("td.effort")).to_have_text([*efforts, UNKNOWN])


def test_pages_say_what_a_solved_task_costs_and_why_an_agent_loses(bench, visit):
    for name, usd in (("cheap", 0.00002), ("dear", 0.00005)):
        store_run(bench.results, name, "PPPPffft", trial={"usage": Usage(input_tokens=1, cost_usd=usd)})
    site = build(bench)
    page = visit(site / "index.html")
    expect(page.locator(".leaderboard td:nth-child(9)")).to_have_text(["$0.00004", "$0.00010"])
    page.goto((site / "agents/cheap.html").as_uri())
    expect(page.locator(".losses tbody th")).to_have_text(
        ["The answer was wrong", "wrong-value", "overfit", "It ran out of time"]
    )
    page.locator(".losses").get_by_role("link", name="task-07").click()
    expect(page.locator("tr:target")).to_contain_text("cheap")
    for pair, difference, verdict in (("a=cheap&b=dear", "-", "less"), ("a=dear&b=cheap", "+", "more")):
        page.goto(f"{site.as_uri()}/compare.html#{pair}")
        cells = page.locator("#means tbody tr").first.locator("td")
        expect(cells.last).to_have_text(f"A costs {verdict}")
        expect(cells.nth(2)).to_have_text(f"{difference}$0.00003")


def test_where_they_differ_opens_on_a_pass_beside_a_failure(bench, visit):
    for name, outcomes in (("a", "P"), ("a", "P"), ("a", "P"), ("b", "P"), ("b", "t"), ("b", "P")):
        store_run(bench.results, name, outcomes)
    page = visit(f"{build(bench).as_uri()}/compare.html#a=b&b=a")
    expect(page.locator(".pair [aria-pressed=true]")).to_have_text(["2: timeout", "1: pass"])


@pytest.mark.parametrize("seconds", [(239, 218, 145), (160, 185, 135), (150, 151, 150), (140, 139, 146)])
def test_the_demos_labels_stand_clear_of_each_other_and_of_every_mark(bench, visit, seconds):
    for name, outcome, time in zip(("reference", "wrong-answers", "idle"), "Pff", seconds, strict=True):
        agent = Process(command="", returncode=0, duration_seconds=time / 8000, timed_out=False, log_path="")
        store_run(bench.results, f"scripted-{name}", outcome * 8, scripted=True, trial={"agent": agent})
    page = visit(build(bench) / "index.html")

    def boxes(selector, margin):
        found = page.locator(f".by-time .plot:visible {selector}").evaluate_all(
            "all => all.map(shape => shape.getBBox()).map(({x, y, width, height}) => [x, y, width, height])"
        )
        return [(x - margin, y, x + width + margin, y + height) for x, y, width, height in found]

    for size in (page.viewport_size, PHONE):
        page.set_viewport_size(size)
        labels, marks = boxes(".label", 9), boxes("g > :is(circle, path)", 1)
        assert len(labels) == 3
        for a, b in (*itertools.combinations(labels, 2), *itertools.product(boxes(".label", 0), marks)):
            assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


@pytest.mark.parametrize(
    "first",
    [
        {"lock": edit("lock", 90_000)},
        {"bundle": edit("bundle", 1, "+x" * 500_000)},
        {f"made/{n}": edit(f"made/{n}", 2, mode="new file mode 100644\n") for n in range(2000)},
    ],
    ids=["long", "wide", "many"],
)
def test_nothing_in_a_diff_hides_the_edit_that_follows_it(tmp_path, first):
    write(tmp_path, {"diff.patch": "".join(first.values()) + edit("z.nix", 30)})
    *others, last = files = read_diff(tmp_path / "diff.patch", Scrubber()).files
    assert [(file.name, file.added, file.removed) for file in others] == [
        (name, text.count("\n+") - 1, 1) for name, text in first.items()
    ]
    assert (last.name, len(last.lines), last.left_out) == ("z.nix", 32, 0)
    assert all(len(file.lines) + file.left_out == file.added + 2 for file in files)
    assert sum(len(file.lines) for file in files) <= MOST_LINES
