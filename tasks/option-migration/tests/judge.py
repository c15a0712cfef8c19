import random

from kit import criterion, equal, require

OPTION_DEFAULT, DEFAULT, PLAIN, FORCE = 1500, 1000, 100, 50
PRIORITIES = [10, FORCE, PLAIN, PLAIN, PLAIN, 101, DEFAULT, DEFAULT, 1400, OPTION_DEFAULT, 2000, False]
DEFAULTS = {"paths": [], "level": 3, "host": "vault.example.org", "port": 2222}
SUCCESSORS = {"dirs": "paths", "target": "destination"}
TARGETS = [
    "old.test:7",
    "10.0.0.7",
    "nas_2:65535",
    "vault.example.org",
    "vault.example.org:2222",
    "new.test:22",
]


def mixed_hosts():
    """Seeded lists of definitions. A host's targets differ in priority, since version 1 didn't merge two."""
    dice = random.Random(2)
    for _ in range(80):
        pool = [[name, [f"/{name}/{n}"][: dice.randrange(4)]] for name in ("dirs", "paths") for n in (1, 2)]
        pool += [["destination.host", "new.test"], ["destination.port", dice.choice([8, 22, 2222])]]
        pool = [[*each, dice.choice(PRIORITIES)] for each in pool]
        pool += [["target", dice.choice(TARGETS), each] for each in dice.sample(sorted(set(PRIORITIES)), 2)]
        yield dice.sample(pool, dice.randint(1, 6))


def job_under_new_names(definitions):
    """The job if each definition had been made under the new name, or None if two conflict."""
    made = {field: [(OPTION_DEFAULT, value)] for field, value in DEFAULTS.items()}
    for name, value, priority in (each for each in definitions if each[2] is not False):
        if name == "target":
            host, _, port = value.partition(":")
            made["host"].append((priority, host))
            made["port"].append((priority, int(port or 22)))
        else:
            made[SUCCESSORS.get(name, name).removeprefix("destination.")].append((priority, value))
    won = {
        field: [value for at, value in each if at == min(at for at, _ in each)]
        for field, each in made.items()
    }
    paths = sorted(path for each in won.pop("paths") for path in each)
    if any(len(set(values)) > 1 for values in won.values()):
        return None
    return {"paths": paths} | {field: values[0] for field, values in won.items()}


def check(job, what, **wanted):
    job["paths"].sort()
    equal(job, DEFAULTS | wanted, what)


def gives(candidate, *definitions, **wanted):
    check(candidate.value("job", definitions), f"the job for {definitions}", **wanted)


@criterion("old-hosts-keep-meaning")
def old_hosts_keep_meaning(candidate):
    archive = candidate.value("own", "archive")
    check(archive, "archive's job", paths=["/etc", "/srv/archive"], host="nas.example.org", port=8022)
    gives(candidate, ["target", "tape.test:901"], ["dirs", ["/a"]], host="tape.test", port=901, paths=["/a"])
    gives(candidate, ["target", "Tape-2.test"], host="Tape-2.test", port=22)
    gives(candidate, ["target", "tape.test"], ["target", "tape.test"], host="tape.test", port=22)
    equal(candidate.value("dirs", [["paths", ["/b"]]]), ["/b"], "dirs, read on a host that sets paths")
    equal(candidate.value("dirs", []), [], "dirs, read on a host that sets nothing")
    job = candidate.value("entangled")["job"]
    check(job, "an entangled host's job", paths=["/a", "/level-9"], level=9, host="tape.test", port=9)
    for definition in (["dirs", "/a"], ["target", "tape.test:65536"], ["target", "tape.test:ssh"]):
        candidate.error("job", [definition])


@criterion("warns-the-old")
def warns_the_old(candidate):
    for old, value, new in (
        ("dirs", ["/a"], "paths"),
        ("dirs", [], "paths"),
        ("target", "tape.test", "destination"),
    ):
        for definition in ([old, value], [old, value, DEFAULT]):
            found = candidate.value("warnings", [definition])
            require(found, f"setting {old} gives no warning")
            for text in found:
                require(
                    f"fleet.backup.{old}" in text and f"fleet.backup.{new}" in text,
                    f"setting {old} warns: {text}",
                )
    for definitions in filter(job_under_new_names, mixed_hosts()):
        found = candidate.value("warnings", definitions)
        used = {name for name, _, priority in definitions if priority is not False} & SUCCESSORS.keys()
        require(used or not found, f"{definitions} warns: {found}")
        for old in used:
            names = (f"fleet.backup.{old}", f"fleet.backup.{SUCCESSORS[old]}")
            named = any(all(name in text for name in names) for text in found)
            require(named, f"{definitions} gives no warning about {old}")
    found = candidate.value("entangled")["warnings"]
    require("the host's own" in found and len(found) > 1, f"a host with a warning of its own has {found}")


@criterion("new-hosts-quiet")
def new_hosts_quiet(candidate):
    check(candidate.value("own", "portal"), "portal's job", paths=["/srv/portal"], level=9)
    new = [["paths", ["/a"]], ["destination.host", "b.test"], ["destination.port", 5]]
    gives(candidate, *new, paths=["/a"], host="b.test", port=5)
    for definitions in (
        [],
        new,
        [["target", "tape.test", False], ["dirs", ["/a"], False], ["compress", True, False]],
    ):
        equal(candidate.value("warnings", definitions), [], f"the warnings for {definitions}")


@criterion("priorities-survive")
def priorities_survive(candidate):
    gives(candidate, ["dirs", ["/a"]], ["paths", ["/b"]], paths=["/a", "/b"])
    gives(candidate, ["dirs", ["/a"], DEFAULT], ["paths", ["/b"]], paths=["/b"])
    gives(candidate, ["dirs", ["/a"], FORCE], ["paths", ["/b"]], paths=["/a"])
    old, host, port = ["target", "old.test:7"], ["destination.host", "new.test"], ["destination.port", 8]
    gives(candidate, [*old, DEFAULT], host, host="new.test", port=7)
    gives(candidate, [*old, DEFAULT], port, host="old.test", port=8)
    gives(candidate, [*old, FORCE], host, port, host="old.test", port=7)
    gives(candidate, old, [*host, DEFAULT], [*port, DEFAULT], host="old.test", port=7)
    gives(candidate, [*old, 700], [*host, 600], [*port, 800], host="new.test", port=7)
    candidate.error("job", [old, host])
    candidate.error("job", [old, port])
    candidate.error("job", [old, ["target", "other.test:7"]])
    for definitions in mixed_hosts():
        if wanted := job_under_new_names(definitions):
            gives(candidate, *definitions, **wanted)
            equal(sorted(candidate.value("dirs", definitions)), wanted["paths"], f"dirs for {definitions}")
        else:
            candidate.error("job", definitions)


@criterion("removed-is-explained")
def removed_is_explained(candidate):
    hosts = [[["compress", value]] for value in (True, False, None, "zstd", 0, [], {})]
    hosts += [
        [["compress", True, priority], ["level", 5]] for priority in (PLAIN, DEFAULT, OPTION_DEFAULT, 2000)
    ]
    for definitions in hosts:
        said = candidate.error("job", definitions)
        require(
            "compress" in said and "level" in said and "does not exist" not in said, f"the error is: {said}"
        )
