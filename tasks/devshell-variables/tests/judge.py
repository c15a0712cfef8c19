from functools import cache

from kit import criterion, equal, require, same_items
from kit.derivations import single

# The shell is entered below the top of a git checkout, and perhaps from another such shell.
CHECKOUT = {".git/HEAD": "ref: refs/heads/main\n", ".git/objects/.keep": "", ".git/refs/.keep": ""}
INHERITED = ("DIGEST_CACHE", "DIGEST_OUTPUT", "XDG_CACHE_HOME")


@cache
def enter(candidate, profile=None):
    """The folder that the shell was entered in, and the variables and tools that it gave."""
    folder = candidate.folder({"my home/.keep": "", "some work/.keep": "", **CHECKOUT})
    env = {"HOME": folder / "my home"}
    if profile:
        env |= {"DIGEST_PROFILE": profile} | dict.fromkeys(INHERITED, folder / "elsewhere")
    argv = ["sh", candidate.inputs / "enter.sh", candidate.value("shell"), folder / "some work"]
    lines = candidate.nix(argv, env=env).ok().splitlines()
    variables = dict(line[5:].split("=", 1) for line in lines if line.startswith("seen "))
    return folder, variables, [line[5:] for line in lines if line.startswith("tool ")]


def enter_later(candidate):
    """Somebody else enters, after the package's inputs have changed."""
    return enter(
        candidate.variant({"package.nix": (candidate.inputs / "package.nix").read_text()}), "night run"
    )


@criterion("folders-at-entry")
def folders_at_entry(candidate):
    for folder, variables, _ in (enter(candidate), enter_later(candidate)):
        equal(variables.get("DIGEST_CACHE"), f"{folder}/my home/.cache/digest", "DIGEST_CACHE")
        equal(variables.get("DIGEST_OUTPUT"), f"{folder}/some work/out", "DIGEST_OUTPUT")


@criterion("profile-default")
def profile_default(candidate):
    equal(enter(candidate)[1].get("DIGEST_PROFILE"), "dev", "the default profile")
    equal(enter_later(candidate)[1].get("DIGEST_PROFILE"), "night run", "the caller's profile")


@criterion("package-tools")
def package_tools(candidate):
    same_items(enter(candidate)[2], ["just", "jq"], "the shell")
    for system in ("aarch64-linux", "aarch64-darwin"):
        equal(single(candidate, "shellOn", system).system, system, f"what {system}'s shell is for")


@criterion("tools-follow-package")
def tools_follow_package(candidate):
    same_items(enter_later(candidate)[2], ["just", "fd", "tree"], "the changed package's shell")


@criterion("needs-no-build")
def needs_no_build(candidate):
    require(
        candidate.value("package") not in candidate.needs("shellOn", None),
        "the shell depends on the built package",
    )
