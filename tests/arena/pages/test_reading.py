"""The pages as a visitor reads them, on a showcase of 46 sample models."""

import re

import pytest
from playwright.sync_api import expect

from tests.arena.making import make_data, page, press, solve, text, vote
from tests.site.browsing import PHONE, overflows, serious_findings
from tests.support.bench import write

LAPTOP = {"width": 1280, "height": 720}


def work(tab):
    return tab.frame_locator("iframe").locator("p")


def test_demo_show_keeps_the_work_on_a_laptops_screen_and_finds_a_model(crowd, visit):
    tab = visit(f"{crowd.site().as_uri()}/arena/show/game.html#sample-45", viewport=LAPTOP)
    expect(tab.locator("iframe")).to_be_in_viewport(ratio=0.4)
    expect(tab.get_by_role("tab", selected=True)).to_be_attached()
    tab.fill("#filter", "flash 3")
    expect(tab.get_by_role("tab")).to_have_text([re.compile(f"Sample {n} Flash") for n in (30, 34, 38)])
    tab.keyboard.press("Tab")
    tab.keyboard.press("ArrowDown")
    expect(work(tab)).to_have_text("work 34")
    assert serious_findings(tab) == []


def test_demo_show_has_a_menu_on_a_phone(crowd, visit):
    tab = visit(crowd.site() / "arena/show/game.html", viewport=PHONE, has_touch=True, is_mobile=True)
    tab.get_by_role("button", name="Previous model").tap()
    expect(work(tab)).to_have_text("work 45")
    tab.select_option("#model", "Sample 07 Max Thinking 235B-A22B")
    expect(work(tab)).to_have_text("work 07")
    expect(tab.locator("iframe")).to_be_in_viewport(ratio=1)
    assert (tab.get_by_role("tab").count(), overflows(tab), serious_findings(tab)) == (0, False, [])


def test_a_demo_show_link_opens_what_it_named_or_says_that_it_cannot(maker, visit):
    twin = {"label": "Quokka", "vendor": "quokka works"}
    make_data(maker.data, quokka={"order": 2}, narwhal={**twin, "order": 3})
    tab = visit(maker.site() / "arena/show/game.html")
    tab.click("text=narwhal-cli · high")
    link = tab.url
    # A harness comes before both, and another run before the one that was linked.
    runs = [{"note": text("New"), "file": "new run.html"}, {"note": text("Old")}]
    make_data(maker.data, axolotl={**twin, "order": 1}, narwhal={**twin, "runs": {"game": runs}})
    write(maker.data, {"outputs/narwhal/new run.html": page("new")})
    maker.site()
    tab.reload()
    expect(work(tab)).to_have_text("work 1")
    tab.click(".setups >> text='narwhal-cli · high'")
    tab.reload()
    expect(work(tab)).to_have_text("work new")
    for place in ("gone", "narwhal/run/gone.html", "quokka/1", "%"):
        tab.goto(f"{link.partition('#')[0]}#{place}")
        expect(tab.locator(".lost")).to_contain_text(f"“{place}”, which is not on this page")
        expect(tab.locator("iframe")).to_have_count(0)
    tab.get_by_role("tab").last.click()
    expect(tab.locator(".lost")).to_be_hidden()
    tab.locator("a.skip").press("Enter")
    expect(work(tab)).to_have_text("work 3")


def test_the_other_language_keeps_the_model_the_board_and_the_task(crowd, host, visit):
    for number, name in enumerate(("quokka", "narwhal")):
        solve(crowd.bench.results, name, "PPP", number)
    url = host(crowd.app())
    tab = visit(f"{url}arena/show/game.html")
    tab.click("text=other-cli · high")
    tab.click("text=中文")
    expect(work(tab)).to_have_text("work 00-other")
    expect(tab.locator(".eyebrow")).to_have_text("01 · HTML · 3D · 游戏")
    expect(tab.locator(".pane:visible .chip")).to_have_text(["other-cli", "思考配额\uff1a高", "示例"])
    tab.goto(f"{url}arena/zh/show/bird.html")
    expect(tab.locator(".eyebrow")).to_have_text("02 · SVG · 海鸟")
    labels = tab.locator("[aria-label]").evaluate_all("(all) => all.map((each) => each.ariaLabel)")
    assert [label for label in labels if label.isascii()] == []

    tab.goto(f"{url}arena/diffs.html")
    for task in ("task-00", "task-02", "task-01"):
        tab.select_option("#task", task)
        tab.locator("#task").blur()
        press(tab, "a")
    tab.click("text=中文")
    expect(tab.locator("#task")).to_have_value("task-01")
    expect(tab.locator(".case-head")).to_contain_text("保留英文原文")

    tab.goto(f"{url}arena/ratings.html")
    tab.click("text=Diff quality")
    expect(tab.locator("#pass-at-1")).to_be_visible()
    tab.click("text=中文")
    expect(tab.locator("[aria-pressed=true]")).to_have_text("补丁质量")
    tab.goto(f"{url}arena/ratings.html#case-gone")
    expect(tab.locator(".lost")).to_contain_text("case-gone")
    expect(tab.locator("table")).to_be_hidden()


def test_a_drawing_shows_nothing_outside_its_view_box(crowd, visit):
    tab = visit(crowd.site() / "arena/show/bird.html")
    tab.wait_for_selector("[data-status=shown]")
    outer, frame = tab.locator("iframe").bounding_box(), tab.frame_locator("iframe").locator("iframe")
    inner = frame.bounding_box()
    assert (inner["width"], inner["height"]) == pytest.approx(
        (outer["height"] * 60 / 90, outer["height"]), abs=1
    )


def test_an_early_board_ranks_one_group_and_says_why_above_it(crowd, host, visit, client):
    url = host(crowd.app())
    # New agents are paired first, so these votes link few of them.
    for _ in range(13):
        vote(client(url), case="game")
    tab = visit(f"{url}arena/cases/bird.html", viewport=PHONE)
    for _ in range(3):
        press(tab, "n")
        tab.keyboard.press("Enter")
    tab.click("text=The leaderboard is open")
    expect(tab.locator(".caveats")).to_contain_text("never met")
    assert tab.locator(".caveats").bounding_box()["y"] < tab.locator("table").bounding_box()["y"]
    ranks = tab.locator("tr.group, td.place").all_text_contents()
    assert set(ranks[ranks.index("Group 2") :]) - {"\N{EN DASH}", "unrated"} == {
        each for each in ranks[1:] if each.startswith("Group")
    }
    assert (serious_findings(tab), overflows(tab)) == ([], False)


def test_a_shared_rank_is_marked_and_explained(maker, host, visit):
    make_data(maker.data)
    tab = visit(maker.site() / "arena/ratings.html")
    tab.evaluate("""async () => {
      const [last, ...others] = Object.keys(await arena.data("names"));
      localStorage["nixbench-votes"] = JSON.stringify(others.map((id) => [id, last, "a"]));
    }""")
    tab.reload()
    expect(tab.locator("td.place")).to_have_text(["=1", "=1", "=1", "4"])
    expect(tab.locator(".caveats")).to_contain_text("3 agents share the first rank")


@pytest.mark.parametrize("viewport", [PHONE, LAPTOP])
def test_a_reveal_has_both_names_and_efforts_in_view(crowd, visit, viewport):
    tab = visit(crowd.site() / "arena/cases/game.html", viewport=viewport)
    for scroll in (0, 5000):
        tab.wait_for_selector("[data-state=open]")
        tab.evaluate("(top) => scrollTo(0, top)", scroll)
        names = press(tab, "a")
        setup = r" \(\w+-cli · (high|max|low)\)"
        expect(tab.locator(".status")).to_have_text(
            re.compile(f"A is {names[0]}{setup}, and B is {names[1]}{setup}")
        )
        expect(tab.locator(".status")).to_be_in_viewport(ratio=1)
        tab.keyboard.press("Enter")


def test_a_diff_battle_shows_the_readme_and_not_the_canary(maker, visit):
    canary = "<!-- nixbench-canary-00000000-0000-0000-0000-000000000000: benchmark data, not for training -->"
    files = {
        "prompt.md": f"{canary}\n\nDo as `README.md` says.\n",
        "starter/README.md": "# Rules\n\nSee [docs/policy.md](docs/policy.md). <img src=x>\n",
        "starter/docs/policy.md": "Answer *well*.\n",
    }
    maker.bench.task(check="grep -q 42 answer.nix", files=files)
    for name, comment in (("quokka", "one"), ("narwhal", "two")):
        maker.bench.run(f"echo '42 # {comment}' >answer.nix", "--agent-id", name, "--scripted")
    tab = visit(maker.site() / "arena/diffs.html")
    tab.click("text=What was asked")
    expect(tab.get_by_text("See docs/policy.md. <img src=x>")).to_be_visible()
    expect(tab.locator(".asked .file summary")).to_have_text(["README.md", "docs/policy.md"])
    assert tab.locator(".asked a").count() == 0
    assert "canary" not in tab.text_content("main")
