import plistlib
import shlex

from kit import criterion, equal, require
from kit.starting import Launch, require_valid
from kit.system_files import SystemFiles, file_text
from kit.systemd import Unit, expanded_words, truthy

PROXY = "http://me:a=b@proxy.test:3128"
# A service with one of these settings doesn't start unless the folder that it names is there.
NEED_A_FOLDER = ("WorkingDirectory", "ReadWritePaths", "BindPaths", "StandardOutput", "StandardError")
SYSTEM_ONLY = {"network.target", "network-online.target", "multi-user.target"}


def check(seen, argv, variables, label, state, proxy):
    require(not seen["failed"], f"assertions fail: {seen['failed']}")
    require(seen["installed"], "the package isn't installed")
    url = f"https://alive.test/{label[:3].lower()}?a=1&b=2"
    equal(argv, [seen["program"], "--url", url, "--label", label, "--state", state], "the command")
    equal(variables.get("HTTPS_PROXY"), proxy, "HTTPS_PROXY")


def check_prepared(candidate, name, state, paths):
    """Outside NixOS it is beacon that makes its state folder, unless the module does so first."""
    tail = "/".join(state.split("/")[-2:])
    if needing := [path for path in paths if tail in path and not path.startswith("-")]:
        made = tail in candidate.value("preparations", name)
        require(made, f"the service needs {needing[0]} to start, and nothing has made that folder")


def check_unit(seen, unit, variables, specifiers, *wanted, present=()):
    require_valid(unit, "beacon.service", online=True, present=present)
    check(seen, expanded_words(unit.last("Service", "ExecStart"), specifiers, variables), variables, *wanted)
    equal(unit.last("Service", "Restart"), "always", "Restart")
    stays_down = truthy(unit.last("Service", "RemainAfterExit")) or unit.all(
        "Service", "RestartPreventExitStatus"
    )
    require(not stays_down, "after some exits the service is not restarted")


def check_user_unit(candidate, home, label, state, proxy):
    seen = candidate.value("home", home)
    require("beacon.service" in seen["units"], "the home has no unit")
    require("default.target.wants/beacon.service" in seen["units"], "default.target doesn't want the unit")
    unit = Unit(file_text(candidate, "userUnit", home))
    if not unit.all("Service", "StateDirectory"):
        paths = [path for key in NEED_A_FOLDER for path in unit.all("Service", key)]
        check_prepared(candidate, home, state, paths)
        opened = unit.all("Service", "ReadWritePaths") or unit.all("Service", "BindPaths")
        require(
            opened or unit.last("Service", "ProtectHome") in (None, "false", "no"), f"{state} is shut off"
        )
    present = ["~", "%h", "/home/clerk", state]
    check_unit(seen, unit, unit.environment(), {"h": "/home/clerk"}, label, state, proxy, present=present)
    needed = {other for key in ("Requires", "Requisite", "BindsTo") for other in unit.words("Unit", key)}
    require(not needed & SYSTEM_ONLY, f"a user's systemd has no {sorted(needed & SYSTEM_ONLY)}")
    for key in ("DynamicUser", "User"):
        require(unit.last("Service", key) in (None, "false", "no"), f"a user unit can't have {key}")


def check_job(candidate, name, seen, job, label, state, proxy):
    require(job and not job.get("Disabled"), "there is no enabled launchd job of the right kind")
    argv = job.get("ProgramArguments") or [None]
    argv = [job.get("Program") or argv[0], *argv[1:]]
    # nix-darwin's `command` waits for the store, then becomes the program.
    if argv[:2] == ["/bin/sh", "-c"] and "exec " in argv[2]:
        words = shlex.shlex(argv[2].partition("exec ")[2], posix=True, punctuation_chars=True)
        words.whitespace_split = True
        argv = list(words)
    check(seen, argv, job.get("EnvironmentVariables") or {}, label, state, proxy)
    equal(job.get("KeepAlive"), True, "KeepAlive")
    require(not job.get("LaunchOnlyOnce"), "the job is launched only once")
    check_prepared(candidate, name, state, [job.get("WorkingDirectory") or ""])
    # Only root can make a folder in /var/db.
    if state.startswith("/var/") and job.get("UserName") not in (None, "root"):
        check_prepared(candidate, name, state, [state])


@criterion("nixos-service")
def nixos_service(candidate):
    for on, proxy in (("system", PROXY), ("both", None)):
        system = SystemFiles(candidate, "files", on)
        launch = Launch(system, "beacon.service", online=True)
        seen, unit = candidate.value("nixos", on), launch.unit
        check_unit(seen, unit, launch.environment(), {"S": "/var/lib"}, "Rack 7", "/var/lib/beacon", proxy)
        require(system.starts_at_boot("beacon.service"), "nothing starts the unit")
        require(truthy(unit.last("Service", "DynamicUser")), "the unit has no DynamicUser")
        equal(unit.words("Service", "StateDirectory"), ["beacon"], "StateDirectory")


@criterion("darwin-daemon")
def darwin_daemon(candidate):
    for name, label, proxy in (("build", "Mac mini", None), ("laptop", "Laptop 3", PROXY)):
        seen = candidate.value("darwin", name)
        equal(len(seen["daemons"]), 1, "the number of beacon's launch daemons")
        job = plistlib.loads(file_text(candidate, "daemon", name, seen["daemons"][0]).encode())
        check_job(candidate, name, seen, job, label, "/var/db/beacon", proxy)
        require(not seen["strays"], "there is a launch agent too")


@criterion("home-on-linux")
def home_on_linux(candidate):
    check_user_unit(candidate, "linux", "Back office", "/home/clerk/app state/beacon", PROXY)
    defaults = ["https://inventory.example.org/alive", None, "beacon"]
    equal(candidate.value("defaults"), defaults, "the example's [url, proxy, package]")


@criterion("home-on-macos")
def home_on_macos(candidate):
    seen = candidate.value("home", "mac")
    check_job(candidate, "mac", seen, seen["job"], "Studio 2", "/Users/clerk/app state/beacon", PROXY)
    seen = candidate.value("home", "insideMac")
    check_job(candidate, "insideMac", seen, seen["job"], "Sofa", "/Users/clerk/.local/state/beacon", None)


@criterion("home-inside-nixos")
def home_inside_nixos(candidate):
    for home, proxy in (("nested", None), ("nestedBoth", PROXY)):
        check_user_unit(candidate, home, "Night  desk", "/home/clerk/.local/state/beacon", proxy)


@criterion("off-is-off")
def off_is_off(candidate):
    require("beacon.service" not in SystemFiles(candidate, "files", "home").units, "NixOS still has the unit")
    for probe in (("nixos", "home"), ("home", "nestedOff"), ("home", "macOff"), ("darwin", "off")):
        seen = candidate.value(*probe)
        left = [key for key in ("named", "units", "job", "daemons", "strays") if seen.get(key)]
        require(not left, f"with the beacon off, {probe} still has {left}")
