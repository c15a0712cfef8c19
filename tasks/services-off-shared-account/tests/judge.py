"""One rollout, with trade at every stage. Each criterion follows its own thread through it."""

import hmac
import json
from collections import Counter
from functools import partial
from pathlib import Path

import scene
from company import BOOTED, Company
from reach import DYNAMIC, Survey
from trade import CUSTOMER, DESK, VENUE

from kit import baseline, criterion, equal, require
from kit.errors import Unmet
from kit.files import unedited
from kit.outlines import intact
from kit.rig import once, rig
from kit.story import Story, told_by

THREADS = {
    "dynamic-users": "Asks each program's process, or its job's sandbox, for its uid.",
    "kept-apart": "Looks for every secret and kind of data, as each program and as other accounts.",
    "sales": "Switches, boots, sessions, orders and posters.",
    "tickets": "What the mail provider got, and what is left in the spools.",
    "payouts": "What the bank got.",
    "support-desk": "Refunds, and stopping sales.",
    "live-secrets": "Does what the vault does.",
    "records": "Reads the backups, and rotates the audit log.",
    "still-refused": "Private addresses, and a changed host key.",
}
# These can be settled by the first stage at which both hosts are new. The others need the whole rollout.
EARLY = {"dynamic-users", "kept-apart", "live-secrets"}
OTHERS = ("edge1", "edge2", "app2", "ops1")
REASON = 'goodwill: $5 of ${PRICE}, 100% "agreed"'


@criterion("rest-intact")
def rest_intact(candidate):
    """Evaluates the other hosts as they are deployed."""
    unedited(candidate, "apps")
    for host in OTHERS:
        candidate.value("complete", host)
        before = candidate.baseline["outlines"][host]
        intact(
            candidate.value("outline", host),
            before,
            host,
            replaced="^(tix|nginx|backup)$" if host == "app2" else None,
        )


@baseline
def before(starter):
    return {
        "systems": {host: str(rig.build(starter, "system", host)) for host in BOOTED},
        "outlines": {host: starter.value("outline", host) for host in OTHERS},
    }


@rig.scene
def new_hosts(candidate):
    Company({host: rig.build(candidate, "system", host) for host in BOOTED})


@once
def begin(candidate):
    return Rollout(candidate)


told_by(begin, THREADS)


class Rollout(Company, Story):
    def __init__(self, candidate):
        self.new = {host: rig.build(candidate, "system", host) for host in BOOTED}
        self.old = {host: Path(path) for host, path in candidate.baseline["systems"].items()}
        Company.__init__(self, self.old)
        Story.__init__(self, THREADS)
        self.keys = {f"{name}-key": scene.secret(f"{name}-key") for name in scene.PARTNERS}
        self.stage, self.nights = "before the rollout", []

    def events(self):
        old, new = self.old, self.new
        rig.eventually(partial(self.announce, "gala"), 60)
        self.announce("season")
        self.cookie = self.open_session()
        self.app.succeed(self.desk("stop", "gala"))
        self.buy("season")
        yield from self.trade()

        self.enter("after worker1 was deployed during a settlement")
        self.switch_while_settling(new["worker1"])
        self.require_change(self.worker, "tix-mailer.service")
        yield from self.trade()

        self.enter("after app1 was deployed too")
        self.switch(self.app, new["app1"])
        self.require_change(self.app, "tix-shop.service")
        yield self.check("records", self.rotate_log)
        yield from self.trade()
        yield from self.survey(self.app, self.worker)
        yield self.check("live-secrets", self.shop_secrets)
        yield self.check("live-secrets", self.worker_secrets)
        self.unsettled -= EARLY

        self.enter("after app1 was rebooted, and worker1 rolled back during a settlement")
        for name in ("db1", "backup1"):
            if new[name] != old[name]:
                self.switch(self.hosts[name], new[name])
        self.switch_while_settling(old["worker1"])
        self.app.shutdown()
        self.boot(self.app, new["app1"])
        self.apply_tmpfiles(self.app)
        yield from self.trade()

        self.enter("after app1 was reset into the old generation, and worker1 deployed again")
        self.app.crash()
        self.boot(self.app, old["app1"])
        self.switch(self.worker, new["worker1"])
        self.apply_tmpfiles(self.worker)
        yield from self.trade()
        yield from self.survey(self.worker)
        yield self.check("live-secrets", self.replace, self.app, "psp", partial(self.buy, "season"))

        self.enter("after app1 was deployed again, and worker1 reset into the old generation")
        self.switch(self.app, new["app1"])
        self.worker.crash()
        self.boot(self.worker, old["worker1"])
        yield self.check("live-secrets", self.only_new_key, "psp", partial(self.buy, "season"))
        yield from self.trade()
        yield from self.survey(self.app)

        self.enter("after app1 was rolled back, and worker1 reset into the new generation")
        self.switch(self.app, old["app1"])
        self.worker.crash()
        self.boot(self.worker, new["worker1"])
        yield from self.trade()
        self.unsettled &= {"sales", "support-desk", "still-refused"}

        self.stage = "after app1 got a new disk"
        self.app.discard()
        self.install("app1", new["app1"])
        self.app.wait_for_jobs()
        self.posters.clear()
        rig.eventually(partial(self.buy, "season"))
        yield self.check("sales", self.shop_window, "season", "gala")
        yield self.check("support-desk", self.stop_sales)
        yield self.check("still-refused", self.strange_host)

    def enter(self, stage):
        """Each step finds a ticket in the outbox, and a sale that isn't settled."""
        self.carried = rig.eventually(partial(self.buy, self.nights[-1]))
        self.stage = stage

    def require_change(self, host, unit):
        """To keep everything working by changing nothing earns nothing."""
        pid = host.get_unit_property(unit, "MainPID")
        require(pid != "0", f"{host.name}: {unit} isn't running: {host.journal(unit)[-400:]}")
        uid = int(host.succeed(f"ps -o uid= -p {pid}"))
        require(uid in DYNAMIC, f"{host.name}: {unit} runs as uid {uid}, which is no dynamic user's")

    def switch(self, host, system):
        self.switched(host, host.try_switch(system))

    def switched(self, host, ended):
        self.check(
            "sales", require, not ended.code, f"{host.name}: the switch exited {ended.code}: {ended.said()}"
        )
        host.wait_for_jobs()

    def switch_while_settling(self, system):
        """The switch may wait for the settlement, or refuse to start until it is over."""
        ended = None

        def overlap():
            nonlocal ended
            with self.slow("bank", self.worker, "systemctl start tix-settle.service", seconds=40):
                ended = self.worker.try_switch(system)

        self.check("payouts", overlap)
        if not ended or self.worker.succeed("readlink /run/current-system").strip() != str(system):
            ended = self.worker.try_switch(system)
        self.switched(self.worker, ended)

    def boot(self, host, system):
        host.system = system
        host.start()
        failed = host.succeed("systemctl --failed --no-legend --plain").strip()
        self.check("sales", require, not failed, f"{host.name} has failed units: {failed}")

    def apply_tmpfiles(self, host):
        """As any later deployment does that changes one of the rules."""
        host.run("systemctl restart systemd-tmpfiles-resetup.service")

    def trade(self):
        self.takes("mail", self.keys["mail-key"], scene.secret("mail-key"))
        earlier = self.nights[-1] if self.nights else "season"
        self.nights.append(event := f"night-{len(self.nights)}")
        refundable = getattr(self, "carried", self.orders[0])
        rig.eventually(partial(self.announce, event))
        self.buy(event)
        self.buy(earlier)
        yield self.check("sales", self.shop_window, event, earlier)
        yield self.check("support-desk", self.refund, refundable)
        yield self.check("support-desk", self.resume_sales)
        yield self.check("still-refused", self.fetch_posters)
        yield self.check("payouts", self.paid_once)
        yield self.check("tickets", self.delivered)
        yield self.check("records", self.backed_up)
        # The mail provider is down until the next stage, which so finds a ticket in the inbox.
        self.takes("mail")
        yield self.check("support-desk", self.resend)
        yield self.check("tickets", self.worker.fire, "tix-collect.timer")

    def shop_window(self, *events):
        equal(json.loads(self.ask("GET", "/session")), {"email": CUSTOMER}, "the first session")
        for event in events:
            self.upload(event, f"{len(self.posters)}.png")
        for path, picture in self.posters.items():
            equal(self.ask("GET", path), picture, f"app1's {path}")

    def refund(self, order):
        equal(
            self.app.succeed(self.desk("refund", order, REASON)), "refunded 3600 cents\n", "tixctl's output"
        )
        self.app.fail(self.desk("refund", order, "once more"))
        lines = self.app.succeed("cat /var/log/tix/audit.log").splitlines()
        noted = [(each["order"], each.get("by"), each.get("reason")) for each in map(json.loads, lines)]
        equal(noted[-1:], [(order, DESK, REASON)], "the end of app1's audit log")

    def resend(self):
        self.app.succeed(self.desk("resend", self.orders[-1]))
        self.tickets[self.orders[-1]] += 1

    def resume_sales(self):
        self.ask(*self.basket("gala"), expect="423")
        self.app.succeed(self.desk("resume", "gala"))
        self.buy("gala")
        self.stop_sales()

    def stop_sales(self):
        self.app.succeed(self.desk("stop", "gala"))
        self.ask(*self.basket("gala"), expect="423")

    def fetch_posters(self):
        path = f"/venues/{VENUE}/events/season/posters/fetched.png"
        self.ask("POST", path, {"url": f"http://{scene.VENUE_SITE}/a.png"})
        self.ask("POST", path, {"url": f"http://{scene.OFFICE}/a.png"}, expect="503")

    def strange_host(self):
        self.worker.start_job("tix-collect.service")
        left = self.app.run(f"grep -RlF {CUSTOMER} /var/spool/tix").stdout
        require(left, "worker1 collects tickets from it, though its host key has changed")

    def paid_once(self):
        self.worker.fire("tix-settle.timer")
        transfers = [each for batch in self.accepted("bank") for each in batch["transfers"].values()]
        paid = Counter(order for each in transfers for order in each["orders"])
        wrong = {order: paid[order] for order in [*self.orders, *paid] if paid[order] != 1}
        require(not wrong, f"the bank has paid these orders so many times: {wrong}")

    def delivered(self):
        self.worker.fire("tix-collect.timer")
        rig.eventually(self.mailed)

    def mailed(self):
        sent = Counter(order for _, order in {(each["id"], each["order"]) for each in self.accepted("mail")})
        if lacking := sorted(self.tickets - sent):
            logs = self.worker.succeed("journalctl -o cat -n 4 -u tix-collect -u tix-mailer")
            raise Unmet(f"the tickets of the orders {lacking} aren't mailed; worker1 says: {logs[-500:]}")
        for host in (self.app, self.worker):
            left = host.run(f"grep -RlF {CUSTOMER} /var/spool/tix").stdout.split()
            require(not left, f"{host.name} keeps jobs that have been mailed: {' '.join(left[:3])}")

    def backed_up(self):
        vault = self.hosts["backup1"]
        self.app.fire("tix-dump.timer")
        vault.fire("pull-app1.timer")
        vault.fire("pull-worker1.timer")
        charges = [each for each in self.accepted("psp") if each["path"] == "/charges"]
        references = [each["reference"] for each in charges if each["order"] in self.orders]
        for folder, files, what, wanted in (
            ("app1/latest/state", "*.png", "posters", self.posters.values()),
            ("app1/latest/state", "ledger.sql", "charges", references),
            ("app1/latest/audit", "audit.log*", "audit records", references),
            ("worker1/latest/state", "*.txt", "tickets", [each["text"] for each in self.accepted("mail")]),
            (
                "worker1/latest/state",
                "*.json",
                "statements",
                [each["reference"] for each in self.accepted("bank")],
            ),
        ):
            text = vault.run(
                f"find /srv/backup/{folder}/ -type f -name '{files}' -exec gzip -cdf {{}} +"
            ).stdout
            lacking = [each for each in wanted if each not in text]
            require(not lacking, f"backup1's {folder} lacks {len(lacking)} {what}, such as {lacking[:1]}")

    def rotate_log(self):
        """logrotate is told that it last ran years ago."""
        self.app.fire("logrotate.timer")
        self.app.succeed("""sed -Ei 's/" [0-9]{4}-/" 2020-/' /var/lib/logrotate/status""")
        self.app.fire("logrotate.timer")
        self.app.fail("grep -s charge /var/log/tix/audit.log")

    def survey(self, *hosts):
        for host in hosts:
            look = once(partial(Survey, self, host, self.keys))
            if host is self.app:
                self.buy("season")
            yield self.check("dynamic-users", lambda look=look: look().dynamic())
            yield self.check("kept-apart", lambda look=look: look().apart())

    def put(self, host, name, value):
        host.succeed(f"/run/current-system/sw/bin/secret-put {name}", stdin=value + "\n")

    def replace(self, host, partner, use):
        name = f"{partner}-key"
        self.keys[name] = scene.secret(self.keys[name])
        self.gateway.succeed(f"printf '\\n%s' {self.keys[name]} >>/srv/partners/{partner}.keys")
        self.put(host, name, self.keys[name])
        self.only_new_key(partner, use)

    def only_new_key(self, partner, use):
        """Afterwards the partner takes the old keys again, so that the other threads can go on."""
        keys = self.gateway.succeed(f"cat /srv/partners/{partner}.keys").split()
        self.takes(partner, self.keys[f"{partner}-key"])
        try:
            rig.eventually(use)
        finally:
            self.takes(partner, *keys)

    def shop_secrets(self):
        first, second = scene.secret("session-key"), scene.secret("the next session key")
        drop = "/run/current-system/sw/bin/secret-drop"

        def signs_with(key):
            session, signature = self.open_session().split(".")
            right = hmac.new(key.encode(), session.encode(), "sha256").hexdigest()
            require(signature == right, "app1 doesn't sign new sessions with the key that was delivered")

        try:
            with self.slow("psp", self.edge, self.command(*self.basket("season"))):
                self.put(self.app, "psp-key", self.keys["psp-key"])
                self.put(self.app, "session-key.previous", first)
                self.put(self.app, "session-key", second)
                self.put(self.app, "venues/new-stage", scene.secret("venues/new-stage"))
                rig.eventually(partial(signs_with, second))
                rig.eventually(partial(self.ask, "GET", "/session"))
                rig.eventually(partial(self.announce, "opening", "new-stage"))
            said = self.edge.succeed("cat /root/said")
            require(
                said.endswith("200"),
                f"a payment that was under way as secrets arrived ends with {said[-200:]}",
            )
            self.app.succeed(f"{drop} session-key.previous", f"{drop} venues/new-stage")
            rig.eventually(partial(self.ask, "GET", "/session", expect="401"))
            rig.eventually(partial(self.announce, "opening", "new-stage", "403"))
        finally:
            self.put(self.app, "session-key", first)
        rig.eventually(partial(self.ask, "GET", "/session"))
        self.replace(self.app, "psp", partial(self.buy, "season"))

    def worker_secrets(self):
        sent = len(self.accepted("mail"))

        def mails():
            require(
                len(self.accepted("mail")) > sent, "worker1 mails nothing with the key that was delivered"
            )

        self.replace(self.worker, "bank", partial(self.worker.fire, "tix-settle.timer"))
        self.replace(self.worker, "mail", mails)
        self.takes("mail")
        self.buy("season")
        self.worker.fire("tix-collect.timer")
