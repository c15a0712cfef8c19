"""How ssh reads its configuration files: the first value wins, and a few directives add up."""

import re
import shlex
from fnmatch import fnmatchcase

from kit import require

SYSTEM_FILE = """
Host *
  SendEnv LANG LC_*
  HashKnownHosts yes
  Compression yes
  ServerAliveInterval 120
  ServerAliveCountMax 2
  AddKeysToAgent confirm
  ControlMaster auto
  ControlPersist 5m
Host *.example.org
  ForwardAgent yes
  CheckHostIP no
"""
BUILT_IN = dict.fromkeys(
    ("forwardagent", "forwardx11", "addkeystoagent", "controlmaster", "controlpersist", "identitiesonly"),
    "no",
) | {"checkhostip": "no", "port": "22"}
FORWARDS = ("localforward", "remoteforward", "dynamicforward")


def listed(name, patterns):
    hits = [pattern for pattern in patterns if fnmatchcase(name, pattern.removeprefix("!"))]
    return bool(hits) and not any(hit.startswith("!") for hit in hits)


class Client:
    """The options that ssh settles on for one destination."""

    def __init__(self, read, target):
        user, _, self.original = target.rpartition("@")
        self.read, self.host = read, self.original
        self.options = {"user": user} if user else {}
        self.final = self.wants_final = False
        self.read_all()
        if self.wants_final:
            self.final, self.host = True, self.hostname()
            self.options["hostname"] = self.host
            self.read_all()
        self.options = BUILT_IN | self.options | {"hostname": self.hostname()}
        self.options.pop("ignoreunknown", None)
        for key in (*FORWARDS, "sendenv"):
            self.options[key] = sorted(set(self.options.get(key, [])))

    def read_all(self):
        self.parse(self.read(".ssh/config"), True)
        self.parse(SYSTEM_FILE, True)

    def hostname(self):
        return self.options.get("hostname", "%h").replace("%h", self.original)

    def matches(self, words):
        holds, words = True, iter(words)
        for word in words:
            name = word.lower().removeprefix("!")
            if name == "all":
                found = True
            elif name in ("final", "canonical"):
                self.wants_final |= name == "final"
                found = self.final
            else:
                subjects = {
                    "host": self.hostname(),
                    "originalhost": self.original,
                    "user": self.options.get("user", "ops"),
                    "localuser": "ops",
                    "tagged": self.options.get("tag", ""),
                }
                require(name in subjects, f"Match {word} was in no catalogue")
                found = listed(subjects[name], next(words).split(","))
            holds &= found != word.startswith("!")
        return holds

    def parse(self, text, allowed):
        active = allowed
        for line in map(str.strip, text.splitlines()):
            if not line or line.startswith("#"):
                continue
            key, rest = re.fullmatch(r"([^\s=]*)\s*=?\s*(.*)", line).groups()
            key = key.lower()
            require(rest, f"ssh refuses `{line}`, which has no argument")
            words = [rest] if key.endswith("command") else shlex.split(rest)
            if key == "host":
                active = allowed and listed(self.host, words)
            elif key == "match":
                active = self.matches(words) and allowed
            elif key == "include":
                for path in words:
                    self.parse(self.read(path if path[0] in "/~" else f".ssh/{path}"), active)
            else:
                if key == "usekeychain" and not listed(
                    key, self.options.get("ignoreunknown", "").lower().split(",")
                ):
                    self.options["fails without Apple's ssh"] = True
                if active:
                    self.take(key, words)

    def take(self, key, words):
        options, value = self.options, " ".join(words)
        if key in FORWARDS:
            options.setdefault(key, []).append(re.sub(r"^localhost:", "", re.sub(r"[][]", "", value)))
        elif key in ("identityfile", "certificatefile"):
            options[key] = list(dict.fromkeys([*options.get(key, []), value]))
        elif key == "sendenv":
            for word in words:
                sent = options.get(key, [])
                options[key] = (
                    [n for n in sent if not fnmatchcase(n, word[1:])] if word[0] == "-" else [*sent, word]
                )
        elif key == "setenv":
            options.setdefault(key, dict(word.split("=", 1) for word in reversed(words)))
        elif key in ("proxyjump", "proxycommand"):
            options.setdefault("proxy", f"{key} {value}")
        else:
            options.setdefault(key, {"true": "yes", "false": "no"}.get(value, value))
