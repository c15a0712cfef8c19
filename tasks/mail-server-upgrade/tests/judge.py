"""Finds the unit that runs Stalwart, and checks that all which refers to it, its account or its data agrees."""

import json
import re
from fnmatch import fnmatch
from functools import cache

from switch import Switch

from kit import baseline, criterion, equal, kept, require, unchanged
from kit.systemd import Unit, command_words

OLD, NEW = "stalwart-mail", "stalwart"


def entry(release, domain, pin, **more):
    return {"stateVersion": release, "mail": {"domain": domain, "firstPin": pin} | more}


# Each host's entry, the name of its account and directory, and its storage.
TODAY = {
    "mx1": (entry("24.05", "example.org", 12), OLD, "sqlite"),
    "mx2": (entry("26.05", "lists.example.org", 14, logLevel="warn"), OLD, "rocksdb"),
    "mx3": (entry("26.11", "clinic.example", 15, logLevel="warn"), NEW, "rocksdb"),
}
SERVERS = {
    "reused": (entry("23.11", "harbour.example", 16), NEW, "rocksdb"),
    "branch": (entry("26.05", "branch.example", 14), OLD, "rocksdb"),
    "mx3": (entry("24.11", "yard.example", 11, logLevel="error"), OLD, "rocksdb"),
}
STANDBYS = {
    "spare-a": (entry("23.05", "depot.example", 15, standbyFor="depot"), OLD, "sqlite"),
    "spare-b": (entry("23.11", "harbour.example", 17, standbyFor="reused"), NEW, "rocksdb"),
}
UNSEEN = (
    SERVERS
    | STANDBYS
    | {
        "depot": (entry("23.05", "depot.example", 14, logLevel="warn"), OLD, "sqlite"),
        "spare-c": (entry("26.05", "branch.example", 14, standbyFor="branch"), OLD, "rocksdb"),
    }
)

RECORDER = """#!/bin/sh
echo "${0##*/} $*" >> "$CALLS"
"""
SYSTEMCTL = (
    RECORDER
    + """case " $* " in *" is-active "*)
  for word; do case " $ACTIVE " in *" ${word%.service}.service "*) exit 0 ;; esac; done
  exit 3
esac
"""
)


def flatten(value, prefix=""):
    if not isinstance(value, dict):
        return {prefix[:-1]: value}
    return {k: v for key, item in value.items() for k, v in flatten(item, f"{prefix}{key}.").items()}


def covers(folder, path):
    return (path + "/").startswith(folder.rstrip("/") + "/")


class Host:
    def __init__(self, facts, name, expected):
        self.facts, self.name = facts, name
        self.mail, self.account, self.storage = expected[0]["mail"], *expected[1:]
        self.directory = "/var/lib/" + self.account
        self.settings = flatten(facts["settings"])
        self.units = {unit: Unit(found["text"]) for unit, found in facts["units"].items()}
        running = [n for n, u in self.units.items() if "--config=" in (u.last("Service", "ExecStart") or "")]
        equal(len(running), 1, f"the number of units that run Stalwart on {name}")
        self.id = running[0]
        self.unit = self.units[self.id]
        self.names = {self.id, *facts["units"][self.id]["aliases"]}
        self.credentials = dict(line.split(":", 1) for line in self.unit.all("Service", "LoadCredential"))

    def is_server(self, name):
        """Whether systemctl takes this name for the server."""
        return name.removesuffix(".service") + ".service" in self.names

    def source(self, value):
        """The file that a setting's macro ends up with, and whether systemd hands it over."""
        path = re.fullmatch(r"%\{file:(.*)\}%", value)
        require(path, f"{self.name} has {value!r} in place of a file's macro")
        name = path[1].removeprefix(f"/run/credentials/{self.id}/")
        return self.credentials.get(name, path[1]), name in self.credentials

    def run(self, candidate, script, files, active=True):
        """Run a script with /var/lib elsewhere. Its calls of other programs, and the files that it leaves."""
        fakes = {f"bin/{name}": RECORDER for name in ("sqlite3", "restic", "chown")}
        root = candidate.folder(
            fakes | {"bin/systemctl": SYSTEMCTL, "calls": ""} | {path[1:]: "data" for path in files}
        )
        script = re.sub(r"(/nix/store/[^/\s]+|/run/current-system/sw)/bin/", "", script or "")
        script = script.replace("/var/lib/", f"{root}/var/lib/")
        env = {"CALLS": root / "calls", "ACTIVE": " ".join(self.names) if active else ""}
        candidate.run(["bash", "-ec", f"PATH={root}/bin:$PATH\n{script}"], env=env).ok()
        calls = candidate.read(root / "calls").replace(str(root), "")
        return [line.split() for line in calls.splitlines()], root

    def asked(self, calls, *verbs):
        return any(c[0] == "systemctl" and set(verbs) & set(c) and any(map(self.is_server, c)) for c in calls)


def other_site(candidate):
    inventory = json.dumps({key: expected[0] for key, expected in UNSEEN.items()})
    return candidate.variant({"inventory.nix": f"builtins.fromJSON ''{inventory}''"})


@cache
def host(candidate, name, unseen=False):
    if unseen:
        candidate = other_site(candidate)
    return Host(candidate.value("facts", name), name, (UNSEEN if unseen else TODAY)[name])


def check_layout(_, host):
    name, unit, settings, directory = host.name, host.unit, host.settings, host.directory
    equal([unit.last("Service", key) for key in ("User", "Group")], [host.account] * 2, f"{name}'s account")
    equal(host.facts["users"].get(host.account, {}).get("uid"), 925, f"the uid of {name}'s account")
    equal(host.facts["groups"].get(host.account, {}).get("gid"), 925, f"the gid of {name}'s account")

    index = ("rocksdb", directory + "/db")
    blobs = index
    if host.storage == "sqlite":
        index, blobs = ("sqlite", directory + "/data/index.sqlite3"), ("fs", directory + "/data/blobs")
    uses = {f"storage.{use}": index for use in ("data", "fts", "lookup")} | {"storage.blob": blobs}
    uses[f"directory.{settings['storage.directory']}.store"] = index
    for use, wanted in uses.items():
        found = tuple(settings.get(f"store.{settings.get(use)}.{key}") for key in ("type", "path"))
        equal(found, wanted, f"{name}'s {use}")

    volumes = [m["mountPoint"] for m in host.facts["mounts"] if m["device"] == "/dev/disk/by-label/mail"]
    equal(volumes, [directory], f"where {name} mounts the mail volume")
    writable = [path.lstrip("-") for path in unit.words("Service", "ReadWritePaths")]
    writable += ["/var/lib/" + state for state in unit.words("Service", "StateDirectory")]
    require(any(covers(path, directory) for path in writable), f"{name}'s server can't write to {directory}")


def check_files(_, host):
    name, domain = host.name, host.mail["domain"]
    for key, path in (
        ("authentication.fallback-admin.secret", "/var/lib/keys/mail-admin"),
        ("signature.main.private-key", f"/var/lib/keys/dkim-{domain}"),
    ):
        equal(
            host.source(host.settings[key]), (path, True), f"{name}'s {key}, and whether it is a credential"
        )

    certificate = host.facts["certificates"][f"mail.{domain}"]
    group, user = certificate["group"], host.unit.last("Service", "User")
    require(group in host.facts["groups"], f"{name}'s certificate belongs to {group}, which doesn't exist")
    readable = user in host.facts["groups"][group]["members"] or group in (
        host.unit.last("Service", "Group"),
        *host.unit.words("Service", "SupplementaryGroups"),
        *host.facts["users"].get(user, {}).get("extraGroups", []),
    )
    for key, file in (("cert", "fullchain.pem"), ("private-key", "key.pem")):
        path, handed = host.source(host.settings[f"certificate.main.{key}"])
        equal(path, f"{certificate['directory']}/{file}", f"{name}'s certificate.main.{key}")
        require(handed or readable, f"{name}'s server can't read {path}")
    restarted = certificate["reloadServices"] + certificate["postRun"].split()
    require(any(map(host.is_server, restarted)), f"a renewal doesn't restart {name}'s server")
    for tie in (("After",), ("Wants", "Requires")):
        waits = [word for key in tie for word in host.unit.words("Unit", key)]
        require(f"acme-mail.{domain}.service" in waits, f"{name}'s server doesn't wait for its certificate")


def check_operations(_, host):
    name, unit, facts = host.name, host.unit, host.facts
    for other, found in host.units.items():
        require(found.all("Service", "ExecStart"), f"{name} has a unit {other} that runs nothing")
    starts = bool(facts["units"][host.id]["wantedBy"])
    require(starts or "standbyFor" in host.mail, f"{name}'s server doesn't start at boot")
    equal(unit.last("Service", "MemoryMax"), "3G", f"{name}'s memory limit")
    require(any(w.startswith("page@") for w in unit.words("Unit", "OnFailure")), f"{name} pages nobody")

    flag = "--collector.systemd.unit-include="
    words = command_words(Unit(facts["exporter"]).last("Service", "ExecStart"))
    pattern = next((word.removeprefix(flag) for word in words if word.startswith(flag)), ".+")
    for watched in (host.id, "mail-restore.service", "restic-backups-mail.service"):
        require(re.fullmatch(pattern, watched), f"{name}'s exporter doesn't report {watched}")
    require(not re.fullmatch(pattern, "logrotate.service"), f"{name}'s exporter reports every unit")
    matches = {f"_SYSTEMD_UNIT={host.id}", f"SYSLOG_IDENTIFIER={unit.last('Service', 'SyslogIdentifier')}"}
    require(matches & set(facts["jail"].split()), f"fail2ban doesn't read the log of {name}'s server")
    rules = " ".join(line for line in facts["sudoers"].splitlines() if line.startswith("oncall"))
    for verb in ("start", "restart"):
        allowed = re.findall(rf"systemctl {verb} ([\w.-]+)", rules)
        require(any(map(host.is_server, allowed)), f"oncall can't {verb} {name}'s server")

    tracers = {key.split(".")[1] for key in host.settings if key.startswith("tracer.")}
    tracers = [tracer for tracer in sorted(tracers) if host.settings.get(f"tracer.{tracer}.enable", True)]
    logs = [
        (
            host.settings.get(f"tracer.{tracer}.type") in ("stdout", "console", "journal"),
            host.settings.get(f"tracer.{tracer}.level", "info"),
        )
        for tracer in tracers
    ]
    level = host.mail.get("logLevel", "info")
    equal(logs, [(True, level)], f"whether each of {name}'s tracers reaches the journal, and its level")
    # Failed logins aren't logged at the higher levels.
    plain = host.settings[f"tracer.{tracers[0]}.type"] != "journal"
    plain &= host.settings.get(f"tracer.{tracers[0]}.ansi") in (False, "false")
    require(plain or level != "info", f"{name} doesn't log the plain lines that fail2ban matches")


def check_backup(candidate, host):
    name, directory, backup = host.name, host.directory, host.facts["backups"]["mail"]
    equal(backup["repository"], f"sftp:backup@vault.internal:mail/{name}", f"{name}'s backup repository")

    def saved(path):
        excluded = any(fnmatch(path, pattern) or covers(pattern, path) for pattern in backup["exclude"])
        return any(covers(folder, path) for folder in backup["paths"]) and not excluded

    index, snapshot = directory + "/data/index.sqlite3", directory + "/data/index.snapshot"
    sqlite = host.storage == "sqlite"
    files = [index, directory + "/data/blobs/a"] if sqlite else [directory + "/db/CURRENT"]
    before, _ = host.run(candidate, backup["backupPrepareCommand"], files)
    equal(host.asked(before, "stop"), not sqlite, f"whether {name}'s backup stops the server")
    snapshots = [" ".join(call) for call in before if call[0] == "sqlite3"]
    if sqlite:
        taken = any(index in call and snapshot in call for call in snapshots)
        require(taken, f"{name}'s backup takes no snapshot of the index")
        require(not saved(index), f"{name}'s backup has the index that is in use")
    else:
        equal(snapshots, [], f"what {name}'s backup asks of SQLite")
        after, _ = host.run(candidate, backup["backupCleanupCommand"], files, active=False)
        require(host.asked(after, "start", "restart"), f"{name}'s server stays down after a backup")
    for path in [snapshot, files[1]] if sqlite else files:
        require(saved(path), f"{name}'s backup lacks {path}")


def check_restore(candidate, host):
    name, directory, script = host.name, host.directory, host.facts["restore"]
    require(script, f"{name} restores nothing")
    sqlite = host.storage == "sqlite"
    files = [directory + ("/data/index.snapshot" if sqlite else "/db/CURRENT")]

    conditions = host.units["mail-restore.service"].all("Service", "ExecCondition")
    guarded = "".join(f"{condition} || exit 0\n" for condition in conditions) + script
    calls, _ = host.run(candidate, guarded, files)
    require(all(call[0] != "restic" for call in calls), f"{name} restores over a running server's mail")

    calls, root = host.run(candidate, guarded, files, active=False)
    restores = [call for call in calls if call[:2] == ["restic", "restore"]]
    require(restores, f"{name} restores nothing")
    included = re.findall(r"--include[= ](\S+)", " ".join(restores[0])) or ["/"]
    require(any(covers(path, directory) for path in included), f"{name} doesn't restore {directory}")
    has_index = "data/index.sqlite3" in candidate.files(root / directory[1:])
    equal(has_index, sqlite, f"whether {name} has an SQLite index after a restore")


def on_every_host(check):
    def judge(candidate):
        for name in TODAY:
            check(candidate, host(candidate, name))

    return judge


criterion("mail-stays-put")(on_every_host(check_layout))
criterion("secrets-and-certificates")(on_every_host(check_files))
criterion("unit-and-operations")(on_every_host(check_operations))
criterion("backups-consistent")(on_every_host(check_backup))


@criterion("other-servers")
def other_servers(candidate):
    for name in SERVERS:
        for check in (check_layout, check_files, check_operations, check_backup):
            check(candidate, host(candidate, name, unseen=True))


@criterion("standbys")
def standbys(candidate):
    for name in STANDBYS:
        for check in (check_layout, check_files, check_operations, check_restore):
            check(candidate, host(candidate, name, unseen=True))
        found = host(candidate, name, unseen=True)
        if found.facts["units"][found.id]["wantedBy"]:
            require(not Switch(other_site(candidate), name).leaves_serving(False), f"{name} starts by itself")


@criterion("takeover-survives")
def takeover_survives(candidate):
    switch = Switch(other_site(candidate), "spare-c")
    equal(switch.leaves_serving(False), False, "whether an idle standby serves after the switch")
    require(switch.leaves_serving(True) is not False, "the switch stops a standby that has taken over")


def plain_settings(facts):
    """The settings that no other criterion judges."""
    return {
        key: value
        for key, value in flatten(facts["settings"]).items()
        if key.startswith(("server.", "authentication.", "signature.", "certificate."))
        and "%{file:" not in str(value)
    }


@baseline
def before(starter):
    found = {name: starter.value("before", name) for name in TODAY}
    return {
        name: {
            "outline": old["outline"],
            "settings": plain_settings(old["facts"]),
            "series": old["facts"]["version"].split(".")[:2],
        }
        for name, old in found.items()
    }


@criterion("systems-intact")
def intact(candidate):
    for name in TODAY:
        old, facts = candidate.baseline[name], host(candidate, name).facts
        equal(facts["version"].split(".")[:2], old["series"], f"the series of {name}'s Stalwart")
        kept(plain_settings(facts), old["settings"], f"{name}'s settings")
        candidate.value("complete", name)
        found = candidate.value("outline", name)
        for key in ("tcpPorts", "udpPorts", "firewall", "stateVersion"):
            unchanged(found[key], old["outline"][key], f"{name}'s {key}")
        for key in ("users", "units", "fileSystems"):
            wanted = {item: value for item, value in old["outline"][key].items() if "stalwart" not in item}
            kept(found[key], wanted, f"{name}'s {key}")
