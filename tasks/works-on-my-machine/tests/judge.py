import hashlib
import json
import re
import shlex

from kit import criterion, equal, require

SITE = {"timeZone": "Asia/Tokyo", "operator": "night-shift", "recipient": "queue@example.test"}
HOSTS = {"relay-1": "x86_64-linux", "relay-2": "aarch64-linux"}


def values(text, key):
    return re.findall(rf"^{key}=(.*)$", text, re.MULTILINE)


def evaluate(candidate, *flags, env=None):
    view = candidate.read(candidate.inputs / "view.nix")
    argv = ["nix", "eval", "--json", "--no-write-lock-file", *flags, "path:.#nixosConfigurations"]
    # A lock file may name a nixpkgs that only the machine that wrote it has.
    unlocked = candidate.variant({"flake.lock": None})
    return json.loads(unlocked.nix([*argv, "--apply", f"builtins.mapAttrs (_:\n{view})"], env=env).ok())


@criterion("evaluates-purely")
def evaluates_purely(candidate):
    found = evaluate(candidate)
    equal({name: host["system"] for name, host in found.items()}, HOSTS, "the hosts' platforms")
    habit = evaluate(candidate, "--impure", env={"USER": "visitor", "DIGEST_TO": "visitor@example.test"})
    equal(habit, found, "what somebody who still passes --impure gets")


@criterion("same-everywhere")
def same_everywhere(candidate):
    elsewhere = candidate.variant({"site.json": json.dumps(SITE)})
    for name, system in HOSTS.items():
        found = elsewhere.value("host", name)
        wanted = {
            "system": system,
            "timeZone": SITE["timeZone"],
            "recipient": SITE["recipient"],
            "operators": [[SITE["operator"], True]],
            "hostName": name,
            "enable": True,
            "schedule": ["daily"],
            "tokenFile": "/run/keys/digest-token",
        }
        for key, value in wanted.items():
            equal(found[key], value, f"{name}'s {key}")


@criterion("secret-stays-out")
def secret_stays_out(candidate):
    candidate.value("withPath")
    require("token" not in candidate.store_paths(), "the token's file was copied into the store")


@criterion("reads-at-run-time")
def reads_at_run_time(candidate):
    keys = candidate.folder()
    text = candidate.read(candidate.build("file", f"{keys}/key"))
    for token in ("first week", "second week"):
        candidate.run(["tee", keys / "key"], stdin=token).ok()
        credentials = candidate.folder()
        for line in values(text, "LoadCredential"):
            name, _, source = line.partition(":")
            candidate.run(["cp", source, credentials / name]).ok()
        unit = re.sub(r"%d|\$\{CREDENTIALS_DIRECTORY\}", str(credentials), text)
        env = dict(word.split("=", 1) for line in values(unit, "Environment") for word in shlex.split(line))
        said = candidate.run(
            shlex.split(values(unit, "ExecStart")[0]), env=env | {"CREDENTIALS_DIRECTORY": credentials}
        ).ok()
        signature = hashlib.sha256(f"{token} audit@example.test".encode()).hexdigest()
        equal(said, f"To: audit@example.test\nX-Digest-Signature: {signature}\n", "the digest")
