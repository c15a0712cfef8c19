"""Hedgerow's staging network: the two networks, a visitor, a certificate authority, the secrets, and some pages."""

from functools import cache
from pathlib import Path

from kit.rig import rig

BACK = {"eth0": "back"}
BOTH = {**BACK, "eth1": "public"}
HOSTS = {"shell1": BOTH, "web1": BACK, "web2": BACK, "edge1": BOTH, "edge2": BOTH, "db1": BACK, "vault": BOTH}
EDGES = ["192.0.2.11", "192.0.2.12"]
SECRETS = {
    "shell": ["releases", "backup"],
    "web": ["releases"],
    "db": ["backup"],
    "vault": ["backup", "restic"],
}
PRIVATE_SITES = ["office-board", "choir-scores", "foodbank-rota"]
# The user `staging`, with the password `staging`.
HTPASSWD = "staging:{PLAIN}staging\n"


def surround():
    visitor()
    gateway = rig.gateway("192.0.2.1/24", network="public")
    resolve(gateway, EDGES, ["valecu.example"])
    gateway.serve_acme(6 * 86400)


def visitor():
    return rig.client("visitor", "192.0.2.99/24", network="public")


def resolve(gateway, asked, outside):
    """The authority reaches only the edges in `asked`. Other name servers point the domains in `outside` at the edges."""
    variables = f"edges='{' '.join(EDGES)}' asked='{' '.join(asked)}' outside='{' '.join(outside)}'"
    gateway.succeed(f"{variables}\n{Path(__file__).with_name('resolvers.sh').read_text()}")


@cache
def certificate():
    return "".join(rig.certificate("*.pages.hedgerow.example"))


def prepare(host):
    """What an installer leaves on a new disk."""
    role = host.name.rstrip("12")
    for name in SECRETS.get(role, []):
        host.write(f"/var/lib/secrets/{name}", f"staging-{name}-password\n", mode=0o400)
    if role == "shell":
        # The rig's cron would want a group of its own to make this.
        host.succeed("mkdir -p /var/spool/cron/crontabs")
    if role == "edge":
        host.write("/var/lib/secrets/certificates/pages.pem", certificate(), mode=0o400)
        for site in PRIVATE_SITES:
            host.write(f"/var/lib/secrets/passwords/{site}", HTPASSWD, mode=0o400)


def furnish(host):
    prepare(host)
    if host.name == "shell1":
        for page in Path(__file__).with_name("sample-site").iterdir():
            host.write(f"/srv/sample-site/{page.name}", page.read_bytes())
