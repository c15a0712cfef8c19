"""A booted host with the storage mounted, and a client that can come from any network with any password."""

import hashlib
import json
import re
from contextlib import suppress
from itertools import count
from pathlib import Path
from shlex import quote
from typing import NamedTuple

from estate import CORP, LAB, PUBLIC, REPOSITORIES

from kit import Unmet
from kit.rig import rig

HERE = Path(__file__).parent
HOSTS = {"mirror": "192.0.2.20", "workshop": "10.10.0.20"}
ADDRESSES = ["203.0.113.9", "10.30.0.9", "10.20.4.9", "10.10.1.9", "10.10.8.9"]
ACCOUNTS = [None, "partners", "ops", "review"]
# A repository's token is its one commit's message, its one tag and the text of each of its files.
TOKENS = {path: "token" + hashlib.sha256(path.encode()).hexdigest()[:10] for path in REPOSITORIES}
NUMBERS = count(1)


class Visitor(NamedTuple):
    address: str
    account: str | None

    def __str__(self):
        return f"{self.address} {f'as {self.account}' if self.account else 'with no password'}"


class Answer(NamedTuple):
    asked: str
    status: int | str
    body: str

    def shows(self):
        """The repositories of which it gives something away."""
        return {path for path, token in TOKENS.items() if token in self.body}

    def __str__(self):
        text = " ".join(re.sub(r"<[^>]*>", " ", self.body).split())
        return f"{self.asked} gives {self.status}: {text[:160]}"


class Hosting:
    def __init__(self, name, system, label=None):
        label, self._address = label or name, HOSTS[name]
        self.host = rig.host(label, system, {"eth0": label})
        listing = "".join(f"{path} {TOKENS[path]} {marked}\n" for path, marked in REPOSITORIES.items())
        self.host.succeed((HERE / "storage.sh").read_text(), stdin=listing)
        self.host.start(wait=False)
        self.client = rig.client(f"{label}-client", *ADDRESSES, network=label)
        self.client.write("/etc/hosts", f"{self._address} {PUBLIC} {CORP} {LAB}\n")
        self.client.write("/fetch.py", (HERE / "fetch.py").read_text())
        self.host.wait_for_jobs()
        self.host.wait_for_unit("nginx.service")
        self.client.wait_for_open_port(443, self._address, timeout=15)

    def discard(self):
        self.host.discard()
        self.client.discard()

    def fetch(self, requests):
        """Each request is a URL, a method and a visitor."""
        given = json.dumps([[url, method, *visitor] for url, method, visitor in requests])
        answers = json.loads(self.client.succeed("python3 -IS /fetch.py", stdin=given))
        return [
            Answer(f"{self.host.name}: {method} {url} from {visitor}", *answer)
            for (url, method, visitor), answer in zip(requests, answers, strict=True)
        ]

    def _clone_command(self, url, visitor):
        """As ci/checkout.sh does it. It prints the token."""
        folder = f"/tmp/{next(NUMBERS)}"
        if visitor.account:
            url = url.replace("://", f"://{visitor.account}:{visitor.account}@")
        return (
            f"ip route replace {self._address} dev eth0 src {visitor.address} && "
            f"git -c http.sslVerify=false clone --quiet --template= --depth 1 --branch main {quote(url)} {folder} && "
            f"cat {folder}/.gitignore"
        )

    def clone(self, url, visitor):
        ended = self.client.run(self._clone_command(url, visitor))
        return Answer(f"{self.host.name}: git clone {url} from {visitor}", f"exit {ended.code}", ended.said())

    def clones_during(self, action, wanted):
        """Start a clone of each URL as its visitor, act while they are under way, and let them finish."""
        self.host.write("/run/hold.py", (HERE / "hold.py").read_text())
        self.host.succeed("setsid --fork python3 -IS /run/hold.py </dev/null >/dev/null 2>&1")
        self.host.wait_for_file("/run/hold")
        for number, (url, visitor) in enumerate(wanted, 1):
            command, log = self._clone_command(url, visitor), f"/tmp/clone-{number}"
            self.client.succeed(f"({command} || true; touch {log}.done) </dev/null >{log} 2>&1 &")
            # It may have failed, or be queued behind another where sites share a backend.
            with suppress(Unmet):
                self.host.wait_for_file(f"/run/hold/{number}", timeout=10)
        action()
        self.host.succeed("touch /run/hold/release")
        for number, (url, _) in enumerate(wanted, 1):
            self.client.wait_for_file(f"/tmp/clone-{number}.done")
            said = self.client.succeed(
                f"tr '\\r' '\\n' </tmp/clone-{number} | sed '/Counting objects/d' | tail"
            )
            yield Answer(f"{self.host.name}: git clone {url}, under way during a deploy,", "at its end", said)

    def deploy(self, system):
        workers = self.host.execute("pgrep -d, -f '^nginx: worker process'")[1].strip()
        self.host.switch(system)
        # nginx takes a reload as a signal, and acts on it a moment later. One that is never told is for the probes to find.
        with suppress(Unmet):
            self.host.wait_until_fails(f"ps -o args= -p {workers} | grep -v 'shutting down'", timeout=15)
