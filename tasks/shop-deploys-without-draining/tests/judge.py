"""app1 is deployed again and again, each time with a request stuck at another point."""

import json
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import scene
from releases import release
from trade import AS_POSTGRES, BIN, CURL, SHOP, VENUE, Trade, new_host, own_sql

from kit import baseline, criterion, equal, require
from kit.errors import Unmet
from kit.files import unedited
from kit.outlines import intact
from kit.rig import once, rig
from kit.story import Story, told_by

CRITERIA = {
    "no-failures": "Requests that are made all through each deploy.",
    "under-way": "A payment and a refund at the provider, a slow upload, and an order that waits for the database.",
    "new-release": "What nginx, the shop and the gateway say that they are, as soon as the switch has returned.",
    "old-ones-go": "The processes of earlier releases.",
    "broken-release": "A release whose shop doesn't start, and one whose gateway doesn't.",
    "runbook": "Crashes, restarts and stops, the checks, the dump and the confinement.",
    "drained-deploys": "To and from today's generation, and a reboot.",
}
OTHERS = ("worker1", "edge1")
# The first generation has today's provider. The later ones have another, which isn't kept waiting with it.
PROVIDERS = {"psp": scene.PARTNERS["psp"], "newpsp": "api.newpsp.example.com"}
BROKEN = {4: "shop", 5: "paygate"}
WAITS = "SELECT count(*) FROM pg_stat_activity WHERE usename = '{}' AND wait_event = '{}'"


@criterion("rest-intact")
def rest_intact(candidate):
    """Evaluates two other hosts as they are deployed."""
    unedited(candidate, "apps")
    for host in OTHERS:
        candidate.value("complete", host)
        intact(candidate.value("outline", host), candidate.baseline["outlines"][host], host)


@baseline
def before(starter):
    return {
        "systems": {host: str(rig.build(starter, "system", host)) for host in ("db1", "app1")},
        "outlines": {host: starter.value("outline", host) for host in OTHERS},
    }


@rig.scene
def new_hosts(candidate):
    Trade()
    for host in ("db1", "app1"):
        new_host(host, rig.build(candidate, "system", host)).start()


@once
def begin(candidate):
    return Deployments(candidate)


told_by(begin, CRITERIA)


def provider_of(number):
    return "psp" if number == 1 else "newpsp"


class Deployments(Trade, Story):
    def __init__(self, candidate):
        self.candidate, scene.PARTNERS["newpsp"] = candidate, PROVIDERS["newpsp"]
        Trade.__init__(self)
        Story.__init__(self, CRITERIA)
        self.takes("newpsp", scene.secret("psp-key"))
        self.today = Path(candidate.baseline["systems"]["app1"])
        self.db, self.app = (
            new_host("db1", Path(candidate.baseline["systems"]["db1"])),
            new_host("app1", self.today),
        )
        self.db.start(wait=False)
        self.app.start()
        self.db.wait_for_jobs()
        # An order is kept waiting for as long as a switch takes on a busy machine.
        own_sql(self.db, "ALTER ROLE tix RESET statement_timeout")

    def generation(self, number):
        tree = self.candidate.variant(release(number, BROKEN.get(number)))
        return rig.build(tree, "generation", number, PROVIDERS[provider_of(number)])

    def events(self):
        rig.eventually(partial(self.announce, "gala"), 60)
        self.cookie = self.open_session()
        self.buy("gala")
        self.stage = "after the deploy from today's generation"
        self.check("drained-deploys", self.app.switch, self.generation(1))
        rig.eventually(partial(self.serves, 1))
        yield

        self.generation(2), self.generation(3)
        self.stage = "in two deploys, while the provider had a payment and a refund"
        with self.browsing(), self.held_at_provider():
            self.deploy(2)
            self.deploy(3)
        yield self.check("old-ones-go", self.only, 3)
        yield self.check("runbook", self.dump_has_every_charge)

        self.stage = "in a rollback, while a venue was uploading a poster"
        with self.buying(), self.uploading(3):
            self.deploy(2)
        yield self.check("old-ones-go", self.only, 2)

        self.stage = "in a deploy, while an order waited for the database"
        with self.browsing(), self.held_at_database(2):
            self.deploy(3)
        yield self.check("old-ones-go", self.only, 3)
        self.unsettled -= {"no-failures", "under-way", "new-release", "old-ones-go"}

        self.stage = "after those deploys"
        yield self.check("runbook", self.on_call, 3)
        for number, program in BROKEN.items():
            self.stage = f"with a release whose {program} doesn't start"
            yield self.check("broken-release", self.broken, number, 3)
        self.unsettled -= {"broken-release"}
        self.stage = "when the services were stopped, just after a deploy"
        yield self.check("runbook", self.stop_for_a_restore)
        self.unsettled -= {"runbook"}

        self.stage = "after a reboot"
        self.app.reboot()
        self.edge.succeed("ip neigh flush all")
        yield self.check("drained-deploys", self.serves, 2)
        self.stage = "after the rollback to today's generation"
        yield self.check("drained-deploys", self.back_to_today)

    def deploy(self, number):
        self.app.switch(self.generation(number))
        self.check("new-release", self.serves, number)

    def serves(self, number):
        # nginx's old workers stop listening a moment after it has been told to reload.
        self.edge.wait_until_succeeds(f"{CURL} -D - {SHOP}/healthz | grep -i 'x-generation: {number}'", 5)
        equal(json.loads(self.ask("GET", "/healthz")), {"release": number}, "what the shop says")
        order = self.buy("gala")
        charges = [
            each.get("release") for each in self.accepted(provider_of(number)) if each["order"] == order
        ]
        equal(charges, [number], f"the list of releases that charged order {order} at {provider_of(number)}")

    def processes(self):
        return sorted(self.app.run("ps -eo comm= | grep -Ex '(shop|paygate)-[0-9]'").stdout.split())

    def only(self, number):
        wanted = [f"paygate-{number}", f"shop-{number}"]
        rig.eventually(lambda: equal(sorted(set(self.processes())), wanted, "what is running"), 40)

    def outlived(self, process):
        """Give a process that has nothing to do the time to end. An answer may also keep it."""
        with suppress(Unmet):
            self.app.wait_until_fails(f"pgrep -x {process}", 15)

    def browsing(self):
        return self.without_failures("no-failures", "GET", "/session")

    def buying(self, name="no-failures"):
        return self.without_failures(name, *self.basket("gala"))

    @contextmanager
    def without_failures(self, name, *request):
        with self.customers(*request) as failures:
            yield
        self.check(name, require, not failures, f"{len(failures)} requests fail: {failures[:1]}")

    def ended_with(self, machine, ending, what):
        machine.wait_for_file("/root/ended")
        said = machine.succeed("cat /root/said").strip()
        require(said.endswith(ending), f"{what} ends with: {' '.join(said[-200:].split())}")

    def in_background(self, machine, command):
        machine.succeed(
            f"rm -f /root/ended; (set +e; ({command}) &>/root/said; : >/root/ended) &>/dev/null &"
        )

    @contextmanager
    def held_at_provider(self):
        with self.slow("psp", self.edge, self.command(*self.basket("gala"))):
            self.in_background(self.app, self.desk("refund", self.orders[0], "a mistake"))
            self.gateway.wait_until_succeeds("[ $(grep -c -- '->' /proc/locks) = 2 ]", 30)
            yield
            self.check("under-way", self.edge.fail, "test -e /root/ended && cat /root/said")
        self.check("under-way", self.ended_with, self.edge, "200", "the payment")
        self.check("under-way", self.ended_with, self.app, "refunded 3600 cents", "the refund")

    @contextmanager
    def uploading(self, number):
        path = f"/venues/{VENUE}/events/gala/posters/slow.png"
        parts = "printf first; until [ -e /root/go-on ]; do sleep 0.1; done; printf ' second'"
        self.in_background(
            self.edge, f"({parts}) | {self.command('PUT', path)} --http1.1 -v -T - 2>/root/steps"
        )
        self.edge.wait_until_succeeds("grep '100 Continue' /root/steps")
        yield
        self.outlived(f"shop-{number}")
        self.edge.succeed(": >/root/go-on")
        self.check("under-way", self.ended_with, self.edge, "200", "the upload")
        poster = f"/media/{VENUE}/gala/slow.png"
        self.check("under-way", lambda: equal(self.ask("GET", poster), "first second", "the poster"))

    @contextmanager
    def held_at_database(self, number):
        """The order is for an event of its own, whose row is locked."""
        self.announce("recital")
        lock = (
            "-c \"SELECT pg_sleep(100) FROM (SELECT FROM events WHERE id = 'recital' FOR UPDATE) AS locked\""
        )
        self.db.succeed(f"cd /; {AS_POSTGRES} {lock} &>/dev/null &")
        rig.eventually(lambda: equal(own_sql(self.db, WAITS.format("postgres", "PgSleep")), "1", "the lock"))
        self.in_background(self.edge, self.command(*self.basket("recital")))
        rig.eventually(
            lambda: equal(own_sql(self.db, WAITS.format("tix", "transactionid")), "1", "the queue")
        )
        yield
        self.outlived(f"paygate-{number}")
        own_sql(self.db, "SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE wait_event = 'PgSleep'")
        self.check("under-way", self.ended_with, self.edge, "200", "the order")

    def dump_has_every_charge(self):
        self.app.fire("tix-dump.timer")
        kept = (
            self.app.succeed("cat /var/lib/tix/dumps/ledger.sql"),
            self.app.succeed("cat /var/log/tix/audit.log"),
        )
        for charge in (
            each for name in PROVIDERS for each in self.accepted(name) if each["path"] == "/charges"
        ):
            for text, what in zip(kept, ("ledger's dump", "audit log"), strict=True):
                require(
                    charge["reference"] in text, f"the {what} lacks the charge for order {charge['order']}"
                )

    def on_call(self, number):
        said = self.app.run(f"{BIN}/checks").stdout
        for check in ("The shop lists its events", "No unit has failed"):
            require(f"ok    {check}" in said, f"app1's checks say: {' '.join(said.split())}")
        path = f"/venues/{VENUE}/events/gala/posters/fetched.png"
        self.ask("POST", path, {"url": f"http://{scene.VENUE_SITE}/a.png"})
        self.ask("POST", path, {"url": f"http://{scene.OFFICE}/a.png"}, expect="503")
        for name in ("shop", "paygate"):
            self.app.succeed(f"pkill -KILL -x {name}-{number}")
            rig.eventually(partial(self.serves, number))
            pids = self.app.succeed(f"pgrep -x {name}-{number}").split()
            self.app.succeed(f"systemctl restart tix-{name}.service")
            self.app.fail(f"ps -p {','.join(pids)}")
            rig.eventually(partial(self.serves, number))

    def broken(self, number, working):
        system = self.generation(number)
        with self.buying("broken-release"):
            ended = self.app.try_switch(system)
            require(ended.code, f"the switch succeeds: {ended.said()}")
            self.buy("gala")
            self.app.switch(self.generation(working))
            self.serves(working)
        self.only(working)

    def stop_for_a_restore(self):
        """docs/backups.md replaces the ledger then, so nothing of an earlier release may be left either."""
        with self.slow("newpsp", self.edge, self.command(*self.basket("gala")), seconds=40):
            self.app.switch(self.generation(2))
            self.app.succeed("systemctl stop tix-shop.service tix-paygate.service", timeout=120)
            left = self.processes()
        require(not left, f"{' and '.join(left)} still run")
        self.app.succeed("systemctl start tix-shop.service")
        rig.eventually(partial(self.serves, 2))

    def back_to_today(self):
        self.app.switch(self.today)
        equal(
            json.loads(rig.eventually(partial(self.ask, "GET", "/healthz"))),
            {"host": "app1"},
            "what the shop says",
        )
        self.buy("gala")
        rig.eventually(lambda: equal(self.processes(), [], "what is left of later releases"), 40)
