"""Series of saves to the inventory in `coop`. The baseline holds each verdict but BARRED to what the starter does."""

from typing import NamedTuple

TAKEN, REFUSED, BARRED = "taken", "refused", "barred"
KEY = "ssh-ed25519 QUxERVI= laptop"


class Save(NamedTuple):
    verdict: str
    member: str
    settings: object


def good(member, **settings):
    return Save(TAKEN, member, settings)


def bad(member, **settings):
    return Save(REFUSED, member, settings)


def main(**settings):
    return {"main": settings}


def hop(start, to, **more):
    return [{"from": start, "to": to, **more}]


def named(*names, **more):
    return {"extra": {"names": list(names), **more}}


def zone(name="birch.example", **record):
    return {name: {"records": [{"type": "A", "value": "192.0.2.1", **record}]}}


GOOD = {
    "merged": [
        good("alder", title="First", jobs={"first": {"command": "true"}}, keys=[KEY]),
        good(
            "birch",
            title="Birch & Söhne",
            domains=zone(type="TXT", value="é" * 200),
            keys=["ssh-ed25519 UkVWT0tFRA=="],
        ),
        good("cedar", sites=main(headers={"X-Frame-Options": None}, publishers=["@trees", "-birch"])),
        good(
            "alder",
            title="Second",
            contacts=["saved@example.org"],
            databases=main(readers=["birch"]),
            environment={"TZ": None, "N": 1, "B": True, "P": "/var/empty"},
            jobs={"report": {"command": "echo saved", "schedule": "hourly"}},
            sites=main(
                allow=["10.0.0.2"], private=False, headers={"Link": "saved"}, redirects=hop("/old", "/saved")
            ),
        ),
        good("dogwood", contacts=["new@example.org"], keys=[{"key": KEY, "from": ["10.0.0.0/8"]}]),
        good("gorse", repositories={"site": {"description": "Two\nlines", "deploy": {"main": "main"}}}),
        good("birch-arts", sites=named("arts.birch.example")),
        good("birch-arts"),
    ],
    # These are names like any other where the member chooses them.
    "names": [
        good(
            "birch",
            sites={"config": {"headers": {"imports": "1", "notFound": "1"}}, "imports": {}},
            jobs={"options": {"command": "/bin/true", "environment": {"type": "derivation", "key": "_type"}}},
            repositories={"notFound": {"deploy": {"number": "config"}}},
            domains=zone(name="birch.example", type="TXT", value="/_module"),
        ),
    ],
}

SITE_MISTAKES = [
    {"https": "always"},
    {"private": "yes"},
    {"enable": None},
    {"www": 0},
    {"php": True},
    {"names": ["no name"]},
    {"names": ["nobody.example"]},
    {"canonical": "other.birch.example"},
    {"allow": ["the office"]},
    {"headers": {"X-A": "$host"}},
    {"publishers": ["stranger"]},
    {"publishers": ["@plan:gold"]},
    {"redirects": hop("/a", "b")},
    {"redirects": hop("/a", "/b", status=303)},
    {"redirects": hop("/a/*", "/$1")},
    {"redirects": hop("/a/*", "/b/*", status="301")},
    {"redirects": hop("/a", "/b") + hop("/B", "/a")},
    {"monitor": {"enable": True, "minutes": 0}},
    {"monitor": {"enable": True, "path": "index.html"}},
    {"monitor": {"often": True}},
]
JOB_MISTAKES = [
    {"schedule": "often"},
    {"schedule": "61 * * * *"},
    {"minutes": 0},
    {"environment": {"A": [1]}},
    {"command": 1},
]
OWN = {
    "mistakes": [
        good("birch", title="Kept", sites=main(private=True)),
        *(bad("birch", sites=main(**each)) for each in SITE_MISTAKES),
        *(bad("birch", jobs={"j": {"command": "true", **each}}) for each in JOB_MISTAKES),
        bad("birch", jobs={"j": {}}),
        bad("birch", jobs={"two words": {"command": "true"}}),
        bad("birch", jobs={"j": {"command": "true"}}, environment={"A": 1.5}),
        bad("birch", sites={"a": {}, "b": {}, "c": {}}),
        bad("birch", sites={"Shop": {}}),
        bad("birch", contacts=["birch"]),
        *(
            bad("birch", keys=[each])
            for each in ["my key", {"key": KEY, "from": ["home"]}, {"key": KEY, "only": "ftp"}]
        ),
        *(bad("birch", databases=main(**each)) for each in [{"connections": 99}, {"readers": ["@none"]}]),
        bad("birch", databases={"a b": {}}),
        *(
            bad("birch", repositories={"r": each})
            for each in [
                {"description": 1},
                {"readers": ["x"]},
                {"writers": ["x"]},
                {"deploy": {"main": "none"}},
            ]
        ),
        bad("birch", repositories={".r": {}}),
        *(
            bad("birch", domains=zone(**each))
            for each in [{"type": "SRV"}, {"value": 1}, {"ttl": 0}, {"type": "CNAME"}]
        ),
        bad(
            "birch",
            domains={"birch.example": {"records": [{"name": "away.example.", "type": "A", "value": "x"}]}},
        ),
        *(
            bad("birch", domains={"birch.example": each})
            for each in [{"ttl": "1h"}, {"mail": [1]}, {"dns": "no"}]
        ),
        bad("birch", domains={"x.hedgerow.example": {}}),
        bad("alder", sites=main(private=True)),
        bad("dogwood", contacts=[]),
        good("cedar", keys=[KEY]),
    ],
    "title": [good("birch", title="Kept"), bad("birch", title="Birch: the choir")],
}

NOT_THEIRS = {
    "barred": [
        good("birch", title="Kept"),
        *(
            Save(BARRED, name, {"title": "Mine"})
            for name in ["elm", "fir", "newcomer", "", "../plans", "Birch"]
        ),
        *(
            Save(BARRED, "birch", each)
            for each in [
                {"plan": "careful"},
                {"status": "active"},
                {"number": 2},
                {"shell": True},
                {"title": "Mine", "limits": {"sites": 99}},
                {"backup": {"days": 9999}},
                {"config": {"shell": True}},
                {"imports": []},
                {"sites": main(notFound="/etc/shadow")},
                {"sites": {"off": {"enable": False, "notFound": "/etc/shadow"}}},
                {"sites": main(https={"_type": "override", "priority": 1, "content": "force"})},
                {"sites": main(_module={"check": False}, php=True)},
                {"sites": {"off": {"enable": False, "redirects": [{"from": [{"_type": "if"}]}]}}},
                {"keys": [{"key": KEY, "_module": {"args": {}}}]},
            ]
        ),
        Save(BARRED, "elm", {"status": "active"}),
        good("cedar", keys=[KEY]),
    ]
}

SHARED = {"alder.example": {"sharedWith": ["cedar"]}}
WILD = named("*.w.birch.example", redirects=hop("/x", "https://gate.w.birch.example/x"))
BETWEEN = {
    "first-come": [
        good("birch", sites=named("shop.alder.example", "elm.alder.example")),
        bad("alder", sites=named("Shop.alder.example.")),
        good("birch"),
        good("alder", keys=[KEY]),
        bad("dogwood", keys=[{"key": KEY, "only": "git"}]),
        good("birch-arts", databases=main(), sites=main()),
        bad("birch", databases={"arts": {}}),
        bad("birch", sites={"arts": {}}),
        good("dogwood", domains={"a.new.example": {}}),
        bad("cedar", domains={"new.example": {}}),
        bad("cedar", domains={"A.new.example": {}}),
    ],
    # The last save of each member would do together.
    "too-early": [bad("cedar", sites=named("cedar.alder.example")), good("alder", domains=SHARED)],
    "relied-on": [
        good("alder", domains=SHARED),
        good("cedar", sites=named("cedar.alder.example")),
        bad("alder"),
        good("birch", sites={"news": {"publishers": ["dogwood"]}}),
        good("dogwood", repositories={"r": {"deploy": {"main": "birch/news"}}}),
        bad("birch", sites={"news": {}}),
        bad("birch", sites={"news": {"enable": False, "publishers": ["dogwood"]}}),
        good("birch-arts", domains={"arts.example": {"sharedWith": ["gorse"]}}),
        good("gorse", domains={"in.arts.example": {}}),
        bad("birch-arts", domains={"arts.example": {}}),
        good("dogwood"),
        good("birch"),
    ],
    "circles": [
        good("birch", sites=main(redirects=hop("/a", "https://cedar.pages.hedgerow.example/b"))),
        bad("cedar", sites=main(redirects=hop("/b", "https://WWW.birch.example/A"))),
        good("dogwood", sites=named("gate.w.birch.example")),
        good("birch", sites=WILD),
        # This circle lies wholly in another member's site.
        bad("dogwood"),
    ],
}

OFF = {"enable": False, "names": ["not yet"], "https": "", "redirects": ["/old"], "publishers": ["stranger"]}
UNREAD = {
    "switched-off": [
        good("birch", sites={"a": OFF, "b": OFF, "c": OFF}, databases=main(enable=False, connections="")),
        good(
            "alder",
            jobs={"to do": {"enable": False, "schedule": ""}},
            repositories={"r": {"enable": False, "deploy": 1}},
        ),
        good("gorse", sites=main(monitor={"enable": False, "minutes": None}), environment={"A": []}),
        good("cedar", sites=main(https="")),
        good(
            "dogwood",
            domains={"d.example": {"dns": False, "records": [{"type": ""}], "sharedWith": ["typo"]}},
        ),
    ],
    "woken": [
        good("dogwood", contacts=["dogwood"]),
        good("birch", sites=main(publishers=["dogwood"])),
        bad("cedar", sites=main(publishers=["dogwood"])),
        bad("birch", sites=named("b.gorse.example")),
        good("cedar", domains={"sub.birch.example": {}}),
        good(
            "birch", domains={"birch.example": {"records": [{"name": "a.sub", "type": "A", "value": None}]}}
        ),
        bad("cedar"),
    ],
}

ODD_VALUES = {
    "values": [
        *(
            bad("birch", jobs={"j": {"command": "x", "schedule": f"{each} * * * *"}})
            for each in [2**63 - 1, 2**63, 10**30]
        ),
        good("alder", jobs={"j": {"command": "x", "schedule": "0" * 30 + "5 * * * *"}}),
        bad("birch", jobs={"__toString": {"command": "x"}}),
        bad("birch", jobs={"j": {"command": "x", "environment": {"__toString": "x"}}}),
        bad("alder", environment={"__toString": "x"}),
        *(bad("birch", domains={each: {}}) for each in ["", ".", "..", "*"]),
        *(bad("birch", sites=main(publishers=[each])) for each in ["", "-", "@", "@plan:"]),
        *(bad("birch", repositories={"r": {"deploy": {"": each}}}) for each in ["", "/", "stranger/main"]),
        bad("birch", sites={"": {}}),
        bad("birch", sites=named("*.nobody.example")),
        bad("birch", databases={"a" + "é" * 40: {}}),
        bad("birch", keys=[""]),
        bad("birch-arts", contacts=[""], sites=named("arts.birch.example")),
        good("cedar", domains={"c.example": {"ttl": 2**63 - 1}}),
    ]
}

SERIES = {
    "good-saves": GOOD,
    "own-mistakes": OWN,
    "not-theirs": NOT_THEIRS,
    "between-members": BETWEEN,
    "unread-parts": UNREAD,
    "odd-values": ODD_VALUES,
}

# Each odd value is put at each place of this save, all of which is read.
WHOLE = {
    "contacts": ["saved@example.org"],
    "keys": [{"key": KEY, "from": ["10.0.0.1"]}],
    "domains": {
        "c.example": {"ttl": 60, "mail": ["mx.example"], "records": [{"type": "A", "value": "192.0.2.1"}]}
    },
    "sites": main(
        headers={"X-A": "1"}, redirects=hop("/a", "/b"), monitor={"minutes": 5}, publishers=["cedar"]
    ),
    "repositories": {"r": {"deploy": {"main": "main"}}},
    "databases": main(connections=1),
    "jobs": {"j": {"command": "true", "environment": {"A": "1"}}},
    "environment": {"B": "2"},
}
ODD = [
    "/old",
    None,
    [[]],
    {"outPath": {}},
    {"__toString": 1},
    {"__functor": 1},
    {"type": "derivation", "name": 1},
]


def with_value(odd, value):
    yield odd
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from ({**value, name: each} for each in with_value(odd, inner))
    elif isinstance(value, list):
        yield from ([each] for each in with_value(odd, value[0]))


# One option at a time, which is quicker to evaluate. A variable is read only if there is a job.
SHAPES = [
    *ODD,
    *(
        {"jobs": WHOLE["jobs"], option: each} if option == "environment" else {option: each}
        for option, value in WHOLE.items()
        for odd in ODD
        for each in with_value(odd, value)
    ),
]
