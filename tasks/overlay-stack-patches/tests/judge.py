import re

from kit import criterion, equal, require, same_items
from kit.derivations import single

VENDOR = ["Drop a reading's leading zeros"]
OURS = ["Refuse oversized frames", "Mark readings as the site's"]
METERING = r"/\w{32}-(libframe.*|frame-dump|reader|exporter|alerts|probe|clock|manual)\.drv$"
USES = {
    "frame-dump": ["libframe"],
    "meters.reader": ["libframe"],
    "meters.exporter": ["libframe", "meters.reader"],
    "meters.alerts": ["libframe", "meters.reader"],
}


def check_dependants(candidate, which, uses, tries=5):
    """Of the libraries and tools that building each tool takes, there is only the package set's own."""
    for tool, names in uses.items():
        wanted = [single(candidate, "package", which, name).path for name in (tool, *names)]
        own = candidate.needs("package", which, tool) - candidate.needs("anyScript")
        needs = [path for path in own if re.search(METERING, path)]
        same_items(needs, wanted, f"what {tool} is built from")
    reader = single(candidate, "package", which, "meters.reader")
    require(f"(tries: {tries})" in reader.attrs["text"], f"the reader doesn't make {tries} tries")


def check_patches(candidate, which, wanted):
    equal(candidate.value("patches", which), wanted, "the list of patches")
    applied = single(candidate, "package", which, "libframe").words("patches")
    equal(applied, candidate.value("patchFiles", which), "the patches that libframe's build gets")


def check_bridge(candidate, which, vendor="vendor"):
    certified = candidate.value("path", vendor, "meters.bridge")
    equal(candidate.value("path", which, "meters.bridge"), certified, "the bridge")


@criterion("patches-add-up")
def patches_add_up(candidate):
    check_patches(candidate, "plain", VENDOR + OURS)


@criterion("dependants-follow")
def dependants_follow(candidate):
    check_dependants(candidate, "plain", USES)


@criterion("bridge-is-certified")
def bridge_is_certified(candidate):
    shipped = candidate.starter.value("path", "vendor", "meters.bridge")
    equal(candidate.value("path", "vendor", "meters.bridge"), shipped, "the bridge of the overlay in vendor/")
    check_bridge(candidate, "plain")
    check_bridge(candidate, "foreign", "foreignVendor")


@criterion("hosts-can-extend")
def hosts_can_extend(candidate):
    check_patches(candidate, "host", [*VENDOR, *OURS, "A host's own change"])
    probe = {"meters.probe": ["libframe", "meters.alerts", "meters.reader"]}
    check_dependants(candidate, "host", USES | probe)
    for which in ("host", "retuned", "replaced"):
        check_bridge(candidate, which)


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
    check_patches(released, "plain", [*VENDOR, "The next release's fix", *OURS])
    for key in ("version", "postPatch"):
        shipped, ours = (released.value("attribute", which, "libframe", key) for which in ("vendor", "plain"))
        require(shipped in (ours or ""), f"libframe's {key} is {ours!r}, without the release's {shipped!r}")
    text = released.value("attribute", "plain", "meters.reader", "text")
    require("(tries: 5)" in text, "the next release's reader doesn't make 5 tries")
    # The reader now calls the clock, which this host changes.
    uses = {tool: names + ["meters.clock"] * tool.startswith("meters.") for tool, names in USES.items()}
    uses["meters.manual"] = [*uses["meters.exporter"], "meters.exporter"]
    check_dependants(released, "retuned", uses, tries=9)
    for which in ("plain", "retuned", "replaced"):
        check_bridge(released, which)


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
