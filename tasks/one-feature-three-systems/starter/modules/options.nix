{ lib, pkgs, ... }:
let
  inherit (lib) mkOption types;
in
{
  options.services.beacon = {
    enable = lib.mkEnableOption "the beacon";
    package = mkOption {
      type = types.package;
      default = pkgs.callPackage ../package.nix { };
    };
    url = mkOption {
      type = types.str;
      default = "https://inventory.example.org/alive";
    };
    label = mkOption { type = types.strMatching "[A-Za-z0-9 -]+"; };
    proxy = mkOption {
      type = types.nullOr types.str;
      default = null;
    };
  };
}
