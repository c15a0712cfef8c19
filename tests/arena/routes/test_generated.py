"""The arena's routes under generated requests. NIXBENCH_TEST_EXAMPLES sets how many."""

import http.client
import json
import os
from contextlib import closing
from urllib.parse import quote, urlsplit

from hypothesis import given, settings
from hypothesis import strategies as st

from nixbench.arena.routes import clients
from nixbench.arena.votes.store import VoteStore
from tests.arena.making import make_data

ANY_TEXT = st.text(st.characters(), max_size=30)
HEADER_TEXT = st.text(
    st.characters(min_codepoint=33, max_codepoint=255, exclude_characters="\x7f"), max_size=60
)
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | ANY_TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(ANY_TEXT, inner, max_size=3),
    max_leaves=5,
)
HEADERS = (
    "Cookie",
    "Origin",
    "X-Forwarded-For",
    "X-Forwarded-Proto",
    "Range",
    "If-None-Match",
    clients.HEADER,
)


def near(real):
    """The real value, a piece of it, a slip in it, or anything."""
    places = st.integers(0, len(real))
    slips = st.builds(lambda at, text: real[:at] + text + real[at + 1 :], places, ANY_TEXT)
    return st.just(real) | places.map(lambda at: real[:at]) | slips | ANY_TEXT


def escaped(text):
    return quote(text.encode(errors="surrogatepass"))


def test_no_request_is_a_server_error_and_only_accepted_votes_are_stored(maker, host, client):
    make_data(maker.data)
    url = host(maker.app("--vote-limit", "0", "--trusted-proxy", "127.0.0.1"))
    battle = client(url).get("/api/battle").json()
    fields = {"battle": near(battle["battle"]) | ANY_JSON, "choice": near("a") | ANY_JSON}
    bodies = st.fixed_dictionaries(fields, optional={"turnstile": ANY_JSON, "works": ANY_JSON}) | ANY_JSON
    routes = st.sampled_from(["/api/vote", "/api/battle", "/api/leaderboard", "/api/voter", "/api/seen"])
    values = HEADER_TEXT | HEADER_TEXT.map(lambda text: f"{clients.COOKIE}={text}")
    statuses = []

    @settings(max_examples=int(os.environ.get("NIXBENCH_TEST_EXAMPLES", "300")))
    @given(
        route=st.just(("POST", "/api/vote"))
        | st.tuples(st.just("GET"), routes | near(battle["a"]))
        | st.tuples(st.sampled_from(["POST", "PUT", "HEAD", "OPTIONS"]), routes | near("/arena/index.html")),
        query=st.fixed_dictionaries(
            {}, optional={"case": near("game"), "board": near("quality"), "avoid": near(battle["battle"])}
        ),
        headers=st.dictionaries(st.sampled_from(HEADERS), values, max_size=3),
        body=bodies.map(lambda body: json.dumps(body).encode()) | st.binary(max_size=40),
    )
    def ask(route, query, headers, body):
        target = (
            "/"
            + escaped(route[1].lstrip("/"))
            + "?"
            + "&".join(f"{k}={escaped(v)}" for k, v in query.items())
        )
        with closing(http.client.HTTPConnection(urlsplit(url).netloc, timeout=60)) as connection:
            connection.request(route[0], target, body, {"Content-Type": "application/json", **headers})
            reply = connection.getresponse()
            assert reply.status < 500, reply.read()
        statuses.append((route[0], route[1].lstrip("/"), reply.status))

    ask()
    assert {status for *_, status in statuses} >= {200, 400, 404}
    with VoteStore(maker.votes, create=False) as store:
        assert len(list(store.ballots())) == statuses.count(("POST", "api/vote", 200)) <= 1
