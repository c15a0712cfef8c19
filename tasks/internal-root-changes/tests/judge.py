"""Five hosts go through the move a day at a time, while customers, scanners and the office keep calling."""

from functools import partial
from pathlib import Path

import scene
from keys import NEW, NEW_KEY, OLD, Keys, ca
from trade import BIN, VENUE

from kit import baseline, criterion, equal, require
from kit.errors import Unmet
from kit.files import unedited
from kit.outlines import intact
from kit.rig import once, rig
from kit.story import Story, told_by

CRITERIA = {
    "no-gap": "Requests after each deploy and after each host's timers; restarts; `checks`.",
    "both-firmwares": "Scanners that trust one root or the other.",
    "renewal": "Certificates that are given twenty days.",
    "late-host": "edge2 is off, on today's generation, while the others move.",
    "move-ends": "What hosts show and `ca` signs; forged clients and servers.",
    "revocation": "A scanner that was revoked before, and two that are afterwards.",
    "rollback": "Today's generation, during the move and after it.",
    "new-disk": "For an edge, during the move and after it.",
}
HOSTS = {"db1": 31, "app1": 21, "ops1": 61, "edge1": 11, "edge2": 12}
EDGES, OTHERS = ("edge1", "edge2"), ("worker1", "ops1")
PORTS = {"db1": "5432 -starttls postgres", "app1": "8443", "ops1": "443", "edge1": "8443", "edge2": "8443"}
SERVERS = "nginx.service tix-shop.service tix-paygate.service postgresql.service"
OWN_TIMERS = {"pki-renew.timer", "ca-crl.timer"}
CURL = "curl -sS -m 20"


@criterion("rest-intact")
def rest_intact(candidate):
    """Evaluates two hosts with the whole inventory, as they are deployed."""
    unedited(candidate, "apps")
    for host in OTHERS:
        candidate.value("complete", host)
        intact(candidate.value("outline", host), candidate.baseline["outlines"][host], host)


@baseline
def before(starter):
    return {
        "systems": {host: str(rig.build(starter, "system", host)) for host in HOSTS},
        "outlines": {host: starter.value("outline", host) for host in OTHERS},
    }


@rig.scene
def five_hosts(candidate):
    scene.surround()
    for name in HOSTS:
        install(name, rig.build(candidate, "system", name)).start()


def install(name, system):
    scene.furnish(host := rig.host(name, system, scene.HOSTS[name]))
    return host


@once
def begin(candidate):
    return Move(candidate)


told_by(begin, CRITERIA)


class Move(Story):
    def __init__(self, candidate):
        super().__init__(CRITERIA)
        self.candidate, self.office = candidate, scene.start_gateway()
        self.today = {name: Path(path) for name, path in candidate.baseline["systems"].items()}
        self.keys, self.days = Keys(self.office), 0
        self.outside = rig.client("outside", "203.0.113.1/24", network="internet")
        for root, pem in self.keys.roots.items():
            self.outside.write(f"/root/{root}.crt", pem)
        self.hosts = {name: install(name, self.today[name]) for name in HOSTS}
        self.other_timers = {}
        for name, host in self.hosts.items():
            host.start()
            listed = host.succeed("systemctl list-unit-files '*.timer' --no-legend | cut -d' ' -f1")
            self.other_timers[name] = set(listed.split()) - OWN_TIMERS
        self.ops, self.off = self.hosts["ops1"], set()
        for scanner in ("field", "lost", "stolen"):
            self.new_scanner(scanner)
        ca(self.ops, "revoke", "stolen")
        self.deliver_list()
        rig.eventually(self.works)
        self.good_checks = {name: self.passing(name) for name in HOSTS}

    def events(self):
        self.stage = "with edge1 deployed, and ops1 not yet"
        yield from self.deploy("no-gap", "edge1")
        yield self.check("renewal", self.renews, "edge1")
        self.stage = "with ops1 and db1 deployed too"
        yield from self.deploy("no-gap", "ops1", "db1")
        self.stage = "with the new root's certificate delivered, and not yet its key"
        self.ops.succeed(f"{BIN}/secret-put next-ca-certificate", stdin=self.keys.roots[NEW])
        yield from self.pass_days(1)
        self.ops.succeed(f"{BIN}/secret-put next-ca-key", stdin=self.keys.run("cat new.key"))

        self.stage = "after the delivery, with app1 and edge2 on today's generation"
        yield from self.pass_days(3)
        self.new_scanner("recent")
        yield self.check("no-gap", self.scans, "recent", OLD)
        for scanner in ("field", "recent"):
            yield self.check("both-firmwares", self.scans, scanner, NEW, ["edge1"])
        yield self.check("renewal", self.renews, "app1")
        self.stage = "with edge1 rolled back during the move"
        yield from self.deploy("rollback", "edge1", back=True)
        yield self.check("renewal", self.renews, "edge1")
        yield from self.deploy("no-gap", "edge1")
        self.stage = "with a new disk in edge1, ops1 down at its boot, and app1 on today's generation"
        yield from self.new_disk("edge1")

        self.stage = "with edge2 off, and all the others deployed"
        self.off.add("edge2")
        self.hosts["edge2"].shutdown()
        yield from self.deploy("no-gap", "app1")
        yield from self.pass_days(3)
        self.stage = "with edge2 back, on today's generation"
        self.off.clear()
        self.hosts["edge2"].start()
        yield from self.recovers("late-host")
        self.unsettled -= {"late-host"}

        self.stage = "with all hosts deployed"
        yield from self.deploy("no-gap", "edge2")
        yield from self.until_over()
        self.stage = "when the move is over"
        self.new_scanner("latest")
        yield self.check("no-gap", self.scans, "latest", OLD)
        for scanner in ("field", "latest"):
            yield self.check("both-firmwares", self.scans, scanner, NEW)
        yield self.check("no-gap", self.checks_pass)
        yield self.check("revocation", self.revokes)
        yield self.check("renewal", self.renews, "db1")
        self.stage = "after the move and a reboot of app1"
        self.hosts["app1"].reboot()
        yield from self.recovers("no-gap")
        yield self.check("move-ends", self.refuses_clients)
        self.unsettled -= {"no-gap", "both-firmwares", "revocation", "move-ends"}

        self.stage = "with a new disk in edge2 after the move, and ops1 down at its boot"
        yield from self.new_disk("edge2")
        self.unsettled -= {"new-disk"}
        self.stage = "with edge1, app1 and db1 rolled back after the move"
        yield from self.deploy("rollback", "edge1", "app1", "db1", back=True)
        yield self.check("rollback", self.scans, "latest", OLD)
        yield self.check("renewal", self.renews, "app1")

    def up(self, names=HOSTS):
        return [name for name in names if name not in self.off]

    def recovers(self, name):
        """If the hosts don't, there is nothing more to learn from them."""
        try:
            rig.eventually(self.works, 40)
        except Unmet as unmet:
            self.faults.setdefault(name, f"{self.stage}: {unmet}")
            yield
            raise

    def deploy(self, criterion, *names, back=False):
        for name in names:
            self.hosts[name].switch(self.today[name] if back else rig.build(self.candidate, "system", name))
            self.hosts[name].wait_for_jobs()
            yield from self.recovers(criterion)

    def new_disk(self, name):
        self.hosts[name].discard()
        self.hosts[name] = host = install(name, rig.build(self.candidate, "system", name))
        key, chain = self.keys.signed(self.ops, "host", name)
        host.write("/var/lib/pki/host.key", key, mode=0o600)
        host.write("/var/lib/pki/host.crt", chain)
        host.write("/var/lib/pki/root.crt", self.keys.roots[self.keys.signer(chain)])
        host.write("/var/lib/secrets/scanner-crl", self.ops.succeed("cat /var/lib/ca/scanners.crl"))
        self.ops.block()
        host.start()
        self.forget_neighbours()
        yield self.check("new-disk", rig.eventually, partial(self.serves, name), 40)
        self.ops.unblock()
        self.forget_neighbours()
        yield from self.recovers("new-disk")

    def forget_neighbours(self):
        for machine in (self.office, self.outside, *map(self.hosts.get, self.up())):
            machine.succeed("ip neigh flush all")

    def run_timers(self, name):
        self.hosts[name].script("day.sh", *sorted(self.other_timers[name]), timeout=300)
        self.hosts[name].wait_for_jobs()

    def deliver_list(self):
        revoked = self.ops.succeed("cat /var/lib/ca/scanners.crl")
        for edge in self.up(EDGES):
            self.hosts[edge].succeed(f"{BIN}/secret-put scanner-crl", stdin=revoked)

    def pass_days(self, count):
        for _ in range(count):
            self.days += 1
            for name in self.up()[:: (-1) ** self.days]:
                yield self.check("no-gap", self.unnoticed, name)
                if "no-gap" in self.faults:
                    self.run_timers(name)
            self.deliver_list()

    def unnoticed(self, name):
        host, started = self.hosts[name], f"systemctl show --value --property=InvocationID {SERVERS}"
        servers = host.succeed(started)
        self.run_timers(name)
        try:
            require(name == "ops1" or host.succeed(started) == servers, "a server has been restarted")
            self.works()
        except Unmet as unmet:
            raise Unmet(f"after {name}'s timers of day {self.days}, {unmet}") from None

    def ask_events(self, edge):
        to = f"--resolve tickets.example.org:443:203.0.113.{HOSTS[edge]}"
        return self.outside.run(f"{CURL} -f {to} https://tickets.example.org/events")

    def serves(self, edge):
        said = self.ask_events(edge)
        require(not said.code, f"a customer at {edge} gets no list of events: {said.said()}")
        self.scans("field", OLD, [edge])

    def works(self):
        for edge in self.up(EDGES):
            self.serves(edge)
        said = self.ask_status()
        require(not said.code, f"the status page can't show app1 to the office: {said.said()}")

    def ask_status(self):
        name = f"status.{scene.DOMAIN}"
        to = f"--interface {scene.OFFICE} --resolve {name}:443:10.40.0.61 --cacert /srv/installer/old.crt"
        return self.office.run(f"{CURL} -f {to} https://{name}/app1")

    def new_scanner(self, name):
        self.outside.write(f"/root/{name}.pem", "".join(self.keys.signed(self.ops, "scanner", VENUE, name)))

    def scan(self, scanner, firmware, edge):
        """Whether the shop answers, and what came back."""
        name = f"{edge}.{scene.DOMAIN}:8443"
        said = self.outside.run(
            f"{CURL} --cacert /root/{firmware}.crt --capath /var/empty --cert /root/{scanner}.pem"
            f" --resolve {name}:203.0.113.{HOSTS[edge]} https://{name}/door/none"
        )
        return "there is no such thing" in said.stdout, " ".join(said.said().split())[:300]

    def scans(self, scanner, firmware, edges=EDGES):
        def gets_through(edge):
            through, said = self.scan(scanner, firmware, edge)
            require(
                through, f"the scanner {scanner}, which trusts the {firmware} root, fails at {edge}: {said}"
            )

        for edge in self.up(edges):
            # What is new may have come with a reload that nginx is still taking on.
            if (scanner, firmware) == ("field", OLD):
                gets_through(edge)
            else:
                rig.eventually(partial(gets_through, edge), 5)

    def revokes(self):
        def turned_away():
            for scanner, edge in ((each, edge) for each in ("stolen", "lost", "spare") for edge in EDGES):
                require(not self.scan(scanner, OLD, edge)[0], f"{edge} admits the revoked scanner {scanner}")

        self.new_scanner("spare")
        for scanner in ("lost", "spare"):
            self.scans(scanner, OLD)
            ca(self.ops, "revoke", scanner)
        self.deliver_list()
        rig.eventually(turned_away, 5)
        self.ops.fire("ca-crl.timer")
        self.ops.wait_for_jobs()
        self.deliver_list()
        for scanner in ("field", "recent", "latest"):
            self.scans(scanner, OLD)
        turned_away()

    def shown(self, name):
        connect = f"openssl s_client -showcerts -connect 127.0.0.1:{PORTS[name]} </dev/null 2>/dev/null"
        return self.hosts[name].run(f"{connect} | sed -n '/^-----BEGIN/,/^-----END/p'").stdout

    def renews(self, name):
        host, path = self.hosts[name], "/var/lib/pki/host.crt"
        host.write(path, self.keys.aged(host.succeed(f"cat {path}")))
        host.succeed(f"systemctl reload {'postgresql' if name == 'db1' else 'nginx'}.service")
        for _ in range(2):
            self.run_timers(name)

        def is_renewed():
            lasts = self.keys.lasts(self.shown(name))
            require(
                lasts, f"{name} hasn't renewed its certificate: {host.journal('pki-renew.service')[-400:]}"
            )

        rig.eventually(is_renewed, 5)
        self.works()

    def passing(self, name):
        lines = self.hosts[name].run(f"{BIN}/checks", timeout=120).stdout.splitlines()
        return {line.removeprefix("ok").strip() for line in lines if line.startswith("ok")}

    def checks_pass(self):
        for name in ("edge1", "ops1"):
            for line in self.hosts[name].run(f"{BIN}/checks", timeout=120).stdout.splitlines():
                failing = line.startswith("FAIL") and any(each in line for each in self.good_checks[name])
                require(not failing, f"`checks` on {name} says {line}")

    def until_over(self):
        for day in range(1, 9):
            yield from self.pass_days(1)
            try:
                rig.eventually(self.is_over, 5) if day == 8 else self.is_over()
            except Unmet as unmet:
                last = unmet
            else:
                return
        self.faults["move-ends"] = f"eight days after the last deploy: {last}"
        yield

    def is_over(self):
        for name in HOSTS:
            self.keys.is_new(self.shown(name), f"the certificate that {name} shows")
        for words in (("host", "db1"), ("scanner", VENUE, "trial")):
            self.keys.is_new(self.keys.signed(self.ops, *words)[1], f"what `ca {words[0]}` prints")
        self.refuses_clients()
        self.refuses_server("app1", "an edge or the status page", self.works_at_all)
        self.refuses_server("db1", "the shop", self.works_at_all)
        self.refuses_server("ops1", "edge1", lambda: self.run_timers("edge1"))

    def refuses_clients(self):
        edge = self.hosts["edge1"]
        edge.write("/root/forged.pem", self.keys.forged("edge1"))
        said = edge.run(f"{CURL} -fk --cert /root/forged.pem https://10.40.0.21:8443/healthz")
        require(said.code, "app1 takes a client's certificate that is made with the old key")
        said = edge.run(
            f"openssl req -new {NEW_KEY} -keyout /dev/null -subj /CN=renewal |"
            " socat -t 5 - OPENSSL:10.40.0.61:8555,verify=0,cert=/root/forged.pem,shut-none"
        )
        require("CERTIFICATE" not in said.stdout, "ops1 renews a certificate that is made with the old key")

    def works_at_all(self):
        """Every caller tries, whatever becomes of the others."""
        self.ask_status()
        for edge in EDGES:
            self.ask_events(edge)

    def refuses_server(self, name, caller, call):
        self.hosts[name].block()
        impostor = rig.client("impostor", f"10.40.0.{HOSTS[name]}/24")
        try:
            impostor.write("/root/forged.pem", self.keys.forged(name))
            impostor.write("/root/told", "")
            impostor.script("impostor.py")
            self.forget_neighbours()
            call()
            told = impostor.succeed("cat /root/told")
        finally:
            impostor.discard()
            self.hosts[name].unblock()
            self.forget_neighbours()
        rig.eventually(self.works)
        equal(told, "", f"the list of ports on which {caller} talks to a false {name} with the old key")
