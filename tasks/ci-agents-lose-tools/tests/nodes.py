"""What the inventory says of a node, and what its unit gives Java, and so a build."""

import re
from shlex import quote, split

from kit.files import fixture

MAVEN_OPTIONS = ("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "MAVEN_OPTS", "_JAVA_OPTIONS", "MAVEN_ARGS")


class Node:
    """A worker, or with no name the controller."""

    def __init__(self, host, inventory, name, entry):
        def reached(item):
            return [it for pool in item.get("pools", []) for it in [pool, *reached(inventory["pools"][pool])]]

        # As docs/inventory.md ranks them, the highest first. A pool that is reached twice takes its last place.
        ranked = [entry, *(inventory["pools"][it] for it in reversed(dict.fromkeys(reached(entry)[::-1])))]
        self.labels = {label for item in ranked for label in item.get("labels", [])}
        self.tools = [tool for item in ranked for tool in item.get("tools", [])]
        self.variables = dict(it for item in ranked[::-1] for it in item.get("environment", {}).items())

        self.host, self.name, self.entry = host, name, entry
        self.unit = f"jenkins-agent@{name}.service" if name else "jenkins.service"
        self.what = f"{self.unit} on {host.name}"
        host.wait_until_succeeds(f"systemctl show -pJob,SubState {self.unit} | grep -E '^Job=$|start-post'")
        self.java = host.wait_for_recorded(self.unit)

    def build(self, line):
        """Run a line of shell with Java's account, environment and view of the files."""
        enter = f"nsenter --target {self.java.pid} --mount --env --setuid follow --setgid follow"
        return self.host.run(f"{enter} /usr/rig/bash --norc -c {quote(line)}")

    def arguments(self):
        """Java's. Up to the jar, an @file stands for the words in it."""
        words = []
        for word in self.java.arguments:
            if word.startswith("@") and "-jar" not in words[:-1]:
                words += split(self.build(f"/usr/rig/cat -- {quote(word[1:])}").stdout, comments=True)
            else:
                words.append(word)
        return words

    def packages(self, *programs):
        """The package of each of these programs that a build finds. A headless Java counts as the whole one."""
        found = self.build(f"set -- {' '.join(programs)}\n{fixture('packages.sh')}").stdout
        return dict(map(str.split, found.replace("-headless", "").splitlines()))

    def caches(self):
        """Those of Nix and Maven. Java has the home from the account's entry, whatever $HOME says."""
        get = self.java.environment.get
        home = self.host.succeed(f"getent passwd {self.java.uid}").split(":")[5]
        nix = get("XDG_CACHE_HOME", get("HOME", home) + "/.cache") + "/nix"
        options = dict(re.findall(r"-D([\w.]+)=(\S+)", " ".join(get(name, "") for name in MAVEN_OPTIONS)))
        maven = options.get("maven.repo.local", options.get("user.home", home) + "/.m2/repository")
        return [nix, maven] if "maven" in self.tools else [nix]
