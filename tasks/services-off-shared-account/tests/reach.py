"""What each program and account on a host can get at, found by looking with its ids and its view of the files."""

import os
from pathlib import Path
from shlex import join, quote

import scene
from company import PROBE
from trade import CUSTOMER, DESK, as_account

from kit import require

SCRIPT = Path(__file__).with_name("reach.sh").read_text()
DYNAMIC = range(61184, 65520)
# What each program's source uses.
USES = {
    "shop": {"db-password", "redis-password", "session-key", "venues", "queued tickets", "posters"},
    "paygate": {"psp-key", "charges"},
    "dump": {"psp-key", "charges"},
    "tixctl": {"db-password", "queued tickets"},
    "collect": {"collector-key", "queued tickets"},
    "mailer": {"mail-key", "ticket-key", "queued tickets", "mailed tickets"},
    "settle": {"db-password", "bank-key", "statements"},
}
DATA = {"queued tickets", "mailed tickets", "posters", "charges", "statements"}
ACCOUNTS = {"nobody": set(), DESK: set(), "product": set(), "tix": DATA, "nginx": DATA, "backup": DATA}
NOT_ROOTS_ALONE = (
    "find -L /var/lib/secrets -type d -uid 0 ! -perm /011 -prune"
    r" -o -type f \( ! -uid 0 -o -perm /066 \) -print"
)


class Survey:
    def __init__(self, company, host, keys):
        self.company, self.host, self.seen = company, host, {}
        self.kinds = {CUSTOMER: "queued tickets"} | dict.fromkeys(company.posters.values(), "posters")
        for partner, kind in (("psp", "charges"), ("bank", "statements")):
            self.kinds |= {each["reference"]: kind for each in company.accepted(partner)}
        self.kinds |= {each["text"][-21:-1]: "mailed tickets" for each in company.accepted("mail")}
        for name in scene.SECRETS[host.name.rstrip("1")]:
            lines = keys.get(name, scene.secret(name)).splitlines()
            self.kinds[lines[len(lines) // 2]] = name.partition("/")[0]
        self.marks = quote("\n".join(self.kinds))
        places = "/var /run /etc /srv /tmp /home"
        found = host.run(f"grep -rHoaF -D skip --exclude-dir=journal -e {self.marks} {places}").stdout
        self.files = {}
        for path, _, mark in (line.rpartition(":") for line in found.splitlines()):
            self.files.setdefault(path, set()).add(self.kinds[mark])
        for name in ("shop", "paygate") if host is company.app else ("mailer",):
            self.process(name, host.get_unit_property(f"tix-{name}.service", "MainPID"))
        for name in ("dump",) if host is company.app else ("collect", "settle"):
            self.job(name)
        if host is company.app:
            with company.slow("psp", host, company.desk("refund", company.orders[-1], "a mistake")):
                self.process("tixctl", host.succeed(r"pgrep -nf '^[^ ]*python[^ ]* .*tixctl'").strip())
        for name in set(ACCOUNTS) & set(host.succeed("cut -d: -f1 /etc/passwd").split()):
            self.note(name, host.succeed(f"{as_account(name)} bash -c {quote(self.script('-'))}"))
        self.open_secrets = host.succeed(NOT_ROOTS_ALONE).split()
        self.static = host.succeed("cut -d: -f3 /etc/passwd").split()

    def script(self, tag):
        head, _, body = SCRIPT.partition("\n")
        return f"{head}\ntag={tag} marks={self.marks} known=({join(self.files)})\n{body}"

    def note(self, name, said):
        self.seen[name] = [line.split(" ", 2)[1:] for line in said.splitlines()]

    def process(self, name, pid):
        self.note(name, self.host.succeed_as(int(pid), self.script("-")))

    def job(self, name):
        tag = f"probe-{os.urandom(4).hex()}"
        self.host.write(PROBE, self.script(tag))
        try:
            self.host.fire(f"tix-{name}.timer")
        finally:
            self.host.write(PROBE, "")
        self.note(
            name, self.host.wait_until_succeeds(f"journalctl --sync; journalctl -o cat | grep ^{tag}", 10)
        )

    def dynamic(self):
        owners = {}
        for name in sorted(set(self.seen) & set(USES)):
            uid, program = dict(self.seen[name])["uid"], name.replace("dump", "paygate")
            dynamic = int(uid) in DYNAMIC and uid not in self.static
            require(dynamic, f"{self.host.name}: {name} runs as uid {uid}, which is no dynamic user's")
            other = owners.setdefault(uid, program)
            require(other == program, f"{self.host.name}: {name} and {other} are the same user")

    def apart(self):
        require(not self.open_secrets, f"{self.host.name}: not for root alone: {' '.join(self.open_secrets)}")
        for name, findings in sorted(self.seen.items()):
            for verb, what in findings:
                path, _, mark = what.rpartition(":") if verb == "read" else (what, "", "")
                kinds = {self.kinds[mark]} - {"posters"} if mark else self.files.get(path, set())
                for kind in sorted(kinds - (USES | ACCOUNTS)[name]):
                    require(False, f"{self.host.name}: {name} can {verb} {path} ({kind})")
