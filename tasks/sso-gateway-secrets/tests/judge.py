"""The agent's manifest is rendered from an imagined vault, and each program's view of the files is worked out."""

import json
import re
import shlex
from functools import cache
from ipaddress import ip_network
from urllib.parse import parse_qsl, urlsplit

from kit import baseline, criterion, equal, kept, nginx, require, unchanged
from kit.nginx import Request, named, within
from kit.systemd import Unit, command_words


def realm(name, gateway, sessions, **more):
    return {
        "gateway": gateway,
        "domain": f"{name}.example.org",
        "issuer": f"https://id.example.org/realms/{name}",
        "clientID": f"{name}-gateway",
        "sessions": sessions,
    } | more


def machine(address, realm, apps, **more):
    return {"address": address, "stateVersion": "25.11", "realm": realm, "apps": apps} | more


TODAY = {
    "realms": {
        "staff": realm("corp", "gate-staff", "redis", breakGlass=True),
        "partners": realm("partners", "gate-partners", "cookie"),
    },
    "hosts": {
        "gate-staff": machine("10.20.0.10", "staff", {"wiki": {"port": 3000}}),
        "tools": machine(
            "10.20.0.31",
            "staff",
            {
                "payroll": {"port": 8100, "groups": ["finance"]},
                "builds": {"port": 8200, "public": ["/hooks/"]},
            },
        ),
        "gate-partners": machine("10.40.0.10", "partners", {"orders": {"port": 8300}}),
    },
}
UNSEEN = {
    "realms": {
        "lab": realm("lab", "bench", "cookie", breakGlass=True),
        "board": realm("board", "tools", "redis", breakGlass=False),
    },
    "hosts": {
        "bench": machine("10.50.0.4", "lab", {"notes": {"port": 4000}}, seenAs="198.51.100.4"),
        "gate-field": machine(
            "192.168.7.2",
            "lab",
            {"samples": {"port": 4100, "groups": ["field", "lab leads"], "public": ["/status/"]}},
            seenAs="198.51.100.77",
        ),
        "tools": machine("10.60.0.9", "board", {"minutes": {"port": 4200}}),
    },
}
PROXY, AGENT = "oauth2-proxy.service", "secrets.service"
PLACEHOLDER = re.compile(r"\{\{([\w/-]+)\}\}")
SECRET_FLAGS = ("client-secret", "cookie-secret", "redis-password", "htpasswd")


def vault(key):
    token = re.sub(r"\W", "", key)
    if key.endswith("session-password"):
        return f"heron {token} lantern"
    return f"oncall:{{SHA}}{token}=" if key.endswith("break-glass") else token


def unit_name(name):
    return name if "." in name else name + ".service"


def assignments(text):
    """NAME=value lines, as an environment file or a flat TOML file has them."""
    pairs = re.findall(r"^[ \t]*(\w+)[ \t]*=[ \t]*(.*?)[ \t]*$", text, re.M)
    return {name: re.sub(r"""^(["'])(.*)\1$""", r"\2", value) for name, value in pairs}


class Host:
    def __init__(self, facts, name, inventory):
        self.facts, self.name, self.inventory = facts, name, inventory
        self.entry = inventory["hosts"][name]
        self.realm = inventory["realms"][self.entry["realm"]]
        self.is_gateway = self.realm["gateway"] == name
        self.uses_redis = self.is_gateway and self.realm["sessions"] == "redis"
        self.files = {file["path"]: file for file in json.loads(facts["manifest"])}
        self.units = {unit: Unit(entry["text"]) for unit, entry in facts["units"].items()}
        self.http = named(nginx.parse(facts["nginx"]), "http")[0][2]

    def key(self, kind):
        return f"sso/{self.entry['realm']}/{kind}"

    def kinds(self):
        """The sign-on secrets that this host may read."""
        kinds = ["client-secret", "cookie-secret"] + ["session-password"] * self.uses_redis
        return kinds + ["break-glass"] * self.realm.get("breakGlass", False) if self.is_gateway else []

    def starts(self, unit):
        return unit in self.units and (
            self.facts["units"][unit]["wanted"]
            or any(
                unit in other.words("Unit", "Wants") + other.words("Unit", "Requires")
                for name, other in self.units.items()
                if self.facts["units"][name]["wanted"]
            )
        )

    def follows(self, unit, first, seen=()):
        earlier = set(self.units[unit].words("Unit", "After")) | {
            name for name, other in self.units.items() if unit in other.words("Unit", "Before")
        }
        return first in earlier or any(
            self.follows(name, first, (*seen, unit))
            for name in earlier
            if self.starts(name) and name not in seen
        )

    def restarted_by(self, files):
        return self.with_dependents({unit_name(name) for file in files for name in file["restart"]})

    def restarted_by_a_new_manifest(self):
        return self.with_dependents(
            {
                name
                for name in self.facts["watchManifest"]
                if name in self.units
                and self.units[name].last("Service", "X-RestartIfChanged") != "false"
                and self.units[name].last("Service", "X-ReloadIfChanged") != "true"
            }
        )

    def with_dependents(self, found):
        for _ in self.units:
            found |= {
                name
                for name, unit in self.units.items()
                if any(
                    found & set(unit.words("Unit", tie))
                    for tie in ("Requires", "Requisite", "PartOf", "BindsTo")
                )
            }
        return found

    def credentials(self, unit):
        return dict(line.split(":", 1) for line in self.units[unit].all("Service", "LoadCredential"))

    def read(self, unit, path, as_root=False):
        """The text that a unit finds at a path, and the manifest's entry behind it."""
        user = self.units[unit].last("Service", "User")
        if match := re.fullmatch(rf"(?:<%d>|<\$CREDENTIALS_DIRECTORY>|/run/credentials/{unit})/(.+)", path):
            path, as_root = self.credentials(unit).get(match[1], path), True
        require(path in self.files, f"{self.name}: {unit} reads {path}, which the agent doesn't write")
        file = self.files[path]
        require(as_root or file["owner"] == user, f"{self.name}: {user} can't read {path}")
        return PLACEHOLDER.sub(lambda match: vault(match[1]), file["template"]), file

    def flags(self):
        require(PROXY in self.units, f"{self.name} has no {PROXY}")
        found = {}
        for word in command_words(self.units[PROXY].last("Service", "ExecStart"))[1:]:
            name, _, value = word.removeprefix("--").partition("=")
            found.setdefault(name, []).append(value)
        return found

    def proxy_secrets(self):
        """Each secret's value as oauth2-proxy has it, and the files that it keeps a copy of it from."""
        unit, flags, options = self.units[PROXY], self.flags(), {}
        for path in self.credentials(PROXY).values():
            self.read(PROXY, path, as_root=True)
        for path in flags.get("config", []):
            text, file = self.read(PROXY, path)
            options |= {name: (value, [file]) for name, value in assignments(text).items()}
        variables = {name: (value, []) for name, value in unit.environment().items()}
        for path in unit.all("Service", "EnvironmentFile"):
            if not path.startswith("-") or path[1:] in self.files:
                text, file = self.read(PROXY, path.removeprefix("-"), as_root=True)
                variables |= {name: (value, [file]) for name, value in assignments(text).items()}
        options |= {name[13:].lower(): v for name, v in variables.items() if name.startswith("OAUTH2_PROXY_")}
        options |= {name.replace("-", "_"): (values[-1], []) for name, values in flags.items()}

        found = {}
        for kind in ("client-secret", "cookie-secret"):
            option = kind.replace("-", "_")
            if option in options:
                found[kind] = options[option]
            elif option + "_file" in options:
                text, file = self.read(PROXY, options[option + "_file"][0])
                found[kind] = text, [file]
        if "redis_password" in options:
            found["session-password"] = options["redis_password"]
        if "htpasswd_file" in options:
            path = options["htpasswd_file"][0]
            text, file = self.read(PROXY, path)
            # The proxy watches this file, but a credential is a copy that never changes.
            found["break-glass"] = text.strip(), [] if path in self.files else [file]
        return found

    def redis(self):
        equal(len(self.facts["redis"]), 1, f"the number of Redis servers on {self.name}")
        return self.facts["redis"][0]

    def redis_password(self):
        """The arguments of the last requirepass line, and the file behind it."""
        server, lines = self.redis(), []
        require(not server["literal"], f"{self.name}'s Redis has a password in the store")
        for path in server["include"]:
            text, file = self.read(server["unit"], path)
            lines += [(line, file) for line in text.splitlines()]
        if server["requirePassFile"]:
            text, file = self.read(server["unit"], server["requirePassFile"], as_root=True)
            lines.append(("requirepass " + text, file))
        found = [(shlex.split(line)[1:], file) for line, file in lines if line.split()[:1] == ["requirepass"]]
        require(found, f"{self.name}'s Redis has no password")
        return found[-1]

    def consumers(self):
        return [PROXY] * self.is_gateway + ([self.redis()["unit"]] if self.uses_redis else [])

    def request(self, name, url):
        return Request(self.http, f"{name}.{self.realm['domain']}", url, "203.0.113.9")

    def upstream(self, request):
        target = urlsplit(request.expand(request.own("proxy_pass") or ""))
        for _, words, block in named(self.http, "upstream"):
            if words[0] == target.netloc:
                return target._replace(netloc=named(block, "server")[0][1][0])
        return target

    def gateway_addresses(self):
        """Where this host's nginx can reach the realm's proxy."""
        if not self.is_gateway:
            return [self.inventory["hosts"][self.realm["gateway"]]["address"] + ":4180"]
        listens = self.flags()["http-address"][-1].removeprefix("http://")
        own = [f"{address}:4180" for address in (self.entry["address"], "127.0.0.1")]
        return [address for address in own if listens in (address, "0.0.0.0:4180", ":4180")]


def tree(candidate, inventory):
    files = {"private/staff.nix": None, "private/partners.nix": None}
    if inventory is UNSEEN:
        files["inventory.nix"] = f"builtins.fromJSON ''{json.dumps(inventory)}''"
    return candidate.variant(files)


@cache
def hosts(candidate, unseen=False):
    inventory = UNSEEN if unseen else TODAY
    source = tree(candidate, inventory)
    return [Host(source.value("facts", name), name, inventory) for name in inventory["hosts"]]


def check_secrets(host):
    require("dummy-" not in json.dumps(host.facts), f"{host.name} still has an old secret in the store")
    if not host.is_gateway:
        return
    require(PROXY in host.units, f"{host.name} has no {PROXY}")
    found = {kind: value for kind, (value, _) in host.proxy_secrets().items()}
    equal(
        found, {kind: vault(host.key(kind)) for kind in host.kinds()}, f"the secrets of {host.name}'s proxy"
    )
    owners = {"root", host.units[PROXY].last("Service", "User")}
    stores = set()
    if host.uses_redis:
        wanted = [vault(host.key("session-password"))]
        equal(host.redis_password()[0], wanted, f"the arguments of requirepass on {host.name}")
        stores = {host.units[host.redis()["unit"]].last("Service", "User")}
    for path, file in host.files.items():
        keys = {key for key in PLACEHOLDER.findall(file["template"]) if key.startswith("sso/")}
        allowed = owners | stores if keys == {host.key("session-password")} else owners
        require(not keys or file["owner"] in allowed, f"{host.name}: {file['owner']} can read {path}")


def check_order(host):
    for unit in host.consumers():
        require(host.starts(unit), f"{host.name} doesn't start {unit}")
        require(host.follows(unit, AGENT), f"{host.name}: {unit} can start before its secrets exist")
        require(not host.follows(AGENT, unit), f"{host.name}: {unit} and {AGENT} wait for each other")
    if host.uses_redis:
        require(host.follows(PROXY, host.redis()["unit"]), f"{host.name}: the proxy can start before Redis")


def check_rotation(host):
    if not host.is_gateway:
        return
    copies = [(PROXY, kind) for kind, (_, files) in host.proxy_secrets().items() if files]
    if host.uses_redis:
        copies.append((host.redis()["unit"], "session-password"))

    def restarted(kind):
        return host.restarted_by(file for file in host.files.values() if host.key(kind) in file["template"])

    for unit, kind in copies:
        require(unit in restarted(kind), f"{host.name}: {unit} keeps the old {kind} after a rotation")
    for kind in ("client-secret", "break-glass") if host.uses_redis else ():
        require(host.redis()["unit"] not in restarted(kind), f"{host.name}: a new {kind} ends every session")
    if host.uses_redis:
        stopped = host.restarted_by_a_new_manifest()
        require(
            host.redis()["unit"] not in stopped, f"{host.name}: deploying one more secret ends every session"
        )


def check_policy(host):
    readable = {"tls/chain", "tls/key", *map(host.key, host.kinds())}
    for file in host.files.values():
        for key in PLACEHOLDER.findall(file["template"]):
            require(key in readable, f"the vault refuses {key} to {host.name}, so it gets no secret at all")
    require(host.is_gateway or not host.starts(PROXY), f"{host.name} starts a proxy that has no secrets")
    for name, unit in host.units.items():
        if name.endswith(".service") and host.starts(name):
            require(unit.all("Service", "ExecStart"), f"{host.name} starts {name}, which has nothing to run")


def check_apps(host):
    login = f"https://login.{host.realm['domain']}/oauth2/start"
    for name, app in host.entry["apps"].items():
        public = [prefix + "event" for prefix in app.get("public", [])]
        for url in ("/", "/api/items", *public):
            request, where = host.request(name, url), f"{name}{url} on {host.name}"
            equal(host.upstream(request).netloc, f"127.0.0.1:{app['port']}", f"what serves {where}")
            check = request.setting("auth_request", "off")
            equal(check != "off", url not in public, f"whether {where} needs a login")
            if url in public:
                continue
            asked = host.upstream(host.request(name, check))
            require(asked.netloc in host.gateway_addresses(), f"{where} asks {asked.netloc}, not the gateway")
            equal(asked.path or check, "/oauth2/auth", f"what {where} asks for")
            groups = dict(parse_qsl(asked.query)).get("allowed_groups", "").split(",")
            equal(sorted(filter(None, groups)), app.get("groups", []), f"the groups of {where}")
            headers = [words[0].lower() for _, words, _ in request.inherited("proxy_set_header")]
            require("x-email" in headers, f"{where} isn't told who is calling")
            pages = [words[-1] for _, words, _ in request.inherited("error_page") if "401" in words]
            pages += [
                words[-1]
                for _, location, block in named(request.blocks[1], "location")
                if location[0] in pages
                for _, words, _ in named(block, "return")
            ]
            require(any(page.startswith(login) for page in pages), f"{where} doesn't lead to the login page")
    if host.is_gateway:
        target = host.upstream(host.request("login", "/oauth2/start")).netloc
        require(target in host.gateway_addresses(), f"{host.name} has no login page")


def check_trust(host):
    if not host.is_gateway:
        return
    flags = host.flags()
    equal(flags.get("reverse-proxy"), ["true"], f"--reverse-proxy on {host.name}")
    ranges = [part for value in flags.get("trusted-proxy-ip", ["0.0.0.0/0"]) for part in value.split(",")]
    members = {n: h for n, h in host.inventory["hosts"].items() if h["realm"] == host.entry["realm"]}
    needed = [other.get("seenAs", other["address"]) for name, other in members.items() if name != host.name]
    needed.append(host.upstream(host.request("login", "/oauth2/start")).hostname)
    for address in needed:
        require(any(within(address, r) for r in ranges), f"{host.name} doesn't trust the nginx at {address}")
    known = {other[field] for other in members.values() for field in ("address", "seenAs") if field in other}
    for network in (ip_network(text, strict=False) for text in ranges):
        ours = network.is_loopback or (network.num_addresses == 1 and str(network[0]) in known)
        require(ours, f"{host.name} trusts {network}, which isn't one of its realm's hosts")


CHECKS = {
    "secrets-arrive": check_secrets,
    "secrets-come-first": check_order,
    "rotation": check_rotation,
    "vault-policy": check_policy,
    "apps-stay-protected": check_apps,
    "trusted-proxies": check_trust,
}


def on_every_host(check):
    def judge(candidate):
        for host in hosts(candidate):
            check(host)

    return judge


for identifier, function in CHECKS.items():
    criterion(identifier)(on_every_host(function))


@criterion("other-inventories")
def other_inventories(candidate):
    for host in hosts(candidate, unseen=True):
        for check in CHECKS.values():
            check(host)


def settings(host):
    flags = host.flags() if host.is_gateway else {}
    return {
        "flags": {
            name: values
            for name, values in flags.items()
            if not name.startswith((*SECRET_FLAGS, "trusted-proxy-ip", "http-address", "config"))
        },
        "redis": [{k: s[k] for k in ("port", "bind", "save", "appendOnly")} for s in host.facts["redis"]],
        "callers": sorted(re.findall(r"\d+(?:[./]\d+)*", host.facts["inputRules"])),
        "tls": {path: file for path, file in host.files.items() if "{{tls/" in file["template"]},
    }


@baseline
def before(starter):
    return {
        name: {
            "outline": starter.value("outline", name),
            "settings": settings(Host(starter.value("facts", name), name, TODAY)),
        }
        for name in TODAY["hosts"]
    }


@criterion("systems-intact")
def intact(candidate):
    source = tree(candidate, TODAY)
    for host in hosts(candidate):
        name, old = host.name, candidate.baseline[host.name]
        now = settings(host)
        kept(now.pop("flags"), old["settings"]["flags"], f"the flags of {name}'s proxy")
        unchanged(now, {key: old["settings"][key] for key in now}, f"{name}'s settings")
        if host.is_gateway:
            skips = [flag for flag in host.flags() if flag.startswith(("skip-auth", "trusted-ip"))]
            equal(skips, [], f"the flags that let {name}'s callers skip the login")
        if host.is_gateway and old["settings"]["callers"]:
            own = host.entry["address"] + ":4180"
            require(own in host.gateway_addresses(), f"{name}'s proxy doesn't listen on {own}")
        equal(source.value("complaints", name), [], f"{name}'s failed assertions and warnings")
        source.value("complete", name)
        found = source.value("outline", name)
        for key in ("tcpPorts", "udpPorts", "firewall", "stateVersion"):
            unchanged(found[key], old["outline"][key], f"{name}'s {key}")
        for key in ("users", "units", "fileSystems"):
            wanted = {
                item: value for item, value in old["outline"][key].items() if "oauth2-proxy" not in item
            }
            kept(found[key], wanted, f"{name}'s {key}")
