"""Each host's files are read as sshd reads them, for every login from several addresses, and held to the policy."""

import json
import re
import shlex
from fnmatch import fnmatchcase
from functools import cache
from ipaddress import ip_address, ip_network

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
ADDRESSES = ("10.20.1.5", "10.20.99.5", "10.7.0.1", "192.0.2.9", "198.51.100.3", "2001:db8::9")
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
DIRECTIVE = re.compile(
    "(acceptenv|addressfamily|allow|authenticationmethods|authorized|banner|casignature|channeltimeout|chroot|ciphers"
    "|clientalive|compression|deny|disableforwarding|exposeauthinfo|fingerprinthash|forcecommand|gatewayports|gssapi"
    "|host|ignore|include|ipqos|kbdinteractive|kerberos|kex|listenaddress|log|macs|match|max|modulifile|password"
    "|per|pidfile|port|print|pubkey|refuseconnection|rekeylimit|requiredrsasize|revokedkeys|securitykey|setenv|sshd"
    "|streamlocal|strictmodes|subsystem|syslog|tcpkeepalive|trustedusercakeys|unused|use|versionaddendum|x11|xauth).*"
)
NOT_IN_MATCH = re.compile(
    "port|usepam|usedns|strictmodes|logingracetime|maxstartups|ciphers|macs|kexalgorithms|hostkey|printmotd"
    "|permituserenvironment|addressfamily|listenaddress|compression|tcpkeepalive|syslogfacility"
)


def listed(names, patterns, test=fnmatchcase):
    hits = [p for p in patterns if any(test(name, p.removeprefix("!")) for name in names)]
    return bool(hits) and not any(hit.startswith("!") for hit in hits)


def within(address, network):
    return ip_address(address) in ip_network(network) if "/" in network else fnmatchcase(address, network)


class Host:
    def __init__(self, tree, name):
        self.tree, self.name = tree, name
        self.policy = TODAY if name in HOSTS else UNSEEN
        self.entry = (HOSTS | OTHER_HOSTS)[name]
        self.is_mac = self.entry["platform"] == MAC
        self.facts = tree.value("facts", name)
        self.texts = dict(ENROLLED) if self.is_mac else {}
        self.paths = sorted({*self.texts, *self.facts["copied"]})
        self.logins = {self.entry.get("logins", {}).get(it, it): it for it in self.entry["accounts"]}

    def read(self, path):
        path = path.replace("/private/etc/", "/etc/").replace("/etc/static/", "/etc/")
        if path not in self.texts:
            if path in self.paths:
                file = self.tree.value("file", self.name, path)
                self.texts[path] = self.stored(file["source"], path) if file["text"] is None else file["text"]
            else:
                self.texts[path] = self.stored(path, "") if re.match(STORE_PATH, path) else ""
        return self.texts[path]

    def stored(self, path, etc_path):
        root = plan(self.tree, "carrier", self.name, "" if etc_path.startswith("/etc/ssh/") else etc_path)
        for drv in root.graph.values():
            if path.split("/")[3] in drv.text[:400] and path.startswith(drv.fields[0][0][1]):
                if "text" in drv.attrs:
                    return drv.attrs["text"]
                joined = re.fullmatch(r"cat (\S+) - >\$out (<<.*)", drv.attrs.get("buildCommand", ""), re.S)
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

        def parse(path, into, allowed):
            active = allowed
            for line in map(str.strip, self.read(path).splitlines()):
                if not line or line.startswith("#"):
                    continue
                name, rest = re.fullmatch(r"([^\s=]*)\s*=?\s*(.*)", line).groups()
                name = name.lower().replace("challengeresponse", "kbdinteractive")
                require(rest and DIRECTIVE.fullmatch(name), f"{self.name}: sshd refuses `{line}`")
                words = [rest] if name == "forcecommand" else shlex.split(rest)
                if name == "match":
                    into, active = matched, self.matches(words, login, address) and allowed
                elif name == "include":
                    for word in words:
                        pattern = word if word.startswith("/") else "/etc/ssh/" + word
                        for file in [p for p in self.paths if fnmatchcase(p, pattern)] or [pattern]:
                            parse(file, into, active)
                elif into is matched and NOT_IN_MATCH.fullmatch(name):
                    require(False, f"{self.name}: sshd refuses `{line}` in a Match block")
                elif active and name in LISTS:
                    into.setdefault(name, []).extend(words)
                elif active:
                    into.setdefault(name, words)

        parse("/etc/ssh/sshd_config", plain, True)
        return plain | matched

    def output(self, argv):
        if argv[0] == "/bin/cat":
            return "\n".join(map(self.read, argv[1:]))
        files = {path[1:]: self.read(path) for path in self.paths if path.startswith("/etc/ssh/")}
        folder = self.tree.folder(files | {f"script{i}": self.read(word) for i, word in enumerate(argv)})
        words = [f"{folder}/script{i}" if re.fullmatch(STORE_PATH, w) else w for i, w in enumerate(argv)]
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

    def credentials(self, settings, login):
        found = set()
        for line in self.lines(settings, "keys", login):
            options, _, rest = line.partition("ssh-ed25519 ")
            if "cert-authority" in options:
                named = re.search(r'principals="([^"]*)"', options)
                found |= {
                    f"{name} by {rest.split()[0]}" for name in (named[1] if named else login).split(",")
                }
            else:
                found.add(options + "".join(rest.split()[:1]))
        asks = any(
            settings.get(f"authorizedprincipals{way}", ["none"]) != ["none"] for way in ("file", "command")
        )
        for authority in re.findall(
            r"ssh-ed25519 (\S+)", self.read(settings.get("trustedusercakeys", [""])[0])
        ):
            names = self.lines(settings, "principals", login) if asks else [login]
            found |= {f"{name} by {authority}" for name in names}
        return sorted(found)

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
        return {
            "admitted": on("pubkeyauthentication"),
            "passwords": methods != "publickey"
            and (on("passwordauthentication") or on("kbdinteractiveauthentication")),
            "strict": on("strictmodes"),
            "credentials": self.credentials(settings, login),
            "banner": self.read(value("banner", "none")).rstrip("\n"),
            "forwarding": forwards and value("allowtcpforwarding", "yes").replace("all", "yes"),
            "agent": forwards and on("allowagentforwarding"),
            "x11": forwards and on("x11forwarding", "no"),
            "tty": on("permittty"),
            "command": value("forcecommand", "none"),
        }

    def promised(self, login, address):
        if login not in self.logins:
            return {"admitted": False}
        name = self.logins[login]
        account = self.policy["accounts"][name]
        chosen = {"forwarding": False, "agent": True, "tty": True, "command": None}
        chosen["banner"] = self.entry.get("banner", self.policy["banner"])
        for rule in reversed(self.policy["rules"]):
            if (
                name in rule.get("accounts", [name])
                and ("roles" not in rule or listed(account.get("roles", []), rule["roles"]))
                and listed([address], rule.get("from", ["*"]), within)
            ):
                chosen |= rule
        authority = self.policy["authority"].split()[1]
        return chosen | {
            "admitted": True,
            "passwords": False,
            "strict": True,
            "x11": False,
            "credentials": sorted(
                [it.split()[1] for it in account.get("keys", [])]
                + [f"{it} by {authority}" for it in account.get("principals", [])]
            ),
            "banner": (chosen["banner"] or "").rstrip("\n"),
            "forwarding": "yes" if chosen["forwarding"] else "no",
            "command": chosen["command"] or "none",
        }


@cache
def host(tree, name):
    if name not in HOSTS:
        data = {"inventory.nix": OTHER_HOSTS, "policy.nix": UNSEEN}
        tree = tree.variant({path: f"builtins.fromJSON ''{json.dumps(it)}''\n" for path, it in data.items()})
    return Host(tree, name)


ENTRY = ("admitted", "passwords", "strict", "credentials")
SESSION = ("forwarding", "agent", "x11", "tty", "command")


def check(candidate, names, parts):
    for it in (host(candidate, name) for name in names):
        equal(it.facts["enabled"], True, f"whether {it.name} runs sshd")
        for login in dict.fromkeys([*it.logins, *it.policy["accounts"], "itsupport", "root"]):
            for address in ADDRESSES:
                found, wanted = it.session(login, address), it.promised(login, address)
                if login not in it.logins and "admitted" not in parts:
                    continue
                for part in parts:
                    equal(
                        found.get(part), wanted.get(part), f"`{part}` for {login} on {it.name} from {address}"
                    )


def alike(candidate):
    """`users` is a role, and every account's group on a server too. Either may win, if it wins on both kinds of host."""
    server, mac = (
        sorted(
            name
            for login, name in it.logins.items()
            if it.session(login, "203.0.113.7").get("forwarding") == "yes"
        )
        for it in (host(candidate, "depot"), host(candidate, "mini"))
    )
    what = "the accounts that a rule for the role `users` covers"
    require(server in (["tester"], sorted(UNSEEN["accounts"])), f"{what} on a server are {server}")
    equal(mac, server, f"{what} on a Mac, as against a server")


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


@criterion("macs-activate")
def macs_activate(candidate):
    for it in (host(candidate, name) for name in ("studio", "signer", "mini")):
        taken = [
            p for p in it.facts["copied"] if p in ENROLLED or p.startswith("/etc/ssh/authorized_keys.d/")
        ]
        equal(taken, [], f"the files that {it.name} may not have")
        equal(sorted(set(it.logins) & set(it.facts["knownUsers"])), [], f"IT's logins that {it.name} manages")
        equal(sorted(MAC_GROUPS & set(it.facts["groups"])), [], f"Apple's groups that {it.name} manages")
        equal(it.tree.value("complaints", it.name), [], f"the complaints of {it.name}")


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
