"""The kit's helpers for whole systems."""

import pytest

from nixbench.kit import Unmet, kept, unchanged
from nixbench.kit.outlines import intact
from nixbench.kit.systemd import Unit, expanded_words

PROBES = """{ lib, kit }:
let
  host = module: import <nixpkgs/nixos/lib/eval-config.nix> {
    system = null;
    modules = [ module { nixpkgs.hostPlatform = lib.mkDefault "x86_64-linux"; boot.isContainer = true; } ];
  };
  marked = _: previous: { hello = previous.hello.overrideAttrs { MARK = 1; }; };
  hosts = lib.mapAttrs (_: host) {
    plain = { };
    arm.nixpkgs.hostPlatform = "aarch64-linux";
    overlay.nixpkgs.overlays = [ marked ];
    configured.nixpkgs.config.doCheckByDefault = true;
    cross.nixpkgs = { hostPlatform = "aarch64-linux"; buildPlatform = "x86_64-linux"; };
    given.nixpkgs.pkgs = import <nixpkgs> { system = "x86_64-linux"; overlays = [ marked ]; };
    loop = { pkgs, ... }: { nixpkgs.overlays = lib.optional pkgs.stdenv.isDarwin marked; };
    silenced.assertions = lib.mkForce [ ];
  };
  hello = system: system.pkgs.hello.drvPath;
in {
  same = name: hello (kit.shared hosts.${name}) == hello hosts.${name};
  shares = name: builtins.any (lib.hasInfix "shared") (kit.shared (kit.shared hosts.${name})).options._module.args.files;
  extended = name: hello (
    kit.shared ((kit.shared hosts.${name}).extendModules { modules = [ { nixpkgs.overlays = [ marked ]; } ]; })
  );
  hello = name: hello hosts.${name};
  complete = name: kit.complete hosts.${name};
  unhashed = _: kit.unhashed { a = [ "${hosts.plain.pkgs.hello}/bin" 1 ]; };
}"""
JUDGE = """from kit import *
@criterion("all")
def _(c):
    for name in ("plain", "arm", "overlay", "configured", "cross", "given"):
        equal([c.value("same", name), c.value("shares", name)], [True, name in ("plain", "arm")], name)
    equal(c.value("extended", "plain"), c.value("hello", "overlay"), "the extended host")
    require("infinite recursion" in c.error("shares", "loop"), "sharing hides a recursion")
    require("overrides its assertions" in c.error("complete", "silenced"), "silence passes")
    require(c.value("unhashed", "")["a"][0].startswith("/nix/store/hello-"), "a hash is left")
"""


def test_a_host_shares_a_package_set_only_where_that_changes_nothing(bench, real_trees):
    check = 'exec python3 -IS "$NIXBENCH_KIT/main.py" "$1"\n'
    files = {"tests/judge.py": JUDGE, "tests/observe.nix": PROBES}
    more = '[[criteria]]\nid = "all"\npoints = 100\n'
    bench.task(check=check, more=more, files=files, suite="nixpkgs", timeout_seconds=200)
    done = bench.cli("run-all", "--json", "--solution", "reference")
    assert done.result["outcome"] == "pass", done.file("check.log").read_text()


def test_kept_allows_additions_and_unchanged_does_not():
    before = {"ports": [22, 80], "users": {"web": ["web"]}}
    grown = {"ports": [80, 22, 443], "users": {"web": ["web"], "db": []}}
    kept(grown, before, "host")
    with pytest.raises(Unmet, match=r"host.ports was \[22, 80\].*host.users.db is new"):
        unchanged(grown, before, "host")
    with pytest.raises(Unmet, match=r"host.ports lost \[443\]; host.users.db is gone"):
        kept(before, grown, "host")


OUTLINE = {"units": ["cron.service", "sshd.service"], "users": {"old": [], "web": ["web"]}, "tcpPorts": [22]}


@pytest.mark.parametrize(
    ("change", "allowed", "complaint"),
    [
        ({"units": ["sshd.service"]}, {"replaced": "^cron"}, "shop's units lost .*cron.service"),
        ({"users": {"web": ["web"]}}, {"replaced": "^old$"}, "shop's users.old is gone"),
        ({"users": {"old": [], "web": []}}, {"free": ["users"]}, "shop's users.web lost"),
        ({"tcpPorts": [22, 80]}, {"free": ["tcpPorts"]}, "shop's tcpPorts was"),
    ],
)
def test_an_outline_may_grow_and_changes_otherwise_only_where_the_judge_allows(change, allowed, complaint):
    intact(OUTLINE | {"units": [*OUTLINE["units"], "new.timer"]}, OUTLINE, "shop")
    intact(OUTLINE | change, OUTLINE, "shop", **allowed)
    with pytest.raises(Unmet, match=complaint):
        intact(OUTLINE | change, OUTLINE, "shop", replaced="^sshd")


def test_a_drop_in_resets_a_command_but_not_a_dependency():
    unit = Unit(
        "[Unit]\nAfter=a.service b.service\n[Service]\nExecStart=/old\nUser=one\n",
        '[Unit]\nAfter=\n[Service]\nExecStart=\n# ExecStart=/no\nExecStart=/new \\\n  --flag\nEnvironment="A=b c" D=e\n',
    )
    assert unit.words("Unit", "After") == ["a.service", "b.service"]
    assert [expanded_words(line, {}, None) for line in unit.all("Service", "ExecStart")] == [
        ["/new", "--flag"]
    ]
    assert (unit.last("Service", "User"), unit.last("Service", "Group")) == ("one", None)
    assert unit.environment() == {"A": "b c", "D": "e"}


def test_a_bare_variable_splits_into_words_and_one_in_braces_does_not():
    line = "/run %i $A ${A} x$A $$A $UNSET"
    assert expanded_words(line, {"i": "one"}, {"A": "b 'c d'"}) == [
        "/run",
        "one",
        "b",
        "c d",
        "b 'c d'",
        "x$A",
        "$A",
    ]
    assert expanded_words(line, {"i": "one"}, None) == ["/run", "one", "$A", "${A}", "x$A", "$$A", "$UNSET"]
