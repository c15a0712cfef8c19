"""Works out what cron did with an inventory, and compares the timers' moments and the services' runs with that."""

import base64
import json
import re
import shlex
from functools import cache
from itertools import product
from pathlib import Path

from kit import baseline, criterion, equal, kept, require, unchanged
from kit.derivations import STORE_PATH, Derivation
from kit.systemd import Unit, command_words

TODAY = ("db1", "files1")
MOVED = "/run/backup-locks|/run/current-system|/run/credentials|/var/lib/backup|/var/lib/postgresql|/root"
HOMES = {"backup": "/var/lib/backup", "postgres": "/var/lib/postgresql/16", "root": "/root"}
PROGRAMS = {"restic": "restic", "pg_dump": "postgresql", "rsync": "rsync", "sftp": "openssh", "tar": "gnutar"}
SCHEDULES = [
    *["@yearly", "@annually", "@monthly", "@midnight", "@hourly", "@weekly", "@daily"],
    *[
        "*/7 */5 * * *",
        "59 23 * * *",
        "08 09 */10 */5 *",
        "0 3 1-31 * 1",
        "0 3 13 * 0-7",
        "0 3 1-7 * */2",
        "5 5 */3,2 * tue",
    ],
    *[
        "0 0 * * 5-7",
        "0 0 * * sun-wed",
        "1 1 * * 1-7/3",
        "10-50/20,3 0,23 29 FEB,dec Sun",
        "0  6 2-30/7 mar-nov/4 *",
    ],
    *["0 2 * jan,apr,may,jun,jul,aug,sep,oct thu,sat", " 9 23 31 * 7", "*/90 * * * */7"],
]
UNSEEN = {
    "inventory.nix": r"""{
  annex = {
    timeZone = "Asia/Tokyo";
    packages = [ "restic" "rsync" ];
    environment = { SITE = "annex 100%d"; RESTIC_REPOSITORY = "rest:https://vault.internal/a%2Fb"; };
    jobs = {
      "/srv/www" = {
        schedule = [ "0 1 * * *" "30 2 1 * mon" ];
        user = "root";
        command = ''tar -c "$SITE" ~/www "''${LATER:-unset}" 'it'\'''s' a\ b; rsync "$NO_SUCH" # the site'';
      };
      ".dotfiles" = {
        schedule = "@daily";
        command = ''sftp -b - "5\%h" 'a\tb'%put $HOME "x" 50\%%%  rm a\b %EOF%bye'';
        environment = { NOTE = " it's $HOME `id` \\n %h "; TZ = "UTC"; EMPTY = ""; };
      };
      "Old tapes" = {
        schedule = "@daily";
        paused = true;
        command = "tar -c tapes";
        environment.SITE = "tape room";
      };
      "db-main" = {
        schedule = "@daily";
        lock = "db-main";
        command = "false | restic backup; false; sftp -b -%ls%";
        secrets = { RESTIC_PASSWORD_FILE = ./secrets/annex/secrets/key; SECOND_FILE = ./secrets/key; };
      };
      "db/main" = {
        schedule = "@daily";
        command = "restic check; exit 3";
        environment = { LATER = "set"; RESTIC_PASSWORD_FILE = "/dev/null"; };
        secrets.RESTIC_PASSWORD_FILE = ./secrets/key;
      };
      "srv/www" = { schedule = "@daily"; command = "false | rsync -a $LATER $# .%"; };
      "z_last v1.2" = {
        schedule = "@daily";
        command = "sftp -b - %%a";
        environment.NIX_CONF_DIR = "/etc/nix-backup";
      };
    };
  };
  clock = { timeZone = "America/Bogota"; jobs = { JOBS }; };
}
""".replace(
        "JOBS",
        " ".join(f'j{n} = {{ schedule = "{s}"; command = "true"; }};' for n, s in enumerate(SCHEDULES)),
    ),
    "secrets/key": "dummy-backup-secret-top\n",
    "secrets/annex/secrets/key": "dummy-backup-secret-annex\n",
}
RECORDER = r"""#!/bin/sh
PATH=ROOT/run/current-system/sw/bin
exec 8>"$(mktemp ROOT/calls/XXXXXX)"
{
  printf 'argv %s\0' "${0##*/}" "$@"
  printf 'folder %s\0' "$(pwd)"
  env -0 | sed -z 's/^/env /'
  for name in $(env | sed -n 's/^\([A-Z_]*_FILE\)=.*/\1/p'); do
    printf 'secret %s=%s\0' "$name" "$(cat "$(printenv "$name")")"
  done
  printf 'input '; cat
  printf '\0locks '
  for lock in ROOT/run/backup-locks/*; do flock -sn "$lock" true || echo "${lock##*/}"; done
  printf '\0'
} >&8
echo "output of ${0##*/}"
"""
TOOLS = {
    "bash": "bash sh",
    "coreutils": "basename cat chmod cp cut date dirname echo env false head id install ln ls mkdir mktemp mv "
    "nice printenv printf readlink realpath rm sleep sort tail tee test timeout touch tr true wc base64",
    "util-linux": "flock",
    "flock": "flock",
    "gnused": "sed",
    "gnugrep": "grep",
    "findutils": "find xargs",
    "gawk": "awk",
}
QUOTED = r"""'([^']*)'|"((?:\\[\s\S]|[^"\\])*)\""""
ASSIGNMENT = re.compile(r"""(?m)^(\w+)=((?:'[^']*'|"(?:\\[\s\S]|[^"\\])*")*)(.*)""")
LINK = """cd "$1"; while read -r tool target; do
  mkdir -p "${target%/*}"; found=$(type -P "$tool") && ln -sf "$found" "$target"
done; true"""


def truthy(value):
    return (value or "").lower() in ("1", "yes", "true", "on")


def escaped(name):
    """As systemd-escape writes it."""
    return re.sub(r"^\.|[^A-Za-z0-9:_./]", lambda c: f"\\x{ord(c[0]):02x}", name).replace("/", "-")


def unescaped(text):
    return re.sub(r"\\x(..)", lambda c: chr(int(c[1], 16)), text.replace("-", "/"))


def written_files(candidate, host):
    """The host's facts, and the text of each file that they name and that Nix would only write out."""

    def read(paths):
        texts = candidate.run(["sed", "-s", "", *paths]).ok().rstrip("\n").split("\n") if paths else []
        return [Derivation({}, path, text) for path, text in zip(paths, texts, strict=True)]

    (top,) = read([candidate.derivation_path("bundle", host)])
    files, links, seen, level = {}, [], set(), [top]
    while level:
        paths = sorted({path for drv in level for path, _ in drv.fields[1]} - seen)
        seen.update(paths)
        level = []
        for drv in read(paths):
            attrs, out = drv.attrs, drv.fields[0][0][1]
            if isinstance(attrs.get("text"), str):
                files[out + attrs.get("destination", "")] = attrs["text"]
            elif "content" in attrs and "interpreter" in attrs:
                script = f"#!{attrs['interpreter']}\n{attrs['content']}"
                files[out + (f"/bin/{drv.name}" if "$out/bin" in attrs["buildCommand"] else "")] = script
            elif "--replace-fail @" in attrs.get("buildPhase", "") and "$target" in attrs["buildPhase"]:
                text, words = candidate.read(Path(attrs["src"])), shlex.split(attrs["buildPhase"])
                for at, word in enumerate(words):
                    if word == "--replace-fail":
                        text = text.replace(words[at + 1], words[at + 2])
                files[out + (f"/bin/{drv.name}" if attrs.get("dir") == "bin" else "")] = text
            elif re.match(r"mkdir -p \$out\ncd \$out\n", command := attrs.get("buildCommand", "")):
                # linkFarm
                pairs = [shlex.split(line)[-2:] for line in re.findall(r"(?m)^ln -s.*", command)]
                links += [(target, f"{out}/{name}") for target, name in pairs]
            else:
                continue
            level.append(drv)
    facts = json.loads(top.attrs["text"])
    for target, link in [*reversed(links), *((source, path) for path, source in facts["etc"].items())]:
        files |= {link + path[len(target) :]: text for path, text in files.items() if path.startswith(target)}
    return facts, files


class Machine:
    """A host's units, run under a folder that stands for its root, with fake programs for its packages."""

    def __init__(self, candidate, name):
        self.candidate, self.name = candidate, name
        self.facts, self.written = written_files(candidate, name)
        everything = json.dumps(self.facts) + "\n".join(self.written.values())
        built = set(re.findall(STORE_PATH, " ".join(self.written)))
        paths = set(re.findall(STORE_PATH, everything)) | built
        present = candidate.run(["sh", "-c", 'for p; do [ -e "$p" ] && echo "$p"; done; true', "-", *paths])
        self.absent = paths - set(present.ok().split())
        self.root = candidate.folder()
        files = {path: self.moved(text) for path, text in self.written.items()} | self.fixtures()
        links = []
        for path in (self.absent - built) | {"/run/current-system/sw"}:
            package = "system-path" if path.endswith("/sw") else path.rsplit("/", 1)[1][33:]
            files |= {f"{path}/bin/{program}": text for program, text in self.fakes(package).items()}
            for owner, tools in TOOLS.items():
                if package == "system-path" or package.startswith(owner + "-"):
                    links += [f"{tool} .{path}/bin/{tool}\n" for tool in tools.split()]
        staged = candidate.folder({path.lstrip("/"): text for path, text in files.items()})
        candidate.run(["cp", "-a", f"{staged}/.", self.root]).ok()
        candidate.run(["bash", "-c", LINK, "-", self.root], stdin="".join(links)).ok()

    def moved(self, text):
        text = re.sub(STORE_PATH, lambda p: f"{self.root}{p[0]}" if p[0] in self.absent else p[0], text)
        tops = {re.escape("/".join(path.split("/")[:3])) for path in self.facts["etc"]}
        places = "|".join([MOVED, *sorted(tops)])
        return re.sub(rf"(?<![\w/.])(?:{places})(?![\w-])", lambda p: f"{self.root}{p[0]}", text)

    def unit(self, name):
        """A unit as systemd loads it: its own file or else its template's, and then the drop-ins."""
        units = self.facts["units"]
        found = [units[n] for n in dict.fromkeys([re.sub(r"@.*\.", "@.", name), name]) if n in units]
        whole = [unit["text"] for unit in found if not unit["dropIn"]]
        if not whole or not all(unit["enable"] for unit in found):
            return None
        # Every drop-in is called overrides.conf, so the instance's hides the template's.
        return Unit(whole[-1], *[unit["text"] for unit in found if unit["dropIn"]][-1:])

    def wanted(self, name):
        units = self.facts["units"]
        pulling = list(units.get(name, {}).get("wantedBy", []))
        for other in units:
            unit = other.endswith(".target") and Unit(units[other]["text"])
            if unit and name in unit.words("Unit", "Wants") + unit.words("Unit", "Requires"):
                pulling.append(other)
        boot = {"multi-user.target", "timers.target", "default.target"}
        return any(other in boot or self.wanted(other) for other in pulling)

    def start(self, name):
        """The command, with its folder and variables, and the input with which systemd would start a service."""
        unit = self.unit(name)
        require(unit, f"{self.name} has no {name}")
        user = unit.last("Service", "User")
        account = self.facts["users"].get(user or "root")
        require(account, f"{name} on {self.name} runs as {user}, who doesn't exist")
        instance = name.partition("@")[2].removesuffix(".service")
        credentials = f"/run/credentials/{name}"
        specifiers = {"i": instance, "I": unescaped(instance), "n": name, "N": name.removesuffix(".service")}
        specifiers |= {"d": credentials, "h": "/root", "u": "root", "t": "/run", "S": "/var/lib"}
        specifiers |= {"H": self.name, "l": self.name, "p": name.partition("@")[0], "E": "/etc"}

        def expanded(text):
            return re.sub(r"<%(\w)>", lambda s: specifiers.get(s[1], s[0]), text)

        def setting(text):
            return expanded(re.sub(r"%([%\w])", lambda s: "%" if s[1] == "%" else f"<{s[0]}>", text))

        def content(path):
            ran = self.candidate.run(["cat", self.moved(path.lstrip("-"))])
            return (ran.stdout if path.startswith("-") else ran.ok()).replace(str(self.root), "")

        env = {"USER": user or "root"}
        if truthy(unit.last("Service", "SetLoginEnvironment") or ("yes" if user else "no")):
            env |= {"HOME": account["home"], "LOGNAME": env["USER"], "SHELL": account["shell"]}
        setup = ""
        for key, parent, variable in (
            ("StateDirectory", "/var/lib", "STATE_DIRECTORY"),
            ("RuntimeDirectory", "/run", "RUNTIME_DIRECTORY"),
        ):
            for line in unit.all("Service", key):
                for folder in command_words(line):
                    env[variable] = f"{parent}/{expanded(folder)}"
                    setup += shlex.join(["mkdir", "-p", f"{self.root}{env[variable]}"]) + "\n"
        for line in unit.all("Service", "LoadCredential"):
            key, _, source = setting(line).partition(":")
            env["CREDENTIALS_DIRECTORY"] = credentials
            target = shlex.quote(f"{self.root}{credentials}")
            setup += (
                f"mkdir -p {target}; echo {shlex.quote('secret:' + source)} > {target}/{shlex.quote(key)}\n"
            )
        env |= {key: expanded(value) for key, value in unit.environment().items()}
        for path in unit.all("Service", "EnvironmentFile"):
            for key, quoted, rest in ASSIGNMENT.findall(content(setting(path))):
                env[key] = "".join(
                    single + re.sub(r'\\(["\\`$])', r"\1", double)
                    for single, double in re.findall(QUOTED, quoted)
                ) + re.sub(r"\\(.)", r"\1", rest.strip())
        for key in unit.words("Service", "UnsetEnvironment"):
            env.pop(key, None)

        stdin = (
            "".join(
                setting(line.encode("latin-1", "backslashreplace").decode("unicode_escape")) + "\n"
                for line in unit.all("Service", "StandardInputText")
            )
            + base64.b64decode("".join(unit.all("Service", "StandardInputData"))).decode()
        )
        source = unit.last("Service", "StandardInput") or "data"
        stdin = content(setting(source[5:])) if source.startswith("file:") else stdin * (source == "data")
        folder = setting(unit.last("Service", "WorkingDirectory") or "/").lstrip("-")
        folder = account["home"] if folder == "~" else folder

        starts = unit.all("Service", "ExecStart")
        oneshot = unit.last("Service", "Type") == "oneshot"
        require(len(starts) == 1 or (starts and oneshot), f"{name} has {len(starts)} ExecStart lines")
        script = f"set -e\n{setup}cd {shlex.quote(self.moved(folder))}\n"
        variables = [self.moved(f"{key}={value}") for key, value in env.items()]
        for line in unit.all("Service", "ExecStartPre") + starts:
            flags = re.match(r"[-:+!]*", line)[0]
            line = line[len(flags) :]
            words = []
            line = line.replace("$", "$$") if ":" in flags else re.sub(r"(?<= )\$(?=\w+( |$))", "\2", line)
            for word in command_words(line):
                if re.fullmatch("\2\\w+", word):
                    words += shlex.split(self.moved(env.get(word[1:], "")))
                    continue
                word = word.replace("\2", "$")
                words.append(self.moved(re.sub(r"<\$(\w+)>", lambda v: env.get(v[1], ""), expanded(word))))
            script += shlex.join(["env", "-i", *variables, *words]) + (" || true\n" if "-" in flags else "\n")
        return script, self.moved(stdin)

    def calls(self, script, stdin=""):
        """How a script ended, and what each fake program saw."""
        wrapper = """rm -rf "$0/calls" "$0/run/credentials"; mkdir "$0/calls"; bash -c "$1" >/dev/null; code=$?
        for f in "$0"/calls/*; do [ -e "$f" ] && cat "$f" && printf '\\1'; done; exit $code"""
        ran = self.candidate.run(["bash", "-c", wrapper, self.root, script], stdin=stdin)
        calls = []
        for record in ran.stdout.split("\1")[:-1]:
            call = {"argv": [], "env": {}, "secret": {}}
            for item in record.replace(str(self.root), "").split("\0")[:-1]:
                kind, _, value = item.partition(" ")
                if kind == "argv":
                    call[kind].append(value)
                elif kind in ("env", "secret"):
                    call[kind].update([value.split("=", 1)])
                else:
                    call[kind] = value
            calls.append(call)
        return ran, sorted(calls, key=lambda call: call["argv"])


class Host(Machine):
    def __init__(self, candidate, name):
        self.entry = candidate.baseline["inventory"][name]
        self.jobs, variables = {}, {"NIX_CONF_DIR": "/etc/nix"} | self.entry.get("environment", {})
        for key, job in sorted(self.entry["jobs"].items()):
            variables = variables | job.get("environment", {})
            defaults = {"user": "backup", "lock": "repository", "secrets": {}, "paused": False}
            self.jobs[key] = (
                defaults | job | {"environment": variables, "unit": f"backup@{escaped(key)}.service"}
            )
        self.running = {key: job for key, job in self.jobs.items() if not job["paused"]}
        super().__init__(candidate, name)
        equal(self.facts["failed"], [], f"the failed assertions of {name}")

    def fixtures(self):
        locks = {f"/run/backup-locks/{job['lock']}": "" for job in self.jobs.values()}
        return locks | {f"{home}/.profile": "" for home in HOMES.values()}

    def fakes(self, package):
        names = [name for name, owner in PROGRAMS.items() if package.startswith((owner + "-", "system-path"))]
        return dict.fromkeys(names, RECORDER.replace("ROOT", str(self.root)))

    def under_cron(self, job):
        command, *lines = (piece.replace("\\%", "%") for piece in re.split(r"(?<!\\)%", job["command"]))
        stdin = "\n".join(lines)
        home, tools = f"{self.root}{HOMES[job['user']]}", f"{self.root}/run/current-system/sw/bin"
        env = job["environment"] | {"HOME": home, "USER": job["user"], "LOGNAME": job["user"], "PATH": tools}
        words = ["env", "-i", *(f"{key}={value}" for key, value in env.items()), "bash", "-c", command]
        return self.calls(f"cd {home}; {shlex.join(words)}", stdin and stdin.removesuffix("\n") + "\n")


@cache
def host(candidate, name):
    return Host(candidate if name in TODAY else candidate.variant(UNSEEN), name)


@cache
def runs(machine):
    """Each job, with how it ended and what it called: under systemd, and then under cron."""
    return [
        (
            f"{key} on {machine.name}",
            job,
            *machine.calls(*machine.start(job["unit"])),
            *machine.under_cron(job),
        )
        for key, job in machine.running.items()
    ]


WEEKDAYS = ["sun", "mon", "tue", "wed", "thu", "fri", "sat"]
MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
LENGTHS = [31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]
DAYS = [(m, d, w) for m, n in enumerate(LENGTHS, 1) for d in range(1, n + 1) for w in range(7)]
NICKNAMES = {"yearly": "0 0 1 1 *", "annually": "0 0 1 1 *", "monthly": "0 0 1 * *", "weekly": "0 0 * * 0"}
NICKNAMES |= {"daily": "0 0 * * *", "midnight": "0 0 * * *", "hourly": "0 * * * *"}
SHORTHANDS = {"yearly": "01-01", "annually": "01-01", "monthly": "*-01", "weekly": "Mon", "daily": "0:0"}
SHORTHANDS |= {"hourly": "*:0", "minutely": "*:*"}


def cron_moments(schedule):
    """The days, as month, day and weekday, and the minutes of each as a bit set."""

    def values(text, low, high, names=()):
        found = set()
        for part in text.lower().split(","):
            span, _, step = part.partition("/")
            ends = [low + names.index(end) if end in names else end for end in span.split("-")]
            first, last = (low, high) if span == "*" else (int(ends[0]), int(ends[-1]))
            found.update(range(first, last + 1, int(step or 1)))
        return found

    minute, hour, day, month, weekday = NICKNAMES.get(schedule[1:], schedule).split()
    days, months = values(day, 1, 31), values(month, 1, 12, MONTHS)
    weekdays = {n % 7 for n in values(weekday, 0, 7, WEEKDAYS)}
    join = all if "*" in (day[0], weekday[0]) else any
    minutes = sum(1 << h * 60 + m for h, m in product(values(hour, 0, 23), values(minute, 0, 59)))
    return {(m, d, w): minutes for m, d, w in DAYS if m in months and join([d in days, w in weekdays])}


def timer_moments(spec, zone):
    invalid = f"OnCalendar={spec[:80]} is invalid, or not in the host's zone"

    def values(text, low, high):
        if text == "*":
            return set(range(low, high + 1))
        found = set()
        for part in text.split(","):
            require(item := re.fullmatch(r"(\d+)(?:\.\.(\d+))?(?:/(\d+))?", part), invalid)
            first, step = int(item[1]), int(item[3] or 1)
            last = int(item[2] or (high if item[3] else first))
            require(
                low <= first <= last <= high and (item[2] or not item[3] or first + step <= high), invalid
            )
            found.update(range(first, last + 1, step))
        return found

    bare = spec.removesuffix(" " + zone)
    words, weekdays = SHORTHANDS.get(bare, bare).split(), set(range(7))
    if words[0][0].isalpha():
        order, weekdays = [*WEEKDAYS[1:], "sun"], set()
        for part in words.pop(0).lower().rstrip(",").split(","):
            ends = [end[:3] for end in re.split(r"\.\.|-", part)]
            require(set(ends) <= set(order) and order.index(ends[0]) <= order.index(ends[-1]), invalid)
            weekdays.update((n + 1) % 7 for n in range(order.index(ends[0]), order.index(ends[-1]) + 1))
    date = words.pop(0).split("-") if words and ":" not in words[0] else ["*", "*"]
    time = words.pop(0).split(":") if words else ["0", "0"]
    require(not words and len(date) > 1 and date[:-2] in ([], ["*"]) and len(time) in (2, 3), invalid)
    require(len(time) == 2 or values(time[2], 0, 59) == {0}, invalid)
    months, days = values(date[-2], 1, 12), values(date[-1], 1, 31)
    minutes = sum(1 << h * 60 + m for h, m in product(values(time[0], 0, 23), values(time[1], 0, 59)))
    return {(m, d, w): minutes for m, d, w in DAYS if m in months and d in days and w in weekdays}


def together(moments):
    result = dict.fromkeys(DAYS, 0)
    for some in moments:
        for day, minutes in some.items():
            result[day] |= minutes
    return result


def timers(machine, job):
    """The started timers that activate a job's service."""
    found = []
    for name in machine.facts["units"]:
        if name.endswith(".timer") and machine.wanted(name) and (timer := machine.unit(name)):
            target = timer.last("Timer", "Unit") or name.removesuffix("timer") + "service"
            if target.replace("%i", name.partition("@")[2].removesuffix(".timer")) == job["unit"]:
                found.append(timer)
    return found


def check_moments(machine):
    zone = machine.entry["timeZone"]
    equal(machine.facts["zone"], zone, f"the time zone of {machine.name}")
    for key, job in machine.jobs.items():
        schedules = job["schedule"] if isinstance(job["schedule"], list) else [job["schedule"]]
        wanted = together(cron_moments(schedule) for schedule in schedules if not job["paused"])
        specs = [spec for timer in timers(machine, job) for spec in timer.all("Timer", "OnCalendar")]
        found = together(timer_moments(spec, zone) for spec in specs)
        day = next((day for day in DAYS if found[day] != wanted[day]), None)
        require(
            not day, f"{key} on {machine.name}, {schedules}, differs from cron on (month, day, weekday) {day}"
        )


def check_runs(machine):
    names = {name for job in machine.jobs.values() for name in [*job["environment"], *job["secrets"]]}
    for what, job, ran, calls, expected, before in runs(machine):
        equal(machine.unit(job["unit"]).last("Service", "User") or "root", job["user"], f"the user of {what}")
        equal(
            [c["argv"] for c in calls],
            [c["argv"] for c in before],
            f"the calls of {what} ({ran.stderr[-200:]})",
        )
        equal(ran.code == 0, expected.code == 0, f"the success of {what}")
        for call, old in zip(calls, before, strict=True):
            equal(call["input"], old["input"], f"the input of {what}")
            equal(call["folder"], old["folder"], f"the working directory of {what}")
            for name in sorted((names | {"HOME", "USER", "LOGNAME"}) - {*job["secrets"], "CRON_TZ"}):
                equal(call["env"].get(name), old["env"].get(name), f"${name} of {what}")
            require(call["env"].get("SHELL", "").endswith("/bash"), f"$SHELL of {what} isn't bash")


def check_secrets(machine):
    for what, job, _, calls, _, _ in runs(machine):
        require(calls, f"{what} runs nothing")
        loaded = machine.unit(job["unit"]).all("Service", "LoadCredential")
        sources = {name: f"/etc/backup-secrets/{path}" for name, path in job["secrets"].items()}
        equal(
            {line.partition(":")[2] for line in loaded}, set(sources.values()), f"the credentials of {what}"
        )
        for call, (name, source) in product(calls, sources.items()):
            equal(call["secret"].get(name), f"secret:{source}", f"the file in ${name} of {what}")


def check_locks(machine):
    for what, job, _, calls, _, _ in runs(machine):
        equal({call["locks"] for call in calls}, {job["lock"] + "\n"}, f"the locks that {what} holds")
        script, stdin = machine.start(job["unit"])
        ran, calls = machine.calls(
            f"exec 7<{machine.root}/run/backup-locks/{job['lock']}; flock 7\n{script}", stdin
        )
        fine = ["0", *machine.unit(job["unit"]).words("Service", "SuccessExitStatus")]
        require(not calls and str(ran.code) in fine, f"{what} isn't quietly dropped when its lock is taken")


@baseline
def before(starter):
    return {
        "inventory": starter.value("inventory") | starter.variant(UNSEEN).value("inventory"),
        "outline": {name: starter.value("outline", name) for name in TODAY},
        "cron": {name: starter.value("cron", name)[:1] for name in TODAY},
        "locks": {name: starter.value("locks", name) for name in TODAY},
    }


@criterion("same-moments")
def same_moments(candidate):
    for name in TODAY:
        check_moments(host(candidate, name))


@criterion("no-late-or-cut-runs")
def no_late_or_cut_runs(candidate):
    for name in TODAY:
        machine = host(candidate, name)
        for key, job in machine.running.items():
            what, unit = f"{key} on {name}", machine.unit(job["unit"])
            require(unit and timers(machine, job), f"{what} has no timer and service")
            for timer in timers(machine, job):
                require(not truthy(timer.last("Timer", "Persistent")), f"{what} catches up after an outage")
                require(
                    truthy(timer.last("Timer", "DeferReactivation")), f"{what} catches up after a long run"
                )
                for other in (
                    "RandomizedDelaySec",
                    "OnBootSec",
                    "OnActiveSec",
                    "OnStartupSec",
                    "OnUnitActiveSec",
                ):
                    require(timer.last("Timer", other) in (None, "0", "0s"), f"{what} has {other}")
                accuracy = timer.last("Timer", "AccuracySec") or "1min"
                require(
                    re.fullmatch(r"1 ?m(in)?|([1-5]?\d|60) ?(s|sec)?|\d+ ?[mu]s", accuracy),
                    f"{what} is vague",
                )
            require(not machine.wanted(job["unit"]), f"{what} also runs at boot")
            require(not truthy(unit.last("Service", "RemainAfterExit")), f"{what} runs only once")
            equal(unit.last("Service", "Restart") or "no", "no", f"Restart of {what}")
            spared = not truthy(unit.last("Service", "X-RestartIfChanged") or "yes")
            spared |= truthy(unit.last("Unit", "X-OnlyManualStart"))
            require(spared, f"a deployment that changes {what} stops it in mid-run")


@criterion("same-runs")
def same_runs(candidate):
    for name in TODAY:
        check_runs(host(candidate, name))


@criterion("credentials")
def credentials(candidate):
    for name in (*TODAY, "annex"):
        check_secrets(host(candidate, name))


@criterion("locks")
def locks(candidate):
    for name in (*TODAY, "annex"):
        check_locks(host(candidate, name))


@criterion("other-schedules")
def other_schedules(candidate):
    for name in ("annex", "clock"):
        check_moments(host(candidate, name))


@criterion("other-commands")
def other_commands(candidate):
    check_runs(host(candidate, "annex"))


@criterion("systems-intact")
def systems_intact(candidate):
    for name in TODAY:
        equal(candidate.value("cron", name), candidate.baseline["cron"][name], f"the cron jobs of {name}")
        kept(candidate.value("locks", name), candidate.baseline["locks"][name], f"the lock files of {name}")
        candidate.value("complete", name)
        found, old = candidate.value("outline", name), candidate.baseline["outline"][name]
        kept(found, old, name)
        for key in ("tcpPorts", "udpPorts"):
            unchanged(found[key], old[key], f"{key} of {name}")
        sources = [path for path in candidate.needs("toplevel", name) if not path.endswith(".drv")]
        search = ["xargs", "grep", "-rlF", "dummy-backup-secret"]
        equal(
            candidate.run(search, stdin="\n".join(sources)).stdout, "", f"the secrets in the store of {name}"
        )
