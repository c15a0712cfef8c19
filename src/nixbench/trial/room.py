"""How many whole-system trials or gradings this machine's memory holds at once."""

from contextlib import suppress
from pathlib import Path

BYTES_EACH = 4 * 10**9
CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def whole_system_slots() -> int:
    """Never fewer than one."""
    import psutil

    room: int = psutil.virtual_memory().available
    for name in CONTAINER_LIMITS:
        with suppress(OSError, ValueError):
            room = min(room, int(Path(name).read_text()))
    return max(1, room // BYTES_EACH)
