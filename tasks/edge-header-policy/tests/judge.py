"""The edges are booted and scanned. Each answer must be the starter's, with the policy laid over its headers."""

import json
import re
from itertools import product
from pathlib import Path
from posixpath import normpath
from urllib.parse import quote, unquote

from kit import baseline, criterion, equal, kept, require, unchanged
from kit.rig import once, rig

HERE = Path(__file__).parent
TODAY, UNSEEN = ("public", "staff"), ("layers", "characters")
HSTS = "strict-transport-security"
BACK_END = json.loads((HERE / "back-end.json").read_text())
BACK_ENDS = [f"10.0.{net}.{number}/16" for net in (1, 2) for number in range(4, 10)]
CHALLENGE = "/.well-known/acme-challenge/"
# Between the limits of the two edges and that of NixOS.
UPLOADS = (3 * 2**20, 11 * 2**20)
# A reserved character and its escape are different URLs (RFC 3986, section 2.2).
RESERVED = re.compile(r"(?i)%(?=2[146-9abcf]|3[abd]|40)")


@criterion("same-answers")
def same_answers(candidate):
    """Compares each status, each page, and what each back end was asked."""
    check(candidate, TODAY, kinds=())


@criterion("policy-holds")
def policy_holds(candidate):
    """Also compares the headers, where the answer is what the URL plainly names."""
    check(candidate, TODAY, kinds=["direct"])


@criterion("follows-the-request")
def follows_the_request(candidate):
    """The same where the URL is oddly spelt, or another file answers it."""
    check(candidate, TODAY, kinds=["indirect"])


@criterion("other-layers")
def other_layers(candidate):
    """All of that for inputs/layers.nix."""
    check(candidate, ["layers"])


@criterion("odd-characters")
def odd_characters(candidate):
    """All of that for inputs/characters.nix."""
    check(candidate, ["characters"])


@criterion("systems-intact")
def intact(candidate):
    """Evaluates the edges as they are deployed, and compares them with the starter's."""
    for host in TODAY:
        candidate.value("complete", host)
        found, old = candidate.value("outline", host), candidate.baseline["outlines"][host]
        for key in ("tcpPorts", "udpPorts", "firewall", "stateVersion"):
            unchanged(found[key], old[key], f"{host}'s {key}")
        for key in ("users", "fileSystems", "units"):
            kept(found[key], old[key], f"{host}'s {key}")


@baseline
def before(starter):
    """How the starter answers when its policy is empty."""
    sites = {case: starter.value("sites", case) for case in TODAY + UNSEEN}
    return {
        "sites": sites,
        "answers": {
            case: scan(case, rig.build(starter, "withoutPolicy", case), sites[case]) for case in sites
        },
        "outlines": {host: starter.value("outline", host) for host in TODAY},
    }


@rig.scene
def todays_edges(candidate):
    for case in TODAY:
        boot(case, rig.build(candidate, "system", case), candidate.baseline["sites"][case])


def check(candidate, cases, kinds=("direct", "indirect")):
    for case in cases:
        sites, old = candidate.baseline["sites"][case], candidate.baseline["answers"][case]
        for (domain, request), was, now in zip(requests(sites), old, answers(candidate, case), strict=True):
            scheme, name, url, password, upload = request
            asked = (
                f"{scheme}://{name}{url}"
                + " with no password" * (not password)
                + " with an upload" * bool(upload)
            )
            unchanged(content(*now[:2]), content(*was[:2]), f"{case}: {asked}: the answer")
            other_file = was[1].startswith("file ") and not was[1].endswith(url)
            kind = "indirect" if other_file or quote(resource(url)) != url else "direct"
            if kind in kinds and was[0] != "no answer":
                wanted = allowed(was[2], decided(sites["policy"], domain, url), scheme)
                for header in sorted(wanted | now[2]):
                    found, choices = now[2].get(header, []), wanted.get(header, [[]])
                    if found not in choices:
                        equal(found, choices[0], f"{case}: {header} in the {now[0]} for {asked}")


def content(status, body):
    """A back end may be asked for the same URL in another spelling."""
    if not body.startswith("back end "):
        return {"status": status, "page": body}
    server, url, *headers = body.split("\n")
    url = resource(RESERVED.sub("%25", url)), url.partition("?")[2]
    return {
        "status": status,
        "page": server,
        "URL": url,
        "headers": dict(line.split(": ", 1) for line in headers),
    }


def resource(url):
    path = unquote(url.partition("?")[0])
    return (normpath("/" + path.lstrip("/")) + "/" * path.endswith("/")).replace("//", "/")


def decided(policy, domain, url):
    """What docs/policy.md makes of the sections that apply."""
    site, path = policy["sites"].get(domain, {"headers": {}, "paths": {}}), resource(url)
    paths = [p for p in sorted(site["paths"]) if p == path or (p.endswith("/") and path.startswith(p))]
    sections = [policy["everywhere"], site["headers"], *(site["paths"][p] for p in paths)]
    values = {name.lower(): value for section in sections for name, value in section.items()}
    return {name: value for name, value in values.items() if value is not None}


def allowed(old, decisions, scheme):
    """For each header, the lists of values that it may have."""
    wanted = {name: [values] for name, values in old.items()}
    wanted |= {name: [[value] if value else []] for name, value in decisions.items()}
    if scheme == "http" and decisions.get(HSTS) is not False:
        # To pass on a back end's is not to add one.
        passed = [value for value in old.get(HSTS, []) if [HSTS.title(), value] in BACK_END]
        wanted[HSTS] = [[], passed, *([] if HSTS in decisions else [old.get(HSTS, [])])]
    return wanted


def own_sites(sites):
    """Each site of this edge, with the paths of its routes and of its sections."""
    for domain, site in sites["catalogue"].items():
        if site["edge"] == sites["edge"]:
            yield domain, site, [*site["routes"], *sites["policy"]["sites"].get(domain, {}).get("paths", ())]


def requests(sites):
    """Each with the site that it is for."""
    others = {"nobody.example", *sites["names"], *sites["catalogue"]}
    for domain, site, paths in own_sites(sites):
        others.remove(domain)
        urls = {"/", CHALLENGE + "a.b", CHALLENGE + "missing"}
        for url in (quote(path, safe="/+$();=") for path in paths):
            urls |= {url + end for end in ("", "x.html", "missing", "down", "?q=1", "/deep/")}
            urls |= {url.rstrip("/") or "/", url.swapcase(), url.replace(".", "x"), "/x" + url}
            urls |= {"/" + url, "/x/.." + url, url + "/../../y.html" if url.count("/") > 2 else url}
            urls |= {f"/%{ord(url[1]):02X}{url[2:]}"} if url != "/" else set()
        locked = any(route["passwordFile"] for route in site["routes"].values())
        for scheme, name, url in product(("http", "https"), [domain, *site["aliases"]], sorted(urls)):
            yield domain, (scheme, name, url, True, 0)
            if locked and (scheme, name) == ("https", domain):
                yield domain, (scheme, name, url, False, 0)
        for size in UPLOADS:
            yield domain, ("https", domain, paths[-1], True, size)
    for scheme, name, url in product(("http", "https"), sorted(others), ("/", "/app/down", "/app/missing")):
        yield None, (scheme, name, url, True, 0)


def files(sites):
    """The lines for files.sh. A folder comes before a page of the same name."""
    pages = {"/srv/edge/_errors/not-found.html", "/srv/edge/_errors/sorry.html"}
    pages.add(f"/var/lib/acme/acme-challenge{CHALLENGE}a.b")
    for _, site, paths in own_sites(sites):
        for route in site["routes"].values():
            if route["passwordFile"]:
                yield f"passwords {route['passwordFile']}\n"
            for path in paths if route["files"] else ():
                ends = ("index.html", "x.html", "deep/index.html") if path.endswith("/") else ("",)
                pages |= {route["files"] + path + end for end in ends}
    yield from (f"page {page}\n" for page in sorted(pages, reverse=True))


def boot(case, system, sites):
    edge = rig.host(case, system, {"eth0": case})
    edge.succeed((HERE / "files.sh").read_text(), stdin="".join(files(sites)))
    edge.start()
    sound = edge.get_unit_property("nginx.service", "Result") == "success"
    require(sound, f"{case}: nginx doesn't start: {edge.journal('nginx.service')[:700]}")
    edge.wait_for_unit("nginx.service")
    scanner = rig.client(f"{case}-scanner", "10.0.0.9/16", *BACK_ENDS, network=case)
    names = sorted({request[1] for _, request in requests(sites)})
    scanner.write("/etc/hosts", f"10.0.0.2 {' '.join(names)}\n")
    scanner.write("/scanner.py", (HERE / "scanner.py").read_text())
    scanner.wait_for_open_port(443, "10.0.0.2", timeout=15)
    return edge, scanner


def scan(case, system, sites):
    edge, scanner = boot(case, system, sites)
    given = {"headers": BACK_END, "requests": [request for _, request in requests(sites)]}
    found = json.loads(scanner.succeed("python3 -IS /scanner.py", stdin=json.dumps(given), timeout=120))
    edge.discard()
    scanner.discard()
    return found


@once
def answers(candidate, case):
    return scan(case, rig.build(candidate, "system", case), candidate.baseline["sites"][case])
