{
  config,
  pkgs,
  site,
  ...
}:
{
  imports = [
    ./machine.nix
    ./accounts.nix
  ];

  time.timeZone = "UTC";
  networking.timeServers = [ site.address.ns1 ];

  environment.defaultPackages = [ ];
  environment.systemPackages = with pkgs; [
    conntrack-tools
    ethtool
    jq
    socat
  ];

  # Systems are built on the deploy workstation and copied.
  nix.channel.enable = false;
  nix.settings.trusted-users = [ "@wheel" ];
  documentation.nixos.enable = false;

  services.journald.extraConfig = ''
    SystemMaxUse=500M
    MaxRetentionSec=90day
  '';

  users.motd = ''
    ${site.fqdn site.name}: ${site.self.description}
    NixOS ${config.system.nixos.release}. Changes made here are lost; see docs/runbook.md in the repository.
  '';
}
