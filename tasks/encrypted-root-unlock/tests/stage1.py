"""A host whose initrd is started by real systemd, with the disks and programs of probe/, and those who call it."""

from pathlib import Path
from shlex import quote

from kit import Unmet
from kit.files import fixtures
from kit.rig import once, rig

PASSPHRASE, FAR_AWAY = "open-sesame", "203.0.113.99"
NEW_POOL = ["@blank/empty", "@nix/store/file", "@root/nested/machines", "@root/used", "@state/data"]
USED_POOL = [*NEW_POOL, "@previous/nested/older", "@previous/older"]


@once
def keys():
    """Key pairs, by file name. Nobody has the private halves of the repository's, so these take their place."""
    maker, owners = rig.client("locksmith"), ["admin", "oncall-1", "oncall-2", "initrd"]
    maker.succeed(*(f"ssh-keygen -q -t ed25519 -N '' -f /{owner}" for owner in owners))
    return {name: maker.succeed(f"cat /{name}") for owner in owners for name in (owner, f"{owner}.pub")}


def equip(machine, **more):
    """Give it probe/ and the keys, in /run/probe."""
    writes = [
        f"printf %s {quote(text)} >{name}" for name, text in (fixtures("probe") | keys() | more).items()
    ]
    machine.succeed("mkdir /run/probe; cd /run/probe; bash -e; chmod 700 *", stdin="\n".join(writes))


class Stage1:
    def __init__(self, name, plan, initrd, *, stick="dead", pool=USED_POOL, word="quiet"):
        self.name, self.entry = name, plan["entry"]
        self.host = rig.host(name, Path("/run/probe"), {port: f"{name} {port}" for port in plan["ports"]})
        case = f"initrd={initrd} passphrase={PASSPHRASE} stick_is={stick} pool='{' '.join(pool)}' word={word}"
        equip(self.host, settings=f"{plan['disks']}\n{case}")
        self.host.succeed("/run/probe/prepare")
        self.host.start(wait=False)

    def reach(self, event, when):
        """Wait for the `prompt`, the `end` or an `emergency`, whichever comes first. It must be this one."""
        came = self.host.wait_until_succeeds(f"/run/probe/event # waiting for its {event} {when}").strip()
        if came != event:
            _, errors = self.host.execute("journalctl -o cat | grep -i fail | grep -v ignoring | tail")
            raise Unmet(f"{when}, {self.name}'s initrd comes to its {came}, not its {event}: {errors}")
        return self

    def unlock(self, wrong=0):
        for number, typed in enumerate([*["mistyped"] * wrong, PASSPHRASE]):
            self.reach("prompt", f"after {number} wrong passphrases")
            self.host.succeed(f"/run/probe/answer {typed}")
        return self.reach("end", "after the right passphrase")

    def hand_over(self, system):
        """Go on to stage 2, which has begun once the host answers at its service address."""
        self.host.succeed(f"exec /run/probe/hand-over {system}")
        self.caller("service").discard()
        self.host.wait_for_unit("multi-user.target")

    def caller(self, kind="unlock"):
        """A client that is the gateway of one of the host's addresses, and somebody behind it who is answered."""
        link = self.entry[kind]
        addresses = f"{link['gateway']}/{link['prefixLength']}", f"{FAR_AWAY}/32"
        client = rig.client(f"{self.name}-caller", *addresses, network=f"{self.name} {link['interface']}")
        client.wait_until_succeeds(f"ping -c 1 -W 0.5 -I {FAR_AWAY} {link['address']}")
        return client
