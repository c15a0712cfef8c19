"""The servers are booted and the Macs' files are given to a real sshd. A client logs in, and is held to the policy."""

import re
from ipaddress import ip_address, ip_network

from fleet import ADDRESSES, HOME_KEY, USERS_NETWORK, SshHost, boot, tree_of

from kit import baseline, criterion, equal, kept, require, unchanged
from kit.rig import once, rig

TODAY = ("files", "studio", "signer")
ENTRY = ("admitted", "methods")
SESSION = ("banner", "forwarding", "agent", "x11", "tty", "command")
APPLES_GROUPS = {"staff", "everyone", "localaccounts", "admin"}


@criterion("mac-logins")
def mac_logins(candidate):
    """Offers each login its own keys and certificates, and then all the others."""
    check(candidate, ("studio", "signer"), ENTRY)


@criterion("mac-sessions")
def mac_sessions(candidate):
    """Logs in from each address, and asks for a terminal, tunnels, the agent, X11 and a command."""
    check(candidate, ("studio", "signer"), SESSION)


@criterion("other-macs")
def other_macs(candidate):
    """Both on three Macs under another policy, and a rule for the role `users` on a Mac and on a server."""
    check(candidate, ("mini", "loaner", "runner"), ENTRY + SESSION)
    # `users` is also every account's group on a server. Either may win, if it wins on both kinds of host.
    depot = host(candidate, "depot")
    server, mac = forwarders(depot), forwarders(host(candidate, "mini"))
    what = "the accounts that a rule for the role `users` covers"
    everyone = [name for name in depot.login if any(depot.held(name))]
    require(server in (["tester"], everyone), f"{what} on depot are {server}")
    equal(mac, server, f"{what} on mini, as against depot,")


@criterion("shared-logins")
def shared_logins(candidate):
    """Both on two Macs where accounts share logins."""
    check(candidate, ("lab", "spare"), ENTRY + SESSION)
    check_activation(candidate, ("lab", "spare"))


@criterion("macs-activate")
def macs_activate(candidate):
    """Runs nix-darwin's checks and set-up of /etc over IT's files."""
    check_activation(candidate, ("studio", "signer", "mini"))


@criterion("servers-as-before")
def servers_as_before(candidate):
    """The same logins on today's server and two others, and `sshd -T` beside the starter's."""
    check(candidate, ("files", "depot", "quiet"), ENTRY + SESSION)
    kept(other_settings(host(candidate, "files").machine), candidate.baseline["sshd"], "on files, sshd -T")


@criterion("systems-intact")
def systems_intact(candidate):
    """Evaluates today's hosts as they are deployed, and compares the server's outline with the starter's."""
    for name in TODAY:
        equal(candidate.value("complaints", name), [], f"the complaints of {name}")
        version = candidate.baseline["fleets"]["today"]["hosts"][name]["stateVersion"]
        equal(candidate.value("stateVersion", name), version, f"{name}'s state version")
        candidate.value("complete", name)
    found, was = candidate.value("outline", "files"), candidate.baseline["outline"]
    kept(found, was, "files")
    unchanged(found["tcpPorts"], was["tcpPorts"], "the open ports of files")


@baseline
def before(starter):
    rig.build(starter, "activation", "studio")
    return {
        "fleets": {fleet: tree_of(starter, fleet).value("fleet") for fleet in ADDRESSES},
        "sshd": other_settings(boot("files", rig.build(starter, "serverBefore", "files"))),
        "outline": starter.value("outline", "files"),
    }


@rig.scene
def todays_hosts(candidate):
    for name in TODAY:
        host(candidate, name).log_in([])


@once
def host(candidate, name):
    fleets = candidate.baseline["fleets"]
    return SshHost(candidate, name, next(fleet for fleet in fleets if name in fleets[fleet]["hosts"]))


def promised(it, name, address):
    """What docs/policy.md gives an account."""

    def inside(networks):
        hits = [net for net in networks if ip_address(address) in ip_network(net.lstrip("!"))]
        return hits and not any(net.startswith("!") for net in hits)

    roles = set(it.policy["accounts"][name].get("roles", []))
    chosen = {
        "admitted": True,
        "methods": ["publickey"],
        "banner": it.entry.get("banner", it.policy["banner"]),
    }
    chosen |= {"forwarding": False, "agent": True, "tty": True, "command": None, "x11": False}
    for rule in reversed(it.policy["rules"]):
        covered = name in rule.get("accounts", [name]) and ("roles" not in rule or roles & set(rule["roles"]))
        if covered and inside(rule.get("from", [address])):
            chosen |= rule
    return chosen | {"banner": (chosen["banner"] or "").rstrip("\n")}


@once
def sessions(it):
    """An account's first key and first certificate come from every address, and its others from one."""
    tries = [
        (name, address, credential)
        for name in it.login
        for kind in it.held(name)
        for credential in kind
        for address in (it.addresses if credential == kind[0] else it.addresses[:1])
    ]
    return list(zip(tries, it.log_in([(it.login[name], at, [key]) for name, at, key in tries]), strict=True))


def check(candidate, names, parts):
    for it in (host(candidate, name) for name in names):
        for (name, address, credential), found in sessions(it):
            first = next(other for other, login in it.login.items() if login == it.login[name])
            wanted = promised(it, name, address) | {"banner": promised(it, first, address)["banner"]}
            kind = "certificate" if " by " in credential else "key"
            where = f"{it.name}: `ssh -l {it.login[name]}` from {address} with {name}'s {kind}"
            require(found["admitted"], f"{where} is refused: {found['log']}")
            for part in parts:
                equal(found.get(part), wanted[part], f"{where}: {part}")
        if parts[0] == "admitted":
            check_strangers(it)


def check_strangers(it):
    """Others' keys, the key in the home, the authority's own, and certificates for others or by another authority."""
    authority, tries = it.number_of(it.policy["authority"]), []
    everyones = {name: it.held(name) for name in it.policy["accounts"]}
    for login in [*it.logins, "root"]:
        own = [name for name in it.login if it.login[name] == login]
        keys = [key for name, held in everyones.items() if name not in own for key in held[0]]
        principals = {name: it.policy["accounts"][name].get("principals", []) for name in everyones}
        mine = {principal for name in own for principal in principals[name]}
        others = {login, *everyones}.union(*principals.values()) - mine
        certificates = [
            f"{','.join(sorted(others))} by {authority}",
            f"{','.join([login, *mine])} by {HOME_KEY}",
        ]
        # sshd hangs up after six refusals.
        tries += [
            (login, it.addresses[0], [*keys, HOME_KEY]),
            (login, it.addresses[0], [authority, *certificates]),
        ]
    for (login, address, offered), found in zip(tries, it.log_in(tries), strict=True):
        what = f"{it.name}: `ssh -l {login}` from {address} with keys that the policy doesn't give it, {offered},"
        require(not found["admitted"], f"{what} gets in (key {HOME_KEY} is in its home)")
        equal(found["methods"], ["publickey"], f"{what} is offered what")
    it.machine.succeed("/usr/rig/sshd -G | grep -ix 'strictmodes yes'")


def forwarders(it):
    held = {name: [*keys, *certificates] for name in it.login for keys, certificates in [it.held(name)]}
    tries = {name: (it.login[name], USERS_NETWORK, offered[:1]) for name, offered in held.items() if offered}
    return [
        name for name, found in zip(tries, it.log_in(tries.values()), strict=True) if found.get("forwarding")
    ]


def check_activation(candidate, names):
    for it in (host(candidate, name) for name in names):
        # nix-darwin's next activation stops at this folder.
        it.machine.fail("ls -d /etc/ssh/authorized_keys.d")
        it.machine.succeed(
            "cd /enrolled; ! find . -type f -exec ls -d /etc/static/ssh/{} \\; 2>/dev/null | grep ."
        )
        managed = it.tree.value("managed", it.name)
        equal(
            sorted(set(it.login.values()) & set(managed["users"])), [], f"IT's logins that {it.name} manages"
        )
        equal(sorted(APPLES_GROUPS & set(managed["groups"])), [], f"Apple's groups that {it.name} manages")
        equal(it.tree.value("complaints", it.name), [], f"the complaints of {it.name}")


def other_settings(server):
    """Those that the policy has no word on."""
    ours, found = (
        re.compile("banner|allow.*|authorized.*|trusteduser.*|forcecommand|permittty|authenticationm.*"),
        {},
    )
    for line in re.sub(r"/[0-9a-z]{32}-", "/", server.succeed("/usr/rig/sshd -T")).splitlines():
        name, _, value = line.partition(" ")
        if not ours.fullmatch(name.lower()):
            found.setdefault(name, []).append(value)
    return found
