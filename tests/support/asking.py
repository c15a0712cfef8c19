"""Flags that run `asking_agent.py` against a scripted server, at prices at which a reply costs 50 cents."""

import shlex
import shutil
from pathlib import Path

from tests.support.bench import write

RATES = {"input": 0, "output": 10_000}
"""A request could cost a dollar."""


def asking(bench, server, requests=1, answer=42, code=0, then=""):
    """`then` is a shell command that follows the agent's."""
    agent = shutil.copy(Path(__file__).with_name("asking_agent.py"), bench.root / "agent.py")
    write(bench.root, {"prices.toml": "[models.m]\n" + "".join(f"{k} = {v}\n" for k, v in RATES.items())})
    command = f"python3 {shlex.quote(str(agent))} {requests} {answer} {code}{then and f' && {then}'}"
    gateway = ("--gateway", "openai", "--base-url", server.url, "--prices", bench.root / "prices.toml")
    return ("run-all", "--json", "--agent-cmd", command, "--model", "m", "--backoff-seconds", 0.01, *gateway)
