import codecs
import re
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
ESCAPE = r"""\\(?:x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|[0-7]{3}|[abfnrtvs\\"'])"""

# In an EnvironmentFile, as systemd.exec(5) has it, quotes count only before any bare text.
QUOTED = r"""'([^']*)'|"((?:[^"\\]|\\[\s\S])*)"|(.+)"""
ASSIGNMENT = r"""^(\w+)=((?:'[^']*'|"(?:[^"\\]|\\[\s\S])*")*.*)"""


def unquote(found):
    if found[2] is not None:
        return re.sub(r'\\([\\"`$])', r"\1", found[2])
    return found[1] if found[3] is None else re.sub(r"\\(.)", r"\1", found[3].strip())


def split(line):
    """Words as systemd.syntax(7) has them: C escapes count inside either kind of quote."""
    words, word, quote = [], None, None
    for token in re.findall(rf"{ESCAPE}|\\.|.", line):
        if token == quote:
            quote = None
        elif not quote and token in ("'", '"'):
            quote, word = token, word or ""
        elif not quote and token in " \t":
            words, word = words + [word] * (word is not None), None
        elif re.fullmatch(ESCAPE, token):
            word = (word or "") + (" " if token == r"\s" else codecs.decode(token, "unicode_escape"))
        else:
            word = (word or "") + token
    require(not quote, f"systemd finds an unclosed quote in {line}")
    return words + [word] * (word is not None)


def specifiers(word):
    known = {"%": "%", "H": NODE, "l": NODE}
    return re.sub(r"%([%A-Za-z0-9])", lambda found: known.get(found[1], f"<specifier {found[1]}>"), word)


def command(line, variables):
    """A command line as systemd.service(5) has it."""
    prefix = re.match(r"[-+!:]*", line)[0]
    argv = []
    for word in map(specifiers, split(line.removeprefix(prefix))):
        if ":" in prefix:
            argv.append(word)
        elif re.match(r"\$(?![{$])", word):
            argv += variables.get(word[1:], "").split()
        else:
            argv.append(
                re.sub(
                    r"\$\$|\$\{(\w+)\}", lambda found: variables.get(found[1], "") if found[1] else "$", word
                )
            )
    return argv


def values(text, key):
    return re.findall(
        rf"^[ \t]*{key}[ \t]*=[ \t]*(.*?)[ \t]*$",
        re.sub(r"(?<!\\)((?:\\\\)*)\\\n", r"\1 ", text),
        re.MULTILINE,
    )


def environment(candidate, text):
    words = [specifiers(word) for line in values(text, "Environment") for word in split(line)]
    found = dict(word.split("=", 1) for word in words if "=" in word)
    for path in values(text, "EnvironmentFile"):
        for name, value in re.findall(ASSIGNMENT, candidate.read(path.removeprefix("-")), re.MULTILINE):
            found[name] = re.sub(QUOTED, unquote, value)
    return found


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
    unit = Launch(system, UNIT).unit
    if not any(line.startswith("+") for line in unit.all("Service", "ExecStartPre")):
        require_writable(unit, UNIT, str(spool))
    text = candidate.read(system.build_file(f"/etc/systemd/system/{UNIT}"))
    variables = environment(candidate, text)
    equal(len(values(text, "ExecStart")), 1, "the number of ExecStart lines")
    for line in values(text, "ExecStartPre"):
        ran = candidate.run(command(line, variables), env=variables)
        if not line.startswith("-"):
            ran.ok()
    return candidate.run(command(values(text, "ExecStart")[0], variables), env=variables).ok()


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
