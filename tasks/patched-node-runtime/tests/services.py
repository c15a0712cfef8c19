"""A service's derivations on one platform: which Node each of its processes gets, and what is in effect in it."""

import json
import re
import tomllib
from functools import cache
from itertools import pairwise

from kit import equal, require, same_items
from kit.derivations import STORE_PATH, plan, walk
from kit.files import fixture

LINUX = "x86_64-linux"
SYSTEMS = (LINUX, "aarch64-darwin")
SHARED = tomllib.loads(fixture("shared-libraries.toml"))


def services(tree, systems=SYSTEMS):
    lists = tree.value("inventories")
    require(lists in tree.baseline["inventories"], "services.nix or patches/ has been changed")
    return [Service(tree, system, name, lists) for system in systems for name in lists["services"]]


class Service:
    def __init__(self, tree, system, name, lists):
        self.tree, self.system, self.name, self.patches = tree, system, name, lists["patches"]
        self.entry, graph = lists["services"][name], plan(tree, "everything", system).graph
        self.major, self.manager = self.entry["node"], self.entry["manager"]
        paths = tree.value("paths", system)
        self.out = {kind: {key: graph[path] for key, path in paths[kind].items()} for kind in paths}
        for kind in ("services", "shells", "images") if system == LINUX else ("services", "shells"):
            require(name in self.out[kind], f"there is no {kind}.{name} on {system}")
        self.package, self.shell = self.out["services"][name], self.out["shells"][name]
        self.stock_node = self.out["stock"][f"nodejs-slim_{self.major}"]

    def __str__(self):
        return f"{self.name} on {self.system}"

    def due(self, major):
        kernel = self.system.split("-")[1]
        return [name for name, p in self.patches.items() if major in p["majors"] and kernel in p["kernels"]]

    def check(self, node, what, any_major=False):
        what = f"for {self}, the Node of the {what}"
        require(node, f"{what} is missing")
        major = int(node.attrs["version"].split(".")[0])
        equal([major, node.system], [major if any_major else self.major, self.system], what)
        same_items(sorted(self.in_effect(node)), self.due(major), what)

    def applied(self, drv):
        """Our patches that a build applies, each with its text if it is given as a plain file."""
        found, steps = {}, " ".join(drv.words("patches", "prePatch", "postPatch", "preConfigure"))
        for path in re.findall(rf"{STORE_PATH}(?:/[\w./-]+)?", steps):
            makers = drv.named_in(path)
            text = "" if makers else contents(self.tree, path)
            for name, patch in self.patches.items():
                # A rewritten copy of a patch is known by the longest word that it adds.
                mark = max(re.findall(r"\w+", patch["text"].rpartition("\n+")[2]), key=len)
                if mark in text or any(name in d.text or mark in d.text for d in makers):
                    found[name] = text
        return found

    def in_effect(self, node):
        """A patch to a folder that isn't compiled counts only if the library that is linked has it."""
        found, flags = set(self.applied(node)), node.words("configureFlags")
        for folder, (flag, package) in SHARED.items():
            if flag in flags:
                chosen = node.named_in(" ".join(f for f in flags if f.startswith(f"{flag}-libpath")))
                library = [*(d for d in node.listed("buildInputs") if package in d.name), *chosen][-1]
                own = {name for name, patch in self.patches.items() if f"+++ b/{folder}/" in patch["text"]}
                deep = bool(re.search(rf"(-p ?|--strip[= ]){folder.count('/') + 2}|{folder}", library.text))
                for name, text in (applied := self.applied(library)).items():
                    fits = name in own and (not text or deep == (f"+++ b/{folder}/" in text))
                    require(fits, f"for {self}, {name} doesn't apply to {package}'s source")
                found = found - own | set(applied)
        return found

    def record(self, node):
        """The steps that write share/node-patches, with the variables and files that they name."""
        steps = " ".join(v for v in node.attrs.values() if isinstance(v, str) and "/node-patches" in v)
        steps = " ".join([steps, *node.words(*re.findall(r"\$\{?(\w+?)(?:Path)?\b", steps))])
        files = [contents(self.tree, path) for path in node.fields[2] if path in steps]
        return " ".join([steps, *files, *(d.attrs.get("text", "") for d in node.named_in(steps))])

    def image_part(self, suffix):
        image = self.out["images"][self.name]
        near = walk([image], lambda d: [] if "src" in d.attrs or "stdenv" in d.name else d.inputs)
        return [d for d in near if d.name.endswith(suffix)]

    def image_config(self):
        base = self.image_part("-base.json")[0]
        return base, json.loads(base.attrs["text"])["config"]

    def shell_node(self):
        return next((node for d in on_path(self.shell) for node in nodes_in(d)), None)

    def processes(self):
        """The Node of each process that is deployed, and what that is."""
        yield node_of(self.package), "program"
        if self.system == LINUX:
            base, config = self.image_config()
            command = config.get("Entrypoint", []) + config.get("Cmd", [])
            for what, first in (("command", command[0]), ("health check", config["Healthcheck"]["Test"][1])):
                started = walk(base.named_in(first)[:1], behind)
                nodes = [*filter(is_node, started)] or [node_of(d) for d in started if "src" in d.attrs]
                yield from ((node, f"image's {what}") for node in [*filter(None, nodes)] or [None])

    def runtimes(self):
        nodes = {self.shell_node(), *(node for node, _ in self.processes())}
        require(None not in nodes, f"a process or the shell of {self} has no Node")
        return nodes

    def programs(self):
        """Each program on the PATH of the shell and of the image, with the steps that lead to it."""
        places = {"shell": on_path(self.shell)}
        if self.system == LINUX:
            base, config = self.image_config()
            path = next((value for value in config["Env"] if value.startswith("PATH=")), "PATH=/bin")
            root = self.image_part("-customisation-layer") if re.search(r"[=:]/bin(:|$)", path) else []
            places["image"] = base.named_in(path) + root
        for place, roots in places.items():
            steps = walk(roots, behind)
            for name in self.entry.get("programs", []):
                found = [d for d in steps if "src" in d.attrs and re.match(rf"{name}-\d", d.name)]
                require(found, f"the {place} of {self} lacks {name}")
                yield name, found[0], steps, f"{place}'s {name}"


@cache
def contents(tree, path):
    return tree.run(["cat", path]).stdout


def is_node(drv):
    """Node as it is compiled, and not a join over it: only that has the output libv8."""
    return '("libv8",' in drv.text


def behind(drv):
    """What a join, a script or a rewritten copy is made of."""
    return [] if "src" in drv.attrs else drv.listed("paths", "chosenOutputs", "buildCommand", "text")


def nodes_in(drv):
    return list(filter(is_node, walk([drv], behind)))


def on_path(drv):
    """A build's inputs, in the order in which stdenv activates them."""
    return walk(drv.listed("nativeBuildInputs", "buildInputs"), lambda d: d.listed("propagatedBuildInputs"))


def node_of(package, steps=()):
    """The Node that a package's programs start, once the steps that lead to it have rewritten their references."""
    # The last wrapper wins, and a package's own come after its install hooks'.
    wrappers = [d for hook in on_path(package) for d in hook.listed("hostNode")]
    wrappers += package.listed("installPhase", "postInstall", "preFixup", "postFixup")
    # With no wrapper, stdenv points the first line of a script at a Node among the inputs.
    inputs = [d for d in package.listed("buildInputs", "nativeBuildInputs") if d.name.startswith("nodejs")]
    given = next(filter(nodes_in, wrappers[::-1] + inputs), None)
    for step in reversed(steps):
        named = behind(step)
        if package in walk(named, behind) and "buildCommand" in step.attrs and "paths" not in step.attrs:
            given = next((new for old, new in pairwise(named) if old is given and nodes_in(new)), given)
    return given and nodes_in(given)[-1]
