{ config, lib, ... }:
let
  inherit (config.gitHosting) sites;

  repo =
    name: repository:
    lib.nameValuePair "${name}.git" {
      path = "/srv/git/projects/${name}.git";
      desc = repository.description;
      hide = repository.visibility == "unlisted";
      ignore = repository.visibility == "embargoed";
    };

  instance = site: {
    inherit (site) enable;
    user = "git";
    group = "git";
    nginx.virtualHost = site.domain;
    nginx.location = site.path;
    scanPath = site.scan.directory;
    repos = lib.mapAttrs' repo site.repositories;
    gitHttpBackend.enable = false;
    settings = {
      root-title = site.title;
      css = "${site.path}cgit.css";
      logo = "${site.path}cgit.png";
      clone-url = "https://${site.domain}${site.path}$CGIT_REPO_URL";
      snapshots = "tar.gz";
    }
    // lib.optionalAttrs site.scan.markedOnly { strict-export = "git-daemon-export-ok"; };
  };

  restrictions = site: {
    basicAuthFile = site.passwordFile;
    extraConfig = lib.optionalString (site.networks != null) ''
      ${lib.concatMapStringsSep "\n" (network: "allow ${network};") site.networks}
      deny all;
    '';
  };

  virtualHost = site: {
    ${site.domain} = {
      forceSSL = true;
      enableACME = true;
      locations.${site.path} = restrictions site;
    };
  };
in
{
  imports = [ ./options.nix ];

  services.cgit = lib.mapAttrs (_: instance) sites;
  services.nginx.virtualHosts = lib.mkMerge (map virtualHost (lib.attrValues sites));

  # The cgit module links each repository with `ln -s PATH NAME`, where a name may look like an option.
  systemd.services = lib.mapAttrs' (
    name: _: lib.nameValuePair "fcgiwrap-cgit-${name}" { preStart = lib.mkBefore "export POSIXLY_CORRECT=1"; }
  ) config.services.cgit;
}
