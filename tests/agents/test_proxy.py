import socket
import ssl
from contextlib import contextmanager

import httpx
import pytest
import trustme

from nixbench.agents.gateway.diagnosis import AgentExit, diagnose
from nixbench.agents.gateway.hosts import AllowedHost
from nixbench.agents.gateway.ledger import MAX_NAMES
from nixbench.agents.gateway.session import GatewaySession
from nixbench.agents.gateway.settings import GatewaySettings
from nixbench.errors import InputError
from tests.agents.gateway_client import closed_port, listen
from tests.support.model_server import ModelServer


@contextmanager
def proxy(*hosts):
    with GatewaySession(GatewaySettings(allowed_hosts=tuple(map(AllowedHost.parse, hosts)))) as session:
        listener, port = listen()
        session.serve_proxy(listener)
        yield session, port


def client(port, verify=False):
    return httpx.Client(proxy=f"http://127.0.0.1:{port}", verify=verify, trust_env=False)


def test_an_allowed_host_is_open_over_http_and_another_port_of_it_is_not():
    with (
        ModelServer() as allowed,
        ModelServer() as other,
        proxy(f"127.0.0.1:{allowed.port}") as (session, port),
    ):
        http = client(port)
        reply = http.post(
            f"{allowed.url}/v1/messages?x=1", json={"model": "m"}, headers={"Host": "other.test"}
        )
        assert reply.json()["model"] == "m"
        assert [http.get(other.url).status_code for _ in range(2)] == [403, 403]
    [seen] = allowed.requests
    assert (seen.path, seen.headers["host"]) == ("/v1/messages?x=1", f"127.0.0.1:{allowed.port}")
    assert not other.requests
    assert [(r.target, r.count) for r in session.record().refused] == [(f"127.0.0.1:{other.port}", 2)]


def test_an_allowed_host_is_open_over_https_and_others_are_not():
    authority, theirs = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(theirs)
    ours = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    authority.configure_trust(ours)
    with ModelServer(tls=theirs) as server, proxy(f"127.0.0.1:{server.port}") as (session, port):
        assert client(port, ours).get(server.url).status_code == 200
        with pytest.raises(httpx.ProxyError, match="403"):
            client(port, ours).get("https://other.test")
    assert [each.target for each in session.record().refused] == ["other.test:443"]


def test_allowed_hosts_are_reached_through_the_hosts_own_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "")
    with ModelServer() as plain, proxy() as (outer, outer_port):
        monkeypatch.setenv("http_proxy", f"http://user:secret@127.0.0.1:{plain.port}")
        monkeypatch.setenv("https_proxy", f"127.0.0.1:{outer_port}")
        with proxy("service.test") as (_, port):
            assert client(port).get("http://service.test/a").status_code == 200
            with pytest.raises(httpx.ProxyError, match="502"):
                client(port).get("https://service.test")
    assert plain.requests[0].path == "http://service.test:80/a"
    assert plain.requests[0].headers["proxy-authorization"].startswith("Basic ")
    assert [each.target for each in outer.record().refused] == ["service.test:443"]


def test_the_list_of_refused_attempts_is_bounded():
    with proxy() as (session, port), client(port) as http:
        for number in range(MAX_NAMES + 5):
            http.get(f"http://host-{number}.test")
    assert (len(session.record().refused), session.record().refused_total) == (MAX_NAMES, MAX_NAMES + 5)


@pytest.mark.parametrize("line", [b"nonsense", b"GET /path HTTP/1.1", b"CONNECT a.test:port HTTP/1.1"])
def test_a_malformed_request_gets_a_400(line):
    with proxy() as (_, port), socket.create_connection(("127.0.0.1", port), 5) as connection:
        connection.sendall(line + b"\r\n\r\n")
        assert connection.recv(99).startswith(b"HTTP/1.1 400")


def test_a_forwarded_port_carries_bytes_both_ways_until_the_session_closes():
    (inside, inside_port), (service, service_port) = listen(), listen()
    service.settimeout(5)
    with GatewaySession(GatewaySettings()) as session:
        session.forward(inside, "127.0.0.1", service_port)
        agent = socket.create_connection(("127.0.0.1", inside_port), 5)
        agent.sendall(b"ping")
        served, _ = service.accept()
        served.settimeout(5)
        served.sendall(served.recv(9).upper())
        assert agent.recv(9) == b"PING"
    with agent, served, service:
        assert agent.recv(9) == served.recv(9) == b""


@pytest.mark.parametrize(("exit_code", "kind"), [(1, "outage"), (0, None)])
def test_an_allowed_host_that_is_down_is_an_outage_if_the_agent_failed(exit_code, kind):
    with closed_port() as down, proxy(f"127.0.0.1:{down}") as (session, port):
        assert client(port).get(f"http://127.0.0.1:{down}").status_code == 502
    verdict = diagnose(session.record(), AgentExit(exit_code=exit_code, timed_out=False, seconds=1))
    assert getattr(verdict, "kind", None) == kind


def test_a_host_without_a_port_opens_the_webs_two_ports_of_exactly_that_host():
    host = AllowedHost.parse("Example.org")
    assert [port for port in (22, 80, 443, 8080) if host.opens("example.org.", port)] == [80, 443]
    assert not host.opens("www.example.org", 443)
    assert AllowedHost.parse("[::1]:8080").loopback


@pytest.mark.parametrize("text", ["", "https://example.org", "*.example.org", "a.test:0", "a.test:70000"])
def test_a_bad_host_is_named(text):
    with pytest.raises(InputError, match="HOST:PORT"):
        AllowedHost.parse(text)
