{ config, lib, ... }:
with lib;
{
  options.hedgerow.edge.cacheSize = mkOption {
    type = types.str;
    default = "20g";
  };

  config.services.nginx = {
    proxyCachePath.sites = {
      enable = true;
      keysZoneName = "sites";
      keysZoneSize = "16m";
      maxSize = config.hedgerow.edge.cacheSize;
      inactive = "30d";
    };

    virtualHosts.sites.locations."/".extraConfig = ''
      proxy_cache sites;
      proxy_cache_key $site$request_uri;
      proxy_cache_lock on;

      # A copy is trusted for a second. After that a web host is asked whether it has changed, which
      # keeps the radio's recordings off the back network.
      proxy_cache_valid 200 404 410 1s;
      proxy_cache_revalidate on;

      # With no web host left, an old page is better than none.
      proxy_cache_use_stale error timeout http_503;
    '';
  };
}
