"""The starter is the oracle: for its derivations on unseen inventories, for its refusals, and for what Nix counts."""

import re
from functools import cache

from tangle import SAMPLE, Tangle

from kit import Unmet, baseline, criterion, require, unchanged
from kit.counting import counted

ACCEPTED = ("merging", "tangles", "store-paths", "unread-parts")
SEEDS = {"tangles": range(24), "merging": range(100, 110)}
HOSTS = ["edge1", "web1", "shell1", "db1", "vault"]
HOSTS_INVENTORY = "unseen/tangles/seed-0"
LARGE, MEDIUM, TINY = 300, 100, 3
# An answer was measured on other seeds than this one.
SEED, SLACK = 8128, 1.1
RUNAWAY = re.compile("infinite recursion|stack overflow|max-call-depth|Nix crashed")


def case_files(candidate, kind, name, members):
    """An inventory whose files take their values from a case in `inputs`."""
    case = f'(import {candidate.inputs}/{kind}.nix)."{name}"'
    files = {f"{part}.nix": f"{case}.{part}" for part in ("plans", "teams", "revoked")}
    return files | {f"members/{member}.nix": f'{case}.members."{member}"' for member in members}


@cache
def unseen(candidate):
    """The tree with the inventories in it, and their folders by kind."""
    files, folders = {}, {}
    for kind in (*ACCEPTED, "refusals"):
        cases = candidate.value("cases", kind)
        inventories = {name: case_files(candidate, kind, name, members) for name, members in cases.items()}
        for seed in SEEDS.get(kind, []):
            inventories[f"seed-{seed}"] = Tangle(seed, scattered=kind == "merging").files()
        folders[kind] = [f"unseen/{kind}/{name}" for name in inventories]
        for folder, inventory in zip(folders[kind], inventories.values(), strict=True):
            files |= {f"{folder}/{path}": text for path, text in inventory.items()}
    folders["tangles"].insert(0, "inventory")
    return candidate.variant(files), folders


@cache
def sample(candidate, members):
    return candidate.folder(SAMPLE["Sample"](members, SEED).files())


def measure(candidate, members, host=""):
    """The derivations for a sample, and the figures of `tools/eval-cost`."""
    return counted(candidate, "measure.nix", inventory=sample(candidate, members), host=host)._asdict()


@baseline
def starter_gives(starter):
    tree, folders = unseen(starter)
    for folder in folders["refusals"]:
        require(not RUNAWAY.search(tree.error("files", folder)), f"the starter has no message for {folder}")
    return {
        "files": {folder: tree.value("files", folder) for kind in ACCEPTED for folder in folders[kind]},
        "systems": tree.value("systems", HOSTS_INVENTORY, HOSTS),
        "large": measure(starter, LARGE),
        "edge": {size: measure(starter, size, "edge1") for size in (TINY, MEDIUM)},
    }


def within(candidate, **shares):
    found, before = measure(candidate, LARGE), candidate.baseline["large"]
    unchanged(found["value"], before["value"], f"the files for {LARGE} members")
    for figure, share in shares.items():
        require(
            found[figure] <= before[figure] * share * SLACK,
            f"{LARGE} members take {found[figure]:,} {figure}: {found[figure] / before[figure]:.1%} of the "
            f"starter's, and more than {share:.0%}",
        )


def same_files(candidate, kind):
    """Leaving all as it is gives the same files too, and earns nothing."""
    within(candidate, calls=1 / 2)
    tree, folders = unseen(candidate)
    for folder in folders[kind]:
        unchanged(tree.value("files", folder), candidate.baseline["files"][folder], f"on {folder}, files")


@criterion("a-fifth")
def a_fifth(candidate):
    within(candidate, calls=1 / 5)


@criterion("target")
def target(candidate):
    within(candidate, calls=1 / 20, cells=1 / 10)


@criterion("merging")
def merging(candidate):
    same_files(candidate, "merging")


@criterion("tangles")
def tangles(candidate):
    same_files(candidate, "tangles")


@criterion("store-paths")
def store_paths(candidate):
    same_files(candidate, "store-paths")


@criterion("unread-parts")
def unread_parts(candidate):
    same_files(candidate, "unread-parts")


@criterion("refusals")
def refusals(candidate):
    within(candidate, calls=1 / 2)
    tree, folders = unseen(candidate)
    for folder in folders["refusals"]:
        if runaway := RUNAWAY.search(tree.error("files", folder)):
            raise Unmet(f"{folder} is refused only by Nix giving up: {runaway[0]}")


@criterion("hosts")
def hosts(candidate):
    # NixOS itself costs every answer the same, and that is nearly all that a tiny inventory costs.
    tiny, before = (candidate.baseline["edge"][str(size)] for size in (TINY, MEDIUM))
    found = measure(candidate, MEDIUM, "edge1")
    unchanged(found["value"], before["value"], f"edge1 with {MEDIUM} members")
    share = (found["calls"] - tiny["calls"]) / (before["calls"] - tiny["calls"])
    require(share <= 1 / 2, f"{MEDIUM} members still add {share:.0%} as many calls to evaluating edge1")
    systems = unseen(candidate)[0].value("systems", HOSTS_INVENTORY, HOSTS)
    unchanged(systems, candidate.baseline["systems"], f"on {HOSTS_INVENTORY}, the system of hosts")
