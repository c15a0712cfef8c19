"""A booted host with the storage mounted, and a client that can come from any network with any password."""

import hashlib
import json
import re
import shlex
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from estate import DOMAINS, REPOSITORIES

from kit import Unmet
from kit.rig import once, rig

HERE = Path(__file__).parent
HOSTS = {"mirror": "192.0.2.20", "workshop": "10.10.0.20"}
ADDRESSES = ["203.0.113.9", "10.30.0.9", "10.20.4.9", "10.10.1.9", "10.10.8.9"]
ACCOUNTS = [None, "partners", "ops", "review"]
# A repository's token is its one commit's message, its one tag and the text of each of its files.
TOKENS = {path: "token" + hashlib.sha256(path.encode()).hexdigest()[:10] for path in REPOSITORIES}
SECONDS = {"ms": 0.001, "": 1, "s": 1, "m": 60}


class Visitor(NamedTuple):
    address: str
    account: str | None

    def __str__(self):
        return f"{self.address} {f'as {self.account}' if self.account else 'with no password'}"


class Answer(NamedTuple):
    asked: str
    status: int | str
    body: str
    wanted: object
    """What the request said that it expected."""

    def shows(self):
        """The repositories of which it gives something away."""
        return {path for path, token in TOKENS.items() if token in self.body}

    def __str__(self):
        text = " ".join(re.sub(r"<[^>]*>", " ", self.body).split())
        return f"{self.asked} gives {self.status}: {text[:160]}"


@once
def storage():
    """The repositories and the password files, as an archive in base 64."""
    listing = "".join(f"{path} {TOKENS[path]} {marked}\n" for path, marked in REPOSITORIES.items())
    return rig.client("storage", network="storage").succeed((HERE / "storage.sh").read_text(), stdin=listing)


class Hosting:
    def __init__(self, name, system, label=None):
        label, self._address = label or name, HOSTS[name]
        self.host = rig.host(label, system, {"eth0": label})
        self.host.succeed("base64 -d | tar -x --numeric-owner -C /", stdin=storage())
        self.host.start(wait=False)
        self.client = rig.client(f"{label}-client", *ADDRESSES, network=label)
        self.client.write("/etc/hosts", f"{self._address} {' '.join(DOMAINS)}\n")
        for name in ("fetch.py", "clone.sh"):
            self.client.write(f"/{name}", (HERE / name).read_text())
        self.host.wait_for_jobs()
        self.host.wait_for_unit("nginx.service")
        self.client.wait_for_open_port(443, self._address, timeout=15)

    def discard(self):
        self.host.discard()
        self.client.discard()

    def fetch(self, requests):
        """Each request is a URL, a method, a visitor and what is wanted. A call starts Python, so make few."""
        given = json.dumps([[url, method, *visitor] for url, method, visitor, _ in requests])
        answers = json.loads(self.client.succeed("python3 -IS /fetch.py", stdin=given, timeout=120))
        return [
            Answer(f"{self.host.name}: {method} {url} from {visitor}", *answer, wanted)
            for (url, method, visitor, wanted), answer in zip(requests, answers, strict=True)
        ]

    def _clone_command(self, clones):
        words = [self._address]
        for url, (address, account), _ in clones:
            words += [address, url.replace("://", f"://{account}:{account}@") if account else url]
        return f"bash /clone.sh {shlex.join(words)}"

    def clone(self, clones):
        """Each clone is a URL, a visitor and what is wanted."""
        said = self.client.succeed(self._clone_command(clones), timeout=120).split("\0")[:-1]
        for (url, visitor, wanted), text in zip(clones, said, strict=True):
            yield Answer(f"{self.host.name}: git clone {url} from {visitor}", "at its end", text, wanted)

    def clones_during(self, action, clones):
        """Start the clones, act while they are under way, and let them finish."""
        self.host.write("/run/hold.py", (HERE / "hold.py").read_text())
        self.host.succeed("setsid --fork python3 -IS /run/hold.py </dev/null >/dev/null 2>&1")
        self.host.wait_for_file("/run/hold")
        for number, clone in enumerate(clones, 1):
            command, log = self._clone_command([clone]), f"/tmp/clone-{number}"
            self.client.succeed(f"({command}; touch {log}.done) </dev/null >{log} 2>&1 &")
            # It may have failed, or be queued behind another where sites share a backend.
            with suppress(Unmet):
                self.host.wait_for_file(f"/run/hold/{number}", timeout=10)
        action()
        self.host.succeed("touch /run/hold/release")
        for number, (url, _, wanted) in enumerate(clones, 1):
            self.client.wait_for_file(f"/tmp/clone-{number}.done")
            said = self.client.succeed(f"tr '\\r\\0' '\\n' </tmp/clone-{number} | sed /Counting/d | tail")
            asked = f"{self.host.name}: git clone {url}, under way during a deploy,"
            yield Answer(asked, "at its end", said, wanted)

    def shutdown_limit(self):
        """The seconds after a reload at which nginx ends old requests, or 0. Units above minutes count as hours."""
        config = self.host.execute("sed 's/#.*//' /etc/nginx/nginx.conf")[1]
        limit = "".join(re.findall(r"worker_shutdown_timeout\s([^;]*)", config))
        return sum(int(n) * SECONDS.get(unit, 3600) for n, unit in re.findall(r"(\d+)([A-Za-z]*)", limit))

    def deploy(self, system):
        workers = self.host.execute("pgrep -d, -f '^nginx: worker process'")[1].strip()
        self.host.switch(system)
        # nginx takes a reload as a signal, and acts on it a moment later. One that is never told is for the probes to find.
        with suppress(Unmet):
            self.host.wait_until_fails(f"ps -o args= -p {workers} | grep -v 'shutting down'", timeout=15)
