{
  config,
  lib,
  pkgs,
  ...
}:
let
  inherit (config.gitHosting) sites;

  # services.cgit serves its disabled instances too, so parked sites must not reach it.
  served = lib.filterAttrs (_: site: site.enable) sites;
  servedAt =
    site: lib.filterAttrs (_: other: other.domain == site.domain && other.path == site.path) served;

  isScanned = site: site.scan.directory != null;
  isMarkedOnly = site: isScanned site && site.scan.markedOnly;

  # git-http-backend knows nothing of cgit's `ignore`, so embargoed repositories are left out altogether.
  released = site: lib.filterAttrs (_: r: r.visibility != "embargoed") site.repositories;

  # services.cgit wants either repositories or a directory, so a site with nothing released scans an empty one.
  scanPath =
    site:
    if isScanned site then
      site.scan.directory
    else if released site == { } then
      "/var/empty"
    else
      null;

  repo =
    name: repository:
    lib.nameValuePair "${name}.git" {
      path = "/srv/git/projects/${name}.git";
      desc = repository.description;
      hide = repository.visibility == "unlisted";
    };

  instance = site: {
    enable = true;
    user = "git";
    group = "git";
    nginx.virtualHost = site.domain;
    nginx.location = site.path;
    # Its location matches URLs of other sites and of retired repositories. We have our own: see cloneLocation.
    gitHttpBackend.enable = false;
    scanPath = scanPath site;
    repos = lib.mapAttrs' repo (released site);
    settings = {
      root-title = site.title;
      css = "${site.path}cgit.css";
      logo = "${site.path}cgit.png";
      clone-url = "https://${site.domain}${site.path}$CGIT_REPO_URL";
      snapshots = "tar.gz";
    }
    // lib.optionalAttrs (isMarkedOnly site) { strict-export = "git-daemon-export-ok"; };
  };

  # Locations don't inherit from their neighbours: each one that gives out repositories needs these.
  restrictions = site: {
    basicAuthFile = site.passwordFile;
    extraConfig = lib.optionalString (site.networks != null) ''
      ${lib.concatMapStringsSep "\n" (network: "allow ${network};") site.networks}
      deny all;
    '';
  };

  # The URLs of Git's smart protocol, which shallow clones need. All others go to cgit, which applies its own rules.
  # The type of `path` allows nothing that needs escaping.
  clonePattern =
    site:
    let
      # In nginx a regular expression beats any prefix, so it has to leave out the sites below this one.
      below = lib.filter (
        other: other.domain == site.domain && other.path != site.path && lib.hasPrefix site.path other.path
      ) (lib.attrValues sites);
      notBelow = lib.concatMapStrings (other: "(?!${other.path})") below;

      # A repository may well contain a file named info/refs or git-upload-pack.
      notAPage = ''(?!.*\.git/(?:tree|plain|blame|log|commit|diff|rawdiff|patch|atom|stats)/)'';
      # Like the scan, skip names that start with a dot, other than the .git of a work tree.
      scanned = ''${notAPage}(?:[^./][^/]*/)+(?:\.git/)?'';
    in
    "^${notBelow}${site.path}${if isScanned site then scanned else "[^/]+/"}(?:info/refs|git-upload-pack)$";

  cloneLocation =
    name: site:
    let
      # For a catalogued site, services.cgit fills this directory with links to just its `repos`.
      root = if scanPath site != null then scanPath site else "/run/fcgiwrap-cgit-${name}/repos";
    in
    {
      fastcgiParams = {
        SCRIPT_FILENAME = "${pkgs.git}/libexec/git-core/git-http-backend";
        GIT_PROJECT_ROOT = root;
        HOME = root;
      }
      // lib.optionalAttrs (!isMarkedOnly site) { GIT_HTTP_EXPORT_ALL = "1"; };
      extraConfig = ''
        ${
          if site.path == "/" then
            "fastcgi_param PATH_INFO $uri;"
          else
            ''
              fastcgi_split_path_info ^(${lib.removeSuffix "/" site.path})(/.+)$;
              fastcgi_param PATH_INFO $fastcgi_path_info;
            ''
        }
        fastcgi_pass unix:${config.services.fcgiwrap.instances."cgit-${name}".socket.address};
      '';
    };

  locations =
    name: site:
    if site.enable then
      {
        ${site.path} = restrictions site;
        "~ ${clonePattern site}" = lib.mkMerge [
          (restrictions site)
          (cloneLocation name site)
        ];
      }
    else
      # A parked site keeps its URLs, unless another has taken its place.
      lib.optionalAttrs (servedAt site == { }) { ${site.path}.return = "404"; };

  virtualHost = name: site: {
    ${site.domain} = {
      forceSSL = true;
      enableACME = true;
      locations = locations name site;
    };
  };

  siteAssertions = name: site: [
    {
      assertion = isScanned site -> site.repositories == { };
      message = "gitHosting.sites.${name} has both `scan.directory` and `repositories`.";
    }
    {
      assertion = lib.attrNames (servedAt site) == [ name ];
      message = "gitHosting.sites.${name} shares ${site.domain}${site.path} with another site.";
    }
  ];
in
{
  imports = [ ./options.nix ];

  assertions = lib.concatLists (lib.mapAttrsToList siteAssertions served);
  services.cgit = lib.mapAttrs (_: instance) served;
  services.nginx.virtualHosts = lib.mkMerge (lib.mapAttrsToList virtualHost sites);
}
