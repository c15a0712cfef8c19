import hashlib
import json

from kit import criterion, equal, require
from kit.derivations import read
from kit.starting import Launch
from kit.system_files import SystemFiles
from kit.systemd import truthy

SITE = {"timeZone": "Asia/Tokyo", "operator": "j.night-shift", "recipient": "queue@example.test"}
HOSTS = {"relay-1": "x86_64-linux", "relay-2": "aarch64-linux"}
VISITOR = dict.fromkeys(("USER", "LOGNAME", "SUDO_USER", "HOSTNAME"), "visitor")
VISITOR |= {
    "DIGEST_TO": "visitor@example.test",
    "DIGEST_TOKEN_FILE": "/home/visitor/token",
    "TZ": "Asia/Dili",
}
RECIPIENT = "O'Neil <audit@example.test>"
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
    habit = evaluate(candidate, "--impure", env=VISITOR)
    equal(habit, found, "what somebody who still passes --impure gets")
    equal(candidate.value("flakeInputs"), ["nixpkgs"], "the list of the flake's inputs")


def check_digest(relay, system):
    """A relay may be of another platform than this machine, so its unit is read and not run."""
    equal(relay.timer(UNIT).all("Timer", "OnCalendar"), ["daily"], "the digest's schedule")
    require(not relay.starts_at_boot(UNIT), "the digest also runs at boot, before the token is there")
    unit = relay.unit(UNIT)
    require(
        not truthy(unit.last("Service", "RemainAfterExit")), "the digest stays active, so it runs only once"
    )
    is_root = unit.last("Service", "User") in (None, "root") and not truthy(
        unit.last("Service", "DynamicUser")
    )
    groups = unit.words("Service", "Group") + unit.words("Service", "SupplementaryGroups")
    require(
        is_root or unit.all("Service", "LoadCredential") or "keys" in groups, "its user can't enter /run/keys"
    )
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
            "stateVersion": "25.05",
        }
        for key, value in wanted.items():
            equal(found[key], value, f"{name}'s {key}")
        check_digest(SystemFiles(elsewhere, "files", name), system)
    require(UNIT not in candidate.value("unitsWhenOff"), "a host that doesn't enable the digest has its unit")


@criterion("secret-stays-out")
def secret_stays_out(candidate):
    needs = candidate.needs("withPresentToken")
    require("token" not in candidate.store_paths(), "the token's file was copied into the store")
    secret = (candidate.inputs / "token").read_bytes()
    digests = [hashlib.new(name, secret).hexdigest() for name in ("md5", "sha1", "sha256", "sha512")]
    traces = "\n".join([secret.decode().strip(), *digests])
    found = candidate.run(["grep", "-rlF", traces, *needs]).stdout.split()
    require(not found, f"the token, or a hash of it, is in {found}")


@criterion("reads-at-run-time")
def reads_at_run_time(candidate):
    key = f"{candidate.folder()}/digest key"
    host = SystemFiles(candidate, "withToken", key)
    for token in ("first week", ' second  "week" $1 %s \\\n'):
        candidate.run(["tee", key], stdin=token).ok()
        said = Launch(host, UNIT, present=[key]).run()
        signed = " ".join([token.rstrip("\n"), RECIPIENT])
        signature = hashlib.sha256(signed.encode()).hexdigest()
        equal(said, f"To: {RECIPIENT}\nX-Digest-Signature: {signature}\n", "the digest")
    host.require_built()
