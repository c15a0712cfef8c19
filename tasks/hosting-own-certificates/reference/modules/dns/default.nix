# The name servers. They answer for our zones and for nothing else.
{
  config,
  lib,
  pkgs,
  fleet,
  files,
  ...
}:
let
  self = fleet.hosts.${config.networking.hostName};

  zones = pkgs.runCommand "zones.dnsmasq" { } ''
    ${pkgs.python3}/bin/python3 ${./zones-to-dnsmasq.py} edge.${fleet.domain} < ${files."zones.db"} > $out
  '';

  settings = pkgs.writeText "dnsmasq.conf" ''
    no-resolv
    no-hosts
    auth-server=${lib.head fleet.nameServers},${self.public}
    auth-sec-servers=${lib.concatStringsSep "," (lib.tail fleet.nameServers)}
    auth-peer=127.0.0.1
    auth-ttl=300
    conf-file=${zones}
    ${config.hedgerow.dns.extraSettings}
  '';
in
{
  options.hedgerow.dns.extraSettings = lib.mkOption {
    type = lib.types.lines;
    default = "";
    description = "For dnsmasq.";
  };

  config = {
    # Members who move away are sent their part of this.
    environment.etc."hedgerow/zones.db".source = files."zones.db";

    networking.firewall.interfaces.eth1 = {
      allowedTCPPorts = [ 53 ];
      allowedUDPPorts = [ 53 ];
    };

    systemd.services.name-server = {
      description = "Authoritative DNS";
      wantedBy = [ "multi-user.target" ];
      after = [ "network.target" ];
      stopIfChanged = false;
      serviceConfig = {
        ExecStart = "${pkgs.dnsmasq}/bin/dnsmasq --keep-in-foreground --pid-file= --conf-file=${settings}";
        Restart = "on-failure";
        DynamicUser = true;
        AmbientCapabilities = "CAP_NET_BIND_SERVICE";
      };
    };
  };
}
