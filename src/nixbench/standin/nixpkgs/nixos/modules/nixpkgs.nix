{ config, options, lib, ... }:
with import ../lib/declare.nix lib;
let
  inherit (lib) types;
  cfg = config.nixpkgs;
  platform = types.either types.str types.attrs;
  # As in nixpkgs, definitions are laid over one another: of two predicates, one silently wins.
  settings = lib.mkOptionType {
    name = "nixpkgs-config";
    check = x: builtins.isAttrs x || lib.isFunction x;
    merge = _: lib.foldr (def: lib.recursiveUpdate (lib.toFunction def.value { inherit pkgs; })) { };
  };
  overlay = lib.mkOptionType { name = "nixpkgs-overlay"; check = lib.isFunction; merge = lib.mergeOneOption; };
  pkgs =
    if options.nixpkgs.pkgs.isDefined then cfg.pkgs.appendOverlays cfg.overlays
    else import ../.. {
      inherit (cfg) config overlays;
      localSystem = if options.nixpkgs.hostPlatform.isDefined then cfg.hostPlatform else cfg.system;
    };
in
{
  options.nixpkgs = {
    pkgs = required types.pkgs;
    config = option settings { };
    overlays = list overlay;
    hostPlatform = required platform // { apply = lib.systems.elaborate; };
    system = option types.str (throw "Neither nixpkgs.hostPlatform nor the legacy option nixpkgs.system has been set.");
  };
  config = {
    _module.args.pkgs = pkgs;
    assertions = [ {
      assertion = options.nixpkgs.pkgs.isDefined -> cfg.config == { };
      message = "Your system configures nixpkgs with an externally created instance.\n`nixpkgs.config` options should be passed when creating the instance instead.";
    } ];
  };
}
