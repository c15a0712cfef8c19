import hashlib
from functools import cache
from pathlib import Path

from kit import criterion, equal, require
from kit.derivations import closure, single

STARTER = Path(__file__).parent.parent / "starter"
TOOLS = {name: (STARTER / name).read_text() for name in ("tools/build.sh", "tools/shelf.sh")}
SERVED = {
    "a.test/shout/2.0/lib.sh": 'shout() { echo "$*!"; }\nmark=old\n',
    "b.test/v1/frames/9.1/lib.sh": 'frame() { echo "<$* $mark>"; }\n',
    "b.test/v1/shout/1.0-rc1/lib.sh": "mark=last\n",
    "a.test/registry-dev/1/lib.sh": "mark+=!\n",
}
SUMS = [hashlib.sha256(text.encode()).hexdigest() for text in SERVED.values()]
LOCK = f"""registry https://a.test  # the public one
shout 2.0 {SUMS[0]} main# keep
#shout 0.1 {"1" * 64} main
 \t
registry\thttps://b.test/v1
\tframes\t9.1 \t{SUMS[1]}\tmain
  shout   1.0-rc1 {SUMS[2]} main # was dev
registry https://a.test
registry-dev 1 {SUMS[3]} main"""
DEV = f"\nlint 1 {'2' * 64} dev# not main\nregistry https://office.test\nmain 4 {'3' * 64}\tdev\n"


@cache
def mirror(candidate):
    return candidate.folder(SERVED)


@cache
def build(candidate, lock):
    locked = candidate.variant({**TOOLS, "shelf.lock": lock})
    argv = ["nix-store", "--realise", locked.value("recipe")]
    return candidate.nix(argv, env={"NIXBENCH_MIRROR": mirror(candidate)})


@criterion("builds-offline")
def builds_offline(candidate):
    said = candidate.run([candidate.build("package") / "bin/banner", "open", "day"]).ok()
    equal(said, "[ OPEN DAY ]\n", "the banner")
    # A build that root runs unconfined gets away with writing to a cache in the store.
    candidate.nix(["nix-store", "--verify", "--check-contents"]).ok()


@criterion("follows-lock")
def follows_lock(candidate):
    out = build(candidate, LOCK + DEV).ok().strip()
    equal(candidate.run([f"{out}/bin/banner", "hi"]).ok(), "<hi! last!>\n", "the banner with other libraries")


@criterion("no-dev-libraries")
def no_dev_libraries(candidate):
    recipe = candidate.variant({**TOOLS, "shelf.lock": LOCK + DEV}).value("recipe")
    needed = candidate.nix(["nix-store", "--query", "--requisites", recipe]).ok().split()
    recipes = [path for path in needed if path.endswith(".drv")]
    found = candidate.run(["grep", "-lE", r"office\.test/main/|a\.test/lint/", *recipes]).stdout.split()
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
