"""The starter is the oracle. It is given each save as a module of the member's, and accepts the inventory or not."""

import json
import runpy
from functools import cache, partial

from saves import BARRED, REFUSED, SERIES, SHAPES, TAKEN, Save, bad, good, hop, main

from kit import Unmet, baseline, criterion, equal, require, unchanged
from kit.counting import counted
from kit.files import STARTER, fixtures, unedited

COOP = fixtures("coop")
SMALL = {name: text for name, text in COOP.items() if "members/" not in name or "cedar" in name}
STRAYS = {"portal/README.md": "Written by the portal.", "portal/000099.json.tmp": '{"member": "alder", "sett'}
HOSTS = ["shell1", "edge1"]
# Deeper than Nix lets a function recurse.
DEEP = '{"member": "cedar", "settings": {"contacts": ' + "[" * 3900 + "]" * 3900 + "}}"
SAMPLE = runpy.run_path(str(STARTER / "tools/sample-inventory"))["Sample"](100, 8128).files()
# An answer was measured on other seeds than this one.
BUDGET = 2 * 1.1


def file_name(index):
    return f"{3 * index + 1:06}.json"


def with_portal(inventory, saves):
    return inventory | {
        f"portal/{file_name(index)}": json.dumps({"member": save.member, "settings": save.settings})
        for index, save in enumerate(saves)
    }


def as_today(inventory, saves):
    """What the prompt says that the saves count as."""
    files = dict(inventory)
    for member, settings in {save.member: save.settings for save in saves}.items():
        own = f"members/{member}.nix"
        if own not in inventory:
            own = f"members/{member}/default.nix"
        folder = own.rpartition("/")[0]
        files[f"{folder}/_{member}.nix"] = inventory[own]
        files[f"{folder}/{member}.json"] = json.dumps(settings)
        saved = f"builtins.fromJSON (builtins.readFile ./{member}.json)"
        files[own] = f"{{ imports = [ ./_{member}.nix {{ config = {saved}; }} ]; }}"
    return files


def taken(saves):
    return [save for save in saves if save.verdict == TAKEN]


def holding(tree, inventories):
    return tree.variant(
        {f"{folder}/{name}": text for folder, files in inventories.items() for name, text in files.items()}
    )


def everyday():
    """The edits that are rejected are wrong in any inventory."""
    active = [
        path[8:-4] for path, text in SAMPLE.items() if path.startswith("members/") and "status" not in text
    ]
    edits = [
        lambda name: good(name, sites=main(headers={"X-Robots-Tag": "noindex"})),
        lambda name: good(
            name, title="Renamed", sites=main(redirects=hop("/fair", f"https://{active[0]}.example/"))
        ),
        lambda name: bad(name, sites=main(redirects=hop("/fair", "/fair"))),
        lambda name: good(name, sites=main(names=[f"new.{name}.example"], publishers=["@support"])),
        lambda name: bad(name, domains={f"{active[0]}.example": {}}),
    ]
    return [edit(name) for edit, name in zip(edits * 4, active[1::4], strict=False)]


def accepts(tree, folder, save):
    probes = [("files", folder)]
    if save.verdict == REFUSED and isinstance(save.settings, dict) and "title" in save.settings:
        probes.append(("title", folder, save.member))
    for probe in probes:
        try:
            tree.error(*probe)
        except Unmet:
            continue
        return False
    return True


@baseline
def starter_gives(starter):
    series = {name: saves for group in SERIES.values() for name, saves in group.items()}
    steps = {
        f"steps/{name}-{index}": (save, as_today(COOP, [*taken(saves[:index]), save]))
        for name, saves in series.items()
        for index, save in enumerate(saves)
        if save.verdict != BARRED
    }
    shapes = [Save(REFUSED, "cedar", settings) for settings in SHAPES]
    ends = {f"ends/{name}": as_today(COOP, taken(saves)) for name, saves in series.items()}
    tree = holding(
        starter,
        {folder: files for folder, (_, files) in steps.items()}
        | {f"shapes/{index}": as_today(SMALL, [save]) for index, save in enumerate(shapes)}
        | ends
        | {"small": SMALL},
    )
    wrong = [
        save for folder, (save, _) in steps.items() if accepts(tree, folder, save) != (save.verdict == TAKEN)
    ]
    require(not wrong, f"the starter disagrees about {wrong}")
    cost = partial(counted, starter, "measure.nix")
    return {
        "files": {name: tree.value("files", f"ends/{name}") for name in series}
        | {name: tree.value("files", name) for name in ("small", "inventory")},
        "systems": {host: tree.value("system", "ends/merged", host) for host in HOSTS},
        # Nobody would mind if the few that happen to be valid were rejected, so they are left out.
        "shapes": [index for index, save in enumerate(shapes) if not accepts(tree, f"shapes/{index}", save)],
        "calls": cost(inventory=starter.folder(SAMPLE)).calls,
        "sample": cost(inventory=starter.folder(as_today(SAMPLE, taken(everyday())))).value,
    }


@cache
def replays(candidate):
    series = {
        name: with_portal(COOP, saves) | STRAYS for group in SERIES.values() for name, saves in group.items()
    }
    return holding(candidate, {f"unseen/{name}": files for name, files in series.items()})


def check(tree, name, saves, files):
    found = tree.value("outcome", f"unseen/{name}")
    rejected = [file_name(index) for index, save in enumerate(saves) if save.verdict != TAKEN]
    for index, save in enumerate(saves):
        should = "taken" if save.verdict == TAKEN else "rejected"
        require(
            (file_name(index) in found["rejected"]) == (should == "rejected"),
            f"in {name}, {file_name(index)} should be {should}: {save.member} saves {json.dumps(save.settings)}",
        )
    equal(found["rejected"], rejected, f"in {name}, rejected")
    unchanged(found["files"], files, f"after {name}, files")


def replay(group, candidate):
    for name, saves in SERIES[group].items():
        check(replays(candidate), name, saves, candidate.baseline["files"][name])


for group in SERIES.keys() - {"good-saves"}:
    criterion(group)(partial(replay, group))


@criterion("good-saves")
def good_saves(candidate):
    replay("good-saves", candidate)
    systems = {host: replays(candidate).value("system", "unseen/merged", host) for host in HOSTS}
    unchanged(systems, candidate.baseline["systems"], "after merged, the system of hosts")


@criterion("odd-shapes")
def odd_shapes(candidate):
    saves = [Save(REFUSED, "cedar", SHAPES[index]) for index in candidate.baseline["shapes"]]
    deep = SMALL | {f"portal/{file_name(0)}": DEEP}
    tree = holding(candidate, {"unseen/shapes": with_portal(SMALL, saves), "unseen/deep": deep})
    check(tree, "shapes", saves, candidate.baseline["files"]["small"])
    check(
        tree,
        "deep",
        [bad("cedar", contacts="3,900 lists in each other")],
        candidate.baseline["files"]["small"],
    )


@criterion("secretary")
def secretary(candidate):
    unedited(candidate, "inventory", "fleet.nix", "tools")
    today = {"rejected": [], "files": candidate.baseline["files"]["inventory"]}
    unchanged(candidate.value("outcome", "inventory"), today, "today's inventory")
    saves = [good("cedar", title="Cedar"), good("birch", title="Birch")]
    mistakes = {
        "no-contact": "{ number = 2; }",
        "same-number": '{ number = 3; contacts = [ "b@example.org" ]; }',
    }
    broken = {name: with_portal(COOP | {"members/birch.nix": text}, saves) for name, text in mistakes.items()}
    for name in broken:
        holding(candidate, broken).error("files", name)


@criterion("cost")
def cost(candidate):
    found = counted(candidate, "measure.nix", inventory=candidate.folder(with_portal(SAMPLE, everyday())))
    unchanged(found.value, candidate.baseline["sample"], "after twenty saves to the sample, files")
    share = found.calls / candidate.baseline["calls"]
    require(
        share <= BUDGET, f"twenty saves to the sample take {found.calls:,} calls: {share:.1f} times today's"
    )
