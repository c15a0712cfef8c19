"""Small seeded inventories that draw everything from a few names, so that nearly every rule meets a tie or an overlap."""

import base64
import random
import runpy
from pathlib import Path

SAMPLE = runpy.run_path(str(Path(__file__).parent.parent / "starter/tools/sample-inventory"))
Code, call, nix = SAMPLE["Code"], SAMPLE["call"], SAMPLE["nix"]

MEMBERS = ["a", "a-b", "a-b-c", "a0", "ab", "b", "m9", "m10", "z"]
SITES = ["main", "0", "a", "m", "z-z"]
DOMAINS = [
    "t.example",
    "a.t.example",
    "x.y.a.t.example",
    "a-t.example",
    "at.example",
    "www.at.example",
    "a-a.t.example",
]
LABELS = ["", "", "www.", "a.", "a-b.", "c.", "y.", "*.", "*.y.", "c.y.", "*.c."]
# A redirect leads only to a later one, so there is no circle.
PATHS = ["/a", "/a/b", "/b", "/", "/c", "/d.html", "/e"]
PREFIXES = ["/*", "/a/*", "/A/*", "/b/*", "/a/b/*", "/c.d/*"]
HEADERS = ["X-A", "x-a", "X-a", "Link", "link", "x-b", "X-C"]
NETWORKS = ["10.0.0.0/8", "192.0.2.7", "2001:db8::/32"]
FOLDERS = ["a", "a/", "./a", "a/b", "a//b/c", "a-b", "ab", ".", "b/c"]
SCHEDULES = [
    "hourly",
    "daily",
    "daily",
    "weekly",
    "05 * * * *",
    "59 3 * * *",
    "*/5 * * * *",
    "0,30 1 * * *",
    "7 */2 * * 1",
]
TEAMS = ["t0", "t1", "t2", "t3", "t4"]
PLANS = ["p0", "p1", "p2", "p3", "p4"]


class Tangle:
    def __init__(self, seed, *, scattered):
        self.random, self.scattered = random.Random(seed), scattered
        self.members = self.some(MEMBERS, 6, 8)
        self.status = {
            name: self.one(["active"] * 5 + ["suspended", "suspended", "left"]) for name in self.members
        }
        self.status[self.members[0]] = "active"
        current = [name for name in self.members if self.status[name] != "left"]
        self.domains = {domain: self.one(current) for domain in self.some(DOMAINS, 4, 7)}
        self.names = sorted({label + domain for label in LABELS for domain in self.domains})
        self.holders = {name: self.one(self.members) for name in self.names}
        self.keys = [f"ssh-ed25519 {base64.b64encode(self.random.randbytes(9)).decode()}" for _ in range(30)]

    def chance(self, share):
        return self.random.random() < share

    def one(self, choices):
        return self.random.choice(choices)

    def some(self, choices, least, most):
        return self.random.sample(choices, min(len(choices), self.random.randint(least, most)))

    def several(self, make, most):
        return [make() for _ in range(self.random.randint(0, most))]

    def partly(self, settings, share=0.5):
        return {name: value for name, value in settings.items() if self.chance(share)}

    def spelt(self, name):
        return self.one([name, name, name.upper(), name.title()]) + "." * self.chance(0.2)

    def grant(self, most=4):
        words = [*self.members, *(f"@{team}" for team in TEAMS * 2), "@everyone", f"@plan:{self.one(PLANS)}"]
        return self.several(lambda: "-" * self.chance(0.25) + self.one(words), most)

    def redirect(self):
        status = self.partly({"status": self.one([301, 302, 307, 308])})
        if self.chance(0.25):
            return {
                "from": self.one(PREFIXES),
                "to": self.one(["/n/*", "/a", "https://t.example/*"]),
                **status,
            }
        start, end = sorted(self.random.sample(range(len(PATHS)), 2))
        host = self.one(
            [self.one(self.names).replace("*", "q.r"), f"{self.one(self.members)}.pages.hedgerow.example"]
        )
        path = self.one([PATHS[end], PATHS[end].upper()])
        to = path if self.chance(0.4) else f"https://{self.spelt(host)}{path.removesuffix('/')}"
        return {"from": self.one([PATHS[start], PATHS[start].upper()]), "to": to, **status}

    def site_settings(self):
        return {
            "https": self.one(["offer", "force"]),
            "headers": {name: self.one(["1", "2", None]) for name in self.some(HEADERS, 0, 3)},
            "redirects": self.several(self.redirect, 5),
            "allow": self.several(lambda: self.one(NETWORKS), 3) if self.chance(0.4) else [],
            "publishers": self.grant(),
            "monitor": self.partly({"enable": self.chance(0.8), "minutes": self.one([5, 10, 15, 2])}, 0.7),
        }

    def member_settings(self):
        return {
            "shell": self.chance(0.5),
            "limits": {"diskMiB": self.one([100, 200, 300, 1000])},
            "backup": self.partly(
                {"days": self.one([0, 7, 30]), "exclude": self.several(lambda: self.one("pqrs"), 3)}
            ),
            "environment": {name: self.one(["1", 1, True, None]) for name in self.some(["A", "B"], 0, 2)},
        }

    def plans(self):
        plans = {
            "basic": {
                "limits": {"sites": 9, "databases": 9, "jobs": 9},
                "site": {"monitor": {"enable": True}},
            }
        }
        for name in PLANS:
            plans[name] = {
                "inherits": self.some(list(plans), 1, 3),
                **self.partly(self.member_settings()),
                "site": self.partly(self.site_settings(), 0.3),
                "locked": self.some(["site.https", "backup.exclude", "site.headers", "limits.diskMiB"], 0, 1),
            }
        extra = {**self.partly(self.member_settings()), "site": self.partly(self.site_settings(), 0.4)}
        return plans | {
            "extra": extra,
            "lists": {"backup": {"exclude": ["l"]}, "site": {"publishers": self.grant()}},
        }

    def record(self, domain):
        if self.chance(0.15):
            return {"name": self.one(["c", "C", f"c.{domain}."]), "type": "CNAME", "value": "away.example."}
        name = self.one(["@", "@", "www", "A", "a-b", "y", "y.a", "*.y", "_x", "c.y", f"{domain.upper()}."])
        kind = self.one(["A", "A", "AAAA", "MX", "TXT"])
        return {
            "name": name,
            "type": kind,
            "value": self.one("231"),
            **self.partly({"ttl": self.one([60, 900, 7200])}),
        }

    def domain(self, name):
        mail = self.several(lambda: self.spelt(self.one(["mx.example", "a.example"])), 3)
        records = self.several(lambda: self.record(name), 7)
        optional = {"dns": self.chance(0.6), "ttl": self.one([120, 600]), "mail": mail}
        return {"sharedWith": ["@everyone"], "records": records, **self.partly(optional)}

    def sites(self, member):
        free = [
            name for name in self.names if self.status[member] != "active" or self.holders[name] == member
        ]
        sites, taken = {}, set()
        for name in sorted(self.some(SITES, 1, 4)):
            names = self.some(free, 0, 5)
            site = sites[name] = {"names": [self.spelt(each) for each in names + names[:1]]}
            site |= self.partly(self.site_settings(), 0.7) | self.partly(
                {"www": False, "private": True}, 0.15
            )
            site.setdefault("monitor", {})["path"] = self.one([*PATHS, "/A", "/a/x", "/b?q", "/a/b/c"])
            if (held := [each for each in names if each not in taken and "*" not in each]) and self.chance(
                0.4
            ):
                site["canonical"] = self.spelt(self.one(held))
            taken.update(names)
        return sites

    def key(self, member):
        own = self.keys[3 * self.members.index(member) :][:3]
        if self.chance(0.3):
            return {"key": self.one(self.keys[-3:]), "only": self.one(["git", "upload"])}
        key = self.one(own) + self.one(["", " laptop", "  old  one\n"])
        return key if self.chance(0.6) else {"key": key, "from": self.several(lambda: self.one(NETWORKS), 3)}

    def member(self, name, number):
        sites = self.sites(name)
        member = {
            "number": number,
            "status": self.status[name],
            "plan": self.one(PLANS),
            "extras": self.some(["extra", "lists"], 0, 2),
            "contacts": self.some(
                ["a@example.org", "A@example.org", "b@example.org", f"{name}@example.net"], 1, 3
            ),
            "keys": self.several(lambda: self.key(name), 5),
            "domains": {
                self.spelt(each): self.domain(each) for each, owner in self.domains.items() if owner == name
            },
            "sites": sites,
            "repositories": {
                each: {
                    "readers": self.grant(),
                    "writers": self.grant(2),
                    "deploy": self.partly({"b": self.one(list(sites))}),
                }
                for each in self.some(["r", "R", "r-2", "r.2"], 0, 2)
            },
            "databases": {
                each: {"readers": self.grant(), **self.partly({"connections": self.one([1, 9])})}
                for each in self.some(["main", "X", "y.z"], 0, 2)
            },
            "jobs": {
                each: {
                    "schedule": self.one(SCHEDULES),
                    "command": self.one("xy"),
                    **self.partly({"environment": {"A": "1"}}),
                }
                for each in self.some(["j", "J", "j-2", "j10", "j9", "k"], 0, 6)
            },
            **self.partly(self.member_settings()),
        }
        member.setdefault("backup", {})["keep"] = {
            each: self.one([7, 30, 90]) for each in self.some(FOLDERS, 0, 4)
        }
        return member

    def pieces(self, path, value):
        """Definitions that have the value in them, and others that lose, each with a condition at some depth or none."""
        if isinstance(value, dict) and value:
            return [piece for name, inner in value.items() for piece in self.pieces([*path, name], inner)]
        values = [value]
        if isinstance(value, list):
            cut = self.random.randint(0, len(value))
            values = [
                self.one([it, it, call("mkBefore", it), call("mkAfter", it)])
                for it in (value[:cut], value[cut:])
            ]
        elif path[-1] == "command":
            values += [self.one(["more", call("mkBefore", "first")])]
        elif not isinstance(value, dict):
            values = [self.one([value, value, call("mkOverride 60", value), call("mkOverride 40", value)])]
            values += self.some([call("mkDefault", "loses"), call("mkOverride 101", "loses"), value], 0, 1)
        made = []
        for piece, holds in [*((each, True) for each in values), *[(value, False)] * self.chance(0.2)]:
            depth = self.random.randint(0, len(path)) if not holds or self.chance(0.3) else None
            for index in range(len(path), -1, -1):
                piece = call(f"mkIf {nix(holds)}", piece) if index == depth else piece
                piece = {path[index - 1]: piece} if index else piece
            made.append(piece)
        return made

    def member_files(self, name, number):
        member = self.member(name, number)
        own = self.one([f"members/{name}.nix", f"members/{name}/default.nix"])
        if not self.scattered:
            return {own: nix(member)}
        up = "../" * own.count("/")
        imports = {
            own: [f"{up}parts/{name}-{part}.nix" for part in [1, *self.some([2, 3], 0, 2)]],
            f"parts/{name}-1.nix": [f"./{name}-{part}.nix" for part in self.some([2, 3], 2, 2)],
            f"parts/{name}-2.nix": [f"./{name}-3.nix"],
            f"parts/{name}-3.nix": [],
        }
        pieces = {file: [] for file in imports}
        for piece in self.pieces([], member):
            pieces[self.one(list(imports))].append(piece)
        return {
            file: "{ lib, ... }: "
            + nix({"imports": list(map(Code, imports[file])), "config": call("mkMerge", pieces[file])})
            for file in imports
        }

    def files(self):
        files = {
            "plans.nix": nix(self.plans()),
            "teams.nix": nix({team: self.grant(5) for team in TEAMS}),
            "revoked.nix": nix([f"{key} lost" for key in self.some(self.keys, 0, 4)]),
            "members/README.md": "Not a member.",
            "members/_draft.nix": "{",
        }
        for name, number in zip(
            self.members, self.random.sample(range(1, 130), len(self.members)), strict=True
        ):
            files |= self.member_files(name, number)
        return files
