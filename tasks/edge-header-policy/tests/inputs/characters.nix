# Values and paths that mean something to nginx, to a regular expression or in a URL, and names too long for nginx's hashes.
{
  catalogue."c.example.org" = {
    edge = "public";
    routes."/".files = "/srv/c";
    routes."/p/".proxy = "http://10.0.1.9/odata/";
  };

  policy.sites."c.example.org" = {
    headers = {
      Reporting-Endpoints = ''main="https://example.org/odata/$batch?from=$host"'';
      X-Notice = ''Share \\nas\new; it's #1'';
      Cross-Origin-Embedder-Policy-Report-Only = "require-corp";
      Content-Security-Policy-Report-Only = "default-src 'self'; script-src 'self' https://static.example.org https://maps.example.org; img-src * data:; report-to main";
    };
    paths = {
      "/c++ (old)/".X-Notice = "0";
      "/Press/" = { X-Notice = "-"; Cross-Origin-Embedder-Policy-Report-Only = false; };
      "/press/".X-Notice = "default";
      "/v1.0/Read.me".X-Notice = "null";
      "/p/$metadata" = { X-Notice = false; Cache-Control = "max-age=60"; };
      "/p/items;view=all/".X-Frame-Options = "DENY";
      "/reports/2024/annual-report-and-financial-statements.pdf".X-Robots-Tag = "noindex";
    };
  };

  virtualHosts = { };
}
