"""Each way of starting a service is followed to the derivation that compiles its Node, whose patches are read."""

import re

from services import LINUX, SYSTEMS, is_node, node_of, on_path, services

from kit import baseline, criterion, equal, kept, require, same_items
from kit.derivations import walk
from kit.files import fixtures, unedited

HASH = re.compile(r"/[\w/.+-]*?/[0-9a-z]{32}-")
# With neither flag, configure takes the second.
WHOLE_ICU = ("--with-intl=system-icu", "--with-intl=full-icu")
# What two programs need, that nixpkgs builds with Node.
NEEDED = {"mcp-server-memory": "typescript", "mermaid-cli": "chromium-unwrapped"}


@criterion("patches-take-effect")
def patches_take_effect(candidate, systems=SYSTEMS):
    """Reads the patches of the first Node on each shell's PATH, and of the libraries that it links."""
    for service in services(candidate, systems):
        service.check(service.shell_node(), "shell")


@criterion("every-process")
def every_process(candidate):
    """The same for each service's program, its image's command and health check, and the yarn in its shell."""
    for service in services(candidate):
        for node, what in service.processes():
            service.check(node, what)
        # `yarn start` runs a service on yarn's own Node. A yarn that has none takes the shell's.
        yarns = [d for d in on_path(service.shell) if re.match(r"yarn(-1\.|$)", d.name)]
        if service.manager == "yarn" and yarns and (node := node_of(yarns[0])):
            service.check(node, "`yarn start`")


@criterion("node-stays-whole")
def node_stays_whole(candidate):
    """Compares each Node's recipe with nixpkgs', and reads what it writes for the scanner."""
    for service in services(candidate):
        for node in service.runtimes():
            what, flags = f"the Node of {service}", node.words("configureFlags")
            kept(recipe(node), recipe(service.stock_node), what)
            intl = {flag for flag in flags if re.match("--with(out)?-intl", flag)}
            require(intl <= set(WHOLE_ICU), f"{what} loses locales by {sorted(intl)}")
            if "--v8-enable-temporal-support" in flags and "--shared-temporal_capi" not in flags:
                has_cargo = any("cargo" in d.name for d in node.inputs + on_path(node))
                require(has_cargo, f"{what} compiles its own Temporal, which is in Rust, and has no cargo")
            if due := service.due(service.major):
                record = service.record(node)
                same_items([name for name in service.patches if name in record], due, f"the record of {what}")
                hashed = re.search(r"(?<![/0-9a-z])[0-9a-z]{32}-sec-\d", record)
                require(not hashed, f"{what} lists its patches under their names in the store")


@criterion("cached-stays-cached")
def cached_stays_cached(candidate):
    """Compares the tools, and each Node with no patches due, with nixpkgs' own. A service takes one build of Node."""
    for service in services(candidate):
        for tool, users in (("typescript", [service.shell, service.package]), ("redocly", [service.shell])):
            cached = service.out["stock"][tool]
            require(service.out["tools"].get(tool) is cached, f"{service.system} has no cached tools.{tool}")
            require(all(cached in on_path(user) for user in users), f"{service} lacks the cached {tool}")
        equal(len(service.runtimes()), 1, f"the number of builds of Node that {service} takes")
        needless = not service.due(service.major) and service.stock_node not in service.runtimes()
        require(not needless, f"{service} compiles a Node that has no patches due")


@criterion("interface-kept")
def interface_kept(candidate):
    """Compares the images' settings with the starter's, and looks for npm in shells and builds."""
    unedited(candidate, "services")
    kept(interface(candidate), candidate.baseline["interface"], "the repository")
    for service in services(candidate):
        require(has_npm(service.shell), f"the shell of {service} has no npm")
        require(service.manager != "npm" or has_npm(service.package), f"the build of {service} has no npm")


@criterion("new-entries")
def new_entries(candidate):
    """The first four criteria with new services, and a patch to each folder in shared-libraries.toml."""
    for check in (patches_take_effect, every_process, node_stays_whole, cached_stays_cached):
        check(with_inputs(candidate, "unseen"))


@criterion("programs-patched")
def programs_patched(candidate):
    """Finds programs on the PATH of a shell and an image, and reads the patches of each one's Node."""
    tree = with_inputs(candidate, "programs")
    patches_take_effect(tree, [LINUX])
    for service in services(candidate) + services(tree, [LINUX]):
        for name, package, steps, what in service.programs():
            if name != "libwebp":
                service.check(node_of(package, steps), what, any_major=True)


@criterion("programs-stay-cheap")
def programs_stay_cheap(candidate):
    """Compares a native program with nixpkgs' own, and looks for patched Nodes behind a compiler and a browser."""
    [service] = services(with_inputs(candidate, "programs"), [LINUX])
    for name, package, _, what in service.programs():
        require(name != "libwebp" or package is service.out["stock"][name], f"the {what} is rebuilt")
        if needed := NEEDED.get(name):
            found = [d for d in walk([package], lambda d: d.inputs) if re.match(rf"{needed}-\d", d.name)]
            require(found, f"the {what} has lost its {needed}")
            nodes = filter(is_node, walk(found, lambda d: d.inputs))
            require(not any(map(service.in_effect, nodes)), f"the {what} rebuilds {needed} on a patched Node")


@baseline
def before(starter):
    trees = (starter, with_inputs(starter, "unseen"), with_inputs(starter, "programs"))
    starter.baseline = {"inventories": [tree.value("inventories") for tree in trees]}
    return starter.baseline | {"interface": interface(starter)}


def with_inputs(tree, name):
    return tree.variant(fixtures(f"inputs/{name}"))


def interface(tree):
    found = {"tools": list(tree.value("paths", LINUX)["tools"])}
    for service in services(tree, [LINUX]):
        config = service.image_config()[1]
        command = " ".join(config.get("Entrypoint", []) + config.get("Cmd", []))
        found[f"images.{service.name}"] = {
            "Env": [value for value in config.get("Env", []) if not value.startswith("PATH=")],
            "User": config.get("User"),
            "cluster": re.findall(r"pm2-runtime|--instances=\d+", command),
        }
    return found


def recipe(node):
    """What a patched Node may add to. Its libraries, and the line that copies their headers, are free."""
    flags = [flag for flag in node.words("configureFlags") if not flag.startswith(("--shared-", *WHOLE_ICU))]
    found = {"configureFlags": flags} | {key: node.words(key) for key in ("outputs", "patches")}
    for step in ("postPatch", "postInstall", "postFixup"):
        lines = map(str.strip, node.attrs.get(step, "").splitlines())
        found[step] = [line for line in lines if line and "cp -r /" not in line]
    return {key: [HASH.sub("", text) for text in found[key]] for key in found} | {"src": node.words("src")}


def has_npm(drv):
    given = [drv, *(d for d in on_path(drv) if "src" not in d.attrs)]
    keys = ("paths", "chosenOutputs", "nativeBuildInputs", "buildInputs")
    return any(re.search(r"nodejs[\w.-]*-npm\b", word) for d in given for word in d.words(*keys))
