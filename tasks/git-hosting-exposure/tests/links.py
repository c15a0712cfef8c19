"""The symbolic links that a host has after a boot, and after each `switch` that follows."""

import re
from functools import cache
from shlex import quote

from kit.derivations import STORE_PATH, read
from kit.systemd import Unit, truthy

STARTING = ("ExecStartPre", "ExecStart", "ExecStartPost")
WRITABLE = r"(?<![\w/.])/(?=(run|var)/)"


def run(candidate, root, script):
    """Run a script with /run and /var under `root`, and give the links that are there afterwards."""
    script = re.sub(WRITABLE, f"{root}/", re.sub(r"/nix/store/[^/\s]+/bin/(?=\w+\s)", "", script))
    listing = f"find {root} -type l -printf '/%P\\t%l\\n' >&3"
    found = candidate.run(["bash", "-ec", f"exec 3>&1 >&2\n(\n:\n{script}\n)\n{listing}"]).ok()
    return dict(line.replace(str(root), "").split("\t") for line in found.splitlines())


@cache
def built_links(candidate, out, command):
    root = candidate.folder()
    found = run(candidate, root, f"out={root}/out\n{command}")
    return {out + link.removeprefix("/out"): target for link, target in found.items()}


def stored(candidate, context):
    """The texts and the links in the store that these derivations, and the texts' own inputs, would write."""
    texts, links, seen = {}, {}, set()
    while paths := sorted({path for path in context if path.endswith(".drv")} - seen):
        seen.update(paths)
        context = []
        for drv in read(candidate, paths):
            out, command = drv.fields[0][0][1], drv.attrs.get("buildCommand", "")
            if isinstance(drv.attrs.get("text"), str):
                texts[out] = drv.attrs["text"]
                context += [path for path, _ in drv.fields[1]]
            elif "/srv/git" in command and re.search(r"\bln ", command):
                links |= built_links(candidate, out, command)
    return texts, links


def action(old, new):
    """What a `switch` does to a running service, given the two texts of its unit."""
    if new is None:
        return "stop"
    if old == new:
        return None
    unit = Unit(new)
    harmless = r"(?m)^(X-Reload-Triggers|ExecReload|Description|Documentation)=.*\n"
    if re.sub(harmless, "", old) == re.sub(harmless, "", new):
        triggers = [Unit(text).all("Unit", "X-Reload-Triggers") for text in (old, new)]
        return "reload" if triggers[0] != triggers[1] else None
    if truthy(unit.last("Service", "X-ReloadIfChanged")):
        return "reload"
    return "restart" if truthy(unit.last("Service", "X-RestartIfChanged") or "true") else None


def outlives_restart(unit):
    """Whether fcgiwrap's workers do. With one process, the main one does the work."""
    mode = unit.last("Service", "KillMode")
    return mode == "none" or (
        mode == "process" and not re.search(r"-c ?1\b", unit.last("Service", "ExecStart"))
    )


class Disk:
    def __init__(self, candidate):
        self.candidate, self.root, self.services = candidate, candidate.folder(), {}
        self.texts, self.store, self.links = {}, {}, {}
        self.interrupted = set()
        """The services whose work the last activation has ended."""

    def activate(self, facts):
        old, self.services = self.services, facts["services"]
        texts, links = stored(self.candidate, facts["context"])
        self.texts, self.store = self.texts | texts, self.store | links
        units = {name: Unit(text) for name, text in self.services.items()}
        actions = dict.fromkeys(units, "start") | {
            name: action(old[name], self.services.get(name)) for name in old
        }
        for name in old.keys() & units.keys():
            needed = [
                word for key in ("Requires", "BindsTo", "PartOf") for word in units[name].words("Unit", key)
            ]
            if any(actions.get(word.removesuffix(".service")) == "restart" for word in needed):
                actions[name] = "restart"
        self.interrupted = {
            name
            for name, what in actions.items()
            if what == "stop" or (what == "restart" and not outlives_restart(units[name]))
        }
        steps = [*filter(self.makes_links, facts["activation"]), *self.tmpfiles(facts["tmpfiles"])]
        for name, unit in units.items():
            script = self.script(unit, ("ExecReload",) if actions[name] == "reload" else STARTING)
            runs = actions[name] or (
                unit.last("Service", "Type") == "oneshot"
                and not truthy(unit.last("Service", "RemainAfterExit"))
            )
            if runs and (name in facts["sockets"] or self.makes_links(script)):
                steps.append(self.directories(unit, actions[name]) + script)
        made = run(self.candidate, self.root, "\n".join(f"(\n:\n{step}\n)" for step in steps))
        self.links = self.store | facts["etc"] | made

    def makes_links(self, script):
        ours = "/srv/git" in script or any(link.rpartition("/")[0] in script for link in self.store)
        return ours and re.search(r"\bln ", script)

    def tmpfiles(self, rules):
        """Removal comes first. A link whose rule has gone stays."""
        rules = [words for rule in rules if len(words := rule.split()) > 1 and re.match(WRITABLE, words[1])]
        for kind, path, *_ in rules:
            if kind in ("R", "D"):
                yield f"rm -rf {path}"
        for kind, path, *rest in rules:
            if kind in ("d", "D"):
                yield f"mkdir -p {path}"
            elif kind in ("L", "L+") and rest:
                clear = f"rm -rf {path}" if kind == "L+" else ":"
                yield f"mkdir -p {path.rpartition('/')[0]}; {clear}; [ -L {path} ] || ln -sT {rest[-1]} {path}"

    def directories(self, unit, what):
        lines = []
        for key, base in (("Runtime", "/run"), ("State", "/var/lib")):
            for name in unit.words("Service", f"{key}Directory"):
                kept = unit.last("Service", "RuntimeDirectoryPreserve") not in (None, "no", "false")
                if key == "Runtime" and what == "restart" and not kept:
                    lines.append(f"rm -rf {base}/{name}\n")
                lines.append(f"mkdir -p {base}/{name}; export {key.upper()}_DIRECTORY={base}/{name}\n")
        return "".join(lines)

    def script(self, unit, keys):
        lines = [
            f"export {name}={quote(value)}" for name, value in unit.environment().items() if name != "PATH"
        ]
        for line in (line for key in keys for line in unit.all("Service", key)):
            command = line.lstrip("-+!")
            if (path := re.match(STORE_PATH, command)) and path[0] in self.texts:
                command = f"set -- {command.partition(' ')[2]}\n{self.texts[path[0]]}"
            elif not re.match(r"(\S*/)?(ln|mkdir|rm) ", command):
                continue
            lines.append(f"(\n{command}\n){' || :' if line.startswith('-') else ''}")
        return "\n".join(lines)
