# The public repositories, past the sites' maps and their cache.
{
  config,
  lib,
  fleet,
  ...
}:
let
  public = import ../public-git.nix { inherit fleet; };
  server = host: lib.nameValuePair "${host.back}:${toString public.port}" { max_fails = 0; };
in
{
  services.nginx = {
    upstreams.git.servers = lib.listToAttrs (map server (fleet.withRole "web"));

    virtualHosts.${public.name} = {
      forceSSL = true;
      inherit (config.services.nginx.virtualHosts.sites) sslCertificate sslCertificateKey;

      locations."/" = {
        proxyPass = "http://git";
        extraConfig = ''
          # A fetch is a POST that lists every commit that it wants. It changes nothing, so it can be sent again.
          client_max_body_size 10m;
          proxy_next_upstream error timeout http_503 non_idempotent;
          proxy_connect_timeout 1s;
          proxy_read_timeout 15s;
          # cgit would let a browser keep a page for five minutes.
          expires epoch;
        '';
      };
    };
  };
}
