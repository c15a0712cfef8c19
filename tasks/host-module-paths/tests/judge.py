from contextlib import suppress
from pathlib import Path

from kit import Unmet, criterion, equal, require

STARTER = Path(__file__).parent.parent / "starter"
BENCH = {"site": "cellar", "profiles": ["base", "scope"]}
# Hosts, profiles and a site that the agent never saw.
UNSEEN = {
    "inventory.nix": """{
      relay = { site = "ridge"; profiles = [ "mail" "metrics" ]; };
      kiosk = { profiles = [ "web" ]; };
      rover = { profiles = [ ]; };
      "relay.example.org" = { site = "St. John's"; profiles = [ "php8.3" "vpn" "php8.3" ]; };
      twin = { profiles = [ "scripting" ]; };
      gate-2 = { profiles = [ ]; };
      web = { profiles = [ ]; };
      cut = { profiles = [ "back" ]; };
      typo = { profiles = [ "base" "bakcup" ]; };
      lost = { site = "nowhere"; profiles = [ "base" ]; };
    }""",
    "profiles/mail/default.nix": "{ imports = [ ../base.nix ./spam.nix ]; fleet.ports = [ 25 ]; }",
    "profiles/mail/spam.nix": '{ fleet.jobs = [ "train-filter" ]; }',
    "profiles/metrics.nix": "{ imports = [ ./mail ]; fleet.ports = [ 9100 ]; }",
    "profiles/mail/unused.nix": 'throw "nothing imports this file"',
    "profiles/php8.3.nix": "{ lib, ... }: { fleet.ports = lib.singleton 9000; }",
    "profiles/scripting.nix": Path("php8.3.nix"),
    "profiles/vpn.nix": "{ fleet.ports = [ 1194 ]; }",
    "profiles/vpn/server.key": "A key, in a folder that is no module.",
    "sites/ridge/door.key": "Another.",
    "sites/St. John's.nix": '{ fleet.timeZone = "America/St_Johns"; }',
    "sites/ridge.nix": '{ fleet.timeZone = "Asia/Tokyo"; }',
    "hosts/rover/default.nix": "{ fleet.ports = [ 8443 ]; }",
    "hosts/twin": Path("rover"),
    "hosts/relay/default.nix": "{ imports = [ ../../profiles/mail ./ports.nix ]; }",
    "hosts/relay/ports.nix": "{ fleet.ports = [ 587 ]; }",
    "hosts/relay/retired.nix": 'throw "nothing imports this file"',
    "hosts/relay/host.key": "A third.",
    "hosts/relay.example.org/default.nix": "{ fleet.ports = [ 465 ]; }",
}


def check(candidate, host, zone, ports, jobs):
    found = candidate.value("settings", host)
    equal(found["timeZone"], zone, f"{host}'s time zone")
    equal(sorted(found["ports"]), ports, f"{host}'s ports")
    equal(sorted(found["jobs"]), jobs, f"{host}'s jobs")


@criterion("hosts-evaluate")
def hosts_evaluate(candidate):
    check(candidate, "gate", "Europe/Lisbon", [22, 51820], ["rotate-logs"])
    jobs = ["close-books", "renew-certificates", "rotate-logs", "snapshot"]
    check(candidate, "ledger", "Europe/Lisbon", [22, 80, 443], jobs)
    for name in (str(file.relative_to(STARTER)) for file in STARTER.rglob("*.nix")):
        if name.startswith(("inventory", "profiles/", "sites/", "hosts/")):
            require(candidate.value("text", name) == (STARTER / name).read_text(), f"{name} was changed")


@criterion("profile-folders")
def profile_folders(candidate):
    unseen = candidate.variant(UNSEEN)
    check(unseen, "relay", "Asia/Tokyo", [22, 25, 587, 9100], ["rotate-logs", "train-filter"])
    check(unseen, "relay.example.org", "America/St_Johns", [465, 1194, 9000], [])
    check(unseen, "twin", "UTC", [8443, 9000], [])


@criterion("optional-parts")
def optional_parts(candidate):
    unseen = candidate.variant(UNSEEN)
    check(unseen, "kiosk", "UTC", [22, 80, 443], ["renew-certificates", "rotate-logs"])
    check(unseen, "rover", "UTC", [8443], [])
    for host in ("gate-2", "web"):
        check(unseen, host, "UTC", [], [])
    for host in ("cut", "typo", "lost"):
        unseen.error("settings", host)


@criterion("stays-out-of-store")
def stays_out_of_store(candidate):
    for origin in candidate.value("origins", "ledger"):
        require("/store/" not in origin, f"a module is loaded from {origin}")
    # The lab's root, and the message about a missing module, are other chances to copy.
    for tree, *probe in (
        (candidate, "lab", "lab", "bench-1", BENCH),
        (candidate.variant(UNSEEN), "settings", "typo"),
        (candidate.variant(UNSEEN), "settings", "lost"),
    ):
        with suppress(Unmet):
            tree.value(*probe)
    copies = [name for name in candidate.store_paths() if not name.endswith(".drv")]
    require(not copies, f"evaluating copied {copies} into the store")


@criterion("other-roots")
def other_roots(candidate):
    seen = candidate.value("lab", "lab", "bench-1", BENCH)["seen"]
    equal(sorted(seen), ["lab base", "lab bench-1", "lab cellar", "lab scope"], "what the lab's host loads")
    # The annex has profiles alone, and a host that is named like one of ours.
    found = candidate.value("lab", "lab/annex", "gate", {"profiles": ["base"]})
    equal(found, {"seen": ["annex base"], "fleet": None}, "what the annex's host loads")
    candidate.error("lab", "lab", "bench-1", {"profiles": ["web"]})
    candidate.error("lab", "lab", "bench-1", {"site": "harbour", "profiles": []})
