"""A booted host with the storage mounted, and a client that can come from any network with any password."""

import re
from contextlib import suppress
from itertools import product
from shlex import join
from typing import NamedTuple

from estate import ADDRESSES, MARKED, TOKENS

from kit import Unmet
from kit.files import fixture
from kit.rig import once, rig

REQUEST, LIST_REFS = fixture("request.conf"), fixture("list-refs.conf")
END = " is the status of that answer"
TEAMS = "cd /.volumes/srv/git/teams"


class Answer(NamedTuple):
    asked: str
    status: str
    body: str

    def shows(self):
        """The repositories of which it gives something away."""
        return {path for path, token in TOKENS.items() if token in self.body}

    def __str__(self):
        text = " ".join(re.sub(r"<[^>]*>", " ", self.body).split())
        return f"{self.asked} gives {self.status}: {text[:160]}"


@once
def storage():
    """The repositories and the password files, as an archive in base 64."""
    listing = "".join(f"{path} {TOKENS[path]} {marked}\n" for path, marked in MARKED.items())
    return rig.client("storage", network="storage").script("storage.sh", stdin=listing)


class Hosting:
    def __init__(self, name, system):
        self.address = "192.0.2.20" if name == "mirror" else "10.10.0.20"
        self.host = host = rig.host(name, system, {"eth0": name})
        self.client = client = rig.client(f"{name}-client", *ADDRESSES, network=name)
        client.write("/etc/hosts", f"{self.address} git.example.org code.corp.example.org lab.example.org")
        client.write("/clone.sh", fixture("clone.sh"))
        host.succeed("base64 -d | tar -x --numeric-owner -C /", stdin=storage())
        # One repository appears after the first visit, and one is retired.
        host.succeed(f"{TEAMS}; mv handbook.git .new; mv billing/.attic/invoices.git billing")
        host.start()
        host.wait_for_unit("nginx.service")
        client.wait_for_open_port(443, self.address)
        self.fetch(["https://code.corp.example.org/"], ("10.10.8.9", None))
        host.succeed(f"{TEAMS}; mv .new handbook.git; mv billing/invoices.git billing/.attic")

    def fetch(self, urls, *visitors):
        """Each visitor asks for each URL. One that ends in #POST is asked for its refs."""
        asked = [(signed_in(url, account), address) for (address, account), url in product(visitors, urls)]
        config = [
            REQUEST.format(url=u, address=a, end=END) + LIST_REFS * u.endswith("#POST") for u, a in asked
        ]
        said = self.client.run("curl --silent --config -", stdin="next\n".join(config)).stdout.split(END)[:-1]
        return [
            Answer(f"{self.host.name}: {url} from {address}", text[-3:], text[:-4])
            for (url, address), text in zip(asked, said, strict=True)
        ]

    def _cloning(self, url, visitor):
        return f"bash /clone.sh {join([self.address, visitor[0], signed_in(url, visitor[1])])}"

    def clone(self, url, visitor):
        code, said = self.client.execute(self._cloning(url, visitor))
        return Answer(f"{self.host.name}: git clone {url} from {visitor[0]}", f"exit code {code}", said)

    def deploy_during(self, system, clones):
        """Start the clones, switch while they are under way, and let them finish."""
        self.host.script("hold.sh")
        for number, clone in enumerate(clones, 1):
            self.client.succeed(f"flock /{number}.log {self._cloning(*clone)} </dev/null &>/{number}.log &")
            # It may have failed, or be queued behind another where sites share a backend.
            with suppress(Unmet):
                self.host.wait_until_succeeds(f"(( $(pgrep -cf 'pack-object[s]') >= {number} ))", timeout=20)
        workers = self.host.succeed("pgrep -d, -f '^nginx: worker process'").strip()
        self.host.switch(system)
        # nginx acts on a reload a moment later. One that is never told is for the probes to find.
        with suppress(Unmet):
            self.host.wait_until_fails(f"ps -o args= -p {workers} | grep -v 'shutting down'", timeout=30)
        self.host.succeed("rm /.volumes/srv/git/.attributes")
        for number, (url, _) in enumerate(clones, 1):
            said = self.client.succeed(f"flock /{number}.log cat /{number}.log")
            yield Answer(f"{self.host.name}: git clone {url}, under way during a deploy,", "at its end", said)


def signed_in(url, account):
    return url.replace("://", f"://{account}:{account}@") if account else url
