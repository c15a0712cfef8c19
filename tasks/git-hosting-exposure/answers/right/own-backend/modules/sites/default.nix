{
  config,
  lib,
  pkgs,
  ...
}:
let
  sites = lib.filterAttrs (_: site: site.enable) config.gitHosting.sites;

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

  exported =
    name: site:
    pkgs.linkFarm "git-${name}" (
      lib.mapAttrs' (name: _: lib.nameValuePair "${name}.git" "/srv/git/projects/${name}.git") (
        lib.filterAttrs (_: entry: entry.visibility != "embargoed") site.repositories
      )
    );

  clones =
    name: site:
    let
      scanned = site.scan.directory != null;
      part = if scanned then "/[^./][^/]*" else "/[^/]+";
      # NAME.git/tree/info/refs is a page about a file.
      notAPage = "(?!.*\\.git/(about|atom|blame|commit|diff|log|patch|plain|rawdiff|stats|tree)/)";
    in
    {
      "~ ^${lib.removeSuffix "/" site.path}(?<repository>${if scanned then "${notAPage}/.+" else part})/(?<action>info/refs|git-upload-pack)$" = {
        inherit (restrictions site) basicAuthFile;
        priority = 500 - lib.stringLength site.path;
        fastcgiParams = {
          SCRIPT_FILENAME = "${pkgs.git}/libexec/git-core/git-http-backend";
          GIT_PROJECT_ROOT = if scanned then site.scan.directory else exported name site;
          PATH_INFO = "$repository/$action";
        }
        // lib.optionalAttrs (!site.scan.markedOnly) { GIT_HTTP_EXPORT_ALL = "1"; };
        extraConfig = ''
          ${(restrictions site).extraConfig}
          if ($repository !~ "^(${part})+$") { return 404; }
          fastcgi_pass unix:${config.services.fcgiwrap.instances."cgit-${name}".socket.address};
        '';
      };
    };

  virtualHost = name: site: {
    ${site.domain} = {
      forceSSL = true;
      enableACME = true;
      locations = clones name site // {
        ${site.path} = restrictions site;
      };
    };
  };
in
{
  imports = [ ./options.nix ];

  services.cgit = lib.mapAttrs (_: instance) sites;
  services.nginx.virtualHosts = lib.mkMerge (lib.mapAttrsToList virtualHost sites);

  # The cgit module's own links aren't used.
  systemd.services = lib.mapAttrs' (
    name: _: lib.nameValuePair "fcgiwrap-cgit-${name}" { preStart = lib.mkForce ""; }
  ) sites;
}
