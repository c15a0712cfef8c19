"""A model of vsftpd and its PAM stack: who logs in, and what their session may do."""

import json
import re
from fnmatch import fnmatchcase
from ipaddress import ip_address, ip_network

from kit import equal, require
from kit.derivations import STORE_PATH
from kit.systemd import Unit, command_words
from kit.written import Written

DEFAULTS = {
    "anonymous_enable": "YES",
    "userlist_deny": "YES",
    "download_enable": "YES",
    "force_local_logins_ssl": "YES",
    "force_local_data_ssl": "YES",
    "chmod_enable": "YES",
    "guest_username": "ftp",
    "chown_username": "root",
    "chown_upload_mode": "0600",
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


class Joined(Written):
    """Understands symlinkJoin too."""

    def _take(self, drv):
        if "lndir" not in drv.attrs.get("buildCommand", ""):
            return super()._take(drv)
        self._links += [(target, drv.fields[0][0][1]) for target in drv.words("paths")]
        return True


def within(address, network):
    try:
        return ip_address(address) in ip_network(network, strict=False)
    except ValueError:
        return False


class Server:
    def __init__(self, candidate, name, office):
        self.candidate, self.name, self.office = candidate, name, office
        written = Joined(candidate, candidate.derivation_path("bundle", name))
        self.facts, self.written = json.loads(written.text), written.files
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


class Session:
    """A logged-in scanner. A guest works as another account, by default with an anonymous user's rights."""

    def __init__(self, server, scanner):
        own = server.settings.get("user_config_dir")
        self.server = server
        self.settings = server.settings | (
            server.read_settings(f"{own.rstrip('/')}/{scanner}") if own else {}
        )
        guest = self.on("guest_enable")
        self.account = self.settings["guest_username"] if guest else scanner
        require(self.account in server.users, f"{scanner} works as {self.account}, who doesn't exist")
        self.anonymous = guest and not self.on("virtual_use_local_privs")
        root = self.settings.get("local_root", server.users[self.account]["home"])
        self.root = root.replace(self.settings.get("user_sub_token") or "\0", scanner).rstrip("/")
        listed = (
            server.on("chroot_list_enable")
            and scanner in server.text(self.settings["chroot_list_file"]).split()
        )
        self.confined = self.anonymous or self.on("chroot_local_user") != listed
        self.umask = self.number("anon_umask" if self.anonymous else "local_umask")

    def on(self, key):
        return self.server.on(key, self.settings)

    def number(self, key):
        return int(self.settings[key], 8 if self.settings[key].startswith("0") else 10)

    def encrypts_data(self):
        forced = self.on("force_anon_data_ssl" if self.anonymous else "force_local_data_ssl")
        return self.on("ssl_enable") and forced

    def accepts(self, *commands):
        allowed, denied = (
            self.settings.get(key, "").upper().split(",") for key in ("cmds_allowed", "cmds_denied")
        )
        return all(command not in denied and (allowed == [""] or command in allowed) for command in commands)

    def writes(self, switch, *commands):
        """Whether it has commands that write, for which an anonymous user needs a switch."""
        return self.on("write_enable") and (not self.anonymous or self.on(switch)) and self.accepts(*commands)

    def alters(self, *commands):
        return self.writes("anon_other_write_enable", *commands)

    def chmods(self):
        return (
            not self.anonymous
            and self.on("chmod_enable")
            and self.on("write_enable")
            and self.accepts("SITE")
        )
