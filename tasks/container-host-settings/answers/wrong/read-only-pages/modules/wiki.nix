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
      };
      "/run/wiki-key".hostPath = cfg.keyFile;
    };

    config =
      { ... }:
      {
        time.timeZone = config.time.timeZone;
        networking.firewall.allowedTCPPorts = [ cfg.port ];

        systemd.services.wiki = {
          wantedBy = [ "multi-user.target" ];
          serviceConfig.ExecStart = "/nix/var/nix/profiles/wiki/bin/wiki";
          environment = {
            WIKI_TITLE = cfg.title;
            WIKI_URL = "https://${cfg.domain}";
            WIKI_LISTEN = "${cfg.subnet}.2:${toString cfg.port}";
            WIKI_PAGES = "/var/lib/wiki";
            WIKI_KEY = "/run/wiki-key";
          };
        };

        system.stateVersion = "25.05";
      };
  };
}
