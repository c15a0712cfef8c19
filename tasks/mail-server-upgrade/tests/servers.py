"""A booted mail host, and the vault that it backs up to."""

import tomllib
from itertools import count
from pathlib import Path
from shlex import join

from kit import Unmet
from kit.rig import once, rig

HERE = Path(__file__).parent
NAMES = ("stalwart.service", "stalwart-mail.service")
NUMBERS = count(2)


def run_script(machine, name, stdin="", **variables):
    head, _, body = (HERE / name).read_text().partition("\n")
    machine.succeed(
        f"{head}\n{join(['export', 'LANG', *(f'{k}={v}' for k, v in variables.items())])}\n{body}",
        stdin=stdin,
    )


@once
def vault():
    machine = rig.client("vault", "10.0.0.1/24")
    run_script(machine, "vault.sh", (HERE / "repository.json").read_text())
    return machine


def restic(host, command):
    return vault().succeed(f"RESTIC_PASSWORD=restic restic --no-cache -r /vault/mail/{host} {command}")


def new_repository(host):
    vault().succeed(f"rm -rf /vault/mail/{host} && cp -r /empty /vault/mail/{host}")


def flatten(value, prefix=""):
    if not isinstance(value, dict):
        return {prefix[:-1]: value}
    return {k: v for key, item in value.items() for k, v in flatten(item, f"{prefix}{key}.").items()}


class MailHost:
    def __init__(self, name, system, mail, account, storage):
        self.name, self.mail, self.account, self.storage = name, mail, account, storage
        self.folder, self._number = f"/var/lib/{account}", next(NUMBERS)
        self.message = self.folder + ("/data/blobs/message" if storage == "sqlite" else "/db/message")
        self.machine = rig.host(f"{name}-{self._number}", system)
        run_script(self.machine, "host.sh", DOMAIN=mail["domain"])
        if "standbyFor" not in mail:
            self.put_mail(self.machine, "/.volumes", "index.sqlite3")
        self.machine.start()

    def put_mail(self, machine, root, index):
        run_script(machine, "mail.sh", FOLDER=root + self.folder, STORAGE=self.storage, INDEX=index)

    def fire(self, timer):
        self.machine.succeed(f"ip link set eth0 up; ip address replace 10.0.0.{self._number}/24 dev eth0")
        self.machine.succeed("systemctl reset-failed")
        self.machine.fire(timer)
        self.machine.wait_for_jobs()

    def serving(self):
        """The real name of each running unit that goes by one of the server's names."""
        listed = self.machine.succeed(
            f"systemctl list-units --plain --no-legend --state=running {join(NAMES)}"
        )
        return [line.split()[0] for line in listed.splitlines()]

    def take_over(self):
        self.machine.succeed(" || ".join(f"systemctl start {name}" for name in NAMES))

    @property
    def unit(self):
        if len(units := self.serving()) != 1:
            raise Unmet(f"{self.name} runs {len(units)} servers: {self.machine.journal('stalwart*')[-500:]}")
        return units[0]

    def server(self):
        return self.machine.wait_for_recorded(self.unit)

    def as_server(self, command):
        return self.machine.succeed_as(self.server().pid, command)

    def settings(self):
        path = self.server().arguments[-1].removeprefix("--config=")
        return flatten(tomllib.loads(self.as_server(f"cat {path}")))
