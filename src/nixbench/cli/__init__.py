"""The command line: parse, call, print."""

import io
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from types import FrameType

from nixbench.cli.output import EXIT_INCOMPLETE, EXIT_INTERRUPTED, EXIT_USAGE, say
from nixbench.cli.parser import parse
from nixbench.errors import Incomplete, NixbenchError

ENDING_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def main(argv: Sequence[str] | None = None) -> int:
    for number in ENDING_SIGNALS:
        # Under nohup, a hang-up stays ignored.
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _interrupt)
    # The arrays here are small, and starting a thread for each processor costs more than it saves.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Python gives None for a stream that the caller has closed, and printing to that would crash.
    sys.stdout, sys.stderr = (stream or Path(os.devnull).open("w") for stream in (sys.stdout, sys.stderr))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        arguments = parse(argv)
        code: int = arguments.handler(arguments)
        sys.stdout.flush()
    except NixbenchError as error:
        say(f"nixbench: {error}")
        return EXIT_INCOMPLETE if isinstance(error, Incomplete) else EXIT_USAGE
    except KeyboardInterrupt:
        say("Interrupted.")
        return EXIT_INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE
    except OSError as error:
        import errno

        # A failed `shutil.copytree` has no number of its own, only the text of each file's error.
        full = [os.strerror(n) for n in (errno.ENOSPC, errno.EDQUOT) if f"[Errno {n}]" in str(error)]
        cause = full[0] if full else error.strerror or error
        fix = "free some space; finished trials are kept" if full else "check the path and its permissions"
        say(f"nixbench: {f'{error.filename}: ' if error.filename else ''}{cause}; {fix}")
        return EXIT_INCOMPLETE if full else EXIT_USAGE
    return code


def _interrupt(number: int, frame: FrameType | None) -> None:
    # A second signal must not cut the clean-up short.
    for ending in ENDING_SIGNALS:
        signal.signal(ending, lambda *_: None)
    raise KeyboardInterrupt
