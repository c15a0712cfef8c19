"""The hosts are booted, and each job's run under systemd is compared with the starter's under cron."""

import re
import tomllib
from itertools import zip_longest
from shlex import join

from fleet import HERE, BackupHost

from kit import baseline, criterion, equal, kept, require, unchanged
from kit.rig import once, rig

TODAY, ANNEX = ("db1", "files1"), "annex"
INVENTORY = (HERE / "inventory.nix").read_text()
UNSEEN = {"inventory.nix": INVENTORY, "secrets/key": "dummy\n", "secrets/annex/secrets/key": "other dummy\n"}
LATER = UNSEEN | {"inventory.nix": INVENTORY.replace("later = false", "later = true")}
EVENTS = tomllib.loads((HERE / "moments.toml").read_text())
PUNCTUAL = {
    "Persistent": "no",
    "DeferReactivation": "yes",
    "RandomizedDelayUSec": "0",
    "TimersMonotonic": None,
}


@criterion("same-moments")
def same_moments(candidate):
    """Asks systemd when each job's running timers will elapse."""
    for name in TODAY:
        check_moments(candidate, name)


@criterion("no-late-or-cut-runs")
def no_late_or_cut_runs(candidate):
    """Reads the timers' terms from systemd, runs a job that leaves a helper, and deploys while three jobs run."""
    for name in TODAY:
        check_punctual(host(candidate, name))
    annex = boot(candidate, ANNEX, "deployed")
    check_helper(annex)
    check_deployment(annex, rig.build(candidate.variant(LATER), "system", ANNEX))


@criterion("same-runs")
def same_runs(candidate):
    """Starts each job, and compares what its programs were given."""
    for name in TODAY:
        check_runs(candidate, name)


@criterion("credentials")
def credentials(candidate):
    """Reads the files that a job's variables name, and all of its credentials, as its programs do."""
    for name in (*TODAY, ANNEX):
        for job, call in every_call(candidate, name):
            secrets, what = host(candidate, name).jobs[job]["secrets"], f"{job} on {name}"
            files = dict(line.partition("=")[::2] for line in call["files"].splitlines())
            for variable, path in secrets.items():
                equal(files.get(variable), path, f"the file in ${variable} of {what}")
                place = call["variables"][variable]
                require(
                    place.startswith("/run/credentials/"), f"${variable} of {what} is {place}, no credential"
                )
            equal(set(call["credentials"].split()), set(secrets.values()), f"the credentials of {what}")


@criterion("locks")
def locks(candidate):
    """Tries the locks from inside each job, and starts each while its lock is taken."""
    for name in (*TODAY, ANNEX):
        booted = host(candidate, name)
        for job, call in every_call(candidate, name):
            equal(call["locks"], booted.jobs[job]["lock"], f"the lock that {job} holds on {name}")
        for job in booted.working():
            ended = booted.run(job, f"flock /run/backup-locks/{booted.jobs[job]['lock']}")
            equal(ended, (True, []), f"the success and the calls of {job} on {name}, with its lock taken,")


@criterion("other-schedules")
def other_schedules(candidate):
    """The moments of the jobs in inventory.nix."""
    check_moments(candidate, ANNEX)


@criterion("other-commands")
def other_commands(candidate):
    """The runs of the jobs in inventory.nix."""
    check_runs(candidate, ANNEX)


@criterion("systems-intact")
def systems_intact(candidate):
    """Evaluates the hosts as they are deployed, searches what they need for secrets, and reads their crontabs."""
    for name in TODAY:
        candidate.value("complete", name)
        found, old = candidate.value("outline", name), candidate.baseline[name]
        kept(found, old["outline"], name)
        for key in ("tcpPorts", "udpPorts"):
            unchanged(found[key], old["outline"][key], f"{key} of {name}")
        sources = [path for path in candidate.needs("toplevel", name) if not path.endswith(".drv")]
        leaks = candidate.run(["xargs", "grep", "-rlF", "dummy-backup-secret"], stdin="\n".join(sources))
        equal(leaks.stdout, "", f"the secrets in the store of {name}")
        machine = host(candidate, name).machine
        equal(cron_jobs(machine), old["heartbeat"], f"the cron jobs of {name}")
        kept(machine.succeed("ls /run/backup-locks").split(), old["locks"], f"the lock files of {name}")


@baseline
def before(starter):
    seen = {}
    for name in (*TODAY, ANNEX):
        entry = tree(starter, name).value("inventory")[name]
        booted = BackupHost(name, rig.build(tree(starter, name), "system", name), entry)
        crontab = booted.machine.succeed("cat /etc/crontab").splitlines()
        seen[name] = {
            "entry": entry,
            "outline": name in TODAY and starter.value("outline", name),
            "heartbeat": cron_jobs(booted.machine)[:1],
            "locks": booted.machine.succeed("ls /run/backup-locks").split(),
            "moments": {key: booted.moments(events(job)) for key, job in booted.jobs.items()},
            "runs": {job: booted.run_by_cron(job, crontab) for job in booted.working()},
        }
    return seen


@rig.scene
def todays_hosts(candidate):
    for name in TODAY:
        host(candidate, name)


def tree(candidate, name):
    return candidate if name in TODAY else candidate.variant(UNSEEN)


def boot(candidate, name, label=None):
    return BackupHost(
        name, rig.build(tree(candidate, name), "system", name), candidate.baseline[name]["entry"], label
    )


host = once(boot)


@once
def runs(candidate, name):
    return {job: host(candidate, name).run(job) for job in host(candidate, name).working()}


def every_call(candidate, name):
    for job, (_, calls) in runs(candidate, name).items():
        require(calls, f"{job} on {name} runs nothing")
        yield from ((job, call) for call in calls)


def cron_jobs(machine):
    return machine.succeed(r"grep -vE '^(\w+=|#|\s*$)' /etc/crontab").splitlines()


def events(job):
    schedules = job["schedule"] if isinstance(job["schedule"], list) else [job["schedule"]]
    return [event for schedule in schedules for event in EVENTS[schedule] if not job["paused"]]


def check_moments(candidate, name):
    booted = host(candidate, name)
    for job, wanted in candidate.baseline[name]["moments"].items():
        found = booted.moments([event for timer in booted.timers(job) for event in timer["events"]])
        for new, old in zip_longest(found, wanted):
            equal(new, old, f"a start of {job} on {name} ({booted.jobs[job]['schedule']}), in UTC,")


def check_runs(candidate, name):
    booted = host(candidate, name)
    for job, (succeeded, calls) in runs(candidate, name).items():
        what, (succeeded_before, calls_before) = f"{job} on {name}", candidate.baseline[name]["runs"][job]
        equal([c["arguments"] for c in calls], [c["arguments"] for c in calls_before], f"the calls of {what}")
        equal(succeeded, succeeded_before, f"the success of {what}")
        names = {*booted.variables, "HOME", "USER", "LOGNAME"} - {
            *booted.jobs[job]["secrets"],
            "CRON_TZ",
            "LANG",
        }
        for call, old in zip(calls, calls_before, strict=True):
            # NixOS's cron sets USER, and the rig's doesn't.
            old["variables"].setdefault("USER", old["user"])
            unchanged(given(call, names), given(old, names), what)


def given(call, names):
    variables = call["variables"]
    return {key: call[key] for key in ("user", "folder", "input")} | {
        "variables": {name: variables.get(name) for name in sorted(names)},
        "locale": (variables.get("LANG") or "C").replace("POSIX", "C"),
        "shell": variables.get("SHELL", "").rpartition("/")[2],
    }


def check_punctual(booted):
    for job in booted.working():
        what, service, timers = (
            f"{job} on {booted.name}",
            booted.at_boot[booted.units[job]],
            booted.timers(job),
        )
        require(timers, f"{what} has no running timer")
        for timer in timers:
            unchanged({key: timer.get(key) for key in PUNCTUAL}, PUNCTUAL, f"the timer of {what}")
            within = re.fullmatch(r"1min|[\d.]+[mu]?s", timer["AccuracyUSec"])
            require(within, f"{what} can start {timer['AccuracyUSec']} late")
        was_due = any(timer.get("LastTriggerUSec") for timer in timers)
        require(was_due or service["InactiveExitTimestampMonotonic"] == "0", f"{what} also runs at boot")
        equal(service["Restart"], "no", f"Restart of {what}")


def check_helper(annex):
    for number in (1, 2):
        equal(
            len(annex.run("helper")[1]),
            1,
            f"the number of calls in run {number} of a job that leaves a helper",
        )
    helpers = annex.machine.execute("pgrep -cxf 'sleep infinity'")[1].strip()
    equal(helpers, "2", "the number of helpers that outlive two runs")


def check_deployment(annex, later):
    jobs = ("changed", "dropped", "paused")
    annex.forget_calls()
    annex.machine.succeed(f"systemctl start --no-block -- {join(annex.units[job] for job in jobs)}")
    for job in jobs:
        annex.machine.wait_for_file(f"/run/calls/{job}", timeout=30)
    annex.machine.switch(later, check=False)
    annex.machine.succeed("touch /run/calls/release")
    for job in jobs:
        ends = [call["files"] for call in annex.calls(job) if call["arguments"][1:] == ["done", job]]
        equal(
            ends,
            ["RESTIC_PASSWORD_FILE=key"],
            f"what the last step reads in a run whose job is {job} by a deployment",
        )
