{
  imports = [ ../shared/keeps-accounts.nix ];

  number = 2;
  title = "Weir Street Housing Co-op";
  plan = "standard";
  extras = [ "strict" ];
  contacts = [
    "secretary@weirstreet.example"
    "maintenance@weirstreet.example"
  ];
  keys = [ "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAINAF1sRZqKn0D2RLE7lmzm6I6tlOX1i51qROqCTbARbE common room" ];

  backup.keep = {
    "tenancies" = 4400;
    "accounts/drafts" = 30;
  };

  domains."weirstreet.example" = import ../shared/mailbox.nix;

  sites.main = {
    names = [ "weirstreet.example" ];
    canonical = "www.weirstreet.example";
  };
  sites.residents = {
    names = [ "residents.weirstreet.example" ];
    allow = [ "198.51.100.16/28" ];
  };

  databases.main.connections = 3;

  jobs.arrears = {
    schedule = "0 7 1 * *";
    command = "psql -f reports/arrears.sql > reports/arrears-$(date +%Y-%m).txt";
    environment.PGDATABASE = "housing";
  };
}
