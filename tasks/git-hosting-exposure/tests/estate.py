"""What lies on the storage server, and who should get which of it from a site."""

import hashlib
import tomllib
from ipaddress import ip_address, ip_network
from itertools import product

from kit.files import fixture

ADDRESSES = ["203.0.113.9", "10.30.0.9", "10.20.4.9", "10.10.1.9", "10.10.8.9"]
ACCOUNTS = [None, "partners", "ops", "review"]
MARKED = {
    f"/srv/git/{folder}/{name.rstrip('*')}.git": name.endswith("*")
    for folder, names in tomllib.loads(fixture("inputs/estate.toml"))["storage"].items()
    for name in names.split()
}
# A repository's token is its one commit's message, its one tag and the text of each of its files.
TOKENS = {path: "token" + hashlib.sha256(path.encode()).hexdigest()[:10] for path in MARKED}


class Site:
    """`listed`, `served` and `withheld` give paths on the storage by URL. A visitor is an address and an account."""

    def __init__(self, options):
        self.origin = f"https://{options['domain']}"
        self.url = self.origin + options.get("path", "/")
        self.listed, self.served, self.withheld, self.admitted, self.refused = {}, {}, {}, [], []
        folder = options["scan"]["directory"] + "/" if "scan" in options else "/srv/git/projects/"
        for path in (path for path in MARKED if path.startswith(folder)):
            name = path.removeprefix(folder)
            if scan := options.get("scan"):
                visibility = "/." not in path and (MARKED[path] or not scan.get("markedOnly")) and "listed"
            else:
                visibility = options["repositories"].get(name.removesuffix(".git"), {}).get("visibility")
            is_served = options.get("enable", True) and visibility in ("listed", "unlisted")
            (self.served if is_served else self.withheld)[self.url + name] = path
            self.listed |= {self.url + name: path} if visibility == "listed" else {}
        networks = [ip_network(network) for network in options.get("networks", ["0.0.0.0/0"])]
        for address, account in product(ADDRESSES, ACCOUNTS):
            near = any(ip_address(address) in network for network in networks)
            known = options.get("passwordFile") in (None, f"/var/lib/htpasswd/{account}")
            (self.admitted if near and known else self.refused).append((address, account))
