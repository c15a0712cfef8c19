"""A booted host, with a client that plays its site's name servers and devices, and head office's name server."""

import re
from ipaddress import ip_address

from kit import equal
from kit.rig import rig

SOURCES = {"1": "/etc/hosts", "2": "DNS", "3": "mDNS", "pinned": "/etc/hosts", "dns": "DNS", "mdns": "mDNS"}


class Branch:
    def __init__(self, name, entry, system):
        self.name, self.families = name, entry["site"]["families"]
        self.domains = [domain for domain in entry["site"]["mdnsDomains"] if domain != "local"]
        self.trusting = entry["host"]["mdnsLookups"]
        self.host = rig.host(name, system, {"eth0": name, "hq": f"{name} tunnel"})
        self.site = rig.client(f"{name}-site", "10.250.0.1/24", "fd00:250::1/64", network=name)
        self.site.add_interface("hq", f"{name} tunnel")
        lists = entry["site"]["dns"], entry["headOffice"]["dns"], self.domains, self.families
        self.site.script("surroundings.sh", *map(" ".join, lists))
        self.host.start()

    def wait_for_devices(self):
        count = self.site.succeed("wc -l </etc/avahi/hosts").strip()
        self.site.wait_until_succeeds(f"test $(grep -c 'Static.*established' /avahi.log) = {count}")
        self.host.wait_until_succeeds(f"avahi-resolve -{self.families[0][-1]} --name printer.local | grep .")
        return self

    def questions(self, words):
        """A name that ends in `*` is asked in each of the site's domains, and an address if the site has its family."""
        for word in words.split():
            if word.endswith("*"):
                yield from (word.replace("*", domain) for domain in self.domains)
            elif not word[-1].isdigit():
                yield word
            elif f"ipv{ip_address(word).version}" in self.families:
                yield ip_address(word)

    def look_up(self, name):
        """The family of each address that programs get for the name, and who gave it."""
        _, lines = self.host.execute(f"getent ahosts {name}")
        found = re.findall(r"(?m)^(?:10\.250\.|(fd00):250:)(\d)", lines)
        return {"ipv6" if six else "ipv4": SOURCES[source] for six, source in found}

    def expect(self, words, *source, when=""):
        """`source` answers these questions, or nobody does."""
        for it in self.questions(words):
            if isinstance(it, str):
                found = self.look_up(it).values()
            else:
                names = re.findall(r"^\S+ +([a-z]+)", self.host.execute(f"getent hosts {it}")[1])
                found = [SOURCES.get(name, name) for name in names]
            equal(sorted(set(found)), source, f"on {self.name}{when}, who answers for {it}")

    def expect_queries(self, words, server):
        """Of `site` and `office`, only this one is asked these questions."""
        for question in self.questions(words):
            self.site.succeed("truncate --size=0 /site.log /office.log")
            self.host.succeed(f"resolvectl flush-caches; getent hosts {question} || true")
            name = getattr(question, "reverse_pointer", question)
            logs = self.site.execute(f"grep -alF '] {name} from' /site.log /office.log")[1]
            equal(re.findall(r"/(\w+)", logs), [server], f"whom {self.name} asks for {question}")
