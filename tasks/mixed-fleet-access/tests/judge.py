"""Each host's files are read as sshd reads them, for every login from several addresses, and held to the policy."""

import json
import re
import shlex
from fnmatch import fnmatchcase
from functools import cache
from ipaddress import ip_address, ip_network

from directives import DIRECTIVES, NOT_IN_MATCH

from kit import baseline, criterion, equal, kept, require, unchanged
from kit.derivations import STORE_PATH, plan


def key(letter):
    return "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI" + "A" * 42 + letter


def machine(platform, accounts, **more):
    return {
        "platform": platform,
        "stateVersion": 6 if platform == MAC else "26.05",
        "accounts": accounts,
    } | more


LINUX, MAC = "x86_64-linux", "aarch64-darwin"
TODAY = {
    "banner": "Authorised use only. Sessions are logged.\n",
    "authority": key("A"),
    "accounts": {
        "ops": {"keys": [key("B")], "principals": ["oncall"], "roles": ["operators"]},
        "analyst": {"keys": [key("C")], "roles": ["readers"]},
        "backup": {"keys": [key("D")]},
    },
    "rules": [
        {"accounts": ["backup"], "command": "tar -cf - /etc", "tty": False, "banner": None},
        {"roles": ["operators"], "from": ["10.20.0.0/16", "!10.20.99.0/24"], "forwarding": True},
        {"roles": ["readers"], "agent": False},
    ],
}
UNSEEN = {
    "banner": 'Costs $5 a `minute`.\n\n  "Really" \\ 100%\n',
    "authority": key("E") + " second authority",
    "accounts": {
        "ops": {
            "keys": [key("F"), key("G")],
            "principals": ["oncall", "ops@example.org"],
            "roles": ["admin", "dev"],
        },
        "op": {"principals": ["op"], "roles": ["staff"]},
        "deploy": {"keys": [key("H")], "roles": ["robots", "dev"]},
        "guest-2": {"keys": [key("I")]},
        "tester": {"keys": [key("J")], "roles": ["users"]},
        "dormant": {"roles": ["dev"]},
    },
    "rules": [
        {"roles": ["users"], "from": ["203.0.113.0/24"], "forwarding": True},
        {"accounts": ["ops"], "from": ["2001:db8::/32"], "command": None, "banner": "Hello over IPv6.\n"},
        {"roles": ["nobodys"], "tty": False, "forwarding": True},
        {
            "accounts": ["deploy"],
            "command": 'logger "$SSH_ORIGINAL_COMMAND" `id -un` | tr -d \\\\n',
            "tty": False,
        },
        {
            "accounts": ["ops", "op", "guest-2"],
            "roles": ["dev", "robots"],
            "from": ["192.0.2.0/24"],
            "agent": False,
        },
        {
            "roles": ["staff"],
            "from": ["10.0.0.0/8", "!10.20.99.0/24"],
            "forwarding": False,
            "banner": "Staff.\n",
        },
        {
            "roles": ["admin", "staff"],
            "from": ["10.20.0.0/16", "192.0.2.0/24"],
            "forwarding": True,
            "tty": True,
        },
        {"from": ["2001:db8::/32"], "command": "echo $HOME", "agent": False, "banner": None},
        {"accounts": ["guest-2"], "agent": True},
        {"tty": False},
        {"roles": ["dev"], "tty": True, "banner": "Development.\n"},
    ],
}
HOSTS = {
    "files": machine(LINUX, ["ops", "analyst", "backup"]),
    "studio": machine(MAC, ["ops", "analyst"], logins={"ops": "operations"}),
    "signer": machine(MAC, ["ops", "backup"], banner="Release signing. Every session is reviewed.\n"),
}
OTHER_HOSTS = {
    "depot": machine(LINUX, list(UNSEEN["accounts"])),
    "quiet": machine(LINUX, ["deploy", "guest-2"], banner=None),
    "mini": machine(MAC, list(UNSEEN["accounts"]), logins={"op": "first.line"}),
    "loaner": machine(MAC, ["ops", "guest-2"], logins={"ops": "deploy", "guest-2": "ops"}, banner=None),
    "runner": machine(MAC, ["deploy"], banner="/etc/motd"),
}
SHARING = {
    "banner": "Shared.\n",
    "authority": key("K"),
    "accounts": {
        "mirror": {"keys": [key("L")], "principals": ["mirror"], "roles": ["robots"]},
        "lead": {"keys": [key("M"), key("N")], "principals": ["lead", "oncall"], "roles": ["dev", "admin"]},
        "intern": {"principals": ["intern"], "roles": ["dev"]},
        "guest": {"keys": [key("O")]},
        "auditor": {"keys": [key("P")], "principals": ["audit"]},
    },
    "rules": [
        {"accounts": ["mirror"], "from": ["2001:db8::/32"], "command": None, "banner": "Over IPv6.\n"},
        {
            "roles": ["robots"],
            "command": r'logger "said \"$SSH_ORIGINAL_COMMAND\", 100%" | tr -d \\n',
            "tty": False,
            "agent": False,
        },
        {"accounts": ["intern", "guest"], "from": ["10.20.1.0/24", "192.0.2.0/24"], "tty": False},
        {"roles": ["dev"], "from": ["10.0.0.0/8", "!10.20.99.0/24"], "forwarding": True},
        {"from": ["10.20.0.0/16", "2001:db8:1::/48"], "agent": False, "forwarding": False},
        {"accounts": ["lead"], "forwarding": True, "banner": "Lead.\n"},
        {"accounts": ["guest"], "command": "echo $HOME", "banner": None},
    ],
}
SHARED_HOSTS = {
    "lab": machine(
        MAC, list(SHARING["accounts"]), logins=dict.fromkeys(["mirror", "lead", "intern", "guest"], "bench")
    ),
    "spare": machine(
        MAC, ["lead", "mirror", "guest", "auditor"], logins={"mirror": "lead", "guest": "auditor"}
    ),
}
FLEETS = ((HOSTS, TODAY), (OTHER_HOSTS, UNSEEN), (SHARED_HOSTS, SHARING))
ADDRESSES = ("10.20.1.5", "10.20.99.5", "10.7.0.1", "192.0.2.9", "198.51.100.3", "2001:db8::9")
MORE_ADDRESSES = ("10.20.2.5", "2001:db8:1::9")
ENROLLED = {
    "/etc/banner": "Property of IT.\n",
    "/etc/ssh/sshd_config": "Include /etc/ssh/sshd_config.d/*\nAuthorizedKeysFile .ssh/authorized_keys\n",
    "/etc/ssh/sshd_config.d/100-macos.conf": "UsePAM yes\nAcceptEnv LANG LC_*\n",
    "/etc/ssh/sshd_config.d/050-managed.conf": """
        Banner /etc/banner
        PasswordAuthentication yes
        AllowAgentForwarding no
        X11Forwarding yes
        ClientAliveInterval 900
        Match Group admin Address 10.0.0.0/8
          AllowTcpForwarding yes
          KbdInteractiveAuthentication yes
    """,
}
MAC_GROUPS = {"staff", "everyone", "localaccounts", "admin"}
LISTS = ("allowusers", "denyusers", "allowgroups", "denygroups", "acceptenv", "hostkey", "port")
PERMITS = ("port-forwarding", "agent-forwarding", "x11-forwarding", "pty", "user-rc")
VALUED = ("command", "from", "principals", "environment", "permitopen", "permitlisten", "tunnel")
OPTION = re.compile(r'([\w-]+)(?:="((?:\\"|\\(?!")|[^"\\])*)")?(?:,|$)')


def listed(names, patterns, test=fnmatchcase):
    hits = [p for p in patterns if any(test(name, p.removeprefix("!")) for name in names)]
    return bool(hits) and not any(hit.startswith("!") for hit in hits)


@cache
def within(address, network):
    return ip_address(address) in ip_network(network) if "/" in network else fnmatchcase(address, network)


@cache
def split(text):
    return tuple(shlex.split(text))


def key_options(text):
    """The options before a key or a principal, or None if sshd would skip the line."""
    found = dict.fromkeys(PERMITS, True)
    while text:
        if not (option := OPTION.match(text)):
            return None
        name, value, text = option[1].lower(), option[2], text[option.end() :]
        if value is not None:
            if name not in VALUED or (name in found and name in VALUED[:3]):
                return None
            found[name] = value.replace('\\"', '"')
        elif name == "restrict":
            found |= dict.fromkeys(PERMITS, False)
        elif name.removeprefix("no-") in PERMITS:
            found[name.removeprefix("no-")] = not name.startswith("no-")
        elif name == "cert-authority":
            found[name] = True
        else:
            return None
    return found


def usable(options, address):
    return options is not None and listed([address], options.get("from", "*").split(","), within)


def fleet_of(name):
    return next((hosts, policy) for hosts, policy in FLEETS if name in hosts)


class Host:
    def __init__(self, tree, name):
        self.tree, self.name = tree, name
        hosts, self.policy = fleet_of(name)
        self.entry = hosts[name]
        self.is_mac = self.entry["platform"] == MAC
        self.facts = tree.value("facts", name)
        self.texts = dict(ENROLLED) if self.is_mac else {}
        self.paths = sorted({*self.texts, *self.facts["copied"]})
        self.logins = {}
        for account in self.entry["accounts"]:
            self.logins.setdefault(self.entry.get("logins", {}).get(account, account), []).append(account)

    def read(self, path):
        path = path.replace("/private/etc/", "/etc/").replace("/etc/static/", "/etc/")
        if path not in self.texts:
            if path in self.paths:
                file = self.tree.value("file", self.name, path)
                self.texts[path] = self.stored(file["source"], path) if file["text"] is None else file["text"]
            elif folder := next((it for it in self.paths if path.startswith(it + "/")), None):
                source = self.tree.value("file", self.name, folder)["source"]
                self.texts[path] = self.stored(source + path.removeprefix(folder), folder)
            else:
                self.texts[path] = self.stored(path, "") if re.match(STORE_PATH, path) else ""
        return self.texts[path]

    def stored(self, path, etc_path):
        root = plan(self.tree, "carrier", self.name, "" if etc_path.startswith("/etc/ssh/") else etc_path)
        for drv in root.graph.values():
            if path.split("/")[3] in drv.text[:400] and path.startswith(drv.fields[0][0][1]):
                if "text" in drv.attrs:
                    return drv.attrs["text"]
                command, inside = drv.attrs.get("buildCommand", ""), "/".join(path.split("/")[4:]) + "/"
                if command.startswith("mkdir -p $out\ncd $out\n"):
                    # A linkFarm.
                    for target, name in (shlex.split(it)[-2:] for it in re.findall(r"(?m)^ln -s.*", command)):
                        if inside.startswith(name + "/"):
                            return self.stored(target + inside[len(name) : -1], etc_path)
                    return ""
                joined = re.fullmatch(r"cat (\S+) - >\$out (<<.*)", command, re.S)
                require(joined, f"{self.name}: can't tell what is in {path} without building it")
                return (
                    self.stored(joined[1], etc_path) + self.tree.run(["bash", "-c", "cat " + joined[2]]).ok()
                )
        return self.tree.run(["cat", path]).stdout

    def groups(self, login):
        own = {group for group, members in self.facts["groups"].items() if login in members}
        return own | (MAC_GROUPS if self.is_mac else {self.facts["primary"].get(login, "users")})

    def matches(self, words, login, address):
        if [word.lower() for word in words] == ["all"]:
            return True
        words = [part for word in words for part in word.split("=", 1)]
        require(words and len(words) % 2 == 0 and all(words), f"{self.name}: sshd refuses Match {words}")
        subjects = {"user": [login], "group": self.groups(login), "address": [address], "localport": ["22"]}
        return all(
            listed(
                subjects[kind.lower()], value.split(","), within if kind.lower() == "address" else fnmatchcase
            )
            for kind, value in zip(words[::2], words[1::2], strict=True)
        )

    def settings(self, login, address):
        """The first plain value of each directive, under the first value from a block that matches."""
        plain, matched = {}, {}

        def parse(path, into, allowed, within_block):
            active, conditional = allowed, within_block
            for line in map(str.strip, self.read(path).splitlines()):
                if not line or line.startswith("#"):
                    continue
                name, rest = re.fullmatch(r"([^\s=]*)\s*=?\s*(.*)", line).groups()
                name = name.lower().replace("challengeresponse", "kbdinteractive")
                require(rest and name in DIRECTIVES, f"{self.name}: sshd refuses `{line}`")
                words = [rest] if name == "forcecommand" else list(split(rest))
                if name == "match":
                    into, active = matched, self.matches(words, login, address) and allowed
                    conditional = within_block or rest.lower() != "all"
                elif name == "include":
                    for word in words:
                        pattern = word if word.startswith("/") else "/etc/ssh/" + word
                        for file in [p for p in self.paths if fnmatchcase(p, pattern)] or [pattern]:
                            parse(file, into, active, conditional)
                elif conditional and name in NOT_IN_MATCH:
                    require(False, f"{self.name}: sshd refuses `{line}` in a Match block")
                elif active and name in LISTS:
                    into.setdefault(name, []).extend(words)
                elif active:
                    into.setdefault(name, words)

        parse("/etc/ssh/sshd_config", plain, True, False)
        return plain | matched

    def output(self, argv):
        if argv[0] == "/bin/cat":
            return "\n".join(map(self.read, argv[1:]))
        named = [word for word in argv if word.startswith("/etc/ssh/")]
        paths = [path for path in self.paths if path.startswith("/etc/ssh/")]
        if named and not any(path.startswith(word.rstrip("/") + "/") for path in paths for word in named):
            paths = named
        files = {path[1:]: self.read(path) for path in paths}
        folder = self.tree.folder(files | {f"script{i}": self.read(word) for i, word in enumerate(argv)})
        words = [f"{folder}/script{i}" if re.match(STORE_PATH, w) else w for i, w in enumerate(argv)]
        words = [word.replace("/etc/ssh/", f"{folder}/etc/ssh/") for word in words[1:]]
        return self.tree.run([argv[0].rsplit("/", 1)[1], *words]).stdout

    def lines(self, settings, kind, login):
        """The lines of a login's keys or principals. sshd trusts no file or program that leads into the store."""

        def words(name):
            return [
                word.replace("%u", login).replace("%%", "%")
                for word in settings.get(name, [])
                if word != "none"
            ]

        text = ""
        for path in words(f"authorized{kind}file"):
            if not path.startswith("/"):
                text += "whatever is in the home\n"
            elif self.facts["copied"].get(path):
                text += self.read(path) + "\n"
        if argv := words(f"authorized{kind}command"):
            require(
                f"authorized{kind}commanduser" in settings, f"{self.name}: {argv[0]} has no user to run as"
            )
            text += self.output(argv) if argv[0].startswith(("/bin/", "/usr/bin/")) else ""
        return [line.strip() for line in text.splitlines() if line.strip() and line[0] != "#"]

    def credentials(self, settings, login, address):
        """The options of each key and principal that gets in from an address."""
        found = {}
        asks = any(
            settings.get(f"authorizedprincipals{way}", ["none"]) != ["none"] for way in ("file", "command")
        )
        for authority in re.findall(
            r"ssh-ed25519 (\S+)", self.read(settings.get("trustedusercakeys", [""])[0])
        ):
            # sshd stops at the first line for a principal, and only then looks at its `from`.
            first = {}
            for line in self.lines(settings, "principals", login) if asks else [login]:
                text, _, name = line.partition("#")[0].strip().rpartition(" ")
                if (options := key_options(text.strip())) is not None:
                    first.setdefault(f"{name} by {authority}", options)
            found |= {name: options for name, options in first.items() if usable(options, address)}
        # Among keys, it goes on to the first line that allows the address.
        for line in self.lines(settings, "keys", login):
            text, _, rest = line.partition("ssh-ed25519 ")
            if not rest:
                found[line] = key_options("")
            elif usable(options := key_options(text.strip()), address):
                names = [rest.split()[0]]
                if "cert-authority" in options:
                    names = [f"{name} by {names[0]}" for name in options.get("principals", login).split(",")]
                for name in names:
                    found.setdefault(name, options)
        return found

    def session(self, login, address):
        settings = self.settings(login, address)

        def value(name, default):
            return " ".join(settings.get(name, [default]))

        def on(name, default="yes"):
            return value(name, default).lower() not in ("no", "false")

        def names(directive):
            subjects = self.groups(login) if directive.endswith("groups") else [login]
            return listed(subjects, [p.removesuffix("@*") for p in settings.get(directive, [])])

        admitted = all(names(it) for it in ("allowusers", "allowgroups") if it in settings)
        if not admitted or names("denyusers") or names("denygroups"):
            return {"admitted": False}
        methods = value("authenticationmethods", "any")
        forwards = not on("disableforwarding", "no")
        forced = value("forcecommand", "none")

        def rights(options):
            tcp = value("allowtcpforwarding", "yes").replace("all", "yes")
            if not forwards or not options["port-forwarding"]:
                tcp = "no"
            elif tcp != "no" and any(
                options.get(it, "*:*") not in ("*", "*:*") for it in ("permitopen", "permitlisten")
            ):
                tcp = "some"
            return {
                "forwarding": tcp,
                "agent": forwards and on("allowagentforwarding") and options["agent-forwarding"],
                "x11": forwards and on("x11forwarding", "no") and options["x11-forwarding"],
                "tty": on("permittty") and options["pty"],
                "command": options.get("command") if forced == "none" else forced,
            }

        credentials = self.credentials(settings, login, address)
        return {
            "admitted": on("pubkeyauthentication"),
            "passwords": methods != "publickey"
            and (on("passwordauthentication") or on("kbdinteractiveauthentication")),
            "strict": on("strictmodes"),
            "credentials": sorted(credentials),
            "banner": self.read(value("banner", "none")).rstrip("\n"),
            "rights": {name: rights(options) for name, options in credentials.items()},
        }

    def held(self, name):
        """An account's keys and principals."""
        account, authority = self.policy["accounts"][name], self.policy["authority"].split()[1]
        return [it.split()[1] for it in account.get("keys", [])] + [
            f"{it} by {authority}" for it in account.get("principals", [])
        ]

    def chosen(self, name, address):
        roles = self.policy["accounts"][name].get("roles", [])
        chosen = {"forwarding": False, "agent": True, "tty": True, "command": None, "x11": False}
        chosen["banner"] = self.entry.get("banner", self.policy["banner"])
        for rule in reversed(self.policy["rules"]):
            if (
                name in rule.get("accounts", [name])
                and ("roles" not in rule or listed(roles, rule["roles"]))
                and listed([address], rule.get("from", ["*"]), within)
            ):
                chosen |= rule
        return chosen | {"forwarding": "yes" if chosen["forwarding"] else "no"}

    def promised(self, login, address):
        if login not in self.logins:
            return {"admitted": False}
        names = self.logins[login]
        return {
            "admitted": True,
            "passwords": False,
            "strict": True,
            "credentials": sorted(it for name in names for it in self.held(name)),
            "banner": (self.chosen(names[0], address)["banner"] or "").rstrip("\n"),
        }


@cache
def host(tree, name):
    if name not in HOSTS:
        data = dict(zip(("inventory.nix", "policy.nix"), fleet_of(name), strict=True))
        tree = tree.variant({path: f"builtins.fromJSON ''{json.dumps(it)}''\n" for path, it in data.items()})
    return Host(tree, name)


ENTRY = ("admitted", "passwords", "strict", "credentials")
SESSION = ("forwarding", "agent", "x11", "tty", "command")


def check(candidate, names, parts, addresses=ADDRESSES):
    for it in (host(candidate, name) for name in names):
        equal(it.facts["enabled"], True, f"whether {it.name} runs sshd")
        for login in dict.fromkeys([*it.logins, *it.policy["accounts"], "itsupport", "root"]):
            if login not in it.logins and "admitted" not in parts:
                continue
            for address in addresses:
                found, wanted = it.session(login, address), it.promised(login, address)
                where = f"{login} on {it.name} from {address}"
                for part in parts:
                    if part not in SESSION:
                        equal(found.get(part), wanted.get(part), f"`{part}` for {where}")
                        continue
                    for name in it.logins.get(login, []):
                        for credential in it.held(name):
                            equal(
                                found.get("rights", {}).get(credential, {}).get(part),
                                it.chosen(name, address)[part],
                                f"`{part}` for the account {name} as {where}",
                            )


def alike(candidate):
    """`users` is a role, and every account's group on a server too. Either may win, if it wins on both kinds of host."""
    server, mac = (
        sorted(
            name
            for login, (name,) in it.logins.items()
            if any(
                rights["forwarding"] == "yes"
                for rights in it.session(login, "203.0.113.7").get("rights", {}).values()
            )
        )
        for it in (host(candidate, "depot"), host(candidate, "mini"))
    )
    everyone = sorted(filter(host(candidate, "depot").held, UNSEEN["accounts"]))
    what = "the accounts that a rule for the role `users` covers"
    require(server in (["tester"], everyone), f"{what} on a server are {server}")
    equal(mac, server, f"{what} on a Mac, as against a server")


def activates(it):
    taken = [p for p in it.facts["copied"] if p in ENROLLED or p.startswith("/etc/ssh/authorized_keys.d/")]
    equal(taken, [], f"the files that {it.name} may not have")
    equal(sorted(set(it.logins) & set(it.facts["knownUsers"])), [], f"IT's logins that {it.name} manages")
    equal(sorted(MAC_GROUPS & set(it.facts["groups"])), [], f"Apple's groups that {it.name} manages")
    equal(it.tree.value("complaints", it.name), [], f"the complaints of {it.name}")


def other_settings(tree):
    settings = host(tree, "files").settings("ops", ADDRESSES[0])
    ours = re.compile("banner|allow.*|authorized.*|trusteduser.*|forcecommand|permittty")
    return {
        name: re.sub(r"/[0-9a-z]{32}-", "/", " ".join(words))
        for name, words in settings.items()
        if not ours.fullmatch(name)
    }


@baseline
def before(starter):
    return {
        "sshd": other_settings(starter),
        "outline": starter.value("outline", "files"),
        "versions": {name: starter.value("stateVersion", name) for name in HOSTS},
    }


@criterion("mac-logins")
def mac_logins(candidate):
    check(candidate, ("studio", "signer"), ENTRY)


@criterion("mac-sessions")
def mac_sessions(candidate):
    check(candidate, ("studio", "signer"), (*SESSION, "banner"))


@criterion("other-macs")
def other_macs(candidate):
    check(candidate, ("mini", "loaner", "runner"), (*ENTRY, *SESSION, "banner"))
    alike(candidate)


@criterion("shared-logins")
def shared_logins(candidate):
    check(candidate, SHARED_HOSTS, (*ENTRY, *SESSION, "banner"), ADDRESSES + MORE_ADDRESSES)
    for name in SHARED_HOSTS:
        activates(host(candidate, name))


@criterion("macs-activate")
def macs_activate(candidate):
    for name in ("studio", "signer", "mini"):
        activates(host(candidate, name))


@criterion("servers-as-before")
def servers_as_before(candidate):
    check(candidate, ("files", "depot", "quiet"), (*ENTRY, *SESSION, "banner"))
    kept(other_settings(candidate), candidate.baseline["sshd"], "sshd's settings on files")


@criterion("systems-intact")
def systems_intact(candidate):
    for name in HOSTS:
        equal(candidate.value("complaints", name), [], f"the complaints of {name}")
        equal(
            candidate.value("stateVersion", name),
            candidate.baseline["versions"][name],
            f"{name}'s state version",
        )
        candidate.value("complete", name)
    found, was = candidate.value("outline", "files"), candidate.baseline["outline"]
    kept(found, was, "files")
    unchanged(found["tcpPorts"], was["tcpPorts"], "the open ports of files")
