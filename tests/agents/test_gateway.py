import gzip
import json
import socket
import ssl
import zlib
from concurrent.futures import ThreadPoolExecutor

import httpx
import msgspec
import pytest
import trustme

from nixbench.agents.gateway import bodies, relay
from nixbench.agents.gateway.hosts import AllowedHost
from nixbench.agents.gateway.providers import DUMMY_KEY, gateway_env, upstream_url
from nixbench.agents.gateway.record import GatewayRecord
from nixbench.agents.gateway.redact import Redactor
from nixbench.agents.gateway.session import GatewaySession
from nixbench.agents.gateway.settings import GatewaySettings
from nixbench.agents.gateway.wire.chat import ChatReply
from nixbench.agents.gateway.wire.events import EventReader
from nixbench.agents.trajectory import MAX_TEXT, Subject
from nixbench.errors import InputError
from tests.agents.gateway_client import KEY, MODELS, PROTOCOLS, PROVIDERS, gateway, listen
from tests.support.model_server import Fault
from tests.support.model_server_wire import WRITERS, Turn, event

each_protocol = pytest.mark.parametrize("protocol", PROTOCOLS)
streamed_or_not = pytest.mark.parametrize("stream", [True, False])


@each_protocol
@streamed_or_not
def test_requests_and_replies_pass_unchanged_but_for_the_key(protocol, stream):
    with gateway(protocol) as rig:
        reply = rig.ask(stream=stream)
        [seen] = rig.server.requests
        body, events = WRITERS[protocol](rig.server.turn(seen, 0))
    assert reply.content == (b"".join(events) if stream else json.dumps(body).encode())
    assert seen.raw == reply.request.content
    assert seen.path == reply.request.url.raw_path.decode()
    assert seen.key == KEY
    assert DUMMY_KEY not in str(seen.headers)


@each_protocol
@streamed_or_not
def test_a_thousand_tokens_with_900_cached_are_the_same_usage_in_every_form(protocol, stream):
    with gateway(protocol) as rig:
        rig.ask(stream=stream)
        record = rig.record()
    usage = record.usage
    assert (usage.input_tokens, usage.cached_tokens, usage.output_tokens) == (1000, 900, 50)
    assert usage.reasoning_tokens == (None if protocol == "messages" else 20)
    assert usage.cost_usd > 0
    assert (record.models, record.efforts) == ((MODELS[PROVIDERS[protocol]],), ("high",))
    assert [(e.protocol, e.status, e.fault) for e in record.exchanges] == [(protocol, 200, None)]
    assert msgspec.json.decode(msgspec.json.encode(record), type=GatewayRecord) == record


def test_one_unpriced_request_makes_the_cost_unknown_and_keeps_the_tokens():
    with gateway() as rig:
        rig.ask()
        rig.ask(model="unheard-of")
        usage = rig.record().usage
    assert (usage.input_tokens, usage.cost_usd) == (2000, None)


@each_protocol
def test_a_key_that_the_api_echoes_reaches_neither_the_agent_nor_the_record(protocol):
    with gateway(protocol, Fault(401)) as rig:
        reply = rig.ask()
        kept = rig.session.trajectory(Subject(name="a", instruction="b")) + msgspec.json.encode(rig.record())
    assert "[redacted]" in reply.text
    assert reply.headers["X-Key-Seen"] == "[redacted]"
    assert KEY not in reply.text + str(reply.headers.raw) + kept.decode() + repr(rig.stops)
    assert KEY not in repr(GatewaySettings(provider="openai", key=KEY))


def test_a_key_is_masked_wherever_the_chunks_split_it():
    data = f"rreal-{KEY}{KEY} real".encode()
    for size in range(1, len(data)):
        redactor = Redactor(KEY)
        passed = b"".join(redactor.feed(data[at : at + size]) for at in range(0, len(data), size))
        assert passed + redactor.flush() == b"rreal-[redacted][redacted] real"


def test_events_arrive_while_the_reply_runs_and_closing_ends_it():
    with gateway("chat", Fault("stall")) as rig:
        chunks = rig.client.send(rig.build(), stream=True).iter_raw()
        assert next(chunks).startswith(b"data: ")
        record = rig.record()
        with pytest.raises(httpx.TransportError):
            list(chunks)
        with pytest.raises(httpx.ConnectError):
            rig.ask()
    assert ([each.fault for each in record.exchanges], record.unmetered) == (["abandoned"], 1)


def test_parallel_requests_are_all_counted():
    with gateway() as rig, ThreadPoolExecutor(8) as pool:
        assert {reply.status_code for reply in pool.map(lambda _: rig.ask(), range(32))} == {200}
        assert rig.record().usage.input_tokens == 32_000


COMPRESSORS = {"gzip": gzip.compress, "deflate": zlib.compress, "zstd": bodies.zstd.compress}


@pytest.mark.parametrize("encoding", COMPRESSORS)
def test_a_compressed_request_is_inspected_and_sent_as_it_came(encoding):
    with gateway("responses") as rig:
        plain, searching = rig.build().content, rig.build(tools=[{"type": "web_search"}]).content
        sent = [COMPRESSORS[encoding](body) for body in (plain, searching)]
        statuses = [
            rig.client.post("/v1/responses", content=body, headers={"Content-Encoding": encoding}).status_code
            for body in (*sent, sent[0] + sent[1], sent[0][:-9], b"junk")
        ]
        assert statuses == [200, 400, 400, 400, 400]
        assert [each.raw for each in rig.server.requests] == sent[:1]
        assert rig.record().efforts == ("high",)


def test_requests_too_large_to_hold_are_refused(monkeypatch):
    monkeypatch.setattr(bodies, "MAX_BODY", 5000)
    monkeypatch.setattr(relay, "MAX_HELD", 7000)
    with gateway("chat", Fault("stall", after=2)) as rig:
        packed = gzip.compress(rig.build(user="x" * 6000).content)
        reply = rig.client.post("/v1/chat/completions", content=packed, headers={"Content-Encoding": "gzip"})
        assert reply.status_code == rig.ask(user="x" * 6000).status_code == 413
        assert [rig.ask(user="x" * 4000).status_code for _ in range(2)] == [200, 200]
        running = rig.client.send(rig.build(user="x" * 4000), stream=True)
        assert (running.status_code, rig.ask(user="x" * 4000).status_code) == (200, 429)


@pytest.mark.parametrize("body", [b"", b"[1]", b"{", b"\xff", b"[" * 100_000])
def test_a_body_that_is_no_json_object_is_not_forwarded(body):
    with gateway() as rig:
        assert rig.client.post("/v1/chat/completions", content=body).status_code == 400
        assert not rig.server.requests


def test_malformed_http_gets_a_400_and_prints_nothing(caplog):
    with gateway() as rig, socket.create_connection(("127.0.0.1", rig.client.base_url.port), 5) as agent:
        agent.sendall(b"POST /v1/responses HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n")
        assert b" 400 " in agent.recv(99)
    assert not caplog.records


def test_half_a_surrogate_pair_in_a_request_is_forwarded():
    body = rb'{"model": "gpt-5.5", "messages": [{"role": "user", "content": "cut \ud83d"}]}'
    with gateway() as rig:
        assert rig.client.post("/v1/chat/completions", content=body).status_code == 200
        assert b"cut ?" in rig.session.trajectory(Subject(name="a", instruction="b"))


LINK = "https://example.org/answer"


@pytest.mark.parametrize(
    ("protocol", "more"),
    [
        ("responses", {"tools": [{"type": "web_search_preview"}]}),
        ("responses", {"tools": [{"type": "mcp", "server_url": LINK}]}),
        ("responses", {"input": [{"tools": [{"type": "namespace", "tools": [{"type": "web_search"}]}]}]}),
        ("responses", {"input": [{"role": "user", "content": [{"type": "input_file", "file_url": LINK}]}]}),
        ("chat", {"web_search_options": {}}),
        ("chat", {"model": "gpt-4o-search-preview"}),
        ("messages", {"tools": [{"type": "web_search_20250305", "name": "web_search"}]}),
        ("messages", {"tools": [{"type": "web_fetch_20250910", "name": "web_fetch"}]}),
        ("messages", {"mcp_servers": [{"url": LINK}]}),
        ("gemini", {"tools": [{"googleSearch": {}}]}),
        ("gemini", {"tools": {"url_context": {}}}),
    ],
)
def test_a_providers_own_web_tools_are_refused_and_recorded(protocol, more):
    with gateway(protocol) as rig:
        assert rig.ask(**more).status_code == 400
        assert not rig.server.requests
        assert [each.kind for each in rig.record().refused] == ["tool"]
        assert "web tools off" in rig.verdict().message


def test_an_agents_own_function_may_be_called_web_search():
    with gateway("responses") as rig:
        assert rig.ask(tools=[{"type": "function", "name": "web_search"}]).status_code == 200


def test_only_the_providers_model_paths_are_forwarded():
    others = ["POST /v1/files", "GET /v1/responses/r1", "DELETE /v1/models/m", "POST /v1/messages"]
    with gateway() as rig:
        for other in [*others, "GET /v1/models/..%2Ffiles"]:
            assert rig.client.request(*other.split()).status_code == 404
        assert rig.client.get(f"/v1/models?key={DUMMY_KEY}").status_code == 200
        assert [each.path for each in rig.server.requests] == ["/v1/models"]
        assert (rig.record().refused_total, rig.record().requests) == (5, 0)


def test_a_server_at_a_base_url_needs_no_key():
    with gateway(key=None) as rig:
        assert rig.ask().status_code == 200
        assert rig.server.requests[0].key == ""


@pytest.mark.parametrize(
    ("provider", "base", "expected"),
    [
        ("openai", None, "https://api.openai.com/v1/x"),
        ("openai", "http://a.test:8080/", "http://a.test:8080/v1/x"),
        ("openai", "http://a.test/v1/", "http://a.test/v1/x"),
        ("openai", "http://a.test/api", "http://a.test/api/v1/x"),
        (
            "openai",
            "http://a.test/v1beta/openai?api-version=2",
            "http://a.test/v1beta/openai/x?api-version=2",
        ),
        ("anthropic", "http://a.test/v1", "http://a.test/v1/x"),
        ("anthropic", "http://a.test/v1/team/anthropic", "http://a.test/v1/team/anthropic/v1/x"),
    ],
)
def test_a_base_url_works_with_or_without_its_version(provider, base, expected):
    assert upstream_url(provider, base, "v1", "x", "") == expected


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({}, "OPENAI_API_KEY is not set"),
        ({"key": "secret\n"}, "OPENAI_API_KEY holds"),
        ({"base_url": "localhost:8080"}, "--base-url"),
        ({"base_url": "http://a.test:port"}, "--base-url"),
        ({"base_url": "http://me:secret@a.test"}, "holds a login"),
        ({"provider": "other"}, "--gateway"),
    ],
)
def test_bad_settings_are_named_without_their_secrets(settings, named):
    with pytest.raises(InputError, match=named) as raised:
        GatewaySettings(**{"provider": "openai"} | settings)
    assert "secret" not in str(raised.value)


def test_the_usual_variables_point_each_sdk_at_the_gateway():
    assert gateway_env("openai", "http://g.test")["OPENAI_BASE_URL"] == "http://g.test/v1"
    assert gateway_env("anthropic", "http://g.test")["ANTHROPIC_BASE_URL"] == "http://g.test"
    assert gateway_env("gemini", "http://g.test")["GEMINI_API_KEY"] == DUMMY_KEY


def test_an_api_with_an_untrusted_certificate_is_never_given_the_key():
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(context)
    with gateway(tls=context) as rig:
        assert rig.ask().status_code == 502
        assert not rig.server.requests
        assert "SSL_CERT_FILE" in rig.verdict().message


def test_the_api_is_reached_through_the_hosts_https_proxy(monkeypatch):
    listener, port = listen()
    with GatewaySession(GatewaySettings(allowed_hosts=(AllowedHost("other.test"),))) as outer:
        outer.serve_proxy(listener)
        monkeypatch.setenv("https_proxy", f"http://user:secret@127.0.0.1:{port}")
        monkeypatch.setenv("no_proxy", "")
        with gateway(base_url="https://api.test") as rig:
            reply = rig.ask()
    assert [each.target for each in outer.record().refused] == ["api.test:443"]
    assert "proxy answered 403" in reply.text
    assert "secret" not in reply.text + repr(rig.record())


def test_a_session_turns_away_connections_beyond_its_limit(monkeypatch):
    monkeypatch.setattr("nixbench.agents.gateway.session.MAX_CONNECTIONS", 4)
    with gateway() as rig:
        for _ in range(8):
            assert rig.client.get("/v1/models", headers={"Connection": "close"}).status_code == 200
        idle = [socket.create_connection(("127.0.0.1", rig.client.base_url.port), 5) for _ in range(5)]
        assert idle[-1].recv(1) == b""
    for each in idle:
        assert each.recv(1) == b""
        each.close()


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_events_are_read_the_same_however_they_are_split(line_end):
    data = b": ping\n\n" + b"".join(WRITERS["chat"](Turn("1", "m", "h?llo", "bash", {"command": "ls"}))[1])
    data = data.replace(b"?", "é".encode()).replace(b"\n", line_end)
    for size in (1, 7, len(data)):
        reply = ChatReply()
        reader = EventReader(reply.take)
        for at in range(0, len(data), size):
            reader.feed(data[at : at + size])
        assert (reply.text, reply.calls[0].arguments, reply.finished) == ("héllo", '{"command": "ls"}', True)


def test_a_long_reply_is_clipped_for_the_record():
    reply = ChatReply()
    EventReader(reply.take).feed(event({"choices": [{"delta": {"content": "x" * 1000}}]}) * 200)
    assert reply.text == "x" * MAX_TEXT + "\n[clipped]"
