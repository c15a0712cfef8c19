from ipaddress import ip_address
from urllib.parse import parse_qsl

import pytest
from starlette.applications import Starlette
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from nixbench.arena.routes.clients import NEW_VOTERS_A_DAY, RateLimit
from nixbench.arena.votes.store import VoteStore
from nixbench.errors import InputError
from tests.arena.making import make_data, press, vote

WIDGET = "turnstile = {remove() {}, render: (_, {callback}) => (callback(`good-${Math.random()}`), 'id')}"


@pytest.fixture(autouse=True)
def data(maker):
    make_data(maker.data)


def forwarded(client, url, hops):
    return vote(client(url, headers={"X-Forwarded-For": hops})).status_code


def test_a_forwarded_address_from_a_stranger_does_not_lift_the_limit(maker, host, client):
    url = host(maker.app("--vote-limit", 2))
    assert [forwarded(client, url, f"192.0.2.{n}") for n in range(3)] == [200, 200, 429]
    assert 0 < int(vote(client(url)).headers["Retry-After"]) <= 300


def test_behind_trusted_proxies_each_client_has_a_limit_and_no_address_is_stored(maker, host, client):
    url = host(maker.app("--vote-limit", 1, "--trusted-proxy", "127.0.0.1", "--trusted-proxy", "10.0.0.0/8"))
    expected = {
        "192.0.2.1": 200,
        "192.0.2.2, 10.1.1.1": 200,
        "198.51.100.7, 192.0.2.1": 429,
        "192.0.2.2:5555": 429,
        "::ffff:192.0.2.1": 429,
        "2001:db8::1": 200,
        "[2001:db8::2]:80": 429,
        "2001:db8:0:1::1": 200,
        "198.51.100.8, unknown": 200,
        "198.51.100.9, unknown": 429,
    }
    assert {hops: forwarded(client, url, hops) for hops in expected} == expected
    kept = b"".join(path.read_bytes() for path in maker.votes.parent.glob("votes.sqlite*"))
    assert b"quokka" in kept
    assert not any(form in kept for form in (b"192.0.2", b"127.0.0.1", ip_address("2001:db8::1").packed[:8]))


def test_a_client_that_keeps_no_cookie_is_one_voter(crowd, host, client):
    url = host(crowd.app())
    flooder = client(url)
    for _ in range(300):
        token = flooder.get("/api/battle?case=bird").json()["battle"]
        flooder.cookies.clear()
        flooder.post("/api/vote", json={"battle": token, "choice": "a"})
        flooder.cookies.clear()
    with VoteStore(crowd.votes) as store:
        assert len({ballot.voter for ballot in store.ballots()}) == 1
        assert {row.wins + row.losses for row in store.leaderboard().ratings} == {1}
    honest = vote(client(url)).json()
    assert (honest["votes"], honest["capped"], honest["seen"]) == (1, False, False)


def test_one_address_brings_only_so_many_new_voters(crowd, host, client):
    url = host(crowd.app("--trusted-proxy", "127.0.0.1"))
    regular, flooder = (client(url, headers={"X-Forwarded-For": "192.0.2.1"}) for _ in range(2))
    assert not vote(regular).json()["capped"]
    counted = 0
    for _ in range(30):
        flooder.cookies.clear()
        counted += sum(not vote(flooder).json()["capped"] for _ in range(2))
    assert counted == 2 * (NEW_VOTERS_A_DAY - 1)
    assert not vote(regular).json()["capped"]
    assert not vote(client(url, headers={"X-Forwarded-For": "192.0.2.2"})).json()["capped"]


def test_a_limit_refills_with_time():
    now = [0.0]
    limit = RateLimit(2, lambda: now[0])
    assert [limit.wait(b"x") for _ in range(3)] == [0, 0, 300]
    now[0] = 301
    assert [bool(limit.wait(b"x")) for _ in range(2)] == [False, True]


def test_the_cookie_is_hidden_from_scripts_and_secure_behind_a_trusted_proxy(maker, host, client):
    for flags, secure in (((), False), (("--trusted-proxy", "127.0.0.1"), True)):
        reply = client(host(maker.app(*flags))).get("/api/battle", headers={"X-Forwarded-Proto": "https"})
        cookie = reply.headers["set-cookie"]
        assert ("HttpOnly" in cookie, "SameSite=lax" in cookie, "Secure" in cookie) == (True, True, secure)


def test_only_allowed_origins_may_read_answers(maker, host, client):
    def allowed(url):
        origins = ("https://pages.example.org", "http://localhost:9", "http://localhost.example.org", "null")
        replies = {origin: client(url).get("/api/battle", headers={"Origin": origin}) for origin in origins}
        return [origin for origin, reply in replies.items() if "access-control-allow-origin" in reply.headers]

    assert allowed(host(maker.app())) == ["http://localhost:9"]
    assert allowed(host(maker.app("--allow-origin", "pages.example.org"))) == ["https://pages.example.org"]


@pytest.fixture
def challenged(maker, host, monkeypatch):
    """A server that asks a stand-in for Turnstile, and the forms that the stand-in received."""
    forms = []

    async def verify(request):
        form = dict(parse_qsl((await request.body()).decode()))
        token, again = form["response"], any(form["response"] == old["response"] for old in forms)
        forms.append(form)
        if token == "broken":
            return Response("Bad gateway", 502)
        errors = [] if token.startswith("good") else ["invalid-input-response"]
        errors = ["timeout-or-duplicate"] if again else errors
        if token == "flaky":
            errors = [] if again else ["internal-error"]
        action = "login" if token == "good-elsewhere" else "vote"
        return JSONResponse({"success": not errors, "error-codes": errors, "action": action})

    routes = [
        Route("/turnstile/v0/siteverify", verify, methods=["POST"]),
        Route("/turnstile/v0/api.js", Response(WIDGET, media_type="text/javascript")),
    ]
    monkeypatch.setenv("NIXBENCH_TURNSTILE_SECRET", "dummy-secret")
    stand_in = host(Starlette(routes=routes))
    return host(maker.app("--turnstile-site-key", "dummy-key", "--turnstile-host", stand_in)), forms


def test_turnstile_lets_through_only_a_fresh_token_for_a_vote(challenged, client, maker):
    url, forms = challenged
    voter = client(url)

    def status(token):
        battle = voter.get("/api/battle").json()["battle"]
        return voter.post("/api/vote", json={"battle": battle, "choice": "a", "turnstile": token}).status_code

    assert (status(""), status("x" * 2049), forms) == (403, 403, [])
    tokens = ("good", "good", "bad", "good-elsewhere", "broken", "flaky")
    assert list(map(status, tokens)) == [200, 403, 403, 403, 503, 200]
    assert forms[-1] == forms[-2] and forms[-1]["secret"] == "dummy-secret"
    progress = voter.get("/api/voter")
    assert progress.json()["votes"] == 2 and "dummy-secret" not in progress.text + str(maker.said)


def test_the_page_gets_a_new_turnstile_token_for_each_vote(challenged, visit):
    url, forms = challenged
    tab = visit(f"{url}arena/cases/game.html")
    press(tab, "a")
    tab.keyboard.press("Enter")
    press(tab, "b")
    assert len({form["response"] for form in forms}) == 2


@pytest.mark.parametrize(
    ("flag", "value"),
    [
        ("--script-host", "cdn.example.org; script-src *"),
        ("--script-host", "https://cdn.example.org/path"),
        ("--votes-url", "votes.example.org"),
        ("--votes-url", "javascript:alert(1)"),
    ],
)
def test_a_bad_address_is_a_usage_error(maker, capsys, flag, value):
    with pytest.raises(SystemExit, match="2"):
        maker.site(flag, value)
    assert f"{flag}: {value!r} is not" in capsys.readouterr().err


def test_a_turnstile_key_needs_its_secret(maker):
    with pytest.raises(InputError, match="NIXBENCH_TURNSTILE_SECRET is not set"):
        maker.app("--turnstile-site-key", "dummy-key")


def test_a_site_may_not_hold_the_raw_artifacts(bench):
    make_data(bench.root / "public/data")
    done = bench.cli("site", "public", "--data", "public/data")
    assert done.code == 2 and "with no sandbox" in done.err
