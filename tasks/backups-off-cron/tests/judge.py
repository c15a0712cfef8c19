"""Works out what cron did with an inventory, and compares the timers' moments and the services' runs with that."""

import re
import shlex
from functools import cache
from itertools import product

from moments import DAYS, cron_moments, timer_moments, together

from kit import baseline, criterion, equal, kept, require, unchanged
from kit.machine import Machine
from kit.systemd import escaped, truthy

TODAY = ("db1", "files1")
# What systemd gives every service, from /etc/locale.conf.
LANG = "en_US.UTF-8"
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
      "in background" = {
        schedule = "@daily";
        command = "{ sleep 0.5; restic prune; } &";
        secrets.RESTIC_PASSWORD_FILE = ./secrets/key;
      };
      "srv/www" = { schedule = "@daily"; command = "false | rsync -a $LATER $# .%"; };
      "z_last v1.2" = {
        schedule = "@daily";
        command = "sftp -b - %%a";
        environment = { NIX_CONF_DIR = "/etc/nix-backup"; LANG = "C.UTF-8"; };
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


class Host(Machine):
    places = ("/run/backup-locks", "/var/lib/backup", "/var/lib/postgresql", "/root")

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

    def to_the_end(self, job, script, stdin, stops=False):
        """Runs a script and waits for its background steps. If the service stops first, its credentials go."""
        stop = f"rm -rf {self.root}/run/credentials" if stops else ""
        wait = f"flock -w 10 {self.root}/run/backup-locks/{job['lock']} true"
        return self.calls(f"(\n{script}\n)\ncode=$?\n{stop}\n{wait}\nexit $code", stdin)

    def under_systemd(self, job):
        (script, stdin), unit = self.start(job["unit"]), self.unit(job["unit"])
        if not {"LANG", f"LANG={LANG}"} & set(unit.words("Service", "UnsetEnvironment")):
            script = re.sub(r"(?m)^env -i ", f"env -i LANG={LANG} ", script)
        return self.to_the_end(job, script, stdin, stops=unit.last("Service", "ExitType") != "cgroup")

    def under_cron(self, job):
        command, *lines = (piece.replace("\\%", "%") for piece in re.split(r"(?<!\\)%", job["command"]))
        stdin = "\n".join(lines)
        home, tools = f"{self.root}{HOMES[job['user']]}", f"{self.root}/run/current-system/sw/bin"
        env = job["environment"] | {"HOME": home, "USER": job["user"], "LOGNAME": job["user"], "PATH": tools}
        words = ["env", "-i", *(f"{key}={value}" for key, value in env.items()), "bash", "-c", command]
        script = f"cd {home}; exec 9<{self.root}/run/backup-locks/{job['lock']}; flock 9; {shlex.join(words)}"
        return self.to_the_end(job, script, stdin and stdin.removesuffix("\n") + "\n")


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
            *machine.under_systemd(job),
            *machine.under_cron(job),
        )
        for key, job in machine.running.items()
    ]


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
            for name in sorted((names | {"HOME", "USER", "LOGNAME"}) - {*job["secrets"], "CRON_TZ", "LANG"}):
                equal(call["env"].get(name), old["env"].get(name), f"${name} of {what}")
            found, wanted = ((one["env"].get("LANG") or "C").replace("POSIX", "C") for one in (call, old))
            equal(found, wanted, f"the locale of {what}")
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
            # An instance that has no file of its own is never removed.
            dropped = job["unit"] in machine.facts["units"] and truthy(
                unit.last("Unit", "X-StopOnRemoval") or "yes"
            )
            require(not dropped, f"a deployment that drops {what} stops it in mid-run")
            require(
                unit.last("Service", "ExitType") != "cgroup",
                f"a daemon that {what} leaves blocks its later runs",
            )
            require(
                unit.last("Service", "KillMode") in ("process", "none"),
                f"what {what} leaves running is killed",
            )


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
