# A web host serves each site's live release to the edges.
{
  config,
  files,
  ...
}:
let
  inherit (config.hedgerow.releases) folder;
  port = 8080;
in
{
  imports = [
    ../releases.nix
    ./git.nix
    ./sync.nix
  ];

  hedgerow.admit.sites = {
    inherit port;
    from = [ "edge" ];
  };

  users.users.nginx.extraGroups = [ "releases" ];

  environment.etc."hedgerow/not-found.html".source = ./not-found.html;

  services.nginx = {
    enable = true;
    enableReload = true;
    recommendedOptimisation = true;
    mapHashBucketSize = 128;
    mapHashMaxSize = 8192;

    commonHttpConfig = ''
      include ${files."web-maps.conf"};
      # The edges log the visits.
      access_log off;
      log_not_found off;
    '';

    virtualHosts.sites = {
      default = true;
      serverName = "_";
      listen = [
        {
          addr = "0.0.0.0";
          inherit port;
        }
      ];
      root = "${folder}/$site/current/files";

      extraConfig = ''
        absolute_redirect off;
        charset utf-8;
        error_page 404 /.hedgerow/not-found;

        # An edge takes a 404 for an answer, but tries the other web host after a 503.
        if (!-e ${folder}/.filled) {
          return 503;
        }
        if ($site = "") {
          return 421;
        }
        if (-e ${folder}/$site/current/withdrawn) {
          return 410;
        }
      '';

      locations."= /.hedgerow/not-found".extraConfig = ''
        internal;
        default_type text/html;
        alias $site_not_found;
      '';
    };
  };
}
