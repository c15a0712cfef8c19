{ config, lib, ... }:
{
  number = 23;
  title = "Mill Brook River Watch";
  plan = "standard";
  contacts = [ "samples@riverwatch.example" ];
  keys = [ "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIM+ltIOJUzPbIvEjr7JV2i9jestZHBwqIne2ipKNlNih field laptop" ];

  backup.keep."samples/" = 3650;

  domains."riverwatch.example" = { };
  domains."brookwatch.example".ttl = 86400;

  sites.main = {
    names = lib.attrNames config.domains;
    canonical = "riverwatch.example";
  };

  databases.main.readers = [
    "@everyone"
    "-@plan:basic"
    "@plan:standard"
  ];

  jobs.export = {
    schedule = "weekly";
    command = ''psql rivers -c '\copy samples to samples/all.csv csv header' '';
  };
}
