"""How much this machine can do at once."""

import os
from contextlib import suppress
from pathlib import Path

BYTES_EACH = 4 * 10**9
CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def processors() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def whole_system_slots() -> int:
    """How many whole-system trials or gradings its memory holds; never fewer than one."""
    import psutil

    room: int = psutil.virtual_memory().available
    for name in CONTAINER_LIMITS:
        with suppress(OSError, ValueError):
            room = min(room, int(Path(name).read_text()))
    return max(1, room // BYTES_EACH)
