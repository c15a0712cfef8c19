"""A host whose initrd is started by real systemd, with the disks and programs of probe/, and the contractor."""

from pathlib import Path
from shlex import quote

from kit import Unmet
from kit.rig import once, rig

TESTS = Path(__file__).parent
PASSPHRASE, FAR_AWAY = "open-sesame", "203.0.113.99"
NEW_POOL = ["@blank/empty", "@nix/store/file", "@root/nested/machines", "@root/used", "@state/data"]
USED_POOL = sorted([*NEW_POOL, "@previous/nested/older", "@previous/older"])
EVENTS = {
    "prompt": "/run/systemd/ask-password/ask.*",
    "end": "/run/probe/finished",
    "emergency": "/run/probe/gave-up",
}


@once
def key_pair(name):
    """A private key and its public half. `name` only tells pairs apart."""
    maker = rig.client("locksmith")
    both = maker.succeed(f"ssh-keygen -q -t ed25519 -N '' -C {name} -f /key; cat /key.pub /key")
    maker.discard()
    return both.partition("\n")[2], both.split()[1]


class Stage1:
    def __init__(self, label, entry, initrd, keys, *, stick="dead", pool=USED_POOL, word="quiet"):
        self.name, self.entry, disk = f"{entry['name']}-{label}", entry, entry["disk"]
        self.ports = sorted({link["interface"] for link in (entry["service"], entry["unlock"]) if link})
        self.host = rig.host(
            self.name, Path("/run/probe"), {port: f"{self.name} {port}" for port in self.ports}
        )
        # Nobody has the private halves of the repository's keys, so the initrd gets others in their place.
        swaps = [f"s|{key.split()[1]}|{key_pair(owner)[1]}|" for owner, key in keys.items()]
        settings = {"initrd": initrd, "word": word, "real_keys": ";".join(swaps), "passphrase": PASSPHRASE}
        settings |= {"partition": disk["partition"], "stick": disk["keyStick"] or "", "stick_is": stick}
        settings |= {"volumes": " ".join(["system", *(disk["volumes"] or [])]), "pool": " ".join(pool)}
        settings["lvm"] = "yes" * (disk["volumes"] is not None)
        files = {"settings": "".join(f"{name}={quote(str(value))}\n" for name, value in settings.items())}
        files |= {path.name: path.read_text() for path in (TESTS / "probe").iterdir() if path.is_file()}
        files["host-key"] = key_pair("initrd")[0]
        writes = "\n".join(f"printf %s {quote(text)} >{name}" for name, text in files.items())
        self.host.succeed("mkdir /run/probe; cd /run/probe; bash -e; chmod +x *", stdin=writes)
        self.host.succeed("/run/probe/prepare")
        self.host.start(wait=False)

    def reach(self, event, when):
        """Wait for the next of EVENTS, which must be this one."""
        tests = [
            f"compgen -G '{path}' >/dev/null && echo {name} && exit"
            for name, path in reversed(EVENTS.items())
        ]
        came = self.host.wait_until_succeeds("\n".join([f"# wait for its {event} {when}", *tests])).strip()
        if came != event:
            _, errors = self.host.execute("journalctl -o cat | grep -i fail | grep -v ignoring | tail")
            raise Unmet(f"{when}, {self.name}'s initrd comes to its {came}, not its {event}: {errors}")
        return self

    def unlock(self, wrong=0):
        for number in range(wrong + 1):
            self.reach("prompt", f"after {number} wrong passphrases")
            self.host.succeed(f"/run/probe/answer {PASSPHRASE if number == wrong else 'mistyped'}")
        return self.reach("end", "after the right passphrase")

    def settle(self):
        self.host.succeed("/run/probe/settle")

    def contractor(self, keys):
        """A client that is the management range's gateway, and somebody behind it who holds these owners' keys."""
        unlock = self.entry["unlock"]
        addresses = f"{unlock['gateway']}/{unlock['prefixLength']}", f"{FAR_AWAY}/32"
        client = rig.client(f"{self.name}-caller", *addresses, network=f"{self.name} {unlock['interface']}")
        client.write("/root/.ssh/config", (TESTS / "ssh_config").read_text())
        client.write("/known_hosts", f"initrd ssh-ed25519 {key_pair('initrd')[1]}\n")
        for owner in keys:
            client.write(f"/{owner}", key_pair(owner)[0], mode=0o600)
        client.wait_until_succeeds(f"ping -c 1 -W 0.5 -I {FAR_AWAY} {unlock['address']}")
        return client
