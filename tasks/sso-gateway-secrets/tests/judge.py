"""The hosts are booted beside a vault. systemd, the agent, nginx and Redis are real, and oauth2-proxy is recorded."""

import json
import re
from ipaddress import ip_address, ip_network

from realms import HERE, PROXY, boot

from kit import baseline, criterion, equal, kept, require, unchanged
from kit.outlines import intact
from kit.rig import once, rig

NO_PRIVATE = {"private/staff.nix": None, "private/partners.nix": None}
UNSEEN = NO_PRIVATE | {"inventory.nix": (HERE / "inventory.nix").read_text()}
# The proxy's options that an answer has reason to change.
FREE = re.compile("(client|cookie)-secret|redis-password|htpasswd|trusted-proxy|http-address|config")
REDIS = "$(pidof redis-server)"


@criterion("secrets-arrive")
def secrets_arrive(candidate):
    """Reads the secrets as the proxy does, signs in to Redis, and searches the hosts for other copies."""
    for host in today(candidate):
        host.machine.fail("grep -RlsE 'dummy-(staff|partners)' /etc/{systemd,nginx,secrets.json} | grep .")
    for host in gateways(candidate):
        check_secrets(host)
        check_copies(host)


@criterion("secrets-come-first")
def secrets_come_first(candidate):
    """Boots with a slow vault, and asks systemd how the proxy and Redis started."""
    for host in gateways(candidate):
        check_start(host)


@criterion("rotation")
def rotation(candidate):
    """Changes each secret in the vault, and then deploys one more, while a session is open."""
    tree = candidate.variant(NO_PRIVATE)
    [host] = hosts(tree, candidate.baseline["today"], "gate-staff")
    check_rotation(host)
    host.redis("set session open")
    host.machine.switch(rig.build(tree, "withOneMoreSecret", host.name))
    host.machine.wait_for_jobs()
    host.machine.succeed("ls /run/secrets/spare-chain")
    check_secrets(host, ", after a deployment")
    equal(host.redis("get session"), "open", f"{host.name}: a session, after one more secret is deployed,")


@criterion("vault-policy")
def vault_policy(candidate):
    """Asks the vault what it refused, and each host what would page on call."""
    for host in today(candidate):
        check_policy(host)


@criterion("apps-stay-protected")
def apps_stay_protected(candidate):
    """Visits each application with no session, and as a member of each group and of none."""
    for host in today(candidate):
        check_apps(host)


@criterion("trusted-proxies")
def trusted_proxies(candidate):
    """Compares the addresses that the proxy trusts with those that call it."""
    for host in gateways(candidate):
        check_trust(host)


@criterion("other-inventories")
def other_inventories(candidate):
    """All of that for the gateways of inventory.nix."""
    for host in hosts(candidate.variant(UNSEEN), candidate.baseline["unseen"], "bench", "tools"):
        for check in (check_policy, check_start, check_copies, check_apps, check_trust, check_firewall):
            check(host)
        check_rotation(host)


@criterion("systems-intact")
def systems_intact(candidate):
    """Evaluates the hosts as they are deployed, and compares them, booted too, with the starter's."""
    tree, old = candidate.variant(NO_PRIVATE), candidate.baseline
    unchanged(tree.value("inventory"), old["today"], "inventory.nix")
    for name, outline in old["outlines"].items():
        found = tree.value("facts", name)
        equal(found["complaints"], [], f"{name}'s warnings")
        intact(found["outline"], outline, name, replaced="oauth2-proxy", free=["packages"])
    for host in today(candidate):
        kept(now := settings(host), old["settings"][host.name], f"{host.name}'s settings")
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
        "outlines": {name: starter.value("outlineBefore", name) for name in systems},
        "settings": {h.name: settings(h, "dummy-staff-session-password") for h in boot(inventory, systems)},
    }


def hosts(tree, inventory, *names):
    return boot(inventory, {name: rig.build(tree, "system", name) for name in names})


@rig.scene
@once
def today(candidate):
    inventory = candidate.baseline["today"]
    return hosts(candidate.variant(NO_PRIVATE), inventory, "gate-staff", "gate-partners", "tools")


def gateways(candidate):
    return [host for host in today(candidate) if host.is_gateway]


def check_secrets(host, when=""):
    unchanged(host.proxy_secrets(), host.secrets, f"{host.name}{when}: the proxy's secrets")
    if host.uses_redis:
        equal(host.redis("ping"), "PONG", f"{host.name}{when}: Redis's answer to the vault's password")


def check_copies(host):
    """docs/secrets.md: only the agent writes a secret, and only its program's account may read it."""
    start, written = host.proxy()[0], host.manifest()
    require("issued" not in str(start.arguments), f"{host.name}: the proxy has a secret on its command line")
    command = host.machine.get_unit_property(PROXY, "ExecStart")
    require(re.match(r"\{ path=\S+/bin/oauth2-proxy ", command), f"{host.name} wraps the proxy: {command}")
    for kind, secret in host.secrets.items():
        redis = int(host.machine.succeed(f"ps -o uid= -p {REDIS}")) if kind == "session-password" else 0
        search = f"grep -rlsF -D skip '{secret}' /run /etc /var/lib /tmp | xargs -r stat -c '%u %n'"
        for uid, path in re.findall(r"(\d+) (.*)", host.machine.execute(search)[1]):
            handed = re.fullmatch(r"/run/credentials/.*|/run/redis[^/]*/nixos.conf", path)
            require(handed or path in written, f"{host.name}: {path} has the {kind}, and isn't the agent's")
            require(int(uid) in (0, start.uid, redis), f"{host.name}: user {uid} can read {path}")


def check_start(host):
    check_secrets(host)
    proxy = host.machine.get_unit_info(PROXY)
    equal(proxy["NRestarts"], "0", f"{host.name}: the number of times that the proxy failed to start")
    if host.uses_redis:
        redis = host.machine.get_unit_info(host.machine.succeed(f"ps -o unit= -p {REDIS}").strip())
        equal(redis["NRestarts"], "0", f"{host.name}: the number of times that Redis failed to start")
        in_turn = int(redis["ActiveEnterTimestampMonotonic"]) <= int(proxy["ExecMainStartTimestampMonotonic"])
        require(in_turn, f"{host.name}: the proxy starts before Redis is ready")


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
    equal(host.vault.succeed("cat /vault/refused"), "", "what the vault refuses, which stops the agent,")
    if not host.is_gateway:
        equal(host.machine.get_unit_property(PROXY, "ActiveState"), "inactive", f"{host.name}'s idle proxy")
    ask = "systemctl list-units --all --plain --no-legend --state"
    alerts = host.machine.succeed(f"{ask} failed,auto-restart", f"{ask} bad-setting 'oauth2*' 'redis*'")
    require(not alerts, f"{host.name} pages on call: {' '.join(alerts.split())}")


def check_apps(host):
    login = f"https://login.{host.realm['domain']}/oauth2/start"
    if host.is_gateway:
        equal(host.visit("login", "/oauth2/start"), (200, "the proxy's /oauth2/start"), f"what {login} gives")
    for name, app in host.entry["apps"].items():
        page, groups = f"port {app['port']} for ", app.get("groups", [])
        for path in ("/", "/api/items"):
            status, place = host.visit(name, path)
            require(place.startswith(login), f"{name}{path} gives a stranger {status}: {place[:200]}")
            for group in groups or ["guests"]:
                found = host.visit(name, path, group)
                equal(found, (200, f"{page}ann@example.org"), f"{name}{path}, for one of {group},")
            if groups:
                equal(host.visit(name, path, "guests")[0], 403, f"{name}{path}, for one of another group,")
        for prefix in app.get("public", []):
            status, text = host.visit(name, prefix + "event")
            require(text.startswith(page), f"{name}{prefix}event gives {status}: {text[:200]}")


def check_trust(host):
    options = host.proxy()[1]
    equal(options.get("reverse-proxy"), ["true"], f"--reverse-proxy on {host.name}")
    ranges = ",".join(options.get("trusted-proxy-ip") or options.get("trusted-proxy-ips") or ["0.0.0.0/0"])
    trusted = [ip_network(text, strict=False) for text in ranges.split(",")]
    host.visit("login", "/oauth2/start")
    others = [other.get("seenAs", other["address"]) for other in host.members if other != host.entry]
    for address in host.machine.succeed("ls /run/callers").split() + others:
        known = any(ip_address(address) in network for network in trusted)
        require(known, f"{host.name} trusts {ranges}, and not the nginx at {address}")
    members = {member.get(field) for member in host.members for field in ("address", "seenAs")}
    for network in trusted:
        ours = network.is_loopback or (network.num_addresses == 1 and str(network[0]) in members)
        require(ours, f"{host.name} trusts {network}, which isn't one of its realm's hosts")


def check_firewall(host):
    """Calls the proxy as a neighbour, a stranger and each host behind NAT. The other hosts call it themselves."""
    host.listen()
    behind_nat = [other["seenAs"] for other in host.members if other != host.entry and "seenAs" in other]
    for address in [host.address.rpartition(".")[0] + ".77", "203.0.113.9", *behind_nat]:
        host.visitor.succeed(f"ip address replace {address}/32 dev eth0")
        admitted = host.visitor.execute(f"nc -z -s {address} {host.address} 4180")[0] == 0
        equal(admitted, address in behind_nat, f"whether {address} reaches {host.name}'s proxy")


def settings(host, password=None):
    options = host.proxy()[1] if host.is_gateway else {}
    stored = host.redis("--json config get bind save appendonly", password) if host.uses_redis else "{}"
    require(stored.startswith("{"), f"{host.name}: Redis says {stored}")
    return {
        "proxy": {name: values for name, values in options.items() if not FREE.match(name)},
        "redis": json.loads(stored),
        "files": {path: file for path, file in host.manifest().items() if "{{tls/" in file["template"]},
    }
