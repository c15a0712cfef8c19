# What every host has.
{ config, pkgs, ... }:
{
  imports = [
    ../fleet.nix
    ../firewall.nix
    ../secrets
    ../pki/host.nix
    ../checks
    ../transfers.nix
    ../backup/source.nix
    ./machine.nix
    ./network.nix
    ./ssh.nix
    ./staff.nix
    ./housekeeping.nix
  ];

  time.timeZone = "UTC";
  i18n.defaultLocale = "C.UTF-8";
  documentation.nixos.enable = false;
  programs.command-not-found.enable = false;

  environment.defaultPackages = [ ];
  environment.systemPackages = with pkgs; [
    curl
    jq
    openssl
    rsync
  ];

  users.motd = ''
    ${config.fleet.self.name}: ${config.fleet.self.role}, in rack ${config.fleet.self.rack}.
    `checks` says how this host is doing. The runbook is in docs/ of the infrastructure repository.
  '';
}
