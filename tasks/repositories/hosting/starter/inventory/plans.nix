# What the general meeting has agreed that members get for their dues.
{
  # Nobody is on this one. It holds what all the others have in common.
  base = {
    limits = {
      sites = 1;
      databases = 0;
      jobs = 0;
      diskMiB = 500;
    };
    backup.exclude = [
      ".cache"
      "*.tmp"
    ];
    environment.TZ = "UTC";
    site.headers = {
      # Browsers may keep a page, but ask before they show it again.
      Cache-Control = "no-cache";
      X-Content-Type-Options = "nosniff";
      X-Frame-Options = "SAMEORIGIN";
    };
    site.redirects = [
      {
        from = "/.well-known/security.txt";
        to = "https://office.pages.hedgerow.example/security.txt";
        status = 302;
      }
    ];
  };

  basic = {
    inherits = [ "base" ];
    limits = {
      sites = 2;
      jobs = 1;
    };
  };

  # Free of charge, for groups without an income. The support rota publishes for them if they ask.
  solidarity = {
    inherits = [
      "basic"
      "managed"
    ];
    limits.diskMiB = 250;
    locked = [ "limits.diskMiB" ];
  };

  standard = {
    inherits = [
      "basic"
      "watched"
    ];
    shell = true;
    limits = {
      sites = 5;
      databases = 1;
      jobs = 5;
      diskMiB = 5000;
    };
    backup.days = 30;
  };

  trading = {
    inherits = [
      "standard"
      "strict"
    ];
    limits = {
      sites = 10;
      databases = 3;
      jobs = 10;
      diskMiB = 20000;
    };
    backup.days = 90;
    site.monitor.minutes = 5;
  };

  # The rest are meant as extras.

  watched.site.monitor = {
    enable = true;
    minutes = 15;
  };

  strict = {
    site.https = "force";
    site.headers = {
      Strict-Transport-Security = "max-age=31536000";
      X-Frame-Options = "DENY";
    };
    locked = [ "site.https" ];
  };

  managed.site.publishers = [ "@support" ];

  roomy = {
    limits.diskMiB = 50000;
    backup.exclude = [ "*.iso" ];
  };

  archive.backup.days = 365;
}
