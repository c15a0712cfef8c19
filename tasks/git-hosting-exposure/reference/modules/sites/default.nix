{
  config,
  lib,
  pkgs,
  ...
}:
let
  # git-http-backend serves every repository that the cgit module is told about, so it isn't told about embargoed ones.
  published = site: lib.filterAttrs (_: entry: entry.visibility != "embargoed") site.repositories;

  # The cgit module serves disabled instances too, and refuses empty ones.
  sites = lib.filterAttrs (
    _: site: site.enable && (site.scan.directory != null || published site != { })
  ) config.gitHosting.sites;

  repo =
    name: repository:
    lib.nameValuePair "${name}.git" {
      path = "/srv/git/projects/${name}.git";
      desc = repository.description;
      hide = repository.visibility == "unlisted";
    };

  instance = site: {
    inherit (site) enable;
    user = "git";
    group = "git";
    nginx.virtualHost = site.domain;
    nginx.location = site.path;
    scanPath = site.scan.directory;
    repos = lib.mapAttrs' repo (published site);
    gitHttpBackend.checkExportOkFiles = site.scan.markedOnly;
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

  # What git-http-backend can see of a catalogued site. nginx names it in each request.
  root =
    site:
    pkgs.linkFarm "repositories" (
      lib.mapAttrs (_: entry: entry.path) (lib.mapAttrs' repo (published site))
    );

  # The cgit module's location for clones isn't anchored, so it also takes pages and other sites' URLs. These copies come before it.
  clones =
    site:
    let
      pattern = "${lib.replaceStrings [ "-" ] [ "\\-" ] site.path}.+/(info/refs|git-upload-pack)";
      inherit (config.services.nginx.virtualHosts.${site.domain}) locations;
      original = locations."~ ${pattern}";
      priority = original.priority - 2 * lib.stringLength site.path;
      # NAME.git/tree/info/refs is a page about a file.
      repository =
        if site.scan.directory != null then
          "(?!.*\\.git/(about|atom|blame|commit|diff|log|patch|plain|rawdiff|stats|tree)/).+"
        else
          "[^/]+";
    in
    {
      "~ ^${site.path}" = {
        inherit (locations.${site.path}) fastcgiParams extraConfig basicAuthFile;
        priority = priority + 1;
      };
      "~ ^${site.path}${repository}/(info/refs|git-upload-pack)$" = lib.mkMerge [
        (restrictions site)
        {
          inherit (original) extraConfig;
          inherit priority;
          fastcgiParams =
            original.fastcgiParams
            // lib.optionalAttrs (site.scan.directory == null) { GIT_PROJECT_ROOT = "${root site}"; };
        }
        (lib.mkIf (site.scan.directory != null) {
          extraConfig = ''
            if ($uri ~ "/\.") { return 404; }
          '';
        })
      ];
    };

  virtualHost = site: {
    ${site.domain} = {
      forceSSL = true;
      enableACME = true;
      locations = clones site // {
        ${site.path} = restrictions site;
      };
    };
  };
in
{
  imports = [ ./options.nix ];

  services.cgit = lib.mapAttrs (_: instance) sites;
  services.nginx.virtualHosts = lib.mkMerge (map virtualHost (lib.attrValues sites));

  # Clones run in a site's fcgiwrap, so a site that is no longer served keeps it.
  services.fcgiwrap.instances = lib.mapAttrs' (
    name: _:
    lib.nameValuePair "cgit-${name}" {
      process.user = "git";
      process.group = "git";
      socket = { inherit (config.services.nginx) user group; };
    }
  ) config.gitHosting.sites;

  # The cgit module makes its links before fcgiwrap starts, so a change to the catalogue would restart
  # fcgiwrap and end the clones that are under way. They aren't used.
  systemd.services = lib.mapAttrs' (
    name: _:
    lib.nameValuePair "fcgiwrap-cgit-${name}" {
      preStart = lib.mkForce "";
      serviceConfig.RuntimeDirectory = lib.mkForce [ ];
    }
  ) config.gitHosting.sites;
}
