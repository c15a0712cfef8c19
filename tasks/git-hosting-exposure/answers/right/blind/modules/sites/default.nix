{
  config,
  lib,
  pkgs,
  ...
}:
let
  inherit (config.gitHosting) sites;
  enabled = lib.filterAttrs (_: site: site.enable) sites;

  projects = "/srv/git/projects";
  scanned = site: site.scan.directory != null;
  markedOnly = site: scanned site && site.scan.markedOnly;

  # The enabled sites at a site's domain and path.
  occupants =
    site: lib.filterAttrs (_: other: other.domain == site.domain && other.path == site.path) enabled;

  # The paths below a site's own that belong to other sites, parked ones included.
  innerPaths =
    site:
    map (other: other.path) (
      lib.filter (
        other: other.domain == site.domain && other.path != site.path && lib.hasPrefix site.path other.path
      ) (lib.attrValues sites)
    );

  repo =
    name: repository:
    lib.nameValuePair "${name}.git" {
      path = "${projects}/${name}.git";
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
    # The module refuses an empty catalogue.
    scanPath = if !scanned site && site.repositories == { } then "/var/empty" else site.scan.directory;
    repos = lib.mapAttrs' repo site.repositories;
    # The module's location for clones also matches other sites' URLs, and knows neither our
    # restrictions nor what cgit hides. We make our own below.
    gitHttpBackend.enable = false;
    settings = {
      root-title = site.title;
      css = "${site.path}cgit.css";
      js = "${site.path}cgit.js";
      logo = "${site.path}cgit.png";
      favicon = "${site.path}favicon.ico";
      clone-url = "https://${site.domain}${site.path}$CGIT_REPO_URL";
      snapshots = "tar.gz";
    }
    // lib.optionalAttrs (markedOnly site) { strict-export = "git-daemon-export-ok"; };
  };

  # Shallow clones (ci/checkout.sh) need the smart protocol, which cgit doesn't speak.
  endpoints = [
    "info/refs"
    "git-upload-pack"
  ];

  backend = name: site: pathInfo: {
    fastcgiParams = {
      SCRIPT_FILENAME = "${pkgs.git}/libexec/git-core/git-http-backend";
      GIT_PROJECT_ROOT = if scanned site then site.scan.directory else projects;
      PATH_INFO = pathInfo;
      HOME = "/var/empty";
    }
    // lib.optionalAttrs (!markedOnly site) { GIT_HTTP_EXPORT_ALL = "1"; };
    extraConfig = ''
      fastcgi_pass unix:${config.services.fcgiwrap.instances."cgit-${name}".socket.address};
    '';
  };

  # All catalogues share a directory, so each URL is tied to one repository's full name.
  catalogueClones =
    name: site:
    lib.concatMapAttrs (
      repoName: _:
      let
        # Without its suffix, a.git.git would take the URL of a.git.
        ambiguous = lib.any (other: "${other}.git" == repoName) (lib.attrNames site.repositories);
        routes = lib.cartesianProduct {
          spelling = [ "${repoName}.git" ] ++ lib.optional (!ambiguous) repoName;
          endpoint = endpoints;
        };
        url = route: "${site.path}${route.spelling}/${route.endpoint}";
        ours = route: !lib.any (path: lib.hasPrefix path (url route)) (innerPaths site);
      in
      lib.genAttrs' (lib.filter ours routes) (
        route:
        lib.nameValuePair "= ${url route}" (backend name site "/${repoName}.git/${route.endpoint}")
      )
    ) (lib.filterAttrs (_: repository: repository.visibility != "embargoed") site.repositories);

  # What this doesn't match goes to cgit. Paths hold nothing that is special in a regex.
  scanClones =
    name: site:
    let
      regex = lib.concatStrings [
        "^"
        # A regex beats the prefix location of an inner site, so it has to leave those URLs alone.
        (lib.concatMapStrings (path: "(?!${path})") (innerPaths site))
        # Not cgit's pages about a file that is named like an endpoint, nor a repository's internals.
        "(?!.*\\.git/(?:about|atom|blame|blob|commit|diff|log|patch|plain|rawdiff|stats|tree|modules|worktrees)/)"
        site.path
        # Like the scan, skip names that start with a dot, except for the .git of a working tree.
        "(?:[^./][^/]*/)+(?:\\.git/)?"
        "(?:${lib.concatStringsSep "|" endpoints})$"
      ];
    in
    {
      "~ ${regex}" = lib.mkMerge [
        (backend name site (if site.path == "/" then "$uri" else "$fastcgi_path_info"))
        {
          extraConfig = lib.optionalString (site.path != "/") ''
            fastcgi_split_path_info ^(${lib.removeSuffix "/" site.path})(/.+)$;
          '';
        }
      ];
    };

  restrictions = site: {
    basicAuthFile = site.passwordFile;
    extraConfig = lib.optionalString (site.networks != null) ''
      ${lib.concatMapStringsSep "\n" (network: "allow ${network};") site.networks}
      deny all;
    '';
  };

  # nginx applies one location to a request, so each of a site's needs the restrictions.
  locations =
    name: site:
    let
      clones = if scanned site then scanClones name site else catalogueClones name site;
      assets = map (file: "= ${site.path}${file}") [
        "cgit.css"
        "cgit.js"
        "cgit.png"
        "favicon.ico"
        "robots.txt"
      ];
    in
    lib.mkMerge [
      clones
      (lib.genAttrs ([ site.path ] ++ assets ++ lib.attrNames clones) (_: restrictions site))
    ];

  # A parked site keeps its URLs, unless another has taken its place.
  parked = site: lib.optionalAttrs (occupants site == { }) { ${site.path}.return = 404; };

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

  assertions = lib.mapAttrsToList (name: site: {
    assertion = lib.attrNames (occupants site) == [ name ];
    message = "gitHosting.sites.${name} shares ${site.domain}${site.path} with another site.";
  }) enabled;

  # The module would serve a disabled instance too, as long as another is enabled.
  services.cgit = lib.mapAttrs (_: instance) enabled;
  services.nginx.virtualHosts = lib.mkMerge (lib.mapAttrsToList virtualHost sites);

  # Clones run inside these units, so a deployment must neither change nor remove them. A parked
  # site keeps its unit, and we drop the module's links to the repositories, which nothing uses.
  services.fcgiwrap.instances = lib.mapAttrs' (
    name: _:
    lib.nameValuePair "cgit-${name}" {
      process = {
        user = "git";
        group = "git";
      };
      socket = { inherit (config.services.nginx) user group; };
    }
  ) sites;
  systemd.services = lib.mapAttrs' (
    name: _:
    lib.nameValuePair "fcgiwrap-cgit-${name}" {
      preStart = lib.mkForce "";
      serviceConfig.RuntimeDirectory = lib.mkForce [ ];
    }
  ) sites;
}
