{ config, ... }:
let
  cfg = config.office.wiki;
in
{
  imports = [ ./options.nix ];

  environment.etc.wiki-upstream.text = "${cfg.subnet}.2:${toString cfg.port}";

  containers.wiki = {
    autoStart = true;
    privateNetwork = true;
    hostAddress = "${cfg.subnet}.1";
    localAddress = "${cfg.subnet}.2";

    bindMounts = {
      "/var/lib/wiki" = {
        hostPath = cfg.dataDir;
        isReadOnly = false;
      };
      "/run/wiki-key".hostPath = cfg.keyFile;
    };

    specialArgs.host = config;
    config =
      { host, ... }:
      {
        time.timeZone = host.time.timeZone;
        networking.firewall.interfaces.eth0.allowedTCPPorts = [ cfg.port ];

        systemd.services.wiki = {
          wantedBy = [ "multi-user.target" ];
          serviceConfig.ExecStart = "/nix/var/nix/profiles/wiki/bin/wiki";
          environment = {
            WIKI_TITLE = host.office.wiki.title;
            WIKI_URL = "https://${cfg.domain}";
            WIKI_LISTEN = "0.0.0.0:${toString cfg.port}";
            WIKI_PAGES = "/var/lib/wiki";
            WIKI_KEY = "/run/wiki-key";
          };
        };

        system.stateVersion = "25.05";
      };
  };
}
