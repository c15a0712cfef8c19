"""The generated files are read as ssh and git read them, and the outcome is compared with the starter's."""

import json
import re
from fnmatch import fnmatchcase

from ssh_client import Client

from kit import Unmet, baseline, criterion, equal, kept, unchanged
from kit.derivations import plan


def profile(system, teams, **more):
    identity = {"account": "ops", "name": "Ops", "email": "ops@example.org", "stateVersion": "25.05"}
    return identity | {"system": system, "teams": teams} | more


def forward(port, address, to):
    return {"bind": {"port": port}, "host": {"address": address, "port": to}}


TEAMS = {
    "one": {
        "destinations": {
            "*": {
                "identityFile": ["~/.ssh/id_fallback"],
                "options": {"Compression": "yes", "VisualHostKey": "yes", "ConnectTimeout": "9"},
            },
            "app": {
                "hostname": "app.fleet.internal",
                "identitiesOnly": True,
                "identityFile": ["~/.ssh/id_one", "~/.ssh/id_again"],
                "sendEnv": ["ONE", "LC_*"],
                "setEnv": {"GREETING": 'say "hi" \\ there', "LEVEL": 2},
                "options": {"IdentityFile": "~/.ssh/id_verbatim", "User": "app", "SendEnv": "RAW -ONE"},
            },
            "db": {
                "host": "db db-? !db-0",
                "port": 2201,
                "user": "dba",
                "proxyJump": "gate",
                "forwardAgent": False,
                "localForwards": [
                    forward(5432, "2001:db8::5", 5432),
                    {"bind": {"address": "/tmp/db.sock"}, "host": {"address": "/run/db.sock"}},
                ],
                "options": {
                    "ProxyCommand": "nc -x proxy.internal %h %p",
                    "Port": "22",
                    "LocalForward": "6432 localhost:6432",
                    "ConnectTimeout": "60",
                },
            },
            "fleet": {
                "match": "host *.fleet.internal",
                "after": ["app"],
                "user": "fleet",
                "forwardAgent": True,
                "identitiesOnly": False,
                "serverAliveInterval": 0,
                "setEnv": {"FLEET": "1"},
            },
            "lab-1": {"before": ["lab-*"], "forwardX11": False, "checkHostIP": True, "port": 2301},
            "lab-*": {"port": 2300, "options": {"ForwardX11": "yes", "CheckHostIP": "no"}},
            "vendor": {
                "user": "customer",
                "serverAliveInterval": 10,
                "options": {
                    "Include": "vendor.conf",
                    "Compression": "yes",
                    "LocalForward": "8443 localhost:443",
                    "ProxyCommand": "vendor-connect %h",
                    "SetEnv": 'PLAN=gold NOTE="two words"',
                    "CertificateFile": "~/.ssh/vendor-cert.pub",
                },
            },
        },
        "git": {
            "aliases": {"who": '!git log --format="%an" | sort -u'},
            "config": {
                "alias": {"co": "checkout"},
                "user": {"useConfigOnly": True},
                "credential": {"helper": ["", "cache"]},
            },
        },
    },
    "two": {
        "destinations": {
            "*": {"serverAliveInterval": 45, "sendEnv": ["EVERYWHERE"]},
            "app": {
                "identitiesOnly": True,
                "identityFile": ["~/.ssh/id_two"],
                "sendEnv": ["TWO"],
                "setEnv": {"TEAM": "two"},
                "options": {"SetEnv": "IGNORED=1"},
            },
            "db": {"user": "dba", "localForwards": [forward(9187, "10.0.0.7", 9187)]},
            "fleet": {"after": ["zone"], "options": {"LogLevel": "VERBOSE"}},
            "zone": {"host": "*.fleet.internal", "user": "zone", "checkHostIP": False, "forwardX11": True},
            "gate": {
                "hostname": "gate.example.org",
                "proxyCommand": "corkscrew proxy.internal 3128 %h %p",
                "remoteForwards": [
                    {"bind": {"port": 1080}},
                    {"bind": {"address": "0.0.0.0", "port": 2222}, "host": {"address": "::1", "port": 22}},
                ],
                "options": {"Hostname": "old.example.org", "RemoteForward": "9000 localhost:9000"},
            },
            "pair": {
                "host": "pair.example.org",
                "forwardX11": False,
                "checkHostIP": True,
                "options": {"forwardx11": "yes"},
            },
            "partner": {
                "options": {
                    "Compression": "yes",
                    "IdentityFile": "~/.ssh/id_issued",
                    "Include": "vendor.conf",
                    "ProxyCommand": "partner-connect %h",
                }
            },
            "kiosk": {
                "options": {
                    "ProxyJump": "gate",
                    "User": "kiosk",
                    "include": "vendor.conf",
                    "proxycommand": "none",
                }
            },
            "renamed": {
                "match": "host renamed",
                "hostname": "renamed.example.org",
                "options": {"User": "moved", "IdentityFile": "~/.ssh/id_a", "identityfile": "~/.ssh/id_b"},
            },
        },
        "git": {"config": {"credential": {"helper": ["store"]}, "alias": {"br": "branch"}}},
    },
    "bare": {},
}
TUNNELS = [
    {"via": "db", "port": 8001, "to": "10.0.0.8", "toPort": 80},
    {"via": "db", "port": 8002, "to": "10.0.0.9", "toPort": 80},
    {"via": "gate", "port": 8003, "to": "fd00::1", "toPort": 443},
]
PROFILES = {
    "linux": profile(
        "x86_64-linux", ["one", "bare", "two"], hardwareKey="~/.ssh/id_sk", tunnels=TUNNELS, delta=True
    ),
    "mac": profile("aarch64-darwin", ["two", "one"], stateVersion="24.05"),
    "empty": profile("x86_64-linux", []),
}
TODAY = ("oncall", "analyst")
TARGETS = """
    bastion forge git.example.org a.internal vpn.internal web.staging.internal root@10.9.0.4 10.9.0.4 warehouse
    nb-1.internal nb-10.internal staging internal consoles notebooks elsewhere.example scratch app db db-0 db-1 fleet
    x.fleet.internal root@x.fleet.internal lab-1 lab-2 vendor zone gate pair pair.example.org renamed partner kiosk
""".split()  # noqa: SIM905
ON_DISK = {
    ".ssh/config.local": "Host scratch db-1\n  User local\n  Compression yes\n",
    ".ssh/vendor.conf": "User vendor\nServerAliveInterval 99\nPort 2022\n",
}


def ssh(tree, name, own):
    files = ON_DISK | tree.value("files", name, own)

    def read(path):
        path = re.sub(r"^(~|/(home|Users)/\w+)/", "", path)
        if path.startswith("/") and path not in files:
            made = plan(tree, "carrier", name, own).named_in(path)
            files[path] = made[0].attrs["text"] if made else tree.run(["cat", path]).stdout
        return "\n".join(files[file] for file in sorted(files) if fnmatchcase(file, path))

    try:
        return {target: Client(read, target).options for target in TARGETS}
    except ValueError as error:
        raise Unmet(f"{name}: ssh can't read its configuration: {error}") from None


def git(tree, name, own):
    files, section = tree.value("files", name, own), ""
    values = {"ignored": files.get(".config/git/ignore", "").split()}
    for line in map(str.strip, files[".config/git/config"].splitlines()):
        if line.startswith("["):
            section = line
        elif line and line[0] not in "#;":
            key, _, value = map(str.strip, line.partition("="))
            values.setdefault(f"{section} {key.lower()}", []).append(re.sub(r"/[0-9a-z]{32}-", "/", value))
    return {key: sorted(found) if key.endswith("insteadof") else found for key, found in values.items()}


def unseen(tree):
    data = {"profiles.nix": PROFILES} | {f"teams/{name}.nix": team for name, team in TEAMS.items()}
    return tree.variant(
        {path: f"builtins.fromJSON ''{json.dumps(value)}''\n" for path, value in data.items()}
    )


def cases(tree, group):
    if group == "today":
        return [(tree, name, "none") for name in TODAY]
    if group == "unseen":
        return [(unseen(tree), name, "none") for name in PROFILES]
    return [(unseen(tree), "linux", "unseen"), (tree, "oncall", "today")]


@baseline
def before(starter):
    return {
        f"{program.__name__} {name} {own}": program(tree, name, own)
        for group in ("today", "unseen", "own")
        for tree, name, own in cases(starter, group)
        for program in (ssh, git)
    } | {name: starter.value("outline", name) for name in TODAY}


def compare(candidate, program, group):
    for tree, name, own in cases(candidate, group):
        key = f"{program.__name__} {name} {own}"
        unchanged(program(tree, name, own), candidate.baseline[key], f"{name}'s {program.__name__}")


@criterion("ssh-today")
def ssh_today(candidate):
    compare(candidate, ssh, "today")


@criterion("other-catalogues")
def other_catalogues(candidate):
    compare(candidate, ssh, "unseen")


@criterion("own-modules")
def own_modules(candidate):
    compare(candidate, ssh, "own")


@criterion("git-unchanged")
def git_unchanged(candidate):
    for group in ("today", "unseen", "own"):
        compare(candidate, git, group)


@criterion("nothing-deprecated")
def nothing_deprecated(candidate):
    for tree, name, own in cases(candidate, "today") + cases(candidate, "unseen"):
        equal(tree.value("deprecated", name, own), [], f"what is deprecated in {name}")
    found = ssh(unseen(candidate), "linux", "future")
    unchanged(found, ssh(unseen(candidate), "linux", "none"), "ssh without the compatibility code")


@criterion("homes-intact")
def homes_intact(candidate):
    for name in TODAY:
        kept(candidate.value("outline", name), candidate.baseline[name], name)
        candidate.value("complete", name)
