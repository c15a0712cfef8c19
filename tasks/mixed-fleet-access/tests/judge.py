"""The servers are booted and the Macs' files are given to a real sshd. A client logs in, and is held to the policy."""

import re
from ipaddress import ip_address, ip_network

from fleet import ADDRESSES, HOME_KEY, USERS_NETWORK, SshHost, boot, tree_of

from kit import baseline, criterion, equal, kept, require, unchanged
from kit.outlines import intact
from kit.rig import once, rig

ENTRY = {"admitted": True, "methods": ["publickey"]}
SESSION = {"banner": None, "forwarding": False, "agent": True, "x11": False, "tty": True, "command": None}
APPLES_GROUPS = {"staff", "everyone", "localaccounts", "admin"}
POLICYS_SETTINGS = "banner|allow|authorized|trusteduser|forcecommand|permittty|authenticationmethods"
host = once(SshHost)


@criterion("mac-logins")
def mac_logins(candidate):
    """Offers each login its own keys and certificates, and then all the others."""
    check(candidate, ("studio", "signer"), ENTRY)


@criterion("mac-sessions")
def mac_sessions(candidate):
    """Logs in from each address, reads the banner, and asks for a terminal, tunnels, the agent, X11 and a command."""
    check(candidate, ("studio", "signer"), SESSION)


@criterion("other-macs")
def other_macs(candidate):
    """Both on three Macs under another policy."""
    check(candidate, ("mini", "loaner", "runner"), ENTRY | SESSION, everybodys_roles(candidate))


@criterion("shared-logins")
def shared_logins(candidate):
    """Both on two Macs where accounts share logins."""
    check(candidate, ("lab", "spare"), ENTRY | SESSION)
    check_activation(candidate, ("lab", "spare"))


@criterion("macs-activate")
def macs_activate(candidate):
    """Runs nix-darwin's checks and set-up of /etc over IT's files."""
    check_activation(candidate, ("studio", "signer", "mini"))


@criterion("servers-as-before")
def servers_as_before(candidate):
    """The same logins on today's server and two others, and `sshd -T` beside the starter's."""
    check(candidate, ("files", "depot", "quiet"), ENTRY | SESSION, everybodys_roles(candidate))
    kept(other_settings(host(candidate, "files").machine), candidate.baseline["sshd"], "on files, sshd -T")


@criterion("systems-intact")
def systems_intact(candidate):
    """Evaluates today's hosts as they are deployed, and compares the server's outline with the starter's."""
    today = candidate.baseline["fleets"]["today"]
    unchanged(candidate.value("fleet"), today, "the fleet")
    for name, entry in today["hosts"].items():
        equal(candidate.value("complaints", name), [], f"the complaints of {name}")
        equal(candidate.value("stateVersion", name), entry["stateVersion"], f"{name}'s state version")
        candidate.value("complete", name)
    intact(candidate.value("outline", "files"), candidate.baseline["outline"], "files")


@baseline
def before(starter):
    rig.build(starter, "activations")
    return {
        "fleets": {fleet: tree_of(starter, fleet).value("fleet") for fleet in ADDRESSES},
        "sshd": other_settings(boot("files", rig.build(starter, "serverBefore", "files"))),
        "outline": starter.value("outline", "files"),
    }


@rig.scene
def todays_hosts(candidate):
    for name in candidate.baseline["fleets"]["today"]["hosts"]:
        host(candidate, name).log_in([])


def everybodys_roles(candidate):
    """`users` is also every account's group on a server. Either meaning may win, if it wins on Macs too."""
    depot = host(candidate, "depot")
    [found] = depot.log_in([("guest-2", USERS_NETWORK, depot.held("guest-2")[0])])
    return ["users"] if found.get("forwarding") else []


def promised(it, name, address, implied):
    """What docs/policy.md gives an account, which has the `implied` roles besides its own."""
    roles, at = {*it.policy["accounts"][name].get("roles", []), *implied}, ip_address(address)
    chosen = ENTRY | SESSION | {"banner": it.banner}
    for rule in reversed(it.policy["rules"]):
        covered = name in rule.get("accounts", [name]) and ("roles" not in rule or roles & set(rule["roles"]))
        hits = [net for net in rule.get("from", [address]) if at in ip_network(net.lstrip("!"))]
        if covered and hits and not any(net.startswith("!") for net in hits):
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


def check(candidate, names, parts, implied=()):
    for it in (host(candidate, name) for name in names):
        for (name, address, credential), found in sessions(it):
            first = next(other for other, login in it.login.items() if login == it.login[name])
            wanted = promised(it, name, address, implied)
            wanted["banner"] = promised(it, first, address, implied)["banner"]
            kind = "certificate" if " by " in credential else "key"
            where = f"{it.name}: `ssh -l {it.login[name]}` from {address} with {name}'s {kind}"
            require(found["admitted"], f"{where} is refused: {found['log']}")
            for part in parts:
                equal(found.get(part), wanted[part], f"{where}: {part}")
        if "admitted" in parts:
            check_strangers(it)
        if "banner" in parts:
            [found] = it.log_in([("itsupport", it.addresses[0], [])])
            equal(found["banner"], (it.banner or "").rstrip("\n"), f"{it.name}: the banner for IT's login")


def check_strangers(it):
    """Others' keys, the key in the home, the authority's own, and certificates for others or by another authority."""
    authority, accounts, tries = it.number_of(it.policy["authority"]), it.policy["accounts"], []
    for login in [*it.logins, "root"]:
        keys, mine, others = [HOME_KEY, authority], set(), {login, *accounts}
        for name, account in accounts.items():
            own = it.login.get(name) == login
            keys += [] if own else it.held(name)[0]
            (mine if own else others).update(account.get("principals", []))
        keys += [f"{','.join(sorted(others - mine))} by {authority}"]
        tries += [(login, it.addresses[0], [*keys, f"{','.join([login, *mine])} by {HOME_KEY}"])]
    for (login, address, offered), found in zip(tries, it.log_in(tries), strict=True):
        what = f"{it.name}: `ssh -l {login}` from {address} with keys that the policy doesn't give it, {offered},"
        require(not found["admitted"], f"{what} gets in (key {HOME_KEY} is in its home)")
        equal(found["methods"], ["publickey"], f"{what} is offered what")
    it.machine.script("settings.sh")


def check_activation(candidate, names):
    for it in (host(candidate, name) for name in names):
        # nix-darwin's next activation stops at this folder.
        it.machine.fail("ls -d /etc/ssh/authorized_keys.d")
        it.machine.fail("cd /enrolled; find . -type f -exec test -e /etc/static/ssh/{} ';' -print | grep .")
        managed = it.tree.value("managed", it.name)
        claimed = ({*it.login.values()} & {*managed["users"]}) | (APPLES_GROUPS & {*managed["groups"]})
        require(not claimed, f"{it.name} manages IT's logins or Apple's groups: {sorted(claimed)}")
        equal(managed["complaints"], [], f"the complaints of {it.name}")


def other_settings(server):
    """The lines of those that the policy has no word on."""
    lines = server.succeed(f"/usr/rig/sshd -T | grep -Eiv '^({POLICYS_SETTINGS})'")
    return re.sub(r"/[0-9a-z]{32}-", "/", lines).splitlines()
