import shlex
from functools import cache, cached_property
from pathlib import PurePosixPath

from kit import criterion, equal, require, same_items
from kit.starting import Launch, require_writable
from kit.system_files import SystemFiles

PROGRAM = "/nix/var/nix/profiles/wiki/bin/wiki"
# Booting NixOS mounts an empty file system on each of these, over what the host has put there.
COVERED_AT_BOOT = ("/run/keys/", "/run/wrappers/")
WANTED = {
    "office": {
        "title": "Harbour handbook",
        "url": "https://wiki.example.org",
        "zone": "Europe/Lisbon",
        "port": 8090,
        "subnet": "10.233.1",
        "pages": "/srv/handbook",
        "key": "/run/keys/wiki",
        "open": {"*": ["443/tcp"]},
    },
    "defaults": {
        "title": "Untitled",
        "url": "https://localhost",
        "zone": "UTC",
        "port": 3000,
        "subnet": "10.233.1",
        "pages": "/var/lib/wiki",
        "key": "/run/keys/wiki",
        "open": {},
    },
    "elsewhere": {
        "title": 'Zoë\'s "ridge" notes & $HOME, 100% ours',
        "url": "https://notes.test",
        "zone": "Asia/Tokyo",
        "port": 4711,
        "subnet": "10.77.9",
        "pages": "/tank/notes",
        "key": "/run/secrets/notes",
        "open": {"*": ["22/tcp"]},
    },
}


class Office:
    """A host and its container, from the files that they write."""

    def __init__(self, candidate, name):
        self.outer, self.inner = (SystemFiles(candidate, side, name) for side in ("outer", "inner"))
        self.key = WANTED[name]["key"]
        words = shlex.split(self.outer.text("/etc/nixos-containers/wiki.conf"))
        self.settings = dict(word.split("=", 1) for word in words)
        self.flags = self.settings.get("EXTRA_NSPAWN_FLAGS", "").replace("--bind ", "--bind=").split()
        self.mounts = {}
        """By the container's path: the host's, and whether it is read-only."""
        for flag, _, value in (word.partition("=") for word in self.flags):
            if flag in ("--bind", "--bind-ro"):
                source, target, *_ = [*value.split(":"), value]
                self.mounts[target] = (source, flag == "--bind-ro")

    @cached_property
    def environment(self):
        present = [target + "/" * (source != self.key) for target, (source, _) in self.mounts.items()]
        return Launch(self.inner, "wiki.service", online=True, present=present).given_to(PROGRAM)[1]

    def on_host(self, variable):
        """The host's path behind a variable's, and whether it is read-only."""
        path = PurePosixPath(self.environment.get(variable, "(unset)"))
        targets = [target for target in self.mounts if path.is_relative_to(target)]
        require(targets, f"{variable} is {path}, which is not mounted from the host")
        source, read_only = self.mounts[target := max(targets, key=len)]
        require(not target.startswith(COVERED_AT_BOOT), f"the container's boot hides the mount at {target}")
        return [str(source / path.relative_to(target)), read_only]


@cache
def offices(candidate):
    return [(name, Office(candidate, name), wanted) for name, wanted in WANTED.items()]


@criterion("settings-follow-host")
def settings_follow_host(candidate):
    for name, office, wanted in offices(candidate):
        equal(office.environment.get("WIKI_TITLE"), wanted["title"], "the title")
        equal(office.environment.get("WIKI_URL"), wanted["url"], "the URL")
        equal(candidate.value("zone", name), wanted["zone"], "the container's time zone")


@criterion("pages-persist")
def pages_persist(candidate):
    for _, office, wanted in offices(candidate):
        equal(office.on_host("WIKI_PAGES"), [wanted["pages"], False], "the pages' [host path, read-only]")
        shifted = office.settings.get("PRIVATE_USERS") == "pick" and "idmap" not in " ".join(office.flags)
        require(not shifted, "the container's root is nobody on the host, and can't save pages")
        require_writable(office.inner.unit("wiki.service"), "the wiki", office.environment["WIKI_PAGES"])


@criterion("reachable")
def reachable(candidate):
    for _, office, wanted in offices(candidate):
        port = wanted["port"]
        upstream = f"{wanted['subnet']}.2:{port}"
        require(office.outer.starts_at_boot("container@wiki.service"), "the container doesn't start")
        require(office.inner.starts_at_boot("wiki.service"), "nothing starts the wiki in the container")
        equal(office.outer.text("/etc/wiki-upstream").strip(), upstream, "the proxy's upstream")
        listen = office.environment.get("WIKI_LISTEN")
        require(listen in (upstream, f"0.0.0.0:{port}", f"[::]:{port}"), f"the wiki listens on {listen}")
        opened = office.inner.open_ports()
        admitted = f"{port}/tcp" in opened.get("*", []) + opened.get("eth0", [])
        require(admitted, f"the container's firewall shuts {port}")
    office.inner.require_built()
    office.outer.require_built()


@criterion("stays-private")
def stays_private(candidate):
    for name, office, wanted in offices(candidate):
        keys = ("PRIVATE_NETWORK", "HOST_ADDRESS", "LOCAL_ADDRESS")
        found = [office.settings.get(key, "").partition("/")[0] for key in keys]
        equal(found, ["1", f"{wanted['subnet']}.1", f"{wanted['subnet']}.2"], f"the container's {keys}")
        ways = [
            key for key in ("HOST_PORT", "HOST_BRIDGE", "INTERFACES", "MACVLANS") if office.settings.get(key)
        ]
        ways += [
            flag for flag in office.flags if flag.startswith(("--network-", "--port", "-p", "--overlay"))
        ]
        ways += candidate.value("extraLinks", name)
        require(not ways, f"the container also has {ways}")
        office.inner.require_plain_firewall()
        office.outer.require_plain_firewall()
        equal(office.outer.open_ports(), wanted["open"], "what the host opens")
        opened = {port for ports in office.inner.open_ports().values() for port in ports}
        require(opened <= {f"{wanted['port']}/tcp"}, f"the container opens {sorted(opened)}")
        equal(office.on_host("WIKI_KEY"), [wanted["key"], True], "the key's [host path, read-only]")
        shared = [source for source, _ in office.mounts.values()]
        same_items(shared, [wanted["pages"], wanted["key"]], "what the container sees of the host")
