import shlex

from kit import criterion, equal, require


def check(candidate, setup, **wanted):
    found = candidate.value("service", setup)
    for field, value in {"started": True, **wanted}.items():
        equal(found[field], value, f"with {setup}, the service's {field}")


@criterion("overlay-uses-their-set")
def overlay_uses_their_set(candidate):
    for system, order in (("aarch64-linux", ["socat", "ours"]), ("x86_64-linux", ["ours", "socat"])):
        found = candidate.value("overlaid", system, order)
        equal(found, {"system": system, "theirSocat": True}, f"beacon under the overlays {order}")


@criterion("module-stands-alone")
def module_stands_alone(candidate):
    check(candidate, {"on": "aarch64-linux"}, system="aarch64-linux", theirSocat=True, restart=None)
    check(candidate, {"imports": ["watchdog"], "watchdog": True}, theirSocat=True, restart="on-failure")


@criterion("package-choice")
def package_choice(candidate):
    check(candidate, {"using": ["ours", "patched"]}, name="beacon-patched")
    check(candidate, {"using": ["ours"], "chosen": True}, name="chosen")


@criterion("imports-count-once")
def imports_count_once(candidate):
    imports = ["default", "watchdog", "beacon", "default", "watchdog"]
    check(candidate, {"imports": imports, "watchdog": True}, restart="on-failure")


@criterion("leaves-host-alone")
def leaves_host_alone(candidate):
    setup = {"imports": ["watchdog"], "ownArguments": True}
    check(candidate, setup, inTheirSet=False, arguments={"self": {"name": "theirs"}})
    off = {"imports": ["watchdog"], "watchdog": True, "enable": False}
    require(not candidate.value("hasUnit", off), "a disabled beacon has a unit")


@criterion("own-outputs-kept")
def own_outputs_kept(candidate):
    own = candidate.value("own")
    equal(own["systems"], ["x86_64-linux", "aarch64-linux"], "the packages' systems")
    equal(own["restart"], "on-failure", "the demo's restart policy")
    equal(shlex.split(own["collector"]), ["collector.example.org:7400"], "the demo's collector")


@criterion("service-runs")
def service_runs(candidate):
    command = shlex.split(str(candidate.build("command")))
    equal(candidate.run(command).ok(), "alive via - UDP:sink.test:9\n", "what the consumer's socat got")
