{ lib, ... }:
let
  inherit (lib) mkOption types;
in
{
  options.fleet = {
    hostName = mkOption { type = types.str; };
    timeZone = mkOption {
      type = types.str;
      default = "UTC";
    };
    ports = mkOption {
      type = types.listOf types.port;
      default = [ ];
    };
    jobs = mkOption {
      type = types.listOf types.str;
      default = [ ];
    };
  };
}
