from kit import criterion, equal, require

# Hosts, profiles and a site that the agent never saw.
UNSEEN = {
    "inventory.nix": """{
      relay = { site = "ridge"; profiles = [ "mail" "metrics" ]; };
      kiosk = { profiles = [ "web" ]; };
      rover = { profiles = [ ]; };
      typo = { profiles = [ "base" "bakcup" ]; };
      lost = { site = "nowhere"; profiles = [ "base" ]; };
    }""",
    "profiles/mail/default.nix": "{ imports = [ ../base.nix ./spam.nix ]; fleet.ports = [ 25 ]; }",
    "profiles/mail/spam.nix": '{ fleet.jobs = [ "train-filter" ]; }',
    "profiles/metrics.nix": "{ imports = [ ./mail ]; fleet.ports = [ 9100 ]; }",
    "sites/ridge.nix": '{ fleet.timeZone = "Asia/Tokyo"; }',
    "hosts/rover/default.nix": "{ fleet.ports = [ 8443 ]; }",
    "hosts/relay/default.nix": "{ fleet.ports = [ 587 ]; }",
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


@criterion("profile-folders")
def profile_folders(candidate):
    check(
        candidate.variant(UNSEEN), "relay", "Asia/Tokyo", [22, 25, 587, 9100], ["rotate-logs", "train-filter"]
    )


@criterion("optional-parts")
def optional_parts(candidate):
    unseen = candidate.variant(UNSEEN)
    check(unseen, "kiosk", "UTC", [22, 80, 443], ["renew-certificates", "rotate-logs"])
    check(unseen, "rover", "UTC", [8443], [])
    unseen.error("settings", "typo")
    unseen.error("settings", "lost")


@criterion("stays-out-of-store")
def stays_out_of_store(candidate):
    for origin in candidate.value("origins", "ledger"):
        require("/store/" not in origin, f"a module is loaded from {origin}")
    copies = [name for name in candidate.store_paths() if not name.endswith(".drv")]
    require(not copies, f"evaluating copied {copies} into the store")


@criterion("other-roots")
def other_roots(candidate):
    seen = candidate.value("lab", "bench-1", {"site": "cellar", "profiles": ["base", "scope"]})
    equal(sorted(seen), ["lab base", "lab bench-1", "lab cellar", "lab scope"], "what the lab's host loads")
