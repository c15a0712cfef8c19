{ config, lib, ... }:
let
  inherit (lib) mkOption types;
  cfg = config.fleet.backup;
in
{
  options.fleet.backup = {
    paths = mkOption {
      type = types.listOf types.str;
      default = [ ];
    };
    destination.host = mkOption {
      type = types.str;
      default = "vault.example.org";
    };
    destination.port = mkOption {
      type = types.port;
      default = 2222;
    };
    level = mkOption {
      type = types.ints.between 1 19;
      default = 3;
    };
  };

  config.jobs.backup = {
    inherit (cfg) paths level;
    inherit (cfg.destination) host port;
  };
}
