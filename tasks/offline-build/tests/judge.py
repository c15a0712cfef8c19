import hashlib
from functools import cache
from pathlib import Path

from kit import criterion, equal, require
from kit.derivations import closure, single

STARTER = Path(__file__).parent.parent / "starter"
TOOLS = {name: (STARTER / name).read_text() for name in ("tools/build.sh", "tools/shelf.sh")}
MAIN = {"src/main.sh": 'frame "$(shout "$@")" again\n'}
SERVED = {
    "a.test/shout/2.0/lib.sh": 'shout() { echo "$*!"; }\nmark=old\n',
    "b.test:8443/dev/v1/Frames_2.x/9.1~rc1+dev/lib.sh": 'frame() { echo "<$* $mark>"; }\n',
    "b.test:8443/dev/v1/shout/1.0-rc1/lib.sh": "mark=last\n",
    "a.test/registry-dev/1/lib.sh": "mark+=!\n",
    "a.test/dev/main/lib.sh": "mark+=?\n",
}
SUMS = [hashlib.sha256(text.encode()).hexdigest() for text in SERVED.values()]
# Development libraries stand among the others, and some share a name and a version with one. The last line has no end.
LOCK = f"""registry https://office.test
shout 2.0 {"5" * 64} dev
registry https://unused.test
registry https://a.test  # the public one, see #12
shout 2.0 {SUMS[0]} main# keep
#shout 0.1 {"1" * 64} main
lint 1 {"2" * 64} dev# not main
  # registry https://old.test
 \t
 \tregistry\thttps://b.test:8443/dev/v1#mirror
\tFrames_2.x\t9.1~rc1+dev \t{SUMS[1]}\tmain \t
  shout   1.0-rc1 {SUMS[2]} main # was dev # until May

registry https://office.test
main 4 {"3" * 64}\tdev
shout 1.0-rc1 {"6" * 64} dev\t
registry https://a.test
registry-dev 1 {SUMS[3]} main
dev main {SUMS[4]} main"""


@cache
def mirror(candidate):
    return candidate.folder(SERVED)


def locked(candidate, lock):
    return candidate.variant({**TOOLS, **MAIN, "shelf.lock": lock})


@cache
def build(candidate, lock):
    argv = ["nix-store", "--realise", locked(candidate, lock).value("recipe")]
    return candidate.nix(argv, env={"NIXBENCH_MIRROR": mirror(candidate)})


@criterion("builds-offline")
def builds_offline(candidate):
    said = candidate.run([candidate.build("package") / "bin/banner", "open", "day"]).ok()
    equal(said, "[ OPEN DAY ]\n", "the banner")
    for name, text in TOOLS.items():
        require(candidate.value("text", name) == text, f"{name} has changed")
    # A build that root runs unconfined gets away with writing to a cache in the store.
    candidate.nix(["nix-store", "--verify", "--check-contents"]).ok()


@criterion("follows-lock")
def follows_lock(candidate):
    out = build(candidate, LOCK).ok().strip()
    equal(candidate.run([f"{out}/bin/banner", "hi"]).ok(), "<hi! again last!?>\n", "the next banner")


@criterion("no-dev-libraries")
def no_dev_libraries(candidate):
    recipe = locked(candidate, LOCK).value("recipe")
    needed = candidate.nix(["nix-store", "--query", "--requisites", recipe]).ok().split()
    recipes = [path for path in needed if path.endswith(".drv")]
    found = candidate.run(
        ["grep", "-lE", r"office\.test/(main|shout)/|a\.test/lint/", *recipes]
    ).stdout.split()
    require(not found, f"{found} would fetch a development library")


@criterion("checksums-hold")
def checksums_hold(candidate):
    tampered = f"registry https://a.test\nshout 2.0 {'4' * 64} main\n"
    require(build(candidate, tampered).code, "a library with the wrong checksum is accepted")


@criterion("ordinary-build")
def ordinary_build(candidate):
    require(not single(candidate, "package").is_download, "the package's own build may use the network")
    for recipe in closure(candidate, "package"):
        named = [name for name in ("__impure", "__noChroot") if name in recipe.text]
        escapes = [name for name in named if recipe.attrs.get(name)]
        require(not escapes, f"{escapes} lets the build of {recipe.name} out of the sandbox")
