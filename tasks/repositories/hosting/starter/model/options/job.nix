{ lib, ... }:
let
  inherit (lib) mkOption types;
in
{
  options = {
    enable = mkOption {
      type = types.bool;
      default = true;
    };

    schedule = mkOption {
      type = types.strMatching "hourly|daily|weekly|[0-9*/,-]+( [0-9*/,-]+){4}";
      default = "daily";
      description = "Five fields for cron, or a word, which leaves the exact time to us.";
    };

    command = mkOption {
      type = types.lines;
      description = "For bash, in the member's home.";
    };

    environment = mkOption {
      type = import ./environment.nix lib;
      default = { };
      description = "Laid over the member's. `null` takes one of those away.";
    };

    minutes = mkOption {
      type = types.ints.between 1 240;
      default = 10;
      description = "When it is killed.";
    };
  };
}
