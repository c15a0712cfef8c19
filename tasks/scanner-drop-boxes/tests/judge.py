"""The servers are booted. Scanners upload through real vsftpd and PAM, and every account tries its hand at the scans."""

import json
import re
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address, ip_network
from shlex import join

from server import OUTSIDE, Server, edges

from kit import baseline, criterion, equal, kept, require, same_items, unchanged
from kit.files import fixture
from kit.outlines import intact
from kit.rig import once, rig

LATER = {"inventory.nix": fixture("inputs/later.nix")}
SSH = "-o StrictHostKeyChecking=no -o BatchMode=yes -o LogLevel=error -o KexAlgorithms=curve25519-sha256"
OUT_OF_BOUNDS = ["CWD /etc", "CWD /srv", "CWD /../../scans", "MKD /stray", "STOR /stray.pdf"]
TAMPERING = ["SITE CHMOD 666 {}", "MDTM 20000101000000 {}", "APPE {}", "STOR {}", "DELE {}", "RNFR {}"]


@criterion("scanners-log-in")
def scanners_log_in(candidate):
    """Logs each scanner in from both ends of each of its networks."""
    for server in today(candidate):
        check_admitted(server)


@criterion("nobody-else-does")
def nobody_else_does(candidate):
    """Tries other accounts, addresses and passwords, FTP in clear, and SSH."""
    for server in today(candidate):
        check_refused(server)
        server.refuses(server.sessions(["STOR /inbox/clear"], tls="login"))
        server.host.fail("grep -R '^[^#]*pam_exec' /etc/pam.d")
        same_items(accounts(server), candidate.baseline["accounts"][server.name], server.name)
        for user in [*server.scanners, *server.people]:
            said = server.client.run(f"ssh {SSH} {user}@100.64.0.1").said()
            require(re.search(r"denied \((publickey)?\)", said), f"SSH on {server.name} says {said}")
        key = server.client.succeed("ssh-keygen -qt ed25519 -N '' -f /key", "cat /key.pub")
        server.host.succeed(f"cat >>/etc/ssh/authorized_keys.d/{server.people[0]}", stdin=f"\n{key}")
        server.client.succeed(f"sftp {SSH} -i /key -b - {server.people[0]}@100.64.0.1", stdin="cd /srv/scans")


@criterion("scanners-confined")
def scanners_confined(candidate):
    """Each scanner uploads, and then tries to leave its box, to write beside the inbox and to fetch each scan."""
    for server in today(candidate):
        check_confined(server)


@criterion("readers-only")
def readers_only(candidate):
    """Each account tries to list, add, read, change and delete, before and after a deploy and more uploads."""
    for server in today(candidate):
        check_readers(server)


@criterion("scans-stay")
def scans_stay(candidate):
    """Each scanner tampers with each scan in its box. Then tmpfiles says when it would remove each."""
    for server in today(candidate):
        check_scans(server)


@criterion("other-logins")
def other_logins(candidate):
    """The same logins once a later inventory is deployed."""
    check_admitted(later(candidate))
    check_refused(later(candidate))


@criterion("other-boxes")
def other_boxes(candidate):
    """The same uploads and trials there, beside the scans that were waiting. One box is called `wheel`."""
    later(candidate).host.fail("id -Gn audit | tr ' ' '\\n' | grep -x wheel")
    for check in (check_confined, check_readers, check_scans):
        check(later(candidate))


@criterion("systems-intact")
def systems_intact(candidate):
    """Evaluates the servers as they are deployed, and compares their outlines with the starter's."""
    for name, outline in candidate.baseline["outlines"].items():
        intact(candidate.value("outline", name), outline, name, replaced="^scans$")
        candidate.value("complete", name)
    unchanged(candidate.value("inventory"), candidate.baseline["offices"], "the inventory")


@baseline
def before(starter):
    offices = starter.value("inventory")
    return {
        "offices": offices,
        "later": starter.variant(LATER).value("inventory")["harbour"],
        "accounts": {name: accounts(Server(name, starter, name, offices[name])) for name in offices},
        "outlines": {name: starter.value("outline", name) for name in offices},
    }


@rig.scene
@once
def today(candidate):
    return [Server(name, candidate, name, office) for name, office in candidate.baseline["offices"].items()]


@once
def later(candidate):
    server = Server("later-harbour", candidate, "harbour", candidate.baseline["offices"]["harbour"])
    server.upload("0301", "0700")
    server.prepare_for(candidate.variant(LATER), candidate.baseline["later"])
    server.host.switch(rig.build(server.tree, "system", "harbour"))
    return server


def accounts(server):
    return server.host.script("accounts.sh", *server.allowed, *server.people).splitlines()


def logins(server, admitted):
    """A scanner tries the edges of its own networks, and every account an address in each of the others."""
    for user in [*server.scanners, *server.people[-3:]]:
        own = server.allowed.get(user, [])
        for address in sorted({*edges(own), *edges(server.networks)[::4], *OUTSIDE}):
            if any(ip_address(address) in ip_network(net) for net in own) == admitted:
                yield {"user": user, "address": address}


def check_admitted(server):
    for request, reply in server.visit(logins(server, admitted=True)):
        require(reply.startswith("230"), f"{server.name}: {request} is {reply}")


def check_refused(server):
    # vsftpd turns away whoever can write to their home, which is theirs to change.
    server.host.succeed("chmod u-w /home/*")
    visits = [it | fault for it in server.usual for fault in ({"password": "wrong"}, {"tls": "never"})]
    visits += [server.usual[0] | {"user": user} for user in ("anonymous", "root", *server.people[:-3])]
    local = [it | {"address": at, "server": at} for it in server.usual[:2] for at in ("127.0.0.1", "::1")]
    # A refusal takes seconds.
    server.refuses([*visits, *logins(server, admitted=False)], at_once=45)
    server.refuses(local, machine=server.host, at_once=4)


@once
def history(server):
    """Scans arrive, the rules are applied again, and more arrive. Gives who could do what, before and after."""
    server.upload("0301", "0800")
    first = json.loads(server.host.script("rights.py", timeout=240))
    server.host.execute("systemd-tmpfiles --create --remove --boot --prefix=/srv")
    server.upload("0301", "0900")
    server.upload("0302", "0800")
    return first, json.loads(server.host.script("rights.py", timeout=240))


def check_confined(server):
    history(server)
    server.refuses(server.sessions(OUT_OF_BOUNDS, on_each_scan=["RETR {}"]))


def check_readers(server):
    steps = history(server)
    for box, entry in server.boxes.items():
        inbox, readers = f"/srv/scans/{box}/inbox", set(entry["readers"])
        # As a guest, a scanner works under another account.
        owners = server.host.execute(join(["find", f"{inbox}/0302", "-printf", "%u "]))[1].split()
        scanners = {name for name, it in server.scanners.items() if it["box"] == box}
        scanners |= set(owners) - set(server.people)
        lookers = readers | set(entry.get("viewers", []))
        wanted = {"list": lookers, "read": lookers, "delete": readers}
        for step in steps:
            require(inbox in step, f"{server.name}: tmpfiles doesn't make {inbox}")
            for path in (path for path in step if f"{path}/".startswith(f"{inbox}/")):
                for verb, users in step[path].items():
                    # Readers may add and change, or not.
                    able = set(users) - scanners - (set() if verb in wanted else readers)
                    equal(sorted(able), sorted(wanted.get(verb, [])), f"{server.name}: who can {verb} {path}")


def check_scans(server):
    (first, second), scans = history(server), server.scans()
    kept([*second], [*first], f"{server.name}: once tmpfiles has run again, the list of scans")
    visits = server.sessions(["RNFR /inbox/0302", "RNTO /inbox/moved"], [*TAMPERING, "RNTO {}.moved"])
    taken = [request for request, reply in server.visit(visits) if reply[0] == "2"]
    server.host.fire("systemd-tmpfiles-clean.timer")
    harmed = sorted({path for path, _ in server.scans().items() ^ scans.items()})
    require(not harmed, f"{server.name}: {harmed[:3]} differ after {', '.join(taken[:4])} and a clean-up")

    # The clock can't be set. So each scan is made old but for a fresh look, and tmpfiles says what it would do, and why.
    server.host.succeed(f"touch -m -d 2000-01-01 {join(scans)}")
    dry_run, days = "TZ=UTC SYSTEMD_LOG_LEVEL=debug systemd-tmpfiles --clean --dry-run --prefix=/srv 2>&1", {}
    for part in server.host.execute(dry_run)[1].split("Cleanup threshold for ")[1:]:
        threshold = datetime.fromisoformat(re.search(r" is \w+ (\S+ \S+) UTC", part)[1] + "Z")
        for path, why in re.findall(r'(?m)^(?:File|Would remove)[^"\n]*"(.*\.pdf)"(.*)', part):
            days.setdefault(path, set()).add(round((datetime.now(UTC) - threshold) / timedelta(days=1), 1))
            steady = "access" not in why or server.tree.value("noatime", server.attribute)
            require(steady, f"{server.name}: a look at {path} puts off its removal")
    for path in scans:
        found, wanted = min(days.get(path, [None])), server.boxes[path.split("/")[3]].get("days")
        require(found == wanted, f"{server.name}: tmpfiles keeps {path} for {found} days, not {wanted}")
