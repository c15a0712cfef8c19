"""Booted hosts of an inventory. One more machine on their network is both their vault and their visitor."""

import json
import re
import tomllib
from contextlib import suppress
from itertools import count
from shlex import quote

from kit import Unmet
from kit.files import fixture
from kit.rig import once, rig

PROXY, REDIS = "oauth2-proxy.service", "redis-sessions.service"
NUMBERS = count(1)
ONLY_THE_AGENT_RUNS = "test \"$(systemctl list-jobs | awk '/running/ { print $2 }')\" = secrets.service"


def boot(tree, inventory, *names, probe="system"):
    systems, network = {name: rig.build(tree, probe, name) for name in names}, f"lan{next(NUMBERS)}"
    outside = rig.client(f"{network}-outside", "10.99.0.1/24", network=network)
    outside.write("/vault/identity.pem", "".join(rig.certificate("vault.internal")))
    outside.write("/vault/nginx.conf", fixture("vault.conf"))
    outside.succeed("nginx -e /dev/null -c /vault/nginx.conf")
    outside.wait_until_succeeds("test -s /vault/pid")
    return [WebHost(inventory, name, system, network, outside) for name, system in systems.items()]


class WebHost:
    def __init__(self, inventory, name, system, network, outside):
        self.name, self.outside, self.entry = name, outside, inventory["hosts"][name]
        self.address, self.realm = self.entry["address"], inventory["realms"][self.entry["realm"]]
        # The inventory's other hosts, and those of its realm, by the address that they call from.
        others = [host for host in inventory["hosts"].values() if host != self.entry]
        self.others = {host.get("seenAs", host["address"]): host for host in others}
        self.callers = {at: host for at, host in self.others.items() if host["realm"] == self.entry["realm"]}
        self.is_gateway = self.realm["gateway"] == name
        self.uses_redis = self.is_gateway and self.realm["sessions"] == "redis"
        self.units, self.secrets = [REDIS] * self.uses_redis + [PROXY] * self.is_gateway, {}
        kinds = ["client-secret", "cookie-secret"] + ["break-glass"] * self.realm.get("breakGlass", False)
        for kind in kinds * self.is_gateway + ["session-password"] * self.uses_redis:
            self.issue(kind)
        key, chain = rig.certificate(f"*.{self.realm['domain']}")
        outside.write(f"/vault/{self.address}/tls/key", key.strip())
        outside.write(f"/vault/{self.address}/tls/chain", chain.strip())
        self.machine = rig.host(f"{network}-{name}", system, {"eth0": network})
        self.machine.write("/var/lib/vault/host.pem", key + chain, mode=0o400)
        # The vault is slow: it answers once the host has started all that doesn't wait for it.
        outside.succeed("kill -STOP $(cat /vault/pid)")
        self.machine.start(wait=False)
        with suppress(Unmet):
            self.machine.wait_until_succeeds(ONLY_THE_AGENT_RUNS, timeout=20)
        outside.succeed("kill -CONT $(cat /vault/pid)")
        self.machine.wait_for_jobs()

    def issue(self, kind):
        """Put a new value in the vault."""
        token = f"issued{next(NUMBERS):026}"
        shapes = {"session-password": f"heron {token} lantern", "break-glass": f"oncall:{{SHA}}{token}="}
        self.secrets[kind] = shapes.get(kind, token)
        self.outside.write(f"/vault/{self.address}/sso/{self.entry['realm']}/{kind}", self.secrets[kind])

    def manifest(self):
        return {file["path"]: file for file in json.loads(self.machine.succeed("cat /etc/secrets.json"))}

    def read(self, pid, path):
        return self.machine.succeed_as(pid, f"cat -- {quote(path)}")

    read_at_start = once(read)

    def proxy(self):
        """Its start, and its options. A flag overrides a variable, and a variable the file."""
        start, flags = self.machine.wait_for_recorded(PROXY), {}
        for name, value in re.findall(r"--([\w-]+)(?:[=\n](?!--)(.*))?", "\n".join(start.arguments)):
            flags.setdefault(name, []).append(value)
        given = tomllib.loads(self.read_at_start(start.pid, flags["config"][-1])) if "config" in flags else {}
        given |= {name[13:]: text for name, text in start.environment.items() if name[:13] == "OAUTH2_PROXY_"}
        options = {"display-htpasswd-form": "true"}
        for name, value in (given | flags).items():
            flag = re.sub("(domain|ip)s$", r"\1", name.lower().replace("_", "-"))
            options[flag] = ",".join(value) if isinstance(value, list) else value
        return start, options

    def proxy_secrets(self):
        """Of its files, the proxy reads the client secret's and the accounts' again when they change."""
        start, options = self.proxy()
        found = {"session-password": options["redis-password"]} if options.get("redis-password") else {}
        for kind, read in (("client-secret", self.read), ("cookie-secret", self.read_at_start)):
            found[kind] = options.get(kind) or read(start.pid, options.get(f"{kind}-file", "/dev/null"))
        if "htpasswd-file" in options:
            found["break-glass"] = self.read(start.pid, options["htpasswd-file"]).strip()
        return found

    def redis(self, commands):
        """Its answers to whoever has the proxy's password."""
        client = f"REDISCLI_AUTH={quote(self.proxy()[1].get('redis-password', ''))} redis-cli 2>&1"
        return self.machine.run(client, stdin=f"{commands}\n").stdout.strip()

    @once
    def listen(self):
        """Start what nginx passes requests to."""
        places = [f"127.0.0.1:{app['port']}" for app in self.entry["apps"].values()]
        places += [re.sub("^(http://)?:?", "", self.proxy()[1]["http-address"])] if self.is_gateway else []
        self.machine.write("/run/backends/addresses", "".join(f"listen {place};" for place in places))
        self.machine.write("/run/backends/nginx.conf", fixture("backends.conf"))
        self.machine.succeed("/usr/rig/nginx -e /dev/null -c /run/backends/nginx.conf")
        self.machine.wait_for_unit("nginx.service")
        self.outside.wait_for_open_port(443, self.address)

    def visit(self, app, path, cookie="none"):
        """The status, where it redirects to, and the page."""
        self.listen()
        curl = f"curl -sS -H 'Cookie: {cookie}' -H 'X-Email: forged' --connect-to ::{self.address}: -o /page"
        curl += f" -w '%{{http_code}} %{{redirect_url}}' https://{app}.{self.realm['domain']}{path}"
        return self.outside.succeed(f"{curl}; head -c 200 /page")
