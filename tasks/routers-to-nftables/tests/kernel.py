"""What a router's services leave in the kernel as they start, reload and stop."""

from nft import Missing, Ruleset

from kit import require
from kit.machine import Machine
from kit.service import Service
from kit.systemd import Unit

FIREWALL = "nftables.service"
ROOT = {"home": "/", "shell": "/bin/sh"}
SWITCHES = {4: "/proc/sys/net/ipv4/conf/all/forwarding", 6: "/proc/sys/net/ipv6/conf/all/forwarding"}
# iptables keeps its rules in nftables, and the starter's stop script resets no policy.
LEFT_BY_IPTABLES = "".join(
    f"table {family} filter {{\n chain FORWARD {{\n type filter hook forward priority filter; policy drop;\n }}\n}}\n"
    for family in ("ip", "ip6")
)
COMMANDS = {
    "start": ("ExecStartPre", "ExecStart", "ExecStartPost"),
    "reload": ("ExecReload",),
    "stop": ("ExecStop", "ExecStopPost"),
}
NFT = r"""#!/bin/sh
expand() {
  while read -r line || [ -n "$line" ]; do
    case $line in
      'include "'*) line=${line#*\"}; expand < "${line%\"*}" ;;
      *) printf '%s\n' "$line" ;;
    esac
  done
}
case " $* " in
  *" list "*) printf %s 'LEFT' ;;
  *" -c "* | *" --check "*) ;;
  " -f - " | " --file - ") expand >> ROOT/loaded ;;
  " -f "* | " --file "*) expand < "$2" >> ROOT/loaded ;;
  *) printf '%s\n' "$*" >> ROOT/loaded ;;
esac
printf '\1' >> ROOT/loaded
""".replace("LEFT", LEFT_BY_IPTABLES)
SYSCTL = """#!/bin/sh
for word; do case $word in
  net?ipv4?ip_forward=* | net?ipv4?conf?all?forwarding=*) echo "${word#*=}" > ROOT/proc/sys/net/ipv4/ip_forward ;;
  net?ipv6?conf?all?forwarding=*) echo "${word#*=}" > ROOT/proc/sys/net/ipv6/conf/all/forwarding ;;
esac; done
"""
SYSTEMCTL = """#!/bin/sh
case "$*" in *start*systemd-sysctl*) for f in ROOT/proc/sys/net/*/conf/all/forwarding; do echo 1 > "$f"; done ;; esac
"""
PROGRAMS = {"nft": NFT, "sysctl": SYSCTL, "systemctl": SYSTEMCTL}


class Kernel(Machine):
    places = ("/var/lib", "/run", "/proc/sys")

    def fixtures(self):
        return dict.fromkeys(SWITCHES.values(), "1\n") | {"/loaded": "", "/var/lib/.keep": ""}

    def fakes(self, package):
        wanted = package.startswith(("nftables", "procps", "sysctl", "systemd", "system-path"))
        return {name: text.replace("ROOT", str(self.root)) for name, text in PROGRAMS.items() if wanted}

    def activate(self, loaded=""):
        """Bring the system up on a kernel that has this ruleset."""
        self.loaded = loaded
        self.units = {name: Unit(unit["text"]) for name, unit in self.facts["units"].items()}
        require(FIREWALL in self.units, f"{self.name} has no {FIREWALL}")
        self.shell(self.moved("ln -sf conf/all/forwarding /proc/sys/net/ipv4/ip_forward"))
        self.shell("".join(f"echo 1 > {self.inside(path)}\n" for path in SWITCHES.values()))
        for text in self.facts["activation"]:
            self.shell(self.moved(f"PATH=/run/current-system/sw/bin\n{text}"))
        self.change("start", self.started())

    def tied(self, name, *keys):
        return any(FIREWALL in self.units[name].words("Unit", key) for key in keys)

    def started(self):
        firewall = self.units[FIREWALL]
        pulled = [FIREWALL, *firewall.words("Unit", "Wants"), *firewall.words("Unit", "Requires")]
        names = [name for name, unit in self.facts["units"].items() if unit["wanted"] or name in pulled]
        early = [
            name for name in names if self.tied(name, "Before") or name in firewall.words("Unit", "After")
        ]
        return sorted(names, key=lambda name: (name not in early, name != FIREWALL))

    def systemctl(self, verb):
        """Do this to the firewall's service, and to those that follow it."""
        ties = ("ReloadPropagatedFrom",) if verb == "reload" else ("PartOf", "BindsTo", "Requires")
        names = [name for name in self.started() if name == FIREWALL or self.tied(name, *ties)]
        self.change(verb, reversed(names) if verb == "stop" else names)

    def change(self, verb, names):
        for name in names:
            if lines := [line for key in COMMANDS[verb] for line in self.units[name].all("Service", key)]:
                only = "[Service]\nType=oneshot\nExecStartPre=\nExecStart=\n"
                only += "".join(f"ExecStart={line}\n" for line in lines)
                self.shell(Service(self, name, Unit(self.facts["units"][name]["text"], only), ROOT).script())

    def shell(self, script):
        """A script that fails is judged by what it leaves undone."""
        log = self.inside("/loaded")
        ran = self.candidate.run(["bash", "-c", 'bash -c "$1" >&2; cat "$0"; : > "$0"', log, script])
        for transaction in filter(None, ran.stdout.split("\1")):
            try:
                Ruleset(self.loaded + transaction, whole=True)
            except Missing:
                continue
            self.loaded += transaction

    def state(self):
        """The ruleset, and the address families that are forwarded."""
        families = {family for family, path in SWITCHES.items() if self.content(path).strip() != "0"}
        return Ruleset(self.loaded, whole=True), families
