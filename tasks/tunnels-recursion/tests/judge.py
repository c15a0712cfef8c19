from kit import criterion, equal, require

SITE = {"sites/delta.nix": '{ time.timeZone = "Africa/Cairo"; }'}


def hosts(candidate):
    return candidate.variant(SITE)


def has_tunnel(host, name, port, to):
    name = f"tunnel-{name}"
    require(name in host["units"], f"there is no unit {name}")
    unit = host["units"][name]
    words = [word.strip("'\"") for word in unit["command"].split()]
    require(words[0].endswith("/bin/socat"), f"{name} runs {words[0]}")
    equal(words[1:], [f"TCP-LISTEN:{port},fork", f"TCP:{to}"], f"{name}'s arguments")
    equal([unit["user"], unit["wantedBy"]], [name, ["multi-user.target"]], f"{name}'s user and target")
    equal(host["users"].get(name), {"group": name, "isSystemUser": True}, f"the user {name}")
    require(name in host["groups"], f"there is no group {name}")


@criterion("host-evaluates")
def host_evaluates(candidate):
    edge = hosts(candidate).value("edge")
    has_tunnel(edge, "billing", 5433, "billing.example.org:5432")
    equal(edge["ports"], [5433], "edge's open ports")
    equal(edge["site"], ["Europe/Lisbon", ["10.1.0.53"], "edge.harbour.example.org"], "edge's site settings")


@criterion("any-tunnels")
def any_tunnels(candidate):
    branch = hosts(candidate).value("branch")
    has_tunnel(branch, "mail", 2526, "mail.test:25")
    has_tunnel(branch, "ldap", 3890, f"ldap.{branch['site'][2].partition('.')[2]}:389")
    equal([port for port in branch["ports"] if port != 7001], [2526], "the open ports")


@criterion("disabled-leaves-nothing")
def disabled_leaves_nothing(candidate):
    branch = hosts(candidate).value("branch")
    for kind in ("units", "users", "groups"):
        require("tunnel-retired" not in branch[kind], f"a disabled tunnel is among the {kind}")
    require(7001 not in branch["ports"], "a disabled tunnel's port is open")


@criterion("metrics-follow-option")
def metrics_follow_option(candidate):
    for name, wanted in (("edge", False), ("branch", True), ("metricsOnly", True)):
        host = hosts(candidate).value(name)
        equal("tunnel-metrics" in host["units"], wanted, f"whether {name} runs the exporter")
        equal(host["meshPorts"], [9310] * wanted, f"{name}'s ports on wg0")
    equal(host["units"]["tunnel-metrics"]["wantedBy"], ["multi-user.target"], "the exporter's target")


@criterion("any-site")
def any_site(candidate):
    found = hosts(candidate).value("branch")["site"]
    equal(found, ["Africa/Cairo", [], "desk-delta.delta.example.org"], "the settings at a new site")
