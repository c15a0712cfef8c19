"""The servers are booted. Scanners upload through real vsftpd and PAM, and every account tries its hand at the scans."""

import re
from datetime import UTC, datetime, timedelta
from shlex import quote

from server import ADDRESS, HERE, OUTSIDE, Server, edges, run_script

from kit import baseline, criterion, equal, kept, require, unchanged
from kit.rig import once, rig

TODAY = ("harbour", "hillside")
LATER = {"inventory.nix": (HERE / "inputs/later.nix").read_text()}
OUT_OF_BOUNDS = ["CWD /etc", "CWD /srv", "CWD /../../scans", "MKD /stray", "STOR /stray.pdf"]
TAMPERING = ["SITE CHMOD 666", "MDTM 20000101000000", "APPE", "STOR", "DELE", "RNFR"]


@criterion("scanners-log-in")
def scanners_log_in(candidate):
    """Logs each scanner in from both ends of each of its networks."""
    for name in TODAY:
        check_logins(today(candidate, name), admitted=True)


@criterion("nobody-else-does")
def nobody_else_does(candidate):
    """Tries other accounts, addresses and passwords, FTP in clear, and SSH."""
    for name in TODAY:
        server = today(candidate, name)
        check_logins(server, admitted=False)
        for user, _, _, reply in server.as_scanners(lambda *_: ["STOR /inbox/clear.pdf"], tls="login"):
            server.host.succeed("rm -f /srv/scans/*/inbox/clear.pdf")
            require(reply.startswith("refused"), f"{name}: {user} uploads in clear: {reply}")
        server.host.fail("grep -R '^[^#]*pam_exec' /etc/pam.d")
        unchanged(other_ways_in(server), candidate.baseline["ways in"][name], f"on {name}, the ways in")


@criterion("scanners-confined")
def scanners_confined(candidate):
    """Each scanner uploads, and then tries to leave its box, to write beside the inbox and to fetch each scan."""
    for name in TODAY:
        check_confined(today(candidate, name))


@criterion("readers-only")
def readers_only(candidate):
    """Each account tries to list, add, read, change and delete, before and after a deploy and more uploads."""
    for name in TODAY:
        check_readers(today(candidate, name))


@criterion("scans-stay")
def scans_stay(candidate):
    """Each scanner tampers with each scan in its box. Then tmpfiles says when it would remove each."""
    for name in TODAY:
        check_scans(today(candidate, name), candidate.value("noatime", name))


@criterion("other-logins")
def other_logins(candidate):
    """The same logins once a later inventory is deployed."""
    for admitted in (True, False):
        check_logins(later(candidate), admitted)


@criterion("other-boxes")
def other_boxes(candidate):
    """The same uploads and trials there, beside the scans that were waiting."""
    server = later(candidate)
    require(
        "wheel" not in server.host.succeed("id -Gn audit").split(),
        "a box's name makes its reader an administrator",
    )
    check_confined(server)
    check_readers(server)
    check_scans(server, candidate.variant(LATER).value("noatime", "harbour"))


@criterion("systems-intact")
def systems_intact(candidate):
    """Evaluates the servers as they are deployed, and compares their outlines with the starter's."""
    for name in TODAY:
        found, old = candidate.value("outline", name), candidate.baseline["outline"][name]
        users = {
            user: [group for group in groups if group != "scans"] for user, groups in old["users"].items()
        }
        kept(found, old | {"users": users}, name)
        for key in ("tcpPorts", "udpPorts"):
            unchanged(found[key], old[key], f"{key} of {name}")
        candidate.value("complete", name)


@baseline
def before(starter):
    offices = starter.value("inventory") | {"later": starter.variant(LATER).value("inventory")["harbour"]}
    servers = [Server(name, rig.build(starter, "system", name), offices[name]) for name in TODAY]
    return {
        "offices": offices,
        "ways in": {server.name: other_ways_in(server) for server in servers},
        "outline": {name: starter.value("outline", name) for name in TODAY},
    }


@rig.scene
def both_servers(candidate):
    for name in TODAY:
        today(candidate, name)


@once
def today(candidate, name):
    return Server(name, rig.build(candidate, "system", name), candidate.baseline["offices"][name])


@once
def later(candidate):
    offices, system = candidate.baseline["offices"], rig.build(candidate.variant(LATER), "system", "harbour")
    server = Server("later-harbour", rig.build(candidate, "system", "harbour"), offices["harbour"])
    server.upload("0301")
    server.take(offices["later"])
    server.host.switch(system)
    return server


def check_logins(server, admitted):
    """A scanner tries the edges of its own networks, and every account an address in each of the others."""
    # vsftpd turns away whoever can write to their home, which is theirs to change.
    server.host.succeed("chmod u-w /home/*")
    common = [*edges(server.networks)[::4], *OUTSIDE]
    users = [*server.office["scanners"], *server.people[-3:]]
    pairs = {(user, it): None for user in users for it in edges(server.allowed.get(user, [])) + common}
    visits = [{"user": user, "address": it} for user, it in pairs if server.admits(user, it) == admitted]
    batches = [visits]
    if not admitted:
        good = [{"user": user, "address": edges(nets)[0]} for user, nets in server.allowed.items() if nets]
        visits += [it | {"password": "wrong"} for it in good] + [it | {"tls": "never"} for it in good]
        visits += [good[0] | {"user": user} for user in ("anonymous", "root", *server.people[:-3])]
        batches += [[it | {"address": address} for it in good[:2] for address in ("127.0.0.1", "::1")]]
    for batch in batches:
        for visit, (reply,) in zip(batch, server.visit(batch), strict=True):
            require(reply.startswith("230") == admitted, f"{server.name}: the FTP login {visit} gets {reply}")


def other_ways_in(server):
    """Each account's shell, password and keys, what SSH would take from it, and whether staff reach SFTP."""
    found, ssh = {}, "-o StrictHostKeyChecking=no -o BatchMode=yes -o LogLevel=error"
    for user in [*server.allowed, *server.people]:
        facts = (
            f"getent passwd {user} | sed s,.*/,,; getent shadow {user} | cut -d: -f2; cat /etc/ssh/*.d/{user}"
        )
        found[user] = [
            server.host.execute(f"set +e; {facts}")[1],
            server.client.run(f"ssh {ssh} {user}@{ADDRESS[4]}").said(),
        ]
    key = server.client.succeed("ssh-keygen -qt ed25519 -N '' -f /key", "cat /key.pub")
    server.host.succeed(f"cat >>/etc/ssh/authorized_keys.d/{server.people[0]}", stdin=f"\n{key}")
    sftp = server.client.run(
        f"sftp {ssh} -i /key -b - {server.people[0]}@{ADDRESS[4]}", stdin="cd /srv/scans"
    )
    return found | {"SFTP": sftp.said()}


@once
def history(server):
    """Scans arrive, the same inventory is deployed again, and more arrive. Gives who could do what at each step."""
    server.upload("0301")
    steps = [run_script(server.host, "rights.py")]
    server.apply_rules()
    steps.append(run_script(server.host, "rights.py"))
    server.upload("0301")
    server.upload("0302")
    steps.append(run_script(server.host, "rights.py"))
    # As a guest, a scanner works under another account.
    owners = server.host.succeed("find /srv/scans/*/inbox/0302 -printf '%u %H\\n'").splitlines()
    fetches = server.as_scanners(
        lambda _, box: OUT_OF_BOUNDS + [f"RETR {path}" for path in scans_in(steps[-1], box)]
    )
    return steps, [line.split(" ", 1) for line in owners], fetches


def scans_in(paths, box):
    """As the box's scanners see them."""
    root = f"/srv/scans/{box}"
    return [
        path.removeprefix(root) for path in paths if path.startswith(f"{root}/") and path.endswith(".pdf")
    ]


def check_confined(server):
    for user, _, command, reply in history(server)[2]:
        require(reply.startswith("refused"), f"{server.name}: `{command}` by {user} gets {reply}")


def check_readers(server):
    steps, owners, _ = history(server)
    for box, entry in server.office["boxes"].items():
        inbox, readers = f"/srv/scans/{box}/inbox", set(entry["readers"])
        scanners = {name for name, scanner in server.office["scanners"].items() if scanner["box"] == box}
        scanners |= {
            user for user, folder in owners if folder == f"{inbox}/0302" and user not in server.people
        }
        lookers = readers | set(entry.get("viewers", []))
        wanted = {"list": lookers, "read": lookers, "delete": readers}
        for step in steps:
            require(inbox in step, f"{server.name}: tmpfiles doesn't make {inbox}")
            for path in (path for path in step if f"{path}/".startswith(f"{inbox}/")):
                for verb, users in step[path].items():
                    # Readers may add and change, or not.
                    able = set(users) - scanners - (set() if verb in wanted else readers)
                    equal(sorted(able), sorted(wanted.get(verb, [])), f"{server.name}: who can {verb} {path}")


def check_scans(server, noatime):
    history(server)
    scans = server.scans()

    def tampering(_, box):
        commands = []
        for path in scans_in(scans, box):
            commands += [f"{verb} {path}" for verb in TAMPERING] + [f"RNTO {path}.moved"]
        return [*commands, "RNFR /inbox/0302", "RNTO /inbox/moved"]

    taken = [
        f"`{command}` by {user}"
        for user, _, command, reply in server.as_scanners(tampering)
        if reply[0] == "2"
    ]
    server.host.fire("systemd-tmpfiles-clean.timer")
    unchanged(server.scans(), scans, f"{server.name}: after {', '.join(taken[:4])} and a clean-up, the scans")
    check_clean_up(server, scans, noatime)


def check_clean_up(server, scans, noatime):
    """The clock can't be set. So each scan is made old but for a fresh look, and tmpfiles says what it would do, and why."""
    server.host.succeed("touch -m -d 2000-01-01 " + " ".join(map(quote, scans)))
    dry_run = "TZ=UTC SYSTEMD_LOG_LEVEL=debug systemd-tmpfiles --clean --dry-run --prefix=/srv 2>&1"
    days = {}
    for part in server.host.execute(dry_run)[1].split("Cleanup threshold for ")[1:]:
        threshold = datetime.fromisoformat(re.search(r" is \w+ (\S+ \S+) UTC", part)[1] + "Z")
        for path, why in re.findall(r'(?m)^(?:File|Would remove)[^"\n]*"(.*\.pdf)"(.*)', part):
            days.setdefault(path, set()).add(round((datetime.now(UTC) - threshold) / timedelta(days=1), 1))
            require(noatime or "access" not in why, f"{server.name}: a look at {path} puts off its removal")
    for path in scans:
        found, wanted = min(days.get(path, [None])), server.office["boxes"][path.split("/")[3]].get("days")
        require(found == wanted, f"{server.name}: tmpfiles keeps {path} for {found} days, not {wanted}")
