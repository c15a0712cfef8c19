{ config, options, lib, ... }:
let
  inherit (lib) mkOption types;
  cfg = config.fleet.backup;
  old = options.fleet.backup;
  matched = builtins.match "([^:]+)(:([0-9]+))?" cfg.target;
  forward = value: lib.mkIf (cfg.target != null) (lib.mkOverride old.target.highestPrio value);
in
{
  config.fleet.backup = {
    paths = lib.mkIf old.dirs.isDefined (lib.mkOverride old.dirs.highestPrio (lib.concatLists old.dirs.definitions));
    destination.host = forward (lib.head matched);
    destination.port = forward (if lib.last matched == null then 22 else lib.toInt (lib.last matched));
  };
  config.warnings =
    lib.optional old.dirs.isDefined "Replace fleet.backup.dirs by fleet.backup.paths."
    ++ lib.optional (cfg.target != null) "Replace fleet.backup.target by fleet.backup.destination.{host,port}.";
  config.assertions = [
    {
      assertion = !old.compress.isDefined;
      message = "fleet.backup.compress is gone: see fleet.backup.level.";
    }
  ];

  options.fleet.backup = {
    dirs = mkOption { apply = _: cfg.paths; };
    compress = mkOption { };
    target = mkOption {
      type = types.nullOr types.str;
      default = null;
    };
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
