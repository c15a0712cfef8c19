{ lib, ... }:
{
  imports = [ ../shared/was-wordpress.nix ];

  number = 8;
  title = "The Picture House";
  plan = "standard";
  contacts = [ "programme@picturehouse.example" ];
  keys = [
    "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIFQgAbpE9Atwhim3/u5WmFkyMTBFwNneajIxdIOrWKSZ projection laptop"
    "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAILgVhDQl9qxsAY757kNLSkASAqixdd7UtTtLoP2AaYh/ box office"
  ];

  domains."picturehouse.example" = { };

  sites.main = {
    names = [ "picturehouse.example" ];
    # The listings are shown in a frame on the town's site.
    headers.x-frame-options = null;
    redirects = lib.mkBefore [
      {
        from = "/feed";
        to = "/listings.xml";
      }
      {
        from = "/tickets/*";
        to = "https://tickets.example.net/picturehouse/*";
        status = 302;
      }
    ];
  };

  repositories.site.writers = [ "@arts" ];
}
