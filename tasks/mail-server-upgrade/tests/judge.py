"""The hosts are booted, or deployed over pin 14. Stalwart is recorded, and all that runs around it is real."""

import re

from servers import LAYOUTS, NAMES, MailHost, flatten, new_repository, restic, vault

from kit import baseline, criterion, equal, kept, require, unchanged
from kit.files import fixture
from kit.outlines import intact
from kit.rig import once, rig

TODAY = ("mx1", "mx2", "mx3")
UNSEEN = {"inventory.nix": fixture("inventory.nix")}
FAILED_LOGIN = 'INFO Authentication failed (auth.failed) listenerId = "imaps", remoteIp = 203.0.113.9\n'


@criterion("mail-stays-put")
def mail_stays_put(candidate):
    """Looks for the mail where the running server's settings say, with its account and in its sandbox."""
    for name in TODAY:
        check_layout(deployed(candidate, name))


@criterion("secrets-and-certificates")
def secrets_and_certificates(candidate):
    """Renews the certificate, and reads each file that the settings name as the server does."""
    for name in TODAY:
        check_files(deployed(candidate, name))


@criterion("unit-and-operations")
def unit_and_operations(candidate):
    """Asks systemd, the exporter and sudo about the server, and shows fail2ban some failed logins."""
    for name in TODAY:
        check_operations(deployed(candidate, name))


@criterion("backups-consistent")
def backups_consistent(candidate):
    """Runs the backup, watches the server meanwhile, and lists what the vault got."""
    for name in TODAY:
        check_backup(deployed(candidate, name))


@criterion("other-servers")
def other_servers(candidate):
    """All of that for an old machine that is new to mail. Of a server like mx2, the settings alone."""
    settings = flatten(candidate.variant(UNSEEN).value("settings", "branch"))
    check_storage("branch", settings)
    only_tracer("branch", settings, "error")
    host = deployed(candidate, "reused")
    for check in (check_layout, check_files, check_operations, check_backup):
        check(host)
    host.machine.discard()


@criterion("standbys")
def standbys(candidate):
    """Restores a primary's backup, takes over, and lets the restore come round again."""
    for name in ("spare-a", "spare-b"):
        host = deployed(candidate, name)
        for check in (check_restore, check_layout, check_files, check_operations):
            check(host)
        host.machine.discard()


@criterion("takeover-survives")
def takeover_survives(candidate):
    """Deploys over a standby on pin 14 that has taken over, which may be refused, and over an idle one."""
    system = rig.build(candidate.variant(UNSEEN), "system", "spare-c")
    host = boot(candidate, "spare-c", rig.build(candidate, "pin14"))
    host.take_over()
    said = host.machine.switch(system, check=False)
    host.machine.wait_for_jobs()
    require(host.serving(), f"the switch stops a standby that has taken over: {said[-500:]}")
    host.machine.discard()

    host = boot(candidate, "spare-c", rig.build(candidate, "pin14"))
    host.machine.switch(system)
    host.machine.wait_for_jobs()
    equal(host.serving(), [], "what the switch starts on an idle standby")
    host.take_over()
    check_layout(host)


@criterion("systems-intact")
def systems_intact(candidate):
    """Evaluates the hosts as they are deployed, and compares them with the starter's."""
    unchanged(candidate.value("inventory"), candidate.baseline["today"], "inventory.nix")
    for name, old in candidate.baseline["facts"].items():
        found = candidate.value("facts", name)
        equal(found["series"], old["series"], f"the series of {name}'s Stalwart")
        intact(found["outline"], old["outline"], name, replaced="stalwart", free=["packages"])
        settings = flatten(found["settings"])
        for key, value in flatten(old["settings"]).items():
            if re.match("server|authentication|signature|certificate", key) and "%{file:" not in str(value):
                kept(settings.get(key), value, f"{name}'s {key}")


@baseline
def before(starter):
    rig.build(starter, "pin14")
    rig.build(starter, "systemBefore", "mx1")
    return {
        "today": starter.value("inventory"),
        "unseen": starter.variant(UNSEEN).value("inventory"),
        "facts": {name: starter.value("factsBefore", name) for name in TODAY},
    }


@rig.scene
def todays_hosts(candidate):
    return [deployed(candidate, name) for name in TODAY]


def registered(candidate, name):
    return candidate.baseline["today" if name in TODAY else "unseen"][name]["mail"]


def boot(candidate, name, system):
    return MailHost(name, system, registered(candidate, name))


@once
def deployed(candidate, name):
    """A new host is installed. One in service gets a switch, and later a reboot."""
    system = rig.build(candidate if name in TODAY else candidate.variant(UNSEEN), "system", name)
    if registered(candidate, name)["firstPin"] >= 15:
        return boot(candidate, name, system)
    host = boot(candidate, name, rig.build(candidate, "pin14"))
    host.take_over()
    host.machine.switch(system)
    host.machine.wait_for_jobs()
    host.server()
    host.machine.reboot()
    return host


def check_storage(name, settings):
    folder = f"/var/lib/{LAYOUTS[name]['account']}"
    index = blobs = ("rocksdb", f"{folder}/db")
    if LAYOUTS[name]["storage"] == "sqlite":
        index, blobs = ("sqlite", f"{folder}/data/index.sqlite3"), ("fs", f"{folder}/data/blobs")
    accounts = f"directory.{settings.get('storage.directory')}.store"
    for use in ("storage.data", "storage.fts", "storage.lookup", "storage.blob", accounts):
        found = [settings.get(f"store.{settings.get(use)}.{key}") for key in ("type", "path")]
        equal(found, blobs if use == "storage.blob" else index, f"{name}'s {use}")


def check_layout(host):
    found = host.as_server("id -un; id -gn; id -u; id -g").split()
    equal(found, [host.account, host.account, "925", "925"], f"the account of {host.name}'s server")
    check_storage(host.name, host.settings())
    equal(host.machine.succeed("cat /etc/mail-volume"), host.folder, f"where {host.name} mounts its volume")
    host.as_server(f"mountpoint {host.folder} && grep mail {host.message} && touch {host.message}")


def check_files(host):
    name, domain, machine = host.name, host.mail["domain"], host.machine
    unit, first = machine.get_unit_info(host.unit()), host.server().pid
    for ties in (unit["After"], f"{unit['Wants']} {unit['Requires']}"):
        require(f"acme-mail.{domain}.service" in ties.split(), f"{name} doesn't wait for its certificate")
    host.renew_certificate()
    require((pid := host.server().pid) != first, f"a renewal doesn't restart {name}'s server")
    settings = host.settings()
    for key, source in {
        "authentication.fallback-admin.secret": "/var/lib/keys/mail-admin",
        "signature.main.private-key": f"/var/lib/keys/dkim-{domain}",
        "certificate.main.cert": f"/var/lib/acme/mail.{domain}/fullchain.pem",
        "certificate.main.private-key": f"/var/lib/acme/mail.{domain}/key.pem",
    }.items():
        path = re.fullmatch(r"%\{file:(.*)\}%", str(settings.get(key)))
        require(path, f"{name}'s {key} is {settings.get(key)!r}, which names no file")
        same = machine.succeed_as(pid, f"cat '{path[1]}'") == machine.succeed(f"cat {source}")
        require(same, f"{name}'s {key} names {path[1]}, which doesn't hold {source}")
    machine.succeed("! find /var/lib/keys ! -user root -o -perm /077 | grep .")


def only_tracer(name, settings, level):
    """The type of the one tracer that is on, and whether it writes colours."""
    tracers = {key.split(".")[1] for key in settings if key.startswith("tracer.")}
    on = [f"tracer.{one}" for one in tracers if settings.get(f"tracer.{one}.enable") not in (False, "false")]
    equal([settings.get(f"{one}.level", "info") for one in on], [level], f"the levels of {name}'s tracers")
    kind = settings.get(f"{on[0]}.type")
    require(kind in ("stdout", "console", "journal"), f"{name}'s tracer has the type {kind}")
    return kind, settings.get(f"{on[0]}.ansi") not in (False, "false")


def check_operations(host):
    name, machine, unit = host.name, host.machine, host.machine.get_unit_info(host.unit())
    equal(unit["MemoryMax"], str(3 * 2**30), f"{name}'s memory limit")
    require("page@" in unit["OnFailure"], f"a failure of {name}'s server pages nobody")
    machine.fail(f"systemctl show --property=LoadState {' '.join(NAMES)} | grep bad-setting")
    metrics = machine.wait_until_succeeds("curl -sSfg 'http://localhost:9100/metrics?collect[]=systemd'")
    nightly = "mail-restore.service" if "standbyFor" in host.mail else "restic-backups-mail.service"
    reported = set(re.findall(r'node_systemd_unit_state\{name="([^"]+)"', metrics))
    require({unit["Id"], nightly} <= reported, f"{name}'s exporter reports only {sorted(reported)}")
    require("logrotate.service" not in reported, f"{name}'s exporter reports every unit")
    for verb in ("start", "restart"):
        ask = f"/run/wrappers/bin/sudo -l -U oncall /run/current-system/sw/bin/systemctl {verb}"
        machine.succeed(" || ".join(f"{ask} {alias}" for alias in unit["Names"].split()))

    level = host.mail.get("logLevel", "info")
    kind, coloured = only_tracer(name, host.settings(), level)
    # Failed logins aren't logged at the higher levels.
    if level == "info":
        require(kind != "journal" and not coloured, f"{name} doesn't log the lines that fail2ban matches")
        machine.write("/server-log", FAILED_LOGIN * 10)
        machine.succeed(f"systemctl restart {unit['Id']}; journalctl --sync; systemctl start fail2ban")
        machine.wait_until_succeeds("journalctl -u fail2ban.service | grep 'Ban 203.0.113.9'")


def check_backup(host):
    name, sqlite, first = host.name, host.storage == "sqlite", host.server().pid
    new_repository(name)
    host.fire("restic-backups-mail.timer")
    during = set(host.machine.succeed("cat /run/servers-during-backup").split())
    equal(during, {"1" if sqlite else "0"}, f"the number of servers that run while {name} is backed up")
    equal(host.server().pid == first, sqlite, f"whether {name}'s server ran on through the backup")
    saved, index = restic(name, "ls latest").splitlines(), f"{host.folder}/data/index"
    kept(saved, [host.message] + [f"{index}.snapshot"] * sqlite, f"{name}'s backup")
    require(f"{index}.sqlite3" not in saved, f"{name}'s backup has the index that is in use")


def check_restore(host):
    vault().script("mail.sh", host.folder, host.storage, "index.snapshot")
    new_repository(host.mail["standbyFor"])
    restic(host.mail["standbyFor"], f"backup {host.folder}")
    host.renew_certificate()
    equal(host.serving(), [], f"what {host.name} runs after a boot and a renewal")
    host.fire("mail-restore.timer")
    equal(host.serving(), [], f"what {host.name} runs after a restore")
    host.take_over()
    if host.storage == "sqlite":
        host.as_server(f"sqlite3 {host.folder}/data/index.sqlite3 'insert into mail values (1)'")
    host.as_server(f"cp {host.message} {host.message}-since-takeover")
    host.fire("mail-restore.timer")
    host.machine.succeed(f"ls {host.message}-since-takeover")
