"""A booted host, with a client that plays its site's name servers and devices, and head office's name server."""

import re
from ipaddress import ip_address
from pathlib import Path
from shlex import quote

from kit import equal
from kit.rig import rig

TESTS = Path(__file__).parent
SOURCES = {"1": "/etc/hosts", "2": "DNS", "3": "mDNS", "pinned": "/etc/hosts", "dns": "DNS", "mdns": "mDNS"}


class Branch:
    def __init__(self, name, entry, system):
        self.name, self.families = name, entry["site"]["families"]
        self.domains = [domain for domain in entry["site"]["mdnsDomains"] if domain != "local"]
        self.trusting, self.tunnel = entry["host"]["mdnsLookups"], entry["host"]["vpnAddress"]
        self.host = rig.host(
            name, system, {"eth0": name, "hq": f"{name} tunnel"} if self.tunnel else {"eth0": name}
        )
        self.site = rig.client(f"{name}-site", "10.250.0.1/24", "fd00:250::1/64", network=name)
        self.site.add_interface("hq", f"{name} tunnel")
        settings = {"site": entry["site"]["dns"], "office": entry["headOffice"]["dns"]}
        settings |= {"domains": self.domains, "families": self.families}
        head, _, body = (TESTS / "surroundings.sh").read_text().partition("\n")
        self.site.succeed(
            "\n".join([head, *(f"{k}={quote(' '.join(v))}" for k, v in settings.items()), body])
        )
        self.host.start()

    def wait_for_devices(self):
        self.site.wait_until_succeeds(
            "[ $(grep -c 'Static.*established' /avahi.log) = $(wc -l </etc/avahi/hosts) ]"
        )
        self.host.wait_until_succeeds(f"avahi-resolve -{self.families[0][-1]} --name printer.local | grep .")

    def look_up(self, name):
        """The family of each address that programs get for the name, and who gave it."""
        lines = self.host.execute(f"getent ahosts {name}")[1]
        found = re.findall(r"(?m)^(?:10\.250\.|(fd00):250:)(\d)", lines)
        return {"ipv6" if six else "ipv4": SOURCES[source] for six, source in found}

    def expect(self, question, source, when=""):
        """`source` answers for this name or address. None stands for no answer."""
        if question[0].isdigit() or ":" in question:
            names = self.host.execute(f"getent hosts {question}")[1]
            found = [SOURCES.get(name, name) for name in re.findall(r"(?m)^\S+ +([a-z]+)", names)[:1]]
        else:
            found = sorted(set(self.look_up(question).values()))
        equal(found, [source] * bool(source), f"on {self.name}{when}, who answers for {question}")

    def addresses(self, ipv4, ipv6):
        return [*ipv4 * ("ipv4" in self.families), *ipv6 * ("ipv6" in self.families)]

    def servers_asked(self, question):
        """`site`, `office`, both or neither."""
        self.host.succeed("resolvectl flush-caches")
        self.site.succeed("truncate --size=0 /site.log /office.log")
        self.host.execute(f"getent hosts {question}")
        name = ip_address(question).reverse_pointer if question[0].isdigit() or ":" in question else question
        return re.findall(
            r"\w+(?=\.log)", self.site.execute(f"grep -alF '] {name} from' /site.log /office.log")[1]
        )

    def modules_tried(self, name):
        """The NSS modules that glibc turns to for a name, whether the rig has them or not."""
        command = f"mount -t tmpfs none /run/nscd; LD_DEBUG=libs getent ahosts {name} 2>&1"
        return re.findall(
            r"find library=libnss_(\w+)", self.host.execute(f"unshare --mount bash -c '{command}'")[1]
        )
