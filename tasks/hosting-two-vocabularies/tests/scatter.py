"""Seeded members whose settings are scattered over four files, each in a random spelling and under random wrappers."""

import random

GRANT = (
    ['"b"', '"c"', '"*"', '"!group:pair"', '"plan:big"'],
    ['"b"', '"c"', '"@everyone"', '"-@pair"', '"@plan:big"'],
)
NETWORKS = [f'"10.0.0.{n}"' for n in range(9)]
WORDS = [f'"w{n}"' for n in range(9)]
# Their path, ours, and the values in each. Ours ends in None where theirs has a set with no counterpart.
SCALARS = [
    ("quota.disk", "limits.diskMiB", ['"1G"', '"7M"'], ["1024", "7"]),
    ("archive.folders.x.days", "backup.keep.x.None", ["30", "40"], ["30", "40"]),
    ("websites.?.tls.only", "sites.?.https.None", ["true", "false"], ['"force"', '"offer"']),
    ("websites.?.access.password", "sites.?.private.None", ["true", "false"], ["true", "false"]),
    ("websites.?.disabled", "sites.?.enable", ["true", "false", "false"], ["false", "true", "true"]),
]
LISTS = [
    ("archive.skip", "backup.exclude", WORDS, WORDS),
    ("websites.?.access.networks", "sites.?.allow.None", NETWORKS, NETWORKS),
    ("websites.?.access.deployers", "sites.?.publishers.None", *GRANT),
    ("git.?.access.push", "repositories.?.writers.None", *GRANT),
    ("cron.?.script", "jobs.?.command", WORDS, WORDS),
]
IMPORTS = {"a.nix": "./_1.nix ./_2.nix", "_1.nix": "./_3.nix", "_2.nix": "./_1.nix ./_3.nix", "_3.nix": ""}


def nested(path, value, depth, wrapper):
    for index in range(len(path), -1, -1):
        value = f"({wrapper} {value})" if index == depth else value
        value = f"{{ {path[index - 1]} = {value}; }}" if index and path[index - 1] != "None" else value
    return value


def definition(dice, priority, *, ranked):
    """A scalar has a priority of its own, so that none conflict."""
    scalar = dice.random() < 0.35
    theirs, ours, their_values, our_values = dice.choice(SCALARS if scalar else LISTS)
    entry, pick = dice.choice(["main", "x"]), dice.randrange(len(our_values))
    paths = [path.replace("?", entry).split(".") for path in (theirs, ours)]
    values = [their_values[pick], our_values[pick]]
    if not scalar:
        values = [f"[ {values[0]} ]", values[1] if ours.endswith("command") else f"[ {values[1]} ]"]
    inner = f"mkOverride {priority}" if scalar else dice.choice(["id", "id", "id", "mkBefore", "mkAfter"])
    values = [f"({inner} {value})" for value in values]
    depth, wrapper = dice.randint(0, len(paths[0])), f"mkIf {dice.choice(['true', 'true', 'false'])}"
    if ranked and not scalar and dice.random() < 0.25:
        depth, wrapper = max(1, depth), dice.choice(["mkDefault", "mkDefault", "mkForce"])
    if dice.random() < 0.4:
        paths[0], values[0] = paths[1], values[1]
    elif "?" in ours and dice.random() < 0.3:
        paths[0][0] = paths[1][0]
    return "«{}|{}»".format(
        *(nested(path, value, depth, wrapper) for path, value in zip(paths, values, strict=True))
    )


def scattered(seed, *, ranked):
    dice = random.Random(seed)
    pieces = {file: [] for file in IMPORTS}
    for priority in dice.sample(range(60, 990), 40):
        pieces[dice.choice(list(IMPORTS))].append(definition(dice, priority, ranked=ranked))
    pieces["a.nix"].append('{ number = 5; contacts = [ "a@example.org" ]; }')
    pieces["_3.nix"].append('{ jobs = genAttrs [ "main" "x" ] (_: { command = mkOverride 1400 "none"; }); }')
    return {
        file: f"{{ imports = [ {IMPORTS[file]} ]; config = mkMerge [ {' '.join(pieces[file])} ]; }}"
        for file in IMPORTS
    }
