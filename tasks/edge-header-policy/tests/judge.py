"""The edges are booted and scanned. Each answer must be the starter's, with the policy laid over its headers."""

import json
import re
from itertools import product
from posixpath import normpath
from urllib.parse import quote, unquote

from kit import baseline, criterion, equal, require, unchanged
from kit.files import fixture, unedited
from kit.outlines import intact
from kit.rig import once, rig

TODAY, UNSEEN = ("public", "staff"), ("layers", "characters")
HSTS = "strict-transport-security"
BACK_END = json.loads(fixture("back-end.json"))
BACK_ENDS = [f"10.0.{net}.{number}/16" for net in (1, 2) for number in range(4, 10)]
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
def systems_intact(candidate):
    """Evaluates the edges as they are deployed, and compares them with the starter's."""
    unedited(candidate, "catalogue.nix", "policy.nix")
    for host in TODAY:
        intact(candidate.value("outline", host), candidate.baseline[host]["outline"], host)


@baseline
def before(starter):
    """How the starter answers when its policy is empty."""
    seen = {case: starter.value("plan", case) for case in TODAY + UNSEEN}
    for case, plan in seen.items():
        plan["answers"] = scan(case, rig.build(starter, "withoutPolicy", case), plan)
        plan["outline"] = case in TODAY and starter.value("outline", case)
    return seen


@rig.scene
def todays_edges(candidate):
    return [boot(case, rig.build(candidate, "system", case), candidate.baseline[case]) for case in TODAY]


def check(candidate, cases, kinds=("direct", "indirect")):
    for case in cases:
        plan, found = candidate.baseline[case], answers(candidate, case)
        for (domain, *request), was, now in zip(requests(plan), plan["answers"], found, strict=True):
            scheme, name, url, password, upload = request
            asked = f"{scheme}://{name}{url}{' with no password' * (not password)}{' with an upload' * bool(upload)}"
            unchanged(content(*now[:2]), content(*was[:2]), f"{case}: {asked}: the answer")
            other_file = was[1].startswith("file ") and not was[1].endswith(url)
            kind = "indirect" if other_file or quote(resource(url)) != url else "direct"
            if kind in kinds and was[0] != "no answer":
                wanted = allowed(was[2], decided(plan["policy"], domain, url), scheme)
                for header in sorted(wanted | now[2]):
                    if (values := now[2].get(header, [])) not in (choices := wanted.get(header, [[]])):
                        equal(values, choices[0], f"{case}: {header} in the {now[0]} for {asked}")


def content(status, body):
    """A back end may be asked for the same URL in another spelling."""
    if not body.startswith('{"back end"'):
        return {"status": status, "page": body}
    seen = json.loads(body)
    path, _, query = seen["URL"].partition("?")
    return seen | {"status": status, "URL": [resource(RESERVED.sub("%25", path)), query]}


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


def requests(plan):
    """Each is the site that it is for, a scheme, a name, a URL, whether it has the password, and an upload's size."""
    for domain, site in plan["sites"].items():
        urls = {"/", "/.well-known/acme-challenge/a.b", "/.well-known/acme-challenge/missing"}
        for url in (quote(path, safe="/+$();=") for path in site["paths"]):
            urls |= {url + end for end in ("", "x.html", "missing", "down", "?q=1", "/deep/")}
            urls |= {url.rstrip("/") or "/", url.swapcase(), url.replace(".", "x"), "/x" + url}
            urls |= {"/" + url, "/x/.." + url, url + "/../../y.html" if url.count("/") > 2 else url}
            urls |= {f"/%{ord(url[1]):02X}{url[2:]}"} if url != "/" else set()
        yield from product([domain], ["http", "https"], [domain, *site["aliases"]], sorted(urls), [True], [0])
        yield from ((domain, "https", domain.upper(), quote(path), True, 0) for path in site["paths"])
        yield from ((domain, "https", domain, url, False, 0) for url in sorted(urls) if site["passwordFiles"])
        yield from ((domain, "https", domain, site["paths"][-1], True, size) for size in UPLOADS)
    names, urls = ["nobody.example", *plan["otherNames"]], ["/", "/app/down", "/app/missing"]
    yield from product([None], ["http", "https"], names, urls, [True], [0])


def boot(case, system, plan):
    edge = rig.host(case, system, {"eth0": case})
    for site in plan["sites"].values():
        lines = [f"pages {root}{path}\n" for root, path in product(site["roots"], site["paths"])]
        lines += [f"passwords {file}\n" for file in site["passwordFiles"]]
        edge.script("files.sh", stdin="".join(lines))
    edge.start()
    result = edge.get_unit_property("nginx.service", "Result")
    require(result == "success", f"{case}: nginx ends with {result}: {edge.journal('nginx.service')[:700]}")
    edge.wait_for_unit("nginx.service")
    scanner = rig.client(f"{case}-scanner", "10.0.0.9/16", *BACK_ENDS, network=case)
    scanner.write("/etc/hosts", f"10.0.0.2 {' '.join({request[2] for request in requests(plan)})}\n")
    scanner.wait_for_open_port(443, "10.0.0.2")
    return scanner


def scan(case, system, plan):
    given = json.dumps({"headers": BACK_END, "requests": [request[1:] for request in requests(plan)]})
    return json.loads(boot(case, system, plan).script("scanner.py", stdin=given, timeout=120))


@once
def answers(candidate, case):
    return scan(case, rig.build(candidate, "system", case), candidate.baseline[case])
