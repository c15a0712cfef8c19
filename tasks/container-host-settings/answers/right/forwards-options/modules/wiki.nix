{ config, ... }:
let
  cfg = config.office.wiki;
  inherit (config.time) timeZone;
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
      ${cfg.dataDir}.isReadOnly = false;
      "/run/wiki-key".hostPath = cfg.keyFile;
    };

    config =
      { config, ... }:
      {
        imports = [ ./options.nix ];
        office.wiki = cfg;
        time = { inherit timeZone; };
        networking.firewall.allowedTCPPorts = [ config.office.wiki.port ];

        systemd.services.wiki = {
          wantedBy = [ "multi-user.target" ];
          serviceConfig.ExecStart = "/nix/var/nix/profiles/wiki/bin/wiki";
          environment = {
            WIKI_TITLE = config.office.wiki.title;
            WIKI_URL = "https://${config.office.wiki.domain}";
            WIKI_LISTEN = "0.0.0.0:${toString config.office.wiki.port}";
            WIKI_PAGES = config.office.wiki.dataDir;
            WIKI_KEY = "/run/wiki-key";
          };
        };

        system.stateVersion = "25.05";
      };
  };
}
