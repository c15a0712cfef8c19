"""Links that were shared before later runs. Each build is in an empty folder, as a hosted site's is."""

import re

import httpx
import pytest
from playwright.sync_api import expect
from starlette.applications import Starlette
from starlette.routing import Mount

from nixbench.site.live import Watcher
from nixbench.site.server import create_app
from tests.site.browsing import serious_findings
from tests.site.sample import build, words
from tests.support.stored_runs import planned, store_run

TASKS = planned(8)


def some(*numbers, tasks=TASKS):
    return {name: task for number, (name, task) in enumerate(tasks.items()) if number in numbers}


def addresses(site):
    return {path.relative_to(site) for path in site.rglob("*") if path.suffix in (".html", ".svg", ".csv")}


def ranked(site):
    table = (site / "index.html").read_text().partition("<tbody>")[2].partition("</tbody>")[0]
    return sorted(re.findall(r'agents/[^"]*">([^<]*)</a>', table))


def test_no_address_is_lost_through_later_runs(bench):
    later_runs = [
        ("a", "PPf", {"tasks": some(0, 1, 3)}),
        ("a", "P", {"tasks": some(2)}),
        ("b", "Pfff", {"tasks": some(0, 1, 2, 3)}),
        ("c", "P-------", {}),
        ("a", "PPPP", {"tasks": some(4, 5, 6, 7)}),
        ("b", "ffff", {"tasks": some(4, 5, 6, 7)}),
        ("a", "PPPPPPPf", {"version": "2"}),
        *((name, "PfPfPfPf", {"tasks": planned(8, "new")}) for name in "defg"),
    ]
    published = set()
    for number, (agent, outcomes, more) in enumerate(later_runs):
        store_run(bench.results, agent, outcomes, **more)
        if agent not in "def":
            now = addresses(build(bench, f"site-{number}"))
            assert published - now == set(), f"after run {number}"
            published = now


def test_the_front_board_is_the_one_that_ranks_most(bench):
    for name in "ab":
        store_run(bench.results, name, "PPPPPf")
    store_run(bench.results, "interrupted", "PP------")
    store_run(bench.results, "one-try", "P", tasks=some(0))
    assert ranked(site := build(bench)) == ["a", "b"]
    assert "83%" in words(site / "badges/a.svg")
    store_run(bench.results, "interrupted", "--PPPPPP")
    assert ranked(build(bench)) == ["a", "b", "interrupted"]


def test_tasks_that_were_picked_for_having_failed_get_no_board(bench):
    store_run(bench.results, "a", "PPffffff")
    store_run(bench.results, "a", "PP", tasks=some(2, 3))
    assert len(list(build(bench).glob("boards/*/index.html"))) == 1


def test_an_address_that_the_first_release_gave_to_a_namesake_still_opens(bench):
    for version in "12":
        store_run(bench.results, "a", "P", version=version)
    assert (build(bench) / "agents/a-5f7412-af8bbd.html").is_file()


def test_a_shared_comparison_opens_its_own_pair_or_says_that_it_cannot(bench, visit):
    for name, outcomes in (("a", "PPPPPPPf"), ("b", "Pfffffff"), ("c", "PPPPffff")):
        store_run(bench.results, name, outcomes, version="1")
    page = visit(build(bench) / "index.html")
    page.get_by_role("link", name="Compare").click()
    page.get_by_label("Agent B").select_option(label="b · command")
    expect(page.locator("#summary")).to_contain_text("+75.0")
    shared, top = page.url, (bench.root / "site/compare.html").as_uri()

    store_run(bench.results, "a", "PPPPPPPP", version="2")
    build(bench)
    page = visit(shared)
    expect(page.locator(".standing a")).to_have_text(["88%", "12%"])
    page = visit(f"{top}#a=a&b=b")
    expect(page.locator(".standing a")).to_have_text(["88%", "12%"])
    expect(page.locator("#link")).to_contain_text("a has several configurations")

    for name in "defgh":
        store_run(bench.results, name, "PfPfPfPf", tasks=planned(8, "new"))
    build(bench)
    expect(visit(shared).locator(".standing a")).to_have_text(["88%", "12%"])
    page = visit(f"{top}#a=a&b=b")
    expect(page.locator("#link")).to_contain_text("names a and b, which this board doesn't rank")
    expect(page.locator(".standing a")).to_have_count(0)
    page.locator("#link a").click()
    expect(page.locator(".standing a")).to_have_text(["88%", "12%"])
    expect(visit(f"{top}#a=d&b=nobody").locator("#link")).to_contain_text("No other board")


def test_small_boards_have_names_and_a_way_back(bench, visit):
    for name in "abc":
        store_run(bench.results, name, "PfPfPfPf")
    store_run(bench.results, "core", "PPPPPP", tasks=some(0, 1, 2, 4, 5, 6))
    store_run(bench.results, "flakes", "PPPP", tasks=some(0, 2, 4, 6))
    store_run(bench.results, "two", "PP", tasks=some(0, 1))
    store_run(bench.results, "old", "PP", tasks=some(0) | some(1, tasks=planned(8, "old")))
    for name in "de":
        store_run(bench.results, name, "PfPfPfPf")
    page = visit(build(bench) / "index.html")
    page.get_by_role("link", name="All boards").click()
    expect(page.locator("h1")).to_have_text("Boards")
    assert sorted(page.locator("tbody th a").all_inner_texts()) == [
        "2 tasks: task-00 and task-01",
        "2 tasks: task-00 and task-01, with another version of task-01",
        "4 flakes tasks",
        "core and nixpkgs suites, 8 tasks",
        "core suite, 6 tasks",
    ]
    page.get_by_role("link", name="another version").click()
    page.get_by_role("link", name="Matrix").click()
    expect(page.locator("tr[data-words]")).to_have_count(2)
    page.get_by_role("link", name="Main:").click()
    expect(page.locator("tr[data-words]")).to_have_count(6)


def test_a_task_page_counts_every_trial_on_its_digest(bench, visit):
    store_run(bench.results, "fails", "ffffffff")
    store_run(bench.results, "interrupted", "P-------")
    store_run(bench.results, "script", "PP", tasks=some(0, 1), scripted=True)
    store_run(bench.results, "other-version", "P", tasks=planned(1, "old"))
    site = build(bench)
    page = visit(site / "tasks/task-00.html")
    expect(page.locator(".facts")).to_contain_text("2 of 3 trials")
    expect(page.locator(".solvers tbody .num")).to_have_text(["1 of 1", "1 of 1", "0 of 1"])
    expect(page.locator(".unmet li").first).to_contain_text("unmet in 1 of 3")
    for old_address in site.glob("boards/*/tasks/task-01.html"):
        page.goto(old_address.as_uri())
        expect(page.locator(".facts")).to_contain_text("only scripted or unisolated agents have passed")
    assert "no agent has passed" in (site / "tasks/task-02.html").read_text()


@pytest.mark.parametrize(
    ("rival", "said"),
    [
        ("ffffffff", "best: a · command · high effort, 100%"),
        ("PPPPPPPf", "no clear lead: a · command · high effort, 100%"),
        ("PPPPPPPP", "2 agents tied at 100%"),
    ],
)
def test_a_badge_says_best_only_of_a_clear_lead(bench, rival, said):
    store_run(bench.results, "a", "PPPPPPPP", effort="high")
    store_run(bench.results, "b", rival)
    assert f"8 tasks of core + nixpkgs{said}" in words(build(bench) / "badge.svg")


def test_a_served_badge_is_up_to_date_without_any_page_being_asked_for(bench, host):
    store_run(bench.results, "a", "Pf", effort="low")
    watcher = Watcher([bench.results], lambda: build(bench), print)
    with httpx.Client(base_url=host(create_app(build(bench), watcher.refresh)), trust_env=False) as client:
        before = client.get("/badges/a.svg")
        assert "low effort: 50%" in before.text and "2 tasks" in before.text
        store_run(bench.results, "a", "PP", effort="low")
        assert "75%" in client.get("/badges/a.svg", headers={"If-None-Match": before.headers["ETag"]}).text


def test_a_link_to_results_that_are_gone_says_so_and_leads_home(bench, browser, host):
    store_run(bench.results, "a", "P")
    url = host(Starlette(routes=[Mount("/some/where", create_app(build(bench)))]))
    with browser.new_page() as page:
        assert page.goto(f"{url}some/where/boards/0123456789ab/agents/gone.html").status == 404
        assert serious_findings(page) == []
        page.get_by_role("link", name="Go to the leaderboard").click()
        expect(page.locator(".leaderboard")).to_be_visible()
