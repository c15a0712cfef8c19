from pathlib import Path

from kit import criterion, equal, require

CERTIFICATE = Path(__file__).parent.parent / "starter/company-root.txt"
OURS = ["platform", "finance"]


def check(candidate, order, added=("daybook", "wirefmt"), marked=()):
    wanted = {"added": added, "certificate": True, "marked": marked, "oneWirefmt": True}
    # In nixpkgs itself, overriding python3 doesn't reach python3Packages.
    overrides = any(name.endswith("override") for name in order)
    routes = ["python3.pkgs"] if overrides else ["python3.pkgs", "python3Packages"]
    seen = candidate.value("seen", order, [*routes, "withPackagesAgrees"])
    for route in routes:
        equal(seen[route], wanted, f"under {order}, {route}")
    require(
        seen["withPackagesAgrees"], f"under {order}, withPackages offers other packages than python3.pkgs"
    )


@criterion("both-hold")
def both_hold(candidate):
    check(candidate, OURS)


@criterion("either-order")
def either_order(candidate):
    check(candidate, OURS[::-1])
    check(candidate, ["platform"], added=["wirefmt"])


@criterion("beside-others")
def beside_others(candidate):
    for theirs in ("extension", "override"):
        for order in ([theirs, *OURS], [*OURS, theirs], ["finance", theirs, "platform"]):
            check(candidate, order, added=["daybook", "theirs", "wirefmt"], marked=["certifi", "six"])
    check(candidate, ["pinning-extension", *OURS], marked=["certifi"])


@criterion("later-changes-reach")
def later_changes_reach(candidate):
    for order in ([*OURS, "changing-extension"], [*OURS[::-1], "changing-override"]):
        check(candidate, order, marked=["daybook", "wirefmt"])
    check(candidate, ["platform", "wirefmt-extension", "finance"], marked=["wirefmt"])


@criterion("environment-runs")
def environment_runs(candidate):
    own, theirs, certifi = str(candidate.build("built")).split()
    for environment in (own, theirs):
        script = "import daybook; print(daybook.entry('rent', 120050))"
        equal(candidate.run([f"{environment}/bin/python3", "-c", script]).ok(), "rent|1200.50\n", "the entry")
    found = candidate.run(["cat", f"{certifi}/pinned", f"{certifi}/share/company-root.txt"]).ok()
    equal(found, CERTIFICATE.read_text(), "the certificate in the built certifi")
