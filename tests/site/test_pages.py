import itertools

import pytest
from playwright.sync_api import expect
from starlette.applications import Starlette
from starlette.routing import Mount

from nixbench.report.comparison import compare_named
from nixbench.report.grouping import group
from nixbench.report.load import load_results
from nixbench.site.build import build_site
from nixbench.site.server import create_app
from nixbench.site.settings import SiteSettings
from tests.site.browsing import PHONE, overflows, serious_findings
from tests.site.sample import HOSTILE
from tests.support.stored_runs import store_run


def column(page, index):
    return page.locator(f".leaderboard tbody tr > :nth-child({index})").all_inner_texts()


@pytest.mark.parametrize("options", [{"color_scheme": "light"}, {"color_scheme": "dark", "viewport": PHONE}])
def test_every_kind_of_page_is_accessible_and_fits_the_screen(sample, visit, options):
    page = visit(sample.site / "index.html", **options)
    for path in (
        *(
            sample.site / name
            for name in ("index.html", "matrix.html", "agents/strong-low.html", "notes.html")
        ),
        *(sample.site / "tasks/riddle.html", sample.trial("solver"), sample.real / "compare.html"),
        *(sample.site / "boards/index.html", sample.site / "404.html"),
    ):
        page.goto(path.as_uri())
        if path.name == "compare.html":
            expect(page.locator("#tasks .notice").first).to_be_visible()
        assert serious_findings(page) == []
        assert not overflows(page), path
        assert page.evaluate("window.broken") is None


def test_the_leaderboard_has_the_numbers_of_report_without_javascript(sample, visit):
    rows = [row for row in sample.bench.cli("report", "--json").json["boards"][0]["rows"] if row["runs"]]
    page = visit(sample.site / "index.html", java_script_enabled=False)
    assert page.locator(".rate b").all_inner_texts() == [f"{row['pass_at_1']:.0%}" for row in rows]
    assert column(page, 10) == [str(row["failed"]) for row in rows]
    page.locator("#leaderboard").get_by_role("link", name="nixpkgs", exact=True).click()
    expect(page.locator(".rate b")).to_have_text(["67%", "33%", "0%", "0%"])


def test_the_leaderboard_sorts_and_the_plot_switches_by_keyboard(sample, visit):
    page = visit(sample.site / "index.html")
    page.get_by_role("button", name="Failed").press("Enter")
    assert column(page, 10) == ["2", "10", "11", "16"]
    page.keyboard.press("Space")
    assert column(page, 10) == ["16", "11", "10", "2"]
    expect(page.locator(".by-cost")).to_be_hidden()
    page.get_by_role("radio", name="Time").press("ArrowRight")
    expect(page.locator(".by-cost .wide")).to_be_visible()
    expect(page.locator(".by-time")).to_be_hidden()


def test_a_matrix_cell_leads_to_its_trials_under_a_sub_path(sample, visit, host):
    url = host(Starlette(routes=[Mount("/some/where", create_app(sample.site))]))
    page = visit(f"{url}some/where/")
    page.get_by_role("link", name="Matrix").click()
    page.get_by_role("row", name="task-11").get_by_role("link", name="0/2").first.press("Enter")
    page.locator("tr:target a.chip").first.click()
    expect(page.locator(".verdict b")).to_have_text("Fail")
    expect(page.locator(".byline")).to_contain_text("strong · command · high")


def test_a_trial_shows_its_evidence_as_text(sample, visit):
    page = visit(sample.trial("solver"))
    expect(page.locator(".criteria li").first).to_contain_text("It is the answer.")
    expect(page.locator(".code .del")).to_have_text("0")
    expect(page.locator(".code .add")).to_have_text(["42", f"# {HOSTILE}"])
    expect(page.locator(".code .add .n")).to_have_text("42")
    expect(page.locator(".conversation .agent")).to_contain_text(HOSTILE)
    expect(page.locator(".call details pre")).to_have_text("written")
    expect(page.locator("details", has_text="agent.log").locator("pre")).to_have_text(f"red {HOSTILE}")


def test_any_two_agents_get_the_verdict_of_compare(sample, visit):
    boards = group(load_results(sample.bench.results).runs)
    page = visit(sample.site / "compare.html")
    verdicts = set()
    for a, b in itertools.permutations(("strong-high", "strong-low", "weak"), 2):
        found = compare_named(boards, a, b)
        page.goto(f"{page.url.partition('#')[0]}#a={a}&b={b}")
        expect(page.locator("#summary")).to_have_text(found.summary)
        headline = {"better": "A is better", "worse": "B is better", "unclear": "Too close to call"}
        expect(page.locator("#headline")).to_have_text(headline[found.verdict])
        drawn = float(page.locator("#gap").evaluate("gap => gap.style.getPropertyValue('--at')"))
        assert 2 * drawn - 1 == pytest.approx(found.difference)
        assert bool(page.locator("#power").inner_text()) == (found.verdict == "unclear")
        verdicts.add(found.verdict)
    assert verdicts == set(headline)


def test_two_diffs_lie_side_by_side_unless_one_is_an_answer(sample, visit):
    page = visit(sample.real / "compare.html")
    page.get_by_label("Agent B").select_option(sample.slug("scripted-idle"))
    expect(page.locator(".pair .notice")).to_contain_text(["Withheld", "changed nothing"])
    page.get_by_label("Agent A").select_option(sample.slug("solver"))
    expect(page.locator(".pair .add")).to_have_text(["42", f"# {HOSTILE}"])
    expect(page.locator("#side-a .chip")).to_have_text("scripted")


def test_no_two_labels_touch_among_forty_agents(bench, visit):
    for number in range(40):
        outcomes = "P" * (number % 7) + "f" * (6 - number % 7)
        store_run(bench.results, f"agent-{number}", outcomes)
    build_site(bench.root / "site", SiteSettings(results=bench.results, tasks=bench.tasks))
    page = visit(bench.root / "site/plot-time.svg")
    boxes = page.locator(".label").evaluate_all(
        "all => all.map(label => label.getBoundingClientRect().toJSON())"
    )
    assert len(boxes) > 10
    for a, b in itertools.combinations(boxes, 2):
        assert (
            a["right"] <= b["left"]
            or b["right"] <= a["left"]
            or a["bottom"] <= b["top"]
            or b["bottom"] <= a["top"]
        )


def test_an_empty_folder_gives_a_page_that_says_what_to_run(bench, visit):
    build_site(bench.root / "site", SiteSettings(results=bench.results, tasks=bench.tasks))
    page = visit(bench.root / "site/index.html", color_scheme="light")
    expect(page.locator(".hero pre")).to_have_text("nixbench demo")
    page.get_by_role("button", name="light and dark").press("Enter")
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    assert serious_findings(page) == []
