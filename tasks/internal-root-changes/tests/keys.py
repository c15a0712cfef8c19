"""The security team, who have both roots' keys, and whoever runs `ca` on ops1."""

import re

import scene
from trade import BIN, as_account

from kit import require

OLD, NEW = "old", "new"
CERTIFICATE = re.compile(r"^-----BEGIN CERTIFICATE-----.*?-----END CERTIFICATE-----\n", re.S | re.M)
NEW_KEY = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc"


class Keys:
    def __init__(self, gateway):
        self.gateway, self.seen = gateway, set()
        self.run(
            "cp root.crt old.crt; cp ca-key old.key",
            f"openssl req -x509 {NEW_KEY} -keyout new.key -out new.crt -days 3650"
            " -subj '/O=Tickets/CN=Tickets internal root, second'"
            " -addext basicConstraints=critical,CA:TRUE -addext keyUsage=keyCertSign,cRLSign",
        )
        self.roots = {root: self.run(f"cat {root}.crt") for root in (OLD, NEW)}

    def run(self, *commands, stdin=""):
        return self.gateway.succeed("\n".join(["cd /srv/installer", *commands]), stdin=stdin)

    def signer(self, pem):
        """The old root if it signed the first certificate, and else the new."""
        self.seen.update(CERTIFICATE.findall(pem)[1:])
        verify = f"openssl verify -trusted old.crt &>/dev/null && echo {OLD} || echo {NEW}"
        return self.run(verify, stdin=pem).strip()

    def is_new(self, pem, what):
        verify = "cat >chain.crt; openssl verify -trusted new.crt -untrusted chain.crt chain.crt 2>&1 || true"
        said = self.run(verify, stdin=pem)
        require(self.signer(pem) == NEW and ": OK" in said, f"{what} is not the new root's: {said[:200]}")

    def aged(self, pem):
        """The same chain, whose first certificate has twenty days left."""
        root = self.signer(pem)
        first = self.run(f"openssl x509 -CA {root}.crt -CAkey {root}.key -days 20", stdin=pem)
        return first + "".join(CERTIFICATE.findall(pem)[1:])

    def lasts(self, pem):
        return not self.gateway.run(f"openssl x509 -noout -checkend {25 * 86400}", stdin=pem).code

    def forged(self, name):
        """A key and a host's certificate from the old root, with every link to it that has been seen."""
        names = [f"{each}.{scene.DOMAIN}" for each in (name, *scene.ALIASES.get(name, []))]
        pem = self.run(
            f"openssl req -x509 -CA old.crt -CAkey old.key {NEW_KEY} -keyout - -days 60 -subj /CN={names[0]}"
            " -addext basicConstraints=critical,CA:FALSE -addext extendedKeyUsage=serverAuth,clientAuth"
            f" -addext subjectAltName=DNS:{',DNS:'.join(names)}"
        )
        return pem + "".join(sorted(self.seen - set(self.roots.values())))

    def signed(self, ops, *words):
        """A new key, and what `ca` makes of a request for it."""
        request = self.run(f"openssl req -new {NEW_KEY} -keyout request.key -subj /CN=request")
        return self.run("cat request.key"), ca(ops, *words, stdin=request)


def ca(ops, *words, stdin=""):
    return ops.succeed(f"cd /; {as_account('ca')} env -i PATH={BIN} {BIN}/ca {' '.join(words)}", stdin=stdin)
