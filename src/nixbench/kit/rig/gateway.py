"""What a network's hosts expect to find around them: a router, a name server, leases and a certificate authority."""

import json
from collections.abc import Mapping

from .connection import RigConnection
from .machines import SHELL, Client, own_script

ACME_NAME = "acme.test"


class Gateway(Client):
    def __init__(
        self,
        connection: RigConnection,
        name: str,
        network: str,
        addresses: tuple[str, ...],
        *,
        names: Mapping[str, str],
        leases: tuple[str, str] | None,
    ) -> None:
        super().__init__(connection, name, network, addresses)
        records = {ACME_NAME: addresses[0].partition("/")[0], **names}
        options = [f"--host-record={domain},{address}" for domain, address in records.items()]
        options += [f"--dhcp-range={','.join(leases)}"] if leases else []
        self.succeed(own_script("gateway.sh", *options))

    def serve_acme(self, lifetime_seconds: int = 90 * 86400) -> None:
        """Answer the hosts' orders for certificates, after a real challenge. Every machine trusts what it issues.

        A second call starts a new authority, which knows none of the first one's accounts.
        """
        settings = json.loads((SHELL / "pebble.json").read_text())
        settings["pebble"]["profiles"] = {"default": {"validityPeriod": lifetime_seconds}}
        key, certificate = self._connection.ask("certificate", names=[ACME_NAME])
        files = {
            "key.pem": key,
            "certificate.pem": certificate,
            "pebble.json": json.dumps(settings),
        }
        for name, text in files.items():
            self.write(f"/etc/acme/{name}", text)
        self._connection.ask("trust", certificate=self.succeed(own_script("acme.sh")))
