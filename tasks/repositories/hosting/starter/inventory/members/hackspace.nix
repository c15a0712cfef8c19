{
  lib,
  pkgs,
  config,
  ...
}:
{
  imports = [ ../shared/housekeeping.nix ];

  number = 4;
  title = "Millbrook Hackspace";
  plan = "standard";
  extras = [ "roomy" ];
  contacts = [
    "infra@hack.example"
    "Office@example.org"
  ];
  keys = [
    "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIH2YOuke7p0od3kuDsT1bFYjuWzsZZV2iPC9YUPz18vu infra rota"
    {
      key = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIGXxeDM0n4ORqkTkDDNsRZKV47pwUTbST+AI5J+N3tRR door controller";
      from = [ "198.51.100.64/29" ];
      only = "upload";
    }
    {
      key = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIGDtoZgq1SWHQ6dcrG62GLW68DfKLRtJi37giM3YpqYQ build server";
      only = "git";
    }
  ];

  limits.databases = 2;
  environment.SPACE = config.title;

  domains."hack.example" = {
    ttl = 600;
    sharedWith = [ "@menders" ];
    records = [
      {
        name = "door";
        type = "A";
        value = "198.51.100.66";
        ttl = 60;
      }
      {
        name = "door";
        type = "AAAA";
        value = "2001:db8:4::66";
      }
      {
        name = "chat";
        type = "CNAME";
        value = "door.hack.example.";
      }
      {
        type = "MX";
        value = "5 door.hack.example.";
      }
    ];
  };

  sites.main = {
    names = [ "hack.example" ];
    www = false;
    headers.Access-Control-Allow-Origin = "*";
    monitor.path = "/spaceapi.json";
  };
  sites.projects = {
    names = [
      "*.projects.hack.example"
      "projects.hack.example"
    ];
    headers.X-Frame-Options = null;
    publishers = [ "@menders" ];
  };

  repositories = lib.genAttrs [ "door" "laser-cutter" "inductions" ] (name: {
    description = "Hackspace: ${name}";
    readers = [ "@menders" ];
  });

  databases.main = { };
  databases.sensors = {
    connections = 10;
    readers = [
      "solar"
      "rivers"
    ];
  };

  jobs.tidy.schedule = "daily";
  jobs.door-log = {
    schedule = "hourly";
    command = "${pkgs.sqlite}/bin/sqlite3 door.db 'delete from visits where at < unixepoch() - 90 * 86400'";
  };
}
