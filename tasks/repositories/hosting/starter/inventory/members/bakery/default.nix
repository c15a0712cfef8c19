{ lib, ... }:
{
  imports = [
    ../../shared/was-wordpress.nix
    ../../shared/keeps-accounts.nix
  ];

  number = 3;
  title = "Rise Workers' Bakery";
  plan = "standard";
  contacts = [ "hello@risebakery.example" ];
  keys = [
    "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIBRKyG0FwA9VmUnF250SpsR3KS9pBgasLovbLJ+e4DQG shop counter"
    {
      key = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIH227rztZhsJpg33uUR7RX2K0e49vFa8JxBKXyFb5HHe the print shop's designer";
      only = "upload";
    }
  ];

  domains."risebakery.example" = import ../../shared/mailbox.nix;
  domains."rise-bakery.example" = { };

  sites.main = {
    names = [
      "risebakery.example"
      "rise-bakery.example"
    ];
    notFound = ./not-found.html;
    redirects = [
      {
        from = "/order";
        to = "https://orders.risebakery.example/";
        status = 302;
      }
      {
        from = "/opening-times";
        to = "/hours";
      }
    ];
  };
  sites.orders = {
    names = [ "orders.risebakery.example" ];
    https = "force";
    monitor.minutes = lib.mkForce 5;
  };

  databases.orders.readers = [ "foodbank" ];
}
