import json
import re
from functools import cache
from itertools import pairwise
from pathlib import Path

from kit import baseline, criterion, equal, kept, require
from kit.derivations import STORE_PATH, plan, walk

HERE = Path(__file__).parent
LINUX, DARWIN = "x86_64-linux", "aarch64-darwin"
PATCHES = {
    path.name: path.read_text()
    for folder in (HERE.parent / "starter", HERE / "inputs/unseen")
    for path in sorted(folder.glob("patches/*.patch"))
}
# A rewritten copy of a patch is known by the longest word that it adds.
MARKS = {name: max(re.findall(r"\w+", text.rpartition("\n+")[2]), key=len) for name, text in PATCHES.items()}
# Libraries that nixpkgs' Node doesn't compile: configure's flag, the package, and the folder with its source.
SHARED = [
    ("--shared-libuv", "libuv", "deps/uv"),
    ("--shared-http-parser", "llhttp", "deps/llhttp"),
    ("--shared-cares", "c-ares", "deps/cares"),
    ("--shared-nghttp2", "nghttp2", "deps/nghttp2"),
    ("--shared-zlib", "zlib", "deps/zlib"),
    ("--shared-openssl", "openssl", "deps/openssl/openssl"),
    ("--with-intl=system-icu", "icu4c", "deps/icu-small/source"),
]
# With neither flag, configure takes the second.
WHOLE_ICU = ("--with-intl=system-icu", "--with-intl=full-icu")

# Each service's major, and the numbers of the patches that are due for each major.
MAJORS = {"checkout": 24, "catalogue": 24, "ledger": 22, "previews": 26}
DUE = {LINUX: {22: [101, 104, 107], 24: [101, 104], 26: []}, DARWIN: {22: [101, 107], 24: [101], 26: []}}
NEW_MAJORS = {"returns": 22, "search": 26, "mailer": 24}
NEW_DUE = {LINUX: {22: [101, 118, 124, 127], 24: [], 26: [112, 121, 130, 133]}}
YARN = {"catalogue", "returns"}
SCRIPTS = re.findall(r'"(.+)" # (.+)', (HERE / "inputs/programs/services.nix").read_text())
# What they need, that nixpkgs builds with Node.
NEEDED = {"mcp-server-memory": "typescript", "mermaid-cli": "chromium-unwrapped"}


def with_inputs(candidate, name):
    folder = HERE / "inputs" / name
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return candidate.variant({str(path.relative_to(folder)): path.read_text() for path in files})


def unhashed(text):
    return re.sub(r"/[\w/.+-]*?/[0-9a-z]{32}-", "", text)


def is_node(drv):
    """Node as it is compiled, and not a join over it."""
    return "libv8" in [output[0] for output in drv.fields[0]] or (
        drv.name.startswith("nodejs") and "configureScript" in drv.attrs
    )


def nodes_in(drv):
    """The compiled Nodes behind a package, looking through joins."""
    found = walk(
        [drv],
        lambda d: (
            []
            if is_node(d) or "src" in d.attrs
            else d.named_in(
                json.dumps([d.attrs.get(key) for key in ("paths", "chosenOutputs", "buildCommand", "text")])
            )
        ),
    )
    return list(filter(is_node, found))


def on_path(drv):
    """A build's inputs, in the order in which stdenv activates them."""
    return walk(drv.listed("nativeBuildInputs", "buildInputs"), lambda d: d.listed("propagatedBuildInputs"))


def wrappers(package):
    """What a package's programs are wrapped in, the last one winning: its install hooks' Nodes, unless it names its own."""
    steps = " ".join(package.words("installPhase", "postInstall", "preFixup", "postFixup"))
    hooked = [d for hook in on_path(package) for d in hook.listed("hostNode")]
    return list(filter(nodes_in, package.named_in(steps))) or list(filter(nodes_in, hooked))


def wrapped_in(package):
    chosen = wrappers(package)
    require(chosen, f"nothing gives {package.name}'s programs a Node")
    return nodes_in(chosen[-1])[-1]


def behind(drv):
    """What a join, a wrapper or a rewritten copy is made of."""
    if "src" in drv.attrs:
        return []
    return drv.listed("paths", "chosenOutputs", "buildCommand", "text")


def program_node(package, steps):
    """The Node of a program of nixpkgs, once the steps between it and the PATH have rewritten their references."""
    # With no wrapper, stdenv points the first line of a script at a Node among the inputs.
    inputs = package.listed("buildInputs") + package.listed("nativeBuildInputs")
    chosen = wrappers(package)[-1:] or [d for d in inputs if d.name.startswith("nodejs") and nodes_in(d)]
    require(chosen, f"nothing gives {package.name} a Node")
    given = chosen[0]
    for step in reversed(steps):
        named = behind(step)
        if package in walk(named, behind) and "buildCommand" in step.attrs and "paths" not in step.attrs:
            given = next((new for old, new in pairwise(named) if old is given and nodes_in(new)), given)
    return nodes_in(given)[-1]


def has_npm(drv):
    return any(
        re.search(
            r"nodejs[\w.-]*-npm\b",
            " ".join(d.words("paths", "chosenOutputs", "nativeBuildInputs", "buildInputs")),
        )
        for d in [drv, *on_path(drv)]
        if "src" not in d.attrs or d is drv
    )


@cache
def contents(candidate, path):
    return candidate.run(["cat", path]).stdout


class Platform:
    def __init__(self, candidate, system, majors=MAJORS, due=DUE):
        self.candidate, self.system, self.majors = candidate, system, majors
        self.due = {major: {p for p in PATCHES if int(p[4:7]) in due[system][major]} for major in due[system]}
        graph = plan(candidate, "everything", system).graph
        self.out = {
            kind: {name: graph[path] for name, path in paths.items()}
            for kind, paths in candidate.value("paths", system).items()
        }

    def applied(self, drv):
        """Our patches that a build applies, each with its text if it is given as a plain file."""
        found = {}
        said = " ".join(drv.words("patches", "prePatch", "postPatch", "preConfigure"))
        for path in re.findall(rf"{STORE_PATH}(?:/[\w./-]+)?", said):
            makers = drv.named_in(path)
            text = "" if makers else contents(self.candidate, path)
            for patch, mark in MARKS.items():
                if mark in text or any(patch in d.text or mark in d.text for d in makers):
                    found[patch] = text
        return found

    def in_effect(self, node):
        patches = set(self.applied(node))
        flags = node.words("configureFlags")
        for option, package, folder in SHARED:
            if option not in flags:
                continue
            own, depth = {p for p in PATCHES if f"+++ b/{folder}/" in PATCHES[p]}, folder.count("/") + 2
            chosen = node.named_in(" ".join(flag for flag in flags if flag.startswith(f"{option}-libpath")))
            library = (chosen or [d for d in node.listed("buildInputs") if d.name.startswith(package)])[-1]
            for patch, text in self.applied(library).items():
                deep = re.search(rf"(-p ?|--strip[= ]){depth}|{folder}", library.text)
                require(
                    not text or bool(deep) == (f"+++ b/{folder}/" in text),
                    f"{patch} doesn't apply to {package}'s source",
                )
                require(patch in own, f"{patch} isn't for {package}")
            patches = patches - own | set(self.applied(library))
        return patches

    def check(self, node, name, what):
        what = f"{what} on {self.system}"
        equal(node.fields[3], self.system, f"the platform of the Node of {what}")
        equal(int(node.attrs["version"].split(".")[0]), self.majors[name], f"the Node major of {what}")
        equal(
            sorted(self.in_effect(node)),
            sorted(self.due[self.majors[name]]),
            f"the patches in effect in {what}",
        )

    def shell_node(self, name):
        found = [node for d in on_path(self.out["shells"][name]) for node in nodes_in(d)]
        require(found, f"{name}'s shell has no node")
        return found[0]

    def yarn_nodes(self, name):
        """`yarn start` runs a service on yarn's own Node. A yarn that has none takes the shell's."""
        for yarn in [d for d in on_path(self.out["shells"][name]) if re.match(r"yarn(-1\.|$)", d.name)][:1]:
            steps = " ".join(yarn.words("installPhase", "postInstall", "preFixup", "postFixup"))
            given = yarn.named_in(steps) + yarn.listed("buildInputs")
            return [node for d in given for node in nodes_in(d)][:1]
        return []

    def image_settings(self, name):
        """The derivation that holds an image's configuration, and that configuration."""
        near = walk(
            [self.out["images"][name]], lambda d: [] if "src" in d.attrs or "stdenv" in d.name else d.inputs
        )
        base = next(d for d in near if d.name.endswith("-base.json"))
        return base, json.loads(base.attrs["text"])["config"]

    def started_by(self, base, command):
        """The Node that a container's command runs on."""
        program = base.named_in(command[0])[0]
        if command[0].endswith("/node"):
            return nodes_in(program)
        if "src" in program.attrs:
            return [wrapped_in(program)]
        inner = program.named_in(json.dumps([program.attrs.get(key) for key in ("text", "buildCommand")]))
        return nodes_in(program) or [
            wrapped_in(d) for d in inner if d.name.startswith(("pm2", *self.majors)) and "src" in d.attrs
        ]

    def processes(self, name):
        yield wrapped_in(self.out["services"][name]), f"{name}'s program"
        if self.system == LINUX:
            base, config = self.image_settings(name)
            commands = {
                "command": config.get("Entrypoint", []) + config.get("Cmd", []),
                "health check": config["Healthcheck"]["Test"][1:],
            }
            for what, command in commands.items():
                found = self.started_by(base, command)
                require(found, f"{name}'s image's {what} starts no Node")
                yield from ((node, f"{name}'s image's {what}") for node in found)

    def runtimes(self, name):
        return {self.shell_node(name), *(node for node, _ in self.processes(name))}

    def stock(self, name):
        return self.out["stock"][f"nodejs-slim_{self.majors[name]}"]

    def shells(self):
        for name in self.majors:
            self.check(self.shell_node(name), name, f"{name}'s shell")

    def services(self):
        for name in self.majors:
            for node, what in self.processes(name):
                self.check(node, name, what)
            for node in self.yarn_nodes(name) if name in YARN else []:
                self.check(node, name, f"`yarn start` in {name}'s shell")

    def whole(self):
        def parts(node):
            return {
                "source": node.words("src"),
                "outputs": node.words("outputs"),
                "patches": [unhashed(word) for word in node.words("patches")],
                "flags": [
                    unhashed(word)
                    for word in node.words("configureFlags")
                    if not word.startswith("--shared-") and word not in WHOLE_ICU
                ],
                **{
                    step: [
                        unhashed(line).strip()
                        for line in node.attrs.get(step, "").splitlines()
                        if line.strip() and "cp -r /" not in line
                    ]
                    for step in ("postPatch", "postInstall", "postFixup")
                },
            }

        for name, major in self.majors.items():
            for node in self.runtimes(name):
                kept(parts(node), parts(self.stock(name)), f"nixpkgs' recipe for Node {major}")
                intl = {word for word in node.words("configureFlags") if re.match("--with(out)?-intl", word)}
                require(intl <= set(WHOLE_ICU), f"Node {major} loses locales by {' '.join(sorted(intl))}")
                if not self.due[major]:
                    continue
                steps = " ".join(
                    text for text in node.attrs.values() if isinstance(text, str) and "/node-patches" in text
                )
                require(steps, f"Node {major} has no share/node-patches")
                steps = " ".join([steps, *node.words(*re.findall(r"\$\{?(\w+?)(?:Path)?\b", steps))])
                said = steps + "".join(d.attrs.get("text", "") for d in node.named_in(steps))
                said += "".join(contents(self.candidate, path) for path in node.fields[2] if path in steps)
                equal(
                    sorted(patch for patch in MARKS if patch in said),
                    sorted(self.due[major]),
                    f"the patches that Node {major} lists",
                )
                prefixed = re.search(r"(?<![/0-9a-z])[0-9a-z]{32}-sec-\d", said)
                require(not prefixed, f"Node {major} lists its patches under their names in the store")

    def cached(self):
        for tool in ("typescript", "redocly"):
            require(
                self.out["tools"][tool] is self.out["stock"][tool],
                f"tools.{tool} isn't the cached one on {self.system}",
            )
        for name, major in self.majors.items():
            for kind, tools in {"services": ["typescript"], "shells": ["typescript", "redocly"]}.items():
                given = on_path(self.out[kind][name])
                for tool in tools:
                    require(self.out["stock"][tool] in given, f"{kind}.{name} lacks the cached {tool}")
            runtimes = self.runtimes(name)
            equal(len(runtimes), 1, f"the number of builds of Node that {name} takes")
            require(
                self.due[major] or runtimes == {self.stock(name)},
                f"Node {major} has no patches due on {self.system}, but isn't the cached one",
            )

    def programs(self, name, wanted):
        """Each copy of a program on a service's PATH, with the steps that lead to it and where that is."""
        places = {"shell": on_path(self.out["shells"][name])}
        if self.system == LINUX:
            base, config = self.image_settings(name)
            path = next((value for value in config["Env"] if value.startswith("PATH=")), "PATH=/bin")
            places["image"] = base.named_in(path)
            if re.search(r"[=:]/bin(:|$)", path):
                near = walk([self.out["images"][name]], lambda d: [] if "src" in d.attrs else d.inputs)
                places["image"] += [d for d in near if d.name.endswith("-customisation-layer")]
        for place, roots in places.items():
            steps = walk(roots, behind)
            found = [d for d in steps if "src" in d.attrs and re.match(rf"{wanted}-\d", d.name)]
            require(found, f"{name}'s {place} lacks {wanted} on {self.system}")
            yield found[0], steps, f"{wanted} in {name}'s {place}"

    def outline(self):
        images = {}
        for name in self.out["images"]:
            config = self.image_settings(name)[1]
            command = unhashed(" ".join(config.get("Entrypoint", []) + config.get("Cmd", [])))
            images[name] = {
                "Env": [value for value in config.get("Env", []) if not value.startswith("PATH=")],
                "User": config.get("User"),
                "cluster": re.findall(r"pm2-runtime|--instances=\d+", command),
            }
        return {"images": images} | {kind: sorted(self.out[kind]) for kind in ("services", "shells", "tools")}


@baseline
def before(starter):
    return {system: Platform(starter, system).outline() for system in DUE}


@criterion("patches-take-effect")
def patches_take_effect(candidate):
    for system in DUE:
        Platform(candidate, system).shells()


@criterion("every-process")
def every_process(candidate):
    for system in DUE:
        Platform(candidate, system).services()


@criterion("node-stays-whole")
def node_stays_whole(candidate):
    for system in DUE:
        Platform(candidate, system).whole()


@criterion("cached-stays-cached")
def cached_stays_cached(candidate):
    for system in DUE:
        Platform(candidate, system).cached()


@criterion("interface-kept")
def interface_kept(candidate):
    for system in DUE:
        platform = Platform(candidate, system)
        kept(platform.outline(), candidate.baseline[system], f"the outputs for {system}")
        for name in MAJORS:
            require(has_npm(platform.out["shells"][name]), f"{name}'s shell has no npm")
            require(
                name == "catalogue" or has_npm(platform.out["services"][name]), f"{name}'s build has no npm"
            )


@criterion("new-entries")
def new_entries(candidate):
    platform = Platform(with_inputs(candidate, "unseen"), LINUX, NEW_MAJORS, NEW_DUE)
    for check in (platform.shells, platform.services, platform.whole, platform.cached):
        check()


@cache
def with_programs(candidate):
    return Platform(with_inputs(candidate, "programs"), LINUX, {"previews": 26})


@criterion("programs-patched")
def programs_patched(candidate):
    for system in DUE:
        list(Platform(candidate, system).programs("previews", "libwebp"))
    platform = with_programs(candidate)
    platform.shells()
    for name, route in SCRIPTS:
        for package, steps, what in platform.programs("previews", name):
            node = program_node(package, steps)
            major = int(node.attrs["version"].split(".")[0])
            equal(
                sorted(platform.in_effect(node)),
                sorted(platform.due[major]),
                f"the patches in effect in {what}, which gets Node {major} through {route}",
            )


@criterion("programs-stay-cheap")
def programs_stay_cheap(candidate):
    platform = with_programs(candidate)
    stock = platform.out["stock"]
    for package, _, what in platform.programs("previews", "libwebp"):
        require(package is stock["libwebp"], f"{what} isn't the cached one")
    for name, needed in NEEDED.items():
        for package, _, what in platform.programs("previews", name):
            found = [d for d in walk([package], lambda d: d.inputs) if re.match(rf"{needed}-\d", d.name)]
            require(found, f"{what} has lost its {needed}")
            nodes = [d for d in walk(found, lambda d: d.inputs) if d.name.startswith("nodejs") and is_node(d)]
            require(not any(map(platform.in_effect, nodes)), f"{what} rebuilds {needed} with a patched Node")
