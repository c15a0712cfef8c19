"""Reads estate.toml: the sites that the hosts have and get, and what lies on the storage server."""

import tomllib
from pathlib import Path


def sites(table):
    return {
        name: {key: catalogue(it) if key == "repositories" else it for key, it in site.items()}
        for name, site in table.items()
    }


def catalogue(names):
    return {
        name: {"visibility": visibility, "description": f"About {name}"}
        for visibility, group in names.items()
        for name in group.split()
    }


ESTATE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text())
SITES = {host: sites(table) for host, table in ESTATE["today"].items()}
UNSEEN, DORMANT = sites(ESTATE["unseen"]), sites(ESTATE["dormant"])
LATER = UNSEEN | {name: UNSEEN[name] | changes for name, changes in sites(ESTATE["later"]).items()}
DOMAINS = sorted({site["domain"] for table in (*SITES.values(), UNSEEN) for site in table.values()})
REPOSITORIES = {
    f"/srv/git/{folder}/{name.rstrip('*')}.git": name.endswith("*")
    for folder, names in ESTATE["storage"].items()
    for name in names.split()
}
