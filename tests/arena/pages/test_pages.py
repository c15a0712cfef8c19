import json
import re
import tomllib

import pytest
from playwright.sync_api import expect
from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Route

from nixbench.arena.pages.section import HERE
from nixbench.arena.votes.ratings import rate
from tests.arena.making import NAMES, make_data, page, press, solve, text
from tests.site.browsing import PHONE, Visitor, overflows, serious_findings

ANY_NAME = re.compile("|".join(NAMES), re.IGNORECASE)
SIX = (*NAMES, "gecko", "ibis")
MARKUP = "<img src=x onerror=alert(1)></script>"


def ratings(tab):
    tab.wait_for_selector("tbody .rate")
    rows = tab.locator("tbody tr:has(.rate)").all()
    return {
        row.locator("th b").text_content(): tuple(row.locator(".rate b, .rate small").all_text_contents())
        for row in rows
    }


def as_shown(votes):
    return {
        row.agent: (f"{int(row.rating + 0.5)}", "\N{EN DASH}".join(f"{int(end + 0.5)}" for end in row.ci95))
        for row in rate(votes).ratings
    }


@pytest.mark.parametrize("where", ["file", "serve", "another origin"])
def test_three_votes_by_keyboard_open_a_board_with_the_servers_ratings(maker, host, visit, where):
    make_data(maker.data, {name: page(number) for number, name in enumerate(SIX)})
    if where == "file":
        home = f"{maker.site().as_uri()}/"
    elif where == "serve":
        home = host(maker.app())
    else:
        # A file is a different site from any server, so the browser sends it no cookie.
        home = f"{maker.site('--votes-url', host(maker.app('--allow-origin', 'null'))).as_uri()}/"
    tab = visit(f"{home}arena/ratings.html")
    expect(tab.locator(".locked")).to_contain_text("0 of 3")
    assert ("yours alone" in tab.text_content("main")) == (where == "file")
    tab.click("text=Start voting")
    votes = []
    for key, choice in (("a", "a"), ("B", "b"), ("n", "neither")):
        tab.wait_for_selector("[data-state=open]")
        shown = [tab.frame_locator(f"iframe >> nth={side}").locator("p").text_content() for side in (0, 1)]
        assert not ANY_NAME.search(tab.content())
        names = press(tab, key)
        assert names == [SIX[int(work[-1])].title() for work in shown]
        votes.append((*names, choice))
        tab.keyboard.press("Enter")
    tab.click("text=The leaderboard is open")
    assert ratings(tab) == as_shown(votes)
    expect(tab.locator(".status")).to_contain_text("Votes counted: 2 · Both bad: 1")


def test_nothing_that_the_browser_receives_before_a_vote_names_an_agent(maker, host, visit):
    make_data(maker.data)
    for number, name in enumerate(NAMES):
        solve(maker.bench.results, name, "P", number)
    url, replies = host(maker.app()), []
    tab = visit("about:blank")
    tab.on("requestfinished", lambda request: replies.append(request.response()))
    for path in ("ratings.html", "cases/game.html", "zh/diffs.html"):
        tab.goto(f"{url}arena/{path}", wait_until="networkidle")
        seen = [(reply.url, reply.all_headers(), reply.status == 200 and reply.body()) for reply in replies]
        assert not ANY_NAME.search(str(seen))
        artifacts = [headers for address, headers, _ in seen if "/api/artifact/" in address]
        assert len(artifacts) == 2 * ("/" in path)
        assert not any({"etag", "last-modified"} & headers.keys() for headers in artifacts)
        replies.clear()
    assert ANY_NAME.search(press(tab, "a")[0])


def test_in_the_browser_sides_are_even_and_an_unseen_work_comes_first(maker, visit):
    make_data(maker.data)
    tab = visit(maker.site() / "arena/cases/game.html")
    draws = """async (count) => {
      const names = await arena.data("names"), drawn = [];
      while (count--) drawn.push((await arena.votes.battle("showcase")).token.map((id) => names[id].agent));
      return drawn;
    }"""
    assert 420 < sum(a < b for a, b in tab.evaluate(draws, 1000)) < 580
    tab.evaluate("""async () => {
      const ids = Object.fromEntries(Object.entries(await arena.data("names")).map(([id, who]) => [who.agent, id]));
      await arena.votes.vote([ids.quokka, ids.narwhal], "a");
      await arena.votes.vote([ids.axolotl, ids.quokka], "a");
    }""")
    assert all("pangolin" in pair for pair in tab.evaluate(draws, 100))


def test_local_votes_outlast_damage_but_not_a_changed_artifact(maker, visit):
    make_data(maker.data, {"quokka": page(0), "narwhal": page(1)})
    tab = visit(maker.site() / "arena/cases/game.html")
    tab.evaluate("localStorage['nixbench-votes'] = '[null, 3, [1]]'")
    tab.click("text=B is better")
    tab.click("text=Next battle")
    expect(tab.locator(".status")).to_have_text("You have judged every pair here.")
    (maker.data / "outputs/quokka/game.html").write_text(page(2))
    maker.site()
    tab.reload()
    tab.wait_for_selector("[data-state=open]")
    expect(tab.locator(".progress")).to_contain_text("0 of 1")


def test_groups_that_never_met_get_no_ranks(maker, visit):
    make_data(maker.data, {name: page(name) for name in SIX})
    tab = visit(maker.site() / "arena/ratings.html")
    tab.evaluate("""async () => {
      const ids = Object.fromEntries(Object.entries(await arena.data("names")).map(([id, who]) => [who.agent, id]));
      await arena.votes.vote([ids.quokka, ids.narwhal], "a");
      await arena.votes.vote([ids.axolotl, ids.pangolin], "a");
      await arena.votes.vote([ids.gecko, ids.ibis], "neither");
      await arena.votes.vote([ids.axolotl, ids.quokka], "a");
    }""")
    tab.reload()
    expect(tab.locator("tr.group")).to_have_text(["Group 1", "Group 2", "unrated"])
    expect(tab.locator("td.place")).to_have_text(["\N{EN DASH}"] * 6)
    expect(tab.locator(".caveats")).to_contain_text(re.compile("2 groups that have never met.*its name: 1"))


def test_a_diff_battle_gives_a_rating_of_quality_beside_pass_at_1(maker, visit):
    solve(maker.bench.results, "quokka", "Pf", f'"{MARKUP}"')
    solve(maker.bench.results, "narwhal", "PP", "42")
    tab = visit(maker.site() / "index.html")
    tab.click("nav >> text=Arena")
    tab.click("text=Which would you merge?")
    expect(tab.locator(".panes")).to_contain_text(MARKUP)
    winner, _ = press(tab, "a")
    assert serious_findings(tab) == []
    tab.click("text=The leaderboard is open")
    best = tab.locator("tbody tr").first
    expect(best).to_contain_text(re.compile(rf"{winner}.*1131.*{'50' if winner == 'quokka' else '100'}%"))


def test_demo_show_has_a_tab_for_each_model_and_its_setups_singly_or_together(maker, host, visit):
    asked = []
    dot = '<svg xmlns="http://www.w3.org/2000/svg"/>'
    avatar = Route(
        "/{name}", lambda request: asked.append(request.url.path) or Response(dot, media_type="image/svg+xml")
    )
    run = {"note": text(MARKUP), "contributor": "build-bot", "agentName": "Night", "evaluation": "showcase"}
    twin = {"label": "Quokka", "vendor": "quokka works", "runs": {"game": run}, "order": 2}
    make_data(maker.data, quokka={"order": 1}, narwhal=twin, pangolin={"sample": True})
    tab = visit(maker.site("--avatar-host", host(Starlette(routes=[avatar]))) / "arena/show/game.html")
    expect(tab.get_by_role("tab")).to_have_text(
        [re.compile(name) for name in ("Quokka 2", "Axolotl", "Pangolin")]
    )
    expect(tab.locator("iframe")).to_have_count(1)
    tab.click("text=narwhal-cli · high · Night")
    expect(tab.frame_locator("iframe").locator("p")).to_have_text("work 1")
    pane = tab.locator(".pane:visible")
    expect(pane.locator(".chip")).to_have_text(["narwhal-cli", "high", "Night", "Not in battles"])
    expect(pane).to_contain_text(MARKUP)
    expect(pane.get_by_role("link")).to_have_attribute("href", "https://github.com/build-bot")
    pane.locator(".avatar img").evaluate("(image) => (image.scrollIntoView(), image.decode())")
    assert asked == ["/build-bot"]
    tab.click("text=Side by side")
    tab.reload()
    expect(tab.locator("iframe")).to_have_count(2)
    assert serious_findings(tab) == []
    tab.get_by_role("tab").first.press("ArrowLeft")
    expect(tab.frame_locator("iframe").locator("p")).to_have_text("work 3")
    expect(pane.locator(".chip.warn")).to_have_text("sample")
    assert "narwhal" not in tab.evaluate("arena.data('names').then(JSON.stringify)")


def test_an_agent_case_lists_its_notes_and_a_credit_links_only_to_the_web(maker):
    make_data(maker.data)
    (case,) = json.loads((maker.data / "cases.json").read_text())
    errand = {
        **case,
        "id": "errand",
        "kind": "agent",
        "credit": {"text": "Idea", "url": "javascript:alert(1)"},
    }
    case["credit"] = {"text": "Idea", "url": "https://example.org/idea"}
    make_data(
        maker.data, quokka={"runs": {name: {"note": text(f"On {name}")} for name in ("game", "errand")}}
    )
    (maker.data / "cases.json").write_text(json.dumps([case, errand]))
    folder = maker.site() / "arena/zh"
    listed = (folder / "show/errand.html").read_text()
    assert "中文 On errand" in listed and "Idea" in listed and "javascript:" not in listed
    assert 'href="https://example.org/idea"' in (folder / "cases/game.html").read_text()
    assert not (folder / "cases/errand.html").exists()


def test_the_pages_fit_a_dark_phone_in_chinese_with_no_serious_findings(maker, visit):
    make_data(maker.data, {"quokka": page(0), "narwhal": page(1)})
    tab = visit(maker.site() / "arena/index.html", viewport=PHONE, color_scheme="dark")
    for target, ready in (("中文", "html[lang=zh]"), ("开始投票", "[data-state=open]")):
        tab.click(f"text={target}")
        tab.wait_for_selector(ready)
        assert (serious_findings(tab), overflows(tab)) == ([], False)
    tab.click("text=A 更好")
    expect(tab.locator(".panes")).to_contain_text("中文 Note of quokka")
    tab.click("text=榜单已解锁")
    assert len(ratings(tab)) == 2
    assert (serious_findings(tab), overflows(tab)) == ([], False)


def test_a_page_says_so_when_the_server_refuses_it(maker, host, browser):
    make_data(maker.data)
    folder = maker.site("--votes-url", host(maker.app()))
    with browser.new_context() as context:
        tab = Visitor(context).open(folder / "arena/cases/game.html")
        expect(tab.locator(".status")).to_contain_text("doesn't accept votes from this site")
        expect(tab.get_by_role("button", name="Try again")).to_be_visible()


def test_both_languages_have_the_same_words_and_blanks():
    def shape(words):
        return {
            k: shape(v) if isinstance(v, dict) else sorted(re.findall(r"\{\w*\}", v))
            for k, v in words.items()
        }

    en, zh = (
        shape(tomllib.loads((HERE / f"words/{name}.toml").read_text()) | {"nav": {}, "terms": {}})
        for name in ("en", "zh")
    )
    assert en == zh
