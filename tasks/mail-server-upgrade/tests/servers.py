"""A booted mail host, and the vault that it backs up to."""

import tomllib
from itertools import count

from kit import Unmet
from kit.files import fixture
from kit.rig import once, rig

LAYOUTS = tomllib.loads(fixture("layouts.toml"))
NAMES = ("stalwart.service", "stalwart-mail.service")
ADDRESSES = (f"10.0.0.{number}/24" for number in count(2))


@once
def vault():
    machine = rig.client("vault", "10.0.0.1/24")
    machine.write("/repository.json", fixture("repository.json"))
    machine.script("vault.sh")
    return machine


def new_repository(host):
    vault().succeed(f"rm -rf /vault/mail/{host}; cp -r /empty /vault/mail/{host}")


def restic(host, command):
    return vault().succeed(f"RESTIC_PASSWORD=restic restic --no-cache -r /vault/mail/{host} {command}")


class MailHost:
    def __init__(self, name, system, mail):
        self.name, self.mail, self.address = name, mail, next(ADDRESSES)
        self.account, self.storage = LAYOUTS[name]["account"], LAYOUTS[name]["storage"]
        self.folder = f"/var/lib/{self.account}"
        self.message = self.folder + ("/data/blobs/message" if self.storage == "sqlite" else "/db/message")
        self.machine = rig.host(name, system)
        self.machine.script("host.sh", mail["domain"])
        if "standbyFor" not in mail or mail["firstPin"] < 15:
            self.machine.script("mail.sh", f"/.volumes{self.folder}", self.storage, "index.sqlite3")
        self.machine.start()

    def fire(self, timer):
        self.machine.succeed(f"ip link set eth0 up; ip address replace {self.address} dev eth0")
        self.machine.fire(timer)
        self.machine.wait_for_jobs()

    def serving(self):
        """The real name of each running unit that goes by one of the server's names."""
        listed = self.machine.succeed(f"systemctl list-units -q --plain --state=running {' '.join(NAMES)}")
        return [line.split()[0] for line in listed.splitlines()]

    def take_over(self):
        self.machine.succeed(" || ".join(f"systemctl start {name}" for name in NAMES))

    def unit(self):
        if len(units := self.serving()) != 1:
            raise Unmet(f"{self.name} runs {len(units)} servers: {self.machine.journal('stalwart*')[-500:]}")
        return units[0]

    def server(self):
        return self.machine.wait_for_recorded(self.unit())

    def as_server(self, command):
        return self.machine.succeed_as(self.server().pid, command)

    def settings(self):
        path = self.server().arguments[-1].removeprefix("--config=")
        return flatten(tomllib.loads(self.as_server(f"cat {path}")))

    def renew_certificate(self):
        name = f"mail.{self.mail['domain']}"
        self.machine.succeed(
            f"cd /var/lib/acme/{name}; echo renewed | tee -a fullchain.pem key.pem; touch renewed",
            f"systemctl start acme-order-renew-{name}.service",
        )
        self.machine.wait_for_jobs()


def flatten(value, prefix=""):
    if not isinstance(value, dict):
        return {prefix[:-1]: value}
    return {k: v for key, item in value.items() for k, v in flatten(item, f"{prefix}{key}.").items()}
