{
  config,
  lib,
  pkgs,
  ...
}:
let
  inherit (config.gitHosting) sites;

  # The cgit module makes locations even for an instance that is disabled, so it gets only these.
  served = lib.filterAttrs (_: site: site.enable) sites;

  scanned = site: site.scan.directory != null;
  neighbours = site: lib.filter (other: other.domain == site.domain) (lib.attrValues sites);

  repo =
    name: repository:
    lib.nameValuePair "${name}.git" {
      path = "/srv/git/projects/${name}.git";
      desc = repository.description;
      hide = repository.visibility == "unlisted";
      ignore = repository.visibility == "embargoed";
    };

  instance = site: {
    enable = true;
    user = "git";
    group = "git";
    nginx.virtualHost = site.domain;
    nginx.location = site.path;
    # Its location is unanchored, takes other sites' URLs and ignores what cgit hides. Ours are below.
    gitHttpBackend.enable = false;
    scanPath = site.scan.directory;
    repos = lib.mapAttrs' repo site.repositories;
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

  # Regexes for the repositories that cgit shows, relative to the site and with a final slash.
  # git-http-backend serves whatever it is asked for, so nothing else may reach it.
  clonable =
    site:
    if scanned site then
      let
        # REPO.git/tree/info/refs is a file that somebody is browsing.
        notAPage = ''(?!.*\.git/(?:about|atom|blame|commit|diff|log|patch|plain|rawdiff|stats|tree)/)'';
        # The scan skips names that start with a dot, except a working copy's .git.
        visible = ''(?:[^./][^/]*/)+(?:\.git/)?'';
      in
      [ (notAPage + visible) ]
    else
      lib.mapAttrsToList (
        name: _:
        let
          # With .git left off, the repository "a.git" would have the URL of "a".
          taken = lib.hasSuffix ".git" name && site.repositories ? ${lib.removeSuffix ".git" name};
        in
        lib.escapeRegex name + (if taken then ''\.git/'' else ''(?:\.git)?/'')
      ) (lib.filterAttrs (_: repository: repository.visibility != "embargoed") site.repositories);

  # Regex locations beat prefix ones, so each has to leave out the sites below its own.
  cloneLocation =
    site: pattern:
    let
      below = lib.filter (other: other.path != site.path && lib.hasPrefix site.path other.path) (
        neighbours site
      );
      notBelow = lib.concatMapStrings (other: "(?!${lib.removePrefix site.path other.path})") below;
    in
    "~ ^${site.path}${notBelow}${pattern}(?:info/refs|git-upload-pack)$";

  # The smart protocol, which shallow clones need and cgit doesn't speak.
  backend = name: site: {
    fastcgiParams = rec {
      SCRIPT_FILENAME = "${pkgs.git}/libexec/git-core/git-http-backend";
      # The cgit module links a catalogued site's repositories into its runtime directory.
      GIT_PROJECT_ROOT = if scanned site then site.scan.directory else "/run/fcgiwrap-cgit-${name}/repos";
      HOME = GIT_PROJECT_ROOT;
    }
    // lib.optionalAttrs (!(scanned site && site.scan.markedOnly)) { GIT_HTTP_EXPORT_ALL = "1"; };
    extraConfig =
      (
        if site.path == "/" then
          ''
            fastcgi_param PATH_INFO $uri;
          ''
        else
          ''
            fastcgi_split_path_info ^(${lib.removeSuffix "/" site.path})(/.+)$;
            fastcgi_param PATH_INFO $fastcgi_path_info;
          ''
      )
      + ''
        fastcgi_pass unix:${config.services.fcgiwrap.instances."cgit-${name}".socket.address};
      '';
  };

  locations =
    name: site:
    let
      clones = map (cloneLocation site) (clonable site);
      assets = map (file: "= ${site.path}${file}") [
        "cgit.css"
        "cgit.js"
        "cgit.png"
        "favicon.ico"
        "robots.txt"
      ];
    in
    lib.mkMerge [
      (lib.genAttrs clones (_: backend name site))
      # On every location, as on the virtual host they would reach the other sites.
      (lib.genAttrs ([ site.path ] ++ assets ++ clones) (_: restrictions site))
    ];

  # A parked site keeps its URLs, unless another has taken its place.
  parked =
    site:
    lib.optionalAttrs (!lib.any (other: other.enable && other.path == site.path) (neighbours site)) {
      ${site.path}.return = "404";
    };

  virtualHost = name: site: {
    ${site.domain} = {
      forceSSL = true;
      enableACME = true;
      locations = if site.enable then locations name site else parked site;
    };
  };
in
{
  imports = [ ./options.nix ];

  services.cgit = lib.mapAttrs (_: instance) served;
  services.nginx.virtualHosts = lib.mkMerge (lib.mapAttrsToList virtualHost sites);

  # The cgit module's `ln` would take a name that starts with a hyphen for an option.
  systemd.services = lib.concatMapAttrs (
    name: site:
    lib.optionalAttrs (lib.any (lib.hasPrefix "-") (lib.attrNames site.repositories)) {
      "fcgiwrap-cgit-${name}".preStart = lib.mkBefore "export POSIXLY_CORRECT=1";
    }
  ) served;
}
