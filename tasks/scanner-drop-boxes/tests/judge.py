"""Plays logins through vsftpd's settings and its PAM stack, and uploads through the folders that tmpfiles makes."""

import json
import re
import shlex
from fnmatch import fnmatchcase
from functools import cache
from ipaddress import ip_address, ip_network
from itertools import product
from pathlib import Path

from kit import baseline, criterion, equal, kept, require, unchanged
from kit.derivations import STORE_PATH, Derivation
from kit.systemd import Unit, command_words

TODAY = ("harbour", "hillside")
UNSEEN = {
    "inventory.nix": """let
  key = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAC";
in
{
  quay = {
    networks = [ "172.16.8.0/22" "192.0.2.128/25" "2001:db8:8::/61" ];
    staff = { desk = { inherit key; }; desk-2 = { inherit key; }; audit = { inherit key; }; temp = { inherit key; }; };
    boxes = {
      "Front desk".readers = [ "desk" "audit" ];
      "front-desk".readers = [ "desk-2" "audit" ];
      "Doctor's post (100%done)".readers = [ "desk" ];
      "Letters to and from insurers, R&D, 2025".readers = [ "desk-2" ];
      "Letters to and from insurers, R&D, 2026".readers = [ ];
      wheel.readers = [ "audit" ];
    };
    scanners = {
      mfp.box = "Front desk";
      mfp-1 = { box = "Front desk"; from = [ "172.16.8.1" "2001:db8:9::1" ]; };
      mfp-10 = { box = "front-desk"; from = [ "198.51.100.64/27" "172.16.8.10/32" ]; retired = false; };
      post = { box = "Doctor's post (100%done)"; from = [ "2001:db8:8:4::/64" ]; };
      users = { box = "Letters to and from insurers, R&D, 2026"; from = [ "10.0.0.0/8" ]; };
      stored = { box = "front-desk"; from = [ ]; };
      gone = { box = "front-desk"; from = [ "172.16.8.1" ]; retired = true; };
    };
  };
}
"""
}
DEFAULTS = {
    "anonymous_enable": "YES",
    "userlist_deny": "YES",
    "download_enable": "YES",
    "force_local_logins_ssl": "YES",
    "force_local_data_ssl": "YES",
    "local_umask": "077",
    "file_open_mode": "0666",
}
CONTROLS = {
    "required": "success=ok ignore=ignore default=bad",
    "requisite": "success=ok ignore=ignore default=die",
    "sufficient": "success=done default=ignore",
    "optional": "success=ok default=ignore",
}
HARMLESS = {"permit", "nologin", "env", "faildelay", "faillock", "limits", "localuser", "time"}
READ, WRITE, ENTER = 4, 2, 1


def written_files(candidate, host):
    """The host's facts, and the text of each file that they name and that Nix would only write out."""

    def read(paths):
        texts = candidate.run(["sed", "-s", "", *paths]).ok().rstrip("\n").split("\n") if paths else []
        return [Derivation({}, path, text) for path, text in zip(paths, texts, strict=True)]

    (top,) = read([candidate.derivation_path("bundle", host)])
    files, links, seen, level = {}, [], set(), [top]
    while level:
        paths = sorted({path for drv in level for path, _ in drv.fields[1]} - seen)
        seen.update(paths)
        level = []
        for drv in read(paths):
            attrs, out = drv.attrs, drv.fields[0][0][1]
            if isinstance(attrs.get("text"), str):
                files[out + attrs.get("destination", "")] = attrs["text"]
            elif re.search(r"ln -s|lndir", command := attrs.get("buildCommand", "")):
                # linkFarm and symlinkJoin
                pairs = [shlex.split(line)[-2:] for line in re.findall(r"(?m)^\s*ln -s.*", command)]
                links += [(target, f"{out}/{name.removeprefix('$out/')}") for target, name in pairs]
                links += [(target, out) for target in drv.words("paths")]
            else:
                continue
            level.append(drv)
    for target, link in reversed(links):
        files |= {link + path[len(target) :]: text for path, text in files.items() if path.startswith(target)}
    return json.loads(top.attrs["text"]), files


def within(address, network):
    try:
        return ip_address(address) in ip_network(network, strict=False)
    except ValueError:
        return False


class Server:
    def __init__(self, candidate, name, office):
        self.candidate, self.name, self.office = candidate, name, office
        self.facts, self.written = written_files(candidate, name)
        equal(self.facts["failed"], [], f"the failed assertions of {name}")
        self.users, self.texts = self.facts["users"], {}
        path = command_words(Unit(self.facts["unit"]).last("Service", "ExecStart"))[-1]
        self.settings = DEFAULTS | self.read_settings(path)

    def text(self, path):
        if path not in self.texts:
            real = path
            for link, source in self.facts["etc"].items():
                if (path + "/").startswith(link + "/"):
                    real = source + path[len(link) :]
            self.texts[path] = self.written.get(real)
            if real not in self.written and re.match(STORE_PATH, real):
                ran = self.candidate.run(["cat", real])
                self.texts[path] = None if ran.code else ran.stdout
        return self.texts[path]

    def read_settings(self, path):
        lines = (self.text(path) or "").splitlines()
        return dict(line.split("=", 1) for line in lines if line.strip() and not line.startswith("#"))

    def on(self, key, settings=None):
        return (settings or self.settings).get(key, "NO").upper() in ("YES", "TRUE", "1")

    def groups(self, user):
        return {
            self.users[user]["group"],
            *(name for name, members in self.facts["groups"].items() if user in members),
        }

    def logs_in(self, user, address, password):
        if ":" in address and not self.on("listen_ipv6"):
            return False
        if ":" not in address and self.on("listen_ipv6"):
            address = "::ffff:" + address
        if self.on("userlist_enable"):
            listed = user in (self.text(self.settings["userlist_file"]) or "").splitlines()
            if listed == self.on("userlist_deny"):
                return False
        return self.on("local_enable") and all(
            self.stack(kind, user, address, password) for kind in ("auth", "account")
        )

    def stack(self, kind, *login):
        text = self.text("/etc/pam.d/" + self.settings["pam_service_name"]) or ""
        verdict, skip = None, 0
        for control, module, rest in re.findall(rf"(?m)^\s*-?{kind}\s+(\[.*?\]|\S+)\s+(\S+)([^#\n]*)", text):
            if skip:
                skip -= 1
                continue
            require(control in CONTROLS or control[0] == "[", f"the PAM stack borrows from {module}")
            actions = dict(pair.split("=") for pair in CONTROLS.get(control, control).strip("[]").split())
            name = module.rsplit("/", 1)[-1].removeprefix("pam_").removesuffix(".so")
            result = self.module(kind, name, [word.strip("[]") for word in rest.split()], *login)
            action = actions.get(result, actions.get("default", "bad"))
            if action.isdigit():
                skip = int(action)
            elif action in ("bad", "die"):
                verdict = False
            elif action in ("ok", "done") and verdict is not False and result != "ignore":
                verdict = result == "success"
            if action == "die" or (action == "done" and verdict):
                break
        return bool(verdict)

    def module(self, kind, name, words, user, address, password):
        options = dict(word.partition("=")[::2] for word in words)
        if name == "warn":
            return "ignore"
        if name == "access":
            return "success" if self.access(options, user, address) else "perm_denied"
        if name == "unix":
            good = kind == "account" or (password and self.users[user]["hashedPasswordFile"])
        elif name == "listfile":
            applies, text = options.get("apply"), self.text(options["file"])
            if (
                applies
                and options["item"] == "rhost"
                and applies not in {user, *("@" + g for g in self.groups(user))}
            ):
                return "ignore"
            if text is None:
                return "success" if options.get("onerr") == "succeed" else "service_err"
            items = {"user": {user}, "group": self.groups(user), "rhost": {address}}[options["item"]]
            good = bool(items & set(text.splitlines())) == (options["sense"] == "allow")
        elif name == "succeed_if":
            words = [
                word for word in words if not word.startswith("quiet") and word not in ("debug", "audit")
            ]
            good = all(self.holds(*words[at : at + 3], user, address) for at in range(0, len(words), 3))
        elif name == "shells":
            good = self.users[user]["shell"] != "nologin"
        else:
            require(name in HARMLESS or name == "deny", f"the PAM stack uses pam_{name}")
            good = name != "deny"
        return "success" if good else "auth_err"

    def holds(self, field, test, value, user, address):
        if field == "uid":
            uid = self.users[user]["uid"]
            uid = (1000 if self.users[user]["isNormalUser"] else 990) if uid is None else uid
            sign = (uid > int(value)) - (uid < int(value))
            return sign in {"<": [-1], "<=": [-1, 0], "eq": [0], "ne": [-1, 1], ">=": [0, 1], ">": [1]}[test]
        found = {"user": user, "rhost": address, "service": self.settings["pam_service_name"]}[field]
        plain = test.removeprefix("not").replace("!=", "=").replace("!~", "=~")
        return (plain == test) == {
            "=": found == value,
            "=~": fnmatchcase(found, value),
            "in": found in value.split(":"),
            "ingroup": bool(self.groups(user) & set(value.split(":"))),
        }[plain]

    def access(self, options, user, address):
        """pam_access: the first line that matches decides, and addresses match only within their family."""

        def matches(field, test):
            words = re.findall(f"[^{re.escape(options.get('listsep', ', ' + chr(9)))}]+", field)
            result = False
            for part in reversed(" ".join(words).split(" EXCEPT ")):
                result = any(word.upper() == "ALL" or test(word) for word in part.split()) and not result
            return result

        def names(word):
            grouped = word.startswith("(") or "nodefgroup" not in options
            return word == user or (grouped and word.strip("()") in self.groups(user))

        def origin(word):
            return (address + ".").startswith(word) if word.endswith(".") else within(address, word)

        text = self.text(options.get("accessfile", "/etc/security/access.conf"))
        for line in (text or "").splitlines():
            fields = re.split(f"[{re.escape(options.get('fieldsep', ':'))}]", line, maxsplit=2)
            if (
                len(fields) == 3
                and line[0] in "+-"
                and matches(fields[1], names)
                and matches(fields[2], origin)
            ):
                return line[0] == "+"
        return text is not None

    def session(self, user):
        """A logged-in scanner's settings, and the folder that it starts in."""
        own = self.settings.get("user_config_dir")
        settings = self.settings | (self.read_settings(f"{own.rstrip('/')}/{user}") if own else {})
        folder = settings.get("local_root", self.users[user]["home"])
        return settings, folder.replace(settings.get("user_sub_token") or "\0", user).rstrip("/")


class Files:
    """The folders under /srv, with their owners, modes and ACLs."""

    def __init__(self, server):
        self.server, self.nodes = server, {}
        rules = []
        for line in (line for rule in server.facts["tmpfiles"] for line in rule.splitlines()):
            try:
                shlex.split(re.sub(r"\\.", "", line))
            except ValueError:
                continue
            rules.append([*command_words(line), *"-" * 7][:7])
        for kind, path, mode, owner, group, _, _ in rules:
            if kind[0] in "dDvqQ" and path.rstrip("/") not in self.nodes:
                self.make(path.rstrip("/"), mode, owner, group)
        for kind, path, mode, owner, group, _, argument in rules:
            for name, node in self.nodes.items():
                if not (name == path.rstrip("/") or (kind[0] in "AZ" and name.startswith(path + "/"))):
                    continue
                if kind[0] in "zZ":
                    self.make(name, mode, owner, group)
                elif kind[0] in "aA":
                    self.set_acl(node, argument, "+" in kind)
        for name, user in server.users.items():
            if user["createHome"]:
                self.make(user["home"], user["homeMode"], name, user["group"])

    def make(self, path, mode, owner, group):
        known = owner in {"-", "0", *self.server.users} and group in {"-", "0", *self.server.facts["groups"]}
        if known and re.fullmatch(r"-|[~:]?[0-7]+", mode):
            node = self.nodes.setdefault(path, self.plain())
            node |= {key: value for key, value in {"owner": owner, "group": group}.items() if value != "-"}
            if mode != "-":
                node["mode"] = int(mode.lstrip("~:"), 8)

    @staticmethod
    def plain():
        return {"owner": "root", "group": "root", "mode": 0o755, "acl": {}, "default": {}}

    @staticmethod
    def set_acl(node, argument, add):
        tables = {}
        for entry in argument.split(","):
            parts = entry.split(":")
            table = "default" if parts[0] in ("d", "default") else "acl"
            parts = parts[table == "default" :]
            bits = sum(bit for letter, bit in (("r", 4), ("w", 2), ("x", 1)) if letter in parts[-1].lower())
            tables.setdefault(table, dict(node[table]) if add else {})[parts[0][0], "".join(parts[1:-1])] = (
                bits
            )
        node |= tables

    def rights(self, user, node):
        mode, groups = node["mode"], self.server.groups(user)
        acl = {("u", ""): mode >> 6 & 7, ("g", ""): mode >> 3 & 7, ("o", ""): mode & 7} | node["acl"]
        mask = acl.get(("m", ""), 7)
        if user == node["owner"]:
            return acl["u", ""]
        if ("u", user) in acl:
            return acl["u", user] & mask
        found = [
            bits for (kind, name), bits in acl.items() if kind == "g" and (name or node["group"]) in groups
        ]
        return (
            sum(bit for bit in (4, 2, 1) if any(bits & bit & mask for bits in found))
            if found
            else acl["o", ""]
        )

    def may(self, user, path, wanted):
        above = (self.nodes.get(str(parent), self.plain()) for parent in Path(path).parents)
        here = self.rights(user, self.nodes.get(path, self.plain()))
        return all(self.rights(user, node) & ENTER for node in above) and here & wanted == wanted

    def upload(self, user, path, settings):
        folder, mode = self.nodes[path], int(settings["file_open_mode"], 8)
        group = folder["group"] if folder["mode"] & 0o2000 else self.server.users[user]["group"]
        file = {"owner": user, "group": group}
        if not folder["default"]:
            umask = settings["local_umask"]
            return file | {"mode": mode & ~int(umask, 8 if umask.startswith("0") else 10), "acl": {}}
        acl = folder["default"] | {("m", ""): folder["default"].get(("m", ""), 7) & mode >> 3}
        acl["o", ""] = acl.get(("o", ""), folder["mode"] & 7) & mode
        return file | {"mode": folder["mode"] & 0o777, "acl": acl}


@cache
def server(candidate, name):
    return Server(
        candidate if name in TODAY else candidate.variant(UNSEEN), name, candidate.baseline["inventory"][name]
    )


def in_service(office):
    return {name: scanner for name, scanner in office["scanners"].items() if not scanner.get("retired")}


def check_logins(host, admitted):
    """Tries each account from both sides of the edges of every network in the inventory."""
    office, addresses = host.office, {"203.0.113.9", "2001:db8:ffff::9", "127.0.0.1", "::1"}
    for text in office["networks"] + [
        n for scanner in office["scanners"].values() for n in scanner.get("from", [])
    ]:
        network = ip_network(text)
        addresses |= {str(address) for address in (network[0] - 1, network[0], network[-1], network[-1] + 1)}
    allowed = {name: scanner.get("from", office["networks"]) for name, scanner in in_service(office).items()}
    for user, address, password in product(
        [*office["scanners"], *office["staff"], "ops"], sorted(addresses), (1, 0)
    ):
        if admitted == bool(password and any(within(address, network) for network in allowed.get(user, []))):
            require(user in host.users, f"{host.name} has no account {user}")
            how = f"from {address} with {'its' if password else 'a wrong'} password"
            equal(
                host.logs_in(user, address, password), admitted, f"the login of {user} on {host.name} {how}"
            )


def check_sessions(host):
    files = Files(host)
    for user, scanner in in_service(host.office).items():
        (settings, folder), what = host.session(user), f"{user} on {host.name}"
        listed = host.on("chroot_list_enable") and user in host.text(settings["chroot_list_file"]).split()
        require(host.on("chroot_local_user", settings) != listed, f"{what} isn't confined")
        require(not host.on("guest_enable", settings), f"{what} doesn't work as itself")
        equal(folder, f"/srv/scans/{scanner['box']}", f"the root of {what}")
        require(
            files.may(user, folder, ENTER) and not files.may(user, folder, WRITE),
            f"{what} has a shut or writable root",
        )
        require(
            host.on("write_enable", settings) and files.may(user, folder + "/inbox", WRITE | ENTER),
            f"{what} can't upload",
        )
        require(not host.on("download_enable", settings), f"{what} can fetch scans")


def check_readers(host):
    files = Files(host)
    for box, entry in host.office["boxes"].items():
        inbox = f"/srv/scans/{box}/inbox"
        require(inbox in files.nodes, f"{host.name} doesn't make {inbox}")
        folder = files.nodes[inbox]
        scanners = [name for name, scanner in host.office["scanners"].items() if scanner["box"] == box]
        scans = [
            files.upload(name, inbox, host.session(name)[0])
            for name in scanners
            if name in in_service(host.office)
        ]
        for user in sorted(host.users.keys() - {"root", *scanners}):
            reader, what = user in entry["readers"], f"{user} in {inbox} on {host.name}"
            inside = files.may(user, inbox, ENTER)
            equal(files.may(user, inbox, READ), reader, f"listing by {what}")
            equal(inside and files.may(user, inbox, WRITE), reader, f"writing by {what}")
            require(
                not reader or not folder["mode"] & 0o1000 or folder["owner"] == user, f"no deleting by {what}"
            )
            for scan in scans:
                equal(bool(inside and files.rights(user, scan) & READ), reader, f"reading by {what}")


def means(host):
    keys = ["anonymous_enable", "ssl_enable", "force_local_logins_ssl", "force_local_data_ssl", "ssl_sslv3"]
    accounts = [*in_service(host.office), *host.office["staff"], "ops"]
    return {
        "ftp": {key: host.on(key) for key in keys},
        "ports": [host.settings.get(key) for key in ("pasv_min_port", "pasv_max_port", "rsa_cert_file")],
        "ssh": host.facts["ssh"],
        "accounts": {
            name: [host.users[name][key] for key in ("shell", "keys", "hashedPasswordFile")]
            for name in accounts
        },
    }


@baseline
def before(starter):
    inventory = starter.value("inventory") | starter.variant(UNSEEN).value("inventory")
    return {
        "inventory": inventory,
        "means": {name: means(Server(starter, name, inventory[name])) for name in TODAY},
        "outline": {name: starter.value("outline", name) for name in TODAY},
    }


@criterion("scanners-log-in")
def scanners_log_in(candidate):
    for name in TODAY:
        check_logins(server(candidate, name), True)


@criterion("nobody-else-does")
def nobody_else_does(candidate):
    for name in TODAY:
        check_logins(server(candidate, name), False)
        unchanged(means(server(candidate, name)), candidate.baseline["means"][name], f"the ways into {name}")


@criterion("scanners-confined")
def scanners_confined(candidate):
    for name in TODAY:
        check_sessions(server(candidate, name))


@criterion("readers-only")
def readers_only(candidate):
    for name in TODAY:
        check_readers(server(candidate, name))


@criterion("other-logins")
def other_logins(candidate):
    for admitted in (True, False):
        check_logins(server(candidate, "quay"), admitted)


@criterion("other-boxes")
def other_boxes(candidate):
    host = server(candidate, "quay")
    for name in host.facts["groups"]:
        require(re.fullmatch(r"[\w.][\w.-]{0,31}", name), f"{name} is no name for a group")
    require("audit" not in host.facts["groups"]["wheel"], "a box's name makes its reader an administrator")
    check_sessions(host)
    check_readers(host)


@criterion("systems-intact")
def systems_intact(candidate):
    for name in TODAY:
        found, old = candidate.value("outline", name), candidate.baseline["outline"][name]
        users = {
            user: [group for group in groups if group != "scans"] for user, groups in old["users"].items()
        }
        kept(found, old | {"users": users}, name)
        for key in ("tcpPorts", "udpPorts"):
            unchanged(found[key], old[key], f"{key} of {name}")
        candidate.value("complete", name)
