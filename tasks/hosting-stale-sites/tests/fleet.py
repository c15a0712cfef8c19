"""The hosts that take part in publishing, the members who use them, and what those have published."""

import base64
import gzip
import json
from email.utils import parsedate_to_datetime
from pathlib import Path
from shlex import join, quote

import scene

from kit import equal, require
from kit.files import fixture
from kit.rig import rig

WEB = {"web1": "10.20.0.21:8080", "web2": "10.20.0.22:8080"}
EDGE = "192.0.2.11:80"
LOGIN = {"Authorization": "Basic " + base64.b64encode(b"staging:staging").decode()}
OWNERS = {"choir-scores": "choir", "tenants-campaign": "tenants"}
# The runbook promises half a minute.
SECONDS = 60


def page(site, edition):
    """What a visitor gets of an edition: its status and body. All of a site's editions have one size."""
    return [410, ""] if edition is None else [200, f"{site}, edition {edition:02}"]


def pack(archive):
    return base64.b64encode(gzip.compress(archive)).decode()


def unpack(text):
    return gzip.decompress(base64.b64decode(text))


class Fleet:
    def __init__(self, releases=None, copies=None):
        for machine in rig.machines:
            machine.discard()
        self.releases = {site: list(editions) for site, editions in (releases or {}).items()}
        """The edition in each release that a site has had, oldest first. None if it withdrew the site."""
        self.copies = {site: list(held) for site, held in (copies or {}).items()}
        """The answers that visitors have kept."""
        self.hosts, self.down = {}, set()
        self._visits = 0
        self.visitor = scene.visitor()
        # It has the other edge's address, from which the web hosts take requests.
        self.edge2 = rig.client("edge2", "10.20.0.12/24", network="back")
        for client in (self.visitor, self.edge2):
            client.write("/tmp/ask.py", fixture("ask.py"))

    def install(self, name, system, archive=None, *, wait=True):
        """As the runbook replaces a host."""
        if name in self.hosts:
            self.hosts[name].discard()
        host = self.hosts[name] = rig.host(name, Path(system), scene.HOSTS[name])
        if archive:
            host.succeed("tar --extract --numeric-owner --directory /", stdin=archive)
        scene.prepare(host)
        host.start(wait=wait)
        self.down.discard(name)

    def archive(self, name, paths=None):
        """By default what the vault would fetch."""
        host = self.hosts[name]
        paths = paths or host.succeed("cat /etc/hedgerow/backup.list").splitlines()
        tar = f"tar --create --numeric-owner --ignore-failed-read {join(paths)}"
        return base64.b64decode(host.succeed(f"({tar} || [ $? = 1 ]) | base64 -w0"))

    def unplug(self, name):
        self.hosts[name].block()

    def crash(self, name):
        self.hosts[name].crash()
        self.down.add(name)

    def recover(self):
        """Bring back whatever is down or unplugged."""
        for name, host in self.hosts.items():
            if name in self.down:
                host.start()
            host.unblock()
        self.down.clear()

    def hurry(self):
        for name in ("shell1", *WEB):
            if name not in self.down:
                self.hosts[name].script("hurry.sh")

    def as_member(self, member, command, site="none", edition=0):
        arguments = join([member, page(site, edition)[1], str(edition), command])
        return f"# as {member}: {command.splitlines()[0]}\nset -- {arguments}\n{fixture('member.sh')}"

    def publish(self, site, what="new", *, steps=1, command=None):
        made = self.releases.setdefault(site, [])
        number = len(made) + 1
        words = {"new": f"{site} .", "withdraw": f"--withdraw {site}", "back": f"--back {steps} {site}"}[what]
        command = command or f"publish -m note-{number} {words}"
        self.hosts["shell1"].succeed(self.as_member(OWNERS.get(site, site), command, site, number))
        made.append(made[-1 - steps] if what == "back" else number if what == "new" else None)

    def _request(self, where, site, path, wanted=None, headers=None):
        host = site if where in WEB else f"{site}.pages.hedgerow.example"
        sent = {"Host": host, **(LOGIN if where not in WEB else {}), **(headers or {})}
        asked = f" with {headers}" if headers else ""
        request = {"address": WEB.get(where, EDGE), "path": path, "headers": sent}
        return request | ({"wanted": wanted, "what": f"{site}'s {path} on {where}{asked}"} if wanted else {})

    def _command(self, requests, what):
        return f"# {what}\npython3 -IS /tmp/ask.py {quote(json.dumps(requests))}"

    def ask(self, where, sites, headers=None):
        """The front pages."""
        client = self.edge2 if where in WEB else self.visitor
        requests = [self._request(where, site, "/", headers=headers) for site in sites]
        return dict(zip(sites, json.loads(client.succeed(self._command(requests, "ask"))), strict=True))

    def eventually(self, machine, command):
        for _ in range(3):
            if (ended := machine.run(command)).code == 0:
                return ended.stdout
            self.hurry()
        return machine.wait_until_succeeds(command, SECONDS)

    def await_newest(self, when, sites, hosts=WEB):
        """All of each site's newest release, and nothing of the others."""
        requests = []
        for site in sites:
            *earlier, edition = self.releases[site]
            files = dict.fromkeys(["/", "/.well-known/edition"], page(site, edition))
            if edition is not None:
                files |= {f"/only-{old}.txt": [404, ""] for old in earlier if old not in (None, edition)}
            requests += [self._request(host, site, *each) for host in hosts for each in files.items()]
        self.eventually(self.edge2, self._command(requests, when))

    def await_log(self, site):
        count = len(self.releases[site])
        notes = " ".join(f"note-{number}" for number in range(count, max(0, count - 5), -1))
        found = f"found=$(publish --log {site} | grep -o 'note-[0-9]*$' | head -n 5 | xargs)"
        check = f'{found}; [ "$found" = "{notes}" ] || {{ echo "it lists [$found], not [{notes}]"; exit 1; }}'
        self.eventually(self.hosts["shell1"], self.as_member(OWNERS.get(site, site), check))

    def _uncached(self):
        self._visits += 1
        return f"/?visit={self._visits}"

    def visit(self, site):
        """A visitor gets the newest release, and keeps it."""
        request = self._request("edge1", site, self._uncached(), page(site, self.releases[site][-1]))
        (answer,) = json.loads(self.eventually(self.visitor, self._command([request], "a visit")))
        self.copies.setdefault(site, []).append(answer)

    def revisit(self, sites):
        """Those who kept a copy come back."""
        newest = {site: page(site, self.releases[site][-1]) for site in sites}
        requests = [self._request("edge1", site, "/", newest[site]) for site in sites]
        answers = json.loads(self.eventually(self.visitor, self._command(requests, "a new visitor")))
        requests = []
        for site, now in zip(sites, answers, strict=True):
            older = [copy for copy in self.copies.get(site, []) if copy["body"] != now["body"]]
            if now["status"] == 200:
                for copy in [*older, now]:
                    require(
                        copy["etag"] and copy["modified"], f"{site} lacks an ETag or Last-Modified: {copy}"
                    )
                for copy in older:
                    times = [parsedate_to_datetime(each["modified"]) for each in (copy, now)]
                    require(times[0] < times[1], f"Last-Modified hasn't gone up from {copy} to {now}")
            for copy in [*older, *[now] * 2 * (now["status"] == 200)]:
                for header, key in (("If-None-Match", "etag"), ("If-Modified-Since", "modified")):
                    # An address that the edge has no copy of, twice running, gets to both web hosts.
                    for path in [self._uncached(), self._uncached()] if copy is now else ["/"]:
                        wanted = [304, ""] if copy is now else newest[site]
                        requests.append(self._request("edge1", site, path, wanted, {header: copy[key]}))
        self.eventually(self.visitor, self._command(requests, "a returning visitor"))

    def served(self):
        """What each web host says for each site."""
        return {
            host: {
                site: [it["status"], it["body"]] for site, it in self.ask(host, list(self.releases)).items()
            }
            for host in WEB
        }

    def no_worse(self, before, when):
        """Gives what is served now. A web host may stand aside, as long as the other doesn't."""
        now = self.served()
        for site, editions in self.releases.items():
            order = [[404, ""], *(page(site, edition) for edition in editions)]
            aside = [host for host in WEB if now[host][site][0] in (0, 503)]
            equal(aside == list(WEB), False, f"{when}, whether both web hosts refuse to serve {site}")
            for host in WEB:
                was = before[host].get(site, order[0])
                if host in aside:
                    now[host][site] = was
                allowed = order[order.index(was) :]
                require(now[host][site] in allowed, f"{when}, {host} went from {was} to {now[host][site]}")
        return now
