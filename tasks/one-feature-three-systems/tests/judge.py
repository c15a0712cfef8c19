import plistlib
import shlex

from kit import criterion, equal, require
from kit.starting import Launch, require_valid
from kit.system_files import SystemFiles, file_text
from kit.systemd import Unit, expanded_words, truthy

PROXY = "http://proxy.test:3128"


def check(seen, argv, variables, label, state, proxy):
    require(not seen["failed"], f"assertions fail: {seen['failed']}")
    require(seen["installed"], "the package isn't installed")
    url = f"https://alive.test/{label[:3].lower()}?a=1&b=2"
    equal(argv, [seen["program"], "--url", url, "--label", label, "--state", state], "the command")
    equal(variables.get("HTTPS_PROXY"), proxy, "HTTPS_PROXY")


def check_unit(seen, unit, variables, specifiers, *wanted):
    require_valid(unit, "beacon.service", online=True)
    check(seen, expanded_words(unit.last("Service", "ExecStart"), specifiers, variables), variables, *wanted)
    equal(unit.last("Service", "Restart"), "always", "Restart")


def check_user_unit(candidate, home, *wanted):
    seen = candidate.value("home", home)
    require("beacon.service" in seen["units"], "the home has no unit")
    require("default.target.wants/beacon.service" in seen["units"], "default.target doesn't want the unit")
    unit = Unit(file_text(candidate, "userUnit", home))
    check_unit(seen, unit, unit.environment(), {"h": "/home/clerk"}, *wanted)
    for key in ("DynamicUser", "User"):
        require(unit.last("Service", key) in (None, "false", "no"), f"a user unit can't have {key}")


def check_job(seen, job, *wanted):
    require(job and not job.get("Disabled"), "there is no enabled launchd job of the right kind")
    argv = job.get("ProgramArguments") or [None]
    argv = [job.get("Program") or argv[0], *argv[1:]]
    # nix-darwin's `command` waits for the store, then becomes the program.
    if argv[:2] == ["/bin/sh", "-c"] and "exec " in argv[2]:
        words = shlex.shlex(argv[2].partition("exec ")[2], posix=True, punctuation_chars=True)
        words.whitespace_split = True
        argv = list(words)
    check(seen, argv, job.get("EnvironmentVariables") or {}, *wanted)
    equal(job.get("KeepAlive"), True, "KeepAlive")


@criterion("nixos-service")
def nixos_service(candidate):
    system = SystemFiles(candidate, "files", "system")
    launch = Launch(system, "beacon.service", online=True)
    seen, unit = candidate.value("nixos", "system"), launch.unit
    check_unit(seen, unit, launch.environment(), {"S": "/var/lib"}, "Rack 7", "/var/lib/beacon", PROXY)
    require(system.starts_at_boot("beacon.service"), "nothing starts the unit")
    require(truthy(unit.last("Service", "DynamicUser")), "the unit has no DynamicUser")
    equal(unit.words("Service", "StateDirectory"), ["beacon"], "StateDirectory")


@criterion("darwin-daemon")
def darwin_daemon(candidate):
    seen = candidate.value("darwin", True)
    equal(len(seen["daemons"]), 1, "the number of beacon's launch daemons")
    job = plistlib.loads(file_text(candidate, "daemon", seen["daemons"][0]).encode())
    check_job(seen, job, "Mac mini", "/var/db/beacon", None)
    require(not seen["strays"], "there is a launch agent too")


@criterion("home-on-linux")
def home_on_linux(candidate):
    check_user_unit(candidate, "linux", "Back office", "/home/clerk/app state/beacon", PROXY)


@criterion("home-on-macos")
def home_on_macos(candidate):
    seen = candidate.value("home", "mac")
    check_job(seen, seen["job"], "Studio 2", "/Users/clerk/app state/beacon", PROXY)


@criterion("home-inside-nixos")
def home_inside_nixos(candidate):
    check_user_unit(candidate, "nested", "Night desk", "/home/clerk/.local/state/beacon", None)


@criterion("off-is-off")
def off_is_off(candidate):
    require("beacon.service" not in SystemFiles(candidate, "files", "home").units, "NixOS still has the unit")
    for probe in (("nixos", "home"), ("home", "nestedOff"), ("home", "macOff"), ("darwin", False)):
        seen = candidate.value(*probe)
        left = [key for key in ("named", "units", "job", "daemons", "strays") if seen.get(key)]
        require(not left, f"with the beacon off, {probe} still has {left}")
