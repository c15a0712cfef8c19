{
  basic = {
    limits = {
      sites = 3;
      databases = 2;
      jobs = 3;
      diskMiB = 100;
    };
    environment.TZ = "UTC";
    site.headers.X-Frame-Options = "DENY";
    site.redirects = [
      {
        from = "/old";
        to = "/by-plan";
      }
    ];
  };
  careful = {
    inherits = [ "basic" ];
    site.https = "force";
    site.monitor.enable = true;
    locked = [ "site.https" ];
  };
}
