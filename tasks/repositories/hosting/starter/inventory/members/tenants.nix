{ lib, ... }:
{
  number = 17;
  title = "Millbrook Tenants' Union";
  plan = "solidarity";
  contacts = [ "organisers@example.org" ];
  keys = [ "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAVuIrb3E33FI2bwaZY5jqYHnkBhifTNNR5YRPX/jB/y" ];

  # They asked that nobody else can publish for them, and that we keep nothing.
  backup.days = 0;

  sites.main = {
    names = [ "tenants.millbrook.example" ];
    publishers = lib.mkForce [ ];
    headers.Referrer-Policy = "no-referrer";
  };
  sites.campaign = {
    names = [ "fairrents.millbrook.example" ];
    publishers = lib.mkForce [ "housing" ];
  };
}
