import shlex

from kit import criterion, equal, require

PROXY = "http://proxy.test:3128"


def check(seen, argv, variables, label, state, proxy):
    require(not seen["failed"], f"assertions fail: {seen['failed']}")
    require(seen["installed"], "the package isn't installed")
    url = f"https://alive.test/{label[:3].lower()}?a=1&b=2"
    equal(argv, [seen["program"], "--url", url, "--label", label, "--state", state], "the command")
    equal(variables.get("HTTPS_PROXY"), proxy, "HTTPS_PROXY")


def settings(seen):
    """A unit's values by (section, key), from NixOS's text or Home Manager's sections."""
    found, section = {}, None
    for line in (seen.get("unit") or "").splitlines():
        if line.startswith("["):
            section = line.strip("[]")
        elif "=" in line:
            key, _, value = line.partition("=")
            found.setdefault((section, key), []).append(value)
    for section, keys in (seen.get("sections") or {}).items():
        for key, value in keys.items():
            if value not in (None, []):
                found[section, key] = value if isinstance(value, list) else [value]
    require(found, "there is no unit")
    return found


def check_unit(seen, target, *wanted):
    unit = settings(seen)

    def words(section, key):
        return [word for line in unit.get((section, key), []) for word in shlex.split(line)]

    equal(len(unit.get(("Service", "ExecStart"), [])), 1, "the number of ExecStart lines")
    variables = dict(word.partition("=")[::2] for word in words("Service", "Environment"))
    check(seen, words("Service", "ExecStart"), variables, *wanted)
    require(target in words("Install", "WantedBy"), f"{target} doesn't want the unit")
    equal(words("Service", "Restart"), ["always"], "Restart")
    return unit


def check_user_unit(seen, *wanted):
    unit = check_unit(seen, "default.target", *wanted)
    require(unit.get(("Service", "DynamicUser"), [False]) == [False], "a user unit can't have DynamicUser")


def check_job(seen, *wanted):
    job = seen["job"]
    require(job, "there is no enabled launchd job of the right kind")
    argv = job["ProgramArguments"]
    # nix-darwin's `command` waits for the store, then becomes the program.
    if argv[:2] == ["/bin/sh", "-c"] and "exec " in argv[2]:
        words = shlex.shlex(argv[2].partition("exec ")[2], posix=True, punctuation_chars=True)
        words.whitespace_split = True
        argv = list(words)
    check(seen, argv, job.get("EnvironmentVariables") or {}, *wanted)
    equal(job.get("KeepAlive"), True, "KeepAlive")


@criterion("nixos-service")
def nixos_service(candidate):
    unit = check_unit(
        candidate.value("nixos", "system"), "multi-user.target", "Rack 7", "/var/lib/beacon", PROXY
    )
    require(unit.get(("Service", "DynamicUser")) in (["true"], ["yes"]), "the unit has no DynamicUser")
    equal(unit.get(("Service", "StateDirectory")), ["beacon"], "StateDirectory")


@criterion("darwin-daemon")
def darwin_daemon(candidate):
    seen = candidate.value("darwin", True)
    check_job(seen, "Mac mini", "/var/db/beacon", None)
    require(not seen["strays"], "there is a launch agent too")


@criterion("home-on-linux")
def home_on_linux(candidate):
    check_user_unit(candidate.value("linuxHome"), "Back office", "/home/clerk/app state/beacon", PROXY)


@criterion("home-on-macos")
def home_on_macos(candidate):
    check_job(candidate.value("macHome"), "Studio 2", "/Users/clerk/app state/beacon", PROXY)


@criterion("home-inside-nixos")
def home_inside_nixos(candidate):
    check_user_unit(candidate.value("nested", "home"), "Night desk", "/home/clerk/.local/state/beacon", None)


@criterion("off-is-off")
def off_is_off(candidate):
    for probe in (("nixos", "home"), ("nested", "system"), ("darwin", False)):
        seen = candidate.value(*probe)
        left = [key for key in ("installed", "unit", "sections", "job", "strays") if seen.get(key)]
        require(not left, f"with the beacon off, {probe[0]} still has {left}")
