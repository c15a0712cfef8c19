{ config, lib, ... }:
let
  cfg = config.office.wiki;
  address = "${cfg.subnet}.2";
  listen = "${address}:${toString cfg.port}";
  pages = "/var/lib/wiki";
  key = "/run/wiki-key";
in
{
  imports = [ ./options.nix ];

  environment.etc.wiki-upstream.text = listen;

  containers.wiki = {
    autoStart = true;
    privateNetwork = true;
    hostAddress = "${cfg.subnet}.1";
    localAddress = address;

    bindMounts = {
      ${pages} = {
        hostPath = cfg.dataDir;
        isReadOnly = false;
      };
      ${key} = {
        hostPath = cfg.keyFile;
        isReadOnly = true;
      };
    };

    # The container is a system of its own. Here `config` and `cfg` are the host's.
    config = {
      time.timeZone = config.time.timeZone;
      networking.firewall.allowedTCPPorts = [ cfg.port ];

      systemd.services.wiki = {
        serviceConfig.ExecStart = "/nix/var/nix/profiles/wiki/bin/wiki";
        environment = {
          # systemd would take a % for a specifier.
          WIKI_TITLE = lib.replaceStrings [ "%" ] [ "%%" ] cfg.title;
          WIKI_URL = "https://${cfg.domain}";
          WIKI_LISTEN = listen;
          WIKI_PAGES = pages;
          WIKI_KEY = key;
        };
      };

      system.stateVersion = "25.05";
    };
  };
}
