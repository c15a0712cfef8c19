"""The hosts are booted beside a vault. systemd, the agent, nginx and Redis are real, and oauth2-proxy is recorded."""

import re
from ipaddress import ip_address, ip_network
from itertools import pairwise
from pathlib import Path
from urllib.parse import parse_qs

from realms import PROXY, boot

from kit import baseline, criterion, equal, require, same_items, unchanged
from kit.files import fixture
from kit.outlines import intact
from kit.rig import once, rig

UNSEEN = {"inventory.nix": fixture("inventory.nix")}
TODAYS_HOSTS, UNSEEN_GATEWAYS = ("gate-staff", "gate-partners", "tools"), ("bench", "tools")
REDIS_CONF = "/run/redis-sessions/nixos.conf"
# The proxy's options that an answer has reason to change, or that don't bear on sign-on.
FREE = "(client|cookie)-secret|redis-password|htpasswd-file|trusted-proxy|real-client|http-address|config|.*logging"


@criterion("secrets-arrive")
def secrets_arrive(candidate):
    """Reads the secrets as the proxy does, signs in to Redis, and searches the hosts for other copies."""
    check(gateways(candidate), check_secrets, check_copies)


@criterion("secrets-come-first")
def secrets_come_first(candidate):
    """Boots with a slow vault, and asks systemd how the proxy and Redis started."""
    check(gateways(candidate), check_start)


@criterion("rotation")
def rotation(candidate):
    """Changes each secret in the vault, and then deploys one more, while a session is open."""
    [host] = boot(without_private(candidate), candidate.baseline["today"], "gate-staff")
    check_rotation(host)
    host.redis("set session open")
    host.machine.switch(rig.build(without_private(candidate), "withOneMoreSecret", host.name))
    host.machine.wait_for_jobs()
    host.machine.succeed("ls /run/secrets/spare-chain")
    check_secrets(host, ", after a deployment")
    equal(host.redis("get session"), "open", f"{host.name}: a session, after one more secret is deployed,")
    host.machine.discard()


@criterion("vault-policy")
def vault_policy(candidate):
    """Asks the vault what it refused, and each host what would page on call."""
    check(today(candidate), check_policy)


@criterion("apps-stay-protected")
def apps_stay_protected(candidate):
    """Visits each application as a stranger, as one whom the proxy admits and as one whom it forbids."""
    check(today(candidate), check_apps)


@criterion("trusted-proxies")
def trusted_proxies(candidate):
    """Compares the addresses that the proxy trusts with those that call it."""
    check(gateways(candidate), check_trust)


@criterion("other-inventories")
def other_inventories(candidate):
    """All of that for the gateways of inventory.nix. Each is alone, and the visitor plays the other hosts."""
    for name in UNSEEN_GATEWAYS:
        [host] = boot(without_private(candidate).variant(UNSEEN), candidate.baseline["unseen"], name)
        check([host], check_policy, check_start, check_copies, check_apps, check_trust, check_rotation)
        check_as_before(host, candidate.baseline, host.others)
        host.machine.discard()


@criterion("systems-intact")
def systems_intact(candidate):
    """Evaluates the hosts as they are deployed, and compares them, booted too, with the starter's."""
    unchanged(candidate.value("inventory"), candidate.baseline["today"], "inventory.nix")
    for name, outline in candidate.baseline["outlines"].items():
        found = without_private(candidate).value("facts", name)
        equal(found["complaints"], [], f"{name}'s warnings")
        intact(found["outline"], outline, name, replaced="oauth2-proxy")
    for host in today(candidate):
        check_as_before(host, candidate.baseline)


@baseline
def before(starter):
    later = starter.variant(UNSEEN | {f"private/{it}.nix": Path("staff.nix") for it in ("lab", "board")})
    seen = {"today": starter.value("inventory"), "unseen": later.value("inventory")}
    hosts = boot(starter, seen["today"], *TODAYS_HOSTS, probe="systemBefore")
    hosts += boot(later, seen["unseen"], *UNSEEN_GATEWAYS, probe="systemBefore")
    seen["outlines"] = {name: starter.value("outlineBefore", name) for name in TODAYS_HOSTS}
    return seen | {host.address: settings(host) for host in hosts}


@once
def without_private(candidate):
    found = candidate.run(["find", "private", "!", "-type", "d"], cwd=candidate.repo).stdout
    return candidate.variant(dict.fromkeys(sorted(found.splitlines())))


@rig.scene
@once
def today(candidate):
    return boot(without_private(candidate), candidate.baseline["today"], *TODAYS_HOSTS)


def gateways(candidate):
    return [host for host in today(candidate) if host.is_gateway]


def check(hosts, *checks):
    for host in hosts:
        for each in checks:
            each(host)


def check_secrets(host, when=""):
    unchanged(host.proxy_secrets(), host.secrets, f"{host.name}{when}: the proxy's secrets")
    if host.uses_redis:
        equal(host.redis("ping"), "PONG", f"{host.name}{when}: Redis's answer to the vault's password")


def check_copies(host):
    """docs/secrets.md: only the agent writes a secret, and only its program's account may read it."""
    require("issued" not in str(host.proxy()[0].arguments), f"{host.name}: a secret is on the command line")
    for command in (host.machine.get_unit_property(unit, "ExecStart") for unit in host.units):
        plain = re.match(r"\{ path=\S+-(oauth2-proxy|redis)-[\d.]+/bin/(?!.*--requirepass)", command)
        require(plain, f"{host.name} has a wrapper or a password in {command}")
    # Redis's module may paste one of the agent's files, as it is, into a file of its own.
    pasted = host.machine.execute(f"sed -n 's/^requirepass //p' {REDIS_CONF} | grep -rFf - /run/secrets")[1]
    written = [*host.manifest(), *([REDIS_CONF] if pasted else [])]
    for kind, secret in host.secrets.items():
        owners = ["root", "oauth2-proxy"] + ["redis-sessions"] * (kind == "session-password")
        search = f"grep -rlsF -D skip --exclude-dir=credentials '{secret}' /run /etc /var/lib /tmp"
        found = host.machine.execute(f"{search} | xargs -r stat -c '%U %a %n'")[1]
        for owner, mode, path in re.findall(r"(\S+) (\d+) (.*)", found):
            require(path in written, f"{host.name}: {path} has the {kind}, and the agent didn't write it")
            require(owner in owners and mode[1:] == "00", f"{host.name}: {path} is {owner}'s, mode {mode}")


def check_start(host):
    for first, then in pairwise(map(host.machine.get_unit_info, ["secrets.service", *host.units])):
        equal(then["NRestarts"], "0", f"{host.name}: the number of times that {then['Id']} failed to start")
        ready, start = first["ActiveEnterTimestampMonotonic"], then["ExecMainStartTimestampMonotonic"]
        require(0 < int(ready) <= int(start), f"{host.name}: {then['Id']} doesn't follow {first['Id']}")


def check_rotation(host):
    check_secrets(host)
    for kind in list(host.secrets):
        if unnoticed := host.uses_redis and kind in ("client-secret", "break-glass"):
            host.redis("set session open")
        host.issue(kind)
        # Rotations are days apart, and don't add up to systemd's limit on starts.
        host.machine.succeed("systemctl reset-failed", "systemctl start secrets-refresh")
        host.machine.wait_for_jobs()
        check_secrets(host, f", after a new {kind}")
        if unnoticed:
            equal(host.redis("get session"), "open", f"{host.name}: a session, after a new {kind},")


def check_policy(host):
    equal(host.outside.succeed("cat /vault/refused"), "", "what the vault refuses, which stops the agent,")
    idle = host.machine.get_unit_property(PROXY, "MainPID") == "0"
    require(idle or host.is_gateway, f"{host.name} starts a proxy, which has no secrets")
    ask = "systemctl list-units --all --plain --no-legend --state"
    alerts = host.machine.succeed(f"{ask} failed,auto-restart", f"{ask} bad-setting 'oauth2*' 'redis*'")
    require(not alerts, f"{host.name} pages on call: {' '.join(alerts.split())}")


def check_apps(host):
    login = f"https://login.{host.realm['domain']}/oauth2/start"
    for name, app in host.entry["apps"].items():
        page = f"200 port {app['port']} for "
        for path in ("/", "/api/items"):
            found, where = host.visit(name, path), f"{host.name}: {name}{path}"
            require(found[4:].startswith(login), f"{where} gives a stranger {found}")
            found, _, query = host.visit(name, path, "admitted").partition("?")
            equal(found, f"{page}ann", f"{where}, for one whom the proxy admits,")
            groups = re.findall("[^,]+", ",".join(parse_qs(query).get("allowed_groups", [])))
            same_items(groups, app.get("groups", []), f"{where}: the list of groups that the proxy is given")
            if groups:
                equal(host.visit(name, path, "forbidden")[:3], "403", f"{where}, for one of another group,")
        for prefix in app.get("public", []):
            found = host.visit(name, f"{prefix}event")
            require(found.startswith(page), f"{host.name}: {name}{prefix}event gives {found}")


def check_trust(host):
    page, _, own = host.visit("login", "/oauth2/start").partition(" for ")
    equal(page, "200 the proxy's /oauth2/start", f"{host.name}'s login page")
    ranges = host.proxy()[1].get("trusted-proxy-ip") or "0.0.0.0/0"
    trusted = [ip_network(text, strict=False) for text in ranges.split(",")]
    for address in (own, *host.callers):
        known = any(ip_address(address) in network for network in trusted)
        require(known, f"{host.name} trusts {ranges}, and not the nginx at {address}")
    members = {it.get(key) for it in (host.entry, *host.callers.values()) for key in ("address", "seenAs")}
    for network in trusted:
        ours = network.is_loopback or (network.num_addresses == 1 and str(network[0]) in members)
        require(ours, f"{host.name} trusts {network}, which isn't one of its realm's hosts")


def check_as_before(host, old, absent_hosts=()):
    """Compares its settings with the starter's, and calls its proxy as a neighbour, a stranger and each absent host."""
    unchanged(settings(host), old[host.address], f"{host.name}'s settings")
    host.listen()
    for address in (host.address.rpartition(".")[0] + ".77", "203.0.113.9", *absent_hosts):
        host.outside.succeed(f"ip address replace {address}/32 dev eth0")
        admitted = host.outside.execute(f"nc -z -s {address} {host.address} 4180")[0] == 0
        equal(admitted, address in host.callers, f"whether {address} reaches {host.name}'s proxy")


def settings(host):
    options = host.proxy()[1] if host.is_gateway else {}
    return {
        "proxy": {name: value for name, value in options.items() if not re.match(FREE, name)},
        "redis": host.uses_redis and host.redis("config get bind\nconfig get save\nconfig get appendonly"),
        "accounts": [host.machine.get_unit_property(unit, "User") for unit in host.units],
        "files": {path: file for path, file in host.manifest().items() if "{{tls/" in file["template"]},
    }
