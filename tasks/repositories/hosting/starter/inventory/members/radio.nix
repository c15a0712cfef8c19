{ pkgs, ... }:
{
  imports = [ ../shared/housekeeping.nix ];

  number = 11;
  title = "Weir FM";
  plan = "standard";
  extras = [ "roomy" ];
  contacts = [ "engineering@weirfm.example" ];
  keys = [
    "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIKblaarEbi0hbZlCeHo6Oi7220j6HwvhiwziQtvJm2OP studio"
    "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIKo6BdnVfAjWlM8jCjY4YiH1aJAJLlTPjWsE+rGyzAcC engineering"
  ];

  # The licence asks for six weeks of recordings, and no more should be kept.
  backup.keep.recordings = 42;
  backup.exclude = [
    "*.wav"
    "!jingles/*.wav"
  ];

  domains."weirfm.example".records = [
    {
      name = "stream";
      type = "A";
      value = "203.0.113.80";
      ttl = 120;
    }
    {
      name = "stream";
      type = "A";
      value = "203.0.113.81";
    }
  ];

  sites.main = {
    names = [ "weirfm.example" ];
    redirects = [
      {
        from = "/listen";
        to = "http://stream.weirfm.example:8000/live";
        status = 302;
      }
      {
        from = "/live";
        to = "/listen";
      }
    ];
  };
  sites.shows.names = [ "*.shows.weirfm.example" ];

  jobs.expire = {
    command = "${pkgs.findutils}/bin/find recordings -name '*.opus' -mtime +\"$DAYS\" -delete";
    environment.DAYS = 42;
    minutes = 30;
  };
}
