"""Each home's files are built and given to an account, whose real ssh and git must settle on what they did before."""

import re
from shlex import quote

from kit import baseline, criterion, equal, kept, unchanged
from kit.files import STARTER, fixture, fixtures
from kit.rig import once, rig

DESTINATIONS = fixture("inputs/destinations.txt").split()
# A case is a profile and an own module of observe.nix.
TODAY = [("oncall", "none"), ("analyst", "none")]
UNSEEN = [("linux", "none"), ("mac", "none"), ("empty", "none")]
OWN = [("linux", "unseen"), ("oncall", "today"), ("analyst", "today")]
UNORDERED = ("localforward", "remoteforward", "dynamicforward", "sendenv", "setenv")


@criterion("ssh-today")
def ssh_today(candidate):
    """Asks `ssh -G` about each destination, in today's homes."""
    compare(candidate, "ssh", TODAY)


@criterion("other-catalogues")
def other_catalogues(candidate):
    """The same with other teams and profiles."""
    compare(candidate, "ssh", UNSEEN)


@criterion("own-modules")
def own_modules(candidate):
    """The same with an own module on top of each set of teams."""
    compare(candidate, "ssh", OWN)


@criterion("git-unchanged")
def git_unchanged(candidate):
    """Asks git for its settings and for what it ignores, in all of those homes."""
    compare(candidate, "git", TODAY + UNSEEN + OWN)


@criterion("nothing-deprecated")
def nothing_deprecated(candidate):
    """Looks for warnings, and builds a home with Home Manager's compatibility code taken out."""
    for name, own in TODAY + UNSEEN:
        equal(tree_of(candidate, name).value("deprecated", name, own), [], f"what is deprecated in {name}")
    found, usual = (observed(candidate, "linux", own)["ssh"] for own in ("future", "none"))
    unchanged(found, usual, "without the compatibility code, ssh -G")


@criterion("homes-intact")
def homes_intact(candidate):
    """Evaluates today's homes completely, and compares their outlines and the teams' data with the starter's."""
    for name, _ in TODAY:
        kept(candidate.value("outline", name), candidate.baseline[name], name)
        candidate.value("complete", name)
    unchanged(candidate.value("data"), candidate.baseline["data"], "the teams' data")


@baseline
def before(starter):
    homes = {f"{name} {own}": observed(starter, name, own) for name, own in TODAY + UNSEEN + OWN}
    outlines = {name: starter.value("outline", name) for name, _ in TODAY}
    return homes | outlines | {"data": starter.value("data")}


@rig.scene
def first_home(candidate):
    move_in(candidate, *TODAY[0])


def compare(candidate, program, cases):
    for name, own in cases:
        what = f"in the home of {name}{'' if own == 'none' else ' with an own module'}, {program}"
        unchanged(observed(candidate, name, own)[program], candidate.baseline[f"{name} {own}"][program], what)


def tree_of(candidate, name):
    return candidate if name in dict(TODAY) else candidate.variant(fixtures("inputs/unseen"))


@once
def workstation():
    client = rig.client("workstation")
    client.write("/etc/ssh/ssh_config", (STARTER / "docs/it-ssh_config").read_text())
    for name, text in fixtures("inputs/by-hand").items():
        client.write(f"/by-hand/{name}", text)
    return client


def move_in(candidate, name, own):
    """Gives a function that runs a command as the home's owner. In its output the home is `~`."""
    tree = tree_of(candidate, name)
    files = rig.build(tree, "files", name, own)
    account, home = tree.value("owner", name, own)
    workstation().script("move_in.sh", account, home, str(files))

    def run(command):
        owner = f"cd {quote(home)}/project && HOME={quote(home)} setpriv --reuid 1001"
        return workstation().succeed(f"{owner} bash -ec {quote(command)}").replace(f"{home}/", "~/")

    return run


@once
def observed(candidate, name, own):
    """A program's complaints are part of what it prints, so they don't count against the other."""
    run = move_in(candidate, name, own)
    return {"ssh": ssh_settings(run), "git": git_settings(run)}


def ssh_settings(run):
    each = f"for it in {' '.join(DESTINATIONS)}; do ssh -G $it true 2>&1 || true; echo ---; done"
    found = {}
    for destination, said in zip(DESTINATIONS, run(each).split("---\n")[:-1], strict=True):
        settings = {}
        for key, _, value in (line.partition(" ") for line in said.splitlines()):
            # With no address, a forward listens on localhost too.
            settings.setdefault(key, []).append(value.removeprefix("[localhost]:"))
        settings |= {key: sorted(set(settings[key])) for key in UNORDERED if key in settings}
        settings.pop("ignoreunknown", None)
        found[destination] = settings if "hostname" in settings else said
    # Only Apple's ssh would act on these.
    said = run("ssh -v -G anywhere 2>&1 >/dev/null || true")
    skipped = re.findall(r"debug1: (.*) line (\d+): Ignored unknown option", said)
    lines = {run(f"sed -n {number}p {path}").lower() for path, number in skipped}
    return found | {"skips": sorted({" ".join(re.findall(r"\w+", line)) for line in lines})}


def git_settings(run):
    found = {"ignores": run("git check-ignore .direnv/x .envrc result 2>&1 || true").split()}
    for entry in run("git config --list --null 2>&1 || true").split("\0"):
        key, _, value = entry.partition("\n")
        found.setdefault(key, []).append(re.sub(r"/[0-9a-z]{32}-", "/", value))
    return {key: sorted(values) if key.endswith("insteadof") else values for key, values in found.items()}
