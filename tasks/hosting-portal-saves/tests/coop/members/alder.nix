{ lib, config, ... }:
{
  imports = [ ../shared/habits.nix ];
  number = 5;
  contacts = [ "alder@example.org" ];
  environment.WHO = config.title;
  domains."alder.example".sharedWith = [ "birch" "elm" ];
  sites.main = {
    names = [ "alder.example" ];
    allow = [ "10.0.0.1" ];
    private = false;
  };
  sites.mirror = lib.mkIf (config.databases != { }) { };
  jobs.report.command = "echo own";
}
