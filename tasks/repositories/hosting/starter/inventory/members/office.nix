# The co-op's own sites and papers.
{ lib, ... }:
{
  imports = [
    ../shared/generator.nix
    ../shared/housekeeping.nix
    ../shared/keeps-accounts.nix
  ];

  number = 1;
  title = "Hedgerow Hosting Co-operative";
  plan = "standard";
  extras = [ "archive" ];
  contacts = [ "office@example.org" ];
  keys = [
    "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAILOF0SPHferIU4EL0EbJ6GQGi0v79RG1JXo0yxHi9Gtm secretary"
    "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAINHyx+IJyDO//1eRLAsB8irXZZDC3CO4VYMLhmN8fdVZ treasurer"
  ];

  domains."millbrook.example" = lib.mkMerge [
    (import ../shared/mailbox.nix)
    # The town's domain. Any member may have a name in it.
    { sharedWith = [ "@everyone" ]; }
  ];

  sites.main = {
    names = [ "millbrook.example" ];
    monitor.minutes = 1;
  };
  sites.handbook = {
    names = [ "handbook.millbrook.example" ];
    publishers = [ "@shell-users" ];
  };
  sites.board = {
    private = true;
    https = "force";
    publishers = [ "@board" ];
  };

  repositories.handbook = {
    description = "How to use your hosting.";
    readers = [ "@everyone" ];
    writers = [ "@shell-users" ];
    deploy.main = "handbook";
  };
  repositories.rules = {
    description = "The rules of the society, and the motions that changed them.";
    readers = [ "@everyone" ];
    writers = [ "@board" ];
  };

  databases.main.readers = [ "@board" ];
}
