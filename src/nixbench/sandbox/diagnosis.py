"""Why no sandbox starts on this machine, and what to do about it."""

import sys
from pathlib import Path

from nixbench.errors import HostError
from nixbench.toolchain.discovery import HOW_TO_GET

APPARMOR = (
    "AppArmor denies user namespaces, as Ubuntu does by default since 24.04. Run "
    "`sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`, or give bwrap a profile that allows `userns`."
)
CONTAINER = (
    "If this is a container, start it with `--security-opt seccomp=unconfined --security-opt apparmor=unconfined "
    "--security-opt systempaths=unconfined`."
)


def cannot_start(said: str) -> HostError:
    """`said` is what bubblewrap printed, or nothing if there is no bubblewrap."""
    quote = f"\nbubblewrap said: {said.strip()}" if said.strip() else ""
    return HostError(
        f"no sandbox can start: {_cause(said)}{quote}\n"
        "`--isolation none` runs without one: agents can then read the answers, and the results say so."
    )


def _cause(said: str) -> str:
    if sys.platform != "linux":
        return "bubblewrap needs Linux. Run nixbench in a Linux virtual machine."
    if not said:
        return f"bubblewrap is missing or doesn't start; {HOW_TO_GET['bwrap']}."
    denied = any(sign in said for sign in ("uid map", "RTM_NEWADDR", "namespace"))
    restricted = _setting("kernel/apparmor_restrict_unprivileged_userns") == "1"
    if "uid map: Permission denied" in said or (denied and restricted):
        return APPARMOR
    if denied and _setting("kernel/unprivileged_userns_clone") == "0":
        return "user namespaces are switched off. Run `sudo sysctl kernel.unprivileged_userns_clone=1`."
    if denied:
        return (
            f"user namespaces are not allowed. Run `sudo sysctl user.max_user_namespaces=15000`. {CONTAINER}"
        )
    if "proc" in said and "mount" in said:
        return f"a new /proc may not be mounted. {CONTAINER}"
    return "bubblewrap failed. Check that the path it names exists and that every user may read it."


def _setting(name: str) -> str | None:
    try:
        return Path("/proc/sys", name).read_text().strip()
    except OSError:
        return None
