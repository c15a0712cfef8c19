# Home Manager passes every option under `nixpkgs` to nixpkgs, so this adjusts those.
machine:
{ config, lib, ... }:
let
  base = machine.config;
  licensed = import ./licensed.nix lib "people" config.home.username;

  join =
    name: values:
    if name == "packageOverrides" then
      pkgs: lib.mergeAttrsList (map (override: override pkgs) values)
    else if lib.all lib.isList values then
      lib.concatLists values
    else
      lib.last values;
in
{
  options.nixpkgs = {
    crossSystem = lib.mkOption { default = machine.stdenv.hostPlatform; type = lib.types.raw; };
    config = lib.mkOption {
      apply =
        own:
        removeAttrs (lib.zipAttrsWith join ([ base ] ++ lib.optional (own != null) own)) [
          "allowUnfree"
          "allowUnfreePackages"
          "allowlistedLicenses"
          "whitelistedLicenses"
        ]
        // {
          allowUnfreePredicate = package: lib.elem (lib.getName package) licensed;
        };
    };
  };

  config.nixpkgs.system = machine.stdenv.buildPlatform.system;
}
