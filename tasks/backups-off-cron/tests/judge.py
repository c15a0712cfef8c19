"""The hosts are booted, and each job's run under systemd is compared with the starter's under cron."""

import re
import tomllib
from itertools import zip_longest
from shlex import join

from fleet import BackupHost

from kit import baseline, criterion, equal, kept, require, unchanged
from kit.files import fixture, unedited
from kit.outlines import intact
from kit.rig import once, rig

TODAY, ANNEX = ("db1", "files1"), "annex"
INVENTORY = fixture("inventory.nix")
UNSEEN = {"inventory.nix": INVENTORY, "secrets/key": "dummy\n", "secrets/annex/secrets/key": "other dummy\n"}
LATER = UNSEEN | {"inventory.nix": INVENTORY.replace("later = false", "later = true")}
EVENTS = tomllib.loads(fixture("moments.toml"))
PUNCTUAL = {"Persistent": "no", "OnClockChange": "no"}
PUNCTUAL |= {"RandomizedDelayUSec": "0", "RandomizedOffsetUSec": "0"}
CRON_JOBS = r"grep -vE '^(\w+=|#|\s*$)' /etc/crontab"


@criterion("same-moments")
def same_moments(candidate):
    """Asks systemd when each job's running timers will elapse."""
    for name in TODAY:
        check_moments(candidate, name)


@criterion("no-late-or-cut-runs")
def no_late_or_cut_runs(candidate):
    """Runs a job that leaves helpers, lets one overrun, deploys while jobs run, and reads the units' terms."""
    annex = BackupHost("deployed-annex", system(candidate, ANNEX), candidate.baseline[ANNEX]["jobs"])
    for _ in range(2):
        equal(len(annex.run("helper")[1]), 1, "the number of calls in a run of a job that leaves helpers")
    annex.machine.wait_until_succeeds("pgrep -cxf 'sleep infinity' | grep -x 4 # all helpers live", 10)
    check_overrun(annex)
    check_deployment(annex, rig.build(candidate.variant(LATER), "system", ANNEX))
    annex.machine.discard()
    # One timer has been tried with an overlong run. The others must deal with that as it does.
    terms = PUNCTUAL | {"DeferReactivation": annex.timers("overlong")[0]["DeferReactivation"]}
    for booted in (annex, *(host(candidate, name) for name in TODAY)):
        for job in (job for job, entry in booted.jobs.items() if entry["schedules"]):
            check_punctual(booted, job, terms)
    for what, _, call in every_call(candidate):
        require(not re.search(r"=\d", call["limit"]), f"systemd cuts {what} short: {call['limit']}")


@criterion("same-runs")
def same_runs(candidate):
    """Starts each job, and compares what its programs were given."""
    for name in TODAY:
        check_runs(candidate, name)


@criterion("credentials")
def credentials(candidate):
    """Reads the files that a job's variables name, and all of its credentials, as its programs do."""
    for what, job, call in every_call(candidate):
        for variable, path in job["secrets"].items():
            kept(call["files"].splitlines(), [f"{variable}={path}"], f"the files of {what}")
            place = call["variables"][variable]
            require(place.startswith("/run/credentials/"), f"${variable} of {what} is {place}, no credential")
        equal(set(call["credentials"].split()), set(job["secrets"].values()), f"the credentials of {what}")


@criterion("locks")
def locks(candidate):
    """Tries the locks from inside each job, and starts each while its lock is taken."""
    for what, job, call in every_call(candidate):
        equal(call["locks"], job["lock"], f"the lock that {what} holds")
    for booted in (host(candidate, name) for name in (*TODAY, ANNEX)):
        for job in booted.working:
            ended = booted.run(job, f"touch /run/calls/locked-out; flock {booted.lock(job)}")
            equal(ended, (True, []), f"the success and calls of {job} on {booted.name}, with its lock taken,")


@criterion("other-schedules")
def other_schedules(candidate):
    """The moments of the jobs in inventory.nix."""
    check_moments(candidate, ANNEX)


@criterion("other-commands")
def other_commands(candidate):
    """The runs of the jobs in inventory.nix. Its host that leaves out all that it may must evaluate."""
    check_runs(candidate, ANNEX)
    candidate.variant(UNSEEN).value("outline", "spare")


def held(tree):
    return sorted(tree.run(["find", "scripts", "secrets", "-type", "f"], cwd=tree.repo).ok().splitlines())


@criterion("systems-intact")
def systems_intact(candidate):
    """Evaluates the hosts as they are deployed, searches what they need for secrets, and reads their crontabs."""
    unedited(candidate, "inventory.nix", "scripts", "secrets")
    equal(held(candidate), held(candidate.starter), "the files in scripts/ and secrets/")
    for name in TODAY:
        old = candidate.baseline[name]
        intact(candidate.value("outline", name), old["outline"], name)
        needs = "\n".join(candidate.needs("toplevel", name))
        leaks = candidate.run(["xargs", "grep", "-rlF", "dummy-backup-secret"], stdin=needs, seconds=60)
        equal(leaks.stdout, "", f"the secrets in the store of {name}")
        machine = host(candidate, name).machine
        equal(machine.succeed(CRON_JOBS), old["heartbeat"], f"the cron jobs of {name}")
        kept(machine.succeed("ls /run/backup-locks").split(), old["locks"], f"the lock files of {name}")


@baseline
def before(starter):
    seen = {}
    for name in (*TODAY, ANNEX):
        jobs = (starter if name in TODAY else starter.variant(UNSEEN)).value("jobs", name)
        booted = BackupHost(name, system(starter, name), jobs)
        events = {key: [e for one in job["schedules"] for e in EVENTS[one]] for key, job in jobs.items()}
        seen[name] = {
            "jobs": jobs,
            "outline": name in TODAY and starter.value("outline", name),
            "heartbeat": booted.machine.succeed(f"{CRON_JOBS} --max-count=1"),
            "locks": booted.machine.succeed("ls /run/backup-locks").split(),
            "moments": {job: booted.moments(*events[job]) for job in jobs},
            "runs": {job: booted.run_by_cron(job) for job in booted.working},
        }
    return seen


@rig.scene
def todays_hosts(candidate):
    return [host(candidate, name) for name in TODAY]


def system(candidate, name):
    return rig.build(candidate if name in TODAY else candidate.variant(UNSEEN), "system", name)


@once
def host(candidate, name):
    return BackupHost(name, system(candidate, name), candidate.baseline[name]["jobs"])


@once
def runs(booted):
    return {job: booted.run(job) for job in booted.working}


def every_call(candidate):
    for booted in (host(candidate, name) for name in (*TODAY, ANNEX)):
        for job, (_, calls) in runs(booted).items():
            require(calls, f"{job} on {booted.name} runs nothing")
            yield from ((f"{job} on {booted.name}", booted.jobs[job], call) for call in calls)


def check_moments(candidate, name):
    booted = host(candidate, name)
    for job, wanted in candidate.baseline[name]["moments"].items():
        found = booted.moments(*(event for timer in booted.timers(job) for event in timer["events"]))
        for new, old in zip_longest(found, wanted):
            equal(new, old, f"a start of {job} on {name} {booted.jobs[job]['schedules']}, in UTC,")


def check_overrun(annex):
    timers = [timer["Id"] for timer in annex.timers("overlong")]
    require(timers, f"overlong on {annex.name} has no running timer")
    with annex.holding("overlong"):
        annex.machine.script("overrun.sh", stdin="\n".join(timers))
    annex.machine.wait_until_fails(f"systemctl show -P SubState {join(timers)} | grep -E 'running|waiting'")
    steps = [call["arguments"][1] for call in annex.calls("overlong")]
    equal(steps, ["hold", "done"], f"what has run on {annex.name} of a job that fell due during its own run")


def check_deployment(annex, later):
    with annex.holding(*(jobs := ("changed", "dropped", "paused"))):
        annex.machine.switch(later, check=False)
    for job in jobs:
        ends = [call["files"] for call in annex.calls(job) if call["arguments"][1:] == ["done", job]]
        equal(ends, ["RESTIC_PASSWORD_FILE=key"], f"what a run's last step reads, once its job is {job},")


def check_punctual(booted, job, terms):
    what, service, timers = f"{job} on {booted.name}", booted.at_boot[booted.units[job]], booted.timers(job)
    require(timers, f"{what} has no running timer")
    for timer in timers:
        kept(timer, terms, f"the timer of {what}")
        require("TimersMonotonic" not in timer, f"{what} also starts by {timer.get('TimersMonotonic')}")
        late = timer["AccuracyUSec"]
        require(re.fullmatch(r"1min|[\d.]+[mu]?s", late), f"{what} can be {late} late")
    was_due = any(timer.get("LastTriggerUSec") for timer in timers)
    require(was_due or service["InactiveExitTimestampMonotonic"] == "0", f"{what} also runs at boot")
    equal(service["Restart"], "no", f"Restart of {what}")


def check_runs(candidate, name):
    booted = host(candidate, name)
    variables = {"HOME", "USER", "LOGNAME"}.union(*(job["variables"] for job in booted.jobs.values()))
    for job, (succeeded, calls) in runs(booted).items():
        what, (succeeded_before, calls_before) = f"{job} on {name}", candidate.baseline[name]["runs"][job]
        equal([c["arguments"] for c in calls], [c["arguments"] for c in calls_before], f"the calls of {what}")
        equal(succeeded, succeeded_before, f"the success of {what}")
        names = sorted(variables - {*booted.jobs[job]["secrets"], "CRON_TZ", "LANG"})
        for call, old in zip(calls, calls_before, strict=True):
            # NixOS's cron sets USER, and the rig's doesn't.
            old["variables"].setdefault("USER", old["user"])
            unchanged(given(call, names), given(old, names), what)


def given(call, names):
    variables = call["variables"]
    return {key: call[key] for key in ("user", "folder", "input", "access")} | {
        "variables": {name: variables.get(name) for name in names},
        "locale": (variables.get("LANG") or "C").replace("POSIX", "C"),
        "shell": variables.get("SHELL", "").rpartition("/")[2],
    }
