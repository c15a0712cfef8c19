"""Rewrite the iptables commands of the starter for the nftables model, one for one."""

import re
from ipaddress import ip_network

from kit import require

RECORDER = """
iptables() { printf '%s\\t' ip "$@"; echo; }
ip6tables() { printf '%s\\t' ip6 "$@"; echo; }
"""
BUILTIN = {"raw": -300, "mangle": -150, "filter": 0, "nat": 0}
REFUSALS = {
    None: "reject",
    "tcp-reset": "reject with tcp reset",
    "icmp-admin-prohibited": "reject with icmpx admin-prohibited",
    "icmp6-adm-prohibited": "reject with icmpx admin-prohibited",
}
SWITCHES = {"-w", "--syn", "--validmark", "--clamp-mss-to-pmtu"}


def ports(text):
    ends = text.split(":")
    return f"{ends[0] or 0}-{ends[-1] or 65535}"


def match(family, flag, value, no):
    if flag in ("-i", "-o"):
        return f'{flag[1]}ifname {no} "{value.replace("+", "*")}"'
    if flag in ("-s", "-d"):
        return f"{family} {flag[1]}addr {no} {ip_network(value, strict=False)}"
    if flag in ("--sport", "--dport", "--ctorigdstport"):
        return f"{'ct original proto-dst' if 'ct' in flag else 'th ' + flag[2:]} {ports(value)}"
    if flag in ("--ctstate", "--state"):
        return "ct status dnat" if value == "DNAT" else f"ct state {value.lower()}"
    return {
        "-p": f"meta l4proto {value}",
        "--syn": f"tcp flags {no} syn / fin,syn,rst,ack",
        "--tcp-flags": "tcp flags syn / syn,rst",
        "--validmark": "fib saddr . iif oif exists",
        "--ctorigdst": f"ct original ip daddr {value}",
        "--dst-type": f"fib daddr type {no} local",
        "--pkt-type": f"pkttype {no} {value}",
        "--mark": f"meta mark {value}",
        "--icmp-type": f"icmp type {value}",
        "--icmpv6-type": f"icmpv6 type {value.replace('redirect', 'nd-redirect')}",
    }[flag]


def target(table, options):
    name = options.pop("-j")
    if name == "REJECT":
        return REFUSALS[options.pop("--reject-with", None)]
    if name == "MARK":
        return "meta mark set " + options.pop("--set-mark")
    if name == "DNAT":
        return "dnat to " + options.pop("--to-destination").replace("/", " base ")
    if name == "SNAT":
        return "snat to " + options.pop("--to-source")
    if name == "NETMAP":
        return (
            f"{'d' if '-i' in options else 's'}nat prefix to {ip_network(options.pop('--to'), strict=False)}"
        )
    if options.pop("--clamp-mss-to-pmtu", None) is not None:
        return "tcp option maxseg size set rt mtu"
    return name.lower() if name.isupper() else f"jump {name}"


def translate(recorded):
    script = []
    for family in ("ip", "ip6"):
        for table, priority in BUILTIN.items():
            for hook in ("prerouting", "input", "forward", "output", "postrouting"):
                kind = "nat" if table == "nat" else "filter"
                script.append(
                    f"chain {family} {table} {hook.upper()} {{ type {kind} hook {hook} priority {priority}; }}"
                )
    for line in recorded.splitlines():
        family, *words = line.split("\t")[:-1]
        options, negated = {}, set()
        while words:
            if (flag := words.pop(0)) == "!":
                negated.add(flag := words.pop(0))
            options[flag] = "" if flag in SWITCHES else words.pop(0)
            if flag in ("-P", "--tcp-flags"):
                options[flag] += " " + words.pop(0)
        table = options.pop("-t", "filter")
        for flag in ("-w", "-m", "--comment"):
            options.pop(flag, None)
        if "-N" in options:
            script.append(f"chain {family} {table} {options['-N']}")
        elif "-P" in options:
            chain, policy = options["-P"].split()
            script.append(f"chain {family} {table} {chain} {{ policy {policy.lower()}; }}")
        elif not options.keys() & {"-D", "-F", "-X"}:
            verb = "insert" if "-I" in options else "add"
            chain = options.pop("-I", None) or options.pop("-A")
            require(re.fullmatch(r"[\w-]+", chain), f"the chain {chain}")
            action = target(table, options)
            tests = [
                match(family, flag, value, "!=" if flag in negated else "") for flag, value in options.items()
            ]
            script.append(f"{verb} rule {family} {table} {chain} {' '.join(tests)} {action}")
    return "\n".join(script)
