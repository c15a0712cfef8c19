# Home Manager passes every option under `nixpkgs` to nixpkgs, so this adjusts those.
machine:
{ config, lib, ... }:
let
  base = machine.config;
  licensed = import ./licensed.nix lib "people" config.home.username;

  isLicensed = package: lib.elem (lib.getName package) licensed;

  # For what an overlay takes from another nixpkgs.
  guarded =
    overlay: final: prev:
    lib.mapAttrs (
      name: value:
      if lib.isDerivation value && value.meta.unfree or false && !isLicensed value then
        throw "${name} is not licensed to ${config.home.username}"
      else
        value
    ) (overlay final prev);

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
    overlays = lib.mkOption { apply = map guarded; };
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
          allowUnfreePredicate = isLicensed;
        }
        // lib.optionalAttrs (base ? allowInsecurePredicate && own ? permittedInsecurePackages) {
          allowInsecurePredicate =
            package:
            base.allowInsecurePredicate package
            || lib.elem (package.name or "${package.pname}-${package.version}") own.permittedInsecurePackages;
        };
    };
  };

  config.nixpkgs.system = machine.stdenv.buildPlatform.system;
}
