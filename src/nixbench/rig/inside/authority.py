"""The rig's certificate authority, which every machine trusts in place of the public ones. No machine sees its key."""

import subprocess
from collections.abc import Sequence
from ipaddress import ip_address
from pathlib import Path

BUNDLE = Path("/usr/authority/bundle.pem")
KEY, ROOT = "/authority/key.pem", "/authority/root.pem"
REQUEST = "openssl req -x509 -config /dev/null -noenc -days 90 -newkey ec -pkeyopt ec_paramgen_curve:P-256"


def create() -> None:
    Path(KEY).parent.mkdir(mode=0o700)
    BUNDLE.parent.mkdir()
    extensions = ["basicConstraints=critical,CA:true", "keyUsage=keyCertSign"]
    _request("The rig", extensions, "-keyout", KEY, "-out", ROOT)
    trust(Path(ROOT).read_text())


def trust(certificate: str) -> None:
    with BUNDLE.open("a") as bundle:
        bundle.write(certificate)


def issue(names: Sequence[str]) -> tuple[str, str]:
    """A key, and a certificate for these names or addresses."""
    extension = "subjectAltName=" + ",".join(f"{_kind(name)}:{name}" for name in names)
    both = _request(names[0], [extension], "-CA", ROOT, "-CAkey", KEY, "-keyout", "-")
    key, start, rest = both.partition("-----BEGIN CERTIFICATE")
    return key, start + rest


def _kind(name: str) -> str:
    try:
        ip_address(name)
    except ValueError:
        return "DNS"
    return "IP"


def _request(subject: str, extensions: Sequence[str], *more: str) -> str:
    added = [word for extension in extensions for word in ("-addext", extension)]
    argv = [*REQUEST.split(), "-subj", f"/CN={subject}", *added, *more]
    return subprocess.run(argv, capture_output=True, text=True, check=True).stdout
