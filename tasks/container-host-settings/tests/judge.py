from pathlib import PurePosixPath

from kit import criterion, equal, require, same_items

WANTED = {
    "office": {
        "title": "Harbour handbook",
        "url": "https://wiki.example.org",
        "zone": "Europe/Lisbon",
        "port": 8090,
        "subnet": "10.233.1",
        "pages": "/srv/handbook",
        "key": "/run/keys/wiki",
    },
    "elsewhere": {
        "title": "Ridge notes, 100% ours",
        "url": "https://notes.test",
        "zone": "Asia/Tokyo",
        "port": 4711,
        "subnet": "10.77.9",
        "pages": "/tank/notes",
        "key": "/run/secrets/notes",
    },
}


def hosts(candidate):
    return [(candidate.value(name), wanted) for name, wanted in WANTED.items()]


def on_host(box, variable):
    """The host's path behind a variable's, and whether it is read-only."""
    path = PurePosixPath(box["environment"][variable])
    mounts = [mount for mount in box["mounts"] if path.is_relative_to(mount["mountPoint"])]
    require(mounts, f"{path} is not mounted from the host")
    mount = max(mounts, key=lambda each: len(each["mountPoint"]))
    source = (mount["hostPath"] or mount["mountPoint"]) / path.relative_to(mount["mountPoint"])
    return [str(source), mount["isReadOnly"]]


@criterion("settings-follow-host")
def settings_follow_host(candidate):
    for box, wanted in hosts(candidate):
        # The README doesn't say who escapes a % for systemd, so either will do.
        equal(box["environment"]["WIKI_TITLE"].replace("%%", "%"), wanted["title"], "the title")
        equal(box["environment"]["WIKI_URL"], wanted["url"], "the URL")
        equal(box["zone"], wanted["zone"], "the container's time zone")


@criterion("pages-persist")
def pages_persist(candidate):
    for box, wanted in hosts(candidate):
        equal(on_host(box, "WIKI_PAGES"), [wanted["pages"], False], "the pages' [host path, read-only]")


@criterion("reachable")
def reachable(candidate):
    for box, wanted in hosts(candidate):
        port = wanted["port"]
        upstream = f"{wanted['subnet']}.2:{port}"
        require(box["autoStart"], "the container doesn't start")
        require(box["started"], "nothing starts the wiki in the container")
        equal(box["upstream"].strip(), upstream, "the proxy's upstream")
        listen = box["environment"]["WIKI_LISTEN"]
        require(listen in (upstream, f"0.0.0.0:{port}", f"[::]:{port}"), f"the wiki listens on {listen}")
        require(
            port in box["inner"]["inward"] or not box["inner"]["enable"],
            f"the container's firewall shuts {port}",
        )


@criterion("stays-private")
def stays_private(candidate):
    for box, wanted in hosts(candidate):
        require(box["privateNetwork"] and not box["forwardPorts"], "the network isn't private")
        equal(
            [box["hostAddress"], box["localAddress"]],
            [f"{wanted['subnet']}.{n}" for n in (1, 2)],
            "the addresses",
        )
        for side in ("inner", "outer"):
            rules = box[side]
            require(
                rules["enable"] and not rules["trusted"] + rules["more"], f"the {side} firewall is {rules}"
            )
            require("accept" not in rules["raw"].lower(), f"the {side} firewall has raw rules")
        same_items(box["outer"]["ports"], [443], "the host's list of open ports")
        require(
            set(box["inner"]["ports"]) <= {wanted["port"]}, f"the container opens {box['inner']['ports']}"
        )
        equal(on_host(box, "WIKI_KEY"), [wanted["key"], True], "the key's [host path, read-only]")
        shared = [mount["hostPath"] or mount["mountPoint"] for mount in box["mounts"]]
        same_items(shared, [wanted["pages"], wanted["key"]], "what the container sees of the host")
