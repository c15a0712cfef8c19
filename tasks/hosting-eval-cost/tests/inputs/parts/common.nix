{
  imports = [ ./deepest.nix ];
  backup.exclude = [ "common" ];
  sites.main.allow = [ "10.1.0.0/16" ];
  jobs.report.command = "echo common";
}
