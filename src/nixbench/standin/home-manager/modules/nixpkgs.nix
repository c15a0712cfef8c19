{ outer, useGlobalPkgs }: { config, lib, ... }:
with import ../lib/declare.nix lib;
let cfg = config.nixpkgs; in
{
  options.nixpkgs = { config = maybe lib.types.attrs; overlays = maybe (lib.types.listOf lib.types.raw); };
  config = {
    _module.args.pkgs = if useGlobalPkgs then outer else import outer.path {
      inherit (outer.stdenv.hostPlatform) system;
      config = lib.defaultTo { } cfg.config;
      overlays = lib.defaultTo [ ] cfg.overlays;
    };
    warnings = lib.optional (useGlobalPkgs && (cfg.config != null || cfg.overlays != null))
      "You have set either `nixpkgs.config` or `nixpkgs.overlays` while using `home-manager.useGlobalPkgs`. They have no effect.";
  };
}
