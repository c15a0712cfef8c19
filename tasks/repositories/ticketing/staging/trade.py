"""The customers, staff and partners who deal with app1. A client stands in for edge1."""

import json
from contextlib import contextmanager
from shlex import join, quote

import scene

from kit import require
from kit.errors import Unmet
from kit.rig import rig

VENUE, CUSTOMER, DESK = "corn-exchange", "regular.customer@example.com", "desk-day"
CURL = (
    "curl -sS -m 100 --cacert /var/lib/pki/root.crt --cert /var/lib/pki/host.crt --key /var/lib/pki/host.key"
)
SHOP = f"https://app1.{scene.DOMAIN}:8443"
# These go off only when they are fired.
TIMERS = {
    "app1": ("tix-dump", "logrotate", "checks"),
    "worker1": ("tix-collect", "tix-settle", "checks"),
    "backup1": ("pull-app1", "pull-app2", "pull-db1", "pull-ops1", "pull-worker1"),
}
UNITS = "/usr/local/lib/systemd/system"
BIN = "/run/current-system/sw/bin"


def as_account(name):
    return f"setpriv --reuid {name} --regid $(id -g {name}) --init-groups"


AS_POSTGRES = f"{as_account('postgres')} {BIN}/psql -XAtq --set=ON_ERROR_STOP=1 -d tix"


def new_host(name, system):
    """Furnished, and yet to be started."""
    scene.furnish(host := rig.host(name, system))
    for timer in TIMERS.get(name, ()):
        host.write(f"{UNITS}/{timer}.timer.d/quiet.conf", "[Timer]\nOnCalendar=\nOnActiveSec=1d\n")
        host.write(f"{UNITS}/{timer}.service.d/quiet.conf", "[Unit]\nStartLimitIntervalSec=0\n")
    return host


def own_sql(database, statement):
    return database.succeed(f"cd /; {AS_POSTGRES} -c {quote(statement)}").strip()


@contextmanager
def again_and_again(machine, command):
    """Repeat a command until the block ends. Gives a list that then has what it wrote to standard error."""
    home = machine.succeed("mktemp -d").strip()
    loop = f"cd {home}; until [ -e enough ]; do {{ {command}; }} >/dev/null; sleep 0.2; done; : >ended"
    machine.succeed(f"setsid bash -c {quote(loop)} &>{home}/failures &")
    failures = []
    try:
        yield failures
    finally:
        machine.succeed(f": >{home}/enough")
        machine.wait_for_file(f"{home}/ended", 120)
        failures += machine.succeed(f"cat {home}/failures").splitlines()


class Trade:
    def __init__(self):
        self.gateway = scene.start_gateway()
        # Connections to app2 are refused at once.
        self.edge = rig.client("edge1", "10.40.0.11/24", "10.40.0.22/24")
        self.edge.write("/etc/hosts", f"10.40.0.21 app1.{scene.DOMAIN}\n")
        scene.enrol(self.edge)
        self.cookie, self.orders = "", []

    def command(self, method, path, body=None, *, cookie=None, venue=VENUE):
        words = ["-X", method, "-w", "\n%{http_code}", "-b", f"tix={cookie or self.cookie}"]
        words += ["-H", f"Authorization: Bearer {scene.secret(f'venues/{venue}')}", SHOP + path]
        words += [] if body is None else ["--data-raw", body if isinstance(body, str) else json.dumps(body)]
        return f"{CURL} {join(words)}"

    def ask(self, method, path, body=None, *, expect="200", **who):
        ended = self.edge.run(self.command(method, path, body, **who), timeout=110)
        text, _, status = ended.stdout.rpartition("\n")
        said = (text + ended.stderr).strip()[:300]
        require(status == expect, f"app1 answers {method} {path} with {status}, not {expect}: {said}")
        return text

    def customers(self, *request):
        """Make a request again and again. Any answer but 200 is a failure."""
        once = f"said=$({self.command(*request)} 2>&1); [[ $said == *200 ]] || echo $said >&2"
        return again_and_again(self.edge, once)

    def open_session(self):
        return json.loads(self.ask("POST", "/session", {"email": CUSTOMER}))["cookie"]

    def announce(self, event, venue=VENUE, expect="200"):
        details = {"title": event, "price": 1800}
        self.ask("PUT", f"/venues/{venue}/events/{event}", details, venue=venue, expect=expect)

    def basket(self, event):
        return "POST", "/orders", {"event": event, "seats": 2, "card": "tok_regular"}

    def buy(self, event):
        self.orders.append(order := json.loads(self.ask(*self.basket(event)))["order"])
        return order

    def desk(self, *words):
        """The command by which somebody at the support desk runs tixctl."""
        variables = f"PATH=/run/wrappers/bin:/run/current-system/sw/bin USER={DESK} HOME=/home/{DESK}"
        return f"cd /home/{DESK}; {as_account(DESK)} env -i {variables} tixctl {join(map(str, words))}"

    def accepted(self, partner):
        lines = self.gateway.succeed(f"cat /srv/partners/{partner}.jsonl").splitlines()
        return [json.loads(line) for line in lines]

    def takes(self, partner, *keys):
        self.gateway.write(f"/srv/partners/{partner}.keys", "\n".join(keys))

    @contextmanager
    def slow(self, partner, machine, command, seconds=80):
        """Start a command that calls a partner, which keeps it waiting until the block ends or the time is up."""
        log = f"/srv/partners/{partner}.jsonl"
        holder = self.gateway.succeed(f"setsid flock -F {log} sleep {seconds} &>/dev/null & echo $!").strip()
        try:
            self.gateway.wait_until_fails(f"flock -n {log} true")
            machine.succeed(
                f"rm -f /root/ended; (set +e; ({command}) &>/root/said; : >/root/ended) &>/dev/null &"
            )
            try:
                self.gateway.wait_until_succeeds("grep -q -- '->' /proc/locks", 30)
            except Unmet:
                said = machine.succeed("cat /root/said")[:300]
                raise Unmet(
                    f"{machine.name}: `{command[-120:]}` doesn't reach the {partner}: {said}"
                ) from None
            yield
        finally:
            self.gateway.run(f"kill {holder}")
        machine.wait_for_file("/root/ended")
