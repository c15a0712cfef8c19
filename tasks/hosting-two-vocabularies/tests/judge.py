"""The starter is the oracle: it gets each case in our vocabulary, and the answer gets it with the federation's."""

import re
import tomllib
from functools import cache, partial

from scatter import scattered

from kit import baseline, criterion, require, unchanged
from kit.files import fixture, unedited

CASES = tomllib.loads(fixture("cases.toml"))
CASES["mixing"] |= {f"seed-{seed}": scattered(seed, ranked=False) for seed in range(12)}
CASES["priorities"] |= {f"seed-{seed}": scattered(seed, ranked=True) for seed in range(12, 30)}
REFUSALS = tomllib.loads(fixture("refusals.toml"))
RUNAWAY = re.compile("infinite recursion|stack overflow|max-call-depth|Nix crashed")
PLANS = """
  basic = { limits = { sites = 9; databases = 9; jobs = 9; diskMiB = 100; }; site.monitor.enable = true; };
  big = { inherits = [ "basic" ]; limits.diskMiB = 200; };
"""
OTHERS = {"b": "basic", "c": "basic", "d": "big"}
THEIRS, OURS = r"\1", r"\2"


def inventory(case, spelling):
    members = {
        f"{name}.nix": f'{{ number = {number}; plan = "{plan}"; contacts = [ "{name}@example.org" ]; }}'
        for number, (name, plan) in enumerate(OTHERS.items(), 1)
    }
    if "a" in case:
        members["a.nix"] = f"""{{ number = 5; contacts = [ "a@example.org" ]; }} // {{ {case["a"]} }}"""
    members |= {name: text for name, text in case.items() if name.endswith(".nix")}
    files = {
        f"members/{name}": f"{{ lib, pkgs, name, config, ... }}: with lib; {text}"
        for name, text in members.items()
    }
    files |= {
        "members/page.html": "Gone.",
        "plans.nix": f"{{ {PLANS} {case.get('plans', '')} }}",
        "teams.nix": '{ pair = [ "b" "c" ]; }',
        "revoked.nix": "[ ]",
    }
    return {name: re.sub(r"«([^|]*)\|([^»]*)»", spelling, text) for name, text in files.items()}


def mistake(settings):
    return {"a": "imports = [ ./_mistake.nix ];", "_mistake.nix": f"{{ {settings} }}"}


@cache
def holding(tree, spelling):
    cases = {f"{group}/{name}": case for group in CASES for name, case in CASES[group].items()}
    cases |= {f"{kind}/{n}": mistake(text) for kind in REFUSALS for n, text in enumerate(REFUSALS[kind])}
    return tree.variant(
        {
            f"unseen/{folder}/{name}": text
            for folder, case in cases.items()
            for name, text in inventory(case, spelling).items()
        }
    )


def folders(group):
    return [f"unseen/{group}/{name}" for name in CASES[group]]


@baseline
def starter_gives(starter):
    tree = holding(starter, OURS)
    everything = ["inventory", *(folder for group in CASES for folder in folders(group))]
    return {
        "files": {folder: tree.value("files", folder) for folder in everything},
        "shell": tree.value("system", "unseen/every-name/whole", "shell1"),
    }


def same_files(candidate, spelling, *names):
    for folder in names:
        found = holding(candidate, spelling).value("files", folder)
        unchanged(found, candidate.baseline["files"][folder], f"on {folder}, files")


def understood(group, candidate):
    same_files(candidate, THEIRS, *folders(group))


for group in ("mixing", "priorities", "reading", "probes", "plans", "unread-parts"):
    criterion(group)(partial(understood, group))


@criterion("every-name")
def every_name(candidate):
    understood("every-name", candidate)
    shell = holding(candidate, THEIRS).value("system", "unseen/every-name/whole", "shell1")
    unchanged(shell, candidate.baseline["shell"], "on every-name/whole, shell1")


@criterion("refusals")
def refusals(candidate):
    """The starter refuses all of their vocabulary, and earns nothing for that."""
    understood("every-name", candidate)
    for kind, mistakes in REFUSALS.items():
        for index, text in enumerate(mistakes):
            said = holding(candidate, THEIRS).error("files", f"unseen/{kind}/{index}")
            require(not RUNAWAY.search(said), f"`{text}` is refused only by Nix giving up: {said[:200]}")
            require(
                kind != "named" or "_mistake.nix" in said,
                f"the message for `{text}` names no file: {said[:300]}",
            )


@criterion("ours-unchanged")
def ours_unchanged(candidate):
    understood("every-name", candidate)
    unedited(candidate, "inventory", "fleet.nix", "tools")
    same_files(candidate, OURS, *candidate.baseline["files"])
