"""Fetching a pin's archive."""

import os
from pathlib import Path

import httpx
from socksio import SOCKSError

from nixbench.errors import HostError
from nixbench.sources.cache import OnProgress, Pin, Progress

MAX_DOWNLOAD_BYTES = 2**30
SILENCE_SECONDS = 60


def download(pin: Pin, target: Path, progress: OnProgress) -> str:
    """Save the archive, and return its address as messages may show it."""
    base = (os.environ.get("NIXBENCH_GITHUB_URL") or "https://github.com").rstrip("/")
    address = f"{base}/{pin.owner}/{pin.repo}/archive/{pin.rev}.tar.gz"
    try:
        shown = str(httpx.URL(address).copy_with(username=None, password=None))
    except httpx.InvalidURL as error:
        raise HostError(f"NIXBENCH_GITHUB_URL: {error}; set it like https://mirror.example.org") from None
    fix = f"try again, set NIXBENCH_GITHUB_URL to a mirror, or pass --source {pin.name}=PATH"
    try:
        client = httpx.Client(follow_redirects=True, timeout=SILENCE_SECONDS)
    except (ValueError, httpx.InvalidURL):
        # The error's own text can quote the proxy's login.
        raise HostError(
            "ALL_PROXY, HTTPS_PROXY, HTTP_PROXY or NO_PROXY can't be used; write a proxy as http://HOST:PORT or socks5://HOST:PORT"
        ) from None
    try:
        with client, client.stream("GET", address) as response, target.open("wb") as file:
            if response.status_code != httpx.codes.OK:
                raise HostError(f"{shown}: the server answered {response.status_code}; {fix}")
            length = response.headers.get("content-length", "")
            total = int(length) if length.isdecimal() else None
            for chunk in response.iter_bytes():
                file.write(chunk)
                if max(file.tell(), total or 0) > MAX_DOWNLOAD_BYTES:
                    raise HostError(f"{shown}: larger than {MAX_DOWNLOAD_BYTES // 2**20} MiB; {fix}")
                progress(Progress("download", response.num_bytes_downloaded, total))
    except (httpx.HTTPError, SOCKSError) as error:
        raise HostError(f"{shown}: the download failed: {error or type(error).__name__}; {fix}") from None
    return shown
