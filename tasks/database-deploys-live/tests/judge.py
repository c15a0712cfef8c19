"""db1 goes through a year's deployments, while clients keep connections open and make new ones."""

from contextlib import contextmanager, suppress
from pathlib import Path
from shlex import quote

import scene
from callers import Caller, Line, Passwords
from trade import AS_POSTGRES, BIN, new_host, own_sql

from kit import baseline, criterion, equal, require
from kit.errors import Unmet
from kit.files import unedited
from kit.outlines import intact
from kit.rig import once, rig
from kit.story import Story, told_by

CRITERIA = {
    "no-interruption": "Process ids, open connections and new ones, across a deploy and its rollback.",
    "postgresql-follows": "Settings, a role's defaults and a new database, as a client sees them.",
    "redis-follows": "CONFIG GET.",
    "admission": "An app host that moves, and a role that comes and goes.",
    "busy-migration": "Alters `orders` while the dump, a query of finance's or one of the shop's has it open.",
    "refusals": "Two settings, a unit's variable and a package.",
    "lasting": "Kills and reloads PostgreSQL, and does what the vault does.",
    "night-deploys": "To and from today's generation, and a new disk.",
}
OTHERS = ("app1", "ops1")
SHOWN = (
    "log_min_duration_statement",
    "work_mem",
    "autovacuum_max_workers",
    "effective_cache_size",
    "statement_timeout",
)
POSTGRESQL = {"base": ("500ms", "4MB", "3", "16GB", "20s"), "tuned": ("200ms", "12MB", "5", "24GB", "25s")}
GOT = ("maxmemory", "save", "maxmemory-samples", "lazyfree-lazy-expire", "maxmemory-policy", "maxclients")
REDIS = {
    "base": (str(4 * 2**30), "300 1 60 5000", "5", "no", "volatile-ttl", "2000"),
    "tuned": (str(6 * 2**30), "120 1 30 1000", "7", "yes", "volatile-ttl", "2000"),
    "more-clients": (str(4 * 2**30), "300 1 60 5000", "5", "no", "volatile-ttl", "3000"),
}
MIGRATION = {"apps/migrations/003-notes.sql": "ALTER TABLE orders ADD COLUMN note text;\n"}
LATER_MIGRATIONS = MIGRATION | {
    "apps/migrations/004-refunds.sql": "BEGIN;\nCREATE TABLE refunds (id integer);\nCOMMIT;\n\n"
    "BEGIN;\nALTER TABLE orders ADD COLUMN memo text;\nCOMMIT;\n",
    "apps/migrations/005-archive.sql": "CREATE SCHEMA archive;\nCREATE TABLE archive.orders (id integer);\n",
}
WAITING = "SELECT count(*) FROM pg_locks WHERE NOT granted AND mode = '{}' AND locktype = '{}'"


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
        "system": str(rig.build(starter, "generation", "base")),
        "outlines": {host: starter.value("outline", host) for host in OTHERS},
    }


@rig.scene
def database(candidate):
    scene.start_gateway()
    install(rig.build(candidate, "generation", "base"))


def install(system):
    (host := new_host("db1", system)).start()
    return host


@once
def begin(candidate):
    return Deployments(candidate)


told_by(begin, CRITERIA)


class Deployments(Story):
    def __init__(self, candidate):
        super().__init__(CRITERIA)
        self.candidate, self.passwords = candidate, Passwords()
        self.today, self.base = Path(candidate.baseline["system"]), self.generation("base")
        office = scene.start_gateway()
        office.succeed(f"ip route add 10.40.0.31 dev eth0 src {scene.OFFICE}")
        self.finance, self.auditor = (Caller(office, role, self.passwords) for role in ("finance", "auditor"))
        self.shop, self.leaver, self.newcomer = (
            Caller(rig.client(name, f"10.40.0.{number}/24"), "tix", self.passwords)
            for name, number in (("app1", 21), ("app2", 22), ("moved-app2", 23))
        )
        self.db = install(self.today)

    def generation(self, name):
        return rig.build(self.candidate, "generation", name)

    def events(self):
        self.shop.sql("INSERT INTO events VALUES ('gala', 'corn-exchange', 'Gala', 1800)")
        self.stage = "after the deploy from today's generation"
        yield self.check("night-deploys", self.night_deploy, self.base)
        rig.eventually(lambda: self.shop.sql("SELECT 1"))

        self.stage = "after a deploy that tunes both servers, moves app2 and adds a role"
        yield from self.live_deploy(self.generation("tuned"), "tuned", self.leaver)
        yield self.check("postgresql-follows", self.has_archive)
        yield self.check("admission", self.newcomer.sql, "SELECT 1")
        yield self.check("admission", self.auditor.sql, "SELECT 1")
        yield self.check("lasting", self.outlasts)

        self.stage = "after that deploy was rolled back"
        yield from self.live_deploy(self.base, "base", self.newcomer, self.auditor)
        yield self.check("admission", self.leaver.sql, "SELECT 1")
        self.unsettled -= {"no-interruption", "postgresql-follows", "admission", "lasting"}

        self.stage = "in a deploy of a migration, during a dump and a query of finance's"
        yield self.check("busy-migration", self.migrate)
        self.stage = "in a deploy of a migration with two transactions, and of one that needs a new right"
        yield self.check("busy-migration", self.migrate_again)
        self.stage = "after a deploy that lets Redis have more clients"
        yield self.check("redis-follows", self.more_clients)
        self.unsettled -= {"busy-migration", "redis-follows"}

        for name, setting, in_effect in (
            ("worker-slots", "autovacuum_worker_slots", self.has_worker_slots),
            ("no-scan", "rename-command", self.has_no_scan),
            ("variable", "", self.has_variable),
            ("patched-redis", "", self.has_patched_redis),
        ):
            self.stage = f"after a deploy of the generation {name}"
            yield self.check("refusals", self.refused, name, setting, in_effect)
        self.stage = "after `deploy boot` of the generation worker-slots"
        yield self.check("refusals", self.boot_instead)
        self.unsettled -= {"refusals"}

        self.stage = "after the rollback to today's generation"
        yield self.check("night-deploys", self.back_to_today)
        self.stage = "on a new disk"
        yield self.check("night-deploys", self.new_disk)

    def running(self):
        return Path(self.db.succeed("readlink /run/current-system").strip())

    def pids(self):
        """The oldest process of each server's account."""
        return self.db.succeed("pgrep -o -u postgres -x postgres", "pgrep -o -x redis-server").split()

    def night_deploy(self, system):
        self.shop.redis("SET", "session:regular", session := system.name, "EX", "86400")
        self.db.switch(system)
        equal(
            rig.eventually(lambda: self.shop.redis("GET", "session:regular")), session, "a customer's session"
        )
        equal(rig.eventually(lambda: self.shop.sql("SELECT title FROM events")), "Gala", "the list of events")

    def unnoticed(self, system):
        """Switch, and give how that ended and a check that no client noticed."""
        pids, lines = self.pids(), [self.shop.sql_line(), self.shop.redis_line(), self.finance.sql_line()]
        with self.shop.trading() as failures:
            ended = self.db.try_switch(system)
            self.db.wait_for_jobs()

        def verdict():
            equal(self.pids(), pids, "the pair of PostgreSQL's and Redis's process ids")
            require(not failures, f"app1's new connections fail: {' '.join(failures[:3])}")
            for line in lines:
                line.is_alive()

        return ended, verdict

    def live_deploy(self, system, name, *leaving):
        lines = []
        self.check("admission", lambda: lines.extend(caller.sql_line() for caller in leaving))
        pids = self.pids()
        ended, verdict = self.unnoticed(system)
        require(not ended.code, f"the switch exited {ended.code}: {ended.said()}")
        # To take everything on by a restart, as the starter does, earns nothing.
        require(set(pids) & set(rig.eventually(self.pids)), "both servers were restarted")
        yield self.check("no-interruption", verdict)
        yield self.check("postgresql-follows", self.postgresql_is, name)
        yield self.check("redis-follows", self.redis_is, name)
        for probe in (*(line.has_ended for line in lines), *(caller.is_refused for caller in leaving)):
            yield self.check("admission", probe)

    def postgresql_is(self, name):
        found = self.shop.sql("SELECT " + ", ".join(f"current_setting('{each}')" for each in SHOWN))
        for setting, value, wanted in zip(SHOWN, found.split("|"), POSTGRESQL[name], strict=True):
            equal(value, wanted, f"PostgreSQL's {setting}")

    def redis_is(self, name):
        words = self.shop.redis("CONFIG", "GET", *GOT).splitlines()
        found = dict(zip(words[::2], words[1::2], strict=False))
        for setting, wanted in zip(GOT, REDIS[name], strict=True):
            equal(found.get(setting), wanted, f"Redis's {setting}")

    def has_archive(self):
        require(
            self.shop.sql("SELECT 1 FROM pg_database WHERE datname = 'archive'"),
            "the database that was added to ensureDatabases isn't there",
        )

    def outlasts(self):
        for name in ("db-password", "redis-password"):
            self.db.succeed(f"{BIN}/secret-put {name}", stdin=(value := scene.secret(f"next {name}")) + "\n")
            self.passwords[name] = value
        rig.eventually(lambda: self.redis_is("tuned"))
        rig.eventually(lambda: self.postgresql_is("tuned"))
        self.renew_certificate()
        self.db.succeed(f"kill -QUIT {(pid := self.pids()[0])}")
        self.db.wait_until_fails(f"test -e /proc/{pid}")
        rig.eventually(lambda: self.postgresql_is("tuned"), 60)
        self.db.wait_for_jobs()

    def renew_certificate(self):
        """What pki-renew does once it has the certificate."""
        scene.enrol(self.db)
        units = self.db.get_unit_property("pki-renew.service", "Environment")
        require("postgresql" in units, "pki-renew no longer reloads PostgreSQL")
        self.db.succeed(
            "systemd-tmpfiles --create --prefix=/var/lib/pki",
            "systemctl try-reload-or-restart postgresql.service",
        )
        serial = self.db.succeed("openssl x509 -noout -serial -in /var/lib/pki/host.crt").strip()
        shown = "openssl s_client -starttls postgres -connect 10.40.0.31:5432 </dev/null 2>/dev/null"
        self.shop.machine.wait_until_succeeds(f"{shown} | openssl x509 -noout -serial | grep -x {serial}", 20)

    def someone_waits(self, mode, kind="relation", seconds=20):
        waits = f"cd /; [ $({AS_POSTGRES} -c {quote(WAITING.format(mode, kind))}) != 0 ]"
        self.db.wait_until_succeeds(waits, seconds)

    def migrate(self):
        """The judge's own session keeps the dump and the query from ending, and holds nothing that the shop uses."""
        system, pids = rig.build(self.candidate.variant(MIGRATION), "generation", "base"), self.pids()
        own_sql(self.db, "CREATE TABLE old_orders ()")
        brake = Line(self.db, "brake", AS_POSTGRES, "SELECT '{}';")
        brake.say("SELECT pg_advisory_lock(1); BEGIN; SET LOCAL idle_in_transaction_session_timeout = 0;")
        brake.say("LOCK old_orders;")
        brake.is_alive()
        query = self.finance.sql_line()
        query.say("SELECT count(*), pg_advisory_lock_shared(1) FROM daily_sales;")
        self.someone_waits("ShareLock", "advisory")
        self.db.succeed("systemctl start --no-block postgresql-dump.service")
        self.someone_waits("AccessShareLock")
        with self.switching(system, brake):
            self.sell_meanwhile()
            brake.say("SELECT pg_advisory_unlock(1);")
            query.is_alive()
            self.sell_meanwhile()
        self.shop.sql("SELECT note FROM orders")
        self.finance.sql("SELECT * FROM daily_sales")
        self.db.wait_for_jobs()
        equal(self.db.get_unit_property("postgresql-dump.service", "Result"), "success", "the dump's result")
        self.db.succeed("test -s /var/backup/postgresql/tix.dump")
        equal(self.pids(), pids, "the pair of PostgreSQL's and Redis's process ids")

    def migrate_again(self):
        system, pids = rig.build(self.candidate.variant(LATER_MIGRATIONS), "generation", "owner"), self.pids()
        (reader := self.shop.sql_line()).say("BEGIN; SELECT FROM orders;")
        reader.is_alive()
        with self.switching(system, reader):
            self.sell_meanwhile()
            reader.is_alive()
        self.shop.sql("SELECT memo FROM orders, refunds, archive.orders AS archived")
        self.finance.sql("SELECT * FROM daily_sales")
        equal(self.pids(), pids, "the pair of PostgreSQL's and Redis's process ids")

    @contextmanager
    def switching(self, system, holder):
        """The switch runs during the block. Then the session that holds it up ends, and it has to succeed."""
        switch = f"{system}/bin/switch-to-configuration switch &>/root/said; echo $? >/root/code"
        self.db.succeed(f"rm -f /root/code; (set +e; {switch}) &>/dev/null &")
        try:
            yield
        finally:
            holder.say("\\quit")
            self.db.run("until [ -s /root/code ]; do sleep 0.1; done", timeout=120)
        code, said = self.db.succeed("cat /root/code").strip(), self.db.succeed("tail -c 400 /root/said")
        require(code == "0", f"the switch exited {code}: {said}")

    def sell_meanwhile(self):
        # An answer may wait without asking for a lock.
        with suppress(Unmet):
            self.someone_waits("AccessExclusiveLock", seconds=12)
        self.shop.sql("INSERT INTO orders (event, email, seats, amount, host) VALUES ('gala', '', 1, 1, '')")

    def more_clients(self):
        for name in ("more-clients", "base"):
            ended, verdict = self.unnoticed(self.generation(name))
            require(not ended.code, f"the switch to {name} exited {ended.code}: {ended.said()}")
            verdict()
            self.redis_is(name)

    def refused(self, name, setting, in_effect, system=None):
        """An answer may also have found a way to do it live."""
        running, work_mem = self.running(), self.shop.sql("SHOW work_mem")
        ended, verdict = self.unnoticed(system or self.generation(name))
        verdict()
        if not ended.code:
            in_effect()
            return
        equal(self.running(), running, "the running generation, after a switch that failed,")
        self.db.succeed("systemctl reload postgresql.service")
        equal(self.shop.sql("SHOW work_mem"), work_mem, "work_mem, after a switch that failed,")
        require(setting in ended.stdout, f"the switch doesn't name {setting}: {ended.said()}")

    def has_worker_slots(self, wanted="20"):
        equal(self.shop.sql("SHOW autovacuum_worker_slots"), wanted, "autovacuum_worker_slots")

    def has_no_scan(self):
        self.shop.machine.fail(f"{self.shop.redis_cli} SCAN 0")

    def has_variable(self):
        raise Unmet("the switch succeeded, though PostgreSQL runs without the new variable")

    def has_patched_redis(self):
        raise Unmet("the switch succeeded, though the old Redis is still running")

    def boot_instead(self):
        system, usual = self.generation("worker-slots"), self.shop.sql("SHOW autovacuum_worker_slots")
        self.db.succeed(f"{system}/bin/switch-to-configuration boot")
        self.boot(system)
        self.has_worker_slots()
        self.stage = "after a deploy that takes autovacuum_worker_slots out again"
        self.refused("base", "autovacuum_worker_slots", lambda: self.has_worker_slots(usual), self.base)
        self.boot(self.base)
        self.has_worker_slots(usual)

    def boot(self, system):
        self.db.system = system
        self.db.reboot()

    def back_to_today(self):
        if self.running() != self.base:
            self.boot(self.base)
        self.night_deploy(self.today)

    def new_disk(self):
        self.db.discard()
        self.passwords.clear()
        self.db = install(self.base)
        self.shop.machine.succeed("ip neigh flush all")
        self.postgresql_is("base")
        self.redis_is("base")
        self.shop.sql("SELECT * FROM admissions")
