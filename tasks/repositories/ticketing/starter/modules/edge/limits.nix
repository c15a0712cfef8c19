# Rate limits. Each is counted on one edge, so a client that uses both gets twice as much.
{ config, lib, ... }:
let
  inherit (lib) mkOption types;
  cfg = config.edge;

  limit =
    { name, config, ... }:
    {
      options = {
        perMinute = mkOption {
          type = types.ints.positive;
          description = "Requests that one client may make in the long run.";
        };
        burst = mkOption {
          type = types.ints.positive;
          description = "How many more it may make at once.";
        };
        by = mkOption {
          type = types.str;
          default = "$limited_client";
          description = "The variable that tells clients apart. Where it is empty, there is no limit.";
        };
        directive = mkOption {
          type = types.str;
          readOnly = true;
          default = "limit_req zone=${name} burst=${toString config.burst} nodelay;";
          description = "For a location's configuration.";
        };
      };
    };
in
{
  options.edge = {
    limits = mkOption {
      type = types.attrsOf (types.submodule limit);
      description = "By the name of nginx's zone.";
    };
    unlimited = mkOption {
      type = types.listOf types.str;
      description = "Addresses and networks behind which many honest people sit.";
    };
    blocked = mkOption {
      type = types.listOf types.str;
      default = [ ];
      description = "Addresses and networks that get nothing.";
    };
  };

  config = {
    edge.unlimited = [ config.fleet.networks.office ];

    edge.limits = {
      browsing = {
        perMinute = 600;
        burst = 100;
      };
      # Stolen cards are tried out on cheap tickets, and the provider fines us for it.
      paying = {
        perMinute = 12;
        burst = 20;
      };
      venues = {
        perMinute = 120;
        burst = 60;
        by = "$http_authorization";
      };
    };

    services.nginx.commonHttpConfig = ''
      geo $unlimited {
        default 0;
        ${lib.concatMapStringsSep "\n  " (network: "${network} 1;") cfg.unlimited}
      }
      map $unlimited $limited_client {
        0 $binary_remote_addr;
        1 "";
      }
      limit_req_status 429;
      limit_req_log_level warn;
      ${lib.concatLines (
        lib.mapAttrsToList (
          name: each: "limit_req_zone ${each.by} zone=${name}:4m rate=${toString each.perMinute}r/m;"
        ) cfg.limits
      )}
      ${lib.concatMapStringsSep "\n" (network: "deny ${network};") cfg.blocked}
    '';
  };
}
