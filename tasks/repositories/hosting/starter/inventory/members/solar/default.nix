{ pkgs, ... }:
{
  imports = [ ../../shared/keeps-accounts.nix ];

  number = 19;
  title = "Vale Community Solar";
  plan = "standard";
  contacts = [ "panels@valesolar.example" ];
  keys = [
    "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAICv7wRiryv6MU+5qRreb7WY4rp7v2o39LXlI0C9ASBc5 engineer"
    {
      key = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIJerLNVD8OMPXY7iF+LSB4SnwqskzXIzNoj87iGskYGj logger on the school roof";
      only = "upload";
    }
  ];

  domains."valesolar.example" = import ../../shared/mailbox.nix;

  sites.main.names = [ "valesolar.example" ];
  sites.data = {
    names = [ "data.valesolar.example" ];
    headers.Access-Control-Allow-Origin = "*";
    monitor.path = "/today.csv";
  };

  databases.main.readers = [ "hackspace" ];

  jobs.totals = {
    command = ''[ ! -e readings.csv ] || ${pkgs.gawk}/bin/awk -f "$TOTALS" readings.csv > totals.csv'';
    environment.TOTALS = ./totals.awk;
  };
}
