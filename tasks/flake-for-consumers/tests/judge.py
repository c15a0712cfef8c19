from itertools import product

from kit import criterion, equal, require, same_items
from kit.derivations import single
from kit.starting import Launch
from kit.system_files import SystemFiles
from kit.systemd import Unit

UNIT = "beacon.service"
PLAIN, DEFAULT = 100, 1000
HEARTBEAT = "alive via - UDP:sink.test:9\n"


def check(candidate, setup, restart=None, **wanted):
    """The unit's file must run the chosen package, and that must be as wanted."""
    found = candidate.value("service", setup)
    used = found["recipe"] in found["named"] or found["recipe"] in candidate.needs("unit", setup)
    require(used, f"with {setup}, the unit doesn't use the package")
    equal(Unit(found["unit"]).last("Service", "Restart"), restart, f"with {setup}, the unit's Restart")
    for field, value in wanted.items():
        equal(found[field], value, f"with {setup}, the service's {field}")


@criterion("overlay-uses-their-set")
def overlay_uses_their_set(candidate):
    # The flake has no package of its own for the first.
    for system, order in (("riscv64-linux", ["socat", "ours"]), ("x86_64-linux", ["ours", "socat"])):
        equal(single(candidate, "overlaid", system, order, "beacon").system, system, "beacon's system")
        socat = single(candidate, "overlaid", system, order, "socat").path
        require(
            socat in candidate.needs("overlaid", system, order, "beacon"),
            f"under {order}, beacon has another socat",
        )


@criterion("module-stands-alone")
def module_stands_alone(candidate):
    check(candidate, {"on": "aarch64-linux"}, system="aarch64-linux", theirSocat=True)
    check(candidate, {"on": "riscv64-linux", "handed": True}, system="riscv64-linux", theirSocat=True)
    check(candidate, {"imports": ["watchdog"], "watchdog": True}, theirSocat=True, restart="on-failure")
    require(SystemFiles(candidate, "plain").starts_at_boot(UNIT), "nothing starts the unit")


@criterion("package-choice")
def package_choice(candidate):
    check(candidate, {"using": ["ours", "patched"]}, name="beacon-patched")
    check(candidate, {"using": ["fork"], "handed": True}, name="fork")
    for priority in (PLAIN, DEFAULT):
        setup = {"using": ["ours"], "chosen": priority}
        check(candidate, setup, name="chosen")
        text = candidate.value("service", setup)["unit"]
        require("/bin/beacon " not in text, "the unit doesn't run the chosen package's main program")


@criterion("imports-count-once")
def imports_count_once(candidate):
    for pair in product(("default", "beacon", "watchdog"), repeat=2):
        check(candidate, {"imports": pair})
    imports = ["default", "watchdog", "beacon", "default", "watchdog"]
    check(candidate, {"imports": imports, "watchdog": True}, restart="on-failure")


@criterion("leaves-host-alone")
def leaves_host_alone(candidate):
    setup = {"imports": ["watchdog"], "ownArguments": "set"}
    check(candidate, setup, inTheirSet=False, overlays=1, settings=[], arguments={"self": {"name": "theirs"}})
    check(candidate, setup | {"ownArguments": "unreadable"}, arguments={})
    off = candidate.value("footprint", {"imports": ["watchdog"], "watchdog": True, "enable": False})
    without = candidate.value("footprint", {"imports": [], "enable": False})
    same_items(off["units"], without["units"], "with beacon off, the list of units")
    same_items(off["failed"], without["failed"], "with beacon off, the list of failed assertions")


@criterion("own-outputs-kept")
def own_outputs_kept(candidate):
    for system in ("x86_64-linux", "aarch64-linux"):
        own, overlaid = (
            single(candidate, "own", system),
            single(candidate, "overlaid", system, ["ours"], "beacon"),
        )
        equal(own.path, overlaid.path, f"the flake's own package for {system}")
    demo = SystemFiles(candidate, "demo")
    equal(demo.unit(UNIT).last("Service", "Restart"), "on-failure", "the demo's restart policy")
    require(demo.uses(UNIT, "collector.example.org:7400"), "the demo's unit doesn't name its collector")
    require("beacon" in candidate.value("demoPackages"), "the demo no longer installs beacon")


@criterion("service-runs")
def service_runs(candidate):
    system, order = SystemFiles(candidate, "plain"), ["ours", "socat"]
    socat = single(candidate, "overlaid", None, order, "socat").path
    for needs in (system.needs(UNIT), candidate.needs("overlaid", None, order, "beacon")):
        require(socat in needs, "beacon doesn't use the consumer's socat")
    equal(Launch(system, UNIT, online=True).run(), HEARTBEAT, "what the consumer's socat got")
    overlaid = candidate.build("overlaid", None, order, "beacon")
    equal(
        candidate.run([overlaid / "bin/beacon", "sink.test:9"]).ok(),
        HEARTBEAT,
        "what the overlay's beacon sends",
    )
    system.require_built()
