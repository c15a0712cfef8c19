import gzip
from pathlib import Path

from kit import criterion, equal, require

STARTER = Path(__file__).parent.parent / "starter"
SHARED = ["bin/logtally", "share/severity.awk"]
HOST_TOOLS = "[\"' =:(](/usr)?/bin(/(g?awk|cat|gzip|sort)|[\"':]|$)"
LOG = "1 WARN a\n2 FATAL b\n3 INFO c\n4 WARN d\n"
COUNTS = "2 WARN\n1 FATAL\n"
LINES = 'END { print NR, "lines" }\n'
# What the script calls, and what a wrapper might.
USUAL_TOOLS = (
    "awk bash cat gzip sort basename dirname env gawk grep gunzip mktemp readlink realpath sed sh zcat"
)
PAGER = '#!/bin/sh\nread -r first\nannounce "$ON_CALL: $first"\ntest -e a.log && exit 3\n'


def tally(candidate, folder, *logs, **env):
    return candidate.run([candidate.build("package") / "bin/logtally", *logs], cwd=folder, env=env).ok()


@criterion("installs")
def installs(candidate):
    shared = candidate.run(["cat", *SHARED], cwd=candidate.repo).ok()
    require(shared == "".join((STARTER / name).read_text() for name in SHARED), "bin/ or share/ was changed")
    # Started by a link, among files that are named like its rules, on logs whose names a shell would mangle.
    files = {"a b.log": LOG, "-*.log": "5 INFO e\n", "severity.awk": LINES, "share/severity.awk": LINES}
    folder = candidate.folder(files | {"links/tally": candidate.build("package") / "bin/logtally"})
    ran = candidate.run([folder / "links/tally", "a b.log", "-*.log", "-"], cwd=folder, stdin="6 WARN f\n")
    equal(ran.ok(), "3 WARN\n1 FATAL\n", "the count")
    # The checkout is still there while this runs, so a use of it would go unnoticed above.
    checkout = f"{candidate.repo}/share\n{candidate.repo}/bin"
    found = candidate.run(["grep", "-RlF", checkout, candidate.build("package")]).stdout
    require(not found, f"{found.strip()} reads the checkout")
    script = (STARTER / SHARED[0]).read_text() + "echo done\n"
    later = candidate.variant({SHARED[0]: script, SHARED[1]: LINES})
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
    tools = {f"bin/{name}": "#!/bin/sh\nexit 9\n" for name in USUAL_TOOLS.split()}
    folder = candidate.folder({"a.log": LOG, "b.gz": gzip.compress(b"0 WARN f\n"), **tools})
    equal(tally(candidate, folder, "a.log", "b.gz", PATH=folder / "bin"), "3 WARN\n1 FATAL\n", "the count")


@criterion("caller-settings")
def caller_settings(candidate):
    programs = {"my bin/page": PAGER, "my bin/announce": '#!/bin/sh\necho "paged $1"\n'}
    folder = candidate.folder({"a.log": LOG, "severity.awk": LINES, "my rules/lines.awk": LINES, **programs})
    for rules in (folder / "my rules/lines.awk", "severity.awk"):
        equal(tally(candidate, folder, "a.log", LOGTALLY_RULES=rules), "4 lines\n", f"the count by {rules}")
    # The notifier has the caller's PATH, variables and folder, and its failure is logtally's.
    env = {"LOGTALLY_NOTIFY": "page", "PATH": folder / "my bin", "ON_CALL": "night desk"}
    ran = candidate.run([candidate.build("package") / "bin/logtally", "a.log"], cwd=folder, env=env)
    wanted = [3, COUNTS + "paged night desk: 2 WARN\n"]
    equal([ran.code, ran.stdout], wanted, "the [status, output] with a notifier")
