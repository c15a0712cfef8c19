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
    system = on;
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
  unit = machine: machine.config.systemd.services.beacon.serviceConfig;
in
{
  overlaid = on: names: let pkgs = setFor on names; in describe pkgs pkgs.beacon;
  service =
    setup:
    let
      machine = host setup;
      inherit (machine.config.services.beacon) package;
    in
    describe machine.pkgs package
    // {
      inherit (package) name;
      started = builtins.elem package.drvPath (kit.context (toString (unit machine).ExecStart));
      restart = (unit machine).Restart or null;
      inTheirSet = machine.pkgs ? beacon;
      arguments = builtins.intersectAttrs { self = 1; inputs = 1; } machine._module.args;
    };
  hasUnit = setup: (host setup).config.systemd.services ? beacon;
  own = {
    systems = map (on: flake.packages.${on}.beacon.system) [ "x86_64-linux" "aarch64-linux" ];
    restart = (unit flake.nixosConfigurations.demo).Restart;
    collector = lib.last (lib.splitString " " (toString (unit flake.nixosConfigurations.demo).ExecStart));
  };
  command = toString (unit (host { })).ExecStart;
}
