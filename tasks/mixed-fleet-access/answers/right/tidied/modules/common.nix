{ pkgs, host, ... }:
{
  nixpkgs.hostPlatform = host.platform;
  networking.hostName = host.name;
  system.stateVersion = host.stateVersion;

  services.openssh.enable = true;
  environment.systemPackages = [ pkgs.rsync pkgs.jq ];
  documentation.enable = false;
}
