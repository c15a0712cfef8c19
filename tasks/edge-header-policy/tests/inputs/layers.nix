# Nested sections, `null` and `false` over routes' headers, names in mixed case, and a host that is written by hand.
{
  catalogue = {
    "a.example.org" = {
      edge = "public";
      aliases = [ "b.example.org" ];
      formerly = [ "old.example.org" ];
      plainHttp = true;
      routes = {
        "/app/" = { files = "/srv/app"; singlePage = true; headers.cache-control = "max-age=5"; };
        "/api/" = { proxy = "http://10.0.1.7/v2/"; headers.Cache-Control = "no-transform"; };
        "/api/live/" = { proxy = "http://10.0.1.8"; websockets = true; passwordFile = "/var/lib/live"; };
        "/go/" = { redirect = "https://example.org/"; headers.X-Frame-Options = "SAMEORIGIN"; };
        "/doc" = { files = "/srv/doc"; headers.X-Edition = "2"; };
        "/pay/" = { proxy = "http://10.0.1.6"; headers.Strict-Transport-Security = "max-age=9"; };
      };
    };
    "a.example.org.example" = { edge = "public"; routes."/".proxy = "http://10.0.1.9"; };
    "a-example.org" = { edge = "public"; routes."/".files = "/srv/other"; };
  };

  policy = {
    everywhere = { STRICT-Transport-Security = "max-age=60"; X-Frame-Options = "DENY"; };
    sites."a.example.org" = {
      headers = { x-frame-options = "SAMEORIGIN"; X-Robots-Tag = "none"; };
      paths = {
        "/".X-Robots-Tag = "nofollow";
        "/app/" = { X-FRAME-OPTIONS = false; Strict-Transport-Security = "max-age=0"; };
        "/app/admin/" = { Cache-Control = "no-store"; X-Frame-Options = "DENY"; };
        "/app/admin/help/".cache-control = null;
        "/app/index.html".Cache-Control = "no-cache";
        "/api/".X-Frame-Options = null;
        "/api/keys" = { Cache-Control = false; X-Request-Id = false; };
        "/api/images/".Set-Cookie = false;
        "/pay/return/".Strict-Transport-Security = false;
        "/api/live/feed/".Content-Security-Policy = "sandbox";
        "/go/partner/".X-Frame-Options = null;
        "/doc/index.html".X-Robots-Tag = false;
        "/_errors/".X-Robots-Tag = "noindex";
        "/.well-known/".Access-Control-Allow-Origin = "*";
      };
    };
    sites."a-example.org".headers.Strict-Transport-Security = false;
  };

  virtualHosts."wiki.example.org" = {
    enableACME = true;
    forceSSL = true;
    locations."/".proxyPass = "http://10.0.1.4";
    locations."/app/" = { root = "/srv/app"; extraConfig = "add_header X-Edition 3;"; };
  };
}
