"""The sites that the hosts have and get, and what lies on the storage server."""


def catalogue(**names):
    return {
        name: {"visibility": visibility, "description": f"About {name}"}
        for visibility, group in names.items()
        for name in group.split()
    }


PUBLIC, CORP, LAB = "git.example.org", "code.corp.example.org", "lab.example.org"
SITES = {
    "mirror": {
        "projects": {
            "domain": PUBLIC,
            "repositories": catalogue(
                listed="tidegauge libharbour", unlisted="tidegauge-next", embargoed="libharbour-advisory"
            ),
        },
        "vendor": {
            "domain": PUBLIC,
            "path": "/vendor/",
            "scan": {"directory": "/srv/git/vendor", "markedOnly": True},
        },
        "partners": {
            "domain": PUBLIC,
            "path": "/partners/",
            "passwordFile": "/var/lib/htpasswd/partners",
            "repositories": catalogue(listed="berth-sdk", embargoed="berth-sdk-preview"),
        },
    },
    "workshop": {
        "teams": {
            "domain": CORP,
            "scan": {"directory": "/srv/git/teams"},
            "networks": ["10.10.0.0/16", "10.20.0.0/16"],
        },
        "ops": {
            "domain": CORP,
            "path": "/ops/",
            "scan": {"directory": "/srv/git/ops"},
            "networks": ["10.10.8.0/24"],
            "passwordFile": "/var/lib/htpasswd/ops",
        },
    },
}
UNSEEN = {
    "campus": {"domain": LAB, "scan": {"directory": "/srv/git/campus"}, "networks": ["10.20.0.0/16"]},
    "open": {
        "domain": LAB,
        "path": "/open-data/",
        "repositories": catalogue(
            listed="buoy.js .profile charts-2 -drafts git-upload-pack-proxy buoy.git",
            unlisted="libharbour-advisory",
            embargoed="charts tidegauge",
        ),
    },
    "review": {
        "domain": LAB,
        "path": "/open-data/review/",
        "passwordFile": "/var/lib/htpasswd/review",
        "repositories": catalogue(listed="charts", embargoed="buoy.js"),
    },
    "cleared": {
        "domain": LAB,
        "path": "/x/",
        "scan": {"directory": "/srv/git/vendor", "markedOnly": True},
        "networks": ["10.10.8.0/24", "10.30.0.0/16"],
    },
}
# UNSEEN, one deploy later.
LATER = UNSEEN | {
    "campus": UNSEEN["campus"] | {"networks": ["10.20.0.0/16", "10.30.0.0/16"]},
    "open": UNSEEN["open"]
    | {
        "repositories": catalogue(
            listed="buoy.js charts -drafts berth-sdk",
            unlisted="libharbour-advisory",
            embargoed="charts-2 tidegauge",
        )
    },
    "review": UNSEEN["review"] | {"repositories": catalogue(listed="charts buoy.js")},
}
DORMANT = {
    "parked": {"enable": False, "domain": CORP, "path": "/old/", "scan": {"directory": "/srv/git/campus"}},
    "shelved": {"enable": False, "domain": LAB, "repositories": catalogue(listed="charts")},
    "launch": {"domain": CORP, "path": "/launch/", "repositories": catalogue(embargoed="buoy.js charts")},
}

MARKER = "git-daemon-export-ok"
# A star stands for the marker.
STORAGE = {
    "projects": "tidegauge* libharbour tidegauge-next libharbour-advisory* berth-sdk berth-sdk-preview"
    " buoy.js .profile charts* charts-2 -drafts git-upload-pack-proxy buoy buoy.git",
    "vendor": "zlib* codecs/opus* codecs/unreviewed .attic/withdrawn*",
    "teams": "handbook billing/ledger* web/site.v2 billing/.attic/invoices .leaked* .attic/2024/payroll",
    "ops": "dns* network/firewall .attic/keys",
    "campus": "notes physics/open-data/readings physics/x/y/plots* physics/.old/draft library/info/refs-2024",
}
REPOSITORIES = {
    f"/srv/git/{folder}/{name.rstrip('*')}.git": name.endswith("*")
    for folder, names in STORAGE.items()
    for name in names.split()
}
