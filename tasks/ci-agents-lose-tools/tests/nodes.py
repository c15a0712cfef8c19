"""A booted host, and what each of its units gives Java, and so a build."""

import re
import shlex
from pathlib import Path

from kit.rig import rig

HERE = Path(__file__).parent
TOKEN = "the swarm's token"
EVERYWHERE = ["sh", "bash", "ls", "find", "grep", "sed", "tar", "gzip", "git", "ssh", "nix", "java"]


def boot(name, system):
    host = rig.host(name, system, {})
    host.write("/var/lib/secrets/swarm-token", TOKEN, mode=0o400)
    host.write("/nix/var/nix/profiles/per-user/root/channels/nixos/default.nix", "")
    # A controller that waits for the proxy keeps the boot from ending.
    host.start(wait=False)
    host.succeed((HERE / "listen.sh").read_text())
    return host


class Node:
    """A worker, or with no name the controller. Much is seen at once, since a controller that isn't up is soon stopped."""

    def __init__(self, host, inventory, name, entry):
        self.host, self.name, self.entry, pools = host, name, entry, inventory["pools"]
        self.unit = f"jenkins-agent@{name}.service" if name else "jenkins.service"
        self.what = f"{self.unit} on {host.name}"

        def reached(item):
            return [pool for first in item.get("pools", []) for pool in [first, *reached(pools[first])]]

        # As docs/inventory.md ranks them, the highest first.
        self.ranked = [entry, *(pools[pool] for pool in list(dict.fromkeys(reached(entry)[::-1]))[::-1])]
        self.labels = {label for item in self.ranked for label in item.get("labels", [])}

        host.wait_until_succeeds(f"jobs=$(systemctl list-jobs {self.unit}); [[ $jobs != *waiting* ]]")
        host.wait_until_succeeds(f"systemctl show -pSubState {self.unit} | grep -vE '=start(-pre)?$'")
        start = host.wait_for_recorded(self.unit)
        self.pid, self.arguments, self.environment = start.pid, start.arguments, start.environment
        self.java = host.succeed(
            f"tr '\\0' '\\n' </proc/{self.pid}/cmdline | grep -m1 '/java$' || true"
        ).strip()
        programs = {*EVERYWHERE, *(program for program, _ in inventory["tools"].values())}
        found = self.build(f"set -- {' '.join(programs)}\n{(HERE / 'packages.sh').read_text()}")
        self.programs = dict(map(str.split, found.stdout.splitlines()))
        self.refused = {
            folder: self.build(f"/usr/rig/install -D /dev/null {folder}/probe").said()
            for folder in self._caches()
        }

    def build(self, line):
        """Run a line of shell with Java's account, environment and view of the files."""
        enter = f"nsenter --target {self.pid} --mount --env --setuid follow --setgid follow"
        return self.host.run(f"{enter} /usr/rig/bash --norc -c {shlex.quote(line)}")

    def _caches(self):
        """Those of Nix and Maven. Java has the home from the account's entry, whatever $HOME says."""
        home = self.host.succeed(f"getent passwd $(ps -o uid= -p {self.pid})").split(":")[5]
        cache = self.environment.get("XDG_CACHE_HOME", self.environment.get("HOME", home) + "/.cache")
        names = ("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "MAVEN_OPTS", "_JAVA_OPTIONS", "MAVEN_ARGS")
        options = dict(
            re.findall(r"-D([\w.]+)=(\S+)", " ".join(self.environment.get(name, "") for name in names))
        )
        maven = options.get("maven.repo.local", options.get("user.home", home) + "/.m2/repository")
        return [f"{cache}/nix", *[maven] * ("mvn" in self.programs)]
