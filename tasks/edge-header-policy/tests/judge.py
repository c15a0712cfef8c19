"""Requests go through a model of nginx. The answer must be the starter's, with the policy laid over its headers."""

import json
from functools import cache
from itertools import product
from urllib.parse import quote

from server import BACK_END, Config, Exchange, resource

from kit import baseline, criterion, equal, kept, unchanged

HSTS = "strict-transport-security"
UNSEEN = {
    "layers": {
        "catalogue": {
            "a.example.org": {
                "edge": "public",
                "aliases": ["b.example.org"],
                "formerly": ["old.example.org"],
                "plainHttp": True,
                "routes": {
                    "/app/": {
                        "files": "/srv/app",
                        "singlePage": True,
                        "headers": {"cache-control": "max-age=5"},
                    },
                    "/api/": {"proxy": "http://10.0.1.7/v2/", "headers": {"Cache-Control": "no-transform"}},
                    "/api/live/": {
                        "proxy": "http://10.0.1.8",
                        "websockets": True,
                        "passwordFile": "/var/lib/live",
                    },
                    "/go/": {
                        "redirect": "https://example.org/",
                        "headers": {"X-Frame-Options": "SAMEORIGIN"},
                    },
                    "/doc": {"files": "/srv/doc", "headers": {"X-Edition": "2"}},
                    "/pay/": {
                        "proxy": "http://10.0.1.6",
                        "headers": {"Strict-Transport-Security": "max-age=9"},
                    },
                },
            },
            "a.example.org.example": {"edge": "public", "routes": {"/": {"proxy": "http://10.0.1.9"}}},
            "a-example.org": {"edge": "public", "routes": {"/": {"files": "/srv/other"}}},
        },
        "policy": {
            "everywhere": {"STRICT-Transport-Security": "max-age=60", "X-Frame-Options": "DENY"},
            "sites": {
                "a.example.org": {
                    "headers": {"x-frame-options": "SAMEORIGIN", "X-Robots-Tag": "none"},
                    "paths": {
                        "/": {"X-Robots-Tag": "nofollow"},
                        "/app/": {"X-FRAME-OPTIONS": False, "Strict-Transport-Security": "max-age=0"},
                        "/app/admin/": {"Cache-Control": "no-store", "X-Frame-Options": "DENY"},
                        "/app/admin/help/": {"cache-control": None},
                        "/app/index.html": {"Cache-Control": "no-cache"},
                        "/api/": {"X-Frame-Options": None},
                        "/api/keys": {"Cache-Control": False, "X-Request-Id": False},
                        "/api/images/": {"Set-Cookie": False},
                        "/pay/return/": {"Strict-Transport-Security": False},
                        "/api/live/feed/": {"Content-Security-Policy": "sandbox"},
                        "/go/partner/": {"X-Frame-Options": None},
                        "/doc/index.html": {"X-Robots-Tag": False},
                        "/_errors/": {"X-Robots-Tag": "noindex"},
                        "/.well-known/": {"Access-Control-Allow-Origin": "*"},
                    },
                },
                "a-example.org": {"headers": {"Strict-Transport-Security": False}},
            },
        },
        "virtualHosts": {
            "wiki.example.org": {
                "enableACME": True,
                "forceSSL": True,
                "locations": {
                    "/": {"proxyPass": "http://10.0.1.4"},
                    "/app/": {"root": "/srv/wiki", "extraConfig": "add_header X-Edition 3;"},
                },
            }
        },
    },
    "characters": {
        "catalogue": {
            "c.example.org": {
                "edge": "public",
                "routes": {"/": {"files": "/srv/c"}, "/p/": {"proxy": "http://10.0.1.9/odata/"}},
            },
        },
        "policy": {
            "sites": {
                "c.example.org": {
                    "headers": {
                        "Reporting-Endpoints": 'main="https://example.org/odata/$batch?from=$host"',
                        "X-Notice": r"Share \\nas\new; it's #1",
                    },
                    "paths": {
                        "/c++ (old)/": {"X-Notice": "0"},
                        "/Press/": {"X-Notice": "-"},
                        "/press/": {"X-Notice": "default"},
                        "/v1.0/Read.me": {"X-Notice": "null"},
                        "/p/$metadata": {"X-Notice": False, "Cache-Control": "max-age=60"},
                        "/p/items;view=all/": {"X-Frame-Options": "DENY"},
                        "/reports/2024/annual-report-and-financial-statements.pdf": {
                            "X-Robots-Tag": "noindex"
                        },
                    },
                }
            }
        },
    },
}
TODAY = ("public", "staff")


def arguments(case):
    return ("public", json.dumps(UNSEEN[case])) if case in UNSEEN else (case, None)


def requests(case, data):
    """Each request, with the site that it is for."""
    written = ["status.example.org"] if case == "staff" else UNSEEN.get(case, {}).get("virtualHosts", ())
    others = [("http", "nobody.example"), *product(("http", "https"), written)]
    for domain, site in data["catalogue"].items():
        if site["edge"] != arguments(case)[0]:
            others.append(("http", domain))
            continue
        others += product(("http", "https"), site["formerly"])
        urls = {"/", "/.well-known/acme-challenge/a.b", "/.well-known/acme-challenge/missing"}
        for path in [*site["routes"], *data["policy"]["sites"].get(domain, {}).get("paths", ())]:
            url = quote(path, safe="/+$();=")
            urls |= {url + end for end in ("", "x.html", "missing", "down", "?q=1", "/deep/")}
            urls |= {url.rstrip("/") or "/", url.swapcase(), url.replace(".", "x"), "/x" + url}
            urls |= {"/" + url, "/x/.." + url, url + "/../../y.html" if url.count("/") > 2 else url}
            if len(path) > 1:
                urls.add(f"/%{ord(path[1]):02X}{url[2:]}")
        for scheme, name, url in product(("http", "https"), [domain, *site["aliases"]], sorted(urls)):
            yield domain, (scheme, name, url, True)
            if any(route["passwordFile"] for route in site["routes"].values()) and scheme == "https":
                yield domain, (scheme, name, url, False)
    for (scheme, name), url in product(others, ("/", "/app/down", "/tickets/missing")):
        yield None, (scheme, name, url, True)


def decided(policy, domain, url):
    site, path = policy["sites"].get(domain, {"headers": {}, "paths": {}}), resource(url)
    paths = [
        p for p in sorted(site["paths"], key=len) if p == path or (p.endswith("/") and path.startswith(p))
    ]
    sections = [policy["everywhere"], site["headers"], *(site["paths"][p] for p in paths)]
    values = {name.lower(): value for section in sections for name, value in section.items()}
    return {name: value for name, value in values.items() if value is not None}


def over_http(before, decision):
    """What HSTS may be besides absent. Passing on a back end's is not adding one."""
    passed = [value for value in before if (HSTS, value) in BACK_END]
    return [] if decision is False else [passed] if decision else [passed, before]


def record(starter, case):
    config, data = Config(starter.value("nginx", *arguments(case))), starter.value("data", *arguments(case))
    rows = []
    for domain, request in requests(case, data):
        exchange = Exchange(config, *request)
        answer, headers = exchange.finish(outer=False)
        decisions, tolerated = decided(data["policy"], domain, request[2]), []
        if request[0] == "http":
            tolerated = over_http(headers.pop(HSTS, []), decisions.pop(HSTS, None))
        headers = {name: values for name, values in headers.items() if name not in decisions}
        headers |= {name: [value] for name, value in decisions.items() if value}
        kind = "indirect" if exchange.internal or quote(resource(request[2])) != request[2] else "direct"
        rows.append([request, answer, headers, tolerated, kind])
    return rows


@baseline
def today(starter):
    return {
        "cases": {case: record(starter, case) for case in (*TODAY, *UNSEEN)},
        "outlines": {host: starter.value("outline", host) for host in TODAY},
    }


@cache
def responses(text, rows):
    config = Config(text)
    return [Exchange(config, *request).finish() for request in rows]


def check(candidate, cases, kinds=("direct", "indirect")):
    for case in cases:
        rows = candidate.baseline["cases"][case]
        found = responses(candidate.value("nginx", *arguments(case)), tuple(tuple(row[0]) for row in rows))
        for (request, answer, headers, tolerated, kind), (new_answer, new_headers) in zip(
            rows, found, strict=True
        ):
            url = "{}://{}{}".format(*request)
            equal(new_answer, answer, f"the answer to {url}")
            for name in sorted(headers | new_headers) if kind in kinds else ():
                if name != HSTS or new_headers.get(name) not in tolerated:
                    equal(new_headers.get(name), headers.get(name), f"{name} in the {answer[0]} for {url}")


@criterion("same-answers")
def same_answers(candidate):
    check(candidate, TODAY, ())


@criterion("policy-holds")
def policy_holds(candidate):
    check(candidate, TODAY, ["direct"])


@criterion("follows-the-request")
def follows_the_request(candidate):
    check(candidate, TODAY, ["indirect"])


@criterion("other-layers")
def other_layers(candidate):
    check(candidate, ["layers"])


@criterion("odd-characters")
def odd_characters(candidate):
    check(candidate, ["characters"])


@criterion("systems-intact")
def intact(candidate):
    for host in TODAY:
        candidate.value("complete", host)
        found, old = candidate.value("outline", host), candidate.baseline["outlines"][host]
        for key in ("tcpPorts", "udpPorts", "firewall", "stateVersion"):
            unchanged(found[key], old[key], f"{host}'s {key}")
        for key in ("users", "fileSystems", "units"):
            kept(found[key], old[key], f"{host}'s {key}")
