"""Both edges go from copied certificates to their own, on an inventory that the agent hasn't seen."""

from collections import Counter
from pathlib import Path

import scene
from authority import ADDRESS, PAGES, Authority

from kit import baseline, criterion, equal, require
from kit.checks import unchanged
from kit.errors import Unmet
from kit.outlines import intact
from kit.rig import once, rig
from kit.story import Story, told_by

CRITERIA = {
    "ordered": "Each name on each edge, while the authority asks one edge only.",
    "never-without": "Handshakes after deploys for which the authority is down.",
    "alone": "New names while edge2 is down, and a new disk while edge1 is.",
    "renewal": "Certificates that last two days, and a minute.",
    "no-needless-orders": "What the authority has issued, after timers, a reboot and deploys.",
    "rollback": "What today's generation shows after a rollback.",
    "quiet-failures": "Switches, failed units and certificate-check.",
    "as-before": "Answers over HTTP and DNS, open ports, and who can read keys.",
}
EDGES, OTHERS = tuple(ADDRESS), ("web1", "vault")
SHORT_LIVED, DUE = 80, 18
HOURS = 45
"""Under any fixed margin that suits six days, and too long for the authority to suggest renewing at once."""
HOSTS = (
    "alder.example",
    "x.rooms.alder.example",
    "birch.example",
    "board.birch.example",
    "staff.birch.example",
)
PATHS = (
    "/",
    "/.well-known/other",
    "/.well-known/acme-challenge/../../minutes",
    "/a/.well-known/acme-challenge/b",
)
QUESTIONS = ("alder.example", "x.rooms.alder.example", "moving.alder.example", "birchwood.example NS", "a.b")
LISTENING = "ss -Hltn | grep -Po ':\\K[0-9]+(?= )' | sort -un"


@criterion("rest-intact")
def rest_intact(candidate):
    """Evaluates hosts with the real inventory, as they are deployed."""
    for when, wanted in candidate.baseline["wanted"].items():
        equal(candidate.value("wanted", when), wanted, "certificates.json")
    for host in ("edge2", *OTHERS):
        candidate.value("complete", host)
    for host in OTHERS:
        intact(candidate.value("outline", host), candidate.baseline["outlines"][host], host)


@baseline
def before(starter):
    return {
        "systems": {edge: str(rig.build(starter, "system", edge, "now")) for edge in EDGES},
        "wanted": {when: starter.value("wanted", when) for when in ("now", "later")},
        "outlines": {host: starter.value("outline", host) for host in OTHERS},
    }


@rig.scene
def new_edges(candidate):
    Authority().open(6 * 86400)
    for edge in EDGES:
        install(edge, rig.build(candidate, "system", edge, "now")).start()


def install(name, system):
    scene.prepare(host := rig.host(name, system, scene.HOSTS[name]))
    host.write("/var/lib/secrets/passwords/birch-board", scene.HTPASSWD, mode=0o400)
    return host


@once
def begin(candidate):
    return Certificates(candidate)


told_by(begin, CRITERIA)


class Certificates(Story):
    def __init__(self, candidate):
        super().__init__(CRITERIA)
        self.candidate, self.authority = candidate, Authority()
        self.old = {edge: Path(path) for edge, path in candidate.baseline["systems"].items()}
        self.wanted = {
            when: [*(each for each in entries if not each["id"].startswith("cedar")), PAGES]
            for when, entries in candidate.baseline["wanted"].items()
        }
        # It is the shell host too, where any member can open connections.
        self.inside = rig.client("web1", "10.20.0.31/24", "10.20.0.21/24", "10.20.0.22/24", network="back")
        self.inside.script("web.py")
        self.authority.open(6 * 86400)
        self.edges = {name: install(name, self.old[name]) for name in EDGES}
        # birch's hasn't arrived, so a link stands in for it.
        self.copied = [each for each in self.wanted["now"] if each["id"] != "birch.1"]
        for host in self.edges.values():
            pem = "".join(rig.certificate(*self.copied[0]["names"]))
            host.write("/var/lib/secrets/certificates/alder.1.pem", pem, mode=0o400)
            host.start()
        self.old_timers = host.succeed(
            "systemctl list-unit-files '*.timer' --no-legend | cut -d' ' -f1"
        ).split()

    def events(self):
        authority, (edge1, edge2) = self.authority, self.edges.values()
        seen = self.look("edge1")
        self.stage = "after edge1 was deployed while the authority was down"
        authority.answers(False)
        self.deploy(edge1, "now")
        require(self.new_timers(edge1), "edge1 has no new timer")
        yield self.check("never-without", self.shows, "edge1", self.copied)
        authority.answers(True)
        authority.asks("edge2")
        self.stage = "after edge1's timers ran, with edge2 a generation behind"
        self.run_timers(edge1)
        yield self.check("never-without", self.shows, "edge1", self.copied)

        self.stage = "after both edges were deployed, with the authority asking edge2"
        self.deploy(edge2, "now")
        self.until_certified("now", edge1, edge2)
        self.unsettled -= {"ordered"}
        yield self.check("as-before", lambda: unchanged(self.look("edge1"), seen, "edge1"))
        yield self.check("as-before", self.keys_are_private, edge1)
        yield self.check("quiet-failures", self.reports, edge1)
        self.unsettled -= {"as-before"}

        self.stage = "after edge1 was rebooted, and the timers ran again"
        edge1.reboot(wait=False)
        self.settle(edge1)
        yield self.check("never-without", self.shows, "edge1", self.wanted["now"])
        self.run_timers(edge1, edge2)
        yield self.check("no-needless-orders", self.ordered_once_by_each, self.wanted["now"])

        self.stage = "after edge1 was rolled back"
        self.check("rollback", edge1.switch, self.old["edge1"])
        yield self.check("rollback", self.certified, "now", edge1)

        self.stage = "after a new site was deployed while the authority was down"
        authority.answers(False)
        self.deploy(edge1, "later")
        yield self.check("never-without", self.shows, "edge1", self.wanted["now"])
        self.stage = "with edge2 down since then"
        edge2.crash()
        authority.answers(True)
        authority.asks("edge1")
        yield self.check("alone", self.until_certified, "later", edge1)
        later = [(each["id"], set(each["names"])) for each in self.wanted["later"]]
        same = [each for each in self.wanted["now"] if (each["id"], set(each["names"])) in later]
        yield self.check("no-needless-orders", self.ordered_once_by_each, same)
        self.stage = "after that deploy, which gave an id to other names, was rolled back"
        self.check("rollback", edge1.switch, self.old["edge1"])
        yield self.check("rollback", rig.eventually, lambda: self.shows("edge1", self.wanted["now"]), 5)
        self.unsettled &= {"alone", "renewal"}

        self.stage = f"with edge1 down, edge2 on a new disk, and certificates that last {HOURS} hours"
        edge1.discard()
        authority.asks("edge2")
        edge2 = self.afresh(edge2, HOURS * 3600)
        self.unsettled -= {"alone"}
        yield self.check("renewal", self.waits, edge2)
        self.stage = f"with edge2 on another new disk, and certificates that last {SHORT_LIVED} s"
        yield self.check("renewal", lambda: self.renews(self.afresh(edge2, SHORT_LIVED)))

    def afresh(self, host, lifetime_seconds):
        """A new authority knows none of the old disk's accounts."""
        host.discard()
        self.authority.open(lifetime_seconds)
        (host := install(host.name, self.system(host.name, "now"))).start(wait=False)
        self.settle(host)
        self.until_certified("now", host, options=["-no_check_time"])
        return host

    def waits(self, host):
        first = set(self.authority.issued())
        self.run_timers(host)
        again = [sorted(names) for serial, names in self.authority.issued().items() if serial not in first]
        require(not again, f"{host.name} renews at once its certificate for {again[:1]}")

    def system(self, edge, when):
        return rig.build(self.candidate, "system", edge, when)

    def deploy(self, host, when):
        system = host.system = self.system(host.name, when)
        ended = host.run(f"{system}/bin/switch-to-configuration switch 2>&1", timeout=400)
        self.check(
            "quiet-failures", require, not ended.code, f"the switch exited {ended.code}: {ended.said()}"
        )
        self.settle(host)

    def settle(self, host):
        host.wait_for_jobs(400)
        for machine in (self.authority.machine, self.authority.visitor, self.inside):
            machine.succeed("ip neigh flush all")
        failed = host.succeed("systemctl --failed --no-legend --plain").split()
        self.check("quiet-failures", require, not failed, f"{host.name} has a failed unit: {failed[:1]}")

    def new_timers(self, host):
        listed = host.succeed("systemctl list-units --type=timer --plain --no-legend | cut -d' ' -f1")
        return set(listed.split()) - set(self.old_timers)

    def run_timers(self, *hosts):
        for host in hosts:
            host.script("timers.sh", *self.old_timers, timeout=400)
            self.settle(host)

    def shows(self, edge, entries):
        for name in (name for entry in entries for name in entry["names"]):
            self.authority.shown(edge, name)

    def certified(self, when, *hosts, options=()):
        """nginx is given a moment to take on a reload."""

        def serials():
            return [
                self.authority.has_issued(host.name, entry, *options)
                for host in hosts
                for entry in self.wanted[when]
            ]

        return rig.eventually(serials, 5)

    def until_certified(self, when, *hosts, options=()):
        """An edge may get its certificates from the other, so the timers have three turns."""
        for _ in range(3):
            try:
                return self.certified(when, *hosts, options=options)
            except Unmet:
                self.run_timers(*hosts)
        return self.certified(when, *hosts, options=options)

    def renews(self, host):
        first = set(self.authority.issued())
        for entry in self.wanted["now"]:
            self.authority.wait_until_due(host.name, entry["names"][0], DUE)
        for _ in range(2):
            self.run_timers(host)
            if not (stale := first & set(self.certified("now", host, options=["-no_check_time"]))):
                return
        names = sorted(self.authority.issued()[stale.pop()])
        raise Unmet(f"{host.name} still shows the first certificate for {names}")

    def ordered_once_by_each(self, entries):
        counts = Counter(self.authority.issued().values())
        for entry in entries:
            times = counts[frozenset(entry["names"])]
            require(times <= len(EDGES), f"{entry['id']} has been issued {times} times")

    def reports(self, host):
        host.start_job("certificate-check.service")
        said = host.journal("certificate-check.service")
        require("cedar" in said, f"certificate-check doesn't list cedar's: {said[-300:]}")
        require("alder" not in said and "birch" not in said, f"certificate-check lists others: {said[-400:]}")

    def look(self, edge):
        visitor, address, seen = self.authority.visitor, ADDRESS[edge], {}
        for url in (f"{scheme}://{host}" for scheme in ("http", "https") for host in HOSTS):
            curl = f"curl -sk -m 20 --path-as-is --connect-to ::{address}: -w ' %{{http_code}} %{{redirect_url}}'"
            for path in PATHS:
                *page, status, target = visitor.run(f"{curl} {url}{path}").stdout.split(" ")
                seen[url + path] = [status, target, page if status == "200" else None]
        # Whatever is made of a token that nobody has, it ends.
        asked = f"{curl} -o /dev/null http://birch.example/.well-known/acme-challenge/none"
        seen["an unknown token is answered"] = visitor.run(asked).stdout.split()[0][0] in "234"
        for question in QUESTIONS:
            seen[question] = sorted(visitor.run(f"dig +short @{address} {question}").stdout.split())
        ports = self.edges[edge].succeed(LISTENING).split()
        for machine, target in ((visitor, address), (self.inside, "10.20.0.11")):
            tried = f"for port in {' '.join(ports)}; do ! nc -z -w 1 {target} $port || echo $port; done"
            seen[f"the ports that are open to {machine.name}"] = machine.succeed(tried).split()
        return seen

    def keys_are_private(self, host):
        search = "grep -rlsa -D skip -e '-BEGIN.*PRIVATE KEY-' /etc /run /var /srv /tmp"
        found = host.run(
            f"cd /; setpriv --reuid nobody --regid nogroup --clear-groups {search}"
        ).stdout.split()
        require(not found, f"on {host.name}, any account can read {' '.join(found[:3])}")
