{ config, lib, pkgs, ... }:
with import ../lib/declare.nix lib;
let
  inherit (lib) types;
  cfg = config.networking;
  openings = each [ "allowedTCPPorts" "allowedUDPPorts" ] (list types.port // { apply = ports: lib.unique (lib.sort lib.lessThan ports); })
    // each [ "allowedTCPPortRanges" "allowedUDPPortRanges" ] (list (types.attrsOf types.port));
  addresses = list (record { address = required types.str; prefixLength = required (types.ints.between 0 128); });
  ownNames = lib.optional (cfg.hostName != "" && cfg.domain != null) "${cfg.hostName}.${cfg.domain}" ++ lib.optional (cfg.hostName != "") cfg.hostName;
  hostLines = lib.concatLines (lib.mapAttrsToList (address: names: "${address} ${toString names}") (lib.filterAttrs (_: names: names != [ ]) cfg.hosts));
in
{
  options.services.resolved.enable = flag cfg.useNetworkd;
  options.networking = {
    hostName = option (types.strMatching "^$|^[[:alnum:]]([[:alnum:]_-]{0,61}[[:alnum:]])?$") "nixos";
    domain = maybe types.str;
    fqdn = option types.str (if cfg.domain == null then throw "The FQDN is required but cannot be determined: set networking.domain." else builtins.head ownNames);
    fqdnOrHostName = option types.str (if cfg.domain == null then cfg.hostName else cfg.fqdn);
    hosts = set (types.listOf types.str);
    extraHosts = lines;
    hostFiles = list types.path;
    hostId = maybe types.str;
    useNetworkd = flag false;
    nameservers = strings;
    search = strings;
    enableIPv6 = flag true;
    useDHCP = flag true;
    useHostResolvConf = flag config.boot.isContainer;
    nftables.enable = flag false;
    interfaces = set (record { useDHCP = maybe types.bool; ipv4 = { inherit addresses; }; ipv6 = { inherit addresses; }; });
    nat = { enable = flag false; enableIPv6 = flag false; internalInterfaces = strings; internalIPs = strings; externalInterface = maybe types.str; };
    firewall = openings // each [ "extraCommands" "extraStopCommands" "extraInputRules" "extraForwardRules" ] lines // {
      enable = flag true;
      allowPing = flag true;
      rejectPackets = flag false;
      logRefusedConnections = flag false;
      trustedInterfaces = strings;
      interfaces = set (record openings);
    };
  };
  config = {
    networking.hosts."127.0.0.2" = ownNames;
    networking.firewall.trustedInterfaces = lib.mkIf cfg.firewall.enable [ "lo" ];
    networking.hostFiles = lib.mkBefore [
      (pkgs.writeText "hosts" ("127.0.0.1 localhost\n" + lib.optionalString cfg.enableIPv6 "::1 localhost\n" + hostLines + cfg.extraHosts))
    ];
    environment.etc.hosts.source = if builtins.length cfg.hostFiles == 1 then builtins.head cfg.hostFiles else pkgs.concatText "hosts" cfg.hostFiles;
    assertions = [ {
      assertion = !(cfg.useHostResolvConf && config.services.resolved.enable);
      message = "Using host resolv.conf is not supported with systemd-resolved";
    } ];
  };
}
