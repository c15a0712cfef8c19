# The front door: TLS, redirects, passwords and headers, and a cache in front of the web hosts.
{
  config,
  lib,
  fleet,
  files,
  ...
}:
with lib;
let
  cfg = config.hedgerow.edge;

  # `return` doesn't take its status from a variable.
  redirectWith = status: ''
    if ($site_redirect ~ "^${toString status} (.*)") {
      return ${toString status} $1;
    }
  '';
in
{
  imports = [
    ./cache.nix
    ./certificates.nix
    ./git.nix
  ];

  options.hedgerow.edge.uploadLimit = mkOption {
    type = types.str;
    default = "16k";
    description = "Sites are static, so nobody has anything to send.";
  };

  config = {
    networking.firewall.interfaces.eth1.allowedTCPPorts = [
      80
      443
    ];

    # One file for each private site, named by its id.
    hedgerow.secrets.passwords.group = "nginx";

    services.nginx = {
      enable = true;
      enableReload = true;
      recommendedTlsSettings = true;
      recommendedOptimisation = true;
      clientMaxBodySize = cfg.uploadLimit;
      mapHashBucketSize = 256;
      mapHashMaxSize = 16384;

      upstreams.web = {
        # A web host is never taken out for a while: with two, one hiccup each would leave none.
        servers = listToAttrs (map (host: nameValuePair "${host.back}:8080" { max_fails = 0; }) (fleet.withRole "web"));
      };

      commonHttpConfig = ''
        variables_hash_max_size 4096;
        include ${files."edge-maps.conf"};

        log_format edge '$remote_addr $host "$request" $status $body_bytes_sent cache=$upstream_cache_status '
                        'from=$upstream_addr answered=$upstream_status';
        access_log /var/log/nginx/access.log edge;
      '';

      virtualHosts.sites = {
        default = true;
        serverName = "_";
        addSSL = true;

        extraConfig = ''
          include ${files."edge-headers.conf"};
          absolute_redirect off;

          if ($site = "") {
            return 421;
          }
          if ($site_suspended) {
            return 402 "This site is suspended.\n";
          }
          if ($site_admits = 0) {
            return 403;
          }
          if ($site_scheme != $scheme) {
            return 301 $site_scheme://$site_canonical$request_uri;
          }
          if ($site_canonical != $host) {
            return 301 $scheme://$site_canonical$request_uri;
          }
          ${concatMapStrings redirectWith [
            301
            302
            307
            308
          ]}
          auth_basic $site_realm;
          auth_basic_user_file ${config.hedgerow.secrets.passwords.path}/$site;
        '';

        locations."/" = {
          proxyPass = "http://web";
          extraConfig = ''
            proxy_set_header Host $site;
            proxy_set_header Authorization "";
            proxy_connect_timeout 1s;
            proxy_read_timeout 15s;
            proxy_next_upstream error timeout http_503;
          '';
        };
      };
    };

    services.logrotate.settings.nginx = {
      frequency = "daily";
      rotate = 14;
    };
  };
}
