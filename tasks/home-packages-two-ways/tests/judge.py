"""Each home's package set is asked what it holds and what it refuses, on the hosts and on the laptops."""

from kit import baseline, criterion, equal, kept, require, unchanged
from kit.files import fixtures, unedited

LINUX, MAC = "x86_64-linux", "aarch64-darwin"
HOSTS = ("devbox", "bench")
HOMES = (("devbox", "ops"), ("devbox", "analyst"), ("bench", "rig"), (LINUX, "ops"), (MAC, "analyst"))
SYSTEMS = (("devbox", None), ("bench", None), ("lab", None))
# Who is at each place of the unseen tree. None is the host's system.
CROWDS = {"lab": ["tinker", "tink", "plain", "robot", None], "annex": ["tinker"], LINUX: ["tinker", "tink"]}
UNSEEN = tuple((place, who) for place, crowd in CROWDS.items() for who in crowd if who)
LICENSED = {
    "ops": ["terraform"],
    "analyst": ["ngrok"],
    "tinker": ["ngrok"],
    "plain": ["ngrok"],
    "tink": ["terraform"],
}


def unseen(tree):
    return tree.variant(fixtures("inputs"))


def ask(tree, fact, place, who):
    if who in (crowd := CROWDS.get(place, [])):
        return unseen(tree).value("unseenFacts", place, crowd)[crowd.index(who)][fact]
    return tree.value("facts", place, who)[fact]


@baseline
def before(starter):
    return (
        {f"{place} {who}": ask(starter, "packages", place, who) for place, who in HOMES + UNSEEN + SYSTEMS}
        | {f"installed {place} {who}": starter.value("installed", place, who) for place, who in HOMES}
        | {f"unfree {host}": ask(starter, "unfree", host, None) for host, _ in SYSTEMS}
        | {host: starter.value("system", host) for host in HOSTS}
    )


def as_before(candidate, place, who):
    found = ask(candidate, "packages", place, who)
    unchanged(found, candidate.baseline[f"{place} {who}"], f"{who or 'the system'} on {place}")


@criterion("as-on-the-laptop")
def as_on_the_laptop(candidate):
    for host, who in (("devbox", "ops"), ("lab", "tinker"), ("annex", "tinker")):
        found, laptop = ask(candidate, "packages", host, who), candidate.baseline[f"{LINUX} {who}"]
        for part in ("tmux", "socat", "home"):
            unchanged(found[part], laptop[part], f"against the laptop's, {part} of {who} on {host}")
        marks = [mark for mark in found["marks"] if mark != "host"]
        equal(marks, laptop["marks"], f"the order of {who}'s overlays on {host}")
    marks = ask(candidate, "packages", "lab", "robot")["marks"]
    equal(marks.count("robot"), 1, "how often the overlay of a home from a host's file is applied")


@criterion("hosts-choices-kept")
def hosts_choices_kept(candidate):
    for host, who in (("devbox", "ops"), ("lab", "tinker"), ("lab", "robot"), ("annex", "tinker")):
        found, was = ask(candidate, "packages", host, who), candidate.baseline[f"{host} {who}"]
        unchanged(found["machine"], was["machine"], f"{who} on {host}")
        equal(found["marks"].count("host"), was["marks"].count("host"), f"uses of {host}'s overlay for {who}")


@criterion("licences-hold")
def licences_hold(candidate):
    for place, who in UNSEEN + HOMES:
        equal(ask(candidate, "unfree", place, who), LICENSED.get(who, []), f"what {who} may use on {place}")
    uses = unseen(candidate).value("borrowed", "annex", "packer", "tinker", "runner")
    require(uses["owner"], "tinker can't use the packer of annex's overlay, though it is licensed")
    require(not uses["other"], "runner's home installs the packer of annex's overlay, with no licence")


@criterion("others-unchanged")
def others_unchanged(candidate):
    for place, who in (("devbox", "analyst"), ("bench", "rig"), ("lab", "plain"), *SYSTEMS):
        as_before(candidate, place, who)
    for host, _ in SYSTEMS:
        equal(
            ask(candidate, "unfree", host, None), candidate.baseline[f"unfree {host}"], f"what {host} may use"
        )


@criterion("laptops-unchanged")
def laptops_unchanged(candidate):
    for place, who in ((LINUX, "ops"), (MAC, "analyst"), (LINUX, "tinker")):
        as_before(candidate, place, who)


@criterion("systems-intact")
def systems_intact(candidate):
    unedited(candidate, "home", "hosts", "people.nix", "licences.nix")
    for place, who in HOMES:
        was = candidate.baseline[f"installed {place} {who}"]
        kept(candidate.value("installed", place, who), was, f"{who} on {place}")
    for host in HOSTS:
        kept(candidate.value("system", host), candidate.baseline[host], host)
    for name in (*HOSTS, f"ops@{LINUX}", f"analyst@{MAC}"):
        equal(candidate.value("complete", name), [], f"the warnings of {name}")
