import hashlib
import json

from kit import criterion, equal, require
from kit.derivations import read
from kit.starting import Launch
from kit.system_files import SystemFiles

SITE = {"timeZone": "Asia/Tokyo", "operator": "night-shift", "recipient": "queue@example.test"}
HOSTS = {"relay-1": "x86_64-linux", "relay-2": "aarch64-linux"}
UNIT, TOKEN_FILE = "digest.service", "/run/keys/digest-token"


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


def check_digest(relay, system):
    """A relay may be of another platform than this machine, so its unit is read and not run."""
    equal(relay.timer(UNIT).all("Timer", "OnCalendar"), ["daily"], "the digest's schedule")
    variables = Launch(relay, UNIT, present=[TOKEN_FILE]).environment()
    equal(variables.get("DIGEST_TO", SITE["recipient"]), SITE["recipient"], "the unit's recipient")
    for wanted in (SITE["recipient"], TOKEN_FILE):
        require(relay.uses(UNIT, wanted), f"the unit never uses {wanted}")
    recipes = read(relay.candidate, [path for path in relay.needs(UNIT) if path.endswith(".drv")])
    foreign = [recipe.name for recipe in recipes if recipe.system not in (system, "builtin")]
    require(not foreign, f"the unit of a host on {system} uses {foreign[:3]} of another platform")


@criterion("same-everywhere")
def same_everywhere(candidate):
    elsewhere = candidate.variant({"site.json": json.dumps(SITE)})
    for name, system in HOSTS.items():
        found = elsewhere.value("host", name)
        wanted = {
            "system": system,
            "timeZone": SITE["timeZone"],
            "operators": [[SITE["operator"], True]],
            "hostName": name,
        }
        for key, value in wanted.items():
            equal(found[key], value, f"{name}'s {key}")
        check_digest(SystemFiles(elsewhere, "files", name), system)


@criterion("secret-stays-out")
def secret_stays_out(candidate):
    needs = candidate.needs("withPath")
    require("token" not in candidate.store_paths(), "the token's file was copied into the store")
    secret = (candidate.inputs / "token").read_text().strip()
    found = candidate.run(["grep", "-rlF", secret, *needs]).stdout.split()
    require(not found, f"the token is in {found}")


@criterion("reads-at-run-time")
def reads_at_run_time(candidate):
    keys = candidate.folder()
    host = SystemFiles(candidate, "withToken", f"{keys}/key")
    for token in ("first week", "second week"):
        candidate.run(["tee", keys / "key"], stdin=token).ok()
        said = Launch(host, UNIT, present=[f"{keys}/key"]).run()
        signature = hashlib.sha256(f"{token} audit@example.test".encode()).hexdigest()
        equal(said, f"To: audit@example.test\nX-Digest-Signature: {signature}\n", "the digest")
    host.require_built()
