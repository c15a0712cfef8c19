import json
import re
from functools import cache

from kit import baseline, criterion, equal, kept, require
from kit.derivations import STORE_PATH, plan, walk

RACK, CLOUD = "x86_64-linux", "aarch64-linux"
BOARDS = {
    "wren": ("armv7l-unknown-linux-musleabihf", "word32-little", {"zlib": "zlib-small-window.patch"}),
    "heron": ("aarch64-unknown-linux-gnu", "word64-little", {"zlib": "zlib-no-crc-instructions.patch"}),
    "stork": (
        "powerpc64-unknown-linux-gnuabielfv2",
        "word64-big",
        {"libpng": "no-altivec.patch", "libframe": "aligned-reads.patch"},
    ),
    "egret": (
        "aarch64-unknown-linux-gnu",
        "word64-little",
        {"python3": "no-wide-atomics.patch", "expat": "small-buffers.patch", "readline": "no-bell.patch"},
    ),
}
TODAY = ["wren", "heron"]
SHIPPED = ("busybox", "meterd", "python3", "pyserial", "speedtest-cli")
NATIVE = ("depsBuildBuild", "nativeBuildInputs", "depsBuildTarget", "propagatedNativeBuildInputs")
LINKED = ("buildInputs", "propagatedBuildInputs")


def is_(drv, name):
    return not drv.is_download and re.match(
        rf"(python3\.\d+-)?{name}(-[a-z]\w*-unknown-linux-\w+)?-\d", drv.name
    )


def is_upstream(drv):
    """A package of nixpkgs, as opposed to ours and the scripts, joins and environments between them."""
    sources = drv.listed("src", "srcs")
    return bool(
        (sources and sources[0].is_download)
        or re.search(r"stdenv-|(gcc|binutils|config)-wrapper|-hook", drv.name)
    )


def uses(drvs):
    """These, and what lies behind those that are joins, scripts and steps split off from a build."""
    return walk(drvs, lambda d: [] if is_upstream(d) or is_(d, "(meterd|regmapc|fwpack)") else d.inputs)


def runs(drv):
    """What a build is given other than to link."""
    text = json.dumps({key: value for key, value in drv.attrs.items() if key not in LINKED})
    return uses(drv.named_in(text))


def libraries(drv):
    """The libraries that a program links, at any depth."""
    return walk(drv.listed(*LINKED), lambda d: d.listed(*LINKED))


class Build:
    def __init__(self, candidate, board, pool=RACK):
        self.candidate, self.board, self.pool = candidate, board, pool
        self.triple, self.abi, self.patches = BOARDS[board]
        self.image = plan(candidate, "image", board, pool)
        self.all = list(self.image.graph.values())
        daemons = [d for d in uses(self.image.inputs) if is_(d, "meterd")]
        equal(len(daemons), 1, f"the number of meterds in {board}'s image")
        self.meterd = daemons[0]

    def for_board(self, drv):
        """Cross-compiled packages have the platform after their name, and toolchains have it before."""
        return f"-{self.triple}" in drv.name

    def tool(self, user, name):
        found = [d for d in runs(user) if is_(d, name)]
        require(found, f"the build of {user.name} has no {name} to run")
        require(not any(map(self.for_board, found)), f"the build of {user.name} runs {self.board}'s {name}")
        return found[0]

    def tools(self):
        for drv in (self.image, self.meterd):
            equal(drv.fields[3], self.pool, f"the system that builds {drv.name}")
        for name in ("regmapc", "pystache", "python3"):
            self.tool(self.meterd, name)
        for name in ("dtc", "squashfs(-tools)?"):
            self.tool(self.image, name)
        self.tool(self.tool(self.image, "fwpack"), "signify")
        for drv in self.all:
            tool = is_(drv, "(regmapc|pystache|dtc|squashfs(-tools)?|fwpack|signify)")
            require(not (tool and self.for_board(drv)), f"{drv.name} is compiled for the board")
        linked = [d for d in libraries(self.tool(self.meterd, "regmapc")) if is_(d, "libframe")]
        require(linked and not any(map(self.for_board, linked)), "regmapc lacks the builder's libframe")
        finders = [d for d in runs(self.meterd) if d.name.startswith(f"{self.triple}-pkg")]
        require(finders, "meterd's build has no pkg-config for the board")

    def both(self):
        self.tool(self.meterd, "protobuf-c")
        # The helper may be compiled in a step of its own, whose stdenv is the builder's.
        steps = [d for d in runs(self.meterd) if not is_upstream(d) and "crctab" in d.text]
        stdenvs = [env for step in steps for env in step.listed("stdenv")]
        tools = runs(self.meterd) + [d for env in stdenvs for d in env.listed("defaultNativeBuildInputs")]
        compilers = [d for d in tools if re.match(r"(gcc|clang)-wrapper-", d.name)]
        require(compilers, "meterd's build has no compiler for mkcrctab")
        native = walk(runs(self.meterd), lambda d: d.listed("propagatedBuildInputs"))
        require(any(is_(d, "zlib") and not self.for_board(d) for d in native), "mkcrctab has no zlib to link")
        given = walk(self.meterd.listed(*LINKED), lambda d: d.listed("propagatedBuildInputs"))
        for name in ("protobuf-c", "zlib", "libframe", "libpng(-apng)?"):
            found = [d for d in given if is_(d, name)]
            require(found and all(map(self.for_board, found)), f"meterd doesn't link {self.board}'s {name}")

    def generated(self):
        def abis(*drvs):
            return {abi for d in drvs for abi in re.findall(r"word\d+-(?:little|big)", d.text)}

        # The caller's REGMAP_ABI wins over the wrapper's default, but not over a value that the wrapper sets.
        regmapc = self.tool(self.meterd, "regmapc")
        between = [d for d in uses(self.meterd.inputs) if not is_(d, "regmapc")]
        forced = re.search(r"--set\s+REGMAP_ABI", regmapc.text)
        found = abis(regmapc) if forced else abis(self.meterd, *between) or abis(regmapc)
        equal(sorted(found), [self.abi], f"the ABI of {self.board}'s register header")

        fwpack = self.tool(self.image, "fwpack")
        pattern = rf"({STORE_PATH})/bin/([\w.-]*objcopy)"
        named = [(d, *found) for d in (fwpack, self.image) for found in re.findall(pattern, d.text)]
        for drv, path, program in named:
            owner = drv.named_in(path)[0]
            require(not self.for_board(owner), f"{owner.name} doesn't run on the builder")
            require(
                program in self.objcopies(owner),
                f"{owner.name} has no {program} that reads {self.board}'s programs",
            )
        if not named:
            near = [*fwpack.inputs, *self.image.inputs]
            near += [
                tool
                for cc in self.image.listed("stdenv")[0].inputs
                for tool in (cc, *cc.inputs)
                if "wrapper" in cc.name
            ]
            offered = {name for d in near if not self.for_board(d) for name in self.objcopies(d)}
            said = re.findall(r"--subst-var-by objcopy\W+([\w.-]*objcopy)\b", fwpack.text)
            require(
                offered and offered >= set(said), f"fwpack has no objcopy that reads {self.board}'s programs"
            )

    def objcopies(self, drv):
        """The programs of a package that can read the board's ELF files."""
        if "llvm" in drv.name:
            return {"llvm-objcopy", "objcopy", f"{self.triple}-objcopy"}
        if re.match(rf"{self.triple}-(binutils|gcc-wrapper)", drv.name):
            return {f"{self.triple}-objcopy"}
        return {"objcopy"} if "binutils" in drv.name and "--enable-targets=all" in drv.text else set()

    def shipped(self, name):
        """The copies of a package that the root file system's scripts and environments lead to."""
        inits = [d for d in uses(self.image.inputs) if d.name == "init"]
        require(inits, "the image has no init")

        def refers(drv):
            if is_upstream(drv) or is_(drv, "meterd"):
                return []
            return drv.named_in(
                json.dumps([drv.attrs.get(key) for key in ("text", "chosenOutputs", "paths", "pkgs")])
            )

        return [d for d in walk(inits, refers) if is_(d, name) and not d.name.endswith("-env")]

    def contents(self):
        require(self.for_board(self.meterd), f"meterd isn't compiled for {self.board}")
        for name in SHIPPED:
            found = self.shipped(name)
            require(
                found and all(map(self.for_board, found)),
                f"{self.board}'s image lacks its own {name}, or has another's",
            )
        steps = [
            self.image,
            *(d for d in uses(self.image.inputs) if not is_upstream(d) and not is_(d, "fwpack")),
        ]
        for program in ("dtc", "mksquashfs", "fwpack"):
            called = any(
                re.search(rf"(?<![\w-]){program}(?![\w-])", str(text))
                for d in steps
                for text in d.attrs.values()
            )
            require(called, f"the image's build doesn't run {program}")
        squashfs = self.tool(self.image, "squashfs(-tools)?")
        require(
            "COMP_DEFAULT=xz" in squashfs.text or re.search(r"-comp\W+xz", self.image.text),
            "the image isn't compressed with xz",
        )

    def copies(self, name):
        return [d for d in self.all if is_(d, f"{name}(-apng)?")]

    def patched(self):
        for name, patch in self.patches.items():
            on_board = [d for d in libraries(self.meterd) if d in self.copies(name)]
            require(on_board, f"meterd doesn't link {name}")
            for drv in on_board + list(filter(self.for_board, self.copies(name))):
                applied = [word for word in drv.words("patches") if word.endswith(patch)]
                equal(len(applied), 1, f"the times that {drv.name} applies {patch}")
        for tool in runs(self.meterd) + runs(self.image):
            for drv in libraries(tool) if is_(tool, "(regmapc|fwpack|dtc|squashfs(-tools)?)") else []:
                require(
                    not any(p in drv.text for p in self.patches.values()),
                    f"{tool.name} links {drv.name} with {self.board}'s patch",
                )
        for name in ("stdenv", "dtc", "signify"):
            cached = self.candidate.value("stock", self.pool, name) in self.image.graph
            require(cached, f"{self.board}'s build on {self.pool} doesn't use the cached {name}")

    def every_copy(self):
        for program in SHIPPED:
            roots = self.shipped(program)
            require(roots, f"{self.board}'s image lacks {program}")
            closure = walk(roots, lambda d: d.listed(*LINKED))
            for name, patch in self.patches.items():
                for drv in [d for d in closure if is_(d, name) and not d.name.endswith("-env")]:
                    what = f"{drv.name}, behind {self.board}'s {program} on {self.pool},"
                    applied = [word.endswith(patch) for word in drv.words("patches")]
                    equal(sum(applied), 1, f"the times that {what} applies {patch}")
                    require(applied[-1], f"{what} applies {patch} before its own patches")
                    own = self.candidate.value("patching", name)
                    require(len(applied) > 1 or not own["patches"], f"{what} has lost its own patches")
                    flags = set(drv.words("patchFlags") or ["-p1"])
                    require(flags >= set(own["flags"]), f"{what} doesn't apply patches with {own['flags']}")
        pythons = [d for d in runs(self.meterd) if is_(d, "python3")]
        require(pythons, "meterd's build has no Python")
        for drv in walk(pythons, lambda d: d.listed(*LINKED)):
            require(
                not any(patch in drv.text for patch in self.patches.values()),
                f"on {self.pool}, meterd's build runs {drv.name} with {self.board}'s patch",
            )

    def search_order(self):
        """Without strictDeps, stdenv puts the builder's libraries on the search paths first, where they now fit."""
        attrs = self.meterd.attrs
        steps = json.dumps({key: value for key, value in attrs.items() if key not in NATIVE + LINKED})
        by_hand = re.search(r"PKG_CONFIG|LDFLAGS|NIX_CFLAGS|patchelf|strictDeps=", steps) or any(
            is_(d, "zlib") and self.patches["zlib"] in d.text for d in self.meterd.named_in(steps)
        )
        if attrs.get("strictDeps") or by_hand:
            return
        given = walk(self.meterd.listed(*NATIVE), lambda d: d.listed("propagatedBuildInputs"))
        require(
            all(self.patches["zlib"] in d.text for d in given if is_(d, "zlib")),
            f"on {self.pool}, meterd finds the builder's zlib before {self.board}'s patched one",
        )


@baseline
def before(starter):
    return {board: starter.value("packages", board) for board in TODAY}


@criterion("tools-run-on-builder")
def tools_run_on_builder(candidate):
    for board in TODAY:
        Build(candidate, board).tools()


@criterion("needed-on-both")
def needed_on_both(candidate):
    for board in TODAY:
        Build(candidate, board).both()


@criterion("generated-for-board")
def generated_for_board(candidate):
    for board in TODAY:
        Build(candidate, board).generated()


@criterion("board-gets-board-code")
def board_gets_board_code(candidate):
    for board in TODAY:
        build = Build(candidate, board)
        build.contents()
        kept(candidate.value("packages", board), candidate.baseline[board], f"{board}'s packages")
        require(
            candidate.value("package", board, "meterd") == build.meterd.path,
            "packages.meterd isn't the image's",
        )


@criterion("patches-stay-on-board")
def patches_stay_on_board(candidate):
    for board in TODAY:
        Build(candidate, board).patched()


@criterion("either-pool")
def either_pool(candidate):
    build = Build(candidate, "heron", CLOUD)
    equal(build.image.fields[3], CLOUD, "the system that builds the image")
    build.patched()
    build.search_order()


@cache
def with_new_boards(candidate):
    folder = candidate.inputs / "unseen"
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return candidate.variant({str(path.relative_to(folder)): path.read_text() for path in files})


@criterion("new-board")
def new_board(candidate):
    build = Build(with_new_boards(candidate), "stork")
    for check in (build.tools, build.both, build.generated, build.contents, build.patched):
        check()


@criterion("every-copy")
def every_copy(candidate):
    for pool in (RACK, CLOUD):
        Build(with_new_boards(candidate), "egret", pool).every_copy()
