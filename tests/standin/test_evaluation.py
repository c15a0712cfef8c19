import json
import shutil
from pathlib import Path

import pytest

VALUES = {
    "merged (types.listOf types.int) [ [ 1 ] (mkBefore [ 2 ]) (mkDefault [ 3 ]) ]": [2, 1],
    "(run [ declared ({ config, ... }: { config = mkIf config.on { n = 1; }; }) { on = true; } ]).n": 1,
    'pick [ "label" "twin" ] ((package { }).overrideAttrs { version = "2"; })': {
        "label": "v2",
        "twin": "demo-2",
    },
    'map hasContext [ (trim " ${stored}") (removePrefix " " " ${stored}") ]': [False, True],
    'pick [ "first" "second" ] ((pkgs.python3Packages.six.overrideAttrs { first = "a"; })'
    '.overridePythonAttrs { second = "b"; })': {"first": "a", "second": "b"},
    "map evaluates [ pkgs.unrar (pkgsWith { config.allowUnfree = true; }).unrar ]": [False, True],
    "map evaluates [ pkgs.systemd darwinPkgs.systemd ]": [True, False],
    "(nixos ({ lib, ... }: { options.services.nginx.mine = lib.mkOption { default = 1; }; })).services.nginx": {
        "mine": 1
    },
    "(nixos { imports = [ <home-manager/nixos> ]; users.users.a.isNormalUser = true; "
    'home-manager.users.a.home.stateVersion = "26.05"; }).home-manager.users.a.xdg.configHome': "/home/a/.config",
    '(darwin { imports = [ <home-manager/nix-darwin> ]; users.users.a.home = "/Users/a"; '
    'home-manager.users.a.home.stateVersion = "26.05"; }).home-manager.users.a.launchd.enable': True,
}
ERRORS = {
    "run [ declared ({ config, ... }: { config = optionalAttrs config.on { }; }) ]": "infinite recursion",
    "merged types.int [ 1 2 ]": "has conflicting definition values",
    'merged types.port [ "80" ]': "is not of type `16 bit unsigned integer",
    "lib.generators.toLua": "the stand-in nixpkgs lacks lib.generators.toLua",
    "lib.mapAtrs": "attribute 'mapAtrs' missing",
    "pkgs.buildGoModule": "the stand-in nixpkgs lacks pkgs.buildGoModule",
    "pkgs.rg": "attribute 'rg' missing",
    "nixos { services.nginx.enable = true; }": "the stand-in nixpkgs lacks the option services.nginx",
    "(nixos { }).services.nginx": "the stand-in nixpkgs lacks the option services.nginx",
    "nixos { launchd.daemons = { }; }": "The option `launchd' does not exist",
    "darwin { systemd.services = { }; }": "The option `systemd' does not exist",
    "home { environment.etc = { }; }": "The option `environment' does not exist",
    "home { programs.zsh.enable = true; }": "lacks the option programs.zsh",
    '(nixos { services.openssh.banner = "x"; }).system.build.toplevel': "no longer has any effect",
}


@pytest.fixture(scope="module")
def outcomes(evaluate, stand_ins):
    expressions = [*VALUES, *ERRORS]
    return dict(zip(expressions, evaluate(stand_ins, expressions), strict=True))


@pytest.mark.parametrize("expression", VALUES)
def test_an_expression_has_its_known_value(outcomes, expression):
    assert outcomes[expression] == {"value": VALUES[expression]}


@pytest.mark.parametrize("expression", ERRORS)
def test_an_error_tells_a_mistake_from_a_gap_in_the_stand_in(outcomes, expression):
    assert ERRORS[expression] in outcomes[expression]["error"]


def test_a_package_evaluates_under_restrict_eval(nix, stand_ins):
    options = ["--option", "restrict-eval", "true", "-I", f"nixpkgs={stand_ins['nixpkgs']}"]
    done = nix("nix-instantiate", *options, "--expr", "(import <nixpkgs> { }).python3Packages.requests")
    assert done.stdout.strip().endswith(".drv"), done.stderr


def test_all_three_work_as_inputs_of_a_pure_flake(nix, stand_ins, tmp_path):
    shutil.copy(Path(__file__).parent / "consumer-flake.nix", tmp_path / "flake.nix")
    inputs = [word for name, tree in stand_ins.items() for word in ("--override-input", name, f"path:{tree}")]
    done = nix("nix", "eval", "--json", "--flake-registry", "", *inputs, f"path:{tmp_path}#built")
    assert done.returncode == 0, done.stderr
    names = [path.rpartition("/")[2][33:] for path in json.loads(done.stdout)]
    assert names == [
        "nixos-system-nixos-26.11pre-git.drv",
        "home-manager-generation.drv",
        "darwin-system.drv",
    ]
