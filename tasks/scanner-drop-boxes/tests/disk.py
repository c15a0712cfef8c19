"""A model of the files under /srv: their owners, modes and ACLs, and what tmpfiles does to them."""

import re
import shlex
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cache
from pathlib import PurePath

from kit.systemd import command_words

READ, WRITE, ENTER = 4, 2, 1
OWNER, GROUP, MASK, OTHER = (("u", ""), ("g", ""), ("m", ""), ("o", ""))
SETGID, STICKY = 0o2000, 0o1000
SECONDS = {"": 1, "s": 1, "m": 60, "h": 3600, "d": 86400, "w": 604800}


@dataclass
class Node:
    folder: bool = True
    owner: str = "root"
    group: str = "root"
    special: int = 0
    acl: dict = field(default_factory=lambda: {OWNER: 7, GROUP: 5, OTHER: 5})
    default: dict = field(default_factory=dict)

    def classes(self):
        """The entries that the mode shows, each with its place in it."""
        return {OWNER: 6, MASK if MASK in self.acl else GROUP: 3, OTHER: 0}

    @property
    def mode(self):
        return self.special | sum(self.acl[key] << at for key, at in self.classes().items())

    def chmod(self, mode):
        self.special = mode & 0o7000
        self.acl |= {key: mode >> at & 7 for key, at in self.classes().items()}

    def adjust(self, mode, owner, group, new):
        """A leading `:` is for a new file only, and a `~` masks the mode by the one that is there."""
        mode, owner, group = (
            "-" if text.startswith(":") and not new else text.lstrip(":") for text in (mode, owner, group)
        )
        self.owner, self.group = (
            (self.owner if owner == "-" else owner),
            (self.group if group == "-" else group),
        )
        if mode != "-":
            bits = int(mode.lstrip("~"), 8)
            if mode.startswith("~") and not new:
                bits &= 0o7000 * self.folder | sum(kind for kind in (0o444, 0o222, 0o111) if self.mode & kind)
            self.chmod(bits)

    def set_acl(self, argument, add):
        given = {}
        for entry in argument.split(","):
            parts = entry.strip().split(":")
            table = "default" if parts[0] in ("d", "default") else "acl"
            kind, *name, letters = parts[table == "default" :]
            letters = letters.replace("X", "x" if self.folder or self.mode & 0o111 else "")
            bits = sum(
                bit for letter, bit in zip("rwx", (READ, WRITE, ENTER), strict=True) if letter in letters
            )
            given.setdefault(table, {})[kind[0], "".join(name)] = int(letters) if letters.isdigit() else bits
        base = {OWNER: self.mode >> 6 & 7, GROUP: self.mode >> 3 & 7, OTHER: self.mode & 7}
        for table, entries in given.items():
            acl = base | (getattr(self, table) if add else {}) | entries
            if any(name for _, name in acl):
                acl.setdefault(MASK, union(bits for key, bits in acl.items() if key[1] or key == GROUP))
            if self.folder or table == "acl":
                setattr(self, table, acl)

    def allows(self, user, groups, wanted):
        mask = self.acl.get(MASK, 7)
        if user == self.owner:
            found = [self.acl[OWNER]]
        elif ("u", user) in self.acl:
            found = [self.acl["u", user] & mask]
        else:
            entries = self.acl.items()
            found = [
                bits & mask
                for (kind, name), bits in entries
                if kind == "g" and (name or self.group) in groups
            ]
        return any(bits & wanted == wanted for bits in found or [self.acl[OTHER]])


@cache
def parents(path):
    return tuple(map(str, PurePath(path).parents))


def union(some):
    result = 0
    for bits in some:
        result |= bits
    return result


def rules(server):
    """Each line that tmpfiles accepts, as its type, path, mode, owner, group, age and argument."""
    for line in (line for rule in server.facts["tmpfiles"] for line in rule.splitlines()):
        try:
            shlex.split(re.sub(r"\\.", "", line))
        except ValueError:
            continue
        words = command_words(line)
        kind, path, mode, owner, group, age = (word or "-" for word in [*words, *"-" * 6][:6])
        known = owner.lstrip(":") in {"-", "0", *server.users}
        known &= group.lstrip(":") in {"-", "0", *server.facts["groups"]}
        if known and re.fullmatch(r"-|[~:]*[0-7]+", mode):
            yield kind, path.rstrip("/"), mode, owner, group, age, " ".join(words[6:])


class Disk:
    """It outlives a deployment, which brings the accounts and the rules."""

    def __init__(self):
        self.nodes, self.server, self.rules = {}, None, []

    def deploy(self, server):
        self.server, self.rules = server, sorted(rules(server), key=lambda rule: rule[1].count("/"))
        for name, user in server.users.items():
            if user["createHome"]:
                self.nodes.setdefault(user["home"], Node()).adjust(
                    user["homeMode"], name, user["group"], True
                )
        made = set()
        for kind, path, mode, owner, group, _, _ in self.rules:
            if kind[0] in "dDvqQ" and path not in made:
                made.add(path)
                if new := path not in self.nodes:
                    self.create("root", path, 0o755, 0, folder=True)
                self.nodes[path].adjust("0755" if new and mode == "-" else mode, owner, group, new)
        for kind, path, mode, owner, group, _, argument in self.rules:
            for name, node in self.nodes.items():
                reached = [name, *map(str, PurePath(name).parents)] if kind[0] in "AZ" else [name]
                if not any(matches(other, path) for other in reached):
                    continue
                if kind[0] in "zZe":
                    node.adjust(mode, owner, group, False)
                elif kind[0] in "aA":
                    node.set_acl(argument, "+" in kind)

    def parent(self, path):
        return self.nodes.get(str(PurePath(path).parent), Node())

    def create(self, user, path, mode, umask, folder=False):
        """Under a default ACL, the umask doesn't count."""
        above = self.parent(path)
        inherited = above.special & SETGID
        node = Node(folder, user, above.group if inherited else self.server.users[user]["group"])
        if above.default:
            node.acl, node.default = dict(above.default), dict(above.default) if folder else {}
        node.chmod(mode & (node.mode if above.default else ~umask) | inherited * folder)
        self.nodes[path] = node
        return node

    def may(self, user, path, wanted):
        groups = self.server.groups(user)
        steps = [(above, ENTER) for above in parents(path)] + [(path, wanted)]
        return all(self.nodes.get(name, Node()).allows(user, groups, bits) for name, bits in steps)

    def may_remove(self, user, path):
        above = self.parent(path)
        spared = above.special & STICKY and user not in (above.owner, self.nodes[path].owner)
        return not spared and self.may(user, str(PurePath(path).parent), WRITE | ENTER)

    def clean_up(self, folder):
        """The age in seconds at which files in the folder's subfolders go, and the times that it is counted from."""
        ages = [rule[5] for rule in self.rules if rule[0][0] in "dDevqQ" and matches(folder, rule[1])]
        age = next((age for age in ages if age != "-"), None)
        if age is None:
            return None, set()
        letters, _, span = age.lstrip("~").rpartition(":")
        seconds = sum(int(count) * SECONDS[unit] for count, unit in re.findall(r"(\d+)\s*([a-z]?)", span))
        times = set(letters or "abcm") & set("abcm")
        return seconds, times - {"a"} if "noatime" in self.server.facts["mountOptions"] else times


def matches(path, pattern):
    return path.count("/") == pattern.count("/") and fnmatchcase(path, pattern)
