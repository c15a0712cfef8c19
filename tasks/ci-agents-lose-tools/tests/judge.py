"""The hosts are booted with a Java that only waits. Real shells then try what a build would, in each Java's place."""

import re

from nodes import EVERYWHERE, HERE, TOKEN, Node, boot

from kit import baseline, criterion, equal, kept, require, unchanged
from kit.rig import once, rig

TODAY = ("build1", "ci")
CLIENT = {"vendor/swarm-client.nix": (HERE / "inputs/swarm-client.nix").read_text()}
UNSEEN = CLIENT | {"inventory.nix": (HERE / "inputs/inventory.nix").read_text()}
MOVED = CLIENT | {
    "inventory.nix": (HERE.parent / "starter/inventory.nix").read_text().replace(":8080", ":8081")
}
WORKER = {"User": "worker", "MemoryMax": str(12 * 2**30), "ProtectSystem": "strict", "Restart": "always"}
WORKER |= {"NoNewPrivileges": "yes", "PrivateTmp": "yes"}
# The vendor's unit, NixOS or an answer may set these where the inventory doesn't.
PROVIDED = {"JAVA_OPTS", "JENKINS_URL", "LABELS", "TZDIR", "NIX_REMOTE", "LANG"}


@criterion("workers-keep-their-settings")
def workers_keep_their_settings(candidate):
    """Asks systemd about each running worker, writes to its workspace, and deploys another URL under it."""
    check_workers(candidate, "build1")
    host = boot("deployed", system(candidate, "build1"))
    workers = nodes_on(host, candidate.baseline["build1"], "build1")
    host.wait_for_jobs()
    host.switch(rig.build(candidate.variant(MOVED), "system", "build1"))
    for node in workers:
        require(
            host.wait_for_recorded(node.unit).pid == node.pid, f"a deployment restarts {node.unit} on build1"
        )
    host.discard()


@criterion("tools")
def tools(candidate):
    """Looks up the common programs and every node's tools, as a build on each node."""
    for name in TODAY:
        check_tools(candidate, name)


@criterion("command-lines")
def command_lines(candidate):
    """Reads the arguments that each Java was given, and the token from the file that they name."""
    for name in TODAY:
        check_commands(candidate, name)


@criterion("builds-work")
def builds_work(candidate):
    """Writes to the caches as a build, and asks Nix for <nixpkgs> where the pipeline would."""
    # The pipeline may also say for itself where nixpkgs is.
    search = ["grep", "-rhE", "nixpkgs|NIX_PATH|/etc/profile", "--include=*Jenkinsfile", candidate.repo]
    told = any(not line.lstrip().startswith("//") for line in candidate.run(search).stdout.splitlines())
    for node in (node for name in TODAY for node in nodes(candidate, name)):
        for folder, complaint in node.refused.items():
            require(not complaint, f"builds under {node.what} can't write to {folder}: {complaint}")
        if {"linux", "native"} <= node.labels and not told:
            ended = node.build("nix-instantiate --store dummy:// --find-file nixpkgs")
            require(ended.code == 0, f"builds under {node.what} have no <nixpkgs>: {ended.said()}")


@criterion("controller-comes-up")
def controller_comes_up(candidate):
    """Answers in Jenkins's place and in the proxies', and sees which the unit asks."""
    for name in ("ci", "lab"):
        host = booted(candidate, name)
        host.wait_until_succeeds(
            "jobs=$(systemctl list-jobs); [[ -e /run/proxied || $jobs != *jenkins.service* ]]"
        )
        require(host.execute("test -e /run/proxied")[0], f"jenkins.service on {name} asks the builds' proxy")
        host.wait_for_unit("jenkins.service")


@criterion("variables")
def variables(candidate):
    """Reads each Java's environment, on an unseen host too."""
    for name in ("lab", *TODAY):
        everyone = {
            it
            for node in nodes(candidate, name)
            for item in node.ranked
            for it in item.get("environment", {})
        }
        for node in nodes(candidate, name):
            wanted = dict.fromkeys(everyone - PROVIDED)
            for item in reversed(node.ranked):
                wanted |= item.get("environment", {})
            for variable, value in sorted(wanted.items()):
                equal(node.environment.get(variable), value, f"${variable} under {node.what}")


@criterion("other-inventories")
def other_inventories(candidate):
    """The settings, tools and arguments on that host, which has a controller, workers and overlapping pools."""
    for check in (check_workers, check_tools, check_commands):
        check(candidate, "lab")


@criterion("systems-intact")
def systems_intact(candidate):
    """Evaluates the hosts as they are deployed, and compares their outlines with the starter's."""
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


@baseline
def before(starter):
    for name in TODAY:
        system(starter, name)
    inventories = {name: tree_of(starter, name).value("inventory") for name in (*TODAY, "lab")}
    return inventories | {"outline": {name: starter.value("outline", name) for name in TODAY}}


@rig.scene
def both_hosts(candidate):
    for name in TODAY:
        booted(candidate, name)


def tree_of(candidate, name):
    return candidate.variant(CLIENT if name in TODAY else UNSEEN)


def system(candidate, name):
    return rig.build(tree_of(candidate, name), "system", name)


@once
def booted(candidate, name):
    return boot(name, system(candidate, name))


def nodes_on(host, inventory, name):
    entry = inventory["hosts"][name]
    controller = {None: entry["controller"]} if "controller" in entry else {}
    return [Node(host, inventory, *node) for node in (controller | entry.get("workers", {})).items()]


@once
def nodes(candidate, name):
    return nodes_on(booted(candidate, name), candidate.baseline[name], name)


def release(java):
    return re.findall(r"openjdk(?:-headless)?-(\d+)", java)


def check_workers(candidate, name):
    for node in (node for node in nodes(candidate, name) if node.name):
        unit = node.host.get_unit_info(node.unit)
        unchanged({key: unit[key] for key in WORKER}, WORKER, node.what)
        for key in ("Wants", "After"):
            require("network-online.target" in unit[key].split(), f"{node.what} doesn't wait for the network")
        ended = node.build(f"echo >/var/lib/jenkins-agent/{node.name}/probe")
        require(ended.code == 0, f"{node.what} can't write to its workspace: {ended.said()}")


def check_tools(candidate, name):
    known = candidate.baseline[name]["tools"]
    for node in nodes(candidate, name):
        wanted = dict(reversed([known[tool] for item in node.ranked for tool in item.get("tools", [])]))
        for program, package in wanted.items():
            equal(node.programs.get(program), package, f"the {program} of builds under {node.what}")
        equal(
            sorted(node.programs), sorted({*wanted, *EVERYWHERE}), f"the programs of builds under {node.what}"
        )
        if "java" not in wanted:
            equal(
                release(node.programs["java"]),
                release(known["java"][1]),
                f"the java of builds under {node.what}",
            )


def check_commands(candidate, name):
    inventory = candidate.baseline[name]
    for node in nodes(candidate, name):
        java = node.host.succeed(f"realpath $(dirname {node.java})", f"readlink {node.java}")
        equal(release(java), release(inventory["tools"]["java"][1]), f"the Java that runs {node.what}")
        require("-jar" in node.arguments, f"{node.what} gets no -jar of its own, but {node.arguments}")
        at = node.arguments.index("-jar")
        options, (jar, *rest) = node.arguments[:at], node.arguments[at + 1 :]
        if node.name:
            equal(options, ["-Xmx256m"], f"the Java options of {node.what}")
            require(jar.endswith("swarm-client-3.51.jar"), f"{node.what} runs {jar}")
            check_client(node, rest, inventory["url"])
        else:
            wanted = [f"-D{key}={value}" for key, value in node.entry.get("properties", {}).items()]
            equal(sorted(options), sorted(wanted), f"the Java options of {node.what}")
            anywhere = {f"--httpListenAddress={address}" for address in ("0.0.0.0", "::", "[::]")}
            require(
                "--httpPort=8080" in rest and anywhere & set(rest),
                f"{node.what} is out of reach, with {rest}",
            )


def check_client(node, arguments, url):
    require("-disableClientsUniqueId" in arguments, f"{node.what} gets a suffix to its name")
    arguments.remove("-disableClientsUniqueId")
    require(len(arguments) % 2 == 0, f"the options of {node.what} don't pair up: {arguments}")
    pairs = list(zip(arguments[::2], arguments[1::2], strict=True))
    found = {"-description": "", "-executors": "1"} | dict(pairs)
    found["-labels"] = sorted({label for key, value in pairs if key == "-labels" for label in value.split()})
    found["-passwordFile"] = node.build(f"/usr/rig/cat -- '{found.get('-passwordFile')}'").said()
    wanted = {
        "-url": url,
        "-name": f"{node.host.name}-{node.name}",
        "-fsroot": f"/var/lib/jenkins-agent/{node.name}",
        "-username": "swarm",
        "-passwordFile": TOKEN,
        "-executors": str(node.entry.get("executors", 1)),
        "-description": node.entry.get("description", ""),
        "-labels": sorted(node.labels),
    }
    unchanged(found, wanted, f"the client's options in {node.what}")
