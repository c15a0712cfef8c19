from functools import cache

from kit import criterion, equal
from kit.rig import rig


@rig.scene
@cache
def boot(candidate):
    host = rig.host("web", rig.build(candidate, "system"))
    host.start()
    return host, rig.client("visitor", "192.0.2.9/24")


@criterion("served")
def served(candidate):
    host, visitor = boot(candidate)
    host.wait_for_unit("web.service")
    host.wait_until_succeeds("ss -Hltn | grep .")
    equal(visitor.script("visit.sh", "http://192.0.2.20/"), "hello", "the page")


@criterion("nothing-else")
def nothing_else(candidate):
    boot(candidate)[1].fail("curl -sS http://192.0.2.20:8080/")
