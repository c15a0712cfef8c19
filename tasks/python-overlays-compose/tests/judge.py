from kit import criterion, equal, require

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
        for order in ([theirs, *OURS], [*OURS, theirs]):
            check(candidate, order, added=["daybook", "theirs", "wirefmt"], marked=["certifi", "six"])


@criterion("later-changes-reach")
def later_changes_reach(candidate):
    for theirs in ("wirefmt-extension", "wirefmt-override"):
        check(candidate, [*OURS, theirs], marked=["wirefmt"])


@criterion("environment-runs")
def environment_runs(candidate):
    own, theirs, certifi = str(candidate.build("built")).split()
    for environment in (own, theirs):
        script = "import daybook; print(daybook.entry('rent', 120050))"
        equal(candidate.run([f"{environment}/bin/python3", "-c", script]).ok(), "rent|1200.50\n", "the entry")
    installed = candidate.run(["grep", "-RlF", "Example Org root certificate", certifi]).stdout
    require(installed, "the built certifi lacks the company's certificate")
