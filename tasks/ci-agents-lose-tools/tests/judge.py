"""Starts the controller and each worker against a fake Java, and looks at what it, and so a build, is given."""

import base64
import json
import re
import shlex
from functools import cache
from pathlib import Path

from kit import baseline, criterion, equal, kept, require, unchanged
from kit.derivations import STORE_PATH, Derivation
from kit.systemd import Unit, command_words

TODAY = ("ci", "build1")
MOVED = "/run/current-system|/run/credentials|/var/lib/jenkins|/var/lib/jenkins-agent"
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
      environment = { INDEX = "https://git.internal/a%2Fb%d?q=\"$x\""; NIX_REMOTE = null; };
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
TOOLS = {
    "bash": "bash sh",
    "coreutils": "basename cat chmod cp cut date dirname echo env false head id install ln ls mkdir mktemp mv "
    "nice printenv printf readlink realpath rm sleep sort tail tee test timeout touch tr true wc base64",
    "util-linux": "flock",
    "flock": "flock",
    "gnused": "sed",
    "gnugrep": "grep",
    "findutils": "find xargs",
    "gawk": "awk",
}
QUOTED = r"""'([^']*)'|"((?:\\[\s\S]|[^"\\])*)\""""
ASSIGNMENT = re.compile(r"""(?m)^(\w+)=((?:'[^']*'|"(?:\\[\s\S]|[^"\\])*")*)(.*)""")
LINK = """cd "$1"; while read -r tool target; do
  mkdir -p "${target%/*}"; found=$(type -P "$tool") && ln -sf "$found" "$target"
done; true"""


def truthy(value):
    return (value or "").lower() in ("1", "yes", "true", "on")


def unescaped(text):
    return re.sub(r"\\x(..)", lambda c: chr(int(c[1], 16)), text.replace("-", "/"))


def written_files(candidate, host):
    """The host's facts, the text of each file in them that Nix would only write out, and the other derivations."""

    def read(paths):
        texts = candidate.run(["sed", "-s", "", *paths]).ok().rstrip("\n").split("\n") if paths else []
        return [Derivation({}, path, text) for path, text in zip(paths, texts, strict=True)]

    (top,) = read([candidate.derivation_path("bundle", host)])
    files, links, others, seen, level = {}, [], {}, set(), [top]
    while level:
        paths = sorted({path for drv in level for path, _ in drv.fields[1]} - seen)
        seen.update(paths)
        level = []
        for drv in read(paths):
            attrs, out = drv.attrs, drv.fields[0][0][1]
            if isinstance(attrs.get("text"), str):
                files[out + attrs.get("destination", "")] = attrs["text"]
            elif "content" in attrs and "interpreter" in attrs:
                script = f"#!{attrs['interpreter']}\n{attrs['content']}"
                files[out + (f"/bin/{drv.name}" if "$out/bin" in attrs["buildCommand"] else "")] = script
            elif "--replace-fail @" in attrs.get("buildPhase", "") and "$target" in attrs["buildPhase"]:
                text, words = candidate.read(Path(attrs["src"])), shlex.split(attrs["buildPhase"])
                for at, word in enumerate(words):
                    if word == "--replace-fail":
                        text = text.replace(words[at + 1], words[at + 2])
                files[out + (f"/bin/{drv.name}" if attrs.get("dir") == "bin" else "")] = text
            elif re.match(r"mkdir -p \$out\ncd \$out\n", command := attrs.get("buildCommand", "")):
                # linkFarm
                pairs = [shlex.split(line)[-2:] for line in re.findall(r"(?m)^ln -s.*", command)]
                links += [(target, f"{out}/{name}") for target, name in pairs]
            else:
                others[out] = attrs
                continue
            level.append(drv)
    facts = json.loads(top.attrs["text"])
    for target, link in [*reversed(links), *((source, path) for path, source in facts["etc"].items())]:
        files |= {link + path[len(target) :]: text for path, text in files.items() if path.startswith(target)}
    return facts, files, others


class Machine:
    """A host's units, run under a folder that stands for its root, with fake programs for its packages."""

    def __init__(self, candidate, name):
        self.candidate, self.name = candidate, name
        self.facts, self.written, self.others = written_files(candidate, name)
        everything = json.dumps(self.facts) + "\n".join(self.written.values())
        built = set(re.findall(STORE_PATH, " ".join(self.written)))
        paths = set(re.findall(STORE_PATH, everything)) | built
        present = candidate.run(["sh", "-c", 'for p; do [ -e "$p" ] && echo "$p"; done; true', "-", *paths])
        self.absent = paths - set(present.ok().split())
        self.root = candidate.folder()
        files = {path: self.moved(text) for path, text in self.written.items()} | self.fixtures()
        links = []
        for path in (self.absent - built) | {"/run/current-system/sw"}:
            package = "system-path" if path.endswith("/sw") else path.rsplit("/", 1)[1][33:]
            files |= {f"{path}/bin/{program}": text for program, text in self.fakes(package).items()}
            for owner, tools in TOOLS.items():
                if package == "system-path" or package.startswith(owner + "-"):
                    links += [f"{tool} .{path}/bin/{tool}\n" for tool in tools.split()]
        staged = candidate.folder({path.lstrip("/"): text for path, text in files.items()})
        candidate.run(["cp", "-a", f"{staged}/.", self.root]).ok()
        candidate.run(["bash", "-c", LINK, "-", self.root], stdin="".join(links)).ok()

    def moved(self, text):
        text = re.sub(STORE_PATH, lambda p: f"{self.root}{p[0]}" if p[0] in self.absent else p[0], text)
        tops = {re.escape("/".join(path.split("/")[:3])) for path in self.facts["etc"]}
        places = "|".join([MOVED, *sorted(tops)])
        return re.sub(rf"(?<![\w/.])(?:{places})(?![\w-])", lambda p: f"{self.root}{p[0]}", text)

    def unit(self, name):
        """A unit as systemd loads it: its own file or else its template's, and then the drop-ins."""
        units = self.facts["units"]
        found = [units[n] for n in dict.fromkeys([re.sub(r"@.*\.", "@.", name), name]) if n in units]
        whole = [self.packaged[n] for n in [re.sub(r"@.*\.", "@.", name), name] if n in self.packaged]
        whole += [unit["text"] for unit in found if not unit["dropIn"]]
        if not whole or not all(unit["enable"] for unit in found):
            return None
        # An instance's drop-in hides the template's of the same name.
        drop_ins = {}
        for owner in (re.sub(r"@.*\.", "@.", name), name):
            drop_ins |= {
                n.split("/")[1]: text for n, text in self.packaged.items() if n.startswith(owner + ".d/")
            }
            if owner in units and units[owner]["dropIn"]:
                drop_ins["overrides.conf"] = units[owner]["text"]
        return Unit(whole[-1], *(drop_ins[file] for file in sorted(drop_ins)))

    def wanted(self, name):
        units = self.facts["units"]
        pulling = list(units.get(name, {}).get("wantedBy", []))
        for other in units:
            unit = other.endswith(".target") and Unit(units[other]["text"])
            if unit and name in unit.words("Unit", "Wants") + unit.words("Unit", "Requires"):
                pulling.append(other)
        boot = {"multi-user.target", "timers.target", "default.target"}
        return any(other in boot or self.wanted(other) for other in pulling)

    def start(self, name):
        """The command, with its folder and variables, and the input with which systemd would start a service."""
        unit = self.unit(name)
        require(unit, f"{self.name} has no {name}")
        user = unit.last("Service", "User")
        account = self.facts["users"].get(user or "root")
        require(account, f"{name} on {self.name} runs as {user}, who doesn't exist")
        instance = name.partition("@")[2].removesuffix(".service")
        credentials = f"/run/credentials/{name}"
        specifiers = {"i": instance, "I": unescaped(instance), "n": name, "N": name.removesuffix(".service")}
        specifiers |= {"d": credentials, "h": "/root", "u": "root", "t": "/run", "S": "/var/lib"}
        specifiers |= {"H": self.name, "l": self.name, "p": name.partition("@")[0], "E": "/etc"}

        def expanded(text):
            return re.sub(r"<%(\w)>", lambda s: specifiers.get(s[1], s[0]), text)

        def setting(text):
            return expanded(re.sub(r"%([%\w])", lambda s: "%" if s[1] == "%" else f"<{s[0]}>", text))

        def content(path):
            ran = self.candidate.run(["cat", self.moved(path.lstrip("-"))])
            return (ran.stdout if path.startswith("-") else ran.ok()).replace(str(self.root), "")

        env = {"USER": user or "root"}
        if truthy(unit.last("Service", "SetLoginEnvironment") or ("yes" if user else "no")):
            env |= {"HOME": account["home"], "LOGNAME": env["USER"], "SHELL": account["shell"]}
        setup = ""
        for key, parent, variable in (
            ("StateDirectory", "/var/lib", "STATE_DIRECTORY"),
            ("RuntimeDirectory", "/run", "RUNTIME_DIRECTORY"),
        ):
            for line in unit.all("Service", key):
                for folder in command_words(line):
                    env[variable] = f"{parent}/{expanded(folder)}"
                    setup += shlex.join(["mkdir", "-p", f"{self.root}{env[variable]}"]) + "\n"
        for line in unit.all("Service", "LoadCredential"):
            key, _, source = setting(line).partition(":")
            env["CREDENTIALS_DIRECTORY"] = credentials
            target = shlex.quote(f"{self.root}{credentials}")
            setup += (
                f"mkdir -p {target}; echo {shlex.quote('secret:' + source)} > {target}/{shlex.quote(key)}\n"
            )
        env |= {key: expanded(value) for key, value in unit.environment().items()}
        for path in unit.all("Service", "EnvironmentFile"):
            for key, quoted, rest in ASSIGNMENT.findall(content(setting(path))):
                env[key] = "".join(
                    single + re.sub(r'\\(["\\`$])', r"\1", double)
                    for single, double in re.findall(QUOTED, quoted)
                ) + re.sub(r"\\(.)", r"\1", rest.strip())
        for key in unit.words("Service", "UnsetEnvironment"):
            env.pop(key, None)

        stdin = (
            "".join(
                setting(line.encode("latin-1", "backslashreplace").decode("unicode_escape")) + "\n"
                for line in unit.all("Service", "StandardInputText")
            )
            + base64.b64decode("".join(unit.all("Service", "StandardInputData"))).decode()
        )
        source = unit.last("Service", "StandardInput") or "data"
        stdin = content(setting(source[5:])) if source.startswith("file:") else stdin * (source == "data")
        folder = setting(unit.last("Service", "WorkingDirectory") or "/").lstrip("-")
        folder = account["home"] if folder == "~" else folder

        starts = unit.all("Service", "ExecStart")
        oneshot = unit.last("Service", "Type") == "oneshot"
        require(len(starts) == 1 or (starts and oneshot), f"{name} has {len(starts)} ExecStart lines")
        script = f"set -e\n{setup}cd {shlex.quote(self.moved(folder))}\n"
        variables = [self.moved(f"{key}={value}") for key, value in env.items()]
        for line in unit.all("Service", "ExecStartPre") + starts:
            flags = re.match(r"[-:+!]*", line)[0]
            line = line[len(flags) :]
            words = []
            line = line.replace("$", "$$") if ":" in flags else re.sub(r"(?<= )\$(?=\w+( |$))", "\2", line)
            for word in command_words(line):
                if re.fullmatch("\2\\w+", word):
                    words += shlex.split(self.moved(env.get(word[1:], "")))
                    continue
                word = word.replace("\2", "$")
                words.append(self.moved(re.sub(r"<\$(\w+)>", lambda v: env.get(v[1], ""), expanded(word))))
            script += shlex.join(["env", "-i", *variables, *words]) + (" || true\n" if "-" in flags else "\n")
        return script, self.moved(stdin)

    def calls(self, script, stdin=""):
        """How a script ended, and what each fake program saw."""
        wrapper = """rm -rf "$0/calls" "$0/run/credentials"; mkdir "$0/calls"; bash -c "$1" >/dev/null; code=$?
        for f in "$0"/calls/*; do [ -e "$f" ] && cat "$f" && printf '\\1'; done; exit $code"""
        ran = self.candidate.run(["bash", "-c", wrapper, self.root, script], stdin=stdin)
        calls = []
        for record in ran.stdout.split("\1")[:-1]:
            call = {"argv": [], "env": {}, "secret": {}}
            for item in record.replace(str(self.root), "").split("\0")[:-1]:
                kind, _, value = item.partition(" ")
                if kind == "argv":
                    call[kind].append(value)
                elif kind in ("env", "secret"):
                    call[kind].update([value.split("=", 1)])
                else:
                    call[kind] = value
            calls.append(call)
        return ran, sorted(calls, key=lambda call: call["argv"])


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
    def __init__(self, candidate, name):
        self.inventory, self.tools = candidate.baseline["today" if name in TODAY else "unseen"]
        super().__init__(candidate, name)
        equal(self.facts["failed"], [], f"the failed assertions of {name}")
        units = self.facts["units"]
        self.packaged = {
            path.split("systemd/system/")[-1]: text for path, text in self.facts["packaged"].items()
        }
        for unit in self.packaged.keys() & units.keys():
            units[unit]["dropIn"] = True
        entry = self.inventory["hosts"][name]
        self.workers = [Node(self, *worker) for worker in entry.get("workers", {}).items()]
        self.controllers = [Node(self, None, entry["controller"])] if "controller" in entry else []
        self.nodes = self.workers + self.controllers

    def fixtures(self):
        return {f"/var/lib/{home}/.profile": "" for home in ("jenkins", "jenkins-agent")}

    def fakes(self, package):
        return {"java": RECORDER.replace("ROOT", str(self.root))} if "java" in programs(package) else {}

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
        jar = node.argv.index("-jar")
        options, rest = node.argv[1:jar], node.argv[jar + 2 :]
        if not node.name:
            wanted = [f"-D{key}={value}" for key, value in node.entry.get("properties", {}).items()]
            equal(sorted(options), sorted(wanted), f"the Java options of {node.what}")
            require("--httpPort=8080" in rest, f"{node.what} isn't on its port")
            continue
        equal(options, ["-Xmx256m"], f"the Java options of {node.what}")
        require(node.argv[jar + 1].endswith("swarm-client-3.51.jar"), f"{node.what} doesn't run the client")
        require("-disableClientsUniqueId" in rest, f"{node.what} gets a suffix to its name")
        rest.remove("-disableClientsUniqueId")
        require(len(rest) % 2 == 0, f"the options of {node.what} don't pair up: {rest}")
        pairs = list(zip(rest[::2], rest[1::2], strict=True))
        labels = {label for key, value in pairs if key == "-labels" for label in value.split()}
        equal(
            labels,
            {label for item in node.ranked for label in item.get("labels", [])},
            f"labels of {node.what}",
        )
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
        folders = [folder.replace("%i", node.name) for folder in node.unit.words("Service", "StateDirectory")]
        require(f"jenkins-agent/{node.name}" in folders, f"{node.what} can't write to its workspace")
        for key in ("Wants", "After"):
            require(
                "network-online.target" in node.unit.words("Unit", key),
                f"{node.what} doesn't wait for the network",
            )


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
