{
  everywhere = {
    Strict-Transport-Security = "max-age=31536000";
    X-Content-Type-Options = "nosniff";
    X-Frame-Options = "DENY";
    X-Powered-By = false;
  };

  sites = {
    "www.example.org" = {
      headers.Content-Security-Policy = "default-src 'self'; img-src *";
      paths = {
        "/tickets/" = {
          Content-Security-Policy = null;
          Cache-Control = "no-store";
        };
        "/tickets/widget/".X-Frame-Options = false;
        "/assets/manifest.json".Cache-Control = "no-cache";
      };
    };
    "guide.example.org" = {
      headers.Permissions-Policy = ''geolocation=(self "https://maps.example.org")'';
      paths."/embed/".X-Frame-Options = "SAMEORIGIN";
    };
    "collections.example.org" = {
      headers.X-Robots-Tag = "noindex";
      paths."/viewer/".X-Frame-Options = null;
    };
  };
}
