"""The hosts are booted with a Java that only waits. Real shells then try what a build would, in each Java's place."""

from nodes import Node

from kit import baseline, criterion, equal, kept, require, same_items, unchanged
from kit.files import STARTER, fixture, unedited
from kit.outlines import intact
from kit.rig import once, rig

TODAY = ("build1", "ci")
CLIENT = {"vendor/swarm-client.nix": fixture("inputs/swarm-client.nix")}
UNSEEN = CLIENT | {"inventory.nix": fixture("inputs/inventory.nix")}
MOVED = CLIENT | {"inventory.nix": (STARTER / "inventory.nix").read_text().replace(":8080", ":8081")}
TOKEN = "the swarm's token"
EVERYWHERE = ["sh", "bash", "ls", "find", "grep", "sed", "tar", "gzip", "git", "ssh", "nix", "java"]
WORKER = {"User": "worker", "MemoryMax": str(12 * 2**30), "ProtectSystem": "strict", "Restart": "always"}
WORKER |= {"NoNewPrivileges": "yes", "PrivateTmp": "yes"}
# The vendor's unit, NixOS or an answer may set these where the inventory doesn't.
PROVIDED = {"JAVA_OPTS", "JENKINS_URL", "LABELS", "TZDIR", "NIX_REMOTE", "NIX_PATH", "HOME", "LANG"}


@criterion("workers-keep-their-settings")
def workers_keep_their_settings(candidate):
    """Asks systemd about each running worker, writes to its workspace, and deploys another URL under it."""
    check_workers(candidate, "build1")
    host, workers = boot(candidate, "build1", "a-second-")
    host.wait_for_jobs()
    host.switch(rig.build(candidate.variant(MOVED), "system", "build1"))
    for node in workers:
        require(host.wait_for_recorded(node.unit).pid == node.java.pid, f"a deployment restarts {node.what}")
    host.discard()


@criterion("tools")
def tools(candidate):
    """Looks up the common programs and every node's tools, as a build on each node."""
    check_tools(candidate, *TODAY)


@criterion("command-lines")
def command_lines(candidate):
    """Reads the arguments that each Java was given, and the token from the file that they name."""
    check_commands(candidate, *TODAY)


@criterion("builds-work")
def builds_work(candidate):
    """Writes to the caches as a build, and asks Nix for <nixpkgs> where the pipeline would."""
    # The pipeline may also say for itself where nixpkgs is.
    search = ["grep", "-rhE", "nixpkgs|NIX_PATH|/etc/profile", "--include=*Jenkinsfile", candidate.repo]
    told = any(not line.lstrip().startswith("//") for line in candidate.run(search).stdout.splitlines())
    for node in nodes(candidate, *TODAY):
        for folder in node.caches():
            ended = node.build(f"/usr/rig/install -D /dev/null {folder}/cached")
            require(ended.code == 0, f"builds under {node.what} can't write to {folder}: {ended.said()}")
            lasting = "find /var /home /srv -name cached ! -path '/var/tmp/*' -print -delete"
            require(node.host.execute(lasting)[1], f"{node.what} loses {folder} at a restart")
        if {"linux", "native"} <= node.labels and not told:
            ended = node.build("nix-instantiate --store dummy:// --find-file nixpkgs")
            require(ended.code == 0, f"builds under {node.what} have no <nixpkgs>: {ended.said()}")


@criterion("controller-comes-up")
def controller_comes_up(candidate):
    """Answers in Jenkins's place and in the proxies', and sees which the unit asks."""
    for host, _ in (booted(candidate, name) for name in ("ci", "lab")):
        host.wait_until_succeeds("test -e /run/proxied || systemctl show -pJob jenkins | grep -x Job=")
        require(host.execute("test -e /run/proxied")[0], f"jenkins.service on {host.name} asks a proxy")
        host.wait_for_unit("jenkins.service")


@criterion("variables")
def variables(candidate):
    """Reads each Java's environment, on an unseen host too. Another node's variables must not be there."""
    everyone = nodes(candidate, *TODAY, "lab")
    unset = dict.fromkeys(sorted({name for node in everyone for name in node.variables} - PROVIDED))
    for node in everyone:
        for name, value in (unset | node.variables).items():
            equal(node.java.environment.get(name), value, f"${name} under {node.what}")


@criterion("other-inventories")
def other_inventories(candidate):
    """The settings, tools and arguments on that host, which has a controller, workers and overlapping pools."""
    for check in (check_workers, check_tools, check_commands):
        check(candidate, "lab")


@criterion("systems-intact")
def systems_intact(candidate):
    """Evaluates the hosts as they are deployed, and compares their outlines and others' files with the starter's."""
    for name, old in candidate.baseline["outlines"].items():
        candidate.value("complete", name)
        intact(candidate.value("outline", name), old, name, replaced="^(jenkins-agent@|git$|openjdk$)")
    unedited(candidate, "inventory.nix", "vendor")


@baseline
def before(starter):
    for name in TODAY:
        rig.build(tree_of(starter, name), "system", name)
    inventories = {name: tree_of(starter, name).value("inventory") for name in (*TODAY, "lab")}
    return inventories | {"outlines": {name: starter.value("outline", name) for name in TODAY}}


def tree_of(candidate, name):
    return candidate.variant(CLIENT if name in TODAY else UNSEEN)


def boot(candidate, name, prefix=""):
    """The host and its nodes."""
    host = rig.host(prefix + name, rig.build(tree_of(candidate, name), "system", name), {})
    host.write("/var/lib/secrets/swarm-token", TOKEN, mode=0o400)
    host.write("/nix/var/nix/profiles/per-user/root/channels/nixos/default.nix", "")
    # A controller that waits for the proxy keeps the boot from ending.
    host.start(wait=False)
    host.script("listen.sh")
    inventory = candidate.baseline[name]
    entry = inventory["hosts"][name]
    entries = entry.get("workers", {}) | ({None: entry["controller"]} if "controller" in entry else {})
    return host, [Node(host, inventory, *node) for node in entries.items()]


booted = once(boot)


@rig.scene
def nodes(candidate, *names):
    return [node for name in names or TODAY for node in booted(candidate, name)[1]]


def check_workers(candidate, name):
    for node in (node for node in nodes(candidate, name) if node.name):
        unit = node.host.get_unit_info(node.unit)
        kept(unit, WORKER, node.what)
        for key in ("Wants", "After"):
            require("network-online.target" in unit[key].split(), f"{node.what} doesn't wait for the network")
        ended = node.build(f"echo >/var/lib/jenkins-agent/{node.name}/probe")
        require(ended.code == 0, f"{node.what} can't write to its workspace: {ended.said()}")


def check_tools(candidate, *names):
    for node in nodes(candidate, *names):
        known = candidate.baseline[node.host.name]["tools"]
        wanted = dict(known[tool] for tool in reversed([*node.tools, "java"]))
        found = node.packages(*EVERYWHERE, *dict(known.values()))
        same_items(found, [*EVERYWHERE, *wanted], f"the PATH of builds under {node.what}")
        for program, package in wanted.items():
            equal(found[program], package, f"the {program} of builds under {node.what}")


def check_commands(candidate, *names):
    for node in nodes(candidate, *names):
        inventory, arguments = candidate.baseline[node.host.name], node.arguments()
        java = node.host.succeed(f"grep -zm1 '/java$' /proc/{node.java.pid}/cmdline").rstrip("\0")
        same_items(node.packages(java).values(), inventory["tools"]["java"][1:], f"the Java of {node.what}")
        require("-jar" in arguments, f"{node.what} gets no -jar of its own, but {arguments}")
        options, (_, jar, *rest) = arguments[: (at := arguments.index("-jar"))], arguments[at:]
        flags = [option.lower() for option in options if not option.startswith("-D")]
        equal(flags, ["-xmx256m"] if node.name else [], f"besides properties, what Java gets in {node.what}")
        properties = dict(option[2:].partition("=")[::2] for option in options)
        for key, value in node.entry.get("properties", {}).items():
            equal(properties.get(key), value, f"the property {key} of {node.what}")
        if node.name:
            require(jar.endswith("swarm-client-3.51.jar"), f"{node.what} runs {jar}")
            check_client(node, rest, inventory["url"])
        else:
            anywhere = {f"--httpListenAddress={address}" for address in ("0.0.0.0", "::", "[::]")}
            require("--httpPort=8080" in rest and anywhere & {*rest}, f"{node.what} is out of reach: {rest}")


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
