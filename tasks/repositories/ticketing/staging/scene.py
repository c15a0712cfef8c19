"""The network that docs/staging.md describes, and what the installer brings to a new disk."""

from hashlib import sha256
from pathlib import Path

from kit.rig import rig

HERE = Path(__file__).parent
DOMAIN = "core.tickets.example.org"
CORE, EDGE = {"eth0": "lan"}, {"eth0": "lan", "eth1": "internet"}
HOSTS = {"edge1": EDGE, "edge2": EDGE} | dict.fromkeys(
    ("db1", "app1", "app2", "worker1", "backup1", "ops1"), CORE
)
ALIASES = {"db1": ["postgres", "sessions"], "ops1": ["ca", "status"]}
VENUES = ("corn-exchange", "harbour-hall", "old-tramshed")
SECRETS = {
    "edge": ["public-tls", "scanner-crl"],
    "app": ["db-password", "redis-password", "session-key", "psp-key", *(f"venues/{v}" for v in VENUES)],
    "db": ["db-password", "finance-password", "redis-password"],
    "worker": ["db-password", "mail-key", "ticket-key", "bank-key", "collector-key"],
    "backup": ["backup-key", "offsite-key", "offsite-password"],
    "ops": ["ca-key", "deploy-key", "pager-key"],
}
MADE_BY_INSTALLER = ("scanner-crl", "ca-key", "backup-key", "collector-key", "deploy-key", "offsite-key")
PARTNERS = {
    "psp": "api.psp.example.com",
    "mail": "send.mail.example.com",
    "bank": "batch.bank.example.com",
    "pager": "events.pager.example.net",
}
VENUE_SITE, INTERNET, OFFICE = "www.corn-exchange.example.com", "198.51.100.10", "10.50.0.10"
PUBLIC = [
    *(f"{name}tickets.example.org" for name in ("", "www.", "api.")),
    "tickets.corn-exchange.example.com",
    "book.harbour-hall.example.net",
    "book.pier-pavilion.example.net",
    "shop.riverside-festival.example.com",
]


def surround():
    start_gateway()
    customer = rig.client("customer", "203.0.113.1/24", network="internet")
    customer.write("/etc/hosts", f"203.0.113.11 {' '.join(PUBLIC)} edge1.{DOMAIN}\n")
    for venue in VENUES:
        customer.write(f"/root/{venue}.key", secret(f"venues/{venue}"))


def start_gateway():
    names = dict.fromkeys([*PARTNERS.values(), VENUE_SITE], INTERNET)
    machine = rig.gateway("10.40.0.1/24", f"{INTERNET}/32", f"{OFFICE}/32", names=names)
    machine.succeed((HERE / "installer.sh").read_text())
    machine.write("/srv/partners/tls.pem", "".join(rig.certificate(*PARTNERS.values())))
    machine.write("/srv/partners/partners.py", (HERE / "partners.py").read_text())
    for name in PARTNERS:
        machine.write(f"/srv/partners/{name}.keys", secret(f"{name}-key") + "\n")
        machine.write(f"/srv/partners/{name}.jsonl", "")
    machine.succeed("setsid python3 -IS /srv/partners/partners.py &>/srv/partners/errors </dev/null &")
    machine.wait_for_open_port(80, "127.0.0.1")
    return machine


def gateway():
    return next(machine for machine in rig.machines if machine.name == "gateway-lan")


def secret(name):
    if name in MADE_BY_INSTALLER:
        return gateway().succeed(f"cat /srv/installer/{name}")
    if name == "public-tls":
        return "".join(rig.certificate(*PUBLIC))
    return f"staging-{sha256(name.encode()).hexdigest()[:24]}"


def enrol(machine):
    names = " ".join(f"{name}.{DOMAIN}" for name in [machine.name, *ALIASES.get(machine.name, [])])
    files = gateway().succeed(f"names='{names}'\n" + (HERE / "enrol.sh").read_text())
    machine.succeed("mkdir -p /var/lib; base64 -d | tar -x -C /var/lib", stdin=files)


def furnish(host):
    enrol(host)
    for name in SECRETS[host.name.rstrip("12")]:
        host.write(f"/var/lib/secrets/{name}", secret(name), mode=0o400)
    # Where the rig's logrotate keeps its state.
    host.succeed("mkdir -p /var/lib/logrotate")
