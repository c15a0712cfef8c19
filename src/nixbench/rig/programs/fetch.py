"""Download a package from the first mirror that has it, and check its hash."""

import hashlib
import os
from collections.abc import Sequence

import httpx

from nixbench.errors import HostError
from nixbench.rig.programs.lock import DebianPackage
from nixbench.toolchain import debian

VARIABLE = "NIXBENCH_DEBIAN_URL"
SILENCE_SECONDS = 60


class PackageGone(HostError):
    """No mirror has this version any more."""


def mirrors() -> list[str]:
    """Those that the variable names, or else apt's."""
    found = os.environ.get(VARIABLE, "").split() or (debian.mirrors() if debian.can_unpack() else [])
    if not found:
        raise HostError(f"no Debian mirror is configured; set {VARIABLE} to the address of one")
    return [mirror.rstrip("/") for mirror in found]


def fetch(client: httpx.Client, package: DebianPackage, bases: Sequence[str]) -> bytes:
    faults = []
    for base in bases:
        try:
            shown = httpx.URL(base).copy_with(username=None, password=None)
        except httpx.InvalidURL as error:
            raise HostError(f"{VARIABLE}: {error}; set it like https://mirror.example.org/debian") from None
        try:
            content = _download(client, f"{base}/{package.path}", package.size)
        except httpx.HTTPError as error:
            faults.append(f"{shown}: {error or type(error).__name__}")
            continue
        if content is not None:
            if hashlib.sha256(content).hexdigest() == package.sha256:
                return content
            faults.append(f"{shown}: its file doesn't have the locked hash")
    if faults:
        said = "; ".join(faults)
        raise HostError(f"{package.name} can't be fetched ({said}); try again, or set {VARIABLE} to a mirror")
    raise PackageGone(f"no mirror has {package.name} {package.version}")


def _download(client: httpx.Client, address: str, size: int) -> bytes | None:
    """None if the server has no such file. It stops reading once the file is longer than `size`."""
    with client.stream("GET", address, follow_redirects=True, timeout=SILENCE_SECONDS) as response:
        if response.status_code in (httpx.codes.NOT_FOUND, httpx.codes.GONE):
            return None
        if response.status_code != httpx.codes.OK:
            raise httpx.HTTPError(f"the server answered {response.status_code}")
        content = bytearray()
        for chunk in response.iter_bytes():
            content += chunk
            if len(content) > size:
                break
        return bytes(content)
