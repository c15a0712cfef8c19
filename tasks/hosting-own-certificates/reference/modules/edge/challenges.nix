# The authority may ask either edge about the other's order. A file is fetched from the other edge when it is asked for,
# and a DNS record is sent there beforehand.
{
  config,
  lib,
  pkgs,
  fleet,
  scripts,
  ...
}:
let
  cfg = config.hedgerow.edge;
  edges = fleet.withRole "edge";
  other = lib.findFirst (host: host.name != config.networking.hostName) null edges;
  records = "/run/challenge-records";
  ports = {
    files = 8081;
    records = 8082;
  };
  token = "^/\\.well-known/acme-challenge/[A-Za-z0-9_-]+$";

  send = scripts.shell "send-challenge" ./send-challenge.sh {
    path = [ pkgs.socat ];
    settings = {
      EDGES = toString (map (host: host.back) edges);
      PORT = toString ports.records;
    };
  };

  take = scripts.shell "take-challenge" ./take-challenge.sh {
    path = [
      pkgs.findutils
      config.systemd.package
    ];
    settings.RECORDS = records;
  };
in
{
  options.hedgerow.edge.challenges = lib.mkOption {
    type = lib.types.str;
    default = "/var/lib/acme/acme-challenge";
    readOnly = true;
    description = "Where the answers to http-01 are put.";
  };

  config = {
    security.acme.defaults = {
      dnsProvider = "exec";
      # It would wait for an edge that is down.
      dnsPropagationCheck = false;
      environmentFile = pkgs.writeText "lego.env" ''
        EXEC_PATH=${lib.getExe send}
        EXEC_SEQUENCE_INTERVAL=1
        EXEC_POLLING_INTERVAL=1
        LEGO_DISABLE_CNAME_SUPPORT=true
      '';
    };

    systemd.tmpfiles.rules = [
      "d ${cfg.challenges} 0755 acme acme"
      "d ${records} 0755 root root"
    ];

    hedgerow.admit = lib.mapAttrs' (
      name: port:
      lib.nameValuePair "challenge-${name}" {
        inherit port;
        from = [ "edge" ];
      }
    ) ports;

    services.nginx.virtualHosts.sites = {
      # Past a site's redirects and refusals.
      extraConfig = lib.mkBefore ''
        if ($uri ~ ${token}) {
          break;
        }
      '';
      locations."~ ${token}" = {
        root = cfg.challenges;
        tryFiles = "$uri @other-edge";
        extraConfig = "auth_basic off;";
      };
      locations."@other-edge" = {
        proxyPass = "http://${other.back}:${toString ports.files}";
        extraConfig = ''
          auth_basic off;
          proxy_connect_timeout 1s;
        '';
      };
    };

    services.nginx.virtualHosts.challenges = {
      listen = lib.singleton {
        addr = "0.0.0.0";
        port = ports.files;
      };
      root = cfg.challenges;
    };

    systemd.sockets.challenge-records = {
      wantedBy = [ "sockets.target" ];
      listenStreams = [ "0.0.0.0:${toString ports.records}" ];
      socketConfig.Accept = true;
    };

    systemd.services."challenge-records@" = {
      description = "Put the answer to a dns-01 into our zones";
      unitConfig.CollectMode = "inactive-or-failed";
      serviceConfig = {
        ExecStart = "-${lib.getExe take}";
        StandardInput = "socket";
        StandardError = "journal";
      };
    };

    hedgerow.dns.extraSettings = "conf-dir=${records},*.conf";
    systemd.services.name-server.startLimitIntervalSec = 0;
  };
}
