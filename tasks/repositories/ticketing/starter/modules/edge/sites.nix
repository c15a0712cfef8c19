# The shop under our name and under the venues', and the venues' API.
{
  config,
  lib,
  pkgs,
  ...
}:
with lib;
let
  inherit (config.edge)
    limits
    publicTls
    toApps
    venues
    ;
  domain = config.fleet.publicDomain;

  pages =
    name: venue: title:
    pkgs.runCommand "pages-${name}" { inherit venue; title = escapeXML title; } ''
      mkdir $out
      cp ${./pages}/{shop.js,sorry.html} $out/
      substitute ${./pages}/index.html $out/index.html --subst-var title --subst-var venue
    '';

  headers = framers: ''
    add_header Strict-Transport-Security "max-age=31536000" always;
    add_header X-Content-Type-Options nosniff always;
    add_header Referrer-Policy same-origin always;
    add_header Content-Security-Policy "default-src 'self'; frame-ancestors 'self' ${toString framers}" always;
  '';

  # A poster is only on the app host that took the upload.
  media = toApps {
    retry = "error timeout http_502 http_404";
    extraConfig = ''
      proxy_cache media;
      proxy_cache_key $uri;
      proxy_cache_lock on;
      proxy_cache_use_stale error timeout updating;
      proxy_ignore_headers Cache-Control Expires;
      proxy_cache_valid 200 1m;
    '';
  };

  shop =
    {
      root,
      framers,
      links ? { },
    }:
    publicTls
    // {
      inherit root;
      forceSSL = true;
      extraConfig = ''
        ${headers framers}
        error_page 502 504 /sorry.html;
      '';
      locations = {
        "= /events" = toApps { extraConfig = limits.browsing.directive; };
        "= /session" = toApps { extraConfig = limits.browsing.directive; };
        "= /orders" = toApps { extraConfig = limits.paying.directive; };
        "/media/" = media;
        "= /sorry.html".extraConfig = "internal;";
      }
      // mapAttrs' (from: to: nameValuePair "= ${from}" { return = ''302 "${to}"''; }) links;
    };

  venueSites =
    name: v:
    optionalAttrs (v.domains != [ ]) {
      ${head v.domains} = shop {
        root = pages name name v.title;
        framers = v.embedOn;
        links = v.links;
      };
    }
    // genAttrs (drop 1 v.domains) (
      _:
      publicTls
      // {
        addSSL = true;
        globalRedirect = head v.domains;
      }
    );
in
{
  services.nginx.proxyCachePath.media = {
    enable = true;
    keysZoneName = "media";
    maxSize = "2g";
    inactive = "1d";
  };

  services.nginx.virtualHosts = concatMapAttrs venueSites venues // {
    ${domain} = shop {
      root = pages "all" "" "Tickets";
      # Venues with no domain of their own frame this one.
      framers = concatMap (v: optionals (v.domains == [ ]) v.embedOn) (attrValues venues);
    };

    "www.${domain}" = publicTls // {
      addSSL = true;
      globalRedirect = domain;
    };

    "api.${domain}" = publicTls // {
      # No redirect from plain HTTP: by then the key would have been sent.
      onlySSL = true;
      extraConfig = headers [ ];
      locations."/".return = "404";
      locations."/venues/" = toApps {
        extraConfig = ''
          ${limits.venues.directive}
          client_max_body_size 8m;
        '';
      };
    };
  };
}
