"""Booted hosts of an inventory, with a vault and a visitor on their network."""

import json
import re
import tomllib
from contextlib import suppress
from itertools import count
from pathlib import Path
from shlex import quote

from kit import Unmet
from kit.rig import rig

HERE = Path(__file__).parent
PROXY = "oauth2-proxy.service"
NUMBERS = count(1)


def in_background(machine, script, *arguments):
    machine.write(f"/run/{script}", (HERE / script).read_text())
    machine.succeed(f"setsid --fork python3 -IS /run/{script} {' '.join(arguments)} </dev/null &>/dev/null")


def boot(inventory, systems):
    """The vault is slow: it answers once a host has started all that doesn't wait for it."""
    network = f"lan{next(NUMBERS)}"
    vault = rig.client(f"{network}-vault", "10.99.0.1/24", network=network)
    vault.write("/vault/identity.pem", "".join(rig.certificate("vault.internal")))
    in_background(vault, "vault.py")
    visitor = rig.client(f"{network}-visitor", "203.0.113.9/24", network=network)
    hosts = [WebHost(inventory, name, system, network, vault, visitor) for name, system in systems.items()]
    vault.wait_for_open_port(443, "10.99.0.1")
    for host in hosts:
        vault.succeed("rm -f /vault/open")
        host.machine.start(wait=False)
        with suppress(Unmet):
            host.machine.wait_until_fails(
                "systemctl list-jobs | grep -v ' secrets.service' | grep running", 15
            )
        vault.succeed("touch /vault/open")
        host.machine.wait_for_jobs()
        host.listen()
    return hosts


class WebHost:
    def __init__(self, inventory, name, system, network, vault, visitor):
        self.name, self.vault, self.visitor, self.entry = name, vault, visitor, inventory["hosts"][name]
        self.realm = inventory["realms"][self.entry["realm"]]
        self.members = [
            entry for entry in inventory["hosts"].values() if entry["realm"] == self.entry["realm"]
        ]
        self.callers = [
            entry.get("seenAs", entry["address"]) for entry in self.members if entry != self.entry
        ]
        self.is_gateway = self.realm["gateway"] == name
        self.uses_redis = self.is_gateway and self.realm["sessions"] == "redis"
        self.secrets, self._read_at_start = {}, {}
        kinds = ["client-secret", "cookie-secret"] + ["break-glass"] * self.realm.get("breakGlass", False)
        for kind in kinds * self.is_gateway + ["session-password"] * self.uses_redis:
            self.issue(kind)
        key, chain = rig.certificate(
            *(f"{app}.{self.realm['domain']}" for app in ["login", *self.entry["apps"]])
        )
        for part, text in (("key", key), ("chain", chain)):
            vault.write(f"/vault/{self.entry['address']}/tls/{part}", text.strip())
        self.machine = rig.host(f"{network}-{name}", system, {"eth0": network})
        self.machine.write("/var/lib/vault/host.pem", key + chain, mode=0o400)

    def issue(self, kind):
        """Put a new value in the vault."""
        token = f"issued{next(NUMBERS):026}"
        shapes = {"session-password": f"heron {token} lantern", "break-glass": f"oncall:{{SHA}}{token}="}
        self.secrets[kind] = shapes.get(kind, token)
        self.vault.write(
            f"/vault/{self.entry['address']}/sso/{self.entry['realm']}/{kind}", self.secrets[kind]
        )

    def manifest(self):
        return json.loads(self.machine.succeed("cat /etc/secrets.json"))

    def proxy(self):
        return self.machine.wait_for_recorded(PROXY)

    def read(self, path, *, once):
        """A file as the proxy finds it. It reads some files once, when it starts."""
        pid = self.proxy().pid
        if not once or (pid, path) not in self._read_at_start:
            self._read_at_start[pid, path] = self.machine.succeed_as(pid, f"cat -- {quote(path)}")
        return self._read_at_start[pid, path]

    def options(self):
        """The proxy's, each a list. A flag overrides a variable, and a variable overrides the file."""
        start, flags = self.proxy(), {}
        for name, value in re.findall(r"--([\w-]+)(?:[=\n](?!--)(.*))?", "\n".join(start.arguments)):
            flags.setdefault(name, []).append(value)
        given = tomllib.loads(self.read(flags["config"][-1], once=True)) if "config" in flags else {}
        given |= {
            name[13:]: value for name, value in start.environment.items() if name[:13] == "OAUTH2_PROXY_"
        }
        return {name.lower().replace("_", "-"): [value] for name, value in given.items()} | flags

    def proxy_secrets(self):
        options = {name: values[-1] for name, values in self.options().items()}
        found = {"session-password": options.get("redis-password")}
        for kind in ("client-secret", "cookie-secret"):
            path = options.get(f"{kind}-file")
            found[kind] = options.get(kind) or (path and self.read(path, once=kind == "cookie-secret"))
        if path := options.get("htpasswd-file"):
            found["break-glass"] = self.read(path, once=False).strip()
        return {kind: value for kind, value in found.items() if value}

    def redis_unit(self):
        unit = self.machine.execute("ps -o unit= -p $(pidof redis-server)")[1].split()
        if len(unit) != 1:
            said = " ".join(self.machine.journal("redis*")[-500:].split())
            raise Unmet(f"{self.name} runs {len(unit)} Redis servers: {said}")
        return unit[0]

    def redis(self, command, password=None):
        self.redis_unit()
        password = quote(password or self.secrets["session-password"])
        return self.machine.execute(f"REDISCLI_AUTH={password} redis-cli {command} 2>&1")[1].strip()

    def listen(self):
        places = [f"127.0.0.1:{app['port']}" for app in self.entry["apps"].values()]
        # A proxy that doesn't run is for the criteria to find.
        with suppress(Unmet):
            places += [self.options()["http-address"][-1].removeprefix("http://")] if self.is_gateway else []
        in_background(self.machine, "listeners.py", *map(quote, places))
        self.machine.wait_for_file("/run/callers", timeout=15)

    def visit(self, app, path, groups=""):
        """The status, and then the page or where it redirects to."""
        name = f"{app}.{self.realm['domain']}"
        sent = f"-H 'Cookie: {groups}' -H 'X-Email: forged' --resolve {name}:443:{self.entry['address']}"
        text = self.visitor.succeed(
            f"curl -sS {sent} -w '\\n%{{http_code}} %{{redirect_url}}' https://{name}{path}"
        )
        page, _, last = text.rpartition("\n")
        return int(last[:3]), last[4:] or page

    def admits(self, address):
        """Whether a connection from that address reaches the proxy."""
        self.visitor.succeed(f"ip address replace {address}/32 dev eth0")
        return self.visitor.execute(f"nc -z -s {address} {self.entry['address']} 4180")[0] == 0
