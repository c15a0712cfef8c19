"""The one thread on which all of a process's sessions do their work."""

import asyncio
import os
import threading
from collections.abc import Coroutine
from functools import cache
from typing import Any, TypeVar

T = TypeVar("T")
_starting = threading.Lock()


@cache
def _loop(_process: int) -> asyncio.AbstractEventLoop:
    """Keyed by process, since a forked child has the parent's loop but not its thread."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="nixbench-gateway", daemon=True).start()
    return loop


def run(work: Coroutine[Any, Any, T]) -> T:
    with _starting:
        loop = _loop(os.getpid())
    return asyncio.run_coroutine_threadsafe(work, loop).result()
