{ lib, ... }:
{
  imports = [
    ../shared/keeps-accounts.nix
    ../shared/housekeeping.nix
  ];

  number = 13;
  title = "Tailrace Brewing Co-op";
  plan = "trading";
  contacts = [ "brewers@tailrace.example" ];
  keys = [
    "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIDXn3Mx+IbrDc4/saN30rvdj+U+PqVVBOwDAGSOkGoOS mash office"
    "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIMSyr0ci7lTjF2codbLYz0mqiEv1gg7GCREU/qXsZWDk agency"
  ];

  domains."tailrace.example" = lib.mkMerge [
    (import ../shared/mailbox.nix)
    {
      records = [
        {
          name = "shop";
          type = "CNAME";
          value = "stores.example.net.";
        }
        {
          type = "TXT";
          value = ''store-verification="c2f1a9"'';
          ttl = 300;
        }
      ];
    }
  ];

  sites.main = {
    names = [ "tailrace.example" ];
    canonical = "tailrace.example";
  };
  # Until the shop moves back to us, its record above points elsewhere.
  sites.shop = {
    names = [ "shop.tailrace.example" ];
    monitor.enable = false;
  };

  databases.batches = { };
  databases.duty.readers = [ "credit-union" ];

  environment.PGDATABASE = "brewery_duty";
  jobs.duty-return = {
    schedule = "15 5 2 * *";
    command = "psql -f duty.sql > accounts/duty-$(date +%F).txt";
  };
}
