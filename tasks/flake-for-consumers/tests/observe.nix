{
  repo,
  lib,
  kit,
  system,
}:
let
  flake = kit.callFlake repo { };
  overlays = {
    ours = flake.overlays.default;
    socat = final: _: { socat = final.writeShellScriptBin "socat" ''read -r line; echo "$line via $*"''; };
    patched = _: prev: { beacon = prev.beacon.overrideAttrs { name = "beacon-patched"; }; };
  };
  setFor = on: names: import <nixpkgs> {
    system = lib.defaultTo system on;
    config = { };
    overlays = lib.attrVals names overlays;
  };
  describe = pkgs: package: {
    inherit (package) system;
    theirSocat = builtins.elem pkgs.socat.drvPath (kit.context (builtins.toJSON package.drvAttrs));
  };

  host =
    {
      imports ? [ "default" ],
      on ? system,
      using ? [ "socat" ],
      enable ? true,
      watchdog ? false,
      chosen ? false,
      ownArguments ? false,
    }:
    kit.nixos {
      specialArgs = lib.optionalAttrs ownArguments { inputs = { }; };
      modules = map (name: { imports = [ flake.nixosModules.${name} ]; }) imports ++ [
        (
          { pkgs, ... }:
          {
            nixpkgs.hostPlatform = on;
            nixpkgs.overlays = lib.attrVals using overlays;
            _module.args = lib.optionalAttrs ownArguments { self.name = "theirs"; };
            services.beacon = {
              inherit enable;
              collector = "sink.test:9";
            }
            // lib.optionalAttrs watchdog { watchdog.enable = true; }
            // lib.optionalAttrs chosen { package = pkgs.writeShellScriptBin "chosen" ""; };
          }
        )
      ];
    };
  plain = host { };
  inherit (flake.nixosConfigurations) demo;
in
{
  overlaid = on: names: name: (setFor on names).${name};
  service =
    setup:
    let
      machine = host setup;
      inherit (machine.config.services.beacon) package;
      inherit (machine.config.systemd.units."beacon.service") text;
    in
    describe machine.pkgs package
    // {
      inherit (package) name;
      unit = text;
      recipe = package.drvPath;
      named = kit.context text;
      inTheirSet = machine.pkgs ? beacon;
      arguments = builtins.intersectAttrs { self = 1; inputs = 1; } machine._module.args;
    };
  unit = setup: (host setup).config.systemd.units."beacon.service".unit;
  hasUnit = setup: (host setup).config.systemd.units ? "beacon.service";
  own = on: flake.packages.${on}.beacon;
  plain = kit.systemFiles plain.config;
  demo = kit.systemFiles demo.config;
}
