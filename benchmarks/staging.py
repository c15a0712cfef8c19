"""What an agent pays to boot a host again after a one-line edit, beside a plain evaluation of that host."""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from support import own_cgroup, within

HOSTS = {"services-off-shared-account": ("app1", "app1"), "hosting-stale-sites": ("web1", "hosts.web1")}
"""For one task of each repository: a host, and its attribute."""


def ratio(task, spent, arguments):
    host, attribute = HOSTS[task]
    with tempfile.TemporaryDirectory() as folder:
        start = [sys.executable, "-m", "nixbench", "start", task, tree := Path(folder, "tree"), "--json"]
        started = json.loads(
            subprocess.check_output([*start, *["--allow-unpinned"] * arguments.allow_unpinned])
        )

        def cost(command):
            before = spent()
            argv = ["sh", "-ec", f'. "$0"; {command}', started["environment"]]
            subprocess.run(argv, cwd=tree, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
            return spent() - before

        commands = (f"rig up {host}", f"nix-instantiate -A {attribute}.config.system.build.toplevel")
        source, rounds = (file := tree / f"hosts/{host}.nix").read_text(), []
        try:
            for number in range(arguments.rounds + 1):
                file.write_text(source.replace("{\n", f'{{\n  environment.etc.edit.text = "{number}";\n', 1))
                rounds.append([cost(command) for command in commands])
        finally:
            cost("rig down")
    # The first round starts the network, and fills the stores.
    boot, plain = map(median, zip(*rounds[1:], strict=True))
    print(f"{task}, {host}: {boot:.1f} CPU s to boot again, and {plain:.1f} to evaluate", flush=True)
    return boot / plain


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", nargs="*", metavar="TASK")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--allow-unpinned", action="store_true")
    arguments = parser.parse_args()
    with own_cgroup() as spent:
        worst = max(ratio(task, spent, arguments) for task in arguments.tasks or HOSTS)
    return within("booting again, in plain evaluations", worst, 1.5)


if __name__ == "__main__":
    sys.exit(not main())
