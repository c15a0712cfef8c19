import gzip
from pathlib import Path

from kit import criterion, equal, require

STARTER = Path(__file__).parent.parent / "starter"
SHARED = ["bin/logtally", "share/severity.awk"]
HOST_TOOLS = "[\"' =:(](/usr)?/bin(/(g?awk|cat|gzip|sort)|[\"':]|$)"
LOG = "1 WARN a\n2 FATAL b\n3 INFO c\n4 WARN d\n"
COUNTS = "2 WARN\n1 FATAL\n"


def tally(candidate, folder, *logs, **env):
    return candidate.run([candidate.build("package") / "bin/logtally", *logs], cwd=folder, env=env).ok()


@criterion("installs")
def installs(candidate):
    shared = candidate.run(["cat", *SHARED], cwd=candidate.repo).ok()
    require(shared == "".join((STARTER / name).read_text() for name in SHARED), "bin/ or share/ was changed")
    equal(tally(candidate, candidate.folder({"a b.log": LOG}), "a b.log"), COUNTS, "the count")
    # The checkout is still there while this runs, so a use of it would go unnoticed above.
    found = candidate.run(["grep", "-RlF", f"{candidate.repo}/share", candidate.build("package")]).stdout
    require(not found, f"{found.strip()} reads the checkout")
    script = (STARTER / SHARED[0]).read_text() + "echo done\n"
    later = candidate.variant({SHARED[0]: script, SHARED[1]: 'END { print NR, "lines" }\n'})
    said = tally(later, candidate.folder({"a.log": LOG}), "a.log")
    equal(said, "4 lines\ndone\n", "the output after a change to the script and its rules")


@criterion("empty-path")
def empty_path(candidate):
    folder = candidate.folder({"new.log": LOG, "old.log.gz": gzip.compress(b"0 ERROR e\n0 WARN f\n")})
    equal(
        tally(candidate, folder, "new.log", "old.log.gz", PATH=""), "3 WARN\n1 ERROR\n1 FATAL\n", "the count"
    )
    # This machine's own tools would do for the run above.
    found = candidate.run(["grep", "-RlE", HOST_TOOLS, candidate.build("package")]).stdout.split()
    require(not found, f"{found} use the host's programs")


@criterion("own-tools-first")
def own_tools_first(candidate):
    tools = {f"bin/{name}": "#!/bin/sh\nexit 9\n" for name in ("awk", "bash", "cat", "gzip", "sort")}
    folder = candidate.folder({"a.log": LOG, "b.gz": gzip.compress(b"0 WARN f\n"), **tools})
    equal(tally(candidate, folder, "a.log", "b.gz", PATH=folder / "bin"), "3 WARN\n1 FATAL\n", "the count")


@criterion("caller-settings")
def caller_settings(candidate):
    pager = '#!/bin/sh\nread -r first\necho "paged: $first"\n'
    folder = candidate.folder({"a.log": LOG, "lines.awk": 'END { print NR, "lines" }', "bin/page": pager})
    equal(
        tally(candidate, folder, "a.log", LOGTALLY_RULES=folder / "lines.awk"),
        "4 lines\n",
        "the count by other rules",
    )
    said = tally(candidate, folder, "a.log", LOGTALLY_NOTIFY="page", PATH=folder / "bin")
    equal(said, COUNTS + "paged: 2 WARN\n", "the output with a notifier")
