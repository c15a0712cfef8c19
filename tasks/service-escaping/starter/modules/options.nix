{ lib, pkgs, ... }:
let
  option = type: default: lib.mkOption { inherit type default; };
in
{
  options.services.courier = with lib.types; {
    enable = lib.mkEnableOption "courier";
    package = option package (pkgs.callPackage ../package.nix { });
    spoolDir = option str "/var/spool/courier";
    subject = option str "Parcels";
    banner = option str "";
    extraArgs = option (listOf str) [ ];
    environment = option (attrsOf str) { };
  };
}
