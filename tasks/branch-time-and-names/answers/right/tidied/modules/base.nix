{ host, pkgs, ... }:
{
  networking.hostName = host.name;
  system.stateVersion = "24.11";
  documentation.nixos.enable = false;
  environment.systemPackages = [
    pkgs.jq
    pkgs.tmux
  ];
  services.openssh.enable = true;
}
