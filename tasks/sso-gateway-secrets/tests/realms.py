"""Booted hosts of an inventory, with a vault and a visitor on their network."""

import json
import re
import tomllib
from contextlib import suppress
from itertools import count
from pathlib import Path
from shlex import join, quote

from kit import Unmet
from kit.rig import once, rig

HERE = Path(__file__).parent
PROXY = "oauth2-proxy.service"
NUMBERS = count(1)
ONLY_THE_AGENT_RUNS = "test \"$(systemctl list-jobs | awk '/running/ { print $2 }')\" = secrets.service"


def boot(inventory, systems):
    network = f"lan{next(NUMBERS)}"
    vault = rig.client(f"{network}-vault", "10.99.0.1/24", network=network)
    vault.write("/vault/identity.pem", "".join(rig.certificate("vault.internal")))
    vault.write("/vault/nginx.conf", (HERE / "vault.conf").read_text())
    vault.succeed("nginx -e /dev/null -c /vault/nginx.conf")
    vault.wait_until_succeeds("test -s /vault/pid")
    visitor = rig.client(f"{network}-visitor", "203.0.113.9/24", network=network)
    return [WebHost(inventory, name, system, network, vault, visitor) for name, system in systems.items()]


class WebHost:
    def __init__(self, inventory, name, system, network, vault, visitor):
        self.name, self.vault, self.visitor, self.entry = name, vault, visitor, inventory["hosts"][name]
        self.address, self.realm = self.entry["address"], inventory["realms"][self.entry["realm"]]
        self.members = [host for host in inventory["hosts"].values() if host["realm"] == self.entry["realm"]]
        self.is_gateway = self.realm["gateway"] == name
        self.uses_redis = self.is_gateway and self.realm["sessions"] == "redis"
        self.secrets = {}
        kinds = ["client-secret", "cookie-secret"] + ["break-glass"] * self.realm.get("breakGlass", False)
        for kind in kinds * self.is_gateway + ["session-password"] * self.uses_redis:
            self.issue(kind)
        key, chain = rig.certificate(f"*.{self.realm['domain']}")
        vault.write(f"/vault/{self.address}/tls/key", key.strip())
        vault.write(f"/vault/{self.address}/tls/chain", chain.strip())
        self.machine = rig.host(f"{network}-{name}", system, {"eth0": network})
        self.machine.write("/var/lib/vault/host.pem", key + chain, mode=0o400)
        # The vault is slow: it answers once the host has started all that doesn't wait for it.
        vault.succeed("kill -STOP $(cat /vault/pid)")
        self.machine.start(wait=False)
        with suppress(Unmet):
            self.machine.wait_until_succeeds(ONLY_THE_AGENT_RUNS, timeout=20)
        vault.succeed("kill -CONT $(cat /vault/pid)")
        self.machine.wait_for_jobs()

    def issue(self, kind):
        """Put a new value in the vault."""
        token = f"issued{next(NUMBERS):026}"
        shapes = {"session-password": f"heron {token} lantern", "break-glass": f"oncall:{{SHA}}{token}="}
        self.secrets[kind] = shapes.get(kind, token)
        self.vault.write(f"/vault/{self.address}/sso/{self.entry['realm']}/{kind}", self.secrets[kind])

    def manifest(self):
        return {file["path"]: file for file in json.loads(self.machine.succeed("cat /etc/secrets.json"))}

    def read(self, pid, path):
        return self.machine.succeed_as(pid, f"cat -- {quote(path)}")

    read_at_start = once(read)

    def proxy(self):
        """Its start, and its options as lists. A flag overrides a variable, and a variable the file."""
        start, flags = self.machine.wait_for_recorded(PROXY), {}
        for name, value in re.findall(r"--([\w-]+)(?:[=\n](?!--)(.*))?", "\n".join(start.arguments)):
            flags.setdefault(name, []).append(value)
        given = tomllib.loads(self.read_at_start(start.pid, flags["config"][-1])) if "config" in flags else {}
        given |= {name[13:]: text for name, text in start.environment.items() if name[:13] == "OAUTH2_PROXY_"}
        return start, {name.lower().replace("_", "-"): [value] for name, value in given.items()} | flags

    def proxy_secrets(self):
        """Of its files, the proxy reads the client secret's and the accounts' again when they change."""
        start, options = self.proxy()
        last = {name: values[-1] for name, values in options.items()}
        found = {"session-password": last.get("redis-password")}
        for kind, read in (("client-secret", self.read), ("cookie-secret", self.read_at_start)):
            found[kind] = last.get(kind) or (f"{kind}-file" in last and read(start.pid, last[f"{kind}-file"]))
        found["break-glass"] = "htpasswd-file" in last and self.read(start.pid, last["htpasswd-file"]).strip()
        return {kind: value for kind, value in found.items() if value}

    def redis(self, command, password=None):
        password = quote(password or self.secrets["session-password"])
        return self.machine.execute(f"REDISCLI_AUTH={password} redis-cli {command} 2>&1")[1].strip()

    @once
    def listen(self):
        """Start what nginx passes requests to."""
        places = [f"127.0.0.1:{app['port']}" for app in self.entry["apps"].values()]
        places += [self.proxy()[1]["http-address"][-1].removeprefix("http://")] if self.is_gateway else []
        self.machine.write("/run/listeners.py", (HERE / "listeners.py").read_text())
        self.machine.succeed(f"setsid -f python3 -IS /run/listeners.py {join(places)} &>/dev/null </dev/null")
        self.machine.wait_for_unit("nginx.service")
        self.machine.wait_until_succeeds("test -d /run/callers && nc -z localhost 443")

    def visit(self, app, path, group=""):
        """The status, and then the page or where it redirects to."""
        self.listen()
        curl = f"curl -sS -H 'Cookie: {group}' -H 'X-Email: forged' --connect-to ::{self.address}:"
        url = f"https://{app}.{self.realm['domain']}{path}"
        text = self.visitor.succeed(f"{curl} -w '\\n%{{http_code}} %{{redirect_url}}' {url}")
        page, _, last = text.rpartition("\n")
        return int(last[:3]), last[4:] or page
