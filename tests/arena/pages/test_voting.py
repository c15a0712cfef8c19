"""A vote counts only where the voter meant it, on works that they could see and not name."""

import asyncio
import re
import threading

import pytest
from playwright.sync_api import expect
from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Route

from nixbench.arena.votes.store import VoteStore
from tests.arena.making import make_data, page, press, solve
from tests.site.browsing import PHONE

TOUCH = {"viewport": PHONE, "has_touch": True, "is_mobile": True}
GAME = "<!doctype html><p>{}</p><script>onkeydown = ({{ key }}) => document.body.append(key)</script>"
NO_STORAGE = """Object.defineProperty(window, "localStorage", {
  configurable: true, get() { throw new DOMException("blocked", "SecurityError"); },
})"""
LOADERS = {
    "a tag": '<script src="URL"></script>',
    "an import map": '<script type="importmap">{"imports": {"x": "URL"}}</script><script type="module">import "x"</script>',
    "a caught import": '<script>import("URL").catch(() => {})</script>',
}


def statuses(maker):
    with VoteStore(maker.votes, create=False) as store:
        return [ballot.status for ballot in store.ballots()]


def home_of(maker, host, where, *flags):
    return host(maker.app(*flags)) if where == "serve" else f"{maker.site(*flags).as_uri()}/"


def state(tab, name):
    expect(tab.locator(".battle")).to_have_attribute("data-state", name, timeout=20_000)


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.fixture
def cdn(host):
    """A script host. Its `/slow/` answers only once `release` is set, and any other status is in the path."""
    release = threading.Event()

    async def script(request):
        while (status := request.path_params["status"]) == "slow" and not release.is_set():
            await asyncio.sleep(0.05)
        headers = {"Access-Control-Allow-Origin": "*", "Cache-Control": "no-store"}
        return Response("", 200 if status == "slow" else int(status), headers, "text/javascript")

    yield host(Starlette(routes=[Route("/{status}/{rest:path}", script)])), release
    release.set()


def test_a_double_tap_neither_votes_on_the_next_pair_nor_passes_over_the_names(crowd, host, visit):
    tab = visit(f"{host(crowd.app())}arena/cases/game.html", **TOUCH)
    state(tab, "open")
    expect(tab.locator(".choices")).not_to_be_in_viewport()
    tab.locator(".choices").scroll_into_view_if_needed()
    for gap in (60, 200, 350):
        for button, ready, after in (
            ("[data-choice=neither]", "open", "revealed"),
            (".next", "revealed", "open"),
        ):
            state(tab, ready)
            expect(tab.locator(button)).to_be_enabled()
            spot = middle(tab.locator(button))
            tab.touchscreen.tap(*spot)
            tab.wait_for_timeout(gap)
            tab.touchscreen.tap(*spot)
            state(tab, after)
    assert len(statuses(crowd)) == 3
    top = tab.locator(".ballot").bounding_box()["y"]
    for screen in tab.locator(".screen").all():
        box = screen.bounding_box()
        assert 0 <= box["y"] <= top - box["height"]


def test_a_games_keys_cast_no_vote(maker, host, visit):
    make_data(maker.data, {"quokka": GAME.format(0), "narwhal": GAME.format(1)})
    tab = visit(f"{host(maker.app())}arena/cases/game.html")
    state(tab, "open")
    tab.keyboard.type("wa")
    expect(tab.locator(".status")).to_contain_text("Click a work to play")
    tab.wait_for_timeout(2100)
    tab.click("[data-tool=restart]")
    state(tab, "loading")
    state(tab, "open")
    tab.keyboard.press("a")
    expect(tab.frame_locator("iframe >> nth=0").locator("body")).to_have_text(
        re.compile("a$"), use_inner_text=True
    )
    assert statuses(maker) == []
    tab.keyboard.press("Escape")
    expect(tab.locator(".ballot")).to_be_focused()
    assert len(press(tab, "a")) == 2


def test_a_hanging_script_host_keeps_the_vote_shut_until_it_answers(maker, host, troubled, cdn):
    url, release = cdn
    make_data(
        maker.data,
        {
            name: how.replace("URL", f"{url}slow/{name}.js") + page(0)
            for name, how in zip(
                ("quokka", "narwhal"), (LOADERS["an import map"], LOADERS["a caught import"]), strict=True
            )
        },
    )
    tab = troubled().context.new_page()
    tab.goto(f"{host(maker.app('--script-host', url))}arena/cases/game.html", wait_until="commit")
    expect(tab.locator("iframe")).to_have_count(2)
    tab.keyboard.press("b")
    expect(tab.get_by_role("button", name="A is better")).to_be_disabled()
    state(tab, "blocked")
    expect(tab.locator(".screen .notice")).to_contain_text(["has not finished loading"] * 2)
    release.set()
    state(tab, "open")
    assert (tab.locator(".screen .notice").count(), statuses(maker)) == (0, [])


@pytest.mark.parametrize("where", ["file", "serve"])
def test_a_work_whose_script_host_fails_says_so_and_gets_no_vote(maker, host, troubled, cdn, where):
    url, _ = cdn
    forbidden = host(Starlette())
    troubles = {
        "unreachable": (f"{url}down/x.js", "can't be reached"),
        "failing": (f"{url}503/x.js", "can't be reached"),
        "forbidden": (f"{forbidden}x.js", "doesn't allow"),
        "mistaken": (f"{url}404/x.js", None),
        "sound": (f"{url}200/x.js", None),
    }
    works = {
        f"{name}-{n}": how.replace("URL", address) + page(0)
        for name, (address, _) in troubles.items()
        for n, how in enumerate(LOADERS.values())
    }
    make_data(maker.data, works | {"relative": '<script src="game.js"></script>'})
    home, visitor = home_of(maker, host, where, "--script-host", url), troubled()
    assert "3 of 16 artifacts would break" in maker.said[-1] and f"{forbidden[:-1]} (3)" in maker.said[-1]
    visitor.context.route(f"{url}down/*", lambda route: route.abort("connectionrefused"))
    tab = visitor.open(f"{home}arena/show/game.html#relative")
    expect(tab.locator(".screen:visible")).to_have_attribute("data-status", "shown")
    for name in works:
        tab.evaluate("(name) => location.hash = name", name)
        screen, words = tab.locator(f"[data-agent={name}] .screen"), troubles[name[:-2]][1]
        expect(screen).to_have_attribute("data-status", "broken" if words else "shown")
        expect(screen).to_contain_text(words or "")


@pytest.mark.parametrize("where", ["file", "serve"])
def test_skip_casts_no_vote_and_leaves_a_broken_work_behind(maker, host, troubled, where):
    broken = LOADERS["a tag"].replace("URL", f"{host(Starlette())}x.js")
    make_data(maker.data, {"quokka": page(0), "narwhal": page(1), "axolotl": broken})
    tab = troubled().open(f"{home_of(maker, host, where)}arena/cases/game.html")
    if tab.wait_for_selector("[data-state=open], [data-state=blocked]").get_attribute("data-state") == "open":
        tab.click("text=Skip >> nth=-1")
    state(tab, "blocked")
    tab.keyboard.press("a")
    expect(tab.locator(".status")).to_contain_text("can't be voted on")
    tab.get_by_role("button", name="Skip").click()
    expect(tab.locator(".progress")).to_contain_text("0 of 3")
    assert sorted(press(tab, "a")) == ["Narwhal", "Quokka"]


@pytest.mark.parametrize("where", ["file", "serve"])
def test_a_work_from_demo_show_comes_last_and_is_not_rated(maker, host, visit, where):
    make_data(maker.data, {"quokka": page(0), "narwhal": page(1), "axolotl": page(2)})
    tab = visit(f"{home_of(maker, host, where)}arena/show/game.html#narwhal")
    tab.wait_for_selector("[data-status=shown]")
    tab.click(".case-head >> text=Arena")
    assert sorted(press(tab, "a")) == ["Axolotl", "Quokka"]
    expect(tab.locator(".status")).not_to_contain_text("moves no rating")
    for _ in range(2):
        tab.keyboard.press("Enter")
        expect(tab.locator(".status")).to_contain_text("a vote on this pair moves no rating")
        press(tab, "a")
        expect(tab.locator(".status")).to_contain_text("your vote moves no rating")
    tab.click("text=The leaderboard is open")
    expect(tab.locator(".status")).to_contain_text("Votes counted: 1 ")
    expect(tab.locator(".caveats")).to_contain_text("with its name: 2")


def test_a_diff_that_was_read_on_its_trials_page_is_not_rated(maker, host, visit):
    solve(maker.bench.results, "quokka", "P", "first")
    run = solve(maker.bench.results, "narwhal", "P", "second")
    url = host(maker.app())
    tab = visit(f"{url}trials/{run.name}/task-00.html")
    tab.goto(f"{url}arena/diffs.html")
    press(tab, "a")
    assert statuses(maker) == ["seen"]


def test_local_votes_on_diffs_outlive_a_new_version_of_an_agent(maker, visit):
    solve(maker.bench.results, "quokka", "P", "first", version="1")
    solve(maker.bench.results, "narwhal", "P", "second")
    tab = visit(maker.site() / "arena/diffs.html")
    press(tab, "a")
    solve(maker.bench.results, "quokka", "P", "first", version="2")
    maker.site()
    tab.reload()
    expect(tab.locator(".progress")).to_contain_text("1 of 2")


@pytest.mark.parametrize("losses", [1, 2])
def test_a_lost_reply_still_gives_the_names_and_one_vote(maker, host, troubled, losses):
    make_data(maker.data)
    tab = troubled().open(f"{host(maker.app())}arena/cases/game.html")
    tab.route("**/api/vote", lambda route: (route.fetch(), route.abort()), times=losses)
    tab.click("text=B is better")
    if losses == 2:
        expect(tab.locator(".status")).to_contain_text("may not have arrived")
        tab.click("text=A is better")
    state(tab, "revealed")
    expect(tab.locator(".picked .letter")).to_have_text("B")
    assert (tab.locator(".maker b").count(), statuses(maker)) == (2, ["counted"])


@pytest.mark.parametrize("silent", ["script", "widget"])
def test_a_silent_turnstile_gives_the_buttons_back(maker, host, troubled, cdn, monkeypatch, silent):
    make_data(maker.data)
    monkeypatch.setenv("NIXBENCH_TURNSTILE_SECRET", "dummy-secret")
    _, release = cdn

    async def widget(_):
        while silent == "script" and not release.is_set():
            await asyncio.sleep(0.05)
        return Response("turnstile = {remove() {}, render: () => 'id'}", media_type="text/javascript")

    stand_in = host(Starlette(routes=[Route("/turnstile/v0/api.js", widget)]))
    home, visitor = (
        host(maker.app("--turnstile-site-key", "dummy-key", "--turnstile-host", stand_in)),
        troubled(),
    )
    visitor.context.clock.install()
    tab = visitor.open(f"{home}arena/cases/game.html")
    with tab.expect_request("**/turnstile/**"):
        tab.click("text=A is better")
    state(tab, "sending")
    tab.clock.fast_forward(10_000)
    expect(tab.locator(".status")).to_contain_text("did not answer, so your vote was not sent")
    expect(tab.get_by_role("button", name="A is better")).to_be_enabled()
    assert statuses(maker) == []


@pytest.mark.parametrize(("where", "words"), [("file", "blocks storage"), ("serve", "keeps nothing")])
def test_with_storage_blocked_no_page_claims_that_the_board_is_open(maker, host, visit, where, words):
    make_data(maker.data, {"quokka": page(0), "narwhal": page(1)})
    app = maker.app()

    async def without_cookies(scope, receive, send):
        headers = [header for header in scope.get("headers", ()) if header[0] != b"cookie"]
        await app({**scope, "headers": headers}, receive, send)

    home = host(without_cookies) if where == "serve" else f"{maker.site().as_uri()}/"
    tab = visit("about:blank")
    tab.add_init_script(NO_STORAGE)
    tab.goto(f"{home}arena/cases/game.html")
    press(tab, "a")
    expect(tab.locator(".progress")).to_contain_text(words)
    tab.keyboard.press("Enter")
    state(tab, "finished")
    tab.click(".progress")
    expect(tab.locator(".locked")).to_contain_text(words)
