from kit import criterion, equal, require, same_items

VENDOR = ["Drop a reading's leading zeros"]
OURS = ["Refuse oversized frames", "Mark readings as the site's"]
USES = {
    "frame-dump": ["libframe"],
    "meters.reader": ["libframe"],
    "meters.exporter": ["libframe", "meters.reader"],
    "meters.alerts": ["libframe", "meters.reader"],
}


def check_dependants(candidate, which, uses):
    for tool, names in uses.items():
        wanted = [candidate.value("path", which, name) for name in names]
        same_items(candidate.value("uses", which, tool), wanted, f"what {tool} uses")
    require("(tries: 5)" in candidate.value("readerScript", which), "the reader doesn't make 5 tries")


def check_bridge(candidate, which, vendor="vendor"):
    certified = candidate.value("path", vendor, "meters.bridge")
    equal(candidate.value("path", which, "meters.bridge"), certified, "the bridge")


@criterion("patches-add-up")
def patches_add_up(candidate):
    equal(candidate.value("patches", "plain"), VENDOR + OURS, "the list of patches")


@criterion("dependants-follow")
def dependants_follow(candidate):
    check_dependants(candidate, "plain", USES)


@criterion("bridge-is-certified")
def bridge_is_certified(candidate):
    equal(candidate.value("patches", "vendor"), VENDOR, "the vendor's list of patches")
    check_bridge(candidate, "plain")
    check_bridge(candidate, "foreign", "foreignVendor")


@criterion("hosts-can-extend")
def hosts_can_extend(candidate):
    equal(candidate.value("patches", "host"), [*VENDOR, *OURS, "A host's own change"], "the host's patches")
    probe = {"meters.probe": ["libframe", "meters.alerts", "meters.reader"]}
    check_dependants(candidate, "host", USES | probe)
    check_bridge(candidate, "host")


@criterion("next-release")
def next_release(candidate):
    task = candidate.inputs.parent.parent
    released = candidate.variant(
        {
            "vendor/previous.nix": (task / "starter/vendor/overlay.nix").read_text(),
            "vendor/overlay.nix": (candidate.inputs / "next-release.nix").read_text(),
            "vendor/next.patch": "The next release's fix\n",
        }
    )
    equal(released.value("patches", "plain"), [*VENDOR, "The next release's fix", *OURS], "the patches")
    check_dependants(released, "plain", USES | {"meters.clock": ["libframe"]})
    check_bridge(released, "plain")


@criterion("tools-run")
def tools_run(candidate):
    programs = str(candidate.build("programs", ["meters.exporter", "meters.bridge"])).split("\n")
    script = 'for tool; do "$tool" m7:0042; "$tool" m7:0009876543210; done'
    wanted = [
        "exporter: m7 42 Wh@site",
        "reader (tries: 5): m7 42 Wh@site",
        "exporter: refused",
        "reader (tries: 5): refused",
        "bridge: m7 42 Wh",
        "reader (tries: 1): m7 42 Wh",
        "bridge: m7 9876543210 Wh",
        "reader (tries: 1): m7 9876543210 Wh",
    ]
    equal(candidate.run(["sh", "-c", script, "sh", *programs]).ok().splitlines(), wanted, "the output")
