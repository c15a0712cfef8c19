"""The judge's end of the socket to the rig, which the harness runs beside the evaluator's sandbox."""

import json
import os
import socket
import time
from base64 import b64decode
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import EvaluatorFault, Unjudged, Unmet

VARIABLE = "NIXBENCH_RIG"


class Ended(NamedTuple):
    code: int
    stdout: str
    stderr: str

    def said(self) -> str:
        return " ".join(f"{self.stdout[-300:]} {self.stderr[-400:]}".split())


class RigConnection:
    def __init__(self, line: socket.socket, patience: float | None = None) -> None:
        """`patience` is how many times longer than usual things may take. A new rig says so first of all."""
        self.socket, self._answers = line, line.makefile("rb")
        self.patience: float = patience or json.loads(self._answers.readline())["patience"]
        self.timed_out = False
        """Whether a command or a wait has run out of time, which a busy machine may be to blame for."""

    def tries(self, seconds: float, pause: float = 0.02) -> Iterator[None]:
        """Yields at once, and then after longer and longer pauses until the time is up."""
        deadline = time.monotonic() + seconds * self.patience
        yield
        while time.monotonic() < deadline:
            time.sleep(pause := min(pause * 1.5, 0.5))
            yield
        self.timed_out = True

    @classmethod
    def open(cls, address: str | None) -> "RigConnection":
        if not (address := address or os.environ.get(VARIABLE)):
            raise EvaluatorFault("the judge uses the rig; put `rig = true` in metadata.toml")
        try:
            return cls(connect(address))
        except (OSError, ValueError):
            raise EvaluatorFault("the rig doesn't start; run `nixbench doctor`") from None

    def ask(self, request: str, **arguments: object) -> Any:
        """A host can bring the rig down, and must not turn its own failure into the evaluator's."""
        try:
            self.socket.sendall(json.dumps({"request": request, **arguments}).encode() + b"\n")
            reply = json.loads(self._answers.readline())
        except (OSError, ValueError):
            raise Unjudged("the rig has ended") from None
        if "error" in reply:
            raise Unjudged(f"the rig failed to {request.replace('_', ' ')} ({reply['error']})")
        return reply["answer"]

    def ending(self, answer: dict[str, Any], what: str, seconds: float) -> Ended:
        """How a command ended. `what` names the machine and the command."""
        if answer.get("off"):
            raise Unmet(f"{what} can't run, since the machine is off")
        stdout, stderr = (b64decode(answer[name]).decode(errors="replace") for name in ("stdout", "stderr"))
        if answer["code"] is None:
            self.timed_out = True
            raise Unmet(f"{what} was still running after {seconds:g} s: {Ended(0, stdout, stderr).said()}")
        return Ended(answer["code"], stdout, stderr)

    def close(self) -> None:
        self._answers.close()
        self.socket.close()


def connect(address: str) -> socket.socket:
    line = socket.socket(socket.AF_UNIX)
    # A socket's address is limited to 107 bytes.
    folder = os.open(Path(address).parent, os.O_PATH)
    try:
        line.connect(f"/proc/self/fd/{folder}/{Path(address).name}")
    finally:
        os.close(folder)
    return line
