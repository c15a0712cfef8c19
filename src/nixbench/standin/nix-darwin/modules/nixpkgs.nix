{ config, options, lib, ... }:
with import ./declare.nix lib;
let
  inherit (lib) types;
  cfg = config.nixpkgs;
in
{
  options.nixpkgs = {
    source = required types.path;
    pkgs = required types.pkgs;
    config = option types.attrs { };
    overlays = list types.raw;
    hostPlatform = required (types.either types.str types.attrs) // { apply = lib.systems.elaborate; };
    system = required types.str;
  };
  config._module.args.pkgs =
    if options.nixpkgs.pkgs.isDefined then cfg.pkgs.appendOverlays cfg.overlays
    else import cfg.source {
      inherit (cfg) config overlays;
      localSystem = if options.nixpkgs.hostPlatform.isDefined then cfg.hostPlatform else cfg.system;
    };
}
