# The inventory, typed, and the views of it that other modules use.
{ config, lib, ... }:
let
  inherit (lib) mkOption types;
  cfg = config.fleet;

  address = types.strMatching "([0-9]{1,3}\\.){3}[0-9]{1,3}";
  network = types.strMatching "([0-9]{1,3}\\.){3}[0-9]{1,3}/[0-9]{1,2}";

  host =
    { name, config, ... }:
    {
      options = {
        name = mkOption {
          type = types.str;
          default = name;
          readOnly = true;
          description = "Its name in the inventory.";
        };
        role = mkOption {
          type = types.enum [
            "edge"
            "app"
            "database"
            "worker"
            "backup"
            "ops"
          ];
          description = "The file of roles/ that it gets.";
        };
        address = mkOption {
          type = address;
          description = "On the core network, which is eth0.";
        };
        publicAddress = mkOption {
          type = types.nullOr address;
          default = null;
          description = "On the Internet, which is eth1.";
        };
        rack = mkOption {
          type = types.enum [
            "a"
            "b"
          ];
          description = "Each rack has its own power. Hosts of one role don't share one.";
        };
        aliases = mkOption {
          type = types.listOf types.str;
          default = [ ];
          description = "Names of services that live here. Clients use these, so that a service can move.";
        };
        fqdn = mkOption {
          type = types.str;
          default = "${name}.${cfg.domain}";
          readOnly = true;
          description = "Its own name in the internal domain.";
        };
        names = mkOption {
          type = types.listOf types.str;
          default = [ config.fqdn ] ++ map (alias: "${alias}.${cfg.domain}") config.aliases;
          readOnly = true;
          description = "All that its certificate is good for.";
        };
      };
    };

  all = lib.attrValues cfg.hosts;

  unique = what: values: {
    assertion = lib.allUnique values;
    message = "inventory.nix: two hosts have the same ${what}.";
  };
in
{
  options.fleet = {
    domain = mkOption {
      type = types.str;
      description = "The internal domain. It is in no DNS, only in /etc/hosts.";
    };
    publicDomain = mkOption {
      type = types.str;
      description = "Where customers find us.";
    };
    gateway = mkOption {
      type = address;
      description = "The core network's router.";
    };
    publicGateway = mkOption {
      type = address;
      description = "The router of hosts that have a public address.";
    };
    nameservers = mkOption {
      type = types.listOf address;
      description = "For names outside the internal domain.";
    };
    timeServers = mkOption {
      type = types.listOf address;
      description = "NTP servers.";
    };
    networks = mkOption {
      type = types.attrsOf network;
      description = "Networks that flows.nix can name.";
    };
    partners = mkOption {
      type = types.attrsOf types.str;
      description = "The host names of other companies' services.";
    };
    hosts = mkOption {
      type = types.attrsOf (types.submodule host);
      description = "Every host.";
    };

    self = mkOption {
      type = types.raw;
      readOnly = true;
      default = cfg.hosts.${config.networking.hostName};
      description = "This host's entry.";
    };
    withRole = mkOption {
      type = types.raw;
      readOnly = true;
      default = role: lib.filter (each: each.role == role) all;
      description = "The entries of a role's hosts.";
    };
    service = mkOption {
      type = types.raw;
      readOnly = true;
      default =
        alias:
        if lib.any (each: lib.elem alias each.aliases) all then
          "${alias}.${cfg.domain}"
        else
          throw "inventory.nix: no host has the alias ${alias}.";
      description = "The name to connect to for an alias.";
    };
  };

  config.assertions = [
    (unique "address" (map (each: each.address) all))
    (unique "name or alias" (lib.concatMap (each: each.names) all))
    (unique "role and rack" (map (each: "${each.role} ${each.rack}") all))
  ];
}
