{ name, ... }:
{
  imports = [
    ./deepest.nix
    ./common.nix
  ];
  config = {
    backup.exclude = [ "other-${name}" ];
    sites.main.allow = [ "10.2.0.0/16" ];
    jobs.report.command = "echo other";
  };
}
