"""Each board's image is read as a graph of derivations: what its builds run, what they link and what it ships."""

import json
import re

from kit import baseline, criterion, equal, kept, require
from kit.derivations import STORE_PATH, plan, walk
from kit.files import fixtures, unedited

RACK, CLOUD = "x86_64-linux", "aarch64-linux"
TODAY = ("wren", "heron")
ABIS = {"wren": "word32-little", "heron": "word64-little", "stork": "word64-big"}
SHIPPED = ("busybox", "meterd", "python3", "pyserial", "speedtest-cli")
SQUASHFS = "squashfs(-tools)?"
TOOLS = f"(regmapc|pystache|dtc|{SQUASHFS}|fwpack|signify)"
OBJCOPY = rf"({STORE_PATH})/bin/([\w.-]*objcopy)"
NATIVE = ("depsBuildBuild", "nativeBuildInputs", "depsBuildTarget", "propagatedNativeBuildInputs")
LINKED = ("buildInputs", "propagatedBuildInputs")
REFERS = ("text", "chosenOutputs", "paths", "pkgs")


@criterion("tools-run-on-builder")
def tools_run_on_builder(candidate, boards=TODAY):
    """Finds each program that meterd's Makefile and the image's script run, and asks whose it is."""
    for build in builds(candidate, boards):
        for name in ("pystache", "python3"):
            build.tool(build.meterd, name)
        for name in ("dtc", SQUASHFS):
            build.tool(build.image, name)
        build.tool(build.tool(build.image, "fwpack"), "signify")
        found = named(linked(build.tool(build.meterd, "regmapc")), "libframe")
        require(found and not any(map(build.for_board, found)), "regmapc lacks the builder's libframe")
        for drv in named(build.image.graph.values(), TOOLS):
            require(not build.for_board(drv), f"{drv.name} is compiled for {build.board}")
        finders = [d for d in runs(build.meterd) if d.name.startswith(f"{build.triple}-pkg")]
        require(finders, f"meterd's build has no pkg-config for {build.board}")


@criterion("needed-on-both")
def needed_on_both(candidate, boards=TODAY):
    """Looks for the builder's protobuf-c, compiler and zlib in meterd's build, and for the board's libraries."""
    for build in builds(candidate, boards):
        build.tool(build.meterd, "protobuf-c")
        tools = runs(build.meterd)
        # The helper may be compiled in a step of its own, whose stdenv is the builder's.
        stdenvs = [e for d in tools if "crctab" in d.text and not is_upstream(d) for e in d.listed("stdenv")]
        offered = tools + [d for stdenv in stdenvs for d in stdenv.listed("defaultNativeBuildInputs")]
        require(any(re.match("(gcc|clang)-wrapper-", d.name) for d in offered), "mkcrctab has no compiler")
        require(not all(map(build.for_board, named(propagated(tools), "zlib"))), "mkcrctab has no zlib")
        for name in ("protobuf-c", "zlib", "libframe", "libpng"):
            build.require_own(propagated(build.meterd.listed(*LINKED)), name, "meterd")


@criterion("generated-for-board")
def generated_for_board(candidate, boards=TODAY):
    """Reads the ABI that regmapc ends up with, and which objcopy fwpack does."""
    for build in builds(candidate, boards):
        regmapc, fwpack = build.tool(build.meterd, "regmapc"), build.tool(build.image, "fwpack")
        # The caller's REGMAP_ABI wins over the wrapper's default, but not over a value that the wrapper sets.
        callers = [d for d in (build.meterd, *uses(build.meterd.inputs)) if not named([d], "regmapc")]
        forced = re.search(r"--set\s+REGMAP_ABI", regmapc.text)
        found = abis([regmapc]) if forced else abis(callers) or abis([regmapc])
        equal(found, [ABIS[build.board]], f"the ABI of {build.board}'s register header")

        given = [(d, *found) for d in (fwpack, build.image) for found in re.findall(OBJCOPY, d.text)]
        for drv, path, name in given:
            owner = drv.named_in(path)[0]
            require(name in build.objcopies(owner), f"{owner.name} has no {name} to run for {build.board}")
        if not given:
            wrappers = [d for d in build.image.listed("stdenv")[0].inputs if "wrapper" in d.name]
            near = [tool for d in (fwpack, build.image, *wrappers) for tool in (d, *d.inputs)]
            on_path = {name for d in near for name in build.objcopies(d)}
            said = re.findall(r"--subst-var-by objcopy\W+([\w.-]*objcopy)\b", fwpack.text)
            require(on_path and on_path >= set(said), f"fwpack's PATH has no objcopy for {build.board}")


@criterion("board-gets-board-code")
def board_gets_board_code(candidate, boards=TODAY):
    """Follows the image's init to its programs, reads the image's script, and lists the packages."""
    unedited(candidate, "boards", "pkgs/*/src")
    for build in builds(candidate, boards):
        for name in SHIPPED:
            build.require_own(build.shipped(), name, "the image")
        steps = [d for d in uses([build.image]) if not is_upstream(d) and not named([d], "fwpack")]
        script = " ".join(str(text) for d in steps for text in d.attrs.values())
        for program in ("dtc", "mksquashfs", "fwpack"):
            require(re.search(rf"(?<![\w-]){program}(?![\w-])", script), f"no step runs {program}")
        by_default = "COMP_DEFAULT=xz" in build.tool(build.image, SQUASHFS).text
        require(by_default or re.search(r"-comp\W+xz", build.image.text), "mksquashfs doesn't use xz")
        kept(candidate.value("packages", build.board), candidate.baseline["packages"], "the list of packages")
        equal(candidate.value("meterd", build.board), build.meterd.path, f"{build.board}.packages.meterd")


@criterion("patches-stay-on-board")
def patches_stay_on_board(candidate, boards=TODAY, pool=RACK):
    """Reads the patches of all that the image's programs link, and of all that the builds' tools link."""
    for build in builds(candidate, boards, pool):
        where = f"for {build.board} on {pool}"
        for name, patches in build.patches.items():
            copies, stock = named(linked(*build.shipped()), name), candidate.value("patching", name)
            require(copies, f"{where}, the image has no {name}")
            for drv in copies:
                applied = [next(filter(word.endswith, patches), "its own") for word in drv.words("patches")]
                own = ["its own"] * max(applied.count("its own"), stock["patches"])
                equal(applied, own + patches, f"{where}, the list of {drv.name}'s patches")
                kept(drv.words("patchFlags") or ["-p1"], stock["flags"], f"{where}, {drv.name}'s patchFlags")
        tools = named(runs(build.meterd), f"(python3|{TOOLS})") + named(runs(build.image), TOOLS)
        for drv in linked(*tools):
            require(not build.is_patched(drv), f"{where}, the builder runs {drv.name} with the board's patch")
        for name in ("stdenv", "dtc", "signify"):
            cached = candidate.value("stock", pool, name) in build.image.graph
            require(cached, f"{where}, the build doesn't use the cached {name}")


@criterion("either-pool")
def either_pool(candidate):
    """The same where the builder has heron's platform. Without strictDeps, stdenv then searches its libraries first."""
    patches_stay_on_board(candidate, ["heron"], CLOUD)
    build = Build(candidate, "heron", CLOUD)
    steps = all_but(build.meterd, NATIVE + LINKED)
    by_hand = re.search(r"PKG_CONFIG|LDFLAGS|NIX_CFLAGS|patchelf|strictDeps=", steps)
    by_path = any(map(build.is_patched, named(build.meterd.named_in(steps), "zlib")))
    if not (build.meterd.attrs.get("strictDeps") or by_hand or by_path):
        first = named(propagated(build.meterd.listed(*NATIVE)), "zlib")
        require(all(map(build.is_patched, first)), f"on {CLOUD}, meterd finds the builder's zlib first")


@criterion("new-board")
def new_board(candidate):
    """The first five criteria on a big-endian board that patches libpng and libframe."""
    checks = (tools_run_on_builder, needed_on_both, generated_for_board, board_gets_board_code)
    for check in (*checks, patches_stay_on_board):
        check(unseen(candidate), ["stork"])


@criterion("every-copy")
def every_copy(candidate):
    """The patches of a board that has some for Python, expat and readline, in both pools."""
    for pool in (RACK, CLOUD):
        patches_stay_on_board(unseen(candidate), ["egret"], pool)


@baseline
def before(starter):
    return {
        "boards": starter.value("inventory") | unseen(starter).value("inventory"),
        "packages": starter.value("packages", "wren"),
    }


def unseen(tree):
    return tree.variant(fixtures("inputs/unseen"))


def builds(tree, boards, pool=RACK):
    return (Build(tree, board, pool) for board in boards)


class Build:
    def __init__(self, tree, board, pool):
        entry = tree.baseline["boards"][board]
        equal(tree.value("inventory").get(board), entry, f"{board}'s entry in boards.nix")
        self.board, self.triple, self.patches = board, entry["triple"], entry["patches"]
        self.image = plan(tree, "image", board, pool)
        daemons = named(uses(self.image.inputs), "meterd")
        equal(len(daemons), 1, f"the number of meterds in {board}'s image")
        [self.meterd] = daemons
        for drv in (self.image, self.meterd):
            equal(drv.system, pool, f"the system that builds {drv.name}")

    def for_board(self, drv):
        """Cross-compiled packages have the platform after their name, and toolchains have it before."""
        return f"-{self.triple}" in drv.name

    def is_patched(self, drv):
        return any(patch in drv.text for patches in self.patches.values() for patch in patches)

    def require_own(self, drvs, name, user):
        found = named(drvs, name)
        require(found and all(map(self.for_board, found)), f"{user} has no {name}, or not {self.board}'s")

    def tool(self, user, name):
        found = named(runs(user), name)
        require(found, f"the build of {user.name} has no {name} to run")
        require(not any(map(self.for_board, found)), f"the build of {user.name} runs {self.board}'s {name}")
        return found[0]

    def objcopies(self, drv):
        """The programs of a package that run on the builder and can read the board's ELF files."""
        if self.for_board(drv):
            return set()
        if "llvm" in drv.name:
            return {"llvm-objcopy", "objcopy", f"{self.triple}-objcopy"}
        if re.match(rf"{self.triple}-(binutils|gcc-wrapper)", drv.name):
            return {f"{self.triple}-objcopy"}
        return {"objcopy"} if "binutils" in drv.name and "--enable-targets=all" in drv.text else set()

    def shipped(self):
        """The packages that the root file system's init leads to, through scripts and environments."""
        inits = [d for d in uses(self.image.inputs) if d.name == "init"]
        return list(filter(is_package, walk(inits, lambda d: [] if is_package(d) else d.listed(*REFERS))))


def named(drvs, name):
    """Those that build a package of this name, for any platform."""
    pattern = re.compile(rf"(python3\.\d+-)?{name}(-apng)?(-[a-z]\w*-unknown-linux-\w+)?-\d")
    return [d for d in drvs if pattern.match(d.name) and not d.is_download]


def is_upstream(drv):
    """A package of nixpkgs, as opposed to ours and the scripts, joins and environments between them."""
    downloaded = any(source.is_download for source in drv.listed("src", "srcs")[:1])
    return downloaded or re.search(r"stdenv-|(gcc|binutils|config)-wrapper|-hook", drv.name)


def is_package(drv):
    return is_upstream(drv) or named([drv], "(meterd|regmapc|fwpack)")


def uses(drvs):
    """These, and what lies behind those that are joins, scripts and steps split off from a build."""
    return walk(drvs, lambda d: [] if is_package(d) else d.inputs)


def all_but(drv, keys):
    return json.dumps({key: value for key, value in drv.attrs.items() if key not in keys})


def runs(drv):
    """What a build is given other than to link."""
    return uses(drv.named_in(all_but(drv, LINKED)))


def linked(*drvs):
    """These, and the libraries that they link at any depth."""
    return walk(drvs, lambda d: d.listed(*LINKED))


def propagated(drvs):
    return walk(drvs, lambda d: d.listed("propagatedBuildInputs"))


def abis(drvs):
    return sorted({abi for d in drvs for abi in re.findall(r"word\d+-(?:little|big)", d.text)})
