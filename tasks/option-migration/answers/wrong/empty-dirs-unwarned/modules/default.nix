{ lib, ... }:
let
  inherit (lib) mkOption types;
in
{
  imports = [
    ./backup.nix
    ./backup-migration.nix
  ];

  options = {
    assertions = mkOption {
      type = types.listOf types.unspecified;
      default = [ ];
    };
    warnings = mkOption {
      type = types.listOf types.str;
      default = [ ];
    };
    jobs = mkOption {
      type = types.attrsOf types.raw;
      default = { };
    };
  };
}
