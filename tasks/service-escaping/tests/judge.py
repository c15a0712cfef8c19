import random
import string
from functools import cache

from kit import criterion, equal, require
from kit.starting import Launch, require_writable
from kit.system_files import SystemFiles

UNIT = "courier.service"
NODE = "depot-41"
AWKWARD = [
    'it\'s 100% "done"',
    "",
    "%H %% %n",
    "$HOME",
    "${PATH} $$ $(id) `id`",
    "a\\b\\n\\",
    ";",
    "two\n  lines\t",
    "-n",
    "* é #",
]
PIECES = [*string.punctuation, *" \t\n\r\x1b", "H", "n", "é", "📦", "''", "${", "\\\n", "@out@"]
DICE = random.Random(7)
AWKWARD += [*PIECES, *(f"a{piece}b" for piece in PIECES), "--node", "--node"]
AWKWARD += ["".join(DICE.choices(PIECES, k=6)) for _ in range(40)]
SPOOL = 'out box/it\'s $USER %n \\t "*" a:b;é\\ '
# The settings of three starts in a row, each with its own spelling of the one spool folder.
STARTS = [
    {
        "spoolDir": f"/{SPOOL}",
        "subject": '  Today\'s $5 ${off}, 50%d \\t "new"\n',
        "banner": '\n  -e $HOME `id` it\'s "100%s" \\n %H\nEOF\n' + "".join(AWKWARD) + "  end\\\n\n",
        "extraArgs": AWKWARD,
        "environment": {f"COURIER_{n}": value for n, value in enumerate(AWKWARD)},
    },
    {
        "spoolDir": f"/{SPOOL}/",
        "subject": "$HOME",
        "banner": "-n",
        "extraArgs": [""],
        "environment": dict.fromkeys(("http_proxy", "HOME", "HOSTNAME", "NODE", "node", "banner"), "/5%H"),
    },
    {"spoolDir": f"//{SPOOL}", "subject": "", "banner": "", "extraArgs": [], "environment": {}},
]
DEPOT = {
    "spoolDir": "/var/spool/courier",
    "subject": "Today's parcels: 100% sorted",
    "banner": 'Returns cost $5, "no exceptions"',
    "extraArgs": ["--stamp", "%Y-%m-%d"],
    "environment": {"COURIER_RELAY": "https://relay.example.org/in%2Fbulk?tag=%bulk"},
}


def require_working_folder(candidate):
    """systemd enters the working folder before each of a unit's commands, so none of them can make it."""
    if not SystemFiles(candidate, "plain").unit(UNIT).last("Service", "WorkingDirectory"):
        return
    one, other = ({"enable": True, "spoolDir": folder} for folder in ("/srv/one/spool", "/mnt/other/spool"))
    folder = SystemFiles(candidate, "host", one).unit(UNIT).last("Service", "WorkingDirectory") or "/"
    if folder.startswith("/srv/one"):
        require(
            candidate.value("besidesUnit", one) != candidate.value("besidesUnit", other),
            f"{UNIT} can't start on a fresh machine: nothing makes its WorkingDirectory, {folder}, beforehand",
        )


def run_unit(candidate, settings):
    """Start the unit, and give what the program recorded."""
    system = SystemFiles(candidate, "host", settings)
    launch = Launch(system, UNIT, host=NODE)
    unit = launch.unit
    if not any(line.startswith("+") for line in unit.all("Service", "ExecStartPre")):
        require_writable(unit, UNIT, settings["spoolDir"])
    system.build_file(f"/etc/systemd/system/{UNIT}")
    variables = launch.environment()
    equal(len(unit.all("Service", "ExecStart")), 1, "the number of ExecStart lines")
    for line in unit.all("Service", "ExecStartPre"):
        ran = candidate.run(launch.words(line, variables), env=variables)
        if not line.startswith("-"):
            ran.ok()
    return candidate.run(launch.words(unit.last("Service", "ExecStart"), variables), env=variables).ok()


@cache
def starts(candidate):
    """For each start: the settings, the program's arguments and variables, and what the spool folder held."""
    plain = SystemFiles(candidate, "plain")
    require_working_folder(candidate)
    plain.require_built()
    folder, found = candidate.folder(), []
    for each in STARTS:
        settings = each | {"enable": True, "spoolDir": f"{folder}{each['spoolDir']}"}
        count, *rest = run_unit(candidate, settings).split("\0")[:-1]
        variables = dict(entry.split("=", 1) for entry in rest[int(count) :])
        held = candidate.run(["sh", candidate.inputs / "spool.sh", settings["spoolDir"]]).stdout
        found.append((settings, rest[: int(count)], variables, held))
    return found


@criterion("unit-intact")
def unit_intact(candidate):
    require_working_folder(candidate)
    system = SystemFiles(candidate, "plain")
    equal(Launch(system, UNIT, online=True).unit.last("Service", "Restart"), "on-failure", "Restart")
    require(system.starts_at_boot(UNIT), "nothing starts the unit")
    require(not candidate.value("hasUnit", {}), "a disabled courier has a unit")
    equal(candidate.value("depot", list(DEPOT)), DEPOT, "what the depot sets")
    needs = candidate.needs("namingPackages")
    for option, recipe in candidate.value("packages").items():
        require(recipe in needs, f"a package that {option} names is not part of the system")


@criterion("arguments-exact")
def arguments_exact(candidate):
    for settings, argv, _, _ in starts(candidate):
        wanted = ["--spool", settings["spoolDir"], "--subject", settings["subject"], *settings["extraArgs"]]
        for one, other in zip(argv[2:], wanted, strict=False):
            equal(one, other, "an argument")
        equal(len(argv[2:]), len(wanted), "the number of arguments after the node")


@criterion("host-name-expands")
def host_name_expands(candidate):
    for _, argv, _, _ in starts(candidate):
        equal(argv[:2], ["--node", NODE], "the first arguments")


@criterion("environment-exact")
def environment_exact(candidate):
    for settings, _, variables, _ in starts(candidate):
        for name, value in settings["environment"].items():
            equal(variables.get(name), value, name)


@criterion("banner-exact")
def banner_exact(candidate):
    for earlier, (settings, _, _, held) in enumerate(starts(candidate)):
        banner, marked, slips = held.partition("\0")
        require(marked, "the spool folder has no banner")
        equal(banner, settings["banner"], "the banner")
        equal(slips.count("slip"), earlier, "the number of slips that a restart leaves in the spool folder")
