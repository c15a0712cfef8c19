"""Models of where a confined service can write, and of where curl sends a request."""

import re
import shlex

from kit.systemd import command_words

MADE = {"StateDirectory": "/var/lib/", "CacheDirectory": "/var/cache/", "RuntimeDirectory": "/run/"}


def under(path, folders):
    return any((path + "/").startswith(folder.rstrip("/") + "/") for folder in folders)


def writable(facts, unit, instance, path):
    """Under ProtectSystem=strict: in a folder that systemd makes for it, or in one that is open and its own."""

    def listed(key):
        words = [word for line in unit.all("Service", key) for word in command_words(line)]
        return [word.replace("<%i>", instance).replace("<%S>", "/var/lib").lstrip("-+") for word in words]

    user = unit.last("Service", "User")
    made = [top + name for key, top in MADE.items() for word in listed(key) for name in word.split(":")[:2]]
    owned = [facts["users"][user]["home"]] if facts["users"][user]["createHome"] else []
    rules = [command_words(line) for rule in facts["tmpfiles"] for line in rule.splitlines()]
    owned += [rule[1] for rule in rules if rule[3:4] == [user]]
    opened = listed("ReadWritePaths")
    for bind in listed("BindPaths"):
        source, target = [*bind.split(":"), bind][:2]
        if under(path, [target]):
            path, opened = source + path.removeprefix(target), [source]
    return under(path, made) or (under(path, owned) and under(path, opened))


def maven_repository(home, variables):
    """Java has the home from the account's entry, whatever $HOME says."""
    names = ("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "MAVEN_OPTS", "_JAVA_OPTIONS", "MAVEN_ARGS")
    options = dict(
        word.partition("=")[::2] for name in names for word in shlex.split(variables.get(name, ""))
    )
    return options.get("-Dmaven.repo.local", options.get("-Duser.home", home) + "/.m2/repository")


def curl_proxy(argv, variables):
    """The proxy of a request over plain HTTP, if it has one."""

    def setting(options, names):
        given = [argv[at + 1] for at, word in enumerate(argv[:-1]) if word in options]
        return given[-1] if given else next(filter(None, map(variables.get, names)), "")

    proxy = setting(("-x", "--proxy"), ("http_proxy", "all_proxy", "ALL_PROXY"))
    direct = setting(("--noproxy",), ("no_proxy", "NO_PROXY"))
    urls = (re.match(r"(?:http://)?\[?([\w.:-]*?)\]?:\d+(/|$)", word) for word in reversed(argv))
    host = next((url[1] for url in urls if url), "")
    spared = any(f".{host}".endswith("." + name.strip(". ")) for name in direct.split(","))
    return "" if direct == "*" or (host and spared) else proxy
