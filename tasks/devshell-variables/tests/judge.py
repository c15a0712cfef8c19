import re
from functools import cache

from kit import criterion, equal, require, same_items

# The first shell is entered below the top of a git checkout, and the second outside any.
CHECKOUT = {".git/HEAD": "ref: refs/heads/main\n", ".git/objects/.keep": "", ".git/refs/.keep": ""}
HOME, WORK, PROFILE = "my  home", "it's [$some] work", 'Night  "run" $HOME *'
OF_THE_SESSION = r".*PATH|NIX_.*|TE?MP.*|(OLD)?PWD|SHELL|_"


def enter(candidate, files, env):
    """The folder that the shell was entered in, and the variables and tools that it gave."""
    folder = candidate.folder({f"{HOME}/.keep": "", f"{WORK}/.keep": "", **files})
    argv = ["sh", candidate.inputs / "enter.sh", candidate.value("shell"), folder / WORK]
    said = candidate.nix(argv, env=env | {"HOME": folder / HOME}).ok()
    return folder, dict(re.findall(r"(?m)^seen (\w+)=(.*)", said)), re.findall(r"(?m)^tool (.*)", said)


@cache
def enter_first(candidate):
    return enter(candidate, CHECKOUT | {"flake.nix": "", "package.nix": ""}, {})


@cache
def enter_later(candidate):
    """Somebody else enters, with what the first shell exported, after the package's inputs have changed."""
    folder, exported, _ = enter_first(candidate)
    env = {name: value for name, value in exported.items() if not re.fullmatch(OF_THE_SESSION, name)}
    changed = candidate.variant({"package.nix": (candidate.inputs / "package.nix").read_text()})
    return enter(changed, {}, env | {"DIGEST_PROFILE": PROFILE, "XDG_CACHE_HOME": folder / "elsewhere"})


@criterion("folders-at-entry")
def folders_at_entry(candidate):
    for folder, variables, _ in (enter_first(candidate), enter_later(candidate)):
        equal(variables.get("DIGEST_CACHE"), f"{folder}/{HOME}/.cache/digest", "DIGEST_CACHE")
        equal(variables.get("DIGEST_OUTPUT"), f"{folder}/{WORK}/out", "DIGEST_OUTPUT")
        equal(variables.get("PWD"), f"{folder}/{WORK}", "the folder that the shell opens in")


@criterion("profile-default")
def profile_default(candidate):
    equal(enter_first(candidate)[1].get("DIGEST_PROFILE"), "dev", "the default profile")
    equal(enter_later(candidate)[1].get("DIGEST_PROFILE"), PROFILE, "the caller's profile")


@criterion("package-tools")
def package_tools(candidate):
    same_items(enter_first(candidate)[2], ["just", "jq"], "the shell")
    for system in ("aarch64-linux", "aarch64-darwin"):
        equal(candidate.value("systemOf", system), system, f"what {system}'s shell is for")
        needs = candidate.needs("shellOn", system)
        for tool, recipe in candidate.value("toolsOn", system).items():
            require(recipe in needs, f"{system}'s shell lacks that system's {tool}")


@criterion("tools-follow-package")
def tools_follow_package(candidate):
    same_items(enter_later(candidate)[2], ["just", "fd", "tree", "rg"], "the changed package's shell")


@criterion("needs-no-build")
def needs_no_build(candidate):
    require(
        candidate.value("package") not in candidate.needs("shellOn", None),
        "the shell depends on the built package",
    )
    for _, variables, _ in (enter_first(candidate), enter_later(candidate)):
        require("OUTLIVES_FAILURE" in variables, "the shell closes at the first command that fails")
