{ lib, ... }:
{
  contacts = [ "shared@example.org" ];
  sites.main.allow = [ "10.0.0.3" ];
  sites.main.headers.Link = lib.mkDefault "shared";
  jobs.report.command = "echo shared";
}
