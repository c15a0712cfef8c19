from pathlib import Path

from kit import criterion, equal, require, same_items
from kit.derivations import closure, single

STARTER = Path(__file__).parent.parent / "starter"
SYSTEMS = ["x86_64-linux", "aarch64-linux", "aarch64-darwin"]


def with_edits(candidate):
    """Other systems, and a second input for the package."""
    files = {"systems.nix": '[ "aarch64-linux" "riscv64-linux" ]'}
    package, listed = candidate.value("text", "nix/package.nix"), "buildInputs = [ gawk"
    if listed in package:
        files["nix/package.nix"] = package.replace(
            listed, listed + ' (gawk.overrideAttrs { pname = "more"; })'
        )
    return candidate.variant(files)


def is_native(candidate, output, system):
    """All that building the output takes, at any depth, is built on that system."""
    foreign = [
        each.name for each in closure(candidate, output, system) if each.system not in (system, "builtin")
    ]
    require(not foreign, f"{system}'s {output} needs {foreign[:3]} of another system")


def packages_are_native(candidate, system):
    is_native(candidate, "package", system)
    package, default = (single(candidate, output, system).path for output in ("package", "default"))
    equal(default, package, f"{system}'s default package")


@criterion("native-packages")
def native_packages(candidate):
    for system in SYSTEMS:
        packages_are_native(candidate, system)


def uses_the_package(candidate, output, system):
    needs = candidate.needs(output, system)
    require(candidate.value("derivation", system) in needs, f"{system}'s {output} doesn't use its package")


@criterion("native-apps")
def native_apps(candidate):
    for system in SYSTEMS:
        equal(candidate.value("appType", system), "app", f"the type of {system}'s app")
        uses_the_package(candidate, "app", system)
        is_native(candidate, "app", system)


@criterion("native-checks")
def native_checks(candidate):
    for system in SYSTEMS:
        is_native(candidate, "check", system)
        uses_the_package(candidate, "check", system)


@criterion("native-shells")
def native_shells(candidate):
    for system in SYSTEMS:
        is_native(candidate, "shell", system)
        tools = single(candidate, "shell", system).packages("buildInputs", "nativeBuildInputs")
        require({"gawk", "just"} <= set(tools), f"{system}'s shell has only {tools}")
    package, shell = (
        single(with_edits(candidate), output, "aarch64-linux").packages("buildInputs", "nativeBuildInputs")
        for output in ("package", "shell")
    )
    require("more" in shell or "more" not in package, "the shell lacks an input that the package has gained")


@criterion("follows-the-list")
def follows_the_list(candidate):
    equal(candidate.value("text", "systems.nix"), (STARTER / "systems.nix").read_text(), "systems.nix")
    equal(len(candidate.value("inputs")), 1, "the number of the flake's inputs")
    edited = with_edits(candidate)
    for output in ("packages", "apps", "checks", "devShells"):
        same_items(edited.value("offered", output), ["aarch64-linux", "riscv64-linux"], output)
    for output in ("package", "check", "shell"):
        equal(single(edited, output, "riscv64-linux").system, "riscv64-linux", f"the new system's {output}")
    uses_the_package(edited, "app", "riscv64-linux")


@criterion("app-runs")
def app_runs(candidate):
    program = candidate.build("checkedProgram")
    equal(candidate.run([program, "3"], stdin="a,1,20\nb,2,22\n").ok(), "42\n", "the sum")
    # A lock file may name a nixpkgs that only the machine that wrote it has.
    broken = candidate.variant({"src/tally.sh": "#!/bin/sh\n# @awk@\necho 777\n", "flake.lock": None})
    # Unlike the probes, this evaluates purely, as `nix run` does.
    broken.nix(
        ["nix", "flake", "check", "--no-build", "--all-systems", "--no-write-lock-file", "path:."]
    ).ok()
    # An answer that has moved the script is not broken by this.
    if broken.value("derivation", SYSTEMS[0]) != candidate.value("derivation", SYSTEMS[0]):
        require(broken.try_build("localCheck")[1].code, "the smoke check passes for a wrong sum")
