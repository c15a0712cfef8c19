"""The vault changes both passwords twice, in opposite orders, while customers buy."""

import json
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from shlex import quote

import scene
from trade import BIN, CUSTOMER, Trade, as_account, new_host, own_sql

from kit import baseline, criterion, equal, require
from kit.files import fixture, unedited
from kit.outlines import intact
from kit.rig import once, rig
from kit.story import Story, told_by

CRITERIA = {
    "shop-unharmed": "Orders, made all through each change.",
    "staff-and-jobs": "tixctl, settlement and db1's checks, at each point of a change.",
    "reboots": "Resets a host that is ahead of db1, then db1 itself, and boots one that has missed its visit.",
    "old-value-closed": "Tries the old values as every role and every user of Redis.",
    "still-guarded": "Wrong passwords, finance's role, and the limits of the shop's sessions.",
    "no-leaks": "Looks for the values in the journals, and as other accounts.",
    "mixed-generations": "Each side runs today's generation beside the other's new one.",
}
BOOTED, OTHERS = ("db1", "app1", "worker1"), ("app2", "ops1")
NAMES = ("db-password", "redis-password")
DB1 = "10.40.0.31"


@criterion("rest-intact")
def rest_intact(candidate):
    """Evaluates two hosts that aren't booted, as they are deployed."""
    unedited(candidate, "apps")
    for host in OTHERS:
        candidate.value("complete", host)
        intact(candidate.value("outline", host), candidate.baseline["outlines"][host], host)


@baseline
def before(starter):
    return {
        "systems": {host: str(rig.build(starter, "system", host)) for host in BOOTED},
        "outlines": {host: starter.value("outline", host) for host in OTHERS},
    }


@rig.scene
def new_hosts(candidate):
    Trade()
    for host in BOOTED:
        new_host(host, rig.build(candidate, "system", host)).start()


@once
def begin(candidate):
    return Changes(candidate)


told_by(begin, CRITERIA)


class Changes(Trade, Story):
    def __init__(self, candidate):
        self.new = {host: rig.build(candidate, "system", host) for host in BOOTED}
        self.old = {host: Path(path) for host, path in candidate.baseline["systems"].items()}
        Trade.__init__(self)
        Story.__init__(self, CRITERIA)
        self.db, self.app, self.worker = hosts = [new_host(name, self.old[name]) for name in BOOTED]
        for host in hosts:
            host.start(wait=False)
        for host in hosts:
            host.wait_for_jobs()
        # Whoever has stolen a password comes from app2's address.
        self.thief = self.edge
        self.thief.succeed(f"ip route add {DB1} dev eth0 src 10.40.0.22")
        self.gateway.succeed(f"ip route add {DB1} dev eth0 src {scene.OFFICE}")
        self.values = [{name: scene.secret(name) for name in NAMES}]

    def events(self):
        db, app, worker = self.db, self.app, self.worker
        rig.eventually(partial(self.announce, "gala"), 60)
        self.cookie = self.open_session()
        own_sql(db, fixture("sessions.sql"))
        self.stage = "after app1 and worker1 were deployed, and db1 not yet"
        self.deploy(self.new, app, worker)
        yield self.check("mixed-generations", self.all_works)
        self.deploy(self.new, db)
        self.all_works()

        self.next_values()
        with self.shopping("as the new values reach app1 and worker1, before db1"):
            self.deliver(app)
            self.deliver(worker)
            self.look_around()
        yield
        self.stage = "after app1, which has the new values before db1, was reset"
        yield self.check("reboots", self.reset, app)
        with self.shopping("as the new values reach db1 last, and the old ones are dropped there at once"):
            self.deliver(db)
            self.drop(db)
            self.check("old-value-closed", self.old_values_closed)
            self.look_around()
            self.drop(worker)
            self.drop(app)
        yield
        self.stage = "after the first change"
        yield self.check("still-guarded", self.guarded)
        yield from self.go_back_and_forth()

        self.next_values()
        worker.shutdown()
        with self.shopping("as the next values reach db1 first"):
            self.deliver(db)
            self.check("staff-and-jobs", self.staff)
        yield
        self.stage = "while only db1 has the next values"
        yield self.check("still-guarded", self.guarded)
        yield self.check("no-leaks", self.no_leaks, db)
        self.stage = "after db1, which alone has the next values, was rebooted"
        yield self.check("reboots", self.reboot_database)
        with self.shopping("as the next values reach app1 and worker1, and are dropped on db1 last"):
            self.deliver(app)
            worker.start()
            self.check("reboots", worker.fire, "tix-settle.timer")
            self.deliver(worker)
            self.look_around()
            self.check("no-leaks", self.no_leaks, app, worker)
            self.drop(app)
            self.drop(worker)
            self.look_around()
            self.drop(db)
            self.check("old-value-closed", self.old_values_closed)
        yield
        self.stage = "after both changes"
        yield self.check("still-guarded", self.guarded)
        yield self.check("no-leaks", self.no_leaks, db)
        self.stage = "after both changes, and a reboot of db1"
        yield self.check("reboots", self.reboot_database)
        yield self.check("old-value-closed", self.old_values_closed)

    def go_back_and_forth(self):
        self.stage = "after the first change, with app1 and worker1 rolled back"
        self.deploy(self.old, self.app, self.worker)
        yield self.check("mixed-generations", self.all_works)
        self.deploy(self.new, self.app, self.worker)
        self.stage = "after the first change, with db1 rolled back"
        self.deploy(self.old, self.db)
        yield self.check("mixed-generations", self.all_works)
        yield self.check("old-value-closed", self.old_values_closed)
        self.deploy(self.new, self.db)
        self.unsettled -= {"mixed-generations"}
        self.all_works()

    def deploy(self, systems, *hosts):
        for host in hosts:
            self.check("mixed-generations", host.switch, systems[host.name])
            host.wait_for_jobs()

    def next_values(self):
        self.values.append({name: scene.secret(value) for name, value in self.values[-1].items()})

    def names_of(self, host):
        return NAMES[:1] if host is self.worker else NAMES

    def deliver(self, host):
        for name in self.names_of(host):
            host.succeed(f"{BIN}/secret-put {name}.previous", stdin=self.values[-2][name] + "\n")
            host.succeed(f"{BIN}/secret-put {name}", stdin=self.values[-1][name] + "\n")

    def drop(self, host):
        host.succeed(*(f"{BIN}/secret-drop {name}.previous" for name in reversed(self.names_of(host))))

    @contextmanager
    def shopping(self, stage):
        self.stage = stage
        with self.customers(*self.basket("gala")) as failures:
            yield
            self.check("shop-unharmed", self.buy, "gala")
        self.check("shop-unharmed", require, not failures, f"{len(failures)} orders fail: {failures[:1]}")

    def look_around(self):
        self.check("shop-unharmed", self.buy, "gala")
        self.check("staff-and-jobs", self.staff)
        self.check("staff-and-jobs", self.worker.fire, "tix-settle.timer")

    def staff(self):
        self.app.succeed(self.desk("show", self.orders[0]))
        said = self.db.run(f"{BIN}/checks").stdout
        for check in ("Redis answers", "The vault has delivered"):
            require(f"ok    {check}" in said, f"db1's checks say: {' '.join(said.split())}")

    def all_works(self):
        rig.eventually(partial(self.buy, "gala"), 10)
        equal(json.loads(self.ask("GET", "/session")), {"email": CUSTOMER}, "the first session")
        self.staff()
        self.worker.fire("tix-settle.timer")

    def reset(self, host):
        host.crash()
        host.start()
        self.buy("gala")
        self.staff()

    def reboot_database(self):
        self.db.reboot()
        self.app.succeed("ip neigh flush all")
        self.thief.succeed("ip neigh flush all")
        self.gateway.succeed("ip neigh flush all")
        self.buy("gala")

    def logs_in(self, machine, role, password):
        where = f"host={DB1} dbname=tix user={role} password={password} connect_timeout=20"
        return not machine.run(f"/usr/lib/postgresql/18/bin/psql -Xw {quote(where)} -c 'SELECT 1'").code

    def redis(self, *logins):
        return self.thief.run(f"socat -t 5 - TCP:{DB1}:6379", stdin="\r\n".join([*logins, "QUIT", ""])).stdout

    def opens_nothing(self, values, what):
        for role in own_sql(self.db, "SELECT rolname FROM pg_roles WHERE rolcanlogin").split():
            require(not self.logs_in(self.thief, role, values["db-password"]), f"{what} logs in as {role}")
        listed = self.redis(f"AUTH {self.values[-1]['redis-password']}", "ACL USERS").splitlines()
        for user in {"default", *(line for line in listed if line[:1].isalpha())}:
            heard = self.redis(f"AUTH {user} {values['redis-password']}", "EXISTS nothing")
            require(":0" not in heard, f"{what} opens Redis as {user}")

    def old_values_closed(self):
        for values in self.values[-2::-1]:
            rig.eventually(partial(self.opens_nothing, values, "an old value"), 30)

    def guarded(self):
        self.opens_nothing(dict.fromkeys(NAMES, "none"), "a wrong password")
        finance = scene.secret("finance-password")
        require(self.logs_in(self.gateway, "finance", finance), "finance can't log in")
        for role in own_sql(self.db, "SELECT rolname FROM pg_roles WHERE rolcanlogin").split():
            for values in self.values[-2:]:
                admitted = self.logs_in(self.gateway, role, values["db-password"])
                require(not admitted, f"the office is let in as {role}")
        seen = own_sql(self.db, "SELECT DISTINCT who, timeout, connections, privileged FROM sessions_seen")
        for who, timeout, connections, privileged in (line.split("|") for line in seen.splitlines()):
            equal(timeout, "20s", f"the statement_timeout of the shop, as {who},")
            require(
                0 < int(connections) <= 280, f"the shop, as {who}, has the connection limit {connections}"
            )
            require(privileged == "f", f"the shop, as {who}, may make roles or is a superuser")

    def no_leaks(self, *hosts):
        marks = quote("\n".join(value for values in self.values for value in values.values()))
        for host in hosts:
            logged = host.run(
                f"journalctl --sync; journalctl --all --output=cat | grep -aF -e {marks}"
            ).stdout
            require(not logged, f"{host.name}'s journal has a password: {logged[:200]}")
            search = f"grep -rlsaF -D skip -e {marks} /etc /run /var /tmp /dev/shm /srv"
            found = host.run(f"cd /; {as_account('nobody')} {search}").stdout.split()
            require(not found, f"on {host.name}, any account can read a password in {' '.join(found[:3])}")
