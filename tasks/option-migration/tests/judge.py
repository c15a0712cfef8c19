from kit import criterion, equal, require

DEFAULT, FORCE = 1000, 50


def check(job, what, **wanted):
    job["paths"].sort()
    equal(job, {"paths": [], "level": 3, "host": "vault.example.org", "port": 2222} | wanted, what)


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


@criterion("new-hosts-quiet")
def new_hosts_quiet(candidate):
    check(candidate.value("own", "portal"), "portal's job", paths=["/srv/portal"], level=9)
    new = [["paths", ["/a"]], ["destination.host", "b.test"], ["destination.port", 5]]
    gives(candidate, *new, paths=["/a"], host="b.test", port=5)
    for definitions in ([], new, [["target", "tape.test", False], ["dirs", ["/a"], False]]):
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


@criterion("removed-is-explained")
def removed_is_explained(candidate):
    for value in (True, False, None):
        said = candidate.error("job", [["compress", value]])
        require(
            "compress" in said and "level" in said and "does not exist" not in said, f"the error is: {said}"
        )
