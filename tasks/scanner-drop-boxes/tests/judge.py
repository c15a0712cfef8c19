"""Plays logins through vsftpd and PAM, and uploads into the folders that tmpfiles makes, over two inventories."""

import re
from functools import cache
from ipaddress import ip_network
from itertools import product

from disk import ENTER, READ, WRITE, Disk
from vsftpd import Server, Session, within

from kit import baseline, criterion, equal, kept, require, unchanged

TODAY = ("harbour", "hillside")
# A later inventory of harbour.
UNSEEN = {
    "inventory.nix": """let
  key = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAC";
in
{
  harbour = {
    networks = [ "172.16.8.0/22" "192.0.2.128/25" "2001:db8:8::/61" ];
    staff = builtins.listToAttrs (map (name: { inherit name; value = { inherit key; }; })
      [ "desk" "desk-2" "audit" "temp" "reception" "payroll" "manager" ]);
    boxes = {
      Post = { readers = [ "payroll" ]; viewers = [ "manager" ]; };
      Payroll = { readers = [ "payroll" ]; viewers = [ "audit" ]; days = 1; };
      "Front desk" = { readers = [ "desk" "audit" ]; viewers = [ "audit" "desk-2" ]; days = 90; };
      "front-desk".readers = [ "desk-2" "audit" ];
      "Doctor's post (100%done)".readers = [ "desk" ];
      "Letters to and from insurers, R&D, 2025".readers = [ "desk-2" ];
      "Letters to and from insurers, R&D, 2026" = { readers = [ ]; viewers = [ "desk" ]; };
      wheel.readers = [ "audit" ];
    };
    scanners = {
      mfp-lobby.box = "Post";
      mfp-upstairs.box = "Payroll";
      mfp.box = "Front desk";
      mfp-1 = { box = "Front desk"; from = [ "172.16.8.1" "2001:db8:9::1" ]; };
      mfp-10 = { box = "front-desk"; from = [ "198.51.100.64/27" "172.16.8.10/32" ]; retired = false; };
      post = { box = "Doctor's post (100%done)"; from = [ "2001:db8:8:4::/64" ]; };
      users = { box = "Letters to and from insurers, R&D, 2026"; from = [ "10.0.0.0/8" ]; };
      stored = { box = "front-desk"; from = [ ]; };
      gone = { box = "front-desk"; from = [ "172.16.8.1" ]; retired = true; };
    };
  };
}
"""
}


@cache
def server(candidate, name):
    office = candidate.baseline["inventory"][name]
    if name in TODAY:
        return Server(candidate, name, office)
    return Server(candidate.variant(UNSEEN), "harbour", office)


def in_service(office):
    return {name: scanner for name, scanner in office["scanners"].items() if not scanner.get("retired")}


def check_logins(host, admitted):
    """Tries each account from both sides of the edges of every network in the inventory."""
    office, addresses = host.office, {"203.0.113.9", "2001:db8:ffff::9", "127.0.0.1", "::1"}
    for text in office["networks"] + [
        n for scanner in office["scanners"].values() for n in scanner.get("from", [])
    ]:
        network = ip_network(text)
        addresses |= {str(address) for address in (network[0] - 1, network[0], network[-1], network[-1] + 1)}
    allowed = {name: scanner.get("from", office["networks"]) for name, scanner in in_service(office).items()}
    for user, address, password in product(
        [*office["scanners"], *office["staff"], "ops"], sorted(addresses), (1, 0)
    ):
        if admitted == bool(password and any(within(address, network) for network in allowed.get(user, []))):
            require(user in host.users, f"{host.name} has no account {user}")
            how = f"from {address} with {'its' if password else 'a wrong'} password"
            equal(
                host.logs_in(user, address, password), admitted, f"the login of {user} on {host.name} {how}"
            )


def sessions(host, box):
    return {
        name: Session(host, name) for name, entry in in_service(host.office).items() if entry["box"] == box
    }


def upload(disk, day):
    """Each scanner puts a scan into the day's folder, which the first of a box makes."""
    for box in disk.server.office["boxes"]:
        inbox = f"/srv/scans/{box}/inbox"
        require(inbox in disk.nodes, f"{disk.server.name} doesn't make {inbox}")
        for name, session in sessions(disk.server, box).items():
            folder, user = f"{inbox}/{day}", session.account
            able = session.writes("anon_mkdir_write_enable", "MKD") and disk.may(user, inbox, WRITE | ENTER)
            require(able, f"{name} can't make a folder in {inbox}")
            if folder not in disk.nodes:
                disk.create(user, folder, 0o777, session.umask, folder=True)
            able = session.writes("anon_upload_enable", "PASV", "STOR") and disk.may(
                user, folder, WRITE | ENTER
            )
            require(able, f"{name} can't upload to {folder}")
            scan = disk.create(user, f"{folder}/{name}.pdf", session.number("file_open_mode"), session.umask)
            if session.anonymous and session.on("chown_uploads"):
                scan.chmod(session.number("chown_upload_mode"))
                scan.owner = session.settings["chown_username"]


def states(*hosts):
    """The last host's disk with scans waiting, before and after a deployment in mid-day, and with more scans."""
    disk = Disk()
    for day, host in enumerate(hosts):
        disk.deploy(host)
        upload(disk, day)
    yield disk
    disk.deploy(hosts[-1])
    yield disk
    for day in (len(hosts) - 1, len(hosts)):
        upload(disk, day)
    yield disk


def contents(disk, box, folders):
    inbox = f"/srv/scans/{box}/inbox/"
    return [
        path for path, node in disk.nodes.items() if (path + "/").startswith(inbox) and node.folder == folders
    ]


def check_sessions(disk):
    for name, scanner in in_service(disk.server.office).items():
        session, what = Session(disk.server, name), f"{name} on {disk.server.name}"
        require(session.confined, f"{what} isn't confined")
        equal(session.root, f"/srv/scans/{scanner['box']}", f"the root of {what}")
        require(not disk.may(session.account, session.root, WRITE), f"{what} has a writable root")
        require(not (session.on("download_enable") and session.accepts("RETR")), f"{what} can fetch scans")


def check_readers(disk):
    host = disk.server
    for box, entry in host.office["boxes"].items():
        scanners = {name for name, scanner in host.office["scanners"].items() if scanner["box"] == box}
        scanners |= {session.account for session in sessions(host, box).values()}
        for user in sorted(host.users.keys() - {"root", *scanners}):
            reader = user in entry["readers"]
            looks = reader or user in entry.get("viewers", [])
            for path in contents(disk, box, folders=True):
                equal(disk.may(user, path, READ), looks, f"listing by {user} of {path}")
                require(reader or not disk.may(user, path, WRITE | ENTER), f"{user} can add to {path}")
            for path in contents(disk, box, folders=False):
                equal(disk.may(user, path, READ), looks, f"reading by {user} of {path}")
                equal(disk.may_remove(user, path), reader, f"deleting by {user} of {path}")
                require(reader or not disk.may(user, path, WRITE), f"{user} can change {path}")


def check_scans(disk):
    for box, entry in disk.server.office["boxes"].items():
        for (name, session), path in product(
            sessions(disk.server, box).items(), contents(disk, box, folders=False)
        ):
            user = session.account
            require(
                not (session.alters("STOR") and disk.may(user, path, WRITE)), f"{name} can overwrite {path}"
            )
            require(not (session.chmods() and disk.nodes[path].owner == user), f"{name} can chmod {path}")
            removes = session.alters("DELE") or session.alters("RNFR", "RNTO")
            require(not (removes and disk.may_remove(user, path)), f"{name} can delete or rename {path}")
        seconds, times = disk.clean_up(f"/srv/scans/{box}/inbox")
        equal(
            seconds,
            entry["days"] * 86400 if "days" in entry else None,
            f"the seconds for which {box} keeps scans",
        )
        require(
            seconds is None or (times and "a" not in times), f"the clean-up of {box} doesn't go by arrival"
        )


def means(host):
    keys = ["anonymous_enable", "ssl_enable", "force_local_logins_ssl", "force_local_data_ssl", "ssl_sslv3"]
    accounts = [*in_service(host.office), *host.office["staff"], "ops"]
    return {
        "ftp": {key: host.on(key) for key in keys},
        "ports": [host.settings.get(key) for key in ("pasv_min_port", "pasv_max_port", "rsa_cert_file")],
        "ssh": host.facts["ssh"],
        "accounts": {
            name: [host.users[name][key] for key in ("shell", "keys", "hashedPasswordFile")]
            for name in accounts
        },
    }


@baseline
def before(starter):
    inventory = starter.value("inventory") | {"later": starter.variant(UNSEEN).value("inventory")["harbour"]}
    return {
        "inventory": inventory,
        "means": {name: means(Server(starter, name, inventory[name])) for name in TODAY},
        "outline": {name: starter.value("outline", name) for name in TODAY},
    }


@criterion("scanners-log-in")
def scanners_log_in(candidate):
    for name in TODAY:
        check_logins(server(candidate, name), True)


@criterion("nobody-else-does")
def nobody_else_does(candidate):
    for name in TODAY:
        check_logins(server(candidate, name), False)
        unchanged(means(server(candidate, name)), candidate.baseline["means"][name], f"the ways into {name}")
        for scanner in in_service(server(candidate, name).office):
            session = Session(server(candidate, name), scanner)
            require(session.encrypts_data(), f"{scanner} on {name} can upload in clear")


@criterion("scanners-confined")
def scanners_confined(candidate):
    for name in TODAY:
        for disk in states(server(candidate, name)):
            check_sessions(disk)


@criterion("readers-only")
def readers_only(candidate):
    for name in TODAY:
        for disk in states(server(candidate, name)):
            check_readers(disk)


@criterion("scans-stay")
def scans_stay(candidate):
    for name in TODAY:
        for disk in states(server(candidate, name)):
            check_scans(disk)


@criterion("other-logins")
def other_logins(candidate):
    for admitted in (True, False):
        check_logins(server(candidate, "later"), admitted)


@criterion("other-boxes")
def other_boxes(candidate):
    host = server(candidate, "later")
    for name in host.facts["groups"]:
        require(re.fullmatch(r"[\w.][\w.-]{0,31}", name), f"{name} is no name for a group")
    require("audit" not in host.facts["groups"]["wheel"], "a box's name makes its reader an administrator")
    for disk in states(server(candidate, "harbour"), host):
        for check in (check_sessions, check_readers, check_scans):
            check(disk)


@criterion("systems-intact")
def systems_intact(candidate):
    for name in TODAY:
        found, old = candidate.value("outline", name), candidate.baseline["outline"][name]
        users = {
            user: [group for group in groups if group != "scans"] for user, groups in old["users"].items()
        }
        kept(found, old | {"users": users}, name)
        for key in ("tcpPorts", "udpPorts"):
            unchanged(found[key], old[key], f"{key} of {name}")
        candidate.value("complete", name)
