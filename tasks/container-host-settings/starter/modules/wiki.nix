{ config, ... }:
let
  cfg = config.office.wiki;
in
{
  imports = [ ./options.nix ];

  environment.etc.wiki-upstream.text = "${cfg.subnet}.2:${toString cfg.port}";
  networking.firewall.allowedTCPPorts = [ cfg.port ];

  containers.wiki = {
    autoStart = true;
    privateNetwork = true;
    hostAddress = "${cfg.subnet}.1";
    localAddress = "${cfg.subnet}.2";

    bindMounts = {
      ${cfg.dataDir}.hostPath = "/var/lib/wiki";
      "/run/wiki-key".hostPath = cfg.keyFile;
    };

    config =
      { config, ... }:
      {
        imports = [ ./options.nix ];

        systemd.services.wiki = {
          wantedBy = [ "multi-user.target" ];
          serviceConfig.ExecStart = "/nix/var/nix/profiles/wiki/bin/wiki";
          environment = {
            WIKI_TITLE = config.office.wiki.title;
            WIKI_URL = "https://${config.office.wiki.domain}";
            WIKI_LISTEN = "127.0.0.1:${toString config.office.wiki.port}";
            WIKI_PAGES = "/var/lib/wiki";
            WIKI_KEY = "/run/wiki-key";
          };
        };

        system.stateVersion = "25.05";
      };
  };
}
