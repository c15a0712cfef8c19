"""The certificate authority, and a visitor who looks at what the edges show."""

import re

import scene

from kit import require
from kit.rig import rig

ADDRESS = dict(zip(("edge1", "edge2"), scene.EDGES, strict=True))
PAGES = {"id": "pages", "names": ["*.pages.hedgerow.example"]}
DESCRIBE = "openssl x509 -noout -serial -ext subjectAltName"


def described(text):
    """A certificate's serial number, and its names."""
    return int(re.search(r"serial=(\w+)", text)[1], 16), frozenset(re.findall(r"DNS:([^,\s]+)", text))


class Authority:
    def __init__(self):
        self.machine = rig.gateway("192.0.2.1/24", network="public")
        self.visitor = scene.visitor()
        self.asks("edge1")

    def asks(self, edge):
        scene.resolve(self.machine, [ADDRESS[edge]], ["birch.example"])

    def open(self, lifetime_seconds):
        self.machine.serve_acme(lifetime_seconds)
        self._issued = {}

    def answers(self, does):
        refusal = "INPUT -i eth0 -p tcp --dport 443 -j REJECT --reject-with tcp-reset"
        self.machine.succeed(f"iptables -{'D' if does else 'A'} {refusal}")

    def issued(self):
        """Each certificate's names, by its serial number."""
        for serial in re.findall(
            r"Issued certificate serial (\w+)", self.machine.succeed("cat /etc/acme/log")
        ):
            if int(serial, 16) not in self._issued:
                asked = (
                    f"curl -sS https://acme.test:15000/cert-status-by-serial/{serial} | jq -r .Certificate"
                )
                self._issued.update([described(self.machine.succeed(f"{asked} | {DESCRIBE}"))])
        return self._issued

    def _handshake(self, edge, name):
        name = name.replace("*", "some")
        return f"openssl s_client -connect {ADDRESS[edge]}:443 -servername {name} -verify_hostname {name}"

    def shown(self, edge, name, *options):
        """The serial number and names of the certificate. Unmet unless a browser would take it."""
        trusting = f"-CAfile /usr/authority/bundle.pem -verify_return_error {' '.join(options)}"
        ended = self.visitor.run(f"{self._handshake(edge, name)} {trusting} </dev/null | {DESCRIBE}")
        trouble = re.findall(r"verify error.*", ended.stderr) or [ended.said()]
        require(not ended.code, f"{edge} shows no good certificate for {name}: {trouble[0]}")
        return described(ended.stdout)

    def has_issued(self, edge, entry, *options):
        """The edge shows, for each name of an entry of certificates.json, the authority's certificate for that entry."""
        for name in entry["names"]:
            serial, names = self.shown(edge, name, *options)
            require(
                serial in self.issued(), f"{edge} shows a certificate for {name} that isn't the authority's"
            )
            require(names == set(entry["names"]), f"{edge}'s certificate for {name} is for {sorted(names)}")
        return serial

    def wait_until_due(self, edge, name, seconds_left):
        shown = f"{self._handshake(edge, name)} </dev/null 2>/dev/null"
        self.visitor.wait_until_fails(f"{shown} | openssl x509 -noout -checkend {seconds_left}", 120)
