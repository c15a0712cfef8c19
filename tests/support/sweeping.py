"""Sweep files for tests."""

import shutil
from pathlib import Path

import tomlkit

from tests.support.asking import RATES
from tests.support.bench import write


def sweep_file(bench, *agents, name="sweep.toml", **top):
    write(bench.root, {name: tomlkit.dumps({**top, "agents": list(agents)})})
    return bench.root / name


def paying(bench, server, models=("m", "n"), **more):
    """A table that runs `asking_agent.py` for each model. Each trial costs 50 cents, and could cost a dollar."""
    script = shutil.copy(Path(__file__).with_name("asking_agent.py"), bench.root / "agent.py")
    script.write_text(script.read_text().replace('"model": "m"', '"model": os.environ["MODEL"]'))
    write(bench.root, {"prices.toml": tomlkit.dumps({"models": dict.fromkeys(models, RATES)})})
    shared = {"agent-cmd": "python3 agent.py 1 42 0", "gateway": "openai", "base-url": server.url}
    return [
        {
            **shared,
            "agent-id": model,
            "model": model,
            "env": f"MODEL={model}",
            "prices": "prices.toml",
            **more,
        }
        for model in models
    ]


def asked(server):
    return [request.model for request in server.requests if request.protocol]
