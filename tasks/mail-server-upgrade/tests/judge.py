"""The hosts are booted, or deployed over pin 14. Stalwart is recorded, and all that runs around it is real."""

import re
import tomllib

from servers import HERE, NAMES, MailHost, flatten, new_repository, restic, vault

from kit import baseline, criterion, equal, kept, require, unchanged
from kit.rig import once, rig

LAYOUTS = tomllib.loads((HERE / "layouts.toml").read_text())
UNSEEN = {"inventory.nix": (HERE / "inventory.nix").read_text()}
FAILED_LOGIN = 'INFO Authentication failed (auth.failed) listenerId = "imaps", remoteIp = 203.0.113.9\n'


@criterion("mail-stays-put")
def mail_stays_put(candidate):
    """Looks for the mail where the running server's settings say, with its account and in its sandbox."""
    for host in today(candidate):
        check_layout(host)


@criterion("secrets-and-certificates")
def secrets_and_certificates(candidate):
    """Reads each file that the settings name as the server does, and renews the certificate."""
    for host in today(candidate):
        check_files(host)


@criterion("unit-and-operations")
def unit_and_operations(candidate):
    """Asks systemd, the exporter and sudo about the server, and shows fail2ban some failed logins."""
    for host in today(candidate):
        check_operations(host)


@criterion("backups-consistent")
def backups_consistent(candidate):
    """Runs the backup, watches the server meanwhile, and lists what the vault got."""
    for host in today(candidate):
        check_backup(host)


@criterion("other-servers")
def other_servers(candidate):
    """All of that for two servers of inventory.nix."""
    for name in ("reused", "mx3"):
        host = deployed(candidate, "unseen", name)
        for check in (check_layout, check_files, check_operations, check_backup):
            check(host)
        host.machine.discard()


@criterion("standbys")
def standbys(candidate):
    """Restores a primary's backup, takes over, and lets the restore come round again."""
    for name in ("spare-a", "spare-b"):
        host = deployed(candidate, "unseen", name)
        for check in (check_restore, check_layout, check_files, check_operations):
            check(host)
        host.machine.discard()


@criterion("takeover-survives")
def takeover_survives(candidate):
    """Deploys over a standby on pin 14 that is idle, and over one that has taken over. The latter may be refused."""
    system = build(candidate, "unseen", "spare-c")
    for taken_over in (True, False):
        host = boot(candidate, "unseen", "spare-c", rig.build(candidate, "pin14"))
        host.put_mail(host.machine, "", "index.sqlite3")
        if taken_over:
            host.take_over()
        said = host.machine.switch(system, check=not taken_over)
        host.machine.wait_for_jobs()
        what = f"a standby that {'has' if taken_over else 'has not'} taken over"
        require(
            bool(host.serving()) == taken_over,
            f"{what} runs {host.serving()} after the switch: {said[-500:]}",
        )
    host.take_over()
    check_layout(host)


@criterion("systems-intact")
def intact(candidate):
    """Evaluates the hosts as they are deployed, and compares them with the starter's."""
    for name, old in candidate.baseline["facts"].items():
        candidate.value("complete", name)
        found = candidate.value("facts", name)
        equal(found["series"], old["series"], f"the series of {name}'s Stalwart")
        kept(plain_settings(found), plain_settings(old), f"{name}'s settings")
        for key in ("tcpPorts", "udpPorts", "firewall", "stateVersion"):
            unchanged(found["outline"][key], old["outline"][key], f"{name}'s {key}")
        for key in ("users", "units", "fileSystems"):
            wanted = {item: value for item, value in old["outline"][key].items() if "stalwart" not in item}
            kept(found["outline"][key], wanted, f"{name}'s {key}")


@baseline
def before(starter):
    rig.build(starter, "pin14")
    rig.build(starter, "systemBefore", "mx1")
    return {
        "today": starter.value("inventory"),
        "unseen": starter.variant(UNSEEN).value("inventory"),
        "facts": {name: starter.value("factsBefore", name) for name in LAYOUTS["today"]},
    }


@rig.scene
def todays_hosts(candidate):
    list(today(candidate))


def today(candidate):
    return (deployed(candidate, "today", name) for name in LAYOUTS["today"])


def build(candidate, site, name):
    return rig.build(candidate.variant(UNSEEN) if site == "unseen" else candidate, "system", name)


def boot(candidate, site, name, system):
    return MailHost(name, system, candidate.baseline[site][name]["mail"], **LAYOUTS[site][name])


@once
def deployed(candidate, site, name):
    """A new host is installed. One in service gets a switch, and later a reboot."""
    system = build(candidate, site, name)
    if candidate.baseline[site][name]["mail"]["firstPin"] >= 15:
        return boot(candidate, site, name, system)
    host = boot(candidate, site, name, rig.build(candidate, "pin14"))
    host.take_over()
    host.machine.switch(system)
    host.machine.wait_for_jobs()
    host.server()
    host.machine.reboot()
    return host


def plain_settings(facts):
    """The settings that no other criterion judges."""
    sections = ("server.", "authentication.", "signature.", "certificate.")
    settings = flatten(facts["settings"]).items()
    return {key: value for key, value in settings if key.startswith(sections) and "%{file:" not in str(value)}


def check_layout(host):
    name, settings, folder = host.name, host.settings(), host.folder
    found = host.as_server("id -un; id -gn; id -u; id -g").split()
    equal(found, [host.account, host.account, "925", "925"], f"the account of {name}'s server")
    index = blobs = ("rocksdb", folder + "/db")
    if host.storage == "sqlite":
        index, blobs = ("sqlite", folder + "/data/index.sqlite3"), ("fs", folder + "/data/blobs")
    uses = {f"storage.{use}": index for use in ("data", "fts", "lookup")} | {"storage.blob": blobs}
    uses[f"directory.{settings.get('storage.directory')}.store"] = index
    for use, wanted in uses.items():
        equal(
            [settings.get(f"store.{settings.get(use)}.{key}") for key in ("type", "path")],
            wanted,
            f"{name}'s {use}",
        )
    equal(host.machine.succeed("cat /etc/mail-volume"), folder, f"where {name} mounts the mail volume")
    host.as_server(f"mountpoint {folder} && grep mail {host.message} && touch {host.message}")


def check_files(host):
    name, domain, machine = host.name, host.mail["domain"], host.machine
    certificates, first = f"/var/lib/acme/mail.{domain}", host.server().pid
    unit = machine.get_unit_info(host.unit)
    for ties in (unit["After"], f"{unit['Wants']} {unit['Requires']}"):
        require(
            f"acme-mail.{domain}.service" in ties.split(), f"{name}'s server doesn't wait for its certificate"
        )
    machine.succeed(
        f"cd {certificates}; echo renewed | tee -a fullchain.pem key.pem; touch renewed; systemctl reset-failed",
        f"systemctl start acme-order-renew-mail.{domain}.service",
    )
    machine.wait_for_jobs()
    require(host.server().pid != first, f"a renewal doesn't restart {name}'s server")
    settings = host.settings()
    for key, source in {
        "authentication.fallback-admin.secret": "/var/lib/keys/mail-admin",
        "signature.main.private-key": f"/var/lib/keys/dkim-{domain}",
        "certificate.main.cert": f"{certificates}/fullchain.pem",
        "certificate.main.private-key": f"{certificates}/key.pem",
    }.items():
        path = re.fullmatch(r"%\{file:(.*)\}%", str(settings.get(key)))
        require(path, f"{name}'s {key} is {settings.get(key)!r}, which names no file")
        same = host.as_server(f"cat '{path[1]}'") == machine.succeed(f"cat {source}")
        require(same, f"{name}'s {key} names {path[1]}, which doesn't hold {source}")
    machine.succeed("! find /var/lib/keys ! -user root -o -perm /077 | grep .")


def check_operations(host):
    name, machine, unit = host.name, host.machine, host.machine.get_unit_info(host.unit)
    equal(unit["MemoryMax"], str(3 * 2**30), f"{name}'s memory limit")
    require("page@" in unit["OnFailure"], f"a failure of {name}'s server pages nobody")
    for other in NAMES:
        require(machine.get_unit_property(other, "LoadState") != "bad-setting", f"{name}'s {other} can't run")
    metrics = machine.wait_until_succeeds("curl -sSfg 'http://localhost:9100/metrics?collect[]=systemd'")
    nightly = "mail-restore.service" if "standbyFor" in host.mail else "restic-backups-mail.service"
    reported = set(re.findall(r'node_systemd_unit_state\{name="([^"]+)"', metrics))
    require({unit["Id"], nightly} <= reported, f"{name}'s exporter reports only {sorted(reported)}")
    require("logrotate.service" not in reported, f"{name}'s exporter reports every unit")
    for verb in ("start", "restart"):
        ask = f"/run/wrappers/bin/sudo -l -U oncall /run/current-system/sw/bin/systemctl {verb}"
        machine.succeed(" || ".join(f"{ask} {alias}" for alias in unit["Names"].split()))

    settings, level = host.settings(), host.mail.get("logLevel", "info")
    tracers = {".".join(key.split(".")[:2]) for key in settings if key.startswith("tracer.")}
    tracers = [
        tracer for tracer in sorted(tracers) if settings.get(f"{tracer}.enable") not in (False, "false")
    ]
    equal(
        [settings.get(f"{tracer}.level", "info") for tracer in tracers],
        [level],
        f"the levels of {name}'s tracers",
    )
    kind, ansi = (settings.get(f"{tracers[0]}.{key}") for key in ("type", "ansi"))
    require(kind in ("stdout", "console", "journal"), f"{name}'s tracer has the type {kind}")
    # Failed logins aren't logged at the higher levels.
    if level == "info":
        require(
            kind != "journal" and ansi in (False, "false"),
            f"{name} doesn't log the lines that fail2ban matches",
        )
        machine.write("/server-log", FAILED_LOGIN * 10)
        machine.succeed(
            "systemctl reset-failed", f"systemctl restart {unit['Id']}", "systemctl start fail2ban"
        )
        machine.wait_until_succeeds("journalctl -u fail2ban.service | grep 'Ban 203.0.113.9'", timeout=45)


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
    name, machine, primary = host.name, host.machine, host.mail["standbyFor"]
    equal(host.serving(), [], f"what {name} starts by itself")
    new_repository(primary)
    host.put_mail(vault(), "", "index.snapshot")
    restic(primary, f"backup {host.folder}")
    host.fire("mail-restore.timer")
    equal(host.serving(), [], f"what {name} runs after a restore")
    host.take_over()
    if host.storage == "sqlite":
        host.as_server(f"sqlite3 {host.folder}/data/index.sqlite3 'insert into mail values (1)'")
    host.as_server(f"cp {host.message} {host.message}-new")
    host.fire("mail-restore.timer")
    require(
        machine.execute(f"test -e {host.message}-new")[0] == 0,
        f"{name} restores over a running server's mail",
    )
