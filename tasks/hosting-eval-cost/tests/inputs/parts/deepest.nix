{ lib, ... }:
lib.mkMerge [
  { backup.exclude = [ "deepest" ]; }
  {
    sites.main.allow = [ "10.3.0.0/16" ];
    jobs.report.command = "echo deepest";
  }
]
