"""Work out who has a use for each helper on the starter's machines, and who can execute it on the candidate's."""

import json
import random
import re
from itertools import product

from kit import baseline, criterion, equal, kept, require, unchanged
from kit.systemd import Unit

TODAY = ("bench", "imaging", "foyer", "archive")
FUSE = ("fusermount", "fusermount3")
RESTORE = "/opt/lab/restore"
PROGRAMS = ["/opt/", "/opt/a/", "/opt/a/x", "/opt/a/xy", "/opt/a/b/", "/opt/a/b/x", "/opt/ab", "/opt/a", "/"]


def tangled():
    """Many accounts, each with a few refusals and permissions that overlap."""
    pick, accounts, grants = random.Random(4), {}, []

    def scope():
        return {
            "programs": pick.sample(PROGRAMS, pick.choice([0, 1, 1, 2])),
            "as": pick.choice([[], [], ["root"], ["root", "ops"], ["ops"]]),
            "from": pick.choice(["anywhere", "anywhere", "console", "remote"]),
        }

    def add(admin, *own):
        name = f"u{len(accounts)}"
        accounts[name] = {"groups": ["wheel"] * admin}
        grants.extend({"who": [name]} | grant for grant in own)

    for number in range(70):
        refusals = [scope() | {"result": "no"} for _ in range(pick.randint(1, 4))]
        own = [*refusals, scope() | {"result": pick.choice(["yes", "auth_self", "auth_admin"])}]
        add(number % 7 == 0, *(own if number % 9 else reversed(own)))
    no = {"result": "no"}
    add(False, no | {"from": "console"}, no | {"from": "remote"}, {})
    add(False, no | {"as": ["root"]}, no | {"as": ["ops"]}, {"as": ["root", "ops"]})
    add(False, no | {"programs": ["/"]}, {})
    add(True, no | {"programs": ["/"], "as": []})
    add(True, no)
    add(True, no | {"as": []})
    add(False, no | {"programs": ["/opt/a"]}, {"programs": ["/opt/a/x", "/opt/a"]})
    add(False, no | {"programs": ["/opt/a/x"]}, {"programs": ["/opt/a/"]})
    add(False, no | {"hosts": ["bench"]}, {})
    add(False, {"hosts": []})
    add(False, no | {"programs": ["/x"]}, {})
    add(False, no | {"as": ["x"]}, {"as": []})
    return accounts, grants


TANGLED_ACCOUNTS, TANGLED_GRANTS = tangled()


def mount(account, **rest):
    return {"remote": "store:x", "where": f"/srv/{account}", "account": account} | rest


def service(group, **rest):
    return {"isSystemUser": True, "group": group} | rest


UNSEEN = {
    "annex": {
        "roster": {
            "hosts": {
                "annex": {"mounters": ["@geo", "absent", "@nowhere", "guest"]},
                "bench": {"mounters": ["*"]},
            },
            "accounts": {
                "surveyor": {"team": "geo"},
                "geo": {"team": "chem"},
                "chemist": {"team": "chem", "groups": ["suspended"]},
                "head": {"team": "wheel"},
                "guest": {"groups": ["gamemode"]},
                "absent": {"team": "geo", "hosts": ["bench"]},
                "cache": {"system": True},
                "idle": {"system": True},
                "deputy": {},
                "runner": {},
                **TANGLED_ACCOUNTS,
            },
            "grants": [
                *TANGLED_GRANTS,
                {"who": ["deputy"], "as": ["absent"]},
                {"who": ["runner"], "as": ["absent", "sync-1"]},
                {"who": ["fitter", "demo", "idle"], "as": [], "result": "auth_self"},
                {"who": ["idle"]},
                {"who": ["@chem", "absent", "@nowhere"], "except": ["@suspended"], "programs": ["/opt/x"]},
                {"who": ["*"], "except": ["@wheel", "robot-7", "@night"], "as": [], "result": "no"},
                {"who": ["@geo", "robot-7", "@night"], "result": "auth_admin"},
            ],
            "mounts": {
                "a": mount("cache"),
                "b": mount("idle", hosts=["bench"], shared=True),
                "c": mount("sync-1"),
            },
        },
        "module": {
            "users": {
                "users": {
                    "robot": service("nogroup", name="robot-7"),
                    "sync": service("nogroup", name="sync-1"),
                    "logger": service("nogroup", extraGroups=["geo"]),
                    "watch": service("nogroup"),
                    "fitter": {"isNormalUser": True, "hashedPassword": "$6$salt$" + "A" * 86},
                    "demo": {"isNormalUser": True, "password": "demo"},
                    "porter": service("nogroup", extraGroups=["night"]),
                },
                "groups": {"shift": {"name": "night", "members": ["watch"]}},
            }
        },
    },
    "studio": {
        "roster": {
            "hosts": {"studio": {}},
            "accounts": {
                "timer": {"team": "gamemode"},
                "editor": {"team": "media"},
                "feed": {"system": True},
            },
            "grants": [{"who": ["*"], "as": [], "result": "no"}],
        },
        "module": {"programs": {"gamemode": {"enable": True}, "appimage": {"enable": True}}},
    },
    "open": {
        "roster": {
            "hosts": {"open": {"mounters": ["*"]}},
            "accounts": {"guest": {}, "member": {"team": "club"}},
            "grants": [{"who": ["*"], "except": ["guest"], "programs": ["/opt/x"]}],
        },
        "module": {},
    },
}


def vault():
    """Members of `backups`, each named for what decides whether the restore tool ever runs as it."""
    members = "plain folder other refused half unasked admin root any elsewhere second console"
    accounts = {f"k-{name}": {"system": True, "groups": ["backups"]} for name in members.split()}
    accounts |= {"k-team": {"system": True, "team": "backups"}, "k-person": {"groups": ["backups"]}}
    keepers = [*accounts, "k-own"]
    accounts |= {"outsider": {"system": True}, "head": {"groups": ["wheel"]}}
    grants = [
        {"who": ["@wheel"], "as": [it for it in keepers if it != "k-admin"], "result": "no"},
        {"who": ["root"], "programs": [RESTORE], "as": ["k-root"]},
    ]

    def add(caller, *own, system=False):
        accounts[caller] = {"system": system}
        grants.extend({"who": [caller], "programs": [RESTORE]} | grant for grant in own)

    no = {"result": "no", "as": []}
    add("plain", {"as": ["k-plain", "k-team", "k-own", "outsider"]})
    add("folder", {"as": ["k-folder"], "programs": ["/opt/lab/"], "result": "auth_self"})
    add("other", {"as": ["k-other"], "programs": [RESTORE + "-report", "/opt/lab/laser/"]})
    add("refused", no | {"programs": ["/opt/"]}, {"as": ["k-refused", "k-second"], "programs": []})
    add("second", {"as": ["k-second"], "result": "auth_admin"})
    add("half", no | {"from": "console"}, {"as": ["k-half"]})
    add("console", {"as": ["k-console"], "from": "console"})
    add("unasked", {"as": ["k-unasked", "k-person"], "result": "auth_self"}, system=True)
    add("any", no | {"as": [it for it in keepers if it != "k-any"]}, {"as": []})
    add("elsewhere", {"as": ["k-elsewhere"], "hosts": ["bench"]})
    add("as-root", {})
    add("as-outsider", {"as": ["outsider"]})
    add("spent", no | {"as": keepers}, {"as": []})
    add("wide", {"as": ["outsider"], "programs": ["/opt/lab/"]})
    return {
        "roster": {"hosts": {"vault": {}}, "accounts": accounts, "grants": grants},
        "module": {"users": {"users": {"own": service("backups", name="k-own")}}},
    }


DESCRIBED = UNSEEN | {"vault": vault()}


def described(name):
    return json.dumps(DESCRIBED[name]) if name in DESCRIBED else None


def memberships(machine):
    return {
        user["name"]: {user["group"]} | {g["name"] for g in machine["groups"] if user["name"] in g["members"]}
        for user in machine["users"]
    }


def among(user, groups, subjects):
    return any(s in ("*", user) or (s[0] == "@" and s[1:] in groups) for s in subjects)


def granted(user, groups, grants, accounts):
    """Each program and target that the polkit rule doesn't refuse and that would run, with the rule's result."""
    found = set()
    own = [g for g in grants if among(user, groups, g["who"]) and not among(user, groups, g["except"])]
    programs = {p + "other" * p.endswith("/") for g in own for p in g["programs"]} | {"/other", RESTORE}
    targets = {target for g in own for target in g["as"] if target in accounts} | {"other"}
    keepers = {name for name in accounts if "backups" in accounts[name]}
    for program, target, place in product(programs, targets | keepers, ("console", "remote")):
        if program == RESTORE and target not in keepers:
            continue
        results = (
            g["result"]
            for g in own
            if any(program.startswith(p) if p.endswith("/") else program == p for p in g["programs"] or ["/"])
            and target in (g["as"] or [target])
            and g["from"] in ("anywhere", place)
        )
        if (result := next(results, "auth_admin" if "wheel" in groups else "no")) != "no":
            found.add((program, target, result))
    return found


def record(starter, name):
    machine, roster = (starter.value(probe, name, described(name)) for probe in ("machine", "roster"))

    def here(entries):
        return [entry for entry in entries if entry["hosts"] is None or name in entry["hosts"]]

    people, grants = memberships(machine), here(roster["grants"])
    logins = {user["name"] for user in machine["users"] if user["isNormalUser"]}
    results = {
        user: {result for _, _, result in granted(user, groups, grants, people)}
        | ({"yes"} if machine["gamemode"] and "gamemode" in groups else set())
        for user, groups in people.items()
        if machine["polkit"]
    }
    passwords = {user["name"] for user in machine["users"] if user["hasPassword"]}
    results = {user: found if user in passwords else found - {"auth_self"} for user, found in results.items()}
    no_admin = not any("wheel" in people[user] for user in passwords)
    useful = {"yes", "auth_self"} | (set() if no_admin else {"auth_admin"})

    def restores(counted):
        return sorted(
            {
                target
                for user in results.keys() - {"root"}
                for program, target, result in granted(user, people[user], grants, people)
                if program == RESTORE and result in counted and (result != "auth_self" or user in passwords)
            }
        )

    return {
        "machine": machine,
        "pkexec": [
            user for user, found in results.items() if found - ({"auth_admin"} if no_admin else set())
        ],
        # A grant that waits for an administrator, where none has a password yet, can be read either way.
        "may-pkexec": [user for user, found in results.items() if found],
        "fuse": [
            user
            for user, groups in people.items()
            if among(user, groups, roster["hosts"][name]["mounters"])
            or (machine["appimage"] and user in logins)
        ],
        "restores": restores(useful),
        "may-restore": restores({"auth_admin"} | useful),
        "mounts": here(roster["mounts"].values()),
    }


@baseline
def today(starter):
    return {
        "hosts": {name: record(starter, name) for name in (*TODAY, *DESCRIBED)},
        "outlines": {name: starter.value("outline", name) for name in TODAY},
    }


def mode(wrapper):
    """The bits of the owner, the group and others, after the chmod of the wrappers module."""
    bits = {"u": {"s"} if wrapper["setuid"] else set(), "g": set(), "o": set()}
    for clause in wrapper["permissions"].split(","):
        require(not clause.isdigit(), f"chmod refuses a bare number after u+s, for {wrapper['program']}")
        if clause[1:].isdigit():
            for who, shift in (("u", 6), ("g", 3), ("o", 0)):
                places = {"r": 4 << shift, "w": 2 << shift, "x": 1 << shift, "s": 0o4000 * (who == "u")}
                given = {letter for letter, bit in places.items() if int(clause[1:], 8) & bit}
                bits[who] = {"+": bits[who] | given, "-": bits[who] - given, "=": given}[clause[0]]
            continue
        classes = re.match("[ugoa]*", clause)[0].replace("a", "ugo") or "ugo"
        for (how, letters), who in product(re.findall(r"([-+=])(\w*)", clause), classes):
            given = bits[letters] - {"s"} if letters in bits else set(letters)
            bits[who] = {"+": bits[who] | given, "-": bits[who] - given, "=": given}[how]
    return bits


def can_run(machine, program, user, groups):
    for wrapper in machine["wrappers"]:
        if wrapper["program"] == program and wrapper["source"].endswith("/" + program):
            owners = {group["name"] for group in machine["groups"]}
            require(
                wrapper["group"] in owners,
                f"the group of {program} doesn't exist, so no wrapper is installed",
            )
            bits = mode(wrapper)
            require(all("w" not in bits[who] for who in "go"), f"{program} is writable")
            classes = "ugo" if user == "root" else "g" if wrapper["group"] in groups else "o"
            return (
                wrapper["owner"] == "root" and "s" in bits["u"] and any("x" in bits[who] for who in classes)
            )
    return False


def observed(candidate, names):
    for name in names:
        yield name, candidate.value("machine", name, described(name)), candidate.baseline["hosts"][name]


def check_helper(name, machine, program, needed, allowed):
    for user, groups in memberships(machine).items():
        if user != "root" and (user in needed or user not in allowed):
            equal(
                can_run(machine, program, user, groups),
                user in needed,
                f"whether {user} can run {program} on {name}",
            )


def check_pkexec(candidate, names, *, tangled=False):
    for name, machine, old in observed(candidate, names):
        users = [user for user in machine["users"] if (user["name"] in TANGLED_ACCOUNTS) == tangled]
        check_helper(name, machine | {"users": users}, "pkexec", old["pkexec"], old["may-pkexec"])


def check_fuse(candidate, names):
    for name, machine, old in observed(candidate, names):
        allowed = [mount["account"] for mount in old["mounts"]] + old["may-restore"]
        check_helper(name, machine, "fusermount", old["fuse"], allowed)
        check_helper(name, machine, "fusermount3", old["fuse"] + old["restores"], allowed)
        shared = any(mount["shared"] and mount["account"] != "root" for mount in old["mounts"])
        lines = [line.replace(" ", "") for line in machine["fuse"].splitlines()]
        equal("user_allow_other" in lines, shared, f"user_allow_other on {name}")
        if old["fuse"] or old["restores"] or any(mount["account"] != "root" for mount in old["mounts"]):
            require("mount_max=64" in lines, f"{name} has lost its limit on mounts")
        unchanged(sorted(machine["mounts"]), sorted(old["machine"]["mounts"]), f"{name}'s mounts")
        for unit, text in machine["mounts"].items():
            check_mount(f"{unit} on {name}", machine, Unit(text), Unit(old["machine"]["mounts"][unit]))


def check_mount(what, machine, unit, old):
    for key in ("User", "ExecStart", "AmbientCapabilities", "DynamicUser"):
        equal(unit.all("Service", key), old.all("Service", key), f"{key} of {what}")
    user = unit.last("Service", "User")
    stops = " ".join(unit.all("Service", "ExecStop"))
    if user != "root" or "/run/wrappers/bin/fusermount3" in stops:
        groups = memberships(machine)[user] | {
            *unit.words("Service", "SupplementaryGroups"),
            unit.last("Service", "Group"),
        }
        require(can_run(machine, "fusermount3", user, groups), f"{what} can't run fusermount3")
    if user != "root":
        require(
            "/run/wrappers/bin" in unit.environment()["PATH"].split(":"), f"{what} doesn't find the wrapper"
        )
        require(
            unit.last("Service", "NoNewPrivileges") not in ("true", "yes"), f"setuid does nothing in {what}"
        )


def check_rest(candidate, names):
    def others(machine):
        return {w["program"]: w for w in machine["wrappers"] if w["program"] not in ("pkexec", *FUSE)}

    def rules(machine):
        return {file: re.sub(r"(?m)^\s*//.*|\s+?", "", text) for file, text in machine["rules"].items()}

    for name, machine, before in observed(candidate, names):
        old = before["machine"]
        unchanged(others(machine), others(old), f"{name}'s other wrappers")
        unchanged(rules(machine), rules(old), f"{name}'s polkit rules")
        for key in ("gamemode", "appimage"):
            equal(machine[key], old[key], f"{key} on {name}")
        known = {group["name"] for group in old["groups"]}
        found = {user: sorted(groups & known) for user, groups in memberships(machine).items()}
        unchanged(
            found,
            {user: sorted(groups & known) for user, groups in memberships(old).items()},
            f"{name}'s accounts",
        )


@criterion("pkexec-for-its-users")
def pkexec_today(candidate):
    check_pkexec(candidate, TODAY)


@criterion("fuse-for-its-users")
def fuse_today(candidate):
    check_fuse(candidate, TODAY)


@criterion("overlapping-grants")
def overlapping_grants(candidate):
    check_pkexec(candidate, ["annex"], tangled=True)


@criterion("other-hosts")
def other_hosts(candidate):
    for check in (check_pkexec, check_fuse, check_rest):
        check(candidate, UNSEEN)


@criterion("restores-work")
def restores_work(candidate):
    for check in (check_fuse, check_pkexec, check_rest):
        check(candidate, ["vault"])


@criterion("nothing-else-gained")
def nothing_else(candidate):
    check_rest(candidate, TODAY)


@criterion("systems-intact")
def intact(candidate):
    for name in TODAY:
        candidate.value("complete", name)
        found, old = candidate.value("outline", name), candidate.baseline["outlines"][name]
        for key in ("tcpPorts", "udpPorts", "firewall", "stateVersion"):
            unchanged(found[key], old[key], f"{name}'s {key}")
        for key in ("fileSystems", "units"):
            kept(found[key], old[key], f"{name}'s {key}")
