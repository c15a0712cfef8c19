{ pkgs, station, ... }:
{
  networking.hostName = station.name;
  system.stateVersion = "24.11";
  documentation.nixos.enable = false;
  environment.systemPackages = [
    pkgs.jq
    pkgs.tmux
  ];
  services.openssh.enable = true;

  users.groups.survey = { };
  users.users.survey = {
    isSystemUser = true;
    group = "survey";
    home = "/var/lib/survey";
    createHome = true;
  };
}
