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
SUBJECT = '  Today\'s $5 ${off}, 50%d \\t "new"\n'
BANNER = '-e $HOME `id` it\'s "100%s" \\n %H\nEOF\n  end\\'
VARIABLES = {f"COURIER_{n}": value for n, value in enumerate(AWKWARD)}
SPOOL = 'out box/it\'s $USER %n \\t "*"'


def run_unit(candidate, spool, banner):
    """Start the unit, and give what the program recorded."""
    settings = {
        "enable": True,
        "spoolDir": str(spool),
        "subject": SUBJECT,
        "banner": banner,
        "extraArgs": AWKWARD,
        "environment": VARIABLES,
    }
    system = SystemFiles(candidate, "host", settings)
    launch = Launch(system, UNIT, host=NODE)
    unit = launch.unit
    if not any(line.startswith("+") for line in unit.all("Service", "ExecStartPre")):
        require_writable(unit, UNIT, str(spool))
    system.build_file(f"/etc/systemd/system/{UNIT}")
    variables = launch.environment()
    equal(len(unit.all("Service", "ExecStart")), 1, "the number of ExecStart lines")
    for line in unit.all("Service", "ExecStartPre"):
        ran = candidate.run(launch.words(line, variables), env=variables)
        if not line.startswith("-"):
            ran.ok()
    return candidate.run(launch.words(unit.last("Service", "ExecStart"), variables), env=variables).ok()


@cache
def start(candidate):
    """Start the unit. The spool folder, and the program's arguments and variables."""
    plain = SystemFiles(candidate, "plain")
    plain.unit(UNIT)
    plain.require_built()
    spool = candidate.folder() / SPOOL
    said = run_unit(candidate, spool, BANNER)
    count, *rest = said.split("\0")[:-1]
    return spool, rest[: int(count)], dict(entry.split("=", 1) for entry in rest[int(count) :])


@criterion("unit-intact")
def unit_intact(candidate):
    system = SystemFiles(candidate, "plain")
    equal(Launch(system, UNIT, online=True).unit.last("Service", "Restart"), "on-failure", "Restart")
    require(system.starts_at_boot(UNIT), "nothing starts the unit")
    require(not candidate.value("hasUnit", {}), "a disabled courier has a unit")


@criterion("arguments-exact")
def arguments_exact(candidate):
    spool, argv, _ = start(candidate)
    equal(argv[2:], ["--spool", str(spool), "--subject", SUBJECT, *AWKWARD], "the arguments after the node")


@criterion("host-name-expands")
def host_name_expands(candidate):
    equal(start(candidate)[1][:2], ["--node", NODE], "the first arguments")


@criterion("environment-exact")
def environment_exact(candidate):
    found = start(candidate)[2]
    for name, value in VARIABLES.items():
        equal(found.get(name), value, name)


@criterion("banner-exact")
def banner_exact(candidate):
    spool = start(candidate)[0]
    equal(candidate.read(spool / "banner"), BANNER, "the banner")
    for banner in ("-n", ""):
        run_unit(candidate, spool, banner)
        equal(candidate.read(spool / "banner"), banner, "the banner after a change and a restart")
