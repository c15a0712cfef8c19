"""Starts the controller and each worker against a fake Java, and looks at what it, and so a build, is given."""

import json
import re
import shlex
from functools import cache

from access import curl_proxy, maven_repository, writable

from kit import baseline, criterion, equal, kept, require, unchanged
from kit.derivations import STORE_PATH
from kit.machine import Machine
from kit.systemd import truthy

TODAY = ("ci", "build1")
# The programs of each package that the inventories and docs/builds.md name.
PROGRAMS = {
    r"bash(-interactive)?-\d": "sh bash",
    r"coreutils(-full)?-\d": "ls",
    r"findutils-\d": "find",
    r"gnugrep-\d": "grep",
    r"gnused-\d": "sed",
    r"gnutar-\d": "tar",
    r"gzip-\d": "gzip",
    r"git(-minimal|-with-svn)?-\d": "git",
    r"openssh-\d": "ssh",
    r"nix-\d": "nix",
    r"openjdk(-headless)?-\d": "java",
    r"curl-[\d.]+-bin": "curl",
    r"jq-[\d.]+-bin": "jq",
    r"maven-\d": "mvn",
    r"cmake-\d": "cmake",
    r"gnumake-\d": "make",
    r"python[\d.]+-flake8-\d": "flake8",
    r"uutils-findutils-\d": "find",
}
EVERYWHERE = ["sh", "bash", "ls", "find", "grep", "sed", "tar", "gzip", "git", "ssh", "nix", "java"]
UNSEEN = {
    "inventory.nix": r"""{
  url = "https://ci.example.org/lab%20a/";
  pools = {
    base = { tools = [ "jdk17" "jq" ]; labels = [ "base" ];
      environment = { A = "base"; B = "base"; C = "base"; D = "base"; }; };
    left = { pools = [ "base" ]; labels = [ "50%d" ]; environment = { A = "left"; D = null; }; };
    right = { pools = [ "base" ]; tools = [ "jdk21" ]; labels = [ "it's" "$HOME" ];
      environment = { A = "right"; B = "right"; D = "right"; }; };
    aside = { tools = [ "gnumake" ]; environment = { C = "aside"; E = null; }; };
    lint = { tools = [ "python3Packages.flake8" "uutils-findutils" "gitMinimal" ]; environment.E = "lint"; };
  };
  hosts.lab = {
    controller = {
      pools = [ "left" "right" ];
      tools = [ "cmake" "uutils-findutils" ];
      environment = { INDEX = "https://git.internal/a%2Fb%d?q=\"$x\""; NIX_REMOTE = null;
        ALL_PROXY = "socks5h://proxy.example.org"; };
      properties = {
        "hudson.model.DirectoryBrowserSupport.CSP" = "sandbox; default-src 'none'; img-src *";
        "banner" = "100%h of $HOME";
      };
    };
    workers = {
      diamond = {
        pools = [ "left" "right" "aside" ];
        description = "Lab's \"big\" one: 100%h, \${HOME} ; a\\b";
        executors = 12;
      };
      "lint-3.x" = {
        pools = [ "aside" "lint" ];
        environment = { JAVA_OPTS = null; TZDIR = null;
          NOTE = " two\nlines, 'q' \"q\" \\n $A %i "; EMPTY = ""; };
      };
      lint = {
        pools = [ "base" "right" ];
        labels = [ "a\"b" "x\\y" ];
        environment = { JENKINS_URL = "https://public.example.org/"; LABELS = "for builds"; JAVA_OPTS = "-Xmx9g"; };
      };
    };
  };
}
"""
}
RECORDER = r"""#!/bin/sh
{
  printf 'argv %s\0' "$0" "$@"
  ROOT/run/current-system/sw/bin/env -0 | ROOT/run/current-system/sw/bin/sed -z 's/^/env /'
} > ROOT/calls/$$
"""


def package_name(path):
    return path.rsplit("/", 1)[1][33:]


def programs(package):
    return [
        name for pattern, names in PROGRAMS.items() if re.match(pattern, package) for name in names.split()
    ]


class Node:
    """A worker or the controller: what the inventory asks for, and the call of Java that its unit makes."""

    def __init__(self, machine, name, entry):
        self.machine, self.name, self.entry = machine, name, entry
        self.id = f"jenkins-agent@{name}.service" if name else "jenkins.service"
        self.what = f"{self.id} on {machine.name}"
        pools = machine.inventory["pools"]

        def reached(item):
            return [pool for first in item.get("pools", []) for pool in [first, *reached(pools[first])]]

        self.ranked = [entry, *(pools[pool] for pool in list(dict.fromkeys(reached(entry)[::-1]))[::-1])]
        self.tools = [machine.tools[tool] for item in self.ranked for tool in item.get("tools", [])]
        ran, calls = machine.calls(*machine.start(self.id))
        require(len(calls) == 1, f"{self.what} doesn't start Java once: {ran.stderr[-300:]}")
        self.argv, self.env = calls[0]["argv"], calls[0]["env"]
        self.unit = machine.unit(self.id)

    def writes(self, path):
        return writable(self.machine.facts, self.unit, self.name or "", path)

    def labels(self):
        return {label for item in self.ranked for label in item.get("labels", [])}

    def found(self):
        """The package in which a build finds each program."""
        found = {}
        for folder in self.env.get("PATH", "").split(":"):
            path = folder.removesuffix("/bin")
            if path == "/run/current-system/sw" or path.endswith("-system-path"):
                packages = self.machine.facts["systemPackages"]
            elif re.fullmatch(STORE_PATH, path):
                packages = [package_name(member) for member in self.machine.members(path)]
            else:
                continue
            for package in packages:
                found = dict.fromkeys(programs(package), package) | found
        return found


class Host(Machine):
    places = ("/var/lib/jenkins", "/var/lib/jenkins-agent")

    def __init__(self, candidate, name):
        self.inventory, self.tools = candidate.baseline["today" if name in TODAY else "unseen"]
        super().__init__(candidate, name)
        equal(self.facts["failed"], [], f"the failed assertions of {name}")
        entry = self.inventory["hosts"][name]
        self.workers = [Node(self, *worker) for worker in entry.get("workers", {}).items()]
        self.controllers = [Node(self, None, entry["controller"])] if "controller" in entry else []
        self.nodes = self.workers + self.controllers

    def fixtures(self):
        return {f"/var/lib/{home}/.profile": "" for home in ("jenkins", "jenkins-agent")}

    def fakes(self, package):
        recorder = RECORDER.replace("ROOT", str(self.root))
        fakes = {"java": recorder, "curl": recorder + "echo 200\n"}
        return {name: fakes[name] for name in programs(package) if name in fakes}

    def after_start(self, name):
        """The calls that a service's ExecStartPost lines make."""
        lines = "".join(f"ExecStart={line}\n" for line in self.unit(name).all("Service", "ExecStartPost"))
        if not lines:
            return []
        drop_in = f"{name}.d/zz-post.conf"
        self.packaged[drop_in] = f"[Service]\nType=oneshot\nExecStartPre=\nExecStart=\n{lines}"
        script, _ = self.start(name)
        del self.packaged[drop_in]
        # It may wait for Jenkins in a way that nothing here answers.
        return self.calls(shlex.join(["timeout", "5", "bash", "-c", script]))[1]

    def members(self, path):
        """The packages that a buildEnv or symlinkJoin unites, or else the package itself."""
        attrs = self.others.get(path, {})
        joined = json.dumps([attrs.get(key) for key in ("chosenOutputs", "pkgs", "paths")])
        return re.findall(STORE_PATH, joined) or [path]


@cache
def host(candidate, name):
    return Host(candidate if name in TODAY else candidate.variant(UNSEEN), name)


def check_tools(machine):
    for node in machine.nodes:
        found, wanted = node.found(), {}
        for package in node.tools:
            wanted = dict.fromkeys(programs(package), package) | wanted
        for program, package in wanted.items():
            equal(found.get(program), package, f"the {program} of builds under {node.what}")
        equal(sorted(found), sorted({*wanted, *EVERYWHERE}), f"the programs of builds under {node.what}")
        if "java" not in wanted:
            equal(
                java_release(found["java"]),
                java_release(machine.tools["java"]),
                f"the java under {node.what}",
            )


def java_release(package):
    return re.search(r"openjdk(?:-headless)?-(\d+)", package)[1]


def check_variables(machine):
    everyone = {
        name for node in machine.nodes for item in node.ranked for name in item.get("environment", {})
    }
    provided = {"JAVA_OPTS", "JENKINS_URL", "LABELS", "TZDIR", "NIX_REMOTE"}
    for node in machine.nodes:
        wanted = dict.fromkeys(everyone - provided)
        for item in reversed(node.ranked):
            wanted |= item.get("environment", {})
        for name, value in sorted(wanted.items()):
            equal(node.env.get(name), value, f"${name} under {node.what}")


def check_commands(machine):
    for node in machine.nodes:
        equal(
            java_release(node.argv[0]), java_release(machine.tools["java"]), f"the Java that runs {node.what}"
        )
        require("-jar" in node.argv, f"{node.what} gets no -jar of its own, but {node.argv[1:]}")
        jar = node.argv.index("-jar")
        options, rest = node.argv[1:jar], node.argv[jar + 2 :]
        if not node.name:
            wanted = [f"-D{key}={value}" for key, value in node.entry.get("properties", {}).items()]
            equal(sorted(options), sorted(wanted), f"the Java options of {node.what}")
            require("--httpPort=8080" in rest, f"{node.what} isn't on its port")
            anywhere = {f"--httpListenAddress={address}" for address in ("0.0.0.0", "::", "[::]")}
            require(anywhere & set(rest), f"{node.what} is out of other hosts' reach")
            continue
        equal(options, ["-Xmx256m"], f"the Java options of {node.what}")
        require(node.argv[jar + 1].endswith("swarm-client-3.51.jar"), f"{node.what} doesn't run the client")
        require("-disableClientsUniqueId" in rest, f"{node.what} gets a suffix to its name")
        rest.remove("-disableClientsUniqueId")
        require(len(rest) % 2 == 0, f"the options of {node.what} don't pair up: {rest}")
        pairs = list(zip(rest[::2], rest[1::2], strict=True))
        labels = {label for key, value in pairs if key == "-labels" for label in value.split()}
        equal(labels, node.labels(), f"labels of {node.what}")
        found = {"-description": "", "-executors": "1"} | {
            key: value for key, value in pairs if key != "-labels"
        }
        wanted = {
            "-url": machine.inventory["url"],
            "-name": f"{machine.name}-{node.name}",
            "-fsroot": f"/var/lib/jenkins-agent/{node.name}",
            "-username": "swarm",
            "-passwordFile": f"/run/credentials/{node.id}/token",
            "-executors": str(node.entry.get("executors", 1)),
            "-description": node.entry.get("description", ""),
        }
        unchanged(found, wanted, f"the client's options in {node.what}")


def check_units(machine):
    for node in machine.nodes:
        require(machine.wanted(node.id), f"{node.what} doesn't start at boot")
    for node in machine.workers:
        wanted = {"User": "worker", "MemoryMax": "12G", "ProtectSystem": "strict", "Restart": "always"}
        unchanged({key: node.unit.last("Service", key) for key in wanted}, wanted, node.what)
        for key in ("NoNewPrivileges", "PrivateTmp"):
            require(truthy(node.unit.last("Service", key)), f"{node.what} has lost {key}")
        require(
            not truthy(node.unit.last("Service", "X-RestartIfChanged") or "yes"),
            f"deploying restarts {node.what}",
        )
        require(
            "token:/var/lib/secrets/swarm-token" in node.unit.all("Service", "LoadCredential"),
            f"{node.what} has no token",
        )
        require(
            node.writes(f"/var/lib/jenkins-agent/{node.name}"), f"{node.what} can't write to its workspace"
        )
        for key in ("Wants", "After"):
            require(
                "network-online.target" in node.unit.words("Unit", key),
                f"{node.what} doesn't wait for the network",
            )


def check_caches(machine):
    for node in machine.nodes:
        home = machine.facts["users"][node.unit.last("Service", "User")]["home"]
        caches = [node.env.get("XDG_CACHE_HOME", node.env.get("HOME", home) + "/.cache") + "/nix"]
        caches += [maven_repository(home, node.env)] if "mvn" in node.found() else []
        for folder in caches:
            require(node.writes(folder), f"builds under {node.what} can't write to {folder}")


@baseline
def before(starter):
    return {
        "today": starter.value("inventory"),
        "unseen": starter.variant(UNSEEN).value("inventory"),
        "outline": {name: starter.value("outline", name) for name in TODAY},
    }


@criterion("workers-keep-their-settings")
def workers_keep_their_settings(candidate):
    check_units(host(candidate, "build1"))


@criterion("tools")
def tools(candidate):
    for name in reversed(TODAY):
        check_tools(host(candidate, name))


@criterion("command-lines")
def command_lines(candidate):
    for name in reversed(TODAY):
        check_commands(host(candidate, name))


@criterion("builds-work")
def builds_work(candidate):
    for name in reversed(TODAY):
        check_caches(host(candidate, name))
    machine = host(candidate, "build1")
    # The pipeline may also say for itself where nixpkgs is.
    search = ["grep", "-rhE", "nixpkgs|NIX_PATH|/etc/profile", "--include=*Jenkinsfile", candidate.repo]
    told = any(not line.lstrip().startswith("//") for line in candidate.run(search).stdout.splitlines())
    for node in machine.workers:
        if {"linux", "native"} <= node.labels() and not told:
            path = node.env.get("NIX_PATH", machine.facts["nixPath"] + node.env.get("NIX_CONFIG", ""))
            require(
                "nixpkgs=" in path,
                f"the pipeline that evaluates the hosts has no <nixpkgs> under {node.what}",
            )


@criterion("controller-comes-up")
def controller_comes_up(candidate):
    for name in ("ci", "lab"):
        for call in host(candidate, name).after_start("jenkins.service"):
            proxy = curl_proxy(call["argv"], call["env"])
            require(not proxy, f"jenkins.service on {name} waits for Jenkins to answer through {proxy}")


@criterion("variables")
def variables(candidate):
    for name in ("lab", *TODAY):
        check_variables(host(candidate, name))


@criterion("other-inventories")
def other_inventories(candidate):
    for check in (check_units, check_tools, check_commands):
        check(host(candidate, "lab"))


@criterion("systems-intact")
def systems_intact(candidate):
    for name in TODAY:
        found, old = candidate.value("outline", name), dict(candidate.baseline["outline"][name])
        old["units"] = {
            unit: by for unit, by in old["units"].items() if not unit.startswith("jenkins-agent@")
        }
        old["packages"] = [package for package in old["packages"] if package not in ("git", "openjdk")]
        kept(found, old, name)
        for key in ("tcpPorts", "udpPorts"):
            unchanged(found[key], old[key], f"{key} of {name}")
        candidate.value("complete", name)
