"""Work through a queue on several threads, and stop all of it when any part fails or is interrupted."""

import threading
from collections.abc import Callable, Iterable
from typing import TypeVar

from nixbench.sandbox.job import Stop
from nixbench.trial.check import Stopped

Item = TypeVar("Item")


def work_through(items: Iterable[Item], work: Callable[[Item], None], jobs: int, stop: Stop) -> None:
    """Items are taken one at a time, so memory doesn't grow with their number. Returns once no work is running."""
    queue, lock = iter(items), threading.Lock()
    failures: list[BaseException] = []
    done = [threading.Event() for _ in range(jobs)]

    def worker(finished: threading.Event) -> None:
        try:
            while not stop.is_set():
                with lock:
                    item = next(queue)
                work(item)
        except (StopIteration, Stopped):
            pass
        except BaseException as failure:  # noqa: BLE001
            # Raised again on the caller's thread.
            failures.append(failure)
            stop.set()
        finally:
            finished.set()

    started = []
    try:
        for finished in done:
            threading.Thread(target=worker, args=(finished,)).start()
            started.append(finished)
        for finished in started:
            finished.wait()
    except BaseException:
        stop.set()
        for finished in started:
            finished.wait()
        raise
    if failures:
        raise failures[0]
