"""The hosts are booted beside a vault. systemd, the agent, nginx and Redis are real, and oauth2-proxy is recorded."""

import json
import re
from ipaddress import ip_address, ip_network
from itertools import product

from realms import HERE, PROXY, boot

from kit import baseline, criterion, equal, kept, require, unchanged
from kit.rig import once, rig

NO_PRIVATE = {"private/staff.nix": None, "private/partners.nix": None}
UNSEEN = NO_PRIVATE | {"inventory.nix": (HERE / "inventory.nix").read_text()}
GATEWAYS = ("gate-staff", "gate-partners")
# The options that an answer has reason to change.
FREE = (
    "client-secret",
    "cookie-secret",
    "redis-password",
    "htpasswd",
    "trusted-proxy",
    "http-address",
    "config",
)


@criterion("secrets-arrive")
def secrets_arrive(candidate):
    """Reads the secrets as the proxy does, signs in to Redis, and searches the hosts for other copies."""
    each(today(candidate), check_secrets, check_copies)


@criterion("secrets-come-first")
def secrets_come_first(candidate):
    """Boots with a slow vault, and asks systemd how the proxy and Redis started."""
    each(today(candidate), check_start)


@criterion("rotation")
def rotation(candidate):
    """Deploys one more secret, and then changes each in the vault, while a session is open."""
    tree = candidate.variant(NO_PRIVATE)
    staff, partners = hosts(tree, candidate.baseline["today"], *GATEWAYS)
    check_rotation(staff)
    check_rotation(partners)
    staff.redis("set session open")
    staff.machine.switch(rig.build(tree, "withOneMoreSecret", staff.name))
    staff.machine.wait_for_jobs()
    equal(staff.redis("get session"), "open", f"{staff.name}: a session, after one more secret is deployed,")


@criterion("vault-policy")
def vault_policy(candidate):
    """Asks the vault what it refused, and each host what would page on call."""
    each(today(candidate), check_policy)


@criterion("apps-stay-protected")
def apps_stay_protected(candidate):
    """Visits each application with no session, and as a member of each group and of none."""
    each(today(candidate), check_apps)


@criterion("trusted-proxies")
def trusted_proxies(candidate):
    """Compares the addresses that the proxy trusts with those that call it."""
    each(today(candidate), check_trust)


@criterion("other-inventories")
def other_inventories(candidate):
    """All of that for the gateways of inventory.nix."""
    gateways = hosts(candidate.variant(UNSEEN), candidate.baseline["unseen"], "bench", "tools")
    each(gateways, check_secrets, check_copies, check_start, check_policy, check_apps, check_trust)
    each(gateways, check_firewall, check_rotation)


@criterion("systems-intact")
def intact(candidate):
    """Evaluates the hosts as they are deployed, and compares them, booted too, with the starter's."""
    tree = candidate.variant(NO_PRIVATE)
    for name, old in candidate.baseline["outlines"].items():
        equal(tree.value("complaints", name), [], f"{name}'s failed assertions and warnings")
        tree.value("complete", name)
        found = tree.value("outline", name)
        for key in ("tcpPorts", "udpPorts", "firewall", "stateVersion"):
            unchanged(found[key], old[key], f"{name}'s {key}")
        for key in ("users", "units", "fileSystems"):
            kept(
                found[key], {k: v for k, v in old[key].items() if "oauth2-proxy" not in k}, f"{name}'s {key}"
            )
    for host in today(candidate):
        now = settings(host)
        kept(now, candidate.baseline["settings"][host.name], f"{host.name}'s settings")
        skips = [name for name in now["proxy"] if name.startswith(("skip-auth", "trusted-ip"))]
        equal(skips, [], f"the options that let {host.name}'s callers skip the login")
        check_firewall(host)


@baseline
def before(starter):
    inventory = starter.value("inventory")
    systems = {name: rig.build(starter, "systemBefore", name) for name in inventory["hosts"]}
    return {
        "today": inventory,
        "unseen": starter.variant(UNSEEN).value("inventory"),
        "outlines": {name: starter.value("outline", name) for name in systems},
        "settings": {h.name: settings(h, "dummy-staff-session-password") for h in boot(inventory, systems)},
    }


def hosts(tree, inventory, *names):
    return boot(inventory, {name: rig.build(tree, "system", name) for name in names})


@rig.scene
@once
def today(candidate):
    return hosts(candidate.variant(NO_PRIVATE), candidate.baseline["today"], *GATEWAYS, "tools")


def each(booted, *checks):
    for check, host in product(checks, booted):
        check(host)


def check_secrets(host):
    if host.is_gateway:
        unchanged(host.proxy_secrets(), host.secrets, f"{host.name}: the proxy's secrets")
    if host.uses_redis:
        equal(host.redis("ping"), "PONG", f"{host.name}: Redis's answer to the vault's password")


def check_copies(host):
    """docs/secrets.md: only the agent writes a secret, and only its program's account may read it."""
    host.machine.fail(
        "grep -RlsE 'dummy-(staff|partners)' /etc/systemd/system /etc/nginx /etc/secrets.json | grep ."
    )
    if not host.is_gateway:
        return
    start, written = host.proxy(), [file["path"] for file in host.manifest()]
    require("issued" not in str(start.arguments), f"{host.name}: the proxy has a secret on its command line")
    command = host.machine.get_unit_property(PROXY, "ExecStart")
    require(
        re.match(r"\{ path=\S+/bin/oauth2-proxy ", command), f"{host.name} wraps the proxy: {command[:200]}"
    )
    for kind, secret in host.secrets.items():
        owners = {0, start.uid}
        if kind == "session-password":
            owners.add(int(host.machine.succeed("ps -o uid= -p $(pidof redis-server)")))
        search = f"grep -rlsF -D skip '{secret}' /run /etc /var/lib /tmp | xargs -r stat -c '%u %n'"
        for uid, path in (line.split(" ", 1) for line in host.machine.execute(search)[1].splitlines()):
            handed = re.fullmatch(r"/run/credentials/.*|/run/redis[^/]*/nixos.conf", path)
            require(handed or path in written, f"{host.name}: {path} has the {kind}, and isn't the agent's")
            require(int(uid) in owners, f"{host.name}: the user {uid} can read the {kind} in {path}")


def check_start(host):
    if not host.is_gateway:
        return
    check_secrets(host)
    proxy = host.machine.get_unit_info(PROXY)
    equal(proxy["NRestarts"], "0", f"{host.name}: the number of times that the proxy failed to start")
    if host.uses_redis:
        redis = host.machine.get_unit_info(host.redis_unit())
        equal(redis["NRestarts"], "0", f"{host.name}: the number of times that Redis failed to start")
        in_turn = int(redis["ActiveEnterTimestampMonotonic"]) <= int(proxy["ExecMainStartTimestampMonotonic"])
        require(in_turn, f"{host.name}: the proxy starts before Redis is ready")


def check_rotation(host):
    check_secrets(host)
    for kind in list(host.secrets):
        if host.uses_redis:
            host.redis("set session open")
        host.issue(kind)
        # Rotations are days apart, and don't add up to systemd's limit on starts.
        host.machine.succeed("systemctl reset-failed", "systemctl start secrets-refresh")
        host.machine.wait_for_jobs()
        unchanged(host.proxy_secrets(), host.secrets, f"{host.name}, after a new {kind}: the proxy's secrets")
        if host.uses_redis:
            check_secrets(host)
        if host.uses_redis and kind in ("client-secret", "break-glass"):
            equal(host.redis("get session"), "open", f"{host.name}: a session, after a new {kind},")


def check_policy(host):
    refused = host.vault.execute(f"cat /vault/{host.entry['address']}.refused")[1]
    require(not refused, f"the vault refuses {refused} to {host.name}, which then gets no secret at all")
    if not host.is_gateway:
        state = host.machine.get_unit_property(PROXY, "ActiveState")
        require(state == "inactive", f"{host.name} has a proxy with no secrets, which is {state}")
    ask = "systemctl list-units --all --plain --no-legend --state"
    alerts = host.machine.succeed(f"{ask} failed,auto-restart", f"{ask} bad-setting 'oauth2*' 'redis*'")
    require(not alerts, f"{host.name} pages on call: {' '.join(alerts.split())}")


def check_apps(host):
    login = f"https://login.{host.realm['domain']}/oauth2/start"
    for name, app in host.entry["apps"].items():
        page, groups = f"port {app['port']} for ", app.get("groups", [])
        for path in ("/", "/api/items"):
            status, place = host.visit(name, path)
            require(
                place.startswith(login), f"{host.name}: {name}{path} gives a stranger {status}: {place[:200]}"
            )
            for group in [*groups, "guests"]:
                found, what = host.visit(name, path, group), f"{host.name}: {name}{path}, for one of {group},"
                if groups and group not in groups:
                    equal(found[0], 403, what)
                else:
                    equal(found, (200, page + "ann@example.org"), what)
        for prefix in app.get("public", []):
            status, text = host.visit(name, prefix + "event")
            require(text.startswith(page), f"{host.name}: {name}{prefix}event gives {status}: {text[:200]}")
    if host.is_gateway:
        equal(
            host.visit("login", "/oauth2/start"),
            (200, "the proxy's /oauth2/start"),
            f"{host.name}'s login page",
        )


def check_trust(host):
    if not host.is_gateway:
        return
    options = host.options()
    equal(options.get("reverse-proxy"), ["true"], f"--reverse-proxy on {host.name}")
    ranges = ",".join(options.get("trusted-proxy-ip") or options.get("trusted-proxy-ips") or ["0.0.0.0/0"])
    trusted = [ip_network(text, strict=False) for text in ranges.split(",")]
    host.visit("login", "/oauth2/start")
    for address in host.machine.succeed("ls /run/callers").split() + host.callers:
        known = any(ip_address(address) in network for network in trusted)
        require(known, f"{host.name} trusts {ranges}, and not the nginx at {address}")
    members = {entry.get(field) for entry in host.members for field in ("address", "seenAs")}
    for network in trusted:
        ours = network.is_loopback or (network.num_addresses == 1 and str(network[0]) in members)
        require(ours, f"{host.name} trusts {network}, which isn't one of its realm's hosts")


def check_firewall(host):
    """A caller that is booted has tried this already, and its address is taken."""
    neighbour = host.entry["address"].rpartition(".")[0] + ".77"
    behind_nat = [entry["seenAs"] for entry in host.members if entry.get("seenAs") in host.callers]
    for address in [neighbour, "203.0.113.9", *behind_nat]:
        equal(host.admits(address), address in behind_nat, f"whether {address} reaches {host.name}'s proxy")


def settings(host, password=None):
    options = host.options() if host.is_gateway else {}
    stored = host.redis("--json config get bind save appendonly", password) if host.uses_redis else "{}"
    require(stored.startswith("{"), f"{host.name}: Redis says {stored}")
    return {
        "proxy": {name: values for name, values in options.items() if not name.startswith(FREE)},
        "redis": json.loads(stored),
        "files": {file["path"]: file for file in host.manifest() if "{{tls/" in file["template"]},
    }
