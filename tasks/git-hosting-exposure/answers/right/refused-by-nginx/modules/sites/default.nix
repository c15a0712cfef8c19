{ config, lib, ... }:
let
  sites = lib.filterAttrs (_: site: site.enable) config.gitHosting.sites;

  # All catalogued sites clone from one directory. With .git left off, "a.git" would find the repository "a".
  remotes =
    site:
    lib.concatMap (name: [ "${name}.git" ] ++ lib.optional (!lib.hasSuffix ".git" name) name) (
      lib.attrNames (lib.filterAttrs (_: entry: entry.visibility != "embargoed") site.repositories)
    );

  refusal =
    site:
    if site.scan.directory != null then
      ''if ($uri ~ "/\.") { return 403; }''
    else
      ''if ($uri !~ "^${site.path}(${lib.concatMapStringsSep "|" lib.escapeRegex (remotes site)})/") { return 403; }'';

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
            // lib.optionalAttrs (site.scan.directory == null) { GIT_PROJECT_ROOT = "/srv/git/projects"; };
        }
        { extraConfig = refusal site; }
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

  # The cgit module makes its links before fcgiwrap starts, so a change to the catalogue would restart
  # fcgiwrap and end the clones that are under way. They aren't used.
  systemd.services = lib.mapAttrs' (
    name: _: lib.nameValuePair "fcgiwrap-cgit-${name}" { preStart = lib.mkForce ""; }
  ) sites;
}
