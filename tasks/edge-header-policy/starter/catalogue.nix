{
  "www.example.org" = {
    edge = "public";
    aliases = [ "example.org" ];
    formerly = [ "museum.example" ];
    routes = {
      "/".files = "/srv/www";
      "/assets/" = {
        files = "/srv/www";
        headers.Cache-Control = "max-age=31536000, immutable";
      };
      "/tickets/".proxy = "http://10.0.1.5:8080/";
      "/shop/" = {
        redirect = "https://shop.example.org/";
        headers.Cache-Control = "max-age=3600";
      };
    };
  };
  "guide.example.org" = {
    edge = "public";
    plainHttp = true;
    routes = {
      "/" = {
        files = "/srv/guide";
        singlePage = true;
      };
      "/api/" = {
        proxy = "http://10.0.1.6:9000";
        websockets = true;
        headers.Access-Control-Allow-Origin = "*";
      };
    };
  };
  "collections.example.org" = {
    edge = "staff";
    routes = {
      "/".proxy = "http://10.0.2.5:8000";
      "/exports/" = {
        files = "/srv/collections";
        passwordFile = "/var/lib/htpasswd/exports";
        headers.Content-Disposition = "attachment";
      };
    };
  };
}
