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
    patched = final: prev: {
      beacon = (prev.beacon.override { socat = final.hello; }).overrideAttrs { name = "beacon-patched"; };
    };
    fork = final: _: { beacon = final.writeShellScriptBin "fork" ""; };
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
      # Whether the host is handed a finished package set, of which `nixpkgs.overlays` says nothing.
      handed ? false,
      enable ? true,
      watchdog ? false,
      # The priority with which the host chooses a package.
      chosen ? null,
      # "set" or "unreadable": the host's own `self` and `inputs`.
      ownArguments ? null,
    }:
    kit.nixos {
      specialArgs =
        lib.optionalAttrs (ownArguments == "set") { inputs = { }; }
        // lib.optionalAttrs (ownArguments == "unreadable") (
          lib.genAttrs [ "self" "inputs" ] (name: throw "a module reads the host's `${name}`")
        );
      modules =
        map (name: { imports = [ flake.nixosModules.${name} ]; }) imports
        ++ [
          {
            nixpkgs = if handed then { pkgs = setFor on using; } else { hostPlatform = on; overlays = lib.attrVals using overlays; };
            _module.args = lib.optionalAttrs (ownArguments == "set") { self.name = "theirs"; };
          }
        ]
        ++ lib.optional enable { services.beacon = { enable = true; collector = "sink.test:9"; }; }
        ++ lib.optional watchdog { services.beacon.watchdog.enable = true; }
        ++ lib.optional (chosen != null) (
          { pkgs, ... }: { services.beacon.package = lib.mkOverride chosen (pkgs.writeShellScriptBin "chosen" ""); }
        );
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
      overlays = builtins.length machine.config.nixpkgs.overlays;
      settings = builtins.attrNames machine.config.nixpkgs.config;
      arguments = builtins.intersectAttrs { self = 1; inputs = 1; } machine._module.args;
    };
  unit = setup: (host setup).config.systemd.units."beacon.service".unit;
  footprint =
    setup:
    let
      inherit (host setup) config;
    in
    {
      units = builtins.attrNames config.systemd.units;
      failed = kit.failedAssertions config;
    };
  demoPackages = kit.names demo.config.environment.systemPackages;
  own = on: flake.packages.${on}.beacon;
  plain = kit.systemFiles plain.config;
  demo = kit.systemFiles demo.config;
}
