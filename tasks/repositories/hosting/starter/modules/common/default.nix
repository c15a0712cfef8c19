# What every host has.
{ pkgs, ... }:
{
  imports = [
    ./backed-up.nix
    ./exports.nix
    ./machine.nix
    ./network.nix
    ./operators.nix
    ./secrets.nix
  ];

  _module.args.scripts = pkgs.callPackage ./scripts.nix { };

  # timesyncd keeps the clocks within a few milliseconds of each other.
  time.timeZone = "UTC";
  services.timesyncd.servers = [ "192.0.2.1" ];

  documentation.enable = false;
  environment.defaultPackages = [ ];
  programs.command-not-found.enable = false;

  # Hosts get their systems from tools/deploy, and build nothing.
  nix.channel.enable = false;
  nix.settings.trusted-users = [ "ops" ];
  nix.gc = {
    automatic = true;
    dates = "monthly";
    options = "--delete-older-than 60d";
  };

  # Visitors' addresses are in there. The privacy notice says two weeks.
  services.journald.extraConfig = "MaxRetentionSec=14day";
}
